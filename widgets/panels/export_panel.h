#pragma once

#include <QWidget>
#include <string_view>

#include "core/export/formats.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace coppice {

// A choice of format, a preview of the export, and a line on what the model learned from.
class ExportPanel : public QWidget {
    Q_OBJECT

public:
    struct Actions {
        QAction& copy;
        QAction& save;
        QAction& saveTestCases;
        QAction& convert;
        QAction& growPlain;
        QAction& refit;
        QAction& relearn;
    };

    explicit ExportPanel(const Actions& actions, QWidget* parent = nullptr);

    const ExportFormat& format() const;
    // By its place in exportFormats().
    void setFormat(int format);
    ExportOptions options() const;
    // Shows the start of a long text, and says so.
    void setPreview(std::string_view text);
    void setMessage(const QString& message);
    // Says why the format cannot express the model, above the ways forward: a rule set if one would do, and
    // otherwise another tree; and the formats that can express any model.
    void showRefusal(const QString& reason, bool rulesWouldDo);
    void setBasis(const QString& sentence, bool offerAllCases);

Q_SIGNALS:
    void choiceChanged();

private:
    QComboBox* formats_;
    QComboBox* dialects_;
    QLineEdit* table_;
    QLabel* basis_;
    QPushButton* refit_;
    QPushButton* relearn_;
    QPushButton* convert_;
    QPushButton* growPlain_;
    QWidget* offer_;
    QLabel* reason_;
    QPlainTextEdit* preview_;
};

}  // namespace coppice
