#include "widgets/data/data_table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <algorithm>

#include "core/export/csv_text.h"
#include "widgets/common/padded_cells.h"
#include "widgets/data/edited_cells.h"
#include "widgets/data/summary_header.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr const char* kRowProperty = "row";

bool clearsCells(const QKeyEvent& key) {
    return (key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace) && key.modifiers() == Qt::NoModifier;
}

bool startsTyping(const QKeyEvent& key) {
    return key.key() == Qt::Key_F2 || key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

// A copied cell that a spreadsheet would run gets an apostrophe, and pasting takes that one off again.
bool startsFormula(std::string_view text) {
    return looksLikeFormula(text.substr(std::min(text.find_first_not_of('\''), text.size())));
}

void guardFormulas(TextRows& rows) {
    for (auto& row : rows) {
        for (std::string& cell : row) {
            if (startsFormula(cell)) cell.insert(0, 1, '\'');
        }
    }
}

void unguardFormulas(TextRows& rows) {
    for (auto& row : rows) {
        for (std::string& cell : row) {
            if (cell.starts_with('\'') && startsFormula(cell)) cell.erase(0, 1);
        }
    }
}

void requireFewCells(qint64 cells) {
    if (cells > static_cast<qint64>(kMostGridCells))
        throw Error(DataTable::tr("At most 1,000,000 cells can be copied or changed at once.").toStdString());
}

}  // namespace

// An editor remembers its row and is filled only once, so that nothing arriving meanwhile can move or replace the text.
class DataTable::Typing : public PaddedCells {
public:
    explicit Typing(DataTable& table) : PaddedCells(&table), table_(table) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        auto* field = new QLineEdit(parent);
        field->setMaxLength(1 << 20);
        field->setStyleSheet("border-radius: 0; padding: 0 2px");
        field->setAccessibleName(toQString(table_.edited_->schema()[index.column()].name));
        field->setProperty(kRowProperty, table_.edited_->rowAt(index.row()));
        field->setText(index.data(Qt::EditRole).toString());
        return field;
    }

    void setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const override {}

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        editor->setGeometry(option.rect);
    }

    void setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const override {
        auto& field = static_cast<QLineEdit&>(*editor);
        if (!field.isModified()) return;
        field.setModified(false);
        const bool isBlankLine = index.row() == table_.edited_->rowCount({}) - 1 && field.text().trimmed().isEmpty();
        if (!isBlankLine)
            table_.request({{field.property(kRowProperty).toUInt(), index.column(), field.text().toStdString()}});
    }

protected:
    // Qt would end the typing only later, and so add the next keys of a quick typist to this cell.
    bool eventFilter(QObject* editor, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter) return PaddedCells::eventFilter(editor, event);
        Q_EMIT commitData(static_cast<QWidget*>(editor));
        Q_EMIT closeEditor(static_cast<QWidget*>(editor), SubmitModelCache);
        return true;
    }

private:
    DataTable& table_;
};

DataTable::DataTable() : DataTable(new EditedCells, new SummaryHeader) {}

DataTable::DataTable(EditedCells* cells, SummaryHeader* header)
    : CaseTable(cells, header, nullptr), edited_(cells), header_(header) {
    setItemDelegate(new Typing(*this));
    setSelectionBehavior(SelectItems);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | AnyKeyPressed);
    // A click on a heading sorts, and does not also select a million cells.
    disconnect(header, &QHeaderView::sectionPressed, this, nullptr);
    disconnect(header, &QHeaderView::sectionEntered, this, nullptr);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    setContextMenuPolicy(Qt::CustomContextMenu);
}

void DataTable::setRows(const Table& table, std::shared_ptr<const TableEdits> edits, Listing listing) {
    const QPoint current(currentIndex().column(), currentIndex().row());
    const int scrolled = verticalScrollBar()->value();
    const bool stays = showsColumnsOf(table) || (edits && edits->typed);
    edited_->setEdits(table, std::move(edits), false);
    header_->setColumns(table.sharedSchema());
    setCases(table, std::move(listing));
    if (!stays || current.y() < 0) return;
    const QModelIndex place = edited_->index(std::min(current.y(), model()->rowCount() - 1),
                                             std::min(current.x(), model()->columnCount() - 1));
    selectionModel()->setCurrentIndex(place, QItemSelectionModel::NoUpdate);
    updateGeometries();
    verticalScrollBar()->setValue(scrolled);
}

void DataTable::setCells(const Table& table, std::shared_ptr<const TableEdits> edits) {
    edited_->setEdits(table, std::move(edits), true);
    header_->setColumns(table.sharedSchema());
    verticalHeader()->setFixedWidth(fontMetrics().horizontalAdvance(QString::number(table.rowCount() + 1)) + 24);
    viewport()->update();
}

void DataTable::settle(std::span<const CellText> cells, bool areTaken) {
    for (const CellText& cell : cells) edited_->settleTyped(cell.row, cell.attribute, toQString(cell.text), areTaken);
    viewport()->update();
}

void DataTable::setEditable(bool editable) {
    edited_->setEditable(editable);
}

bool DataTable::isEditable() const {
    return edited_->isEditable();
}

void DataTable::finishTyping() {
    QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr;
    if (editor == nullptr) return;
    commitData(editor);
    closeEditor(editor, QAbstractItemDelegate::NoHint);
}

QItemSelection DataTable::selection() const {
    const QItemSelection selected = selectionModel()->selection();
    return selected.empty() && currentIndex().isValid() ? QItemSelection(currentIndex(), currentIndex()) : selected;
}

std::vector<Row> DataTable::selectedRows() const {
    std::vector<Row> rows;
    for (const QItemSelectionRange& range : selection()) {
        requireFewCells(std::ssize(rows) + range.height());
        for (int line = range.top(); line <= range.bottom(); ++line) {
            if (edited_->rowAt(line) < edited_->table().rowCount()) rows.push_back(edited_->rowAt(line));
        }
    }
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

std::vector<CellText> DataTable::selectedCells() const {
    std::vector<CellText> cells;
    for (const QItemSelectionRange& range : selection()) {
        requireFewCells(std::ssize(cells) + qint64{range.height()} * range.width());
        for (int line = range.top(); line <= std::min(range.bottom(), model()->rowCount() - 2); ++line) {
            for (int column = range.left(); column <= range.right(); ++column)
                cells.push_back({edited_->rowAt(line), column});
        }
    }
    return cells;
}

// Whole columns are copied with their names.
void DataTable::copy() const {
    if (selection().size() != 1) throw Error(tr("Select one block of cells to copy.").toStdString());
    const QItemSelectionRange range = selection().front();
    requireFewCells(qint64{range.height()} * range.width());
    TextRows rows;
    const bool isWhole = range.height() > 1 && range.height() == model()->rowCount();
    for (int line = isWhole ? -1 : range.top(); line <= std::min(range.bottom(), model()->rowCount() - 2); ++line) {
        auto& texts = rows.emplace_back();
        for (int column = range.left(); column <= range.right(); ++column)
            texts.push_back(line < 0 ? edited_->schema()[column].name : edited_->textAt(line, column).toStdString());
    }
    guardFormulas(rows);
    QGuiApplication::clipboard()->setText(toQString(copiedText(rows)));
}

void DataTable::paste(const std::string& text) {
    TextRows rows = pastedCells(text);
    unguardFormulas(rows);
    if (selection().empty()) return;
    const int top = selection().front().top();
    const int left = selection().front().left();
    const int width = static_cast<int>(rows.front().size());
    if (left + width > model()->columnCount()) {
        throw Error(tr("The copied cells are %1 columns wide, and the table has %2 from here on. Nothing is pasted.")
                        .arg(width)
                        .arg(model()->columnCount() - left)
                        .toStdString());
    }
    const auto columns = std::span(edited_->schema().attributes).subspan(left, width);
    if (rows.size() > 1 && std::ranges::equal(rows.front(), columns, {}, {}, &Attribute::name))
        rows.erase(rows.begin());

    // One copied cell fills the selection.
    std::vector<CellText> cells = rows.size() == 1 && width == 1 ? selectedCells() : std::vector<CellText>();
    for (CellText& cell : cells) cell.text = rows[0][0];
    if (!cells.empty()) return request(cells);
    for (int line = 0; line < std::ssize(rows); ++line) {
        for (int column = 0; column < width; ++column)
            cells.push_back({edited_->rowAt(top + line), left + column, std::move(rows[line][column])});
    }
    request(cells);
}

void DataTable::clear() {
    request(selectedCells());
}

void DataTable::request(const std::vector<CellText>& cells) {
    if (cells.empty()) return;
    if (cells.size() == 1) edited_->showTyped(cells[0].row, cells[0].attribute, toQString(cells[0].text));
    Q_EMIT cellsTyped(cells);
}

void DataTable::startNewCase() {
    setFocus();
    setCurrentIndex(model()->index(model()->rowCount() - 1, 0));
    scrollTo(currentIndex());
    edit(currentIndex(), AllEditTriggers, nullptr);
}

bool DataTable::hasRefusedText() const {
    return edited_->hasRefusedText();
}

bool DataTable::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return CaseTable::event(event);
    const auto& key = static_cast<QKeyEvent&>(*event);
    event->setAccepted(clearsCells(key) || startsTyping(key) || key.matches(QKeySequence::Copy) ||
                       key.matches(QKeySequence::Paste));
    return true;
}

void DataTable::keyPressEvent(QKeyEvent* event) {
    if (state() == EditingState) return CaseTable::keyPressEvent(event);
    if (event->matches(QKeySequence::Copy)) {
        Q_EMIT copyRequested();
    } else if (event->matches(QKeySequence::Paste)) {
        Q_EMIT pasteRequested();
    } else if (clearsCells(*event)) {
        Q_EMIT clearRequested();
    } else if (startsTyping(*event)) {
        edit(currentIndex(), AllEditTriggers, nullptr);
    } else {
        CaseTable::keyPressEvent(event);
    }
}

bool DataTable::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    return isEditable() && CaseTable::edit(index, trigger, event);
}

// Enter goes down, and from the end of the last case to the start of a new one.
void DataTable::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    CaseTable::closeEditor(editor, hint);
    const QModelIndex at = currentIndex();
    if (hint != QAbstractItemDelegate::SubmitModelCache || at.row() + 1 >= model()->rowCount()) return;
    const bool endsLastCase = at.row() + 2 == model()->rowCount() && at.column() + 1 == model()->columnCount();
    setCurrentIndex(at.sibling(at.row() + 1, endsLastCase ? 0 : at.column()));
}

}  // namespace coppice
