#include "core/project/comparison.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/value_text.h"
#include "core/model/answer_wording.h"
#include "core/model/joint.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"
#include "core/model/runs.h"
#include "core/model/wording.h"
#include "core/project/carry_over.h"

namespace coppice {
namespace {

// A test with names in place of codes.
std::vector<std::pair<std::string_view, int>> valuesOf(const GroupTest& test, const Schema& schema) {
    std::vector<std::pair<std::string_view, int>> named;
    named.reserve(test.values.size());
    for (std::size_t i = 0; i < test.values.size(); ++i)
        named.emplace_back(schema[test.attribute].values[test.values[i]], test.outcomes[i]);
    std::ranges::sort(named);
    return named;
}

std::vector<std::pair<std::string_view, int>> valuesOf(const Test& test, const Schema& schema) {
    if (const auto* groups = std::get_if<GroupTest>(&test)) return valuesOf(*groups, schema);
    if (const auto* item = std::get_if<ItemTest>(&test))
        return valuesOf(GroupTest{item->attribute, {item->item}, {0}}, schema);
    GroupTest listed{std::get<RunTest>(test).attribute};
    const auto outcomes = outcomesByCode(std::get<RunTest>(test));
    for (Code code = 0; code < std::ssize(outcomes); ++code) {
        if (outcomes[code] == kUnknownOutcome) continue;
        listed.values.push_back(code);
        listed.outcomes.push_back(outcomes[code]);
    }
    return valuesOf(listed, schema);
}

bool routeAlike(const Split& a, const Schema& ofA, const Split& b, const Schema& ofB) {
    const Joint* one = jointOf(a.test);
    const Joint* other = jointOf(b.test);
    if (one != nullptr || other != nullptr) {
        const auto addAlike = [&](const Addend& x, const Addend& y) {
            return x.coefficient == y.coefficient && ofA[x.attribute].name == ofB[y.attribute].name;
        };
        const auto sayAlike = [&](const Clause& x, const Clause& y) {
            return x.outcome == y.outcome && routeAlike(x.question, ofA, y.question, ofB);
        };
        return one != nullptr && other != nullptr && a.unknownBranch == b.unknownBranch && one->kind == other->kind &&
               one->cut == other->cut && std::ranges::equal(one->addends, other->addends, addAlike) &&
               std::ranges::equal(one->clauses, other->clauses, sayAlike);
    }
    const Attribute& tested = ofA[a.attribute()];
    if (tested.name != ofB[b.attribute()].name || tested.type != ofB[b.attribute()].type ||
        a.unknownBranch != b.unknownBranch || a.band != b.band)
        return false;
    if (tested.isNumber()) return std::get<ThresholdTest>(a.test).cuts == std::get<ThresholdTest>(b.test).cuts;
    return valuesOf(a.test, ofA) == valuesOf(b.test, ofB);
}

std::vector<bool> rowsAmong(const Sample& one, const Sample& other, Cases Sample::* use) {
    std::vector<bool> isAmong(one.table.whole().rowCount());
    for (const Sample* sample : {&one, &other}) {
        for (const Row row : (sample->*use).rows) isAmong[sample->table.wholeRow(row)] = true;
    }
    return isAmong;
}

// Numbers that differ only by the rounding of their sums are the same.
bool areAlike(double one, double other) {
    return std::abs(one - other) <= 1e-14 * std::abs(one);
}

bool giveAlike(const Model& first, int a, const Model& second, int b) {
    if (first.predictsNumber() != second.predictsNumber()) return false;
    if (first.predictsNumber()) return areAlike(first.answer(a), second.answer(b));
    return first.schema().classes()[first.label(a)] == second.schema().classes()[second.label(b)];
}

// What a model gives for every row: a number, or a class's code.
std::vector<double> answersOf(const NamedModel& named, const Job& job) {
    if (named.model.predictsNumber()) return predictNumbers(named.model, named.data().table.whole(), job);
    const auto labels = predictLabels(named.model, named.data().table.whole(), job);
    return {labels.begin(), labels.end()};
}

}  // namespace

std::vector<Divergence> divergences(const Model& first, const Model& second, BelowShifts below) {
    using enum Divergence::Kind;
    if (!first.treePredicts() || !second.treePredicts()) return {};

    std::vector<Divergence> found;
    std::vector<std::pair<int, int>> pairs{{kRoot, kRoot}};
    for (std::size_t next = 0; next < pairs.size(); ++next) {
        const auto [a, b] = pairs[next];
        const Node& one = first.tree()[a];
        const Node& other = second.tree()[b];
        if (one.isLeaf() != other.isLeaf()) {
            found.push_back({a, b, one.isLeaf() ? OnlySecondSplits : OnlyFirstSplits});
        } else if (one.isLeaf()) {
            if (!giveAlike(first, a, second, b)) found.push_back({a, b, OtherClass});
        } else {
            if (!routeAlike(*one.split, first.schema(), *other.split, second.schema())) {
                found.push_back({a, b, OtherSplit});
                const bool isShift =
                    one.childCount == other.childCount &&
                    first.schema()[one.split->attribute()].name == second.schema()[other.split->attribute()].name;
                if (!isShift || below == BelowShifts::Stop) continue;
            }
            for (int branch = 0; branch < one.childCount; ++branch)
                pairs.emplace_back(one.firstChild + branch, other.firstChild + branch);
        }
    }
    return found;
}

Comparison compareOnCases(const NamedModel& first, const NamedModel& second, const Job& job) {
    const Sample& a = first.data();
    const Sample& b = second.data();
    const Row rows = a.table.whole().rowCount();
    if (!hasSameTarget(first.model, b.table)) throw Error(words("These models predict different columns."));
    if (rows != b.table.whole().rowCount()) throw Error(words("These models read different cases from the data."));
    const auto firstAnswers = answersOf(first, job.step(0, 0.5));
    const auto secondAnswers = answersOf(second, job.step(0.5, 1));
    const auto isHidden = rowsAmong(a, b, &Sample::test);
    const auto isLearned = rowsAmong(a, b, &Sample::training);
    const auto& firstClasses = first.model.schema()[first.model.schema().target()].values;
    const auto& secondClasses = second.model.schema()[second.model.schema().target()].values;
    const Column& firstTruth = a.table.column(a.table.schema().target());
    const Column& secondTruth = b.table.column(b.table.schema().target());
    const auto weights = a.table.whole().weights();

    Comparison comparison{.isOfNumbers = first.model.predictsNumber()};
    for (Row row = 0; row < rows; ++row) {
        if (isHidden[row]) continue;
        ++comparison.cases;
        const double one = firstAnswers[row];
        const double other = secondAnswers[row];
        Disagreement found{.row = row, .isUnseen = !isLearned[row]};
        std::pair<bool, bool> isRight;
        if (comparison.isOfNumbers) {
            if (areAlike(one, other)) continue;
            found.firstNumber = one;
            const double lead = std::abs(other - firstTruth.numbers()[row]) - std::abs(one - firstTruth.numbers()[row]);
            isRight = {lead > 0, lead < 0};
        } else {
            found.first = static_cast<Code>(one);
            found.second = static_cast<Code>(other);
            found.firstRefuses = refuses(first.model, a.table.whole(), row);
            const bool secondRefuses = refuses(second.model, b.table.whole(), row);
            if (found.firstRefuses == secondRefuses &&
                (secondRefuses || firstClasses[found.first] == secondClasses[found.second]))
                continue;
            isRight = {!found.firstRefuses && found.first == firstTruth.codes()[row],
                       !secondRefuses && found.second == secondTruth.codes()[row]};
        }
        comparison.disagreements.push_back(found);
        if (isLearned[row]) continue;
        const double weight = weights.empty() ? 1 : std::fmax(weights[row], 0);
        if (isRight.first) comparison.onlyFirstRight += weight;
        if (isRight.second) comparison.onlySecondRight += weight;
    }
    return comparison;
}

std::string decisionText(const Model& model, int place) {
    const Node& node = model.tree()[place];
    if (node.isLeaf()) return say("gives {}", answerText(model, place));
    return say("splits: {}", nodeText(model, node.firstChild));
}

std::string comparisonText(const Comparison& comparison, std::string_view first, std::string_view second) {
    const std::string cases = counted(comparison.cases, "case", "cases");
    if (comparison.disagreements.empty()) return say("They agree on all {}.", cases);
    const std::string text = say("They disagree on {} of {}.", groupedText(comparison.disagreements.size()), cases);
    const auto unseen = std::ranges::count(comparison.disagreements, true, &Disagreement::isUnseen);
    if (unseen == 0) return text + ' ' + words("All of those were learned from, so they do not show which is better.");
    const std::string firstRight = groupedText(comparison.onlyFirstRight);
    const std::string secondRight = groupedText(comparison.onlySecondRight);
    return text + ' ' +
           (comparison.isOfNumbers
                ? say("Of the {} that neither learned from, “{}” is nearer on {} and “{}” on {}.", groupedText(unseen),
                      oneLine(first), firstRight, oneLine(second), secondRight)
                : say("Of the {} that neither learned from, “{}” gets {} right and “{}” {}.", groupedText(unseen),
                      oneLine(first), firstRight, oneLine(second), secondRight));
}

}  // namespace coppice
