#pragma once

#include <QWidget>
#include <memory>
#include <optional>

#include "core/data/distribution.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace coppice {

class OrderList;
class RangeEditor;

// One column's type and role, and what its kind has: an order, ranges or a separator.
class AttributeEditor : public QWidget {
    Q_OBJECT

public:
    AttributeEditor();

    // The distribution is of the training cases. There is none until a column is chosen to predict.
    void start(std::shared_ptr<const Schema> schema, int attribute, std::optional<Distribution> distribution);
    // Puts the boxes back to what the column is, as after a choice that was refused.
    void showChoices();

    RangeEditor& ranges() const { return *ranges_; }
    const OrderList& values() const { return *values_; }
    void say(const QString& remark);

Q_SIGNALS:
    void roleChosen(coppice::Role role);
    void typeChosen(coppice::AttributeType type);
    void separatorChosen(char separator);
    void costChosen(double cost);
    void partialChosen(bool isPartial);
    // The user wants the ranges or the order as they now stand.
    void applied();

private:
    const Attribute& about() const { return (*schema_)[attribute_]; }
    QWidget* makeChoices();
    QWidget* makeOrderTools();
    QString advice() const;
    void takeCost();
    void revert();
    void showState();

    std::shared_ptr<const Schema> schema_;
    int attribute_ = 0;
    std::optional<Distribution> distribution_;

    QLabel* title_;
    QComboBox* type_;
    QComboBox* role_;
    QComboBox* separator_;
    QLabel* separatorLabel_;
    QLineEdit* cost_;
    QLabel* costLabel_;
    QCheckBox* partial_;
    QLabel* advice_;
    RangeEditor* ranges_;
    OrderList* values_;
    QWidget* orderTools_;
    QLabel* state_;
    QPushButton* apply_;
    QPushButton* revert_;
};

}  // namespace coppice
