#include "widgets/panels/rule_list.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextDocument>
#include <algorithm>

#include "widgets/common/controls.h"
#include "widgets/rules/rule_rows.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kCoverageWidth = 80;
constexpr int kFigureWidth = 56;

class RichCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        QTextDocument text;
        layOut(text, option, index);
        painter->save();
        painter->translate(option.rect.topLeft());
        text.drawContents(painter, QRect({}, option.rect.size()));
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QTextDocument text;
        layOut(text, option, index);
        return text.size().toSize();
    }

protected:
    void initStyleOption(QStyleOptionViewItem* /*option*/, const QModelIndex& /*index*/) const override {}

private:
    static void layOut(QTextDocument& text, const QStyleOptionViewItem& option, const QModelIndex& index) {
        text.setDefaultFont(option.font);
        text.setDocumentMargin(6);
        text.setHtml(QString("<div style='color:%1'>%2</div>")
                         .arg(currentTheme().text.name(), index.data(RuleRows::kHtmlRole).toString()));
        text.setTextWidth(option.rect.width());
    }
};

}  // namespace

RuleList::RuleList(QWidget* parent) : QTableView(parent), rows_(new RuleRows(this)) {
    setAccessibleName(tr("Rules"));
    setModel(rows_);
    showAsRows(*this);
    setItemDelegateForColumn(RuleRows::If, new RichCells(this));
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(20);
    horizontalHeader()->setSectionResizeMode(RuleRows::If, QHeaderView::Stretch);
    for (int column = RuleRows::FirstFigure; column < RuleRows::ColumnCount; ++column)
        setColumnWidth(column, RuleRows::keyOf(column) == RuleQuery::Key::Coverage ? kCoverageWidth : kFigureWidth);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &RuleList::fitRowsInSight);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &RuleList::fitRowsInSight);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &RuleList::cycleOrder);
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& chosen) {
        if (chosen.isEmpty()) return;
        const RuleLine& line = rows_->lines()[chosen.first().top()];
        if (!line.isHeading()) Q_EMIT ruleSelected(line.place);
    });
}

void RuleList::setRules(const std::shared_ptr<const RuleStudy>& study, std::vector<RuleLine> lines) {
    const int top = rowAt(0);
    const int offset = rowViewportPosition(top);
    rows_->reset(study, std::move(lines));
    hasValidation_ = study->has(CaseUse::Validation);
    int widest = 0;
    for (const std::string& name : study->schema().classes())
        widest = std::max(widest, fontMetrics().horizontalAdvance(toQString(name)));
    classWidth_ = std::clamp(widest + 44, 70, 160);
    fitColumns();
    guessHeights(study->rules());
    // Qt would take the width of the numbers from the first and last lines, which may have none.
    verticalHeader()->setFixedWidth(fontMetrics().horizontalAdvance(QString::number(study->rules().defaultPlace())) +
                                    22);
    updateGeometries();
    const bool isStillThere = top >= 0 && top < model()->rowCount();
    verticalScrollBar()->setValue(isStillThere ? verticalHeader()->sectionPosition(top) - offset : 0);
    fitRowsInSight();
}

// The conditions come first. Where they would be cramped, lift is left to the selected rule's own figures.
void RuleList::fitColumns() {
    constexpr int kRoomForConditions = 340;
    constexpr int kCrampedClassWidth = 120;
    const int figures = (hasValidation_ ? 2 : 1) * (kCoverageWidth + 2 * kFigureWidth);
    const bool isCramped = width() - figures - classWidth_ < kRoomForConditions;
    setColumnWidth(RuleRows::Then, isCramped ? std::min(classWidth_, kCrampedClassWidth) : classWidth_);
    for (int column = RuleRows::FirstFigure; column < RuleRows::ColumnCount; ++column) {
        const bool givesWay = isCramped && RuleRows::keyOf(column) == RuleQuery::Key::Lift && column != sortedBy_;
        setColumnHidden(column, givesWay || (column >= RuleRows::FirstValidation && !hasValidation_));
    }
}

// For the scroll bar: a line for each condition, or in a very long list one height for all.
void RuleList::guessHeights(const RuleSet& rules) {
    constexpr int kMostRulesMeasured = 3000;
    const auto heightOf = [&](int row) {
        const RuleLine& line = rows_->lines()[row];
        const bool isRule = !line.isHeading() && line.place < rules.defaultPlace();
        return tableRowHeight(*this,
                              isRule ? std::max(static_cast<int>(rules.rules[line.place].conditions.size()), 1) : 1);
    };
    const int count = model()->rowCount();
    if (count > kMostRulesMeasured) return verticalHeader()->setDefaultSectionSize(heightOf(count / 2));
    for (int row = 0; row < count; ++row) setRowHeight(row, heightOf(row));
}

// Long conditions wrap, so a row gets its true height as it comes into view.
void RuleList::fitRowsInSight() {
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    option.rect = QRect(0, 0, columnWidth(RuleRows::If), 1);
    const auto* cells = itemDelegateForColumn(RuleRows::If);
    int row = std::max(rowAt(0), 0);
    for (int bottom = rowViewportPosition(row); row < model()->rowCount() && bottom < viewport()->height(); ++row) {
        const int height = cells->sizeHint(option, model()->index(row, RuleRows::If)).height();
        if (height != rowHeight(row)) setRowHeight(row, height);
        bottom += height;
    }
}

void RuleList::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
    fitRowsInSight();
}

void RuleList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && currentIndex().isValid()) return cycleOrder(currentIndex().column());
    QTableView::keyPressEvent(event);
}

// Figures sort from the greatest first. The third click brings back the rules' own order.
void RuleList::cycleOrder(int column) {
    const bool startsDescending = column >= RuleRows::FirstFigure;
    const bool isNew = column != sortedBy_;
    sortedBy_ = isNew || isDescending_ == startsDescending ? column : -1;
    isDescending_ = isNew == startsDescending;
    horizontalHeader()->setSortIndicatorShown(sortedBy_ >= 0);
    horizontalHeader()->setSortIndicator(sortedBy_, isDescending_ ? Qt::DescendingOrder : Qt::AscendingOrder);
    scrollToTop();
    Q_EMIT orderChanged();
}

RuleQuery RuleList::order() const {
    if (sortedBy_ < 0) return {};
    return {RuleRows::keyOf(sortedBy_), RuleRows::useOf(sortedBy_), isDescending_};
}

void RuleList::setSelected(std::optional<int> place) {
    const QSignalBlocker quiet(this);
    const auto& lines = rows_->lines();
    const auto line = place ? std::ranges::find(lines, *place, &RuleLine::place) : lines.end();
    if (line == lines.end()) return clearSelection();
    setCurrentIndex(rows_->index(static_cast<int>(line - lines.begin()), std::max(currentIndex().column(), 0)));
}

}  // namespace coppice
