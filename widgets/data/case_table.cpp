#include "widgets/data/case_table.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <algorithm>

#include "widgets/common/controls.h"
#include "widgets/common/elided_header.h"

namespace coppice {
namespace {

constexpr int kWidestColumn = 260;
constexpr int kCellsMeasured = 2000;

}  // namespace

CaseTable::CaseTable(bool showsPredictions, QWidget* parent)
    : CaseTable(new CaseCells(showsPredictions), nullptr, parent) {}

CaseTable::CaseTable(CaseCells* cells, QHeaderView* header, QWidget* parent) : QTableView(parent), cells_(cells) {
    cells_->setParent(this);
    setHorizontalHeader(header != nullptr ? header : new ElidedHeader(Qt::Horizontal));
    setModel(cells_);
    showAsRows(*this);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &CaseTable::cycleOrder);
}

void CaseTable::setCases(const Table& table, Listing listing, std::optional<Rival> rival) {
    order_ = orderFor(table.schema());
    const bool sameColumns = showsColumnsOf(table) && cells_->hasRival() == rival.has_value();
    const QByteArray widths = horizontalHeader()->saveState();
    const int column = sameColumns ? std::max(currentIndex().column(), 0) : 0;
    cells_->reset(table, std::move(listing), std::move(rival));
    verticalHeader()->setFixedWidth(fontMetrics().horizontalAdvance(QString::number(table.rowCount())) + 24);
    if (sameColumns) {
        horizontalHeader()->restoreState(widths);
    } else {
        fitColumns();
    }
    const int scrolled = horizontalScrollBar()->value();
    selectionModel()->setCurrentIndex(model()->index(0, column), QItemSelectionModel::NoUpdate);
    horizontalScrollBar()->setValue(scrolled);
    showOrder();
}

bool CaseTable::showsColumnsOf(const Table& table) const {
    const auto areAlike = [](const Attribute& one, const Attribute& other) {
        return one.name == other.name && one.role == other.role;
    };
    return std::ranges::equal(table.schema().attributes, cells_->schema().attributes, areAlike);
}

std::optional<CaseTable::Order> CaseTable::orderFor(const Schema& schema) const {
    const bool applies = order_ && schema.find(cells_->schema()[order_->attribute].name) == order_->attribute;
    return applies ? order_ : std::nullopt;
}

void CaseTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && currentIndex().isValid()) return cycleOrder(currentIndex().column());
    QTableView::keyPressEvent(event);
}

void CaseTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (selected.empty() || selected.front().top() >= std::ssize(cells_->listing())) return;
    const Row row = cells_->listing()[selected.front().top()].row;
    if (row < cells_->table().rowCount()) Q_EMIT rowPicked(cells_->table(), row);
}

void CaseTable::cycleOrder(int column) {
    const int attribute = cells_->columns()[column];
    if (attribute >= 0 && (!order_ || order_->attribute != attribute)) {
        order_ = Order{attribute, false};
    } else if (attribute >= 0 && !order_->descending) {
        order_->descending = true;
    } else {
        order_.reset();
    }
    showOrder();
    Q_EMIT orderChanged();
}

void CaseTable::showOrder() {
    horizontalHeader()->setSortIndicatorShown(order_.has_value());
    if (!order_) return;
    const auto column = std::ranges::find(cells_->columns(), order_->attribute) - cells_->columns().begin();
    horizontalHeader()->setSortIndicator(static_cast<int>(column),
                                         order_->descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void CaseTable::fitColumns() {
    const int columns = model()->columnCount();
    const int rows = std::min(model()->rowCount(), kCellsMeasured / std::max(columns, 1));
    const auto widthOf = [metrics = fontMetrics()](const QVariant& text) {
        return metrics.horizontalAdvance(text.toString().left(kWidestColumn));
    };
    for (int column = 0; column < columns; ++column) {
        int width = widthOf(model()->headerData(column, Qt::Horizontal));
        for (int row = 0; row < rows; ++row) width = std::max(width, widthOf(model()->index(row, column).data()));
        setColumnWidth(column, std::min(width + 34, kWidestColumn));
    }
}

}  // namespace coppice
