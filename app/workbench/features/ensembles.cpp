#include "app/workbench/features/ensembles.h"

#include <QAction>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "core/project/obstacle.h"
#include "widgets/charts/ensemble_chart.h"
#include "widgets/common/controls.h"
#include "widgets/ensemble/ensemble_summary.h"
#include "widgets/ensemble/member_view.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The tabs that an ensemble has: its trees, their votes and attributes, and its error as trees are added.
class Ensembles : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Ensembles)

public:
    Ensembles(Shell& window, Document& shown) : Feature(window, shown) {
        addPage(Area::Main, view_, "tree", {"ensemble", tr("&Ensemble"), tr("The trees that vote, one at a time")});
        addPage(Area::Below, chartPanel_, "pruning",
                {"ensemble-errors", tr("Error by Trees"), tr("How the ensemble's error changes as trees are added")});
        addPage(Area::Side, summary_, "node",
                {"ensemble-trees", tr("Trees"), tr("Each tree's vote, and each attribute's importance")});
        addCommands();
        connect(summary_, &EnsembleSummary::memberPicked, view_, &MemberView::showMember);
        connect(view_, &MemberView::memberShown, summary_, &EnsembleSummary::setMember);
        connect(&document, &Document::changed, this, &Ensembles::refresh);
        refresh(Aspect::Model);
    }

private:
    struct Page {
        QWidget* own;
        QWidget* usual;  // the tab that shows a single tree in the same area
    };

    const Ensemble* ensemble() const { return document.model() ? document.model()->model.ensemble() : nullptr; }

    void addPage(Area area, QWidget* page, const QString& insteadOf, const ActionInfo& info) {
        shell.addTab(area, page, info);
        pages_.push_back({page, shell.findChild<QWidget*>(insteadOf)});
    }

    void addCommands() {
        QMenu& menu = *shell.menu(Menu::Model).addMenu(tr("Ensem&ble"));
        const auto add = [&](const ActionInfo& info, const QString& caption, const Callback& act) -> QAction& {
            QAction& action = shell.addCommand(menu, info, act);
            view_->addControl(makeButton(action, caption, Look::Link));
            enableWhen(action, [this] { return ensemble() != nullptr; });
            return action;
        };
        add({"previous-tree", tr("&Previous Tree"), tr("Show the tree before this one"), tr("Ctrl+PgUp")},
            tr("Previous"), [this] { step(-1); });
        add({"next-tree", tr("&Next Tree"), tr("Show the tree after this one"), tr("Ctrl+PgDown")}, tr("Next"),
            [this] { step(1); });
        QAction& copy = add({"copy-tree", tr("&Copy This Tree as a Model"),
                             tr("Add this tree as a model of its own, to edit or export. The ensemble is kept")},
                            tr("Copy as a model"), [this] { copyShown(); });
        enableWhen(copy, [this] { return ensemble() != nullptr && document.model()->hasData(); });
    }

    void step(int by) {
        const auto trees = static_cast<int>(ensemble()->members.size());
        shell.raiseTab(view_);
        view_->showMember((view_->member() + by + trees) % trees);
    }

    void copyShown() {
        document.startEdit(tr("Copying the tree"), {},
                           [member = view_->member()](const Project& project, const Job& job) {
                               return copyMember(project, member, job);
                           });
    }

    // Each tab takes the place of the one that now has nothing to show, and gives it back.
    void arrangeTabs() {
        for (const auto& [own, usual] : pages_) {
            auto* tabs = qobject_cast<QTabWidget*>(own->parentWidget()->parentWidget());
            const auto [coming, going] = ensemble() ? std::pair(own, usual) : std::pair(usual, own);
            const bool wasCurrent = tabs->currentWidget() == going;
            shell.setTabApplies(coming, true);
            if (wasCurrent) tabs->setCurrentWidget(coming);
            shell.setTabApplies(going, false);
        }
        shell.setTabApplies(outline_, ensemble() == nullptr);
    }

    void refresh(Aspects changed) {
        if (!changed.testFlag(Aspect::Model)) return;
        arrangeTabs();
        measuring_.cancel();
        if (ensemble() == nullptr) return;
        const NamedModel& named = *document.model();
        summary_->setModel(named.model, {});
        view_->setModel(named.model);
        chartPanel_->setAdvice(tr("Counting votes…"));
        measuring_.start(
            {},
            [named](const Job& job) { return std::pair(curvesOf(named, job), importances(*named.model.ensemble())); },
            [this, model = named.model](const std::pair<EnsembleCurves, std::vector<Importance>>& found) {
                const auto& [curves, importance] = found;
                summary_->setModel(model, importance);
                chart_->setCurves(curves);
                const bool isBlank = curves.training.empty() && curves.outOfBag.empty();
                chartPanel_->setAdvice(isBlank ? tr("This needs the data, which is missing or has changed.")
                                               : QString());
            });
    }

    MemberView* view_ = new MemberView;
    EnsembleSummary* summary_ = new EnsembleSummary;
    EnsembleChart* chart_ = new EnsembleChart;
    AdvisedPanel* chartPanel_ = new AdvisedPanel(chart_);
    QWidget* outline_ = shell.findChild<QWidget*>("outline");
    std::vector<Page> pages_;
    JobLane measuring_{document.jobs()};
};

}  // namespace

QString adviceForEnsemble(const Document& document) {
    const NamedModel* named = document.model();
    return named && named->model.ensemble() ? toQString(treeObstacle(named->model)) : QString();
}

std::unique_ptr<Feature> makeEnsembles(Shell& shell, Document& document) {
    return std::make_unique<Ensembles>(shell, document);
}

}  // namespace coppice
