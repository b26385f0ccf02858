#include "widgets/evaluate/evaluation_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabWidget>

#include "core/evaluate/evaluation_plots.h"
#include "core/evaluate/evaluation_tables.h"
#include "widgets/charts/plot_view.h"
#include "widgets/common/controls.h"
#include "widgets/evaluate/curves_page.h"
#include "widgets/evaluate/mistakes_page.h"
#include "widgets/evaluate/titled.h"
#include "widgets/panels/result_view.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

QWidget* sideBySide(std::initializer_list<QWidget*> parts) {
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins(kPanelMargin, 10, kPanelMargin, 10);
    row->setSpacing(2 * kPanelMargin);
    for (QWidget* part : parts) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        row->addWidget(part, 1);
    }
    return page;
}

// Long names give way to the figures beside them.
void narrowNames(ResultView& table, int column) {
    table.setColumnWidth(column, std::min(table.columnWidth(column), 170));
}

// A test file can bring many notes. The rest are in the tooltip.
void showNotes(QLabel& label, const std::vector<std::string>& notes) {
    constexpr int kMostShown = 5;
    QStringList all;
    for (const std::string& note : notes) all << lineLabel(note);
    const bool areMany = all.size() > kMostShown;
    label.setText(all.mid(0, kMostShown).join(u' ') + (areMany ? " …" : ""));
    label.setToolTip(areMany ? literalTooltip(all.join(u'\n')) : QString());
}

}  // namespace

EvaluationView::EvaluationView(QWidget* parent)
    : QWidget(parent),
      stale_(makeParagraph({}, Look::Warning)),
      heading_(makeParagraph({}, Look::Heading)),
      finding_(makeParagraph()),
      notes_(makeParagraph({}, Look::Muted)),
      pages_(new QTabWidget),
      scores_(new ResultView(tr("Scores"))),
      classes_(new ResultView(tr("Scores by class"))),
      fit_(new PlotView(tr("Predicted against actual"))),
      mistakes_(new MistakesPage),
      curves_(new CurvesPage),
      importance_(new PlotView(tr("Attribute importance"))),
      importancePanel_(new AdvisedPanel(importance_)),
      stability_(new ResultView(tr("Stability of the top splits"))) {
    stale_->setObjectName("evaluation-stale");
    heading_->setObjectName("evaluation-heading");
    finding_->setObjectName("evaluation-finding");
    auto* words = new QVBoxLayout;
    words->setContentsMargins(kPanelMargin, 2, kPanelMargin, 4);
    words->setSpacing(4);
    for (QLabel* label : {stale_, heading_, finding_, notes_}) words->addWidget(label);

    pages_->setAccessibleName(tr("Results of the evaluation"));
    pages_->setDocumentMode(true);
    pages_->addTab(makeScoresPage(), tr("Scores"));
    pages_->addTab(mistakes_, tr("Mistakes"));
    pages_->addTab(curves_, tr("Curves"));
    pages_->addTab(makeAttributesPage(), tr("Attributes"));
    QVBoxLayout* column = makeColumn(this);
    column->addLayout(words);
    column->addWidget(pages_, 1);
}

QWidget* EvaluationView::makeScoresPage() {
    return sideBySide(
        {titled(tr("Scores"), scores_,
                tr("The interval shows how far chance in the cases could have moved a score. The baseline "
                   "gives every case the same answer.")),
         titled(tr("By class"), classes_,
                tr("Precision is the share of the cases called a class that have it. Recall is the share of the class "
                   "that is found. F combines them.")),
         titled(tr("Predicted against actual"), fit_,
                tr("The nearer a case is to the dashed line, the better it was predicted."))});
}

QWidget* EvaluationView::makeAttributesPage() {
    stabilityPanel_ = new AdvisedPanel(
        titled(tr("Stability of the top splits"), stability_,
               tr("A test that nearly all the models share is a finding. One that comes and goes is partly luck.")));
    return sideBySide({titled(tr("Importance"), importancePanel_,
                              tr("How much worse the tested cases fare with another case's value. Of two attributes "
                                 "that say the same, one may get all the credit.")),
                       stabilityPanel_});
}

void EvaluationView::setResult(const ProjectEvaluation& result, const Plot& fit) {
    const Evaluation& evaluation = result.evaluation;
    const bool hasClasses = !evaluation.costs.areOfNumbers();
    heading_->setText(toQString(result.heading));
    finding_->setText(toQString(findingOf(evaluation, result.card)));
    setLook(finding_, result.card.verdict == Verdict::Better ? Look::Plain : Look::Warning);
    showNotes(*notes_, result.notes);
    notes_->setVisible(!result.notes.empty());

    scores_->setTable(scoresTable(evaluation, result.card));
    classes_->setTable(classesTable(evaluation, result.card));
    narrowNames(*classes_, 0);
    fit_->setPlot(fit);
    classes_->parentWidget()->setVisible(hasClasses);
    fit_->parentWidget()->setVisible(!hasClasses);
    mistakes_->setEvaluation(evaluation);
    pages_->setTabVisible(pages_->indexOf(curves_), hasClasses);
    if (hasClasses) curves_->setEvaluation(evaluation);
    showAttributes(evaluation);
}

void EvaluationView::showAttributes(const Evaluation& evaluation) {
    importance_->setPlot(reliancePlot(evaluation));
    importancePanel_->setAdvice(evaluation.reliances.empty() ? tr("No attribute was used.") : QString());
    stability_->setTable(stabilityTable(evaluation));
    narrowNames(*stability_, 1);
    stabilityPanel_->setAdvice(
        evaluation.answers.size() > 1
            ? QString()
            : tr("To see how stable the top splits are, judge the settings by cross-validation."));
}

void EvaluationView::setStale(const QString& change) {
    stale_->setText(change.isEmpty() ? change : tr("These results are out of date. %1 Press Evaluate.").arg(change));
    stale_->setVisible(!change.isEmpty());
    setLook(heading_, change.isEmpty() ? Look::Heading : Look::Muted);
}

}  // namespace coppice
