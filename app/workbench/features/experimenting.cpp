#include <QBoxLayout>
#include <QMenu>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "widgets/common/controls.h"
#include "widgets/experiments/experiment_bar.h"
#include "widgets/experiments/findings_view.h"
#include "widgets/experiments/method_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The Experiments tab. It keeps the last result of each kind.
class Experimenting : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Experimenting)

public:
    Experimenting(Shell& window, Document& shown) : Feature(window, shown) {
        addCommands();
        setLook(page_, Look::Panel);
        methods_->setFixedWidth(170);
        auto* body = new QHBoxLayout;
        body->setContentsMargins(0, 2, 0, 0);
        body->addWidget(methods_);
        body->addWidget(panel_, 1);
        QVBoxLayout* column = makeColumn(page_);
        column->addWidget(bar_);
        column->addLayout(body, 1);
        shell.addTab(Area::Main, page_,
                     {"experiments", tr("E&xperiments"),
                      tr("Compare methods, and try fewer cases, noise and unknown values"), tr("Ctrl+Shift+X")});
        shell.giveAllRoom(page_);

        connect(bar_, &ExperimentBar::changed, this, &Experimenting::refresh);
        connect(methods_, &MethodList::changed, this, &Experimenting::advise);
        connect(view_, &FindingsView::standingChosen, this, &Experimenting::enableForStanding);
        connect(&document.jobs(), &Jobs::activityChanged, this, &Experimenting::advise, Qt::QueuedConnection);
        follow(Aspect::Opened, [this] { forget(); });
        followWhileShown(page_, Aspect::Project | Aspect::Recipe, [this] { refresh(); });
    }

private:
    using Kind = ExperimentPlan::Kind;
    struct Result {
        ExperimentBasis basis;
        Findings findings;
        std::optional<Contest> contest;  // in their place
        std::size_t entrants = 0;        // that it is to have
    };

    void addCommands() {
        QMenu& menu = *shell.menu(Menu::Model).addMenu(tr("E&xperiments"));
        QAction& run = shell.addCommand(
            menu, {"run-experiment", tr("&Run the Experiment"), tr("Run what the Experiments tab is set to")},
            [this] { start(); });
        enableWhen(run, [this] { return document.project().hasData(); });
        menu.addSeparator();
        const auto add = [&](const char* name, const QString& text, Kind kind) {
            QAction& action = shell.addCommand(menu, {name, text, ExperimentBar::helpFor(kind)}, [this, kind] {
                bar_->setKind(kind);
                shell.showTab(page_);
            });
            enableWhen(action, [this] { return document.isOpen(); });
        };
        add("compare-methods", tr("&Compare Methods"), Kind::Comparison);
        add("learning-curve", tr("&Learning Curve"), Kind::LearningCurve);
        add("noise-experiment", tr("&Noise"), Kind::Noise);
        add("unknowns-experiment", tr("&Unknown Values"), Kind::Unknowns);
        add("fills-experiment", tr("&Filling In"), Kind::Fills);
        menu.addSeparator();
        refer_ = &shell.addCommand(menu,
                                   {"make-reference", tr("&Make This Method the Reference"),
                                    tr("Test the other methods against the chosen one")},
                                   [this] { refer(); });
        adopt_ = &shell.addCommand(
            menu,
            {"adopt-settings", tr("Use This Method's &Settings"), tr("Grow the next model as the chosen method does")},
            [this] { adopt(); });
        bar_ = new ExperimentBar(run);
        view_ = new FindingsView(*refer_, *adopt_);
        panel_ = new AdvisedPanel(view_);
        page_->setFocusProxy(bar_);
    }

    ExperimentPlan plan() const {
        ExperimentPlan chosen = bar_->plan();
        if (chosen.kind == Kind::Comparison) chosen.entrants = methods_->ticked();
        return chosen;
    }

    const Result* result() const {
        const auto found = results_.find(bar_->kind());
        return found == results_.end() ? nullptr : &found->second;
    }

    void forget() {
        working_.cancel();
        results_.clear();
        reference_.clear();
        if (document.project().hasData()) bar_->setRuns(usualRuns(document.project().table().rowCount()).repeats);
        showResult();
    }

    void refresh() {
        const Project& project = document.project();
        const auto offers = methodsOffered(project, document.recipe());
        methods_->setOffers(offers);
        methods_->setVisible(bar_->kind() == Kind::Comparison);
        bar_->setOffers(offers);
        bar_->setSchema(project.hasData() ? project.table().sharedSchema() : nullptr);
        if (shown_ != bar_->kind()) showResult();
        advise();
    }

    std::optional<int> referenceIn(const Contest& contest) const {
        for (int place = 0; place < std::ssize(contest.standings); ++place) {
            const Standing& standing = contest.standings[place];
            if (standing.ran() && standing.entrant.name == reference_) return place;
        }
        return contest.first();
    }

    void showResult() {
        shown_ = bar_->kind();
        const Result* found = result();
        if (found && found->contest) return view_->setContest(*found->contest, referenceIn(*found->contest));
        view_->setFindings(found ? found->findings : Findings{});
    }

    QString warningAbout(const Result& found) const {
        const std::string change = ExperimentBasis(document.project(), plan()).changeSince(found.basis);
        if (!change.empty()) return tr("Out of date. %1 Press Run for a new result.").arg(toQString(change));
        if (!found.contest || found.contest->standings.size() == found.entrants) return {};
        return (isRunning() ? tr("So far, %1 of %2 methods.") : tr("Stopped after %1 of %2 methods."))
            .arg(found.contest->standings.size())
            .arg(found.entrants);
    }

    bool isRunning() const { return working_.running() && started_ == bar_->kind(); }

    void advise() {
        if (!page_->isVisible()) return;
        if (const Result* found = result()) {
            view_->setWarning(warningAbout(*found));
            return panel_->setAdvice({});
        }
        if (isRunning()) return panel_->setAdvice(tr("Running…"));
        if (!document.project().hasData()) return panel_->setAdvice(adviceWithoutData());
        const std::string obstacle = obstacleTo(plan(), document.project());
        panel_->setAdvice(obstacle.empty() ? tr("%1\nPress Run.").arg(ExperimentBar::helpFor(bar_->kind()))
                                           : toQString(obstacle));
    }

    void keep(Kind kind, Result found) {
        results_.insert_or_assign(kind, std::move(found));
        if (kind == bar_->kind()) showResult();
        advise();
    }

    void start() {
        shell.raiseTab(page_);
        refresh();
        const Project& project = document.project();
        const ExperimentPlan chosen = plan();
        if (const std::string obstacle = obstacleTo(chosen, project); !obstacle.empty())
            return shell.showError(toQString(obstacle));
        shell.notices().dismiss("error");
        started_ = chosen.kind;
        const ExperimentBasis basis(project, chosen);
        if (chosen.kind == Kind::Comparison) return startContest(chosen, basis);
        working_.start(
            tr("Running the experiment"),
            [project, chosen](const Job& job) { return runExperiment(project, chosen, job); },
            [this, basis, kind = chosen.kind](const Findings& findings) { keep(kind, {basis, findings}); });
    }

    void startContest(const ExperimentPlan& chosen, const ExperimentBasis& basis) {
        const auto deal = [project = document.project(), scheme = chosen.scheme](const Job&) {
            const auto bed = std::make_shared<const TestBed>(project, scheme);
            return std::pair(bed, emptyContest(bed->table, bed->divisions, bed->costs));
        };
        working_.start(tr("Dealing the cases"), deal, [this, basis, entrants = chosen.entrants](const auto& dealt) {
            testNext(dealt.first, entrants, {basis, {}, dealt.second, entrants.size()});
        });
    }

    // Each method is a job of its own, so that its row shows at once, and stopping a slow one loses no other.
    void testNext(const std::shared_ptr<const TestBed>& bed, const std::vector<Entrant>& entrants,
                  const Result& soFar) {
        const std::size_t done = soFar.contest->standings.size();
        if (done == entrants.size()) return;
        const Entrant& entrant = entrants[done];
        working_.start(
            tr("Testing method %1 of %2").arg(done + 1).arg(entrants.size()),
            [bed, entrant](const Job& job) { return standingOf(bed->table, bed->divisions, entrant, bed->costs, job); },
            [this, bed, entrants, soFar](Standing standing) {
                Result further = soFar;
                further.contest->standings.push_back(std::move(standing));
                testNext(bed, entrants, further);
                keep(Kind::Comparison, std::move(further));
            });
    }

    const Standing* chosenStanding() const {
        const Result* found = result();
        const std::optional<int> row = view_->standing();
        return found && found->contest && row ? &found->contest->standings[*row] : nullptr;
    }

    void enableForStanding() {
        const Standing* standing = chosenStanding();
        adopt_->setEnabled(standing && standing->ran());
        refer_->setEnabled(adopt_->isEnabled() && view_->standing() != referenceIn(*result()->contest));
    }

    void refer() {
        reference_ = chosenStanding()->entrant.name;
        showResult();
    }

    void adopt() {
        const Entrant entrant = chosenStanding()->entrant;
        document.setRecipe({entrant.preset, entrant.options});
        Q_EMIT shell.announced(
            tr("The settings are now those of %1. Press Grow to use them").arg(lineLabel(entrant.name)));
    }

    QWidget* page_ = new QWidget;
    MethodList* methods_ = new MethodList;
    ExperimentBar* bar_ = nullptr;
    FindingsView* view_ = nullptr;
    AdvisedPanel* panel_ = nullptr;
    QAction* refer_ = nullptr;
    QAction* adopt_ = nullptr;

    std::map<Kind, Result> results_;
    Kind shown_ = Kind::Comparison;
    Kind started_ = Kind::Comparison;
    std::string reference_;  // a method's name
    JobLane working_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeExperimenting(Shell& shell, Document& document) {
    return std::make_unique<Experimenting>(shell, document);
}

}  // namespace coppice
