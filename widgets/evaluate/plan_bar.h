#pragma once

#include <QWidget>

#include "core/evaluate/scheme.h"

class QComboBox;
class QPushButton;

namespace coppice {

class SchemeForm;

// One line that says what is to be judged, and on what.
class PlanBar : public QWidget {
    Q_OBJECT

public:
    PlanBar(QAction& chooseFile, QAction& run, QWidget* parent = nullptr);

    void setSubjects(const QString& settings, const QString& model);
    bool judgesModel() const;
    Scheme scheme() const;
    bool wantsTestFile() const;
    // With a name, it also turns to testing on a file.
    void setTestFile(const QString& name);

Q_SIGNALS:
    void changed();

private:
    void showFields();

    QComboBox* subject_;
    SchemeForm* scheme_;
    QComboBox* modelCases_;
    QPushButton* file_;
};

}  // namespace coppice
