#include "widgets/data/edited_cells.h"

#include <algorithm>

#include "core/data/partial.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

QVariant tinted(QColor color) {
    color.setAlphaF(0.16F);
    return color;
}

}  // namespace

void EditedCells::setEdits(const Table& table, std::shared_ptr<const TableEdits> edits, bool keepsRows) {
    edits_ = std::move(edits);
    origins_.reset();
    if (edits_ && !edits_->typed) origins_.emplace(*edits_, table.rowCount());
    if (keepsRows) {
        table_ = table;
        return listRowsUpTo(table.rowCount());
    }
    typed_.clear();
    nextRow_ = table.rowCount();
}

void EditedCells::listRowsUpTo(Row end) {
    if (end <= nextRow_) return;
    // The new lines follow the one that was for a new case, so that it keeps its editor.
    const int first = rowCount({});
    beginInsertRows({}, first, first + static_cast<int>(end - nextRow_) - 1);
    while (nextRow_ < end) listing_.push_back({nextRow_++});
    endInsertRows();
    Q_EMIT headerDataChanged(Qt::Vertical, first - 1, first - 1);
}

Row EditedCells::rowAt(int line) const {
    return line < std::ssize(listing_) ? listing_[line].row : nextRow_ + static_cast<Row>(line - std::ssize(listing_));
}

const std::string* EditedCells::typedText(Row row, int attribute) const {
    return edits_ && edits_->typed && row < edits_->typed->rows.size() ? &edits_->typed->rows[row][attribute] : nullptr;
}

const std::string* EditedCells::before(Row row, int attribute) const {
    if (!origins_ || row >= origins_->firstAdded()) return nullptr;
    const auto correction = edits_->corrections.find(origins_->inFile(row));
    if (correction == edits_->corrections.end()) return nullptr;
    const auto cell = correction->second.before.find(schema()[attribute].name);
    return cell == correction->second.before.end() ? nullptr : &cell->second;
}

QString EditedCells::textAt(int line, int attribute) const {
    const Row row = rowAt(line);
    if (const auto found = typed_.find({row, attribute}); found != typed_.end()) return found->second.text;
    if (const std::string* text = typedText(row, attribute)) return toQString(*text);
    if (row >= table_.rowCount()) return {};
    const bool isUnknownSet = schema()[attribute].isSet() && table_.column(attribute).isUnknown(row);
    return isUnknownSet ? "?" : toQString(table_.text(row, attribute));
}

void EditedCells::showTyped(Row row, int attribute, const QString& text) {
    typed_[{row, attribute}] = {text};
    listRowsUpTo(row + 1);
}

void EditedCells::settleTyped(Row row, int attribute, const QString& text, bool isTaken) {
    const auto found = typed_.find({row, attribute});
    if (found == typed_.end() || (found->second.text != text && !found->second.isRefused)) return;  // typed again since
    found->second.isRefused = true;
    if (isTaken) typed_.erase(found);
}

bool EditedCells::hasRefusedText() const {
    return std::ranges::any_of(typed_, [](const auto& entry) { return entry.second.isRefused; });
}

int EditedCells::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || columns().empty() ? 0 : static_cast<int>(listing_.size()) + 1;
}

Qt::ItemFlags EditedCells::flags(const QModelIndex& index) const {
    return CaseCells::flags(index).setFlag(Qt::ItemIsEditable, index.isValid());
}

// What an edit changes in the look of a cell, if anything.
QVariant EditedCells::markOf(Row row, int attribute, int role) const {
    const bool isAdded = origins_ && row >= origins_->firstAdded();
    const std::string* old = before(row, attribute);
    if (role == Qt::BackgroundRole && (isAdded || old != nullptr)) return tinted(currentTheme().warning);
    if (role == Qt::ToolTipRole && old != nullptr) {
        return literalTooltip(old->empty() ? tr("Corrected. In the file it is unknown.")
                                           : tr("Corrected. The file has “%1”.").arg(toQString(*old)));
    }
    const std::string* text = typedText(row, attribute);
    if (text == nullptr || text->empty() || *text == "?" || !table_.column(attribute).isUnknown(row) ||
        partialAt(table_.column(attribute), row) != nullptr)
        return {};
    if (role == Qt::DisplayRole) return lineLabel(*text);
    return role == Qt::ToolTipRole ? literalTooltip(tr("“%1” counts as unknown here.").arg(toQString(*text)))
                                   : QVariant();
}

QVariant EditedCells::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row row = rowAt(index.row());
    if (role == Qt::EditRole) return textAt(index.row(), index.column());
    if (role == Qt::TextAlignmentRole) return alignmentOf(index.column());
    if (const auto found = typed_.find({row, index.column()}); found != typed_.end()) {
        const auto& [text, isRefused] = found->second;
        if (role == Qt::DisplayRole) return lineLabel(text.toStdString());
        if (role == Qt::ForegroundRole && isRefused) return currentTheme().danger;
        if (role == Qt::BackgroundRole && isRefused) return tinted(currentTheme().danger);
        return role == Qt::ToolTipRole && isRefused ? tr("This text is not in the table. Type over it.") : QVariant();
    }
    if (row < table_.rowCount()) {
        const QVariant mark = markOf(row, index.column(), role);
        return mark.isValid() ? mark : CaseCells::data(index, role);
    }
    if (row != nextRow_ || index.column() > 0) return {};
    if (role == Qt::ForegroundRole) return currentTheme().muted;
    return role == Qt::DisplayRole ? tr("New case…") : QVariant();
}

QVariant EditedCells::headerData(int section, Qt::Orientation orientation, int role) const {
    const bool isNewCase = orientation == Qt::Vertical && section == std::ssize(listing_);
    return isNewCase && role == Qt::DisplayRole ? "+" : CaseCells::headerData(section, orientation, role);
}

}  // namespace coppice
