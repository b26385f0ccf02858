#include "core/project/reread.h"

#include <algorithm>
#include <cstring>

#include "core/read/choices.h"
#include "core/read/dates.h"
#include "core/read/lists.h"
#include "core/read/numbers.h"
#include "core/read/roles.h"

namespace coppice {
namespace {

ColumnChoice choiceFor(const ReadOptions& options, const std::string& column) {
    const auto found = options.columns.find(column);
    return found == options.columns.end() ? ColumnChoice{} : found->second;
}

// The table with the roles that the reader gives, and its notes on them.
Reading assignRoles(const Table& table, const ReadOptions& options) {
    Schema schema = table.schema();
    std::vector<bool> isOpen;
    for (Attribute& attribute : schema.attributes) {
        const auto role = choiceFor(options, attribute.name).role;
        attribute.role = role.value_or(Role::Input);
        isOpen.push_back(!role);
    }
    for (int column = schema.size() - 1; column >= 0 && !schema.withRole(Role::Target); --column) {
        if (isOpen[column]) schema.attributes[column].role = Role::Target;
    }
    Reading result;
    reading::markIdentifiers(schema, table.columns(), isOpen, result.notes);
    result.table = Table(std::move(schema), table.columns(), table.rowWeights());
    reading::addRemarks(result.table, result.notes);
    return result;
}

bool readsAlike(const Attribute& old, const Column& cells, Role role) {
    const auto isUsed = [](Role use) { return use != Role::Ignored && use != Role::Identifier; };
    const bool changesTarget = role == Role::Target || old.role == Role::Target;
    if (role == old.role || (!changesTarget && (isUsed(old.role) || !isUsed(role)))) return true;
    // Cells that are not numbers get a note only in a column that is used.
    if (!old.isNominal()) return !changesTarget && cells.countUnknown() == 0;
    if (changesTarget && reading::listSeparator(old.values)) return false;
    return std::ranges::none_of(old.values, [](const std::string& value) {
        return reading::readNumber(value) || reading::readDate(value) || reading::readTimeOfDay(value) ||
               reading::readInfinity(value);
    });
}

// A choice that says nothing is no choice.
ReadOptions tidied(ReadOptions options) {
    std::erase_if(options.columns, [](const auto& entry) { return entry.second == ColumnChoice{}; });
    return options;
}

bool differOnlyInRoles(ReadOptions one, ReadOptions other) {
    for (ReadOptions* options : {&one, &other}) {
        for (auto& [name, choice] : options->columns) choice.role.reset();
    }
    return tidied(std::move(one)) == tidied(std::move(other));
}

// For plain options.
std::optional<Reading> withOtherRoles(const Reading& reading, const ReadOptions& from, const ReadOptions& to) {
    const Schema& old = reading.table.schema();
    const auto isTarget = [](const auto& entry) { return entry.second.role == Role::Target; };
    const auto isThere = [&](const auto& entry) { return old.find(entry.first).has_value(); };
    if (!std::ranges::all_of(to.columns, isThere)) return std::nullopt;
    if (tidied(from) == tidied(to)) return reading;
    if (!differOnlyInRoles(from, to) || std::ranges::count_if(to.columns, isTarget) > 1) return std::nullopt;
    const Reading before = assignRoles(reading.table, from);
    if (before.table.schema() != old) return std::nullopt;

    Reading after = assignRoles(reading.table, to);
    for (int column = 0; column < old.size(); ++column) {
        if (!readsAlike(old[column], reading.table.column(column), after.table.schema()[column].role))
            return std::nullopt;
    }
    std::vector<std::string> notes = reading.notes;
    for (const std::string& note : before.notes) std::erase(notes, note);
    after.notes.insert(after.notes.begin(), notes.begin(), notes.end());
    return after;
}

}  // namespace

bool haveSameCells(const Column& one, const Column& other) {
    const auto areSame = [](auto left, auto right) {
        return left.size() == right.size() &&
               (left.empty() || std::memcmp(left.data(), right.data(), left.size_bytes()) == 0);
    };
    if (one.partialCells() != other.partialCells()) return false;
    if (one.sets() != nullptr || other.sets() != nullptr) {
        return one.sets() != nullptr && other.sets() != nullptr && one.sets()->starts == other.sets()->starts &&
               one.sets()->items == other.sets()->items;
    }
    return areSame(one.numbers(), other.numbers()) && areSame(one.codes(), other.codes());
}

std::optional<Reading> withOtherChoices(const Reading& reading, const ReadOptions& from, const ReadOptions& to) {
    if (!reading.plain && reading::plainOptions(from) != from) return std::nullopt;
    const Table& table = reading.plain ? reading.plain->table : reading.table;
    const ReadOptions& readBy = reading.plain ? reading.plain->options : from;
    const Reading plain{table, reading.notes};
    const ReadOptions wanted = reading::plainOptions(to);
    if (tidied(readBy) != tidied(reading::plainOptions(from))) {
        // Only the file can show what the amended columns would be without their hierarchies.
        const auto keepsHierarchy = [&](const auto& entry) {
            return entry.second == choiceFor(wanted, entry.first) ||
                   reading::needsCategories(choiceFor(to, entry.first));
        };
        if (tidied(wanted) != tidied(reading::plainOptions(from)) ||
            !std::ranges::all_of(readBy.columns, keepsHierarchy) ||
            tidied(reading::amendedFor(table.schema(), to)) != tidied(wanted) || !withOtherRoles(plain, wanted, wanted))
            return std::nullopt;
        return reading::withKnowledge(plain, readBy, to);
    }
    auto recast = withOtherRoles(plain, readBy, wanted);
    if (!recast || reading::amendedFor(recast->table.schema(), to) != wanted) return std::nullopt;
    return reading::withKnowledge(std::move(*recast), wanted, to);
}

std::optional<Project> withoutReadingAgain(Project project, const ReadOptions& options) {
    auto recast =
        project.hasData() ? withOtherChoices(*project.reading, project.source.options, options) : std::nullopt;
    if (!recast) return std::nullopt;
    // An edited table gets its roles from the unedited one.
    const auto& now = recast->table.schema().attributes;
    if (project.source.edits.made &&
        !std::ranges::equal(now, project.schema().attributes, {}, &Attribute::role, &Attribute::role))
        return std::nullopt;
    project.source.options = options;
    project.reading = std::make_shared<const Reading>(std::move(*recast));
    return project;
}

Reading sharingColumns(const Reading& reading, const Table& older) {
    const auto share = [&](const Table& table) {
        std::vector<Column> columns = table.columns();
        for (std::size_t i = 0; i < std::min(columns.size(), older.columns().size()); ++i) {
            if (haveSameCells(columns[i], older.columns()[i])) columns[i] = older.columns()[i];
        }
        return Table(table.sharedSchema(), std::move(columns), table.rowWeights());
    };
    Reading shared = reading;
    shared.table = share(reading.table);
    if (shared.plain) shared.plain->table = share(shared.plain->table);
    return shared;
}

}  // namespace coppice
