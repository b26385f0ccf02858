#pragma once

#include <QWidget>

#include "core/evaluate/scheme.h"

class QComboBox;
class QSpinBox;

namespace coppice {

// One line that chooses how the cases are divided.
class SchemeForm : public QWidget {
    Q_OBJECT

public:
    explicit SchemeForm(QWidget* parent = nullptr);

    // Its seed is the caller's to set.
    Scheme scheme() const;
    // Adds the choice of a separate file. While that is chosen, scheme() means nothing.
    void offerTestFile();
    void chooseTestFile();
    bool wantsTestFile() const;

Q_SIGNALS:
    void changed();

private:
    void showFields();

    QComboBox* kind_;
    QSpinBox* folds_;
    QSpinBox* share_;
    QSpinBox* repeats_;
};

}  // namespace coppice
