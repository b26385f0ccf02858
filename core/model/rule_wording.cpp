#include "core/model/rule_wording.h"

#include <fmt/core.h>

#include "core/base/words.h"
#include "core/model/ensemble_wording.h"
#include "core/model/phrases.h"

namespace coppice {

std::string sizeText(const Model& model) {
    if (model.ensemble() != nullptr) return ensembleSizeText(model);
    if (model.rules() == nullptr) return counted(model.tree().leafCount(), "leaf", "leaves");
    return say("{} and a default", counted(model.size() - 1, "rule", "rules"));
}

std::string verdictText(const Schema& schema, Code label) {
    const Attribute& target = schema[schema.target()];
    return say("{} is {}", oneLine(target.name), valueWord(target.values[label]));
}

std::string ruleTitle(const RuleSet& rules, int place) {
    if (place == rules.defaultPlace()) return words("the default");
    const std::string& name = rules.rules[place].name;
    return name.empty() ? say("rule {}", place + 1) : say("rule {} “{}”", place + 1, oneLine(name));
}

std::string ruleSetText(const Model& model) {
    const RuleSet& set = *model.rules();
    const Schema& schema = model.schema();
    std::string text = say("The first rule that holds decides.") + '\n';
    const auto out = std::back_inserter(text);
    for (int place = 0; place < set.defaultPlace(); ++place) {
        const Rule& rule = set.rules[place];
        const std::string title =
            rule.name.empty() ? say("Rule {}", place + 1) : say("Rule {} “{}”", place + 1, oneLine(rule.name));
        fmt::format_to(out, "\n{}\n", rule.isEnabled ? title : say("{} (disabled)", title));
        if (!rule.conditions.empty()) {
            fmt::format_to(out, "  {} {}\n", words("IF"),
                           conditionsText(rule.conditions, schema, fmt::format("\n  {} ", words("AND"))));
        }
        fmt::format_to(out, "  {} {} ({})\n", rule.conditions.empty() ? words("ALWAYS") : words("THEN"),
                       verdictText(schema, rule.label), supportText(rule.counts, rule.label, schema));
        if (!rule.note.empty()) fmt::format_to(out, "  {}\n", say("Note: {}", oneLine(rule.note)));
    }
    fmt::format_to(out, "\n{} {} ({})\n", words("OTHERWISE"), verdictText(schema, set.defaultLabel),
                   supportText(set.defaultCounts, set.defaultLabel, schema));
    return text;
}

}  // namespace coppice
