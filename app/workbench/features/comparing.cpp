#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QTimer>
#include <array>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "core/model/routing.h"
#include "core/model/wording.h"
#include "core/project/comparison.h"
#include "core/project/figures.h"
#include "widgets/common/controls.h"
#include "widgets/data/case_table.h"
#include "widgets/style/wording.h"
#include "widgets/tree/tree_canvas.h"

namespace coppice {
namespace {

using Pair = std::vector<NamedModel>;  // two, or none

// A row for each place where two trees part ways.
class Differences : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(Differences)

public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(Pair models, std::vector<Divergence> found) {
        beginResetModel();
        models_ = std::move(models);
        found_ = std::move(found);
        endResetModel();
    }

    int placeAt(int row, int side) const { return side == 0 ? found_[row].first : found_[row].second; }
    NodeId idAt(int row, int side) const { return models_[side].model.tree()[placeAt(row, side)].id; }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(found_.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() || models_.empty() ? 0 : 3; }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (role == Qt::DisplayRole) return textOf(cell);
        return role == Qt::ToolTipRole ? literalTooltip(textOf(cell)) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole || orientation != Qt::Horizontal || models_.empty()) return {};
        return section < 2 ? lineLabel(models_[section].name) : tr("Where");
    }

private:
    QString textOf(const QModelIndex& cell) const {
        const int side = cell.column() % 2;
        const Model& model = models_[side].model;
        const int place = placeAt(cell.row(), side);
        if (cell.column() < 2) return toQString(decisionText(model, place));
        return place == kRoot ? tr("All cases")
                              : toQString(conditionsText(pathConditions(model.tree(), place), model.schema()));
    }

    Pair models_;
    std::vector<Divergence> found_;
};

// The Compare tab: two of the project's models side by side.
class Comparing : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Comparing)

public:
    Comparing(Shell& window, Document& shown) : Feature(window, shown) {
        auto* trees = new QSplitter;
        trees->setObjectName("compared-trees");
        trees->addWidget(makeSide(sides_[0], tr("First model")));
        trees->addWidget(makeSide(sides_[1], tr("Second model")));
        auto* page = new QSplitter(Qt::Vertical);
        page->setObjectName("comparison");
        page->addWidget(trees);
        page->addWidget(makeLists());
        page->setSizes({520, 230});
        page->setFocusProxy(sides_[1].choice);
        for (QSplitter* splitter : {trees, page}) {
            splitter->setHandleWidth(1);
            splitter->setChildrenCollapsible(false);
        }
        panel_ = new AdvisedPanel(page);
        shell.addTab(Area::Main, panel_,
                     {"compare", tr("Co&mpare"), tr("Where two models differ, and on which cases"), tr("Ctrl+5")});
        shell.giveAllRoom(panel_);
        followWhileShown(panel_, Aspect::Project, [this] { listModels(); });
    }

private:
    struct Side {
        QComboBox* choice = makeComboBox();
        QLabel* figures = makeParagraph({}, Look::Muted);
        TreeCanvas* canvas = new TreeCanvas;
    };

    QWidget* makeSide(const Side& side, const QString& name) {
        describe(*side.choice, name, tr("One of the two models to compare"));
        connect(side.choice, &QComboBox::activated, this, &Comparing::compare);
        side.canvas->setAccessibleName(name);
        side.canvas->setOffersRestore(false);
        auto* heading = new QVBoxLayout;
        heading->setContentsMargins(kPanelMargin, 8, kPanelMargin, 6);
        heading->setSpacing(4);
        heading->addWidget(side.choice);
        heading->addWidget(side.figures);
        auto* pane = new QWidget;
        QVBoxLayout* column = makeColumn(pane);
        column->addLayout(heading);
        column->addWidget(side.canvas, 1);
        return pane;
    }

    QWidget* makeLists() {
        places_->setAccessibleName(tr("Differences"));
        places_->setModel(differences_);
        showAsRows(*places_);
        places_->verticalHeader()->hide();
        places_->verticalHeader()->setDefaultSectionSize(tableRowHeight(*places_, 2));
        places_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
        places_->horizontalHeader()->setDefaultSectionSize(250);
        places_->horizontalHeader()->setStretchLastSection(true);
        places_->setWordWrap(true);
        connect(places_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& rows) {
                    if (!rows.empty()) showDifference(rows.front().top());
                });
        cases_->setAccessibleName(tr("Disputed cases"));
        connect(cases_, &CaseTable::orderChanged, this, &Comparing::listCases);
        connect(cases_, &CaseTable::rowPicked, this, [this](const Table&, Row row) { lightCase(row); });
        lists_->tabBar()->setAccessibleName(tr("Kinds of difference"));
        lists_->addTab(places_, {});
        lists_->addTab(casesPanel_, {});

        summary_->setObjectName("comparison-summary");
        summary_->setContentsMargins(kPanelMargin, 8, kPanelMargin, 0);
        auto* lists = new QWidget;
        QVBoxLayout* column = makeColumn(lists);
        column->addWidget(summary_);
        column->addWidget(lists_, 1);
        return lists;
    }

    // The first is the current model. The second stays as chosen, or else is the one that was first.
    void listModels() {
        const Project& project = document.project();
        if (project.models.size() < 2) {
            comparing_.cancel();
            models_.clear();
            return panel_->setAdvice(
                tr("Comparing takes two models. Choose Model ▸ Duplicate and edit the copy, or pick "
                   "another method and choose Model ▸ Grow as a New Model."));
        }
        panel_->setAdvice({});
        QStringList names;
        for (const NamedModel& named : project.models) names << lineLabel(named.name);
        int second = project.current == 0 ? 1 : project.current - 1;
        for (const Side& side : sides_) {
            const auto chosen = static_cast<int>(names.indexOf(side.choice->currentText()));
            if (chosen >= 0 && chosen != project.current) second = chosen;
            side.choice->clear();
            side.choice->addItems(names);
        }
        sides_[0].choice->setCurrentIndex(project.current);
        sides_[1].choice->setCurrentIndex(second);
        compare();
    }

    void compare() {
        Pair chosen;
        for (const Side& side : sides_) chosen.push_back(document.project().models[side.choice->currentIndex()]);
        models_ = std::move(chosen);
        differences_->reset(models_, divergences(models_[0].model, models_[1].model));
        lists_->setTabText(0, tr("Where they differ (%1)").arg(countLabel(differences_->rowCount())));
        const bool areTrees = models_[0].model.treePredicts() && models_[1].model.treePredicts();
        lists_->setTabVisible(0, areTrees);
        for (const int side : {0, 1}) showTree(side);
        QTimer::singleShot(0, places_, [this] { places_->selectRow(0); });  // once the pictures have their size
        casesPanel_->setAdvice(tr("Comparing…"));
        lists_->setTabText(1, tr("On which cases"));
        summary_->setText(tr("Comparing…"));
        listCases();
    }

    void showDifference(int row) {
        for (const int side : {0, 1}) {
            sides_[side].canvas->setLitPaths({});
            sides_[side].canvas->goToBranches(differences_->idAt(row, side));
        }
    }

    void showTree(int side) {
        const NamedModel& named = models_[side];
        const auto texts = statusTexts(named);
        sides_[side].figures->setText(
            toQString(texts[0] + " · " + texts[1]) +
            (!named.model.rules() ? QString() : tr(" · below is only the tree that they came from")));
        std::vector<NodeId> ringed(differences_->rowCount());
        for (int row = 0; row < std::ssize(ringed); ++row) ringed[row] = differences_->idAt(row, side);
        TreeCanvas& canvas = *sides_[side].canvas;
        canvas.clear(named.model.ensemble() ? tr("A vote of several trees has no one picture.") : QString());
        if (named.model.ensemble()) return;
        canvas.setModel(named.model, validationOf(named));
        canvas.setHighlighted(ringed);
    }

    void listCases() {
        comparing_.cancel();
        if (!models_[0].hasData() || !models_[1].hasData()) return showNoCases(tr("Comparing cases needs the data."));
        const Table& table = models_[0].data().table;
        const auto work = [models = models_, table, order = cases_->orderFor(table.schema())](const Job& job) {
            const Comparison comparison = compareOnCases(models[0], models[1], job);
            Listing listing;
            for (const Disagreement& at : comparison.disagreements)
                listing.push_back({at.row, at.first, at.isUnseen, at.firstNumber, at.firstRefuses});
            if (order) sortListing(listing, table, order->attribute, order->descending);
            return std::pair(comparisonText(comparison, models[0].name, models[1].name), std::move(listing));
        };
        const auto show = [this, table](std::pair<std::string, Listing> found) {
            summary_->setText(toQString(found.first));
            lists_->setTabText(1, tr("On which cases (%1)").arg(countLabel(static_cast<double>(found.second.size()))));
            casesPanel_->setAdvice(found.second.empty() ? summary_->text() : QString());
            cases_->setCases(table, std::move(found.second),
                             CaseTable::Rival{lineLabel(models_[0].name), lineLabel(models_[1].name), models_[1].model,
                                              models_[1].data().table});
        };
        comparing_.start({}, work, show, [this](const std::exception& error) { showNoCases(messageOf(error)); });
    }

    void showNoCases(const QString& reason) {
        summary_->setText(reason);
        casesPanel_->setAdvice(reason);
    }

    void lightCase(Row row) {
        for (const int side : {0, 1}) {
            if (!models_[side].model.treePredicts()) continue;
            const Tree& tree = models_[side].model.tree();
            std::vector<NodeId> ends;
            for (const LeafShare& leaf : leavesReached(tree, models_[side].data().table, row))
                ends.push_back(tree[leaf.place].id);
            sides_[side].canvas->setLitPaths(ends);
        }
    }

    std::array<Side, 2> sides_;
    Differences* differences_ = new Differences(&shell);
    QTableView* places_ = new QTableView;
    CaseTable* cases_ = new CaseTable(true);
    AdvisedPanel* casesPanel_ = new AdvisedPanel(cases_);
    QTabWidget* lists_ = new QTabWidget;
    QLabel* summary_ = makeParagraph();
    AdvisedPanel* panel_ = nullptr;
    Pair models_;
    JobLane comparing_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeComparing(Shell& shell, Document& document) {
    return std::make_unique<Comparing>(shell, document);
}

}  // namespace coppice
