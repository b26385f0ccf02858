#include "core/project/rules_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/condition_logic.h"
#include "core/project/json_names.h"

namespace coppice {
namespace {

using json::Field;
using json::Names;

std::string codesJson(std::string_view key, const std::vector<Code>& codes, const Attribute& attribute) {
    if (codes.empty()) return {};
    std::vector<std::string> names(codes.size());
    std::ranges::transform(codes, names.begin(), [&](Code code) { return attribute.values[code]; });
    return fmt::format(R"(, "{}": {})", key, json::listOf(names));
}

std::string knownJson(const Interval& interval, const Attribute& /*attribute*/) {
    std::string text = interval.above ? fmt::format(R"(, "above": {})", *interval.above) : "";
    return interval.upTo ? text + fmt::format(R"(, "up_to": {})", *interval.upTo) : text;
}

std::string knownJson(const ValueSet& set, const Attribute& attribute) {
    return codesJson("values", set.values, attribute) + codesJson("but", set.excluded, attribute);
}

std::string knownJson(const CodeRuns& some, const Attribute& attribute) {
    std::vector<std::string> runs;
    runs.reserve(some.runs.size());
    for (const Run& run : some.runs)
        runs.push_back(json::listOf(std::array{attribute.values[run.from], attribute.values[run.to - 1]}));
    return fmt::format(R"(, "runs": [{}])", fmt::join(runs, ", "));
}

std::string knownJson(const ItemSet& items, const Attribute& attribute) {
    return codesJson("includes", items.included, attribute) + codesJson("but", items.excluded, attribute);
}

std::string jsonOf(const Rule& rule, const Schema& schema) {
    std::vector<std::string> conditions;
    conditions.reserve(rule.conditions.size());
    for (const Condition& condition : rule.conditions) {
        const Attribute& attribute = schema[condition.attribute];
        conditions.push_back(
            fmt::format(R"({{"column": {}{}{}}})", json::quoted(attribute.name),
                        visitPlain([&](const auto& known) { return knownJson(known, attribute); }, condition),
                        condition.orUnknown ? R"(, "or_unknown": true)" : ""));
    }
    std::string line =
        fmt::format(R"({{"if": [{}], "class": {}, "counts": {}, "decided": {})", fmt::join(conditions, ", "),
                    json::quoted(schema.classes()[rule.label]), json::listOf(rule.counts), json::listOf(rule.decided));
    if (rule.leaf) line += fmt::format(R"(, "leaf": {})", static_cast<int>(*rule.leaf));
    if (!rule.isEnabled) line += R"(, "disabled": true)";
    if (!rule.name.empty()) line += R"(, "name": )" + json::quoted(rule.name);
    if (!rule.note.empty()) line += R"(, "note": )" + json::quoted(rule.note);
    return line + '}';
}

Condition conditionFrom(const Field& field, const Schema& schema, const Names& names) {
    const int attribute = names.attribute(field["column"]);
    const auto bound = [&](const char* key) {
        return field.has(key) ? std::optional(field[key].number()) : std::nullopt;
    };
    const auto codes = [&](const char* key) {
        std::vector<Code> found;
        if (!field.has(key)) return found;
        for (const Field& value : field[key].items()) found.push_back(names.code(attribute, value));
        std::ranges::sort(found);
        return found;
    };
    const bool orUnknown = field.flag("or_unknown");
    if (schema[attribute].isNumber()) return {attribute, Interval{bound("above"), bound("up_to")}, orUnknown};
    if (schema[attribute].isSet()) return {attribute, ItemSet{codes("includes"), codes("but")}, orUnknown};
    if (!schema[attribute].hasRuns()) return {attribute, ValueSet{codes("values"), codes("but")}, orUnknown};
    CodeRuns some;
    for (const Field& run : field["runs"].items()) {
        const auto ends = run.items();
        if (ends.size() != 2) run.reject(words("a first and a last value"));
        some.runs.push_back({names.code(attribute, ends[0]), names.code(attribute, ends[1]) + 1});
    }
    return {attribute, std::move(some), orUnknown};
}

Rule ruleFrom(const Field& field, const Schema& schema, const Names& names) {
    Rule rule{.label = names.code(schema.target(), field["class"]),
              .counts = field["counts"].counts(schema.classCount()),
              .decided = field["decided"].counts(schema.classCount()),
              .isEnabled = !field.flag("disabled")};
    for (const Field& condition : field["if"].items())
        rule.conditions.push_back(conditionFrom(condition, schema, names));
    checkConditions(rule.conditions, schema);
    if (field.has("name")) rule.name = field["name"].text();
    if (field.has("note")) rule.note = field["note"].text();
    if (field.has("leaf"))
        rule.leaf = NodeId{static_cast<int>(field["leaf"].integer(0, std::numeric_limits<int>::max()))};
    return rule;
}

}  // namespace

void addRules(json::Lines& block, const RuleSet& rules, const Schema& schema, int depth, const Job& job) {
    json::Lines list(depth, "[]");
    for (const Rule& rule : rules.rules) {
        job.throwIfCancelled();
        list.add(jsonOf(rule, schema));
    }
    block.add("rules", list.close());
    block.add("default",
              fmt::format(R"({{"class": {}, "counts": {}}})", json::quoted(schema.classes()[rules.defaultLabel]),
                          json::listOf(rules.defaultCounts)));
}

RuleSet rulesFrom(const Field& model, const Schema& schema, const Job& job) {
    const Names names(schema);
    RuleSet rules{.defaultLabel = names.code(schema.target(), model["default"]["class"]),
                  .defaultCounts = model["default"]["counts"].counts(schema.classCount())};
    for (const Field& rule : model["rules"].items()) {
        job.throwIfCancelled();
        try {
            rules.rules.push_back(ruleFrom(rule, schema, names));
        } catch (const Error& error) {
            throw Error(say("Rule {}: {}", rules.rules.size() + 1, error.what()));
        }
    }
    return rules;
}

}  // namespace coppice
