#pragma once

#include <QDialog>

#include "core/data/partial.h"

class QDialogButtonBox;
class QLabel;
class QTableWidget;

namespace coppice {

// Asks which values one case may have and, if the user can say, how likely each is.
class PartialPicker : public QDialog {
    Q_OBJECT

public:
    PartialPicker(const Attribute& attribute, const PartialValue& present, QWidget* parent);

Q_SIGNALS:
    void picked(const coppice::PartialValue& partial);

private:
    // Throws Error if none is ticked, or the chances cannot be.
    PartialValue partial() const;
    void showState();

    QTableWidget* values_;
    QLabel* complaint_;
    QDialogButtonBox* buttons_;
};

}  // namespace coppice
