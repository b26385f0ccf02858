#include "core/model/explain.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/model/answer_wording.h"
#include "core/model/ensemble_wording.h"
#include "core/model/joint_wording.h"
#include "core/model/mixing.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"
#include "core/model/rule_questions.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

// "a and b and c"
template <typename Parts>
std::string chained(const Parts& parts) {
    if (parts.empty()) return {};
    std::string text = *parts.begin();
    for (auto part = std::next(parts.begin()); part != parts.end(); ++part) text = say("{} and {}", text, *part);
    return text;
}

// "a", "a and b", "a; b; and c". A part may hold commas and an "and" of its own.
std::string allOf(const std::vector<std::string>& parts) {
    if (parts.size() <= 2) return chained(parts);
    return say("{}; and {}", fmt::to_string(fmt::join(parts.begin(), parts.end() - 1, "; ")), parts.back());
}

std::string causeOf(const Model& model, std::span<const Condition> conditions, const Table& table, Row row,
                    Groups groups) {
    std::vector<std::string> facts;
    for (const Condition& condition : conditions) {
        if (const JointOutcome* joint = condition.joint()) {
            facts.push_back(factOf(*joint, table, row, model.schema()));
            continue;
        }
        Wording wording = wordingOf(condition, model.schema());
        const Attribute& attribute = model.schema()[condition.attribute];
        const std::string value = oneLine(table.text(row, condition.attribute));
        const std::string own = say("is {}", value);
        if (groups == Groups::OwnValue && attribute.isNominal() && wording.phrase != own)
            wording.phrase = attribute.hasRuns() ? say("{} (it is {})", wording.phrase, value) : own;
        const bool isUnknown = table.column(condition.attribute).isUnknown(row);
        facts.push_back(wording.attribute + ' ' + (isUnknown ? words("is unknown") : wording.phrase));
    }
    return facts.empty() ? words("For every case") : say("Because {}", allOf(facts));
}

std::string reasonAt(const Model& model, int leaf, const Table& table, Row row, Groups groups) {
    const std::string support = model.marks(model.tree()[leaf].id).answer()
                                    ? words("set by hand")
                                    : say("training: {}", supportText(model, leaf, model.tree().counts(leaf)));
    return fmt::format("{}, {} ({}).", causeOf(model, pathConditions(model.tree(), leaf), table, row, groups),
                       conclusionText(model, leaf), support);
}

std::string dividedReason(const Model& model, const Table& table, Row row, const std::vector<LeafShare>& leaves,
                          const Prediction& prediction) {
    const Tree& tree = model.tree();
    std::set<int> passed;
    std::set<std::string> undecided;
    std::set<std::string> causes;
    for (const LeafShare& leaf : leaves) {
        for (int step = tree[leaf.place].parent; step != kNoParent && passed.insert(step).second;
             step = tree[step].parent) {
            const Split& split = *tree[step].split;
            if (split.softShare(table, row))
                causes.insert(say("{} near the threshold {}", testedNames(split, model.schema()),
                                  numberText(std::get<ThresholdTest>(split.test).cuts.front())));
            if (split.branch(table, row) != kEveryBranch) continue;
            for (const int attribute : split.attributes()) {
                if (jointOf(split.test) == nullptr || table.column(attribute).isUnknown(row))
                    undecided.insert(oneLine(model.schema()[attribute].name));
            }
            if (undecided.empty()) undecided.insert(testedNames(split, model.schema()));
        }
    }
    if (!undecided.empty()) causes.insert(say("{} unknown or new", chained(undecided)));
    return say("With {}, the case is shared among {} rules. Together they give {}.", chained(causes), leaves.size(),
               mixtureText(model, prediction));
}

std::string sentenceFor(const Model& model, const Alternative& alternative, std::string_view verdict) {
    std::vector<std::string> changes;
    for (const Condition& change : alternative.changes) {
        const Wording wording = wordingOf(change, model.schema());
        changes.push_back(wording.attribute + ' ' + wording.phrase);
    }
    return say("If instead {}, then {}.", allOf(changes), verdict);
}

}  // namespace

std::string ruleReason(const Model& model, int place, const Table& table, Row row, Groups groups) {
    const RuleSet& rules = *model.rules();
    const bool isDefault = place == rules.defaultPlace();
    const Code label = rules.label(place);
    return say(
        "{}, {} ({}; training: {}).",
        isDefault ? words("Because no rule holds") : causeOf(model, rules.rules[place].conditions, table, row, groups),
        verdictText(model.schema(), label), ruleTitle(rules, place),
        supportText(isDefault ? rules.defaultCounts : rules.rules[place].counts, label, model.schema()));
}

Explanation explain(const Model& model, const Table& table, Row row, Groups groups) {
    if (needsMixing(table)) return mixedExplanation(model, table, row, groups);
    if (model.ensemble() != nullptr) return {predict(model, table, row).label, {}, voteReason(model, table, row)};
    if (const RuleSet* rules = model.rules()) {
        const int place = rules->placeFor(table, row);
        return {rules->label(place), {}, ruleReason(model, place, table, row, groups)};
    }
    auto leaves = leavesReached(model.tree(), table, row);
    const Prediction prediction = predict(model, table, row);
    if (prediction.isRefused) {
        const int place = *nullNodeFor(model, table, row);
        const auto conditions = pathConditions(model.tree(), place);
        std::string reason = place == kRoot
                                 ? words("There is no answer.")
                                 : say("{}, there is no answer.", causeOf(model, conditions, table, row, groups));
        return {prediction.label, {{place}}, reason + nullRemark(model, table, row), {}, true};
    }
    std::string reason = leaves.size() == 1 ? reasonAt(model, leaves.front().place, table, row, groups)
                                            : dividedReason(model, table, row, leaves, prediction);
    reason += nullRemark(model, table, row);
    std::string number;
    if (model.predictsNumber())
        number = leaves.size() == 1 ? answerText(model, leaves.front().place) : roundedText(model, prediction.number);
    return {prediction.label, std::move(leaves), std::move(reason), std::move(number)};
}

std::optional<Alternative> smallestChange(const Model& model, const Table& table, Row row, const Job& job) {
    const std::vector<int> partial = mixedAttributes(model, table, row);
    if (model.ensemble() != nullptr || (model.rules() != nullptr && !partial.empty())) return std::nullopt;
    if (const RuleSet* rules = model.rules()) {
        auto change = smallestChange(*rules, table, row, job);
        if (!change) return std::nullopt;
        Alternative found{.changes = std::move(change->changes)};
        found.sentence = sentenceFor(model, found, verdictText(model.schema(), change->label));
        return found;
    }
    const Prediction prediction = predict(model, table, row);
    const double present = model.predictsNumber() ? prediction.number : prediction.label;
    std::vector<int> unsettled = partial;
    if (const auto place = prediction.isRefused ? nullNodeFor(model, table, row) : std::nullopt;
        place && model.tree()[*place].split)
        unsettled.push_back(model.tree()[*place].split->attribute());
    std::optional<Alternative> best;
    std::tuple<std::size_t, double, double> least;
    forEachRule(model.tree(), [&](int leaf, const std::vector<Condition>& conditions) {
        job.throwIfCancelled();
        if (refusesAt(model, leaf) || (model.answer(leaf) == present && !prediction.isRefused)) return;
        if (!std::ranges::all_of(conditions, &Condition::canHold)) return;
        const auto fails = [&](const Condition& condition) {
            // A value that is refused or partial goes the way of unknown values only in appearance.
            return !condition.holdsFor(table, row) || std::ranges::count(unsettled, condition.attribute) > 0;
        };
        std::size_t changes = 0;
        double distance = 0;
        for (const Condition& condition : conditions) {
            if (!fails(condition)) continue;
            ++changes;
            distance += distanceTo(condition, table, row);
        }
        const std::tuple size(changes, distance, -model.tree().weight(leaf));
        if (best && size >= least) return;
        least = size;
        best = Alternative{leaf};
        std::ranges::copy_if(conditions, std::back_inserter(best->changes), fails);
    });
    if (best) best->sentence = sentenceFor(model, *best, conclusionText(model, best->leaf));
    return best;
}

}  // namespace coppice
