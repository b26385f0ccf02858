#include "widgets/evaluate/mistakes_page.h"

#include <QLabel>
#include <QVBoxLayout>

#include "widgets/common/controls.h"
#include "widgets/data/case_table.h"
#include "widgets/evaluate/titled.h"
#include "widgets/panels/confusion_view.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Every case here was tested, so the column that tells validation from training would only mislead.
constexpr int kUsedForColumn = 2;

MistakesPage::Cell commonestMistake(const Confusion& confusion) {
    MistakesPage::Cell best;
    std::pair most(false, 0.0);
    for (Code actual = 0; actual < confusion.classCount(); ++actual) {
        for (Code given = 0; given < confusion.classCount(); ++given) {
            const std::pair rank(actual != given, confusion.at(actual, given));
            if (rank.second <= 0 || rank <= most) continue;
            most = rank;
            best = {actual, given};
        }
    }
    return best;
}

}  // namespace

MistakesPage::MistakesPage(QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      matrix_(new ConfusionView),
      matrixHelp_(makeParagraph(tr("These counts are the mean of the repeats."), Look::Muted)),
      caption_(makeLine({}, Look::Heading)),
      cases_(new CaseTable(true)) {
    matrix_->setAccessibleName(tr("Confusion matrix of the evaluation"));
    cases_->setAccessibleName(tr("Tested cases"));
    setChildrenCollapsible(false);
    addWidget(titled(tr("Confusion matrix: choose a cell to list its cases"), matrix_, matrixHelp_));
    auto* below = new QWidget;
    QVBoxLayout* column = makeColumn(below);
    column->setSpacing(6);
    column->addWidget(caption_);
    column->addWidget(cases_, 1);
    addWidget(below);
    setStretchFactor(1, 1);
    widget(0)->layout()->setContentsMargins(kPanelMargin, 10, kPanelMargin, 6);
    column->setContentsMargins(kPanelMargin, 8, kPanelMargin, 0);
    connect(matrix_->selectionModel(), &QItemSelectionModel::currentChanged, this, &MistakesPage::casesWanted);
    connect(cases_, &CaseTable::orderChanged, this, &MistakesPage::casesWanted);
}

void MistakesPage::setEvaluation(const Evaluation& evaluation) {
    const bool hasClasses = !evaluation.costs.areOfNumbers();
    widget(0)->setVisible(hasClasses);

    matrix_->setConfusion(hasClasses ? evaluation.table.sharedSchema() : nullptr, meanConfusion(evaluation));
    if (!hasClasses) return Q_EMIT casesWanted();
    matrixHelp_->setVisible(evaluation.repeats() > 1);
    const int rows = std::min(evaluation.confusion.classCount(), 6);
    const Cell start = commonestMistake(evaluation.confusion);
    const int wanted = (evaluation.repeats() > 1 ? 108 : 86) + rows * matrix_->rowHeight(start.actual);
    setSizes({wanted, std::max(height() - wanted, 200)});

    matrix_->setCurrentIndex(matrix_->model()->index(start.actual, start.predicted + 1));
}

std::optional<MistakesPage::Cell> MistakesPage::cell() const {
    const QModelIndex current = matrix_->currentIndex();
    if (!current.isValid()) return std::nullopt;
    if (current.column() > current.model()->rowCount()) return Cell{current.row(), kUnknownCode};
    return Cell{current.row(), current.column() == 0 ? current.row() : current.column() - 1};
}

void MistakesPage::setCases(const Evaluation& evaluation, Listing listing) {
    caption_->setText(captionOf(evaluation, listing.size()));
    cases_->setCases(evaluation.table, std::move(listing));
    cases_->setColumnHidden(kUsedForColumn, true);
}

QString MistakesPage::captionOf(const Evaluation& evaluation, std::size_t listed) const {
    const QString count = casesLabel(static_cast<double>(listed));
    const bool isRepeated = evaluation.repeats() > 1;
    const auto chosen = cell();
    if (!chosen) {
        const QString text = isRepeated ? tr("%1 of the first repeat").arg(count) : count;
        return cases_->orderFor(evaluation.table.schema()) ? text : tr("%1, the largest miss first").arg(text);
    }
    const auto& classes = evaluation.table.schema().classes();
    return (isRepeated ? tr("%1 of “%2” called “%3” in at least one repeat") : tr("%1 of “%2” called “%3”"))
        .arg(count, lineLabel(classes[chosen->actual]),
             lineLabel(chosen->predicted == kUnknownCode ? kNoAnswer : classes[chosen->predicted]));
}

}  // namespace coppice
