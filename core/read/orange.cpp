#include "core/read/orange.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/words.h"
#include "core/read/declared_values.h"
#include "core/read/row_filter.h"
#include "core/read/row_shapes.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

// Spaces part them, unless a backslash comes first.
std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> parts(1);
    while (!text.empty()) {
        if (takePrefix(text, "\\ ")) {
            parts.back() += ' ';
        } else if (takePrefix(text, " ")) {
            parts.emplace_back();
        } else {
            parts.back() += text.front();
            text.remove_prefix(1);
        }
    }
    std::erase(parts, std::string());
    return parts;
}

// Each of Orange's keywords can be cut to its first letter.
bool is(std::string_view text, std::string_view keyword) {
    return text == keyword || text == keyword.substr(0, 1);
}

// Each of these three is false if the text is not what it expects.
bool takeType(std::string_view text, SourceColumn& column) {
    if (is(text, "continuous") || is(text, "numeric")) {
        column.type = AttributeType::Numeric;
    } else if (is(text, "discrete") || text == "categorical") {
        column.type = AttributeType::Nominal;
    } else if (is(text, "string") || text == "text") {
        column.type = AttributeType::Nominal;
        column.role = Role::Identifier;
    } else if (text.find(' ') != std::string_view::npos) {
        column.type = AttributeType::Nominal;
        column.values = wordsOf(text);
    } else {
        return text.empty() || is(text, "time");  // which covers dates, times and seconds, so the cells decide
    }
    return true;
}

bool takeFlag(std::string_view flag, SourceColumn& column) {
    if (is(flag, "class")) {
        column.role = Role::Target;
    } else if (is(flag, "weight")) {
        column.role = Role::Weight;
    } else if (is(flag, "ignore") || is(flag, "meta")) {
        if (column.role != Role::Identifier || is(flag, "ignore")) column.role = Role::Ignored;
    } else {
        return flag.find('=') != std::string_view::npos;
    }
    return true;
}

// A capital for the type and a small letter for the flag, as in cD.
bool takeLetters(std::string_view letters, SourceColumn& column) {
    if (letters.size() > 2 || !std::ranges::all_of(letters, isLetter)) return false;
    const auto isCapital = [](char letter) { return letter < 'a'; };
    if (letters.size() == 2 && isCapital(letters[0]) == isCapital(letters[1])) return false;
    std::string typeFirst(letters);
    std::ranges::sort(typeFirst);
    return std::ranges::all_of(typeFirst, [&](char letter) {
        const std::string small(1, static_cast<char>(letter | 0x20));
        return isCapital(letter) ? takeType(small, column) : takeFlag(small, column);
    });
}

// What these rows declare, if they are a header of that height.
std::optional<Header> headerOf(const Block& top, std::span<const Record> rows, bool isExpected) {
    const std::size_t height = rows.size();
    if (rows.front().count > kMaxColumns) return std::nullopt;
    bool isCertain = isExpected;
    Header header;
    bool declares = false;
    for (std::size_t place = 0; place < rows.front().count; ++place) {
        const auto text = [&](std::size_t row) { return top.cell(rows[row], place).text(); };
        SourceColumn column{std::string(text(0))};
        const auto take = [&](const std::string& flag) { return takeFlag(flag, column); };
        if (height == 3 && !(takeType(text(1), column) && std::ranges::all_of(wordsOf(text(2)), take))) {
            if (!isExpected || header.notes.size() >= rows.front().count / 4) return std::nullopt;
            header.notes.push_back(
                say("The type or flag of {} is not one of Orange's, so it is passed over.", shown(column.name)));
        }
        if (height == 2 && !takeLetters(text(1), column)) return std::nullopt;
        if (const std::size_t sign = text(0).find('#'); height == 1 && sign > 0 && sign < text(0).size() - 1) {
            SourceColumn marked{std::string(text(0).substr(sign + 1))};
            if (sign <= 2 && takeLetters(text(0).substr(0, sign), marked)) column = std::move(marked);
        }
        // A first case of single letters must not pass for a row of types and flags.
        const auto comesAgain = [&](const Record& row) { return top.cell(row, place).text() == text(1); };
        if (height == 2 && !text(1).empty() && std::ranges::count_if(top.rows, comesAgain) > 1) return std::nullopt;
        declares = declares || column.role || (column.type && !column.values);
        isCertain = isCertain || (text(1).size() > 1 && column.type && !column.values) || text(2) == "class";
        header.columns.push_back(std::move(column));
    }
    return declares && isCertain ? std::optional(std::move(header)) : std::nullopt;
}

void keepOne(Role role, Header& header) {
    bool isTaken = false;
    for (SourceColumn& column : header.columns) {
        if (column.role != role || !std::exchange(isTaken, true)) continue;
        column.role = Role::Ignored;
        header.notes.push_back(role == Role::Target
                                   ? say("{} is ignored, as only one column can be the target.", shown(column.name))
                                   : say("{} is ignored, as only one column can be the weight.", shown(column.name)));
    }
}

class OrangeFilter : public RowFilter {
public:
    OrangeFilter(std::unique_ptr<Source> rows, Header declared, std::size_t firstCase)
        : RowFilter(std::move(rows), std::move(declared)), firstCase_(firstCase), values_(header()) {}

private:
    void keepCases(Block& block) const override {
        const auto above = static_cast<std::ptrdiff_t>(block.isFirst ? std::min(firstCase_, block.rows.size()) : 0);
        block.rows.erase(block.rows.begin(), block.rows.begin() + above);
        std::erase_if(block.rows, [&](const Record& row) { return isBlank(block.cellsOf(row)); });
        const std::size_t width = header().columns.size();
        for (const Record& row : block.rows) {
            if (row.count > width && !isBlank(block.cellsOf(row).subspan(width))) {
                throw Fault(say("This row has {} cells, but the header has {}.", row.count, width), row.line);
            }
            for (std::size_t column = 0; column < std::min<std::size_t>(width, row.count); ++column) {
                checkCell(block.cells[row.first + column], column, row.line);
            }
        }
    }

    void checkCell(Cell& cell, std::size_t column, std::size_t line) const {
        static constexpr std::array<std::string_view, 5> kUnknowns{"?", ".", "~", "NA", "nan"};
        const bool isAllowed = values_.allows(cell, column);
        if (isAllowed && header().columns[column].values) return;
        if (cell.text().size() <= 3 && std::ranges::count(kUnknowns, cell.text()) > 0) {
            cell = Cell();
        } else if (!isAllowed) {
            values_.refuse(cell, column, line);
        }
    }

    std::size_t firstCase_;
    DeclaredValues values_;
};

}  // namespace

std::optional<OrangeHeader> findOrangeHeader(const Block& top, const Settings& settings, bool isExpected) {
    if (settings.hasNames == false) return std::nullopt;
    std::vector<Record> filled;
    for (const Record& row : top.rows) {
        if (filled.size() == kMostRowsAround) break;
        if (row.line >= settings.headerLine.value_or(0) && !isBlank(top.cellsOf(row))) filled.push_back(row);
    }
    std::optional<OrangeHeader> found;
    // A Record of no cells stands for a row of flags that is blank.
    const auto attempt = [&](std::vector<Record> rows, std::size_t height) {
        const std::uint32_t lastLine = rows.back().line;
        rows.resize(height);
        auto header = found ? std::nullopt : headerOf(top, rows, isExpected);
        if (!header) return;
        for (const Role role : {Role::Target, Role::Weight}) keepOne(role, *header);
        const auto firstCase = std::ranges::upper_bound(top.rows, lastLine, {}, &Record::line) - top.rows.begin();
        found = OrangeHeader{std::move(*header), static_cast<std::size_t>(firstCase)};
    };
    for (std::size_t start = 0; start + 2 < filled.size() && (start == 0 || !settings.headerLine); ++start) {
        attempt({filled[start], filled[start + 1], filled[start + 2]}, 3);
        if (filled[start + 2].line > filled[start + 1].line + 1) attempt({filled[start], filled[start + 1]}, 3);
        if (found && start > 0)
            found->header.notes.push_back(leftOut(start, "above", firstText(top.cellsOf(filled[0]))));
        // Only titles can stand above the names.
        if (found || countFilled(top.cellsOf(filled[start])) == filled[start + 2].count) break;
    }
    if (isExpected && filled.size() > 1) attempt({filled[0], filled[1]}, 2);
    if (isExpected && !filled.empty()) attempt({filled[0]}, 1);
    return found;
}

std::unique_ptr<Source> casesBelow(OrangeHeader found, std::unique_ptr<Source> rows) {
    const auto& earlier = rows->header().notes;
    found.header.notes.insert(found.header.notes.begin(), earlier.begin(), earlier.end());
    return std::make_unique<OrangeFilter>(std::move(rows), std::move(found.header), found.firstCase);
}

}  // namespace coppice::reading
