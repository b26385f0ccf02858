#include "core/export/text.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/export/walk.h"
#include "core/export/writers.h"
#include "core/model/answer_wording.h"
#include "core/model/ensemble.h"
#include "core/model/ensemble_wording.h"
#include "core/model/node_conditions.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

constexpr int kDeepestIndent = 40;

std::string ensembleText(const Model& model) {
    const Ensemble& ensemble = *model.ensemble();
    std::string text = votingText(model) + '\n';
    const auto out = std::back_inserter(text);
    for (int member = 0; member < std::ssize(ensemble.members); ++member)
        fmt::format_to(out, "\n{}\n{}", memberTitle(ensemble, member), treeText(ensemble.members[member].model));
    fmt::format_to(out, "\n{}\n", words("Importance"));
    for (const Importance& each : importances(ensemble))
        fmt::format_to(out, "{:5.1f}%  {}\n", 100 * each.share, oneLine(model.schema()[each.attribute].name));
    if (!ensemble.outOfBag.empty()) fmt::format_to(out, "\n{}\n", outOfBagText(model));
    return text;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> innerNotes(const Model& model) {
    std::vector<std::pair<std::string, std::string>> notes;
    if (model.rules() != nullptr) return notes;
    for (const auto& [id, marks] : model.marks()) {
        const auto place = model.tree().placeOf(id);
        if (marks.note.empty() || !place || model.tree()[*place].isLeaf()) continue;
        const std::string where = conditionsText(pathConditions(model.tree(), *place), model.schema());
        notes.emplace_back(where.empty() ? words("all cases") : say("cases where {}", where), oneLine(marks.note));
    }
    return notes;
}

std::string exporting::writeText(const ExportSubject& subject, const Job& job) {
    const Schema& schema = subject.model.schema();
    std::string text;
    const auto out = std::back_inserter(text);
    for (const auto& sentences : {subject.about, readingAdvice(subject.model)}) {
        for (const std::string& sentence : sentences) text += oneLine(sentence) + '\n';
    }
    forEachListedRule(subject, job, [&](const ListedRule& rule) {
        const Answer& answer = rule.answer;
        text += '\n' + (rule.isDefault ? say("Default") : say("Rule {}", rule.number));
        if (!answer.name.empty()) text += ": " + oneLine(answer.name);
        text += " (" + say("training: {}", supportOf(answer, answer.counts));
        if (!answer.validation.empty()) text += "; " + say("validation: {}", supportOf(answer, answer.validation));
        if (answer.isByHand) (text += "; ") += answer.number ? words("number set by hand") : words("class set by hand");
        text += ")\n";
        std::string_view lead = rule.isDefault ? words("OTHERWISE") : words("ALWAYS");
        if (!rule.conditions.empty()) {
            fmt::format_to(out, "  {:<4} {}\n", words("IF"),
                           conditionsText(rule.conditions, schema, fmt::format("\n  {:<4} ", words("AND"))));
            lead = words("THEN");
        }
        fmt::format_to(out, "  {} {}\n", lead, conclusionOf(answer, schema));
        if (!answer.note.empty()) fmt::format_to(out, "  {}\n", say("Note: {}", oneLine(answer.note)));
    });
    for (const auto& [where, note] : innerNotes(subject.model))
        fmt::format_to(out, "\n{}\n  {}\n", say("Note on {}", where), note);
    return text;
}

std::string treeText(const Model& model) {
    if (model.ensemble() != nullptr) return ensembleText(model);
    const Tree& tree = model.tree();

    const NodeConditions conditions(tree);
    std::string text;
    forEachInOrder(tree, kRoot, [&](int place, int depth) {
        if (place == kRoot && !tree[place].isLeaf()) return;
        for (int level = 1; level < std::min(depth, kDeepestIndent); ++level) text += "|   ";
        if (depth > kDeepestIndent) text += fmt::format("[{}] ", depth);
        text += place == kRoot ? words("all cases") : wordingOf(conditions.into(place), model.schema()).text();
        if (tree[place].isLeaf()) {
            text += fmt::format(": {} ({})", answerText(model, place), supportText(model, place, tree.counts(place)));
        }
        text += '\n';
    });
    return text;
}

}  // namespace coppice
