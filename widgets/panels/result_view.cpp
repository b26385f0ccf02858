#include "widgets/panels/result_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <algorithm>

#include "core/export/result_text.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {

class ResultView::Rows : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(ResultTable table) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
    }
    const ResultTable& table() const { return table_; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const ResultTable::Cell& cell = table_.rows[index.row()][index.column()];
        if (role == Qt::DisplayRole) return lineLabel(cell.text);
        if (role == Qt::ToolTipRole && !cell.number && !cell.text.empty()) return literalTooltip(toQString(cell.text));
        return role == Qt::TextAlignmentRole ? alignment(table_.holdsNumbers(index.column())) : QVariant();
    }

    QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || column < 0 || column >= columnCount({})) return {};
        if (role == Qt::DisplayRole) return heading(column);
        if (role == Qt::ToolTipRole) return literalTooltip(toQString(table_.columns[column]));
        return role == Qt::TextAlignmentRole ? alignment(table_.holdsNumbers(column)) : QVariant();
    }

private:
    // A long heading over short numbers takes two lines.
    QString heading(int column) const {
        constexpr int kLongestLine = 14;
        QString text = lineLabel(table_.columns[column]);
        if (text.size() <= kLongestLine || !table_.holdsNumbers(column)) return text;
        const qsizetype middle = text.size() / 2;
        const qsizetype before = text.lastIndexOf(u' ', middle);
        const qsizetype after = text.indexOf(u' ', middle);
        const qsizetype gap = after < 0 || (before >= 0 && middle - before < after - middle) ? before : after;
        if (gap >= 0) text[gap] = u'\n';
        return text;
    }

    static QVariant alignment(bool isNumber) {
        return ((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    }

    ResultTable table_;
};

ResultView::ResultView(const QString& name, QWidget* parent) : QTableView(parent), rows_(new Rows(this)) {
    setAccessibleName(name);
    setModel(rows_);
    showAsRows(*this);
    verticalHeader()->hide();
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) { Q_EMIT rowPicked(current.row()); });
}

void ResultView::setTable(ResultTable table) {
    constexpr int kWidestColumn = 260;
    rows_->setTable(std::move(table));
    const int columns = rows_->columnCount({});
    horizontalHeader()->setStretchLastSection(false);
    resizeColumnsToContents();
    for (int column = 0; column < columns; ++column)
        setColumnWidth(column, std::min(columnWidth(column), kWidestColumn));
    horizontalHeader()->setStretchLastSection(columns > 0 && !rows_->table().holdsNumbers(columns - 1));
}

const ResultTable& ResultView::table() const {
    return rows_->table();
}

std::optional<ResultTable> ResultView::tableToExport() const {
    return table().rows.empty() ? std::nullopt : std::optional(table());
}

bool ResultView::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) return QTableView::event(event);
    if (event->type() == QEvent::KeyPress) copyToClipboard(table());
    event->accept();
    return true;
}

void copyToClipboard(const ResultTable& table) {
    QGuiApplication::clipboard()->setText(toQString(delimitedText(table, '\t')));
}

}  // namespace coppice
