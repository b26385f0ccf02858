#include "core/project/rule_edits.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/condition_logic.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"
#include "core/project/revision.h"

namespace coppice {
namespace {

enum class Default { Excluded, Allowed };

RuleSet rulesWith(const NamedModel& named, int place, Default orDefault = Default::Excluded) {
    const RuleSet* rules = named.model.rules();
    if (rules == nullptr) throw Error(words("These rules follow the tree. Make a rule set of them to edit them."));
    if (place < 0 || place > rules->defaultPlace() - (orDefault == Default::Allowed ? 0 : 1))
        throw Error(words("That rule is no longer there."));
    return *rules;
}

void checkClass(Code label, const Schema& schema) {
    if (label < 0 || label >= schema.classCount()) throw Error(words("There is no such class."));
}

NamedModel revised(NamedModel named, RuleSet rules, std::string description, const Job& job) {
    if (rules == *named.model.rules()) return named;
    named.model = named.model.withRules(std::move(rules));
    recordEdit(named, std::move(description));
    return recounted(std::move(named), job);
}

// Words change no prediction, but growing would lose them. Each key typed is an edit, and a run of them one line.
NamedModel reworded(NamedModel named, int place, std::string Rule::* field, std::string text, std::string description) {
    RuleSet rules = rulesWith(named, place);
    if (rules.rules[place].*field == text) return named;
    rules.rules[place].*field = std::move(text);
    named.model = named.model.withRules(std::move(rules));
    named.editedByHand = true;
    if (named.history.empty() || named.history.back() != description) named.history.push_back(std::move(description));
    return named;
}

}  // namespace

NamedModel addRule(NamedModel named, int place, Rule rule, const Job& job) {
    RuleSet rules = rulesWith(named, place, Default::Allowed);
    checkConditions(rule.conditions, named.model.schema());
    checkClass(rule.label, named.model.schema());
    rules.rules.insert(rules.rules.begin() + place, std::move(rule));
    std::string description = say("Add {}", ruleTitle(rules, place));
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel removeRule(NamedModel named, int place, const Job& job) {
    RuleSet rules = rulesWith(named, place);
    std::string description = say("Delete {}", ruleTitle(rules, place));
    rules.rules.erase(rules.rules.begin() + place);
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel moveRule(NamedModel named, int from, int to, const Job& job) {
    RuleSet rules = rulesWith(named, from);
    if (to < 0 || to >= rules.defaultPlace()) throw Error(words("There is no such place in the list."));
    std::string description = say("Move {} to place {}", ruleTitle(rules, from), to + 1);
    Rule rule = std::move(rules.rules[from]);
    rules.rules.erase(rules.rules.begin() + from);
    rules.rules.insert(rules.rules.begin() + to, std::move(rule));
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel setRuleEnabled(NamedModel named, int place, bool isEnabled, const Job& job) {
    RuleSet rules = rulesWith(named, place);
    rules.rules[place].isEnabled = isEnabled;
    std::string description =
        isEnabled ? say("Enable {}", ruleTitle(rules, place)) : say("Disable {}", ruleTitle(rules, place));
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel setCondition(NamedModel named, int place, const Condition& condition, const Job& job) {
    RuleSet rules = rulesWith(named, place);
    const Schema& schema = named.model.schema();
    checkConditions({&condition, 1}, schema);
    auto& conditions = rules.rules[place].conditions;
    const auto same = std::ranges::find(conditions, condition.attribute, &Condition::attribute);
    (same == conditions.end() ? conditions.emplace_back() : *same) = condition;
    std::string description =
        say("In {}, require {}", ruleTitle(rules, place), wordingOf(condition, schema, Length::Short).text());
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel dropCondition(NamedModel named, int place, int attribute, const Job& job) {
    RuleSet rules = rulesWith(named, place);
    const auto isOnIt = [&](const Condition& condition) { return condition.attribute == attribute; };
    if (std::erase_if(rules.rules[place].conditions, isOnIt) == 0) return named;
    std::string description =
        say("In {}, drop the condition on {}", ruleTitle(rules, place), oneLine(named.model.schema()[attribute].name));
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel setRuleClass(NamedModel named, int place, Code label, const Job& job) {
    RuleSet rules = rulesWith(named, place, Default::Allowed);
    checkClass(label, named.model.schema());
    (place == rules.defaultPlace() ? rules.defaultLabel : rules.rules[place].label) = label;
    std::string description =
        say("Let {} give {}", ruleTitle(rules, place), oneLine(named.model.schema().classes()[label]));
    return revised(std::move(named), std::move(rules), std::move(description), job);
}

NamedModel setRuleName(NamedModel named, int place, std::string name) {
    return reworded(std::move(named), place, &Rule::name, std::move(name), say("Name rule {}", place + 1));
}

NamedModel setRuleNote(NamedModel named, int place, std::string note) {
    return reworded(std::move(named), place, &Rule::note, std::move(note), say("Write a note on rule {}", place + 1));
}

}  // namespace coppice
