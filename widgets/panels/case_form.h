#pragma once

#include <QWidget>
#include <memory>
#include <optional>
#include <vector>

#include "core/model/consultation.h"

class QLabel;
class QVBoxLayout;

namespace coppice {

// A field for each of some attributes of one case and, in a consultation, the next question under them.
class CaseForm : public QWidget {
    Q_OBJECT

public:
    explicit CaseForm(QWidget* parent = nullptr);

    void setCase(const std::shared_ptr<const Schema>& schema, const std::vector<int>& attributes,
                 const Answers& answers, std::optional<int> question = {});

Q_SIGNALS:
    void answered(int attribute, const coppice::Answer& answer);

private:
    QWidget* makeField(int attribute);
    QWidget* makeQuestion(int attribute);
    void askPartial(int attribute);
    void takeTyped(int attribute, const QString& text);
    void showAnswer(QWidget* field, int attribute, const Answer& answer) const;
    void rebuild();

    std::shared_ptr<const Schema> schema_;
    std::vector<int> attributes_;
    std::optional<int> question_;
    Answers answers_;
    std::vector<QWidget*> fields_;
    QWidget* page_ = nullptr;
    QVBoxLayout* column_;
    QLabel* complaint_;
};

}  // namespace coppice
