#include "core/project/evaluating.h"

#include <QAction>
#include <QVBoxLayout>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/evaluate/evaluation_plots.h"
#include "widgets/common/controls.h"
#include "widgets/data/case_table.h"
#include "widgets/evaluate/curves_page.h"
#include "widgets/evaluate/evaluation_view.h"
#include "widgets/evaluate/mistakes_page.h"
#include "widgets/evaluate/plan_bar.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The Evaluate tab.
class Evaluating : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Evaluating)

public:
    Evaluating(Shell& window, Document& shown) : Feature(window, shown) {
        shell.menu(Menu::Model).addSeparator();
        QAction& run = shell.addCommand(
            Menu::Model,
            {"evaluate", tr("E&valuate"), tr("Score on unseen cases, as the Evaluate tab is set"), tr("Ctrl+Shift+J")},
            [this] { start(); });
        QAction& chooseFile = shell.addCommand(
            Menu::Model,
            {"evaluate-file", tr("Evaluate on a &Test File…"), tr("Score on the labelled cases of another file")},
            [this] { askForFile(); });
        shell.menu(Menu::Model).addSeparator();
        for (QAction* action : {&run, &chooseFile})
            enableWhen(*action, [this] { return document.project().hasData() || document.model(); });

        bar_ = new PlanBar(chooseFile, run);
        setLook(page_, Look::Panel);
        QVBoxLayout* column = makeColumn(page_);
        column->addWidget(bar_);
        column->addWidget(panel_, 1);
        shell.addTab(
            Area::Main, page_,
            {"evaluation", tr("E&valuate"), tr("How well the settings or the model do on unseen cases"), tr("Ctrl+J")});
        shell.giveAllRoom(page_);

        connect(bar_, &PlanBar::changed, this, &Evaluating::refresh);
        connect(&view_->mistakes(), &MistakesPage::casesWanted, this, &Evaluating::listCases);
        connect(&view_->curves(), &CurvesPage::curvesWanted, this, &Evaluating::drawCurves);
        connect(&document.jobs(), &Jobs::activityChanged, this, &Evaluating::advise);
        follow(Aspect::Opened, [this] { forget(); });
        followWhileShown(page_, Aspect::Project | Aspect::Recipe, [this] { refresh(); });
    }

private:
    struct Outcome {
        ProjectEvaluation result;
        Plot fit;
    };

    EvaluationPlan plan() const {
        EvaluationPlan chosen{bar_->judgesModel(), document.recipe(), bar_->scheme()};
        if (bar_->wantsTestFile()) chosen.test = file_;
        return chosen;
    }

    void forget() {
        for (JobLane* lane : {&evaluating_, &listing_, &drawing_}) lane->cancel();
        outcome_.reset();
        basis_.reset();
        file_ = {};
        bar_->setTestFile({});
    }

    void refresh() {
        const Project& project = document.project();
        bar_->setSubjects(toQString(subjectOf(project, {false, document.recipe()})),
                          toQString(subjectOf(project, {true})));
        if (basis_) view_->setStale(toQString(EvaluationBasis(project, plan()).changeSince(*basis_)));
        advise();
    }

    void advise() {
        if (outcome_) return panel_->setAdvice({});
        if (evaluating_.running()) return panel_->setAdvice(tr("Evaluating…"));
        const std::string obstacle = obstacleTo(plan(), document.project());
        if (!obstacle.empty()) return panel_->setAdvice(toQString(obstacle));
        panel_->setAdvice(bar_->judgesModel()
                              ? tr("Press Evaluate to score the current model as it stands, with your edits.")
                              : tr("Press Evaluate to learn new models with the present settings, and score them on "
                                   "cases that they have not seen. Your own models stay as they are."));
    }

    void askForFile() {
        askFileToOpen(shell, tr("Cases to Test On"), tr("Data (%1);;All files (*)").arg(dataFilePatterns()),
                      mainFileOf(document).parent_path(),
                      [this](const std::filesystem::path& file) { testOn({file}); });
    }

    void testOn(const TestFile& file) {
        file_ = file;
        bar_->setTestFile(pathText(file.file.filename()));
        start();
    }

    void start() {
        shell.raiseTab(page_);
        refresh();
        if (bar_->wantsTestFile() && file_.file.empty()) return askForFile();
        shell.notices().dismiss("error");
        const auto work = [project = document.project(), chosen = plan()](const Job& job) {
            const auto outcome = std::make_shared<Outcome>();
            outcome->result = evaluate(project, chosen, job);
            const Evaluation& evaluation = outcome->result.evaluation;
            if (evaluation.costs.areOfNumbers()) outcome->fit = fitPlot(evaluation);
            return outcome;
        };
        const auto take = [this,
                           basis = EvaluationBasis(document.project(), plan())](std::shared_ptr<Outcome> outcome) {
            for (JobLane* lane : {&listing_, &drawing_}) lane->cancel();
            outcome_ = std::move(outcome);
            basis_ = basis;
            view_->setResult(outcome_->result, outcome_->fit);
            refresh();
        };
        const auto refused = [this, file = file_](const std::exception& error) {
            const auto retry = [this, file](const ReadChoices& settings) { testOn({file.file, settings}); };
            offerSetting(shell, error, file.settings, retry, file.file);
        };
        evaluating_.start(tr("Evaluating"), work, take, refused);
    }

    void listCases() {
        MistakesPage& page = view_->mistakes();
        if (!outcome_ || (!page.cell() && !outcome_->result.evaluation.costs.areOfNumbers())) return;
        const auto order = page.cases().orderFor(outcome_->result.evaluation.table.schema());
        const auto list = [outcome = outcome_, cell = page.cell(), order](const Job&) {
            const Evaluation& evaluation = outcome->result.evaluation;
            Listing listing = cell ? listConfused(evaluation, cell->actual, cell->predicted) : listMisses(evaluation);
            if (order) sortListing(listing, evaluation.table, order->attribute, order->descending);
            return listing;
        };

        listing_.start({}, list, [this](Listing listing) {
            view_->mistakes().setCases(outcome_->result.evaluation, std::move(listing));
        });
    }

    void drawCurves() {
        const auto work = [outcome = outcome_, label = view_->curves().label()](const Job&) {
            return classCurves(outcome->result.evaluation, label);
        };
        drawing_.start({}, work, [this](const std::optional<ClassCurves>& curves) {
            view_->curves().setCurves(outcome_->result.evaluation, curves);
        });
    }

    QWidget* page_ = new QWidget;
    PlanBar* bar_ = nullptr;
    EvaluationView* view_ = new EvaluationView;
    AdvisedPanel* panel_ = new AdvisedPanel(view_);

    TestFile file_;
    std::shared_ptr<const Outcome> outcome_;
    std::optional<EvaluationBasis> basis_;  // of the outcome
    JobLane evaluating_{document.jobs()};
    JobLane listing_{document.jobs()};
    JobLane drawing_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeEvaluating(Shell& shell, Document& document) {
    return std::make_unique<Evaluating>(shell, document);
}

}  // namespace coppice
