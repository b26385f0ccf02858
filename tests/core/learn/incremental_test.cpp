#include "core/learn/incremental.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/base/error.h"
#include "core/learn/presets.h"
#include "tests/support/random_table.h"

namespace coppice {
namespace {

testing::AssertionResult areOneTree(const Tree& one, const Tree& other) {
    if (one.size() != other.size()) return testing::AssertionFailure() << one.size() << " nodes, not " << other.size();
    const auto isNear = [](double a, double b) { return std::abs(a - b) < 1e-9; };
    for (int place = 0; place < one.size(); ++place) {
        if (one[place].childCount != other[place].childCount ||
            (one[place].split && *one[place].split != *other[place].split) ||
            !std::ranges::equal(one.counts(place), other.counts(place), isNear))
            return testing::AssertionFailure() << "at node " << place;
    }
    return testing::AssertionSuccess();
}

// Starts from `first` cases. The batch tree is grown from the same ones in the table's order.
void expectBatchTrees(const test::TableRecipe& recipe, const Options& options, std::size_t first, std::size_t step) {
    const Table table = test::randomTable(recipe);
    std::vector<Row> order = labelledCases(table).rows;
    std::shuffle(order.begin(), order.end(), std::mt19937_64(recipe.seed));
    const auto between = [&](std::size_t from, std::size_t to) {
        std::vector<Row> rows(order.data() + from, order.data() + to);
        std::ranges::sort(rows);
        Cases cases;
        for (const Row row : rows) cases.add(row, recipe.weighted ? table.weights()[row] : 1);
        return cases;
    };
    IncrementalTree growing(learn(table, between(0, first), {options}).tree(), table, between(0, first), {options});
    for (std::size_t size = first; size + step <= order.size(); size += step) {
        growing.add(between(size, size + step));
        ASSERT_TRUE(areOneTree(growing.tree(), learn(table, between(0, size + step), {options}).tree()))
            << "seed " << recipe.seed << ", " << size + step << " cases";
    }
}

TEST(IncrementalTree, EqualsTheBatchTreeAfterEveryCase) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        test::TableRecipe recipe = test::everyKind(70, seed % 3 == 0 ? 0 : 0.15, seed);
        recipe.classes = 2 + static_cast<int>(seed % 3);
        recipe.weighted = seed % 5 == 0;
        Options options = incrementalOptions();
        if (seed % 2 == 0) options.criterion = Criterion::Gini;
        if (seed % 4 == 1) options.nominalTests = NominalTests::EachValue;
        expectBatchTrees(recipe, options, 1, 1);
    }
}

TEST(IncrementalTree, BreaksTiesAsTheBatchTreeDoes) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        expectBatchTrees({.rows = 80,
                          .numeric = {2, 2, 3},
                          .nominal = {2, 2, 9},
                          .missing = seed % 2 == 0 ? 0.2 : 0,
                          .noise = 0.5,
                          .seed = seed},
                         incrementalOptions(), 1, 1);
    }
}

TEST(IncrementalTree, KeepsAThresholdOnlyWhileNoOtherCutIsAsGood) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        expectBatchTrees({.rows = 160,
                          .numeric = {0, 12},
                          .nominal = {},
                          .classes = 2 + static_cast<int>(seed % 2),
                          .missing = seed % 3 == 0 ? 0 : 0.1,
                          .noise = 0.3,
                          .seed = seed,
                          .times = 1},
                         incrementalOptions(), 100, 1);
    }
}

TEST(IncrementalTree, TakesManyCasesAtOnceAndLargeTrees) {
    expectBatchTrees(test::everyKind(300, 0.1, 3), incrementalOptions(), 5, 20);
    expectBatchTrees({.rows = 17'003, .numeric = {0, 0}, .nominal = {3}, .noise = 0}, incrementalOptions(), 17'000, 1);
}

TEST(IncrementalTree, SoonSearchesLittleMoreThanTheTestsOnThePath) {
    const Table table = test::randomTable({.rows = 1040, .numeric = std::vector<int>(20), .nominal = {}, .noise = 0});
    Cases cases = labelledCases(table);
    cases.rows.resize(1000);
    const Method method{incrementalOptions()};
    IncrementalTree growing(learn(table, cases, method).tree(), table, cases, method);
    std::vector<std::size_t> cells;
    cells.reserve(40);
    for (Row row = 1000; row < 1040; ++row) {
        growing.add(Cases{{row}});
        cells.push_back(growing.cellsSearched());
    }
    std::ranges::sort(cells);
    EXPECT_LT(cells[20], 20 * 1000 / 2) << "half of what the root alone takes in a batch";
}

TEST(IncrementalTree, HandsItsFloorsOnToTheSameTreeOnly) {
    const Table table = test::randomTable({.rows = 402, .numeric = std::vector<int>(10), .nominal = {}, .noise = 0});
    Cases cases = labelledCases(table);
    cases.rows.resize(400);
    const Method method{incrementalOptions()};
    IncrementalTree first(learn(table, cases, method).tree(), table, cases, method);
    first.add(Cases{{400}});
    cases.add(400, 1);
    const auto cellsWith = [&](const Floors& floors) {
        IncrementalTree next(first.tree(), table, cases, method, &floors);
        next.add(Cases{{401}});
        EXPECT_TRUE(areOneTree(next.tree(), learn(table, labelledCases(table), method).tree()));
        return next.cellsSearched();
    };
    EXPECT_LE(cellsWith(first.floors()) + 9 * 400,
              cellsWith({Tree(TreeDraft(first.tree().counts(kRoot))), first.floors().nodes}));
}

TEST(IncrementalTree, IsUnchangedIfCancelledAndRefusesOtherMethods) {
    const Table table = test::randomTable({});
    const Cases cases{{0, 1, 2, 3, 4, 5}};
    const Tree tree = learn(table, cases, {incrementalOptions()}).tree();
    IncrementalTree growing(tree, table, cases, {incrementalOptions()});
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(growing.add(Cases{{6}}, Job(stop.get_token())), Cancelled);
    EXPECT_TRUE(growing.tree().isSameAs(tree));
    EXPECT_THROW(IncrementalTree(tree, table, cases, {presetNamed("c45").options}), Error);
}

}  // namespace
}  // namespace coppice
