
#include <algorithm>

#include "core/base/words.h"
#include "core/model/wording.h"
#include "core/project/data_editing.h"
#include "core/project/edited_project.h"
#include "core/project/edited_source.h"
#include "core/read/text.h"

// The part of data_editing.h about tables that have no file.
namespace coppice {
namespace {

using reading::shown;

Grid blankGrid() {
    return {{"Attribute 1", "Attribute 2", "Class"}};
}

Project projectOn(Grid grid, const ReadOptions& options, std::vector<std::string> notes, const Job& job) {
    const DataSource source{.edits = {std::make_shared<const TableEdits>(TableEdits{std::move(grid)})}};
    SourcedReading data = readEdited(source, options, notes, job);
    Reading read = *data.reading;
    read.notes.insert(read.notes.begin(), notes.begin(), notes.end());
    const SetAside setAside = defaultSetAside(read.table.rowCount());
    return {.source = std::move(data.source),
            .setAside = setAside,
            .reading = std::make_shared<const Reading>(std::move(read))};
}

TableEdits typedEditsOf(const Project& project) {
    if (!project.source.edits.isTyped()) throw Error(words("The columns of a file cannot be changed here."));
    return editsOf(project);
}

std::string newName(const Grid& grid, const std::string& typed) {
    std::string name = oneLine(asCell(typed));
    if (name.empty()) throw Error(words("A column needs a name."));
    if (std::ranges::count(grid.names, name) > 0) throw Error(say("Another column is named {}.", shown(name)));
    return name;
}

// With no new name, the entry goes.
template <typename Map>
void rekey(Map& entries, const std::string& name, const std::string& newName) {
    auto entry = entries.extract(name);
    if (!entry || newName.empty()) return;
    entry.key() = newName;
    entries.insert(std::move(entry));
}

void rekeyChoices(Project& project, TableEdits& edits, const std::string& name, const std::string& newName) {
    rekey(edits.merges, name, newName);
    rekey(project.source.options.columns, name, newName);
    for (NamedModel& named : project.models) rekey(named.readOptions.columns, name, newName);
}

}  // namespace

Project newTable() {
    return projectOn(blankGrid(), {}, {}, {});
}

bool isNewTable(const Project& project) {
    return project.source.edits.isTyped() && project.source.edits.made->typed == blankGrid();
}

Project pastedTable(std::string text, const ReadOptions& options, const Job& job) {
    std::vector<std::string> notes;
    Grid grid = pastedGrid(std::move(text), notes);
    if (grid.names.size() < 2)
        throw Error(words("The clipboard holds no table. Select two or more columns in a spreadsheet, and copy them."));
    return projectOn(std::move(grid), options, std::move(notes), job);
}

Renewal withNewColumn(const Project& project, const std::string& name, const Job& job) {
    TableEdits edits = typedEditsOf(project);
    Grid& grid = *edits.typed;
    grid.names.insert(grid.names.end() - 1, newName(grid, name));
    for (auto& row : grid.rows) row.emplace(row.end() - 1);
    return withEdits(project, std::move(edits), job);
}

Renewal withColumnRenamed(Project project, int attribute, const std::string& name, const Job& job) {
    TableEdits edits = typedEditsOf(project);
    const std::string old = edits.typed->names[attribute];
    if (asCell(name) == old) return {std::move(project)};
    const std::string given = newName(*edits.typed, name);
    edits.typed->names[attribute] = given;
    rekeyChoices(project, edits, old, given);
    for (NamedModel& named : project.models) {
        Schema schema = named.model.schema();
        if (const auto place = schema.find(old)) schema.attributes[*place].name = given;
        named.model = named.model.withSchema(std::make_shared<const Schema>(std::move(schema)));
    }
    return withEdits(std::move(project), std::move(edits), job);
}

Renewal withoutColumn(Project project, int attribute, const Job& job) {
    TableEdits edits = typedEditsOf(project);
    Grid& grid = *edits.typed;
    const std::string name = grid.names[attribute];
    if (grid.names.size() <= 2) throw Error(words("A table needs two columns: an attribute and a class."));
    for (const NamedModel& named : project.models) {
        if (named.model.schema()[named.model.schema().target()].name != name) continue;
        throw Error(say("The model {} predicts {}, so that column must stay.", shown(named.name), shown(name)));
    }
    grid.names.erase(grid.names.begin() + attribute);
    for (auto& row : grid.rows) row.erase(row.begin() + attribute);
    rekeyChoices(project, edits, name, {});
    return withEdits(std::move(project), std::move(edits), job);
}

}  // namespace coppice
