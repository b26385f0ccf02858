#include "core/read/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/words.h"
#include "core/model/wording.h"
#include "core/read/numbers.h"
#include "core/read/row_shapes.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kSampleRows = 200;

bool isTotal(const Block& block, Cells cells) {
    std::string_view label = cells.front().text();
    const auto hasLabel = [&](const Record& row) { return block.cell(row, 0).text() == cells.front().text(); };
    takeSuffix(label, ":");
    const auto isLabel = [&](std::string_view word) { return isKeyword(label, word); };
    const auto isWord = [](Cell cell) { return !cell.empty() && !isMeasure(cell.text()); };
    return std::ranges::any_of(std::array{"total", "totals", "grand total", "sum"}, isLabel) &&
           std::ranges::count_if(cells, isWord) == 1 && std::ranges::count_if(block.rows, hasLabel) == 1;
}

bool isSentence(std::string_view text) {
    return text.find(": ") != std::string_view::npos || std::ranges::count(text, ' ') >= 3;
}

// The rows from `begin` to `end` that are not blank.
std::vector<Cells> filledRows(const Block& block, std::size_t begin, std::size_t end) {
    std::vector<Cells> rows;
    for (std::size_t row = begin; row < std::min(end, block.rows.size()); ++row) {
        if (const Cells cells = block.cellsOf(block.rows[row]); !isBlank(cells)) rows.push_back(cells);
    }
    return rows;
}

std::vector<Cells> rowsAbove(const Block& block, std::size_t row) {
    return filledRows(block, row - std::min(row, kSampleRows), row);
}

// Up to the last cell that is not empty.
std::size_t extentOf(Cells cells) {
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    return cells.size();
}

}  // namespace

Sheet::Sheet(const Block& top, const Settings& settings) : allowsShortRows_(settings.allowsShortRows) {
    const std::size_t namedLine = settings.headerLine.value_or(0);
    std::vector<Cells> sample;
    std::vector<std::size_t> places;
    for (std::size_t row = 0; row < top.rows.size() && sample.size() < kSampleRows; ++row) {
        const Cells cells = top.cellsOf(top.rows[row]);
        if (isBlank(cells) || top.rows[row].line < namedLine) continue;
        if (cells.size() > kMaxColumns) {
            throw Fault(say("This row has {} cells, and the limit is {} columns.", cells.size(), kMaxColumns),
                        top.rows[row].line);
        }
        sample.push_back(cells);
        places.push_back(row);
    }
    if (namedLine > 0 && (sample.empty() || top.rows[places.front()].line != namedLine)) {
        throw Fault(words("The \"header\" setting points to this line, but it holds no names."), namedLine,
                    kHeaderSetting);
    }
    if (sample.empty()) throw Fault(words("The file is empty."));

    const Rows rows = sample;
    const std::size_t first = namedLine > 0 ? 0 : findTop(rows);
    if (first > 0 && !firstText(rows[0]).starts_with("sep=")) {
        header_.notes.push_back(leftOut(first, "above", firstText(rows[0])));
    }
    const Rows below = rows.subspan(first + 1);
    hasNames_ = settings.hasNames ? *settings.hasNames : !looksLikeCase(rows[first], below);
    if (!hasNames_ && !settings.hasNames) {
        header_.notes.push_back(
            fmt::format("{} {}", words("The first row looks like a case, so the columns are numbered."),
                        words("If it holds their names, give its line in the \"header\" setting.")));
    }
    if (hasNames_ && !settings.hasNames && couldBeCase(rows[first], below)) {
        header_.notes.push_back(fmt::format("{} {}", words("Some column names are numbers or dates."),
                                            words("If the first row is a case, set \"header\" to none.")));
    }
    for (const Cell cell : rows[first]) {
        header_.columns.push_back({hasNames_ ? std::string(cell.text()) : std::string()});
        if (!cell.empty()) leastCells_ = header_.columns.size();
    }

    firstCase_ = places[first] + (hasNames_ ? 1 : 0);
    if (hasNames_ && first + 2 < rows.size() && holdsUnits(below.front(), below.subspan(1))) {
        firstCase_ = places[first + 1] + 1;
        header_.notes.push_back(
            say("Left out line {}, which looks like a row of units.", top.rows[firstCase_ - 1].line));
    }

    // Another table may follow the first gap.
    std::size_t end = firstCase_ + 2;
    while (end < std::min(top.rows.size(), firstCase_ + kSampleRows) && !isBlank(top.cellsOf(top.rows[end]))) ++end;
    isMeasured_ = measuredColumns(filledRows(top, firstCase_, end), header_.columns.size());
}

// As where several files were joined.
bool Sheet::repeatsHeader(Cells cells) const {
    if (!hasNames_ || leastCells_ < 2 || cells.size() < leastCells_) return false;
    for (std::size_t column = 0; column < leastCells_; ++column) {
        if (cells[column].text() != header_.columns[column].name) return false;
    }
    return !std::ranges::all_of(cells.first(leastCells_), isMeasure, &Cell::text);
}

// The cells that no case would have: a word among measurements, or the column's own name.
std::size_t Sheet::countHeadings(Cells cells) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < std::min(cells.size(), isMeasured_.size()); ++column) {
        const std::string_view text = cells[column].text();
        if (text.empty() || isUnknownWord(text) || text == "?") continue;
        if (isMeasured_[column] || text == header_.columns[column].name) ++count;
    }
    return count;
}

bool Sheet::headsAnotherTable(const Block& block, std::size_t gap, std::size_t row, bool isSetApart) const {
    const Cells cells = block.cellsOf(block.rows[row]);
    // The few rows nearby are enough to dismiss nearly every case.
    if (!isAllNew(cells, filledRows(block, row - std::min<std::size_t>(row, 4), row + 4))) return false;
    const auto above = rowsAbove(block, gap);
    const auto below = filledRows(block, row + 1, row + kSampleRows);
    if (below.empty() ? block.isLast : extentOf(below.front()) > extentOf(cells)) return false;
    if ((block.isFirst && above.empty()) || repeatsHeader(cells) || isComment(cells)) return false;
    if (!isAllNew(cells, above) || !isAllNew(cells, below)) return false;
    const std::size_t headings = countHeadings(cells);
    if (!isSetApart) return headings > 1;
    if (headings > 0 || extentOf(cells) > header_.columns.size()) return true;
    // Among categories alone, a row of new words stands out only if the cases repeat their values.
    const auto isNew = [&](Cells other) { return isAllNew(other, above); };
    return above.size() > 3 && countFilled(cells) == extentOf(cells) && std::ranges::none_of(above, isNew);
}

void Sheet::dropOtherTables(Block& block) const {
    // A gap is a run of blank rows and titles. One may have ended the block before.
    std::size_t gap = 0;
    bool isInGap = !block.isFirst;
    bool hasBlank = false;
    for (std::size_t row = 0; row < block.rows.size(); ++row) {
        const Cells cells = block.cellsOf(block.rows[row]);
        if (cells.size() < 2 || ((cells[0].empty() || cells[1].empty()) && countFilled(cells) < 2)) {
            const bool isFirstBlank = !hasBlank && isBlank(cells);
            if (!isInGap || isFirstBlank) gap = row;
            isInGap = true;
            hasBlank = hasBlank || isFirstBlank;
        } else if (isInGap && headsAnotherTable(block, gap, row, hasBlank)) {
            block.notes.push_back(
                say("Left out a second table below the first, headed {}. To read it, give its line in the "
                    "\"header\" setting.",
                    shown(firstText(cells))));
            block.rows.resize(gap);
            block.isLast = true;
        } else {
            isInGap = hasBlank = false;
        }
    }
}

// A few words, some of them where cases have measurements.
bool Sheet::isScatteredNote(const Block& block, std::size_t row) const {
    const Cells cells = block.cellsOf(block.rows[row]);
    return 2 * countFilled(cells) < leastCells_ && countHeadings(cells) > 0 && isAllNew(cells, rowsAbove(block, row));
}

void Sheet::dropFooter(Block& block) const {
    std::size_t end = block.rows.size();
    std::size_t dropped = 0;
    std::size_t pending = 0;  // rows that are notes only if a blank row sets them apart
    bool isInScatter = false;
    for (std::size_t row = end; row > 0 && dropped + pending < kMostRowsAround; --row) {
        const Cells cells = block.cellsOf(block.rows[row - 1]);
        const bool isShort = cells.size() < leastCells_ && !allowsShortRows_;
        const bool isLone = leastCells_ > 1 && countFilled(cells) == 1;
        if (!isBlank(cells)) {
            const std::string_view text = firstText(cells);
            const bool isMarked = (isShort || isLone) && (isComment(cells) || text.starts_with('#'));
            const bool isScattered = isScatteredNote(block, row - 1) || (isInScatter && isLone && !isMeasure(text));
            const bool isNote = isScattered || isMarked ||
                                (isLone && (isShort || leastCells_ > 2) && isSentence(text)) ||
                                (leastCells_ > 1 && isTotal(block, cells));
            isInScatter = isScattered;
            if (!isNote && ((!isShort && !isLone) || isMeasure(text))) break;
            ++pending;
            if (!isNote) continue;
        }
        dropped += std::exchange(pending, 0);
        end = row - 1;
    }
    while (end < block.rows.size() && isBlank(block.cellsOf(block.rows[end]))) ++end;
    if (end == 0 || end == block.rows.size()) return;
    block.notes.push_back(leftOut(dropped, "below", firstText(block.cellsOf(block.rows[end]))));
    block.rows.resize(end);
}

void Sheet::checkWidth(const Block& block, const Record& row) const {
    const std::size_t width = header_.columns.size();
    const auto mismatch = [&] {
        return say("This row has {}, but the table has {}.", counted(row.count, "cell", "cells"),
                   counted(row.count > width ? width : leastCells_, "column", "columns"));
    };
    if (row.count > width && !isBlank(block.cellsOf(row).subspan(width))) {
        throw Fault(mismatch() + ' ' + words("A cell that holds the separator must be in quotes."), row.line);
    }
    if (row.count < leastCells_ && !allowsShortRows_) {
        throw Fault(mismatch() + ' ' + words("If the absent cells are its last, set \"short-rows\" to fill."), row.line,
                    kShortRowsSetting);
    }
}

void Sheet::keepCases(Block& block) const {
    if (block.isFirst) {
        const auto above = static_cast<std::ptrdiff_t>(std::min(firstCase_, block.rows.size()));
        block.rows.erase(block.rows.begin(), block.rows.begin() + above);
    }
    if (leastCells_ > 1) dropOtherTables(block);
    if (block.isLast) dropFooter(block);
    block.firstSkipped = 0;
    std::erase_if(block.rows, [&](const Record& row) {
        if (isCase(block, row)) return false;
        if (block.firstSkipped == 0) block.firstSkipped = row.line;
        return true;
    });
}

bool Sheet::isCase(const Block& block, const Record& row) const {
    const Cells cells = block.cellsOf(row);
    // In a table of one column, "" is how programs write an unknown cell. Its text points nowhere.
    if (isBlank(cells))
        return header_.columns.size() == 1 && cells.size() == 1 && cells.front().text().data() == nullptr;
    if (repeatsHeader(cells)) return false;
    if (cells.size() == header_.columns.size()) return true;
    if (cells.size() < leastCells_ && cells.front().text().starts_with("# ")) return false;
    checkWidth(block, row);
    return true;
}

}  // namespace coppice::reading
