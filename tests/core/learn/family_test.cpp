#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/data/align.h"
#include "core/learn/case_choice.h"
#include "core/learn/filling.h"
#include "core/learn/grown_tree.h"
#include "core/learn/planner.h"
#include "core/learn/presets.h"
#include "core/learn/winnowing.h"
#include "core/model/predict.h"
#include "core/model/routing.h"
#include "core/prune/simple_pruners.h"
#include "core/split/all_tests.h"
#include "tests/support/random_table.h"
#include "tests/support/worked.h"

// The classic ways to stop, prune, search and treat unknown values, each against its oracle.
namespace coppice {
namespace {

using test::learnFromAll;
using test::sampleTable;
using testing::DoubleNear;
using testing::Pointwise;

Options id3With(std::initializer_list<std::pair<const char*, const char*>> changes) {
    Options options = presetNamed("id3").options;
    for (const auto& [name, value] : changes) optionNamed(name).set(options, value);
    return options;
}

int leavesOf(const char* sample, const Options& options) {
    return learnFromAll(sampleTable(sample), options).size();
}

double errorsOf(const Tree& tree, const NodeCounts& counts) {
    const auto labels = cheapestLabels(tree, {});
    double errors = 0;
    for (int place = 0; place < tree.size(); ++place) {
        if (tree[place].isLeaf()) errors += Costs().ofPredicting(labels[place], counts[place]);
    }
    return errors;
}

TEST(Stopping, FollowsGainSizeAndSignificance) {
    EXPECT_EQ(leavesOf("weather", id3With({{"min-gain", "0.24"}})), 5);
    EXPECT_EQ(leavesOf("weather", id3With({{"min-gain", "0.25"}})), 1);
    EXPECT_EQ(leavesOf("weather", id3With({{"min-gain-share", "0.26"}})), 5);
    EXPECT_EQ(leavesOf("weather", id3With({{"min-gain-share", "0.27"}})), 1);
    EXPECT_EQ(leavesOf("weather", id3With({{"min-split", "6"}})), 3);
    EXPECT_EQ(leavesOf("weather", id3With({{"stop-level", "0.95"}})), 1);
    EXPECT_EQ(learnFromAll(sampleTable("weather"), id3With({{"stop-level", "0.9"}})).tree()[kRoot].split->attribute(),
              2);
    EXPECT_EQ(leavesOf("xor", id3With({{"stop-level", "0.99"}})), 1);
}

TEST(ChiSquarePruning, KeepsAWeakTestAboveStrongOnes) {
    EXPECT_EQ(leavesOf("weather", id3With({{"prune", "chi-square"}})), 5);
    EXPECT_EQ(leavesOf("weather", id3With({{"prune", "chi-square"}, {"prune-level", "0.98"}})), 1);
}

TEST(ReducedErrorPruning, IsTheSmallestOfTheBestPrunings) {
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        const Table table = test::randomTable({.rows = 120, .noise = 0.4, .seed = seed});
        Cases growing = labelledCases(table);
        const Cases heldOut{{growing.rows.begin() + 70, growing.rows.end()}};
        growing.rows.resize(70);
        const Tree tree = learn(table, growing, {id3With({{"categories", "binary"}, {"max-depth", "3"}})}).tree();
        const auto figures = [&](const Tree& pruned) {
            return std::pair(errorsOf(pruned, countCases(pruned, table, heldOut)), pruned.leafCount());
        };
        auto best = figures(tree);
        for (unsigned cuts = 0; cuts < 1U << 7; ++cuts)
            best =
                std::min(best, figures(tree.cutAt([&](int place) { return place < 7 && (cuts >> place & 1) != 0; })));
        EXPECT_EQ(figures(prunedByHeldOut(tree, countCases(tree, table, heldOut), {})), best) << seed;
    }
}

TEST(GlobalPruning, StaysWithinItsBudget) {
    int saved = 0;
    for (std::uint64_t seed = 1; seed <= 15; ++seed) {
        const Tree tree =
            learnFromAll(test::randomTable({.rows = 500, .noise = 0.3, .seed = seed}), presetNamed("c45").options)
                .tree();
        const Tree pruned = prunedGlobally(tree);
        const double errors = errorsOf(tree, tree.counts());
        EXPECT_LE(errorsOf(pruned, pruned.counts()), errors + std::sqrt(errors * (1 - errors / 500)));
        saved += tree.leafCount() - pruned.leafCount();
    }
    EXPECT_GT(saved, 15);
}

TEST(Winnowing, DropsConstantColumnsAndKeepsTheSignal) {
    const Table table = test::randomTable({.rows = 600, .numeric = {0, 1, 0, 1}, .nominal = {1}, .noise = 0.02});
    EXPECT_THAT(winnowedOut(table, labelledCases(table), {presetNamed("c50").options}, {}),
                testing::ElementsAre(1, 3, 4));
}

TEST(Winnowing, JudgesByOneTreeForAMemberOfAnEnsemble) {
    const Table table = test::randomTable({.rows = 60, .numeric = std::vector<int>(12), .noise = 0.1});
    Method member{presetNamed("bagging").options};
    const auto inEnsemble = winnowedOut(table, labelledCases(table), member, {});
    member.options.ensemble = Combining::None;
    EXPECT_EQ(inEnsemble, winnowedOut(table, labelledCases(table), member, {}));
    EXPECT_FALSE(inEnsemble.empty());
}

TEST(Lookahead, SolvesExclusiveOrWithFourLeaves) {
    EXPECT_GT(leavesOf("xor", id3With({})), 4);
    for (const char* levels : {"2", "3"})
        EXPECT_EQ(leavesOf("xor", id3With({{"search", "lookahead"}, {"lookahead", levels}, {"zero-gain", "no"}})), 4);
}

TEST(Lookahead, OfOneLevelIsGreedy) {
    for (const char* sample : {"weather", "shapes"}) {
        EXPECT_EQ(
            test::outlineOf(learnFromAll(sampleTable(sample), id3With({{"search", "lookahead"}, {"lookahead", "1"}}))),
            test::outlineOf(learnFromAll(sampleTable(sample), id3With({}))));
    }
}

TEST(Cls, GivesTheWorkedCostsForWeather) {
    const Table plain = sampleTable("weather");
    Schema schema = plain.schema();
    for (Attribute& attribute : schema.attributes) attribute.cost = 1;
    const Table weather(schema, plain.columns());
    const Method method{presetNamed("cls").options, Costs({{0, 10}, {10, 0}})};
    const Job job;
    const NodeCases root(inputsOf(weather, method), labelledCases(weather), method.options, 9, job);
    const SplitFinder finder(root, method.options, job);
    const Planner planner(root.sharedInputs(), finder, method.options, method.costs, job);
    std::vector<double> costs(4);
    for (int levels = 0; levels < 4; ++levels) costs[levels] = planner.plan(labelledCases(weather), levels).cost;
    EXPECT_THAT(costs, testing::ElementsAre(50, 50, 39, 32));
    EXPECT_EQ(learn(weather, labelledCases(weather), {method.options}).size(), 1);
}

int fewestLeaves(const Table& table, const Cases& cases, const Options& options) {
    const auto counts = classCounts(table, cases);
    if (std::ranges::max(counts) == cases.totalWeight()) return cases.empty() ? 0 : 1;
    std::optional<int> fewest;
    const auto splits = allTests(table, cases, table.schema().inputs(), options, 100).value();
    for (const Split& split : splits) {
        int leaves = 0;
        for (const Cases& part : split.divide(table, cases)) leaves += fewestLeaves(table, part, options);
        fewest = std::min(leaves, fewest.value_or(leaves));
    }
    return fewest.value_or(1);
}

TEST(SmallestTree, HasTheFewestLeavesOfAllTrees) {
    const Options options = id3With({{"search", "smallest"}});
    EXPECT_EQ(leavesOf("xor", options), 4);
    EXPECT_EQ(leavesOf("weather", options), 5);
    for (std::uint64_t seed = 1; seed <= 15; ++seed) {
        const Table table =
            test::randomTable({.rows = 14, .numeric = {3}, .nominal = {2, 3, 2}, .noise = 0.5, .seed = seed});
        EXPECT_EQ(learnFromAll(table, options).size(), fewestLeaves(table, labelledCases(table), options)) << seed;
    }
    EXPECT_THAT([&] { leavesOf("shapes", options); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("at most 64 cases")));
}

TEST(Windowing, EndsWithNoErrorsOnConsistentData) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Table table = test::randomTable({.rows = 400, .noise = 0, .seed = seed});
        const Tree tree = learnFromAll(table, id3With({{"windowing", "yes"}})).tree();
        EXPECT_EQ(errorsOf(tree, tree.counts()), 0);
        EXPECT_EQ(tree.weight(kRoot), 400);
        EXPECT_NE(tree, learnFromAll(table, id3With({})).tree());
    }
}

TEST(TypicalCases, AreThoseThatNaiveBayesRefittedWithoutThemGetsRight) {
    const Table table = test::randomTable(
        {.rows = 80, .numeric = {}, .nominal = {3, 4, 2}, .classes = 3, .missing = 0.1, .noise = 0.2});
    const auto classes = table.classes();
    std::vector<Row> wanted;
    for (Row row = 0; row < 80; ++row) {
        std::vector<double> odds(3);
        for (Code label = 0; label < 3; ++label) {
            const auto count = [&](const auto& holds) {
                double sum = 0;
                for (Row other = 0; other < 80; ++other)
                    sum += other != row && classes[other] == label && holds(other) ? 1 : 0;
                return sum;
            };
            odds[label] = count([](Row) { return true; }) + 1;
            for (const int input : table.schema().inputs()) {
                const auto codes = table.column(input).codes();
                if (codes[row] == kUnknownCode) continue;
                odds[label] *= (count([&](Row other) { return codes[other] == codes[row]; }) + 1) /
                               (count([&](Row other) { return codes[other] != kUnknownCode; }) +
                                static_cast<double>(table.schema()[input].values.size()));
            }
        }
        if (odds[classes[row]] >= std::ranges::max(odds) * (1 - 1e-9)) wanted.push_back(row);
    }
    EXPECT_EQ(typicalCases(table, labelledCases(table)).rows, wanted);
    EXPECT_LT(wanted.size(), 80);
}

TEST(UnknownValues, MakeNoDifferenceWhereThereAreNone) {
    const Table table = test::randomTable({.classes = 3});
    for (const char* categories : {"each", "binary"}) {
        const auto wanted =
            predictLabels(learnFromAll(table, id3With({{"categories", categories}, {"max-depth", "4"}})), table);
        for (const auto& choice : optionNamed("missing").choices) {
            const Options options = id3With(
                {{"categories", categories}, {"max-depth", "4"}, {"missing", std::string(choice.name).c_str()}});
            if (!conflictIn(options).empty()) continue;
            EXPECT_EQ(predictLabels(learnFromAll(table, options), table), wanted) << choice.name;
        }
    }
}

TEST(UnknownValues, LoseNoWeightOnTheWayDown) {
    const Table table = test::randomTable({.classes = 3, .missing = 0.2, .weighted = true});
    for (const auto& choice : optionNamed("missing").choices) {
        const Options options = id3With({{"categories", "binary"}, {"missing", std::string(choice.name).c_str()}});
        const Tree tree = learnFromAll(table, options).tree();
        const NodeCounts counts = countCases(tree, table, labelledCases(table));
        for (int place = 0; place < tree.size(); ++place)
            EXPECT_NEAR(tree.weight(place), counts.weight(place), 1e-9) << choice.name;
    }
}

TEST(UnknownValues, AreFilledByTheModeOrByATree) {
    const Table weather = test::weatherWithOneUnknown();
    EXPECT_EQ(CommonValues(weather, labelledCases(weather)).filled().text(11, 0), "sunny");
    const Split root = *learnFromAll(weather, id3With({{"missing", "own-branch"}})).tree()[kRoot].split;
    EXPECT_EQ(root.unknownBranch, 3);

    // The second column is a copy of the first with some values hidden.
    const Table plain = test::randomTable({.numeric = {}, .nominal = {4, 4}});
    auto columns = plain.columns();
    Buffer<Code> copy(columns[0].codes().begin(), columns[0].codes().end());
    std::fill_n(copy.begin(), 30, kUnknownCode);
    columns[1] = Column(std::move(copy));
    const Table filled = filledByTrees(Table(plain.schema(), columns), labelledCases(plain), {});
    EXPECT_TRUE(std::ranges::equal(filled.column(1).codes(), filled.column(0).codes()));
}

TEST(Probabilities, AreSmoothedAsWorked) {
    const auto ofOvercast = [](const char* method) {
        const Model model = learnFromAll(sampleTable("weather"), id3With({{"probabilities", method}}));
        return predict(model, sampleTable("weather"), 2).probabilities;
    };
    EXPECT_THAT(ofOvercast("plain"), Pointwise(DoubleNear(1e-12), {0.0, 1.0}));
    EXPECT_THAT(ofOvercast("laplace"), Pointwise(DoubleNear(1e-12), {1.0 / 6, 5.0 / 6}));
    EXPECT_THAT(ofOvercast("smoothed"), Pointwise(DoubleNear(1e-12), {0.125, 0.875}));
}

TEST(Acls, FloorsTheMidpointOfWholeNumbers) {
    const Model model = learnFromAll(test::creditCard(Role::Ignored, Role::Ignored), presetNamed("acls").options);
    std::vector<double> cuts;
    for (const Node& node : model.tree().draft().nodes) {
        if (const auto* test = node.isLeaf() ? nullptr : std::get_if<ThresholdTest>(&node.split->test))
            cuts.push_back(test->cuts[0]);
    }
    EXPECT_THAT(cuts, testing::UnorderedElementsAre(20, 3.0, 30500));
}

TEST(Options, ThatCannotWorkTogetherAreRefused) {
    EXPECT_THAT([] { validate(id3With({{"criterion", "twoing"}})); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("two branches")));
}

}  // namespace
}  // namespace coppice
