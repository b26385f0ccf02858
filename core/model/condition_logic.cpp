#include "core/model/condition_logic.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/check.h"

namespace coppice {
namespace {

using Codes = std::vector<Code>;
constexpr Run kEveryCode{0, std::numeric_limits<Code>::max()};

Codes common(const Codes& one, const Codes& other) {
    Codes both;
    std::ranges::set_intersection(one, other, std::back_inserter(both));
    return both;
}

Codes without(const Codes& all, const Codes& some) {
    Codes rest;
    std::ranges::set_difference(all, some, std::back_inserter(rest));
    return rest;
}

Interval knownHull(const Interval& one, const Interval& other) {
    if (one.isEmpty() || other.isEmpty()) return one.isEmpty() ? other : one;
    Interval wide;
    if (one.above && other.above) wide.above = std::min(*one.above, *other.above);
    if (one.upTo && other.upTo) wide.upTo = std::max(*one.upTo, *other.upTo);
    return wide;
}

CodeRuns knownHull(const CodeRuns& one, const CodeRuns& other) {
    return allBut(overlap(allBut(one, kEveryCode), allBut(other, kEveryCode)), kEveryCode);
}

ItemSet knownHull(const ItemSet& one, const ItemSet& other) {
    if (one.isEmpty() || other.isEmpty()) return one.isEmpty() ? other : one;
    return {common(one.included, other.included), common(one.excluded, other.excluded)};
}

ValueSet valueHull(const Condition& one, const Condition& other) {
    const auto& first = std::get<ValueSet>((one.orUnknown ? one : other).known);
    const auto& second = std::get<ValueSet>((one.orUnknown ? other : one).known);
    ValueSet wide;
    std::ranges::set_union(first.values, second.values, std::back_inserter(wide.values));
    if (one.orUnknown && other.orUnknown) {
        wide.excluded = common(first.excluded, second.excluded);
    } else if (one.orUnknown || other.orUnknown) {
        wide.excluded = without(first.excluded, second.values);
    }
    return wide;
}

// The known values that are not among these, in parts that do not overlap. There is always at least one.
std::vector<Interval> knownRest(const Interval& interval, bool /*orUnknown*/) {
    if (interval.isEmpty()) return {Interval{}};
    return {interval.above ? Interval{{}, interval.above} : Interval::none(),
            interval.upTo ? Interval{interval.upTo, {}} : Interval::none()};
}

std::vector<ValueSet> knownRest(const ValueSet& set, bool orUnknown) {
    return {orUnknown ? ValueSet{set.excluded, {}} : ValueSet{{}, set.values}};
}

std::vector<CodeRuns> knownRest(const CodeRuns& some, bool /*orUnknown*/) {
    return {allBut(some, kEveryCode)};
}

std::vector<ItemSet> knownRest(const ItemSet& items, bool /*orUnknown*/) {
    if (items.isEmpty()) return {ItemSet{}};
    std::vector<ItemSet> parts{ItemSet{{0}, {0}}};
    ItemSet met;
    for (const Code item : items.included) {
        parts.push_back({met.included, {item}});
        met.included.push_back(item);
    }
    for (const Code item : items.excluded) {
        ItemSet& part = parts.emplace_back(met);
        part.included.insert(std::ranges::lower_bound(part.included, item), item);
        met.excluded.push_back(item);
    }
    return parts;
}

bool ascendWithin(const Codes& codes, const Attribute& attribute) {
    return codes.empty() || (codes.front() >= 0 && codes.back() < std::ssize(attribute.values) &&
                             std::ranges::adjacent_find(codes, std::greater_equal{}) == codes.end());
}

bool fits(const Condition& condition, const Schema& schema) {
    const Attribute& attribute = schema[condition.attribute];
    if (const auto* interval = std::get_if<Interval>(&condition.known)) {
        for (const auto bound : {interval->above, interval->upTo}) {
            if (bound) checkTest({ThresholdTest{condition.attribute, {*bound}}}, schema);
        }
        return attribute.isNumber();
    }
    if (const auto* set = std::get_if<ValueSet>(&condition.known)) {
        return attribute.isNominal() && !attribute.hasRuns() && ascendWithin(set->values, attribute) &&
               ascendWithin(set->excluded, attribute) && common(set->values, set->excluded).empty();
    }
    if (const auto* items = std::get_if<ItemSet>(&condition.known))
        return attribute.isSet() && ascendWithin(items->included, attribute) &&
               ascendWithin(items->excluded, attribute);
    Code end = -1;
    for (const Run& run : std::get<CodeRuns>(condition.known).runs) {
        if (run.from <= std::exchange(end, run.to) || run.to <= run.from) return false;
    }
    return attribute.hasRuns() && end <= std::ssize(attribute.values);
}

}  // namespace

Condition anyValue(int attribute, const Schema& schema) {
    const Attribute& described = schema[attribute];
    if (described.isSet()) return {attribute, ItemSet{}, true};
    if (described.isNumber()) return {attribute, Interval{}, true};
    if (!described.hasRuns()) return {attribute, ValueSet{}, true};
    CodeRuns all;
    if (!described.values.empty()) all.add({0, static_cast<Code>(described.values.size())});
    return {attribute, std::move(all), true};
}

Condition anyKnownValue(int attribute, const Schema& schema) {
    Condition any = anyValue(attribute, schema);
    any.orUnknown = false;
    if (auto* set = std::get_if<ValueSet>(&any.known)) {
        set->values.resize(schema[attribute].values.size());
        std::iota(set->values.begin(), set->values.end(), 0);
    }
    return any;
}

Condition hull(const Condition& one, const Condition& other) {
    return visitPlain(
        [&]<typename Known>(const Known& known) {
            const bool orUnknown = one.orUnknown || other.orUnknown;
            if constexpr (std::is_same_v<Known, ValueSet>) {
                return Condition{one.attribute, valueHull(one, other), orUnknown};
            } else {
                return Condition{one.attribute, knownHull(known, std::get<Known>(other.known)), orUnknown};
            }
        },
        one);
}

std::vector<Condition> difference(const Condition& whole, const Condition& part) {
    std::vector<Condition> pieces;
    visitPlain(
        [&](const auto& known) {
            bool takesUnknown = !part.orUnknown;
            for (const auto& rest : knownRest(known, part.orUnknown)) {
                Condition piece = merged(whole, {whole.attribute, rest, std::exchange(takesUnknown, false)});
                if (piece.canHold()) pieces.push_back(std::move(piece));
            }
        },
        part);
    return pieces;
}

const Condition* conditionOn(int attribute, std::span<const Condition> conditions) {
    const auto found = std::ranges::find(conditions, attribute, &Condition::attribute);
    return found == conditions.end() ? nullptr : &*found;
}

void addCondition(std::vector<Condition>& conditions, const Condition& more) {
    const auto same = std::ranges::find(conditions, more.attribute, &Condition::attribute);
    if (same == conditions.end()) {
        conditions.push_back(more);
    } else {
        *same = merged(*same, more);
    }
}

bool canBothHold(std::span<const Condition> one, std::span<const Condition> other) {
    const auto fitsOther = [&](const Condition& condition) {
        const Condition* same = conditionOn(condition.attribute, other);
        return same == nullptr ? condition.canHold() : merged(condition, *same).canHold();
    };
    return std::ranges::all_of(one, fitsOther) && std::ranges::all_of(other, &Condition::canHold);
}

void checkConditions(std::span<const Condition> conditions, const Schema& schema) {
    for (const Condition& condition : conditions) {
        if (condition.joint() != nullptr) refuseJointInRules();
        checkInput(condition.attribute, schema);
        if (conditionOn(condition.attribute, conditions) != &condition)
            throw Error(words("A rule can have only one condition on each attribute."));
        if (!fits(condition, schema)) throw Error(words("A condition does not fit the values of its attribute."));
    }
}

}  // namespace coppice
