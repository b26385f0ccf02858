#include "widgets/tree/tree_outline.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <array>
#include <numeric>

#include "widgets/style/theme.h"
#include "widgets/tree/outline_model.h"

namespace coppice {
namespace {

constexpr std::array kOtherWidths{104, 56, 64, 80, 70};
constexpr int kWidestCondition = 560;
constexpr int kRoomForCondition = 220;

// A long condition loses its middle, as it ends in its threshold.
class ConditionDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideMiddle;
    }
};

class BarDelegate : public QStyledItemDelegate {
public:
    explicit BarDelegate(OutlineModel* rows) : QStyledItemDelegate(rows), rows_(rows) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const ShownModel& shown = *rows_->shown();
        const int place = OutlineModel::placeOf(index);
        const QRectF bar(option.rect.x() + 8, option.rect.center().y() - (shown.hasValidation() ? 5 : 3),
                         option.rect.width() - 16, 8);
        shown.countsPainter().paint(*painter, bar, shown.tree().counts(place));
        if (shown.hasValidation())
            shown.countsPainter().paint(*painter, bar.adjusted(0, 9, 0, 4), shown.validation(place));
    }

private:
    const OutlineModel* rows_;
};

}  // namespace

TreeOutline::TreeOutline(QWidget* parent) : QTreeView(parent), rows_(new OutlineModel(this)) {
    setModel(rows_);
    setAccessibleName(tr("Outline of the tree"));
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(16);
    setItemDelegateForColumn(OutlineModel::BarColumn, new BarDelegate(rows_));
    header()->setSectionsMovable(false);
    setItemDelegateForColumn(0, new ConditionDelegate(this));
    int column = 1;
    for (const int width : kOtherWidths) setColumnWidth(column++, width);
    setHorizontalScrollMode(ScrollPerPixel);
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& row) {
        if (!std::exchange(isOpen_[rows_->idOf(row)], true)) makeRoomFor(row);
    });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& row) { isOpen_[rows_->idOf(row)] = false; });
}

void TreeOutline::showModel(const Model& model, std::optional<NodeCounts> validation) {
    constexpr int kRowsOpenAtFirst = 250;
    const int scrolled = verticalScrollBar()->value();
    const QModelIndex before = rows_->indexOf(selected_.value_or(kNewNode));
    if (before.isValid() && rows_->rowCount(before) == 0) isOpen_[*selected_] = true;  // to show what grows there
    rows_->setShown(std::make_shared<const ShownModel>(model, std::move(validation)));

    const Tree& tree = model.tree();
    for (int place = 0; place < std::min(tree.size(), kRowsOpenAtFirst); ++place) {
        if (!tree[place].isLeaf() && tree[place].firstChild < kRowsOpenAtFirst) isOpen_.emplace(tree[place].id, true);
    }
    for (const auto& [id, isOpen] : isOpen_) {
        if (isOpen) expand(rows_->indexOf(id));
    }
    setCurrentIndex(rows_->indexOf(selected_.value_or(kNewNode)));
    if (!isVisible()) return;
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void TreeOutline::clear() {
    rows_->setShown(nullptr);
    deepestIndent_ = 0;
    fitConditions();
    isOpen_.clear();
    selected_.reset();
}

void TreeOutline::setSelected(std::optional<NodeId> id) {
    if (std::exchange(selected_, id) == id) return;
    const QModelIndex row = rows_->indexOf(id.value_or(kNewNode));
    scheduleDelayedItemsLayout();  // or each ancestor that opens would lay the list out again
    for (QModelIndex above = row.parent(); above.isValid(); above = above.parent()) {
        isOpen_[rows_->idOf(above)] = true;
        expand(above);
    }
    setCurrentIndex(row);
    if (isVisible()) showCurrent();
}

// Widens the first column if indentation would leave too little of it. Returns the row's indentation.
int TreeOutline::makeRoomFor(const QModelIndex& row) {
    int indent = 0;
    for (QModelIndex step = row; step.isValid(); step = step.parent()) indent += indentation();
    deepestIndent_ = std::max(deepestIndent_, indent);
    setColumnWidth(0, std::max(columnWidth(0), indent + kRoomForCondition));
    return indent;
}

void TreeOutline::fitConditions() {
    const int spare = viewport()->width() - std::accumulate(kOtherWidths.begin(), kOtherWidths.end(), 0);
    setColumnWidth(0, std::max(std::min(spare, kWidestCondition), deepestIndent_ + kRoomForCondition));
}

void TreeOutline::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) fitConditions();
}

void TreeOutline::showCurrent() {
    if (!currentIndex().isValid()) return;
    const int indent = makeRoomFor(currentIndex());
    scrollTo(currentIndex());
    updateGeometries();
    horizontalScrollBar()->setValue(indent + kRoomForCondition - viewport()->width());
}

void TreeOutline::showEvent(QShowEvent* event) {
    QTreeView::showEvent(event);
    showCurrent();
}

void TreeOutline::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    if (!current.isValid() || rows_->idOf(current) == selected_) return;
    selected_ = rows_->idOf(current);
    makeRoomFor(current);
    Q_EMIT nodeSelected(*selected_);
}

void TreeOutline::contextMenuEvent(QContextMenuEvent* event) {
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    const QModelIndex row = isByMouse ? indexAt(event->pos()) : currentIndex();
    if (!row.isValid()) return;
    const NodeId id = rows_->idOf(row);
    const QPoint position = isByMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(row).center());
    setCurrentIndex(row);
    Q_EMIT contextMenuRequested(id, position);
}

void TreeOutline::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (rows_->shown()) return;
    QPainter painter(viewport());
    painter.setPen(currentTheme().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("Grow a tree to see its outline."));
}

}  // namespace coppice
