#include "core/evaluate/rule_review.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/value_text.h"
#include "core/model/condition_logic.h"
#include "core/model/rule_index.h"

namespace coppice {
namespace {

using Box = std::vector<Condition>;
using Firing = RuleFindings::Firing;

constexpr std::size_t kMostOverlaps = 300;
constexpr std::size_t kMostPieces = 2000;

// What meets the box and not the rule, as boxes that do not overlap.
void addRemainder(Box box, const Rule& rule, const Schema& schema, std::vector<Box>& pieces) {
    for (const Condition& condition : rule.conditions) {
        if (conditionOn(condition.attribute, box) == nullptr) box.push_back(anyValue(condition.attribute, schema));
        for (const Condition& outside : difference(*conditionOn(condition.attribute, box), condition))
            addCondition(pieces.emplace_back(box), outside);
        addCondition(box, condition);
    }
}

// Those of the earlier rules that use the box up between them, or none. Depth first, so that a gap is soon found.
std::vector<int> usedUpBy(const Box& whole, std::span<const int> earlier, const RuleSet& rules, const Schema& schema) {
    std::vector<int> used;
    std::vector<Box> left{whole};
    for (std::size_t tried = 0; !left.empty(); ++tried) {
        Box box = std::move(left.back());
        left.pop_back();
        const auto taker =
            std::ranges::find_if(earlier, [&](int place) { return canBothHold(rules.rules[place].conditions, box); });
        if (taker == earlier.end() || tried == kMostPieces) return {};
        used.push_back(*taker);
        addRemainder(std::move(box), rules.rules[*taker], schema, left);
    }
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    return used;
}

RuleFindings findingsAt(int place, const RuleSet& rules, const RuleIndex& index, const Schema& schema) {
    const Rule& rule = rules.rules[place];
    if (!std::ranges::all_of(rule.conditions, &Condition::canHold)) return {Firing::Contradictory};
    RuleFindings findings;
    std::vector<int> earlier;
    index.forEachOverlap(rule.conditions, place, [&](int other) {
        if (rules.rules[other].isEnabled) earlier.push_back(other);
        return earlier.size() < kMostOverlaps;
    });
    for (const int other : earlier) {
        if (rules.label(other) != rule.label) findings.conflicts.push_back({other});
        // One rule that is enough is the plainest reason.
        if (findings.shadowedBy.empty()) findings.shadowedBy = usedUpBy(rule.conditions, {&other, 1}, rules, schema);
    }
    if (findings.shadowedBy.empty()) findings.shadowedBy = usedUpBy(rule.conditions, earlier, rules, schema);
    if (!findings.shadowedBy.empty()) findings.firing = Firing::Shadowed;
    return findings;
}

// "rule 2", "rules 1, 2 and 4", "rules 1, 2, 4 and 7 more".
std::string numbersOf(const std::vector<int>& places) {
    constexpr std::size_t kMostNamed = 4;
    if (places.size() == 1) return say("rule {}", places.front() + 1);
    std::vector<int> named(std::min(places.size(), kMostNamed) - 1);
    for (std::size_t i = 0; i < named.size(); ++i) named[i] = places[i] + 1;
    const std::string list = fmt::to_string(fmt::join(named, ", "));
    if (places.size() > kMostNamed) return say("rules {} and {} more", list, places.size() - named.size());
    return say("rules {} and {}", list, places.back() + 1);
}

}  // namespace

bool RuleFindings::isHarmed() const {
    double harm = 0;
    for (const Conflict& conflict : conflicts) harm += conflict.harm;
    return harm > 0;
}

std::vector<RuleFindings> reviewRules(const RuleSet& rules, const Schema& schema, const Job& job) {
    const RuleIndex index(rules);
    std::vector<RuleFindings> findings(rules.rules.size());
    parallelFor(findings.size(), [&](std::size_t place) {
        job.throwIfCancelled();
        if (rules.rules[place].isEnabled) findings[place] = findingsAt(static_cast<int>(place), rules, index, schema);
    });
    return findings;
}

void countConflicts(std::vector<RuleFindings>& findings, const RuleSet& rules, const Table& table, const Cases& cases,
                    const Job& job) {
    const RuleIndex index(rules);
    const auto classes = table.classes();
    const auto deciders = index.placesFor(table, cases.rows, job);
    index.forEachCover(table, cases.rows, job, [&](int place, const Positions& covered) {
        if (!rules.rules[place].isEnabled) return;
        auto& conflicts = findings[place].conflicts;
        std::map<int, RuleFindings::Conflict> taken;
        for (const auto& conflict : conflicts) taken[conflict.place];
        for (const std::uint32_t i : covered) {
            const Code given = rules.label(deciders[i]);
            if (given == rules.label(place)) continue;
            auto& conflict = taken[deciders[i]];
            conflict.cases += cases.weight(i);
            if (classes[cases.rows[i]] == rules.label(place)) conflict.harm += cases.weight(i);
            if (classes[cases.rows[i]] == given) conflict.harm -= cases.weight(i);
        }
        conflicts.clear();
        for (const auto& [other, conflict] : taken) conflicts.push_back({other, conflict.cases, conflict.harm});
        std::ranges::stable_sort(conflicts, std::greater{}, &RuleFindings::Conflict::cases);
    });
}

std::string firingText(const RuleFindings& findings) {
    if (findings.firing == Firing::Contradictory) return words("Can never fire: no value meets one of its conditions.");
    if (findings.canFire()) return {};
    const std::string earlier = numbersOf(findings.shadowedBy);
    return findings.shadowedBy.size() == 1 ? say("Can never fire: {} takes all its cases first.", earlier)
                                           : say("Can never fire: {} take all its cases first.", earlier);
}

std::string conflictText(const RuleFindings& findings) {
    std::vector<int> places;
    double cases = 0;
    for (const auto& conflict : findings.conflicts) {
        if (conflict.cases > 0 || !findings.conflictsOnCases()) places.push_back(conflict.place);
        cases += conflict.cases;
    }
    if (places.empty()) return {};
    std::ranges::sort(places);
    if (cases <= 0) return say("A new case could conflict with {}; the earlier rule decides.", numbersOf(places));
    // A weight near one, such as 1.2, takes the plural.
    const std::size_t count = cases == 1 ? 1 : std::max(static_cast<std::size_t>(cases), std::size_t{2});
    if (findings.isHarmed()) {
        return sayFor(count, "Conflicts with {} on {} training case, and would do better if it came earlier.",
                      "Conflicts with {} on {} training cases, and would do better if it came earlier.",
                      numbersOf(places), groupedText(cases));
    }
    return sayFor(count, "Conflicts with {} on {} training case.", "Conflicts with {} on {} training cases.",
                  numbersOf(places), groupedText(cases));
}

}  // namespace coppice
