#include "core/model/check.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/counts.h"
#include "core/model/joint.h"

namespace coppice {
namespace {

void require(bool holds, const char* rule) {
    if (!holds) throw Error(words(rule));
}

template <typename Range>
bool ascends(const Range& range) {
    return std::ranges::adjacent_find(range, std::greater_equal{}) == range.end();
}

void check(const ThresholdTest& test, const Attribute& attribute) {
    constexpr double kFarthestDate = 9e11;  // the years of std::chrono end soon after
    require(attribute.isNumber(), forWords("A threshold needs an attribute of numbers or dates."));
    for (const double cut : test.cuts) {
        require(std::isfinite(cut), forWords("A threshold must be a finite number."));
        require(attribute.type == AttributeType::Numeric || std::abs(cut) < kFarthestDate,
                forWords("A threshold is not a date or time."));
    }
    require(ascends(test.cuts), forWords("Thresholds must differ and be in rising order."));
}

void checkOutcomes(std::vector<int> groups) {
    std::ranges::sort(groups);
    const auto distinct = std::ranges::unique(groups).begin() - groups.begin();
    require(distinct > 0 && groups.front() == 0 && groups[distinct - 1] == distinct - 1,
            forWords("Each group needs at least one value."));
}

void check(const RunTest& test, const Attribute& attribute) {
    require(attribute.hasRuns(), forWords("This test needs an attribute with an order or a hierarchy."));
    require(test.bounds.size() == test.outcomes.size() + 1 && test.bounds.front() == 0 && ascends(test.bounds) &&
                test.bounds.back() == std::ssize(attribute.values),
            forWords("A value can be in only one group."));
    std::vector<int> known = test.outcomes;
    std::erase(known, kUnknownOutcome);
    checkOutcomes(std::move(known));
}

void check(const ItemTest& test, const Attribute& attribute) {
    require(attribute.isSet(), forWords("A test for an item needs an attribute of sets."));
    require(test.item >= 0 && test.item < std::ssize(attribute.values), forWords("The attribute has no such item."));
}

void check(const GroupTest& test, const Attribute& attribute) {
    require(attribute.isNominal() && !attribute.hasRuns(),
            forWords("Groups of values need an attribute of plain categories."));
    require(!test.values.empty() && test.values.size() == test.outcomes.size(), forWords("Each value needs a group."));
    require(ascends(test.values), forWords("A value can be in only one group."));
    require(test.values.front() >= 0 && test.values.back() < std::ssize(attribute.values),
            forWords("A group holds a value that the attribute lacks."));
    checkOutcomes(test.outcomes);
}

void checkAgainst(const JointTest& test, const Schema& schema) {
    const Joint& joint = *test.joint;
    require(joint.addends.size() + joint.clauses.size() >= 2,
            forWords("A test on several attributes needs at least two parts."));
    require(std::isfinite(joint.cut), forWords("A threshold must be a finite number."));
    for (const auto& [attribute, coefficient] : joint.addends) {
        checkInput(attribute, schema);
        require(schema[attribute].type == AttributeType::Numeric, forWords("A sum needs attributes of plain numbers."));
        require(std::isfinite(coefficient) && coefficient != 0,
                forWords("A coefficient must be a finite number other than 0."));
    }
    for (const Clause& clause : joint.clauses) {
        checkTest(clause.question, schema);
        require(clause.question.outcomeCount() == 2, forWords("Each part of a test needs two outcomes."));
    }
    require(joint.kind != Joint::Kind::FirstKnown || joint.clauses.front().outcome == 0,
            forWords("A test with surrogates keeps the order of its outcomes."));
}

void checkAgainst(const auto& test, const Schema& schema) {
    check(test, schema[test.attribute]);
}

}  // namespace

GroupTest groupTest(int attribute, const std::vector<std::vector<Code>>& groups) {
    std::vector<std::pair<Code, int>> entries;
    for (int outcome = 0; outcome < std::ssize(groups); ++outcome) {
        for (const Code code : groups[outcome]) entries.emplace_back(code, outcome);
    }
    std::ranges::sort(entries);
    GroupTest test{attribute};
    for (const auto& [code, outcome] : entries) {
        test.values.push_back(code);
        test.outcomes.push_back(outcome);
    }
    return test;
}

void checkInput(int attribute, const Schema& schema) {
    require(attribute >= 0 && attribute < schema.size(), forWords("There is no such attribute."));
    if (schema[attribute].role != Role::Input) {
        throw Error(say("\"{}\" is not an input, so it cannot be tested.", schema[attribute].name));
    }
}

void checkTest(const Split& split, const Schema& schema) {
    checkInput(split.attribute(), schema);
    std::visit([&](const auto& test) { checkAgainst(test, schema); }, split.test);
    require(split.unknownBranch >= kEveryBranch && split.unknownBranch <= split.outcomeCount(),
            forWords("Unknown values are sent to a branch that is not there."));
    require(split.branchCount() >= 2, forWords("A split needs at least two branches."));
    if (!split.band) return;
    const auto* test = std::get_if<ThresholdTest>(&split.test);
    require(test != nullptr && test->cuts.size() == 1 && split.branchCount() == 2 &&
                schema[test->attribute].type == AttributeType::Numeric,
            forWords("Only a two-way threshold on plain numbers can be soft."));
    const auto [lower, upper] = *split.band;
    require(lower <= test->cuts[0] && test->cuts[0] <= upper && std::isfinite(2 * (upper - lower)),
            forWords("A soft threshold must lie within its band."));
}

void checkShares(const Split& split) {
    if (split.unknownBranch != kEveryBranch) return;
    const double sum = weightOf(split.shares);
    require(std::ssize(split.shares) == split.branchCount() && std::ranges::min(split.shares) >= 0 &&
                std::abs(sum - 1) < 1e-6,
            forWords("A split that divides cases needs a share for each branch, adding up to 1."));
}

}  // namespace coppice
