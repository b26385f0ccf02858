#include "core/project/edits_json.h"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <set>

#include "core/base/words.h"
#include "core/project/table_edits.h"

namespace coppice {
namespace {

using json::Field;
using json::Lines;

constexpr std::int64_t kMostRows = std::numeric_limits<Row>::max();

std::string jsonOf(const NamedCells& cells) {
    std::vector<std::string> parts;
    parts.reserve(cells.size());
    for (const auto& [name, text] : cells)
        parts.push_back(fmt::format("{}: {}", json::quoted(name), json::quoted(text)));
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

NamedCells cellsFrom(const Field& field) {
    NamedCells cells;
    for (const auto& [name, text] : field.members()) cells[name] = asCell(text.text());
    return cells;
}

std::string jsonOf(const Grid& grid, int depth) {
    Lines rows(depth + 1, "[]");
    for (const auto& row : grid.rows) rows.add(json::listOf(row));
    return Lines(depth, "{}").add("columns", json::listOf(grid.names)).add("rows", rows.close()).close();
}

Grid gridFrom(const Field& field) {
    Grid grid{field["columns"].texts()};
    const std::set<std::string_view> distinct(grid.names.begin(), grid.names.end());
    if (grid.names.empty() || distinct.size() != grid.names.size() || distinct.contains(""))
        field["columns"].reject(words("a list of different names"));
    for (const Field& row : field["rows"].items()) {
        auto& cells = grid.rows.emplace_back(row.texts());
        if (cells.size() != grid.names.size()) field["rows"].reject(words("rows with a cell for each column"));
        for (std::string& cell : cells) cell = asCell(std::move(cell));
    }
    return grid;
}

std::string correctionsJson(const TableEdits& edits, int depth) {
    Lines rows(depth + 1, "[]");
    for (const auto& [row, made] : edits.corrections) {
        const std::string change =
            made.removes ? R"("remove": true)"
                         : fmt::format(R"("from": {}, "to": {})", jsonOf(made.before), jsonOf(made.cells));
        rows.add(fmt::format(R"({{"case": {}, {}, "fingerprint": "{:016x}", "alike": {}}})", row + 1, change,
                             made.fingerprint, made.twins));
    }
    Lines block(depth, "{}");
    block.add("basis", json::quoted(edits.basis)).add("columns", json::listOf(edits.keyColumns));
    return block.add("rows", rows.close()).close();
}

Correction correctionFrom(const Field& line) {
    Correction made{.removes = line.flag("remove"), .twins = static_cast<Row>(line["alike"].integer(1, kMostRows))};
    if (!made.removes) {
        made.cells = cellsFrom(line["to"]);
        made.before = cellsFrom(line["from"]);
    }
    const std::string& digits = line["fingerprint"].text();
    const char* end = digits.data() + digits.size();
    if (digits.size() != 16 || std::from_chars(digits.data(), end, made.fingerprint, 16).ptr != end)
        line["fingerprint"].reject(words("16 hexadecimal digits"));
    return made;
}

Merges mergesFrom(const Field& field) {
    Merges merges = cellsFrom(field);
    for (const auto& [spelling, value] : merges) {
        if (value.empty() || merges.contains(value)) field.reject(words("spellings merged into values that are not"));
    }
    return merges;
}

}  // namespace

void addEdits(Lines& data, const DataEdits& edits, int depth) {
    if (!edits.made) return;
    const TableEdits& made = *edits.made;
    if (made.typed) {
        data.add("table", jsonOf(*made.typed, depth));
    } else {
        data.add("corrections", correctionsJson(made, depth));
    }
    Lines added(depth, "[]");
    for (const NamedCells& cells : made.added) added.add(jsonOf(cells));
    if (!made.added.empty()) data.add("added", added.close());
    Lines merged(depth, "{}");
    for (const auto& [column, merges] : made.merges) merged.add(column, jsonOf(merges));
    if (!made.merges.empty()) data.add("merged", merged.close());
}

DataEdits editsFrom(const Field& data) {
    TableEdits made;
    if (data.has("table")) {
        made.typed = gridFrom(data["table"]);
    } else if (data.has("corrections")) {
        const Field corrections = data["corrections"];
        made.basis = corrections["basis"].text();
        made.keyColumns = corrections["columns"].texts();
        for (const Field& line : corrections["rows"].items())
            made.corrections[static_cast<Row>(line["case"].integer(1, kMostRows) - 1)] = correctionFrom(line);
    }
    if (data.has("added") && !made.typed) {
        for (const Field& cells : data["added"].items()) made.added.push_back(cellsFrom(cells));
    }
    if (data.has("merged")) {
        for (const auto& [column, merges] : data["merged"].members()) made.merges[column] = mergesFrom(merges);
    }
    if (made == TableEdits{}) return {};
    return {std::make_shared<const TableEdits>(std::move(made))};
}

}  // namespace coppice
