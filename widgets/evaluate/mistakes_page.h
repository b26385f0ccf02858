#pragma once

#include <QSplitter>
#include <optional>

#include "core/evaluate/evaluation.h"

class QLabel;

namespace coppice {

class CaseTable;
class ConfusionView;

// The confusion matrix above the cases of its current cell or, for numbers, the cases by their miss.
class MistakesPage : public QSplitter {
    Q_OBJECT

public:
    struct Cell {
        Code actual = 0;
        Code predicted = 0;  // kUnknownCode for no answer
    };

    explicit MistakesPage(QWidget* parent = nullptr);

    // It starts at the commonest mistake.
    void setEvaluation(const Evaluation& evaluation);
    // None for numbers.
    std::optional<Cell> cell() const;
    void setCases(const Evaluation& evaluation, Listing listing);
    CaseTable& cases() const { return *cases_; }

Q_SIGNALS:
    void casesWanted();

private:
    QString captionOf(const Evaluation& evaluation, std::size_t listed) const;

    ConfusionView* matrix_;
    QLabel* matrixHelp_;
    QLabel* caption_;
    CaseTable* cases_;
};

}  // namespace coppice
