#include "core/project/following.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/learn/incremental.h"
#include "core/model/wording.h"
#include "core/project/comparison.h"
#include "core/project/data_editing.h"
#include "core/project/revision.h"
#include "core/read/names.h"

namespace coppice {
namespace {

constexpr const char* kFollowedLine = forWords("Update the tree to follow the data");
constexpr std::size_t kMostChangesListed = 20;
constexpr std::size_t kMostCellsAdded = 1'000'000;

bool agreeOn(std::span<const Row> rows, const Column& one, const Column& other) {
    return std::ranges::all_of(rows, [&](Row row) {
        if (one.sets() != nullptr) return std::ranges::equal(one.items(row), other.items(row));
        if (!one.codes().empty()) return one.codes()[row] == other.codes()[row];
        return one.numbers()[row] == other.numbers()[row] || (one.isUnknown(row) && other.isUnknown(row));
    });
}

// The file's cells as it spells them, for the project to read as it reads what is typed.
Table cellsOfCases(const std::filesystem::path& file, const Schema& schema, const Job& job) {
    const Table first = readTable(file, {}, job.step(0, 0.5)).table;
    const auto index = reading::columnIndex(first.schema());
    ReadOptions options;
    for (const Attribute& attribute : schema.attributes) {
        if (const auto column = index.find(attribute.name)) {
            ColumnChoice& choice = options.columns[first.schema().attributes[*column].name];
            choice.type = attribute.isSet() ? AttributeType::Set : AttributeType::Nominal;
            choice.role = Role::Input;
            if (attribute.isSet()) choice.separator = attribute.separator;
        } else if (attribute.role != Role::Ignored && attribute.role != Role::Identifier) {
            throw Error(
                say("{} has no column \"{}\", so no case was added.", file.filename().string(), attribute.name));
        }
    }
    return readTable(file, options, job.step(0.5, 1)).table;
}

std::string changeAt(const Divergence& at, const Model& before, const Model& after) {
    if (at.kind == Divergence::Kind::OtherSplit &&
        before.tree()[at.first].split->test == after.tree()[at.second].split->test && before.schema() == after.schema())
        return words("unknown values now take another branch");
    const std::string was = decisionText(before, at.first);
    const std::string now = decisionText(after, at.second);
    return was == now ? words("other values now take other branches") : say("“{}” is now “{}”", was, now);
}

}  // namespace

bool followsData(const Recipe& recipe) {
    return recipe.preset == "iti";
}

bool followsData(const NamedModel& named) {
    const auto isDecision = [](const auto& entry) { return entry.second.locked || !entry.second.barred.empty(); };
    return followsData(named.recipe) && named.model.treePredicts() && !named.editedByHand &&
           std::ranges::none_of(named.model.marks(), isDecision);
}

bool hasJustFollowed(const NamedModel& named) {
    return !named.history.empty() && named.history.back() == words(kFollowedLine);
}

std::optional<Cases> arrivalsSince(const Sample& before, const Sample& now) {
    if (before.table.schema() != now.table.schema()) return std::nullopt;
    const Cases& old = before.training;
    Cases arrivals;
    std::size_t matched = 0;
    for (std::size_t i = 0; i < now.training.size(); ++i) {
        if (matched < old.size() && old.rows[matched] == now.training.rows[i]) {
            if (old.weight(matched++) != now.training.weight(i)) return std::nullopt;
        } else {
            arrivals.add(now.training.rows[i], now.training.weight(i));
        }
    }
    if (matched < old.size()) return std::nullopt;
    for (int column = 0; column < now.table.schema().size(); ++column) {
        if (!agreeOn(old.rows, before.table.column(column), now.table.column(column))) return std::nullopt;
    }
    return arrivals;
}

NamedModel followed(const NamedModel& before, NamedModel carried, const Job& job) {
    if (!followsData(before)) return carried;
    const Sample& sample = carried.data();
    const Method method = carried.method();
    // Any other step may have left a tree that is not the learner's own.
    const bool isCurrent = before.hasData() && hasJustFollowed(before);
    const auto arrivals = isCurrent ? arrivalsSince(before.data(), sample) : std::nullopt;
    Revision revision(carried);
    std::shared_ptr<const Floors> floors;
    if (arrivals && sample.table.variants() == nullptr && IncrementalTree::suits(sample.table.schema(), method)) {
        IncrementalTree growing(before.model.grown(), sample.table, before.data().training, method,
                                before.floors.get());
        growing.add(*arrivals, job);
        revision.draft() = growing.tree().draft();
        floors = std::make_shared<const Floors>(growing.floors());
    } else {
        revision.graft(kRoot, learn(sample.table, sample.training, method, job));
    }
    NamedModel named = std::move(revision).finish(job.silent());
    named.splitsPredateSample = false;
    named.floors = std::move(floors);
    named.history = before.history;
    if (!hasJustFollowed(named)) named.history.emplace_back(words(kFollowedLine));
    return named;
}

Renewal withCasesFrom(const Project& project, const std::filesystem::path& file, const Job& job) {
    const Schema& schema = project.table().schema();
    const Table more = cellsOfCases(file, schema, job.step(0, 0.3));
    if (more.rowCount() * schema.attributes.size() > kMostCellsAdded)
        throw Error(words("At most 1,000,000 cells can be added at once. Add them to the data file instead."));
    if (!more.schema().withRole(Role::Weight) &&
        std::ranges::any_of(more.weights(), [](double own) { return own != 1; }))
        throw Error(
            words("These cases have weights of their own, which would be lost. Add them to the data file instead."));
    const auto index = reading::columnIndex(more.schema());
    std::vector<CellText> cells;
    for (int attribute = 0; attribute < schema.size(); ++attribute) {
        const auto found = index.find(schema[attribute].name);
        if (!found) continue;
        const auto column = static_cast<int>(*found);
        for (Row row = 0; row < more.rowCount(); ++row) {
            const bool isUnknownSet = schema[attribute].isSet() && more.column(column).isUnknown(row);
            cells.push_back({project.table().rowCount() + row, attribute, isUnknownSet ? "?" : more.text(row, column)});
        }
    }
    return withCells(project, cells, job.step(0.3, 1));
}

TreeChanges changesBetween(const Model& before, const Model& after) {
    TreeChanges changes;
    for (const Divergence& at : divergences(before, after, BelowShifts::Continue)) {
        changes.nodes.push_back(after.tree()[at.second].id);
        if (changes.lines.size() == kMostChangesListed) continue;
        const std::string change = changeAt(at, before, after);
        changes.lines.push_back(
            at.second == kRoot ? say("At the root, {}.", change)
                               : say("Where {}, {}.",
                                     conditionsText(pathConditions(after.tree(), at.second), after.schema()), change));
    }
    return changes;
}

}  // namespace coppice
