#include "core/project/data_editing.h"

#include <algorithm>
#include <set>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/project/edited_project.h"
#include "core/project/edited_source.h"
#include "core/project/row_matching.h"
#include "core/read/numbers.h"
#include "core/read/settings.h"
#include "core/read/text.h"
#include "core/read/typed.h"

// The part of data_editing.h about cells, rows and merges.
namespace coppice {
namespace {

using reading::shown;

bool saysUnknown(std::string_view text) {
    return text.empty() || text == "?" || reading::isUnknownWord(text);
}

// The file's decimal mark and date order, if the user gave them, settle what the text leaves open.
double valueOf(const Attribute& attribute, std::string_view text, const reading::Settings& settings) {
    if (attribute.type == AttributeType::Date && settings.dateOrder) {
        const auto date = reading::readDate(text);
        const auto seconds = date ? date->readings[static_cast<std::size_t>(*settings.dateOrder)] : std::nullopt;
        if (seconds) return *seconds;
    }
    if (attribute.type == AttributeType::Numeric && settings.decimalMark) {
        const auto number = reading::readNumber(text);
        if (number && number->isAmbiguous() && (number->unit.empty() || number->unit == attribute.unit))
            return settings.decimalMark == '.' ? *number->withPoint : *number->withComma;
    }
    return typedValue(attribute, text);
}

// A cell's text in the spelling that needs no setting. Throws Misfit.
std::string plainText(const Attribute& attribute, const CellText& cell, const reading::Settings& settings) {
    std::string text = asCell(cell.text);
    if (attribute.isSet()) return text;
    if (attribute.isNominal()) return text == "?" ? "" : text;
    try {
        return saysUnknown(text) ? "" : valueText(attribute.type, valueOf(attribute, text, settings));
    } catch (const Error& error) {
        throw Misfit(say("Row {} of {} is not changed. {}", cell.row + 1, shown(attribute.name), error.what()),
                     cell.attribute);
    }
}

// A file that writes NA for unknown numbers means the same by it in a column of text.
bool isUnknownInFile(const Reading& read, const Attribute& attribute, const std::string& text) {
    if (!reading::isUnknownWord(text) || std::ranges::none_of(text, reading::isLetter)) return false;
    const auto listsIt = [&](const std::string& note) {
        return note.starts_with("Read as unknown:") && note.find(shown(text)) != std::string::npos;
    };
    return std::ranges::any_of(read.notes, listsIt) && std::ranges::count(attribute.values, text) == 0;
}

void correct(TableEdits& edits, Row row, const std::string& column, std::string before, std::string text) {
    Correction& correction = edits.corrections[row];
    if (text != before) {
        correction.cells[column] = std::move(text);
        correction.before[column] = std::move(before);
        return;
    }
    correction.cells.erase(column);
    correction.before.erase(column);
    if (correction.cells.empty()) edits.corrections.erase(row);
}

Renewal withCorrections(Project project, std::span<const CellText> cells, const Job& job) {
    const DataSource source = editableSource(project, job.silent());
    const Table& file = uneditedTable(source);
    const reading::Settings settings(source.options);
    TableEdits edits = editsOf(project);
    const RowOrigins origins(edits, project.table().rowCount());
    for (const CellText& cell : cells) {
        const Attribute& attribute = file.schema()[cell.attribute];
        std::string text = plainText(attribute, cell, settings);
        if (isUnknownInFile(*project.reading, attribute, text)) text = std::string(attribute.isSet() ? "?" : "");
        if (cell.row < origins.firstAdded()) {
            const Row row = origins.inFile(cell.row);
            const bool isUnknownSet = attribute.isSet() && file.column(cell.attribute).isUnknown(row);
            correct(edits, row, attribute.name, isUnknownSet ? "?" : file.text(row, cell.attribute), std::move(text));
            continue;
        }
        const std::size_t added = cell.row - origins.firstAdded();
        edits.added.resize(std::max(edits.added.size(), added + 1));
        edits.added[added][attribute.name] = std::move(text);
    }
    project.source = source;
    return withEdits(std::move(project), std::move(edits), job);
}

// A typed table is read anew, so a stray word could count as unknown, or turn a column of numbers into categories.
void requireFit(const Project& old, const Table& now, std::span<const CellText> cells) {
    const Table& before = old.table();
    std::vector<std::ptrdiff_t> untouched;  // known cells
    untouched.reserve(before.columns().size());
    for (const Column& column : before.columns())
        untouched.push_back(static_cast<std::ptrdiff_t>(column.size() - column.countUnknown()));
    for (const CellText& cell : cells) {
        if (cell.row < before.rowCount() && !before.column(cell.attribute).isUnknown(cell.row))
            --untouched[cell.attribute];
    }
    const reading::Settings settings(old.source.options);
    for (const CellText& cell : cells) {
        const Attribute& was = before.schema()[cell.attribute];
        const Attribute& is = now.schema()[cell.attribute];
        if (was.isNumber() && !is.isNumber() && untouched[cell.attribute] > 1) plainText(was, cell, settings);
        if (!is.isNumber() || !now.column(cell.attribute).isUnknown(cell.row) || saysUnknown(asCell(cell.text)))
            continue;
        plainText(is, cell, settings);
        throw Misfit(say("Row {} of {} is not changed. {} is not written like the column's other cells.", cell.row + 1,
                         shown(is.name), shown(cell.text)),
                     cell.attribute);
    }
}

Renewal withTypedCells(const Project& project, std::span<const CellText> cells, const Job& job) {
    TableEdits edits = editsOf(project);
    Grid& grid = *edits.typed;
    for (const CellText& cell : cells) {
        if (cell.row >= grid.rows.size()) grid.rows.resize(cell.row + 1, std::vector<std::string>(grid.names.size()));
        grid.rows[cell.row][cell.attribute] = asCell(cell.text);
    }
    requireFit(project, readGrid(grid, project.source.options, job.silent()).table, cells);
    return withEdits(project, std::move(edits), job);
}

template <typename Item>
void eraseAt(std::vector<Item>& items, const std::set<Row>& places) {
    std::vector<Item> kept;
    for (Row place = 0; place < items.size(); ++place) {
        if (!places.contains(place)) kept.push_back(std::move(items[place]));
    }
    items = std::move(kept);
}

// A merged spelling must not come back as a value through the column's order or hierarchy.
void forgetSpellings(ReadOptions& options, const std::string& column, const Merges& merges) {
    const auto choice = options.columns.find(column);
    if (choice == options.columns.end()) return;
    for (const std::string& name : choice->second.hierarchy.names()) {
        if (!merges.contains(name)) continue;
        throw Error(say("The hierarchy of {} names {}. Take it out there first, or merge the other way.", shown(column),
                        shown(name)));
    }
    auto& order = choice->second.order;
    std::vector<std::string> merged;
    for (const std::string& name : order) {
        const auto found = merges.find(name);
        if (found == merges.end()) {
            merged.push_back(name);
        } else if (std::ranges::count(order, found->second) + std::ranges::count(merged, found->second) == 0) {
            merged.push_back(found->second);
        }
    }
    order = std::move(merged);
}

}  // namespace

Renewal withCells(const Project& project, std::span<const CellText> cells, const Job& job) {
    return project.source.edits.isTyped() ? withTypedCells(project, cells, job) : withCorrections(project, cells, job);
}

Renewal withoutRows(const Project& project, std::span<const Row> rows, const Job& job) {
    TableEdits edits = editsOf(project);
    std::vector<Row> removed(rows.begin(), rows.end());
    std::ranges::sort(removed);
    if (edits.typed) {
        eraseAt(edits.typed->rows, {rows.begin(), rows.end()});
        return withEdits(project, std::move(edits), job, {.removed = removed});
    }
    const RowOrigins origins(edits, project.table().rowCount());
    std::set<Row> added;
    for (const Row row : rows) {
        if (row < origins.firstAdded()) {
            edits.corrections[origins.inFile(row)] = {.removes = true};
        } else {
            added.insert(row - origins.firstAdded());
        }
    }
    eraseAt(edits.added, added);
    return withEdits(project, std::move(edits), job, {.removed = removed});
}

Renewal withCellsRestored(const Project& project, std::span<const CellText> cells, const Job& job) {
    TableEdits edits = editsOf(project);
    const RowOrigins origins(edits, project.table().rowCount());
    for (const CellText& cell : cells) {
        if (cell.row < origins.firstAdded())
            correct(edits, origins.inFile(cell.row), project.schema()[cell.attribute].name, {}, {});
    }
    return withEdits(project, std::move(edits), job);
}

Renewal withRowsRestored(const Project& project, const Job& job) {
    TableEdits edits = editsOf(project);
    std::vector<Row> restored;
    for (const auto& [row, correction] : edits.corrections) {
        if (correction.removes) restored.push_back(row);
    }
    for (const Row row : restored) edits.corrections.erase(row);
    return withEdits(project, std::move(edits), job, {.restored = restored});
}

Renewal withMerge(const Project& project, const std::string& column, std::span<const std::string> spellings,
                  const std::string& value, const Job& job) {
    const auto attribute = project.schema().find(column);
    if (!attribute || !project.schema()[*attribute].isNominal())
        throw Error(say("{} is not a column of categories, so it has no values to merge.", shown(column)));
    TableEdits edits = editsOf(project);
    Merges& merges = edits.merges[column];
    for (const std::string& spelling : spellings) {
        for (auto& [earlier, heir] : merges) heir = heir == spelling ? value : heir;
        merges[spelling] = value;
    }
    merges.erase(value);
    Project merged = project;

    forgetSpellings(merged.source.options, column, merges);
    for (NamedModel& named : merged.models) forgetSpellings(named.readOptions, column, merges);

    return withEdits(std::move(merged), std::move(edits), job);
}

Renewal withoutMerges(const Project& project, const std::string& column, const Job& job) {
    TableEdits edits = editsOf(project);
    edits.merges.erase(column);
    return withEdits(project, std::move(edits), job);
}

}  // namespace coppice
