#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/growing.h"
#include "core/evaluate/scores.h"
#include "core/project/curve.h"
#include "core/project/edits.h"
#include "core/project/obstacle.h"
#include "widgets/charts/pruning_chart.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr double kUsualValidationShare = 0.3;

// Measured as the curve's points are.
std::optional<double> validationError(const NamedModel& named) {
    if (!named.validationCounts) return {};
    const Confusion confusion = scoreCounts(named.model, *named.validationCounts);
    if (confusion.total() <= 0) return {};
    if (confusion.fit()) return confusion.fit()->rootMeanSquare();
    return confusion.cost(named.model.costs()) / confusion.total();
}

// The Pruning tab, and the commands that prune the whole tree to a size.
class PruningTab : public Feature {
    Q_DECLARE_TR_FUNCTIONS(PruningTab)

public:
    PruningTab(Shell& window, Document& shown) : Feature(window, shown) {
        auto* page = new QWidget;
        page->setFocusProxy(chart_);
        QVBoxLayout* column = makeColumn(page);
        column->addWidget(chart_, 1);
        column->addWidget(makeRemark());
        shell.addTab(Area::Below, page,
                     {"pruning", tr("&Pruning"), tr("Errors against size. Drag the handle to prune"), tr("Ctrl+6")});
        shell.setTabCorner(page, makeControls());

        connect(chart_, &PruningChart::previewed, this, &PruningTab::pruneTo);
        connect(chart_, &PruningChart::chosen, this, &PruningTab::refresh);
        connect(chart_, &PruningChart::previewCancelled, this, [this] {
            if (beforeDrag_) show(*beforeDrag_);
            refresh();
        });
        follow(Aspect::Model, [this] { refresh(); });
    }

private:
    QWidget* makeRemark() {
        describe(*setAside_, setAside_->text(),
                 tr("Grow the tree again without some cases, and score each size on them"));
        setLook(setAside_, Look::Link);
        connect(setAside_, &QPushButton::clicked, this, [this] {
            document.edit({.text = setAside_->text()}, [](const Project& project) {
                SetAside setAside = project.setAside;
                if (setAside.validationShare == 0) setAside.validationShare = kUsualValidationShare;
                return withSetAside(project, setAside);
            });
            startGrowing(shell, document);
        });
        auto* row = new QHBoxLayout(remark_);
        row->setContentsMargins(kPanelMargin, 0, kPanelMargin, 2);
        row->addWidget(
            makeParagraph(tr("Training errors only: they fall even where a larger tree is worse."), Look::Muted), 1);
        row->addWidget(setAside_);
        return remark_;
    }

    QWidget* makeControls() {
        sizes_->addItems({tr("Every size"), tr("Cost-complexity")});
        describe(*sizes_, tr("Sizes offered"),
                 tr("The best pruning of every size, or only the nested ones that cost-complexity pruning gives"));
        connect(sizes_, &QComboBox::activated, this, [this] {
            curveOf_.reset();
            refresh();
        });

        shell.menu(Menu::Model).addSeparator();
        QMenu& menu = *shell.menu(Menu::Model).addMenu(tr("&Prune To"));
        best_ =
            &shell.addCommand(menu, {"prune-best", tr("The &Best Size"), tr("The size that does best on unseen cases")},
                              [this] { pruneOnce(*prunings_->lowest()); });
        nearBest_ = &shell.addCommand(menu,
                                      {"prune-1se", tr("The Smallest Within &One Standard Error"),
                                       tr("The smallest tree that is not clearly worse than the best")},
                                      [this] { pruneOnce(*prunings_->withinOneStandardError()); });
        within_ = &shell.addCommand(menu,
                                    {"prune-within", tr("The Smallest Within a &Limit…"),
                                     tr("The smallest tree that errs no more than you allow")},
                                    [this] { askForLimit(); });
        auto* button = new QPushButton(tr("Prune to") + "    ");
        describe(*button, tr("Prune to"), tr("Prune the whole tree to a size chosen by its errors"));
        button->setMenu(&menu);

        auto* controls = new QWidget;
        auto* row = new QHBoxLayout(controls);
        row->setContentsMargins({});
        row->addWidget(sizes_);
        row->addWidget(button);
        follow(Aspect::Model, [this, controls] { controls->setEnabled(document.model() != nullptr); });
        return controls;
    }

    // This also ends a drag.
    void refresh() {
        if (isOwnEdit_) return;
        beforeDrag_.reset();
        ++drags_;
        const QString obstacle = document.model() ? toQString(treeObstacle(document.model()->model)) : QString();
        const NamedModel* named = obstacle.isEmpty() ? document.model() : nullptr;
        if (!named) remark_->hide();
        setAside_->setVisible(document.project().hasData());
        if (named) chart_->setCurrent(named->model.tree().leafCount(), validationError(*named));
        if (named && curveOf_ && validation_ == named->validationCounts && haveSamePrunings(*curveOf_, named->model))
            return;

        prunings_.reset();
        curveOf_.reset();
        working_.cancel();
        enableCommands();
        if (!named) return obstacle.isEmpty() ? chart_->clear() : chart_->clear(obstacle);
        curveOf_ = named->model;
        validation_ = named->validationCounts;
        const auto work = [studied = *named, isEvery = sizes_->currentIndex() == 0](const Job& job) {
            Prunings found = pruningsOf(studied, job);
            if (!isEvery) found.keepOnlySequence();
            return found;
        };
        working_.start({}, work, [this](Prunings found) {
            prunings_ = std::move(found);
            enableCommands();
            showCurve();
        });
    }

    void enableCommands() {
        const bool hasSizes = prunings_ && !prunings_->points().empty();
        within_->setEnabled(hasSizes);
        for (QAction* action : {best_, nearBest_}) action->setEnabled(hasSizes && prunings_->isValidated());
    }

    void showCurve() {
        remark_->setVisible(!validation_ && !prunings_->isValidated());
        if (prunings_->points().empty()) {
            return chart_->clear(tr("The locks keep more than %1. Unlock some nodes to prune here.")
                                     .arg(leavesLabel(Prunings::kMostLeaves)));
        }
        PruningCurve curve{.points = prunings_->points(), .isCost = !isShare(), .isRmse = curveOf_->predictsNumber()};
        for (PruningCurve::Point& point : curve.points) {
            point.training = measured(point.training);
            if (point.validation) point.validation = measured(*point.validation);
        }
        curve.isCrossValidated = !validation_;
        if (prunings_->isValidated()) {
            curve.minimum = prunings_->lowest();
            curve.oneStandardError = prunings_->withinOneStandardError();
        }
        chart_->setCurve(std::move(curve));
    }

    // Every size in a drag is cut from the tree as it was before, and they are undone as one.
    void pruneTo(int leaves) {
        if (!prunings_) return;
        if (!beforeDrag_) beforeDrag_ = *document.model();
        show(applyPruning(*beforeDrag_, prunings_->cutsFor(leaves)));
    }

    void show(const NamedModel& named) {
        isOwnEdit_ = true;
        const Step step{.text = tr("Prune to %1").arg(leavesLabel(named.model.tree().leafCount())),
                        .run = QString("drag %1").arg(drags_)};
        document.edit(step, [&](const Project& project) { return project.with(named); });
        isOwnEdit_ = false;
        Q_EMIT document.reshaped();
    }

    void pruneOnce(int leaves) {
        pruneTo(leaves);
        refresh();
    }

    // A mean cost is shown as a share of errors, as it is, or for numbers by its root.
    bool isShare() const { return curveOf_->costs().isUniform() && !curveOf_->predictsNumber(); }
    double measured(double cost) const { return curveOf_->predictsNumber() ? std::sqrt(cost) : cost; }
    double unit() const { return isShare() ? 0.01 : 1; }
    double leastError() const {
        const auto best = std::ranges::find(prunings_->points(), *prunings_->lowest(), &Prunings::Point::leaves);
        return measured(best->validation.value_or(best->training));
    }

    void askForLimit() {
        const bool isCost = !isShare();
        const double least = leastError();
        int decimals = isCost ? 3 : 1;
        if (curveOf_->predictsNumber() && least > 0)
            decimals = std::max(3 - static_cast<int>(std::floor(std::log10(least))), 0);
        const QString cases = prunings_->isValidated() ? tr("unseen") : tr("training");
        auto* dialog = new QInputDialog(&shell);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Prune to a Limit"));
        dialog->setLabelText((curveOf_->predictsNumber()
                                  ? tr("The smallest tree whose RMSE on the %1 cases is at most:")
                              : isCost ? tr("The smallest tree whose mean cost on the %1 cases is at most:")
                                       : tr("The smallest tree whose percentage of errors on the %1 cases is at most:"))
                                 .arg(cases));
        dialog->setOkButtonText(tr("Prune"));
        dialog->setDoubleDecimals(decimals);
        dialog->setDoubleRange(0, isCost ? std::max(1e12, 1000 * least) : 100);
        const double steps = std::pow(10.0, decimals);
        dialog->setDoubleValue(std::ceil(least / unit() * steps) / steps);
        connect(dialog, &QInputDialog::doubleValueSelected, this, &PruningTab::pruneWithin);
        dialog->open();
    }

    void pruneWithin(double limit) {
        if (!within_->isEnabled()) return;
        if (const auto leaves = prunings_->smallestWithin(limit * (curveOf_->predictsNumber() ? limit : unit())))
            return pruneOnce(*leaves);
        const QString least = isShare() ? percentLabel(leastError(), 2) : QString::number(leastError());
        shell.showError(tr("No size is within that limit. The best, with %1, reaches %2.")
                            .arg(leavesLabel(*prunings_->lowest()), least));
    }

    PruningChart* chart_ = new PruningChart;
    QComboBox* sizes_ = makeComboBox(10);
    QWidget* remark_ = new QWidget;
    QPushButton* setAside_ = new QPushButton(tr("Set cases aside and grow"));
    QAction* best_ = nullptr;
    QAction* nearBest_ = nullptr;
    QAction* within_ = nullptr;

    // What the curve is of. The prunings are empty until they have been worked out.
    std::optional<Model> curveOf_;
    std::shared_ptr<const NodeCounts> validation_;
    std::optional<Prunings> prunings_;
    JobLane working_{document.jobs()};

    std::optional<NamedModel> beforeDrag_;
    int drags_ = 0;
    bool isOwnEdit_ = false;
};

}  // namespace

std::unique_ptr<Feature> makePruning(Shell& shell, Document& document) {
    return std::make_unique<PruningTab>(shell, document);
}

}  // namespace coppice
