#include "core/read/row_shapes.h"

#include <algorithm>
#include <map>

#include "core/base/words.h"
#include "core/model/wording.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kSampleColumns = 500;

std::string_view textAt(Cells cells, std::size_t column) {
    return column < cells.size() ? cells[column].text() : std::string_view();
}

bool holdsMeasures(Rows rows, std::size_t column) {
    std::ptrdiff_t lead = 0;
    for (const Cells cells : rows.first(std::min<std::size_t>(rows.size(), 12))) {
        const std::string_view text = textAt(cells, column);
        if (!text.empty() && !isUnknownWord(text)) lead += isMeasure(text) ? 1 : -1;
    }
    return lead > 0;
}

// How the cells of a row compare with the columns below them.
struct Likeness {
    std::size_t names = 0;     // words above measurements
    std::size_t measures = 0;  // numbers and dates
    std::size_t repeats = 0;   // words that come again
    std::size_t others = 0;
    bool endsWithRepeat = false;
};

Likeness compare(Cells cells, Rows below) {
    Likeness likeness;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        if (column >= kSampleColumns && column + 1 < cells.size()) continue;
        const std::string_view text = cells[column].text();
        const auto repeats = [&](Cells other) {
            return textAt(other, column) == text && !std::ranges::equal(other, cells, {}, &Cell::text, &Cell::text);
        };
        if (cells[column].isUnknown()) continue;
        if (isMeasure(text)) {
            ++likeness.measures;
        } else if (holdsMeasures(below, column)) {
            if (!isUnknownWord(text)) ++likeness.names;
        } else {
            likeness.endsWithRepeat = std::ranges::any_of(below, repeats);
            ++(likeness.endsWithRepeat ? likeness.repeats : likeness.others);
        }
    }
    return likeness;
}

// Years, or the numbers that a program gives to columns.
bool countsUp(Cells cells) {
    std::optional<double> before;
    for (const Cell cell : cells) {
        if (cell.empty()) continue;
        const auto number = readNumber(cell.text());
        if (!number || !number->withPoint || (before && *number->withPoint != *before + 1)) return false;
        if (!before && *number->withPoint != 0 && *number->withPoint < 1900) return false;
        before = number->withPoint;
    }
    return countFilled(cells) > 2;
}

// The number of cells that most rows have.
std::size_t usualWidth(Rows rows) {
    std::map<std::size_t, std::size_t> rowsByWidth;
    std::size_t usual = 0;
    for (const Cells cells : rows) {
        if (isComment(cells)) continue;
        const std::size_t count = ++rowsByWidth[cells.size()];
        if (count > rowsByWidth[usual] || (count == rowsByWidth[usual] && usual == 1)) usual = cells.size();
    }
    return usual;
}

// The columns that at least this many of the rows fill, but for the first: that one often holds labels and has no name.
std::vector<std::size_t> filledColumns(Rows rows, std::size_t width, std::ptrdiff_t least) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < width; ++column) {
        const auto hasText = [&](Cells cells) { return !textAt(cells, column).empty(); };
        if (std::ranges::count_if(rows, hasText) >= least) columns.push_back(column);
    }
    if (columns.size() > 1) columns.erase(columns.begin());
    return columns;
}

bool fills(Cells cells, std::span<const std::size_t> columns) {
    return std::ranges::none_of(columns, [&](std::size_t column) { return textAt(cells, column).empty(); });
}

}  // namespace

std::size_t countFilled(Cells cells) {
    return cells.size() - std::ranges::count_if(cells, &Cell::empty);
}

bool isBlank(Cells cells) {
    return std::ranges::all_of(cells, &Cell::empty);
}

std::string_view firstText(Cells cells) {
    return std::ranges::find_if_not(cells, &Cell::empty)->text();
}

bool isComment(Cells cells) {
    const std::string_view text = firstText(cells);
    return text.starts_with("```") || text.starts_with("sep=") ||
           (text.starts_with('#') && text.find(": ") != std::string_view::npos);
}

std::string leftOut(std::size_t rows, std::string_view where, std::string_view text) {
    const std::string lines = counted(rows, "line", "lines");
    return where == "above" ? say("Left out {} above the table, starting with {}.", lines, shown(text))
                            : say("Left out {} below the table, starting with {}.", lines, shown(text));
}

bool looksLikeCase(Cells cells, Rows below) {
    const Likeness likeness = compare(cells, below);
    if (below.empty() || likeness.names > 0 || countsUp(cells)) return false;
    // "smoker" may head a column of smoker and non-smoker, but the name of the classes is seldom one of them.
    return likeness.others == 0 || (likeness.endsWithRepeat && likeness.repeats + likeness.measures > likeness.others);
}

bool couldBeCase(Cells cells, Rows below) {
    const Likeness likeness = compare(cells, below);
    return likeness.names == 0 && likeness.measures > 0;
}

std::size_t findTop(Rows rows) {
    const std::size_t width = usualWidth(rows);
    const auto used = filledColumns(rows, width, 1);
    std::optional<std::size_t> first;
    for (std::size_t row = 0; row < std::min(rows.size(), kMostRowsAround); ++row) {
        const Cells cells = rows[row];
        if (isComment(cells)) continue;
        const bool spans = fills(cells, used) && countFilled(cells) <= width;
        if (spans && std::ranges::none_of(cells, isMeasure, &Cell::text)) {
            if (!first) return row;
            const Likeness likeness = compare(cells, rows.subspan(row + 1));
            const bool hasGaps = !fills(rows[*first], filledColumns(rows, width, std::ssize(rows) / 2 + 1));
            const bool isBetter =
                hasGaps ? likeness.names > 0 || likeness.repeats == 0 : likeness.names > 0 && likeness.repeats == 0;
            return isBetter && row + 1 < rows.size() ? row : *first;
        }
        if (!first && (spans || countFilled(cells) > 1)) first = row;
    }
    return first.value_or(0);
}

std::vector<bool> measuredColumns(Rows rows, std::size_t width) {
    std::vector<bool> measured(std::min(width, kSampleColumns));
    for (std::size_t column = 0; column < measured.size(); ++column) measured[column] = holdsMeasures(rows, column);
    return measured;
}

bool isAllNew(Cells cells, Rows others) {
    const auto sharesCell = [&](Cells other) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (cells[column].empty() || cells[column].text() != textAt(other, column)) continue;
            return !std::ranges::equal(other, cells, {}, &Cell::text, &Cell::text);
        }
        return false;
    };
    return std::ranges::none_of(cells, isMeasure, &Cell::text) && std::ranges::none_of(others, sharesCell);
}

bool holdsUnits(Cells cells, Rows below) {
    bool hasUnit = false;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string_view text = cells[column].text();
        if (text.empty()) continue;
        const std::size_t digit = text.find_first_of("0123456789");
        const bool hasNumber = digit == 0 || (digit != std::string_view::npos && !isLetter(text[digit - 1]));  // not m2
        if (hasNumber || !holdsMeasures(below, column)) return false;
        hasUnit = hasUnit || text == "-" || !isUnknownWord(text);
    }
    return hasUnit;
}

}  // namespace coppice::reading
