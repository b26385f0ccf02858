#include "core/export/result_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/data/value_text.h"
#include "core/export/csv_text.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

using ResultRow = std::vector<ResultTable::Cell>;

ResultRow headingsOf(const ResultTable& table) {
    ResultRow headings;
    headings.reserve(table.columns.size());
    for (const std::string& column : table.columns) headings.push_back({column});
    return headings;
}

std::string spreadsheetCell(const ResultTable::Cell& cell) {
    if (cell.number) return std::isfinite(*cell.number) ? numberText(*cell.number) : "";
    if (cell.text.empty()) return {};
    return guardedCsvCell(cell.text);
}

std::size_t charactersIn(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string delimitedText(const ResultTable& table, char separator) {
    std::string text;
    const auto add = [&](const ResultRow& row) {
        for (const ResultTable::Cell& cell : row) (text += spreadsheetCell(cell)) += separator;
        if (!row.empty()) text.back() = '\n';
    };
    add(headingsOf(table));
    for (const ResultRow& row : table.rows) add(row);
    return text;
}

std::string alignedText(const ResultTable& table) {
    std::vector<ResultRow> rows{headingsOf(table)};
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 0;
        for (const ResultRow& row : rows) width = std::max(width, charactersIn(oneLine(row[column].text)));
        const bool isRight = table.holdsNumbers(column);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::string cell = oneLine(rows[row][column].text);
            const std::string gap(width - charactersIn(cell), ' ');
            lines[row] += fmt::format("{}{}  ", isRight ? gap : cell, isRight ? cell : gap);
        }
    }
    std::string text;
    for (const std::string& line : lines) text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    return text;
}

}  // namespace coppice
