#include "widgets/node/split_editor.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/data/counts.h"
#include "core/model/joint.h"
#include "core/model/wording.h"
#include "widgets/common/controls.h"
#include "widgets/node/category_list.h"
#include "widgets/node/group_board.h"
#include "widgets/node/item_list.h"
#include "widgets/node/scale_list.h"
#include "widgets/node/threshold_editor.h"
#include "widgets/panels/node_summary.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kBranchesShown = 4;
constexpr std::size_t kValuesSeenAtOnce = 7;
constexpr int kMostBranchesOffered = 200;

}  // namespace

QWidget* makePanelRow(std::initializer_list<QWidget*> parts, int stretched) {
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(kPanelMargin, 3, kPanelMargin, 3);
    row->setSpacing(6);
    for (QWidget* part : parts) row->addWidget(part);
    row->setStretch(stretched, 1);
    row->parentWidget()->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    return row->parentWidget();
}

SplitEditor::SplitEditor(QWidget* parent)
    : QWidget(parent),
      title_(makeLine({}, Look::Heading)),
      hint_(makeLabel({}, Look::Muted)),
      statement_(makeParagraph()),
      thresholds_(new ThresholdEditor(ThresholdEditor::Use::Split)),
      board_(new GroupBoard),
      categories_(new CategoryList),
      scale_(new ScaleList),
      items_(new ItemList),
      asking_(makeComboBox()),
      filter_(new QLineEdit),
      newGroup_(new QPushButton(tr("New group"))),
      branches_(new BarList(tr("Branches"), kBranchesShown, kBranchesShown)),
      unknownLabel_(makeLabel({}, Look::Muted)),
      unknown_(makeComboBox()),
      cutChoice_(makeCutChoice()),
      listTools_(makeListTools()) {
    hint_->setStyleSheet("font-size: 11px");
    branches_->setSelectionMode(QAbstractItemView::NoSelection);
    branches_->setFocusPolicy(Qt::NoFocus);
    describe(*unknown_, tr("Unknown values"), tr("Where a case goes if its value is missing, or is in no group"));
    connect(unknown_, &QComboBox::activated, this, [this] {
        split_.unknownBranch = unknown_->currentData().toInt();
        followsHeaviest_ = false;
        Q_EMIT edited();
    });

    connect(thresholds_, &ThresholdEditor::edited, this,
            [this] { setTest(ThresholdTest{split_.attribute(), thresholds_->cuts()}); });

    QVBoxLayout* column = makeColumn(this);
    column->addWidget(makePanelRow({title_, hint_}, 0));
    statement_->setAccessibleName(tr("Test on several attributes"));
    statement_->setContentsMargins(kPanelMargin, 2, kPanelMargin, 6);
    column->addWidget(statement_);
    column->addWidget(cutChoice_);
    column->addWidget(thresholds_, 1);
    for (ValueList* list : std::initializer_list<ValueList*>{board_, categories_, scale_, items_}) {
        column->addWidget(list, 1);
        connect(list, &ValueList::testEdited, this, [this, list] { setTest(list->test()); });
    }
    column->addWidget(listTools_);
    column->addSpacing(4);
    column->addWidget(branches_);
    column->addWidget(makePanelRow({unknownLabel_, unknown_}, 1));
    column->addStretch();
}

QWidget* SplitEditor::makeCutChoice() {
    describe(*asking_, tr("Kind of test"), tr("Split many ways by opening categories, or ask for one category"));
    asking_->addItems({tr("A branch for each closed category"), tr("Yes or no: in the selected category")});
    connect(asking_, &QComboBox::activated, this, [this](int choice) { categories_->setAsking(choice == 1); });
    return makePanelRow({asking_}, 0);
}

QWidget* SplitEditor::makeListTools() {
    describe(*filter_, tr("Find values"), tr("Show only the values that contain this text"));
    filter_->setPlaceholderText(tr("Find values"));
    filter_->setClearButtonEnabled(true);
    describe(*newGroup_, tr("New group"), tr("Select values and press this, or drop them here, to give them a branch"));
    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (list_) list_->setFilter(text);
    });
    connect(newGroup_, &QPushButton::clicked, this, [this] { board_->moveSelectionTo(board_->groupCount()); });
    connect(board_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { newGroup_->setEnabled(board_->selectionModel()->hasSelection()); });

    board_->setOtherTargets([this](const QPoint& at) {
        if (newGroup_->rect().contains(newGroup_->mapFromGlobal(at))) return board_->groupCount();
        const QPoint inList = branches_->viewport()->mapFromGlobal(at);
        const int branch = branches_->rect().contains(inList) ? branches_->indexAt(inList).row() : -1;
        return branch < board_->groupCount() ? branch : -1;
    });
    return makePanelRow({filter_, newGroup_}, 0);
}

std::pair<ValueList*, QString> SplitEditor::listAndHintFor(const Attribute& attribute) const {
    if (attribute.isNumber()) return {nullptr, tr("drag the threshold, or type it")};
    if (attribute.isSet()) return {items_, tr("choose the item to ask for")};
    if (attribute.hasHierarchy()) return {categories_, tr("open and close categories")};
    if (attribute.hasRuns()) return {scale_, tr("click a value to cut after it")};
    return {board_, tr("drag values between groups")};
}

QString SplitEditor::fault() const {
    return list_ || jointOf(split_.test) ? QString() : thresholds_->fault();
}

void SplitEditor::start(std::shared_ptr<const Schema> schema, const Distribution& distribution, const Trial& trial) {
    schema_ = std::move(schema);
    split_ = trial.split;
    branches_->setCountsPainter(CountsPainter(distribution.targets));

    const Attribute& attribute = (*schema_)[split_.attribute()];
    title_->setText(lineLabel(attribute.name));
    list_ = nullptr;
    filter_->clear();
    const auto [wanted, hint] = listAndHintFor(attribute);
    const Joint* joint = jointOf(split_.test);
    list_ = joint ? nullptr : wanted;
    hint_->setText(joint ? QString() : hint);
    statement_->setVisible(joint);
    if (joint) {
        title_->setText(joint->kind == Joint::Kind::Sum ? tr("A weighted sum") : tr("Several conditions"));
        statement_->setText(toQString(wordingOf(Clause(split_.test, 0).condition(), *schema_).text()));
    } else if (list_) {
        list_->start(schema_, distribution, split_.test);
    } else {
        thresholds_->start(distribution, attribute.type, std::get<ThresholdTest>(split_.test).cuts);
    }
    for (ValueList* list : std::initializer_list<ValueList*>{board_, categories_, scale_, items_})
        list->setVisible(list == list_);
    thresholds_->setVisible(!list_ && !joint);
    listTools_->setVisible(list_ == board_ || list_ == categories_ ||
                           (list_ && attribute.values.size() > kValuesSeenAtOnce));
    newGroup_->setVisible(list_ == board_);
    newGroup_->setEnabled(false);
    cutChoice_->setVisible(list_ == categories_);
    asking_->setCurrentIndex(categories_->asks() ? 1 : 0);
    const double unknown = weightOf(distribution.unknown);
    unknownLabel_->setText(unknown > 0 && !joint ? tr("Unknown values (%1) go to").arg(countLabel(unknown))
                                                 : tr("Unknown values go to"));
    followsHeaviest_ = false;
    showBranches(trial);
    followsHeaviest_ = unknown <= 0 && !joint && !trial.isInUse && split_.unknownBranch != kEveryBranch;
    showUnknownChoices();
}

void SplitEditor::setTest(Test test) {
    const int unknownBranch = unknownBranchAfter(split_, test);
    split_ = {std::move(test), unknownBranch};
    showUnknownChoices();
    Q_EMIT edited();
}

// The words leave unknown values out, because the choice below them says where those go.
QString SplitEditor::branchText(Split split, int branch) const {
    if (branch == split.outcomeCount()) return tr("unknown");
    if (const Joint* joint = jointOf(split.test); joint && joint->kind == Joint::Kind::AllOf)
        return branch == 0 ? tr("yes") : tr("no");
    split.unknownBranch = split.outcomeCount();
    const QString phrase = toQString(wordingOf(branchCondition(split, branch), *schema_, Length::Short).phrase);
    return std::holds_alternative<GroupTest>(split.test) ? tr("Group %1 %2").arg(branch + 1).arg(phrase) : phrase;
}

void SplitEditor::showBranches(const Trial& trial) {
    branches_->setRows(trial.split.branchCount(), [this, trial](int branch) {
        const auto training = trial.training[branch];
        const auto validation = trial.validation[branch];
        BarRow row{.text = branchText(trial.split, branch),
                   .figure = countLabel(trial.training.weight(branch)),
                   .help = tr("Training: %1").arg(countsText(training, *schema_)),
                   .length = 1,
                   .counts = {training.begin(), training.end()}};
        if (trial.training.weight(branch) <= 0) row.figureColor = currentTheme().warning;
        if (!trial.errorChange) return row;
        row.thinCounts.assign(validation.begin(), validation.end());
        row.help += tr("\n\nValidation: %1").arg(countsText(validation, *schema_));
        return row;
    });
    if (!followsHeaviest_ || trial.split.test != split_.test || split_.outcomeCount() == 1) return;
    split_.unknownBranch = 0;
    for (int branch = 1; branch < split_.outcomeCount(); ++branch) {
        if (trial.training.weight(branch) > trial.training.weight(split_.unknownBranch)) split_.unknownBranch = branch;
    }
    showUnknownChoices();
}

void SplitEditor::showUnknownChoices() {
    const int outcomes = split_.outcomeCount();
    const bool areGroups = std::holds_alternative<GroupTest>(split_.test);
    unknown_->clear();
    if (outcomes > 1) unknown_->addItem(tr("every branch, in part"), kEveryBranch);
    unknown_->addItem(tr("a branch of their own"), outcomes);
    for (int branch = 0; outcomes > 1 && branch < outcomes; ++branch) {
        if (branch < kMostBranchesOffered || branch == split_.unknownBranch)
            unknown_->addItem(areGroups ? tr("Group %1").arg(branch + 1) : branchText(split_, branch), branch);
    }
    unknown_->setCurrentIndex(unknown_->findData(split_.unknownBranch));
}

}  // namespace coppice
