#include "core/model/conditions.h"

#include <gmock/gmock.h>

#include "core/data/count_text.h"
#include "core/model/node_conditions.h"
#include "core/model/routing.h"
#include "core/model/wording.h"
#include "tests/support/random_splits.h"
#include "tests/support/random_table.h"
#include "tests/support/shaped_models.h"

namespace coppice {
namespace {

using test::Unknowns;

const Schema kSchema{{{"age"},
                      {"made", AttributeType::Date},
                      {"kind", AttributeType::Nominal, Role::Input, {"a", "b", "c", "d", "e", "f", "unknown"}}}};

std::string worded(const Split& split, int branch, Length length = Length::Whole) {
    return wordingOf(branchCondition(split, branch), kSchema, length).text();
}

TEST(Conditions, ACaseMeetsTheRuleOfItsLeafAndNoOther) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Table table = test::randomTable(test::everyKind(60, 0.2, seed));
        const Tree tree = test::randomlySplitModel(table, 25, Unknowns::OneBranch, seed).tree();
        std::vector<int> visited;
        forEachRule(tree, [&](int leaf, const std::vector<Condition>& conditions) {
            visited.push_back(leaf);
            ASSERT_EQ(conditions, pathConditions(tree, leaf));
            for (Row row = 0; row < table.rowCount(); ++row) {
                const bool meets =
                    std::ranges::all_of(conditions, [&](const Condition& one) { return one.holdsFor(table, row); });
                ASSERT_EQ(meets, leavesReached(tree, table, row).front().place == leaf) << "seed " << seed;
            }
        });
        EXPECT_EQ(visited, leavesInOrder(tree));
        EXPECT_EQ(std::ssize(visited), tree.leafCount());
    }
}

TEST(Conditions, ADeepChainMergesToOneForEachAttribute) {
    std::size_t longest = 0;
    forEachRule(test::chainModel(5000).tree(), [&](int /*leaf*/, const std::vector<Condition>& conditions) {
        longest = std::max(longest, conditions.size());
    });
    EXPECT_THAT(longest, testing::AllOf(testing::Ge(1U), testing::Le(2U)));
}

TEST(Conditions, ThoseOfAWideSplitAreTheSameAllAtOnceAsOneByOne) {
    constexpr int kBranches = 20;
    GroupTest groups;
    RunTest runs;
    for (Code code = 0; code < 50; ++code) {
        groups.values.push_back(code);
        groups.outcomes.push_back(code * 7 % kBranches);
        runs.bounds.push_back(code + 1);
        runs.outcomes.push_back(code == 30 ? kUnknownOutcome : code * 7 % kBranches);
    }
    for (const int unknownBranch : {3, kBranches}) {
        for (const Split& split : {Split{groups, unknownBranch}, Split{runs, unknownBranch}}) {
            TreeDraft draft{std::vector<double>(2)};
            draft.split(kRoot, split);
            const Tree tree(draft);
            const NodeConditions conditions(tree);
            for (int place = 1; place < tree.size(); ++place)
                EXPECT_EQ(conditions.into(place), conditionInto(tree, place));
        }
    }
}

TEST(Wording, CountsHaveThousandsSeparators) {
    EXPECT_EQ(counted(999, "leaf", "leaves"), "999 leaves");
    EXPECT_EQ(counted(16'090, "leaf", "leaves"), "16,090 leaves");
    EXPECT_EQ(groupedText(1'000'000), "1,000,000");
    EXPECT_EQ(groupedText(1234.56), "1,234.56");
}

TEST(Wording, Thresholds) {
    const Split split{ThresholdTest{0, {22, 47.5}}, 1};
    EXPECT_EQ(worded(split, 0), "age ≤ 22");
    EXPECT_EQ(worded(split, 1), "age > 22 and ≤ 47.5, or unknown");
    EXPECT_EQ(worded(split, 2), "age > 47.5");
    EXPECT_EQ(worded({ThresholdTest{1, {86'400}}, 0}, 0), "made ≤ 1970-01-02 or unknown");
    EXPECT_EQ(worded({ThresholdTest{0, {1}}, kEveryBranch, {0.5, 0.5}}, 0), "age ≤ 1");
}

TEST(Wording, ABranchOfTheirOwnForUnknownValues) {
    EXPECT_EQ(worded({ThresholdTest{0, {}}, 1}, 0), "age is known");
    EXPECT_EQ(worded({ThresholdTest{0, {}}, 1}, 1), "age is unknown");
    const Split all{GroupTest{2, {0, 1, 2, 3, 4, 5, 6}, {0, 0, 0, 0, 0, 0, 0}}, 1};
    EXPECT_EQ(worded(all, 0), "kind is known");
    EXPECT_EQ(worded(all, 1), "kind is unknown");
}

TEST(Wording, OnlyTheBranchForUnknownValuesReadsAnyOther) {
    const GroupTest groups{2, {0, 1, 2, 3, 4, 5, 6}, {0, 0, 0, 0, 0, 0, 1}};
    EXPECT_EQ(worded({groups, 0}, 0), "kind is any other than \"unknown\", or unknown");
    EXPECT_EQ(worded({groups, 1}, 0), "kind is a, b, c, d, e or f");
    EXPECT_EQ(worded({groups, 1}, 0, Length::Short), "kind is a, b or 4 more");
}

TEST(Wording, ARuleAccountsForValuesThatTheNodeDidNotSee) {
    const Split split{GroupTest{2, {0, 1, 2, 3, 4, 6}, {0, 1, 1, 1, 1, 1}}, 0};
    EXPECT_EQ(worded(split, 0, Length::Short), "kind is a or unknown");
    EXPECT_EQ(worded(split, 0), "kind is a or f, or unknown");
}

}  // namespace
}  // namespace coppice
