#include <fmt/core.h>

#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "core/export/speller.h"
#include "core/export/writers.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

using enum Formula::Kind;

// libxml2 refuses 256 nested elements, and engines recurse on them. A deeper tree is written in a flatter shape.
constexpr int kDeepest = 60;

constexpr std::string_view kPmmlDocument = R"(<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
  <Header description="{about}">
    <Application name="Coppice"/>
  </Header>
  <DataDictionary>
{fields}  </DataDictionary>
{derived}  <{model} modelName="{name}" functionName="{function}"{manner}>
    <MiningSchema>
{uses}    </MiningSchema>
    <Output>
      <OutputField name="{output}" {type} feature="predictedValue"/>
    </Output>
{body}  </{model}>
</PMML>
)";

constexpr std::string_view kFlag = R"(    <DerivedField name="{flag}" optype="categorical" dataType="string">
      <Apply function="if">
        <Apply function="{function}">
          <FieldRef field="{name}"/>
{constants}        </Apply>
        <Constant dataType="string">yes</Constant>
        <Constant dataType="string">no</Constant>
      </Apply>
    </DerivedField>
)";

// PMML4S drops the spaces around an entity between tags, though not in an attribute.
std::string constantText(std::string_view text) {
    std::string escaped = xmlText(text);
    if (text.find_first_of("&<>\"") == std::string_view::npos) return escaped;
    return fmt::format("<![CDATA[{}]]>", replaced(text, "]]>", "]]]]><![CDATA[>"));
}

// Engines differ on the escapes in an Array, and on its white space.
std::optional<std::string> arrayItem(std::string_view text) {
    if (text.find_first_of("&<>\"\\\t\n\r") != std::string_view::npos || text.starts_with(' ') || text.ends_with(' ') ||
        text.find("  ") != std::string_view::npos)
        return std::nullopt;
    return fmt::format("\"{}\"", xmlText(text));
}

// A comparison with a missing value is UNKNOWN, which the default strategy takes for false.
Syntax pmmlSyntax() {
    return {
        .text = xmlText,
        .number = numberText,
        .listed = arrayItem,
        .comma = " ",
        .nameFor = oneLine,
        .quotedName = xmlText,
        .always = "<True/>",
        .never = "<False/>",
        .both = "\n",
        .either = "\n",
        .allOf = "<CompoundPredicate booleanOperator=\"and\">\n{parts}\n</CompoundPredicate>",
        .anyOf = "<CompoundPredicate booleanOperator=\"or\">\n{parts}\n</CompoundPredicate>",
        .nested = "{parts}",
        .unknown = R"(<SimplePredicate field="{name}" operator="isMissing"/>)",
        .known = R"(<SimplePredicate field="{name}" operator="isNotMissing"/>)",
        .above = R"(<SimplePredicate field="{name}" operator="greaterThan" value="{value}"/>)",
        .upTo = R"(<SimplePredicate field="{name}" operator="lessOrEqual" value="{value}"/>)",
        .is = R"(<SimplePredicate field="{name}" operator="equal" value="{value}"/>)",
        .isNot = R"(<SimplePredicate field="{name}" operator="notEqual" value="{value}"/>)",
        .among =
            R"(<SimpleSetPredicate field="{name}" booleanOperator="isIn"><Array type="string">{value}</Array></SimpleSetPredicate>)",
        .notAmong =
            R"(<SimpleSetPredicate field="{name}" booleanOperator="isNotIn"><Array type="string">{value}</Array></SimpleSetPredicate>)",
        .within = R"(<SimplePredicate field="{flag}" operator="equal" value="yes"/>)",
        .notWithin = R"(<SimplePredicate field="{flag}" operator="equal" value="no"/>)",
        .has = R"(<SimplePredicate field="{flag}" operator="equal" value="yes"/>)",
        .lacks = R"(<SimplePredicate field="{flag}" operator="equal" value="no"/>)",
        .guarded = {NotWithin, Has, Lacks}};
}

std::string fieldOf(const Attribute& attribute) {
    std::string field = fmt::format(R"(    <DataField name="{}")", xmlText(attribute.name));
    if (attribute.type != AttributeType::Numeric && !attribute.isNominal())
        field += fmt::format(R"( displayName="{}")", xmlText(oneLine(inputText(attribute))));
    if (attribute.isNumber()) return field + " optype=\"continuous\" dataType=\"double\"/>\n";
    if (attribute.isSet()) return field + " optype=\"categorical\" dataType=\"string\"/>\n";
    field += " optype=\"categorical\" dataType=\"string\">\n";
    for (const std::string& text : attribute.role == Role::Target ? attribute.values : textsWithin(attribute))
        field += fmt::format("      <Value value=\"{}\"/>\n", xmlText(text));
    return field + "    </DataField>\n";
}

std::string derivedFieldsOf(const Speller& speller) {
    std::string fields;
    for (const auto& [key, flag] : speller.flags()) {
        const Attribute& attribute = speller.schema()[key.first];
        // Some engines match the whole text, and others any part of it.
        const auto texts =
            attribute.isSet()
                ? std::vector{fmt::format(R"(^([\s\S]*{0})? *{1} *({0}[\s\S]*)?$)", regexFor({&attribute.separator, 1}),
                                          regexFor(attribute.values[key.second]))}
                : textsWithin(attribute, key.second);
        std::string constants;
        for (const std::string& text : texts)
            constants += fmt::format("          <Constant dataType=\"string\">{}</Constant>\n", constantText(text));
        fields += filled(kFlag, {{"flag", flag},
                                 {"function", attribute.isSet() ? "matches" : "isIn"},
                                 {"name", xmlText(attribute.name)},
                                 {"constants", constants}});
    }
    return fields.empty() ? fields
                          : fmt::format("  <TransformationDictionary>\n{}  </TransformationDictionary>\n", fields);
}

// Writes nodes and rules, each as an element with its predicate and counts.
class Elements {
public:
    explicit Elements(Speller& speller) : speller_(speller) {}

    void open(std::string_view element, std::span<const Condition> conditions, const Answer& answer, bool isLeaf) {
        const double weight = weightOf(answer.counts);
        line(fmt::format(R"(<{} score="{}" recordCount="{}">)", element, speller_.answer(answer), numberText(weight)));
        ++level_;
        if (!answer.note.empty())
            line(fmt::format(R"(<Extension name="note" value="{}"/>)", xmlText(oneLine(answer.note))));
        const std::string predicate = speller_.all(conditions);
        for (std::size_t start = 0; start < predicate.size();) {
            const std::size_t end = std::min(predicate.find('\n', start), predicate.size());
            const auto tag = std::string_view(predicate).substr(start, end - start);
            level_ -= tag.starts_with("</") ? 1 : 0;
            line(tag);
            level_ += tag.starts_with("<Compound") ? 1 : 0;
            start = end + 1;
        }
        for (Code code = 0; isLeaf && !answer.number && weight > 0 && code < std::ssize(answer.counts); ++code) {
            line(fmt::format(R"(<ScoreDistribution value="{}" recordCount="{}"/>)", speller_.answer({.label = code}),
                             numberText(answer.counts[code])));
        }
    }

    void close(std::string_view element) {
        --level_;
        line(fmt::format("</{}>", element.substr(0, element.find(' '))));
    }

    std::string text;

private:
    void line(std::string_view tag) { text.append(2 * level_, ' ').append(tag) += '\n'; }

    Speller& speller_;
    std::size_t level_ = 2;
};

std::string treeOf(const ExportSubject& subject, Speller& speller, const Job& job) {
    const Model& model = subject.model;
    Elements elements(speller);
    const auto write = [&](const Step& step) {
        if (step.kind != Step::Kind::Close)
            elements.open("Node", step.guard, step.answer, step.kind == Step::Kind::Give);
        if (step.kind != Step::Kind::Open) elements.close("Node");
    };
    Answer root = answerAt(subject, kRoot);
    root.note = {};
    elements.open("Node", {}, root, false);
    model.tree().depth() <= kDeepest ? forEachStepAsGrown(subject, job, write)
                                     : forEachStep(subject, kDeepest, job, write);
    elements.close("Node");
    return std::move(elements.text);
}

std::string ruleSetOf(const ExportSubject& subject, Speller& speller, const Job& job) {
    Elements elements(speller);
    std::string fallback;
    forEachListedRule(subject, job, [&](const ListedRule& rule) {
        if (rule.isDefault) fallback = speller.answer(rule.answer);
        // The default is a rule too, so that it has its counts.
        elements.open(fmt::format("SimpleRule id=\"{}\"", rule.number), rule.conditions, rule.answer, true);
        elements.close("SimpleRule");
    });
    return fmt::format(
        "    <RuleSet defaultScore=\"{}\">\n    <RuleSelectionMethod criterion=\"firstHit\"/>\n{}    </RuleSet>\n",
        fallback, elements.text);
}

}  // namespace

std::string writePmml(const ExportSubject& subject, const Job& job) {
    const Schema& schema = subject.model.schema();
    const Attribute& target = schema[schema.target()];
    Speller speller(pmmlSyntax(), subject.model);
    speller.newName(target.name);
    const bool isTree = subject.model.rules() == nullptr;
    const std::string body = isTree ? treeOf(subject, speller, job) : ruleSetOf(subject, speller, job);
    std::string fields;
    std::string uses;
    for (const int attribute : speller.attributes()) {
        fields += fieldOf(schema[attribute]);
        uses += fmt::format("      <MiningField name=\"{}\"{}/>\n", xmlText(schema[attribute].name),
                            schema[attribute].isNominal() ? " invalidValueTreatment=\"asMissing\"" : "");
    }
    uses += fmt::format("      <MiningField name=\"{}\" usageType=\"target\"/>\n", xmlText(target.name));
    return filled(kPmmlDocument, {{"about", xmlText(oneLine(joined(subject.about, " ")))},
                                  {"fields", fields + fieldOf(target)},
                                  {"derived", derivedFieldsOf(speller)},
                                  {"model", isTree ? "TreeModel" : "RuleSetModel"},
                                  {"name", xmlText(oneLine(subject.name))},
                                  {"manner", isTree ? " missingValueStrategy=\"none\"" : ""},
                                  {"function", target.isNumber() ? "regression" : "classification"},
                                  {"type", target.isNumber() ? R"(optype="continuous" dataType="double")"
                                                             : R"(optype="categorical" dataType="string")"},
                                  {"uses", uses},
                                  {"output", speller.newName("prediction")},
                                  {"body", body}});
}

}  // namespace coppice::exporting
