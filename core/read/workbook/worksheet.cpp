#include "core/read/workbook/worksheet.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/value_text.h"
#include "core/read/text.h"
#include "core/read/workbook/cell_text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kMaxSheetRows = std::size_t{1} << 24;
constexpr std::size_t kMaxSheetCells = 200'000'000;
constexpr std::size_t kMaxSheetBytes = std::size_t{2} << 30;

}  // namespace

void Worksheet::checkSize(std::size_t rows, std::size_t columns, std::size_t cells, std::size_t bytes) {
    if (bytes > kMaxSheetBytes) throw Fault(words("The sheet holds more than the limit of 2 GB of text."));
    if (rows <= kMaxSheetRows && columns <= kMaxColumns && cells <= kMaxSheetCells) return;
    throw Fault(words("The sheet is larger than the limit of 16,777,216 rows, 100,000 columns or 200 million cells."));
}

void Worksheet::set(std::size_t row, std::size_t column, std::string_view text, bool isNumber) {
    if (trimmed(text).empty()) return;
    checkSize(row + 1, column + 1, cells_, spool_.bytes());
    for (; spool_.rows() < row; nextColumn_ = 0) spool_.endRow();
    if (row < spool_.rows() || column < nextColumn_) refuseDamaged(words("its cells are out of order"));

    spool_.addEmptyCells(column - nextColumn_);
    spool_.addCell(text);
    cells_ += column + 1 - nextColumn_;
    nextColumn_ = column + 1;

    if (columns_.size() <= column) columns_.resize(column + 1);
    Use& use = columns_[column];
    use.hasCells = true;
    use.hasFractions = use.hasFractions || (isNumber && text.find('.') != std::string_view::npos);
    use.hasPercentages = use.hasPercentages || shareOf(text);
    use.hasShares = use.hasShares || text.starts_with("0.") || text.starts_with("-0.") || text == "1" || text == "0";
}

void Worksheet::mergeDown(std::size_t row, std::size_t column, std::size_t lastRow) {
    if (lastRow > row) merges_.push_back({row, column, lastRow});
}

bool Worksheet::couldBeTable() const {
    return spool_.rowsWithCells() > 0 && std::ranges::count_if(columns_, &Use::hasCells) > 1;
}

// Merged cells fill only rows that have cells of their own: a merge down a whole column makes no cases.
void Worksheet::rewrite() {
    std::ranges::sort(merges_, {}, &Merge::row);
    struct Value {
        std::string text;
        std::size_t lastRow = 0;
    };
    std::vector<Value> above(columns_.size());
    std::size_t reach = 0;  // the columns that any merge has been in
    Worksheet filled;
    auto merge = merges_.begin();
    std::vector<std::string_view> cells;
    spool_.rewind();
    for (std::size_t row = 0; row < spool_.rows(); ++row) {
        cells.clear();
        for (std::string_view rest = spool_.nextRow(); !rest.empty();) cells.push_back(takeCell(rest));
        for (; merge != merges_.end() && merge->row == row; ++merge) {
            if (merge->column >= cells.size()) continue;
            above[merge->column] = {std::string(cells[merge->column]), merge->lastRow};
            reach = std::max(reach, merge->column + 1);
        }
        if (!cells.empty()) cells.resize(std::max(cells.size(), reach));
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const bool isCovered = row > 0 && row <= above[column].lastRow;
            const std::string_view text = isCovered ? std::string_view(above[column].text) : cells[column];
            const auto share = columns_[column].mixesScales() ? shareOf(text) : std::nullopt;
            filled.set(row, column, share ? numberText(*share) : text, false);
        }
    }
    filled.spool_.endRow();
    spool_ = std::move(filled.spool_);
}

std::unique_ptr<Source> Worksheet::rows(std::vector<std::string> notes, const Settings& settings) && {
    spool_.endRow();
    if (!merges_.empty() || std::ranges::any_of(columns_, &Use::mixesScales)) rewrite();

    Header header{.notes = std::move(notes)};
    if (uncomputed_ > 0) {
        header.notes.push_back(sayFor(uncomputed_,
                                      "{} formula has no saved result, and read as unknown. Recalculate the workbook "
                                      "in a spreadsheet and save it again.",
                                      "{} formulas have no saved result, and read as unknown. Recalculate the workbook "
                                      "in a spreadsheet and save it again.",
                                      groupedText(uncomputed_)));
    }
    // An empty column keeps its place among the others, unless it is the margin or leads to a far-off cell.
    const bool isSparse = std::ssize(columns_) > 4 * std::ranges::count_if(columns_, &Use::hasCells);
    std::vector<std::size_t> taken;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (!columns_[column].hasCells && (isSparse || taken.empty())) continue;
        taken.push_back(column);
        header.columns.push_back({.hasDecimalPoints = columns_[column].hasFractions || columns_[column].mixesScales()});
    }
    checkSize(0, 0, taken.size() * spool_.rowsWithCells());
    return sourceOf(std::move(spool_), std::move(header), std::move(taken), settings.headerLine.value_or(0));
}

}  // namespace coppice::reading
