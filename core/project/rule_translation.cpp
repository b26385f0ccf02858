#include "core/project/rule_translation.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/model/condition_logic.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

// A test whose one outcome has the values that a condition treats otherwise than unknown ones.
Test exceptionsOf(const Condition& condition, const Attribute& attribute) {
    if (const auto* set = std::get_if<ValueSet>(&condition.known)) {
        const auto& listed = condition.orUnknown ? set->excluded : set->values;
        return GroupTest{condition.attribute, listed, std::vector<int>(listed.size())};
    }
    std::vector<int> outcomes(attribute.values.size(), condition.orUnknown ? 0 : kUnknownOutcome);
    for (const Code code : std::get<CodeRuns>(condition.known).codes())
        outcomes[code] = condition.orUnknown ? kUnknownOutcome : 0;
    return runTest(condition.attribute, outcomes);
}

std::optional<Condition> translated(Condition condition, const Schema& old, const Translation& translation) {
    const int from = condition.attribute;
    const auto to = translation.attribute(from);
    if (!to) return std::nullopt;
    if (old[from].isNominal()) {
        const Test exceptions = exceptionsOf(condition, old[from]);
        const auto* groups = std::get_if<GroupTest>(&exceptions);
        const bool hasAny = groups != nullptr ? !groups->values.empty() : Split{exceptions}.outcomeCount() > 0;
        if (const auto test = hasAny ? translation.of(exceptions) : std::nullopt)
            return branchCondition(Split{*test, 1}, condition.orUnknown ? 1 : 0);
        return condition.orUnknown ? std::optional(anyValue(*to, translation.schema())) : std::nullopt;
    }
    if (auto* items = std::get_if<ItemSet>(&condition.known)) {
        for (std::vector<Code>* list : {&items->included, &items->excluded}) {
            for (Code& item : *list) item = translation.code(from, item);
            std::ranges::sort(*list);
        }
    }
    condition.attribute = *to;
    return condition;
}

}  // namespace

RuleSet translatedRules(const Model& old, const Translation& translation, std::vector<std::string>& lost) {
    const Schema& schema = old.schema();
    RuleSet set = *old.rules();
    const auto classNow = [&](Code label) { return translation.code(schema.target(), label); };
    if (set.defaultLabel = classNow(set.defaultLabel); set.defaultLabel == kUnknownCode) {
        set.defaultLabel = 0;
        lost.push_back(say("The default's class is gone, so it now gives \"{}\".", translation.schema().classes()[0]));
    }
    for (int place = 0; place < set.defaultPlace(); ++place) {
        Rule& rule = set.rules[place];
        const auto disable = [&](const std::string& part) {
            rule.isEnabled = false;
            if (!rule.note.empty()) rule.note += '\n';
            rule.note += say("No longer applies: {}.", part);
            lost.push_back(say("The data cannot tell whether {}, so {} is disabled.", part, ruleTitle(set, place)));
        };
        for (const Condition& condition : std::exchange(rule.conditions, {})) {
            if (auto now = translated(condition, schema, translation)) {
                rule.conditions.push_back(std::move(*now));
            } else {
                disable(wordingOf(condition, schema).text());
            }
        }
        if (classNow(rule.label) == kUnknownCode) disable(verdictText(schema, rule.label));
        rule.label = std::max(classNow(rule.label), 0);
    }
    return set;
}

}  // namespace coppice
