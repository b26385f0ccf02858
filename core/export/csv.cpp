#include <fmt/core.h>

#include <algorithm>

#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "core/export/csv_text.h"
#include "core/export/quoting.h"
#include "core/export/walk.h"
#include "core/export/writers.h"
#include "core/model/joint.h"
#include "core/model/phrases.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

// A spreadsheet would compute =1+1, and make a number or a date of 007 or 1-2.
std::string textCell(std::string_view text) {
    const std::string line = oneLine(text);
    const std::size_t first = line.find_first_not_of(' ');
    if (first == std::string::npos) return {};
    const bool isMisread = line.find_first_of("=+-@0123456789") == first;
    return csvCell(isMisread ? '\'' + line : line);
}

// The cases, confidence and lift of a rule, given the classes of all the cases.
std::string statisticsOf(std::span<const double> counts, Code label, std::span<const double> all) {
    const double cases = weightOf(counts);
    if (cases <= 0) return ",0,,";
    const double confidence = counts[label] / cases;
    const double prior = all.empty() ? 0 : all[label] / weightOf(all);
    return fmt::format(",{},{:.4f},{}", countText(cases), confidence,
                       prior > 0 ? fmt::format("{:.4f}", confidence / prior) : "");
}

std::string statisticsOf(const Answer& answer, std::span<const double> counts, std::span<const double> all) {
    if (!answer.number) return statisticsOf(counts, answer.label, all);
    const Moments moments = Moments::in(counts);
    if (moments.weight <= 0) return ",0,,";
    return fmt::format(",{},{},{}", countText(moments.weight), numberText(moments.mean()),
                       numberText(moments.rootMeanSquare(*answer.number)));
}

std::string headingsFor(std::string_view use, const Model& model) {
    return model.predictsNumber() ? fmt::format(",{0} cases,{0} mean,{0} RMSE", use)
                                  : fmt::format(",{0} cases,{0} confidence,{0} lift", use);
}

}  // namespace

std::string writeCsv(const ExportSubject& subject, const Job& job) {
    const Schema& schema = subject.model.schema();
    const std::vector<int> attributes = subject.model.attributesUsed();
    // Excel needs the byte order mark to read UTF-8.
    std::string text = "\uFEFFrule";
    for (const int attribute : attributes) (text += ',') += textCell(schema[attribute].name);
    const bool isJoint = subject.model.treePredicts() && hasJoint(subject.model.tree());
    if (isJoint) text += ",tests on several columns";
    text += fmt::format(",{}{}{},name,note\n", textCell(schema[schema.target()].name),
                        headingsFor("training", subject.model),
                        subject.validationCounts ? headingsFor("validation", subject.model) : "");
    forEachListedRule(subject, job, [&](const ListedRule& rule) {
        // A translated phrase may start with a value from the data.
        std::vector<std::string> cells(attributes.size());
        std::vector<Condition> joint;
        for (const Condition& condition : rule.conditions) {
            if (condition.joint() != nullptr) {
                joint.push_back(condition);
                continue;
            }
            cells[std::ranges::lower_bound(attributes, condition.attribute) - attributes.begin()] =
                textCell(wordingOf(condition, schema).fullPhrase());
        }
        if (isJoint) cells.push_back(textCell(conditionsText(joint, schema)));
        const Answer& answer = rule.answer;
        cells.push_back(answer.number ? numberText(*answer.number)
                                      : csvCell("is " + valueWord(schema.classes()[answer.label])));
        text += fmt::format("{},{}{}", rule.isDefault ? "default" : std::to_string(rule.number), joined(cells, ","),
                            statisticsOf(answer, answer.counts, subject.model.tree().counts(kRoot)));
        if (subject.validationCounts) text += statisticsOf(answer, answer.validation, subject.validationClasses);
        text += fmt::format(",{},{}\n", textCell(answer.name), textCell(answer.note));
    });
    return text;
}

}  // namespace coppice::exporting
