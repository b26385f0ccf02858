#include "core/read/choices.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/words.h"
#include "core/data/knowledge.h"
#include "core/read/measurement_cost.h"
#include "core/read/names.h"
#include "core/read/partial_values.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

// Calls `use` with each choice that is about a column of the schema, that column's place and the choice's name for it.
template <typename Use>
void forEachChoice(const Schema& schema, const ReadOptions& options, Use use) {
    if (options.columns.empty()) return;
    const NameIndex index = columnIndex(schema);
    for (const auto& [name, choice] : options.columns) {
        if (const auto column = index.find(name)) use(choice, static_cast<int>(*column), name);
    }
}

void give(const ColumnChoice& choice, Attribute& attribute, Column& column) {
    checkMeasurementCost(choice.cost, attribute.name);
    attribute.cost = choice.cost;
    if (attribute.isNumber() && choice.ranges != Ranges{}) {
        checkRanges(choice.ranges, attribute.name);
        attribute.ranges = choice.ranges;
    }
    if (!attribute.isNominal() || attribute.hasHierarchy()) return;
    if (choice.isPartial) readPartialValues(attribute, column);
    if (attribute.type == AttributeType::Ordered) {
        if (!choice.order.empty()) giveOrder(attribute, column, choice.order);
    } else if (!choice.hierarchy.empty()) {
        giveHierarchy(attribute, column, choice.hierarchy);
    }
}

}  // namespace

ReadOptions plainOptions(ReadOptions options) {
    for (auto& [name, choice] : options.columns) {
        choice.hierarchy = {};
        choice.clusteredOn.clear();
        choice.order.clear();
        choice.ranges = {};
        choice.cost = 0;
        choice.isPartial = false;
    }
    return options;
}

bool needsCategories(const ColumnChoice& choice) {
    return !choice.hierarchy.empty() || choice.isPartial;
}

ReadOptions amendedFor(const Schema& read, const ReadOptions& options) {
    ReadOptions plain = plainOptions(options);
    forEachChoice(read, options, [&](const ColumnChoice& choice, int column, const std::string& name) {
        if (!needsCategories(choice)) return;
        ColumnChoice& amended = plain.columns[name];
        const bool staysOrdered = choice.hierarchy.empty() && read[column].isNominal();
        if (!choice.type && read[column].type != AttributeType::Nominal && !staysOrdered)
            amended.type = AttributeType::Nominal;
        const bool mayBeIdentifier =
            read[column].role == Role::Identifier || (read[column].role == Role::Input && amended.type != choice.type);
        if (!choice.role && mayBeIdentifier) amended.role = Role::Input;
    });
    return plain;
}

Reading withKnowledge(Reading plain, ReadOptions readBy, const ReadOptions& options) {
    const Table table = plain.table;
    plain.plain = Reading::Plain{table, std::move(readBy)};
    if (plainOptions(options) == options) return plain;
    Schema schema = table.schema();
    std::vector<Column> columns = table.columns();
    forEachChoice(table.schema(), options, [&](const ColumnChoice& choice, int column, const std::string& /*name*/) {
        give(choice, schema.attributes[column], columns[column]);
    });
    plain.table = Table(std::move(schema), std::move(columns), table.rowWeights());
    return plain;
}

Reading readWithKnowledge(const ReadOptions& options, const std::function<Reading(const ReadOptions&)>& read) {
    const ReadOptions plain = plainOptions(options);
    Reading first = read(plain);
    ReadOptions amended = amendedFor(first.table.schema(), options);
    if (amended != plain) {
        first = {};  // two tables need not be in memory at once
        first = read(amended);
    }
    return withKnowledge(std::move(first), std::move(amended), options);
}

void checkRanges(const Ranges& ranges, std::string_view column) {
    const auto& [breaks, names] = ranges;
    if (!std::ranges::all_of(breaks, [](double point) { return std::isfinite(point); }) ||
        std::ranges::adjacent_find(breaks, std::greater_equal()) != breaks.end()) {
        throw Error(say("The break points of {} must be finite, and each above the last.", shown(column)));
    }
    if (names.empty()) return;
    if (names.size() != breaks.size() + 1) {
        throw Error(say("The break points of {} make {} ranges, but there are names for {}.", shown(column),
                        breaks.size() + 1, names.size()));
    }
    const std::set<std::string_view> distinct(names.begin(), names.end());
    if (distinct.size() != names.size() || distinct.contains(""))
        throw Error(say("Each range of {} needs a name of its own.", shown(column)));
}

}  // namespace coppice::reading
