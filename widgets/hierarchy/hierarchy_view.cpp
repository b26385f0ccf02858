#include "widgets/hierarchy/hierarchy_view.h"

#include <QAction>
#include <QDrag>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <algorithm>
#include <unordered_set>

#include "core/data/counts.h"
#include "widgets/common/row_painting.h"
#include "widgets/style/class_colors.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr Code kRowsOpenAtFirst = 300;
constexpr int kBarWidth = 110;
constexpr int kCountWidth = 74;

}  // namespace

class HierarchyView::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(HierarchyView& view) : QStyledItemDelegate(&view), view_(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const HierarchyModel& rows = view_.rows();
        const Theme& theme = currentTheme();
        const Code code = HierarchyModel::codeOf(index);
        const auto counts = rows.countsOf(code);
        const double total = weightOf(counts);
        const bool isTray = code == rows.tray();
        const bool isCategory = isTray || rows.shown()->whole().nesting().isCategory(code);

        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, theme.selection);
        if (view_.dropTarget_ == (isTray ? kTopLevel : code) || option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(theme.accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        QRect area = option.rect.adjusted(4, 0, -kRowPadding, 0);
        if (rows.shown()->isByClass()) {
            paintClassBar(*painter, QRectF(area.right() - kBarWidth, area.center().y() - 3, kBarWidth, 8), counts);
            area.setRight(area.right() - kBarWidth - 10);
        }
        const int nameEnd = area.right() - kCountWidth;
        painter->setFont(option.font);
        takeRightText(*painter, area, countLabel(total), total > 0 ? theme.text : theme.muted);
        area.setRight(nameEnd);
        painter->setFont(uiFont(11));
        if (std::ranges::binary_search(view_.cut_, code)) takeRightText(*painter, area, tr("best cut"), theme.accent);
        if (!isCategory && !rows.shown()->isInData(code))
            takeRightText(*painter, area, tr("not in the data"), theme.muted);
        painter->setFont(uiFont(13, isCategory ? QFont::DemiBold : QFont::Normal));
        paintElided(*painter, area, index.data().toString(), isTray ? theme.muted : theme.text);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, coppice::rowHeight(option.fontMetrics) - 2};
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        editor->setGeometry(option.rect.adjusted(0, 0, -kBarWidth - kCountWidth, 0));
    }

private:
    HierarchyView& view_;
};

HierarchyView::HierarchyView(QWidget* parent) : QTreeView(parent), rows_(new HierarchyModel(this)) {
    setModel(rows_);
    setItemDelegate(new Delegate(*this));
    setAccessibleName(tr("Categories and values"));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(18);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setDragDropMode(DragDrop);
    setDropIndicatorShown(false);
    setAutoExpandDelay(700);
    setContextMenuPolicy(Qt::CustomContextMenu);
    // The answer resets the model, which must wait until the editor has closed.
    connect(rows_, &HierarchyModel::nameTyped, this, &HierarchyView::nameTyped, Qt::QueuedConnection);
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& row) { remember(row, true); });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& row) { remember(row, false); });
}

void HierarchyView::remember(const QModelIndex& row, bool isOpen) {
    if (isArranging_ || !sought_.isEmpty()) return;
    const Code code = HierarchyModel::codeOf(row);
    isOpen_[code == rows_->tray() ? std::string() : shown()->whole().names()[code]] = isOpen;
}

void HierarchyView::showCounts(std::shared_ptr<const HierarchyCounts> counts) {
    cut_.clear();
    if (!counts || !shown() || counts->attribute().name != shown()->attribute().name) {
        isOpen_.clear();
        rows_->show(nullptr, {});
    }
    arrange(std::move(counts));
}

void HierarchyView::search(const QString& text) {
    if (std::exchange(sought_, text) == text) return;
    arrange(shown());
    scrollToTop();
    if (text.isEmpty() && currentIndex().isValid()) scrollTo(currentIndex());
}

void HierarchyView::arrange(std::shared_ptr<const HierarchyCounts> counts) {
    const auto old = shown();
    const int scrolled = old ? verticalScrollBar()->value() : 0;
    const Code current = HierarchyModel::codeOf(currentIndex());
    const bool hadName = current != kTopLevel && current != rows_->tray();
    std::unordered_set<std::string_view> selected;
    for (const Code code : selectedCodes()) selected.insert(old->whole().names()[code]);

    rows_->show(std::move(counts), sought_);
    if (shown()) {
        openRows();
        std::vector<Code> codes;
        for (Code code = 0; code < rows_->tray() && !selected.empty(); ++code) {
            if (selected.contains(shown()->whole().names()[code])) codes.push_back(code);
        }
        // Making a row current would scroll to it, and open all above it.
        setAutoScroll(false);
        if (const auto same = hadName ? find(old->whole().names()[current]) : std::nullopt)
            selectionModel()->setCurrentIndex(rows_->indexOf(*same), QItemSelectionModel::NoUpdate);
        select(codes);
        setAutoScroll(true);
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }
    Q_EMIT selectionMoved();
}

void HierarchyView::openRows() {
    const QScopedValueRollback arranging(isArranging_, true);
    scheduleDelayedItemsLayout();  // or each row that opens would lay the list out again
    const auto& names = shown()->whole().names();
    const auto& matches = rows_->matches();
    const auto holdsMatch = [&](Code code) {
        const auto next = std::ranges::upper_bound(matches, code);
        return next != matches.end() && shown()->whole().nesting().covers(code, *next);
    };
    for (Code code = 0; code <= rows_->tray(); ++code) {
        if (rows_->rowsUnder(code).empty()) continue;
        const bool isTray = code == rows_->tray();
        const auto left = isOpen_.find(isTray ? std::string() : names[code]);
        const bool isOpen = left != isOpen_.end() ? left->second : isTray || rows_->tray() <= kRowsOpenAtFirst;
        if (isOpen || (!sought_.isEmpty() && (isTray || holdsMatch(code)))) expand(rows_->indexOf(code));
    }
}

void HierarchyView::select(std::span<const Code> codes) {
    // Qt takes time for each range, and for each pair of them, so neighbours are joined.
    QItemSelection selection;
    for (std::size_t first = 0; first < codes.size();) {
        const QModelIndex top = rows_->indexOf(codes[first]);
        if (!top.isValid()) {
            ++first;
            continue;
        }
        const auto siblings = rows_->rowsUnder(HierarchyModel::codeOf(top.parent())).subspan(top.row());
        const auto end = std::ranges::mismatch(codes.subspan(first), siblings).in1;
        selection.append({top, rows_->indexOf(*(end - 1))});
        first = end - codes.begin();
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void HierarchyView::selectMatches() {
    if (rows_->matches().empty()) return;
    reveal(rows_->matches().front());
    select(rows_->matches());
}

void HierarchyView::markCut(std::vector<Code> blocks) {
    cut_ = std::move(blocks);
    viewport()->update();
}

std::vector<Code> HierarchyView::selectedCodes() const {
    std::vector<Code> codes;
    bool hasUnplaced = false;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        const Code category = HierarchyModel::codeOf(range.parent());
        hasUnplaced = hasUnplaced || category == rows_->tray();
        std::ranges::copy(rows_->rowsUnder(category).subspan(range.top(), range.height()), std::back_inserter(codes));
    }
    if (std::erase(codes, rows_->tray()) > 0 && !hasUnplaced)
        std::ranges::copy(rows_->rowsUnder(rows_->tray()), std::back_inserter(codes));
    std::ranges::sort(codes);
    return codes;
}

Code HierarchyView::categoryAt(const QModelIndex& row) const {
    const Code code = HierarchyModel::codeOf(row);
    if (code == kTopLevel || code == rows_->tray()) return kTopLevel;
    const Nesting& nesting = shown()->whole().nesting();
    return shown()->isInData(code) && !nesting.isCategory(code) ? nesting.parent(code) : code;
}

std::optional<Code> HierarchyView::find(const std::string& name) const {
    if (!shown()) return std::nullopt;
    const auto& names = shown()->whole().names();
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Code>(found - names.begin()));
}

void HierarchyView::reveal(Code code) {
    setCurrentIndex(rows_->indexOf(code));
    select({&code, 1});
    scrollTo(currentIndex());
}

void HierarchyView::selectionChanged(const QItemSelection& /*selected*/, const QItemSelection& /*deselected*/) {
    // The inherited way works out the region of every row that changed, in view or not.
    viewport()->update();
    Q_EMIT selectionMoved();
}

void HierarchyView::bind(const QKeySequence& keys, QAction& action) {
    keys_.emplace_back(keys, &action);
}

QAction* HierarchyView::actionFor(const QKeyEvent& event) const {
    const QKeySequence pressed(QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, Qt::Key(event.key())));
    const auto found = std::ranges::find(keys_, pressed, &decltype(keys_)::value_type::first);
    return found == keys_.end() || state() == EditingState ? nullptr : found->second;
}

bool HierarchyView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !actionFor(*static_cast<QKeyEvent*>(event)))
        return QTreeView::event(event);
    event->accept();
    return true;
}

void HierarchyView::keyPressEvent(QKeyEvent* event) {
    QAction* action = actionFor(*event);
    if (!action) return QTreeView::keyPressEvent(event);
    if (action->isEnabled()) action->trigger();
}

void HierarchyView::startDrag(Qt::DropActions /*actions*/) {
    const std::vector<Code> codes = selectedCodes();
    if (codes.empty()) return;
    const QString text = codes.size() == 1 ? lineLabel(shown()->whole().names()[codes.front()]).left(40)
                                           : tr("%1 names").arg(countLabel(static_cast<double>(codes.size())));
    QPixmap picture(fontMetrics().horizontalAdvance(text) + kRowPadding, coppice::rowHeight(fontMetrics()));
    picture.fill(currentTheme().accent);
    {
        QPainter painter(&picture);
        painter.setFont(font());
        painter.setPen(currentTheme().onAccent);
        painter.drawText(picture.rect(), Qt::AlignCenter, text);
    }
    auto* carried = new QMimeData;
    carried->setData(kHierarchyRowsType, {});
    auto* drag = new QDrag(this);
    drag->setMimeData(carried);
    drag->setPixmap(picture);
    drag->setHotSpot({-kRowPadding, 0});
    drag->exec(Qt::MoveAction);
}

void HierarchyView::dragEnterEvent(QDragEnterEvent* event) {
    dragged_ = selectedCodes();
    // A drag from another window of the program has no source here, and is not about this selection.
    const bool isOwn = event->source() == this || !event->spontaneous();
    event->setAccepted(isOwn && event->mimeData()->hasFormat(kHierarchyRowsType) && !dragged_.empty());
    if (event->isAccepted()) setState(DraggingState);
}

void HierarchyView::dragMoveEvent(QDragMoveEvent* event) {
    QTreeView::dragMoveEvent(event);  // scrolls, and opens a row that the pointer rests on
    const Code category = categoryAt(indexAt(event->position().toPoint()));
    const bool isInside =
        std::ranges::any_of(dragged_, [&](Code code) { return shown()->whole().nesting().covers(code, category); });
    aimAt(isInside ? std::nullopt : std::optional(category));
    event->setAccepted(!isInside);
}

void HierarchyView::dragLeaveEvent(QDragLeaveEvent* event) {
    QTreeView::dragLeaveEvent(event);
    aimAt(std::nullopt);
}

void HierarchyView::dropEvent(QDropEvent* event) {
    const auto category = dropTarget_;
    aimAt(std::nullopt);
    stopAutoScroll();
    setState(NoState);
    event->setAccepted(category.has_value());
    if (category) Q_EMIT moveRequested(*category);
}

void HierarchyView::aimAt(std::optional<Code> category) {
    if (std::exchange(dropTarget_, category) != category) viewport()->update();
}

}  // namespace coppice
