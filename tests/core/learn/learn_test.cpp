#include "core/learn/learn.h"

#include <gmock/gmock.h>

#include <mutex>

#include "core/base/error.h"
#include "core/evaluate/cross_validation.h"
#include "core/learn/presets.h"
#include "core/model/predict.h"
#include "core/model/routing.h"
#include "core/read/read.h"
#include "tests/support/files.h"
#include "tests/support/random_table.h"
#include "tests/support/worked.h"

namespace coppice {
namespace {

using test::learnFromAll;
using test::outlineOf;

Table tableOf(Buffer<double> numbers, Buffer<Code> classes) {
    return {Schema{{{"x"}, {"class", AttributeType::Nominal, Role::Target, {"a", "b"}}}},
            {Column(std::move(numbers)), Column(std::move(classes))}};
}

Options unpruned() {
    Options options;
    options.prune = Pruning::None;
    options.minLeaf = 1;
    return options;
}

TEST(Learn, UnknownValuesTakeTheBranchTheirCasesFitElseTheHeaviest) {
    const double unknown = kUnknownNumber;
    const auto branchOfUnknown = [](const Table& table) {
        return learnFromAll(table, unpruned()).tree()[kRoot].split->unknownBranch;
    };
    EXPECT_EQ(branchOfUnknown(tableOf({1, 2, 3, 4, 5, unknown}, {0, 1, 1, 1, 1, 0})), 0);
    EXPECT_EQ(branchOfUnknown(tableOf({1, 2, 3, 4, 5}, {0, 1, 1, 1, 1})), 1);
    EXPECT_EQ(outlineOf(learnFromAll(tableOf({1, 2, unknown, unknown}, {0, 0, 1, 1}), unpruned())),
              "x(else: a 2, ?: b 2)");
}

TEST(Learn, InfiniteCellsGiveFiniteThresholds) {
    const double infinity = std::numeric_limits<double>::infinity();
    const Table table =
        tableOf({-infinity, -infinity, -infinity, 5, 5, 5, infinity, infinity, infinity}, {0, 0, 0, 1, 1, 1, 0, 0, 0});
    for (const Thresholds thresholds : {Thresholds::Shortest, Thresholds::Midpoint, Thresholds::TrainingValue}) {
        Options options = unpruned();
        options.thresholds = thresholds;
        const Model model = learnFromAll(table, options);
        EXPECT_EQ(score(model, table, labelledCases(table)).errors(), 0);
        EXPECT_THAT(outlineOf(model), testing::Not(testing::HasSubstr("inf")));
    }
}

TEST(Learn, AWeightOfTwoIsTheRowTwice) {
    const Table table = test::randomTable({.rows = 400, .classes = 3, .missing = 0.05});
    Cases weighted;
    Cases repeated;
    for (Row row = 0; row < table.rowCount(); ++row) {
        weighted.add(row, 1 + row % 2);
        repeated.rows.insert(repeated.rows.end(), 1 + row % 2, row);
    }
    EXPECT_TRUE(learn(table, weighted, {unpruned()}) == learn(table, repeated, {unpruned()}));
}

TEST(Learn, TheDefaultTreeIsTheSameWhenWeightsAreShares) {
    const Table table = test::randomTable({.rows = 512});
    const Table shares(table.schema(), table.columns(), Column(Buffer<double>(512, 1.0 / 512)));
    const Model model = learnFromAll(table, {});
    EXPECT_GT(model.tree().size(), 5);
    EXPECT_TRUE(refitted(learnFromAll(shares, {}).tree(), table, labelledCases(table)) == model.tree());
}

TEST(Learn, TheDefaultKeepsTheTreeOfAHandfulOfExamples) {
    const Table weather = test::sampleTable("weather");
    EXPECT_EQ(score(learnFromAll(weather, {}), weather, labelledCases(weather)).errors(), 0);
    EXPECT_EQ(learnFromAll(weather, presetNamed("cart").options).tree().size(), 1);
}

TEST(Learn, CountsAreThoseOfTheCasesAfterEveryKindOfPruning) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Table table = test::randomTable(
            {.rows = 200, .classes = 3, .missing = 0.1, .noise = 0.3, .weighted = seed % 2 == 0, .seed = seed});
        const Cases cases = labelledCases(table);
        for (const Preset& preset : presets()) {
            const Costs costs = seed > 4 ? Costs({{0, 1, 1}, {4, 0, 2}, {1, 1, 0}}) : Costs();
            const Tree tree = learn(table, cases, {preset.options, costs}).grown();
            const NodeCounts counts = countCases(tree, table, cases);
            for (int place = 0; place < tree.size(); ++place) {
                ASSERT_THAT(tree.counts(place), testing::Pointwise(testing::DoubleNear(1e-9), counts[place]))
                    << preset.name;
            }
        }
    }
}

TEST(Learn, KeepsToTheDepthAndLeavesBarredInputsAlone) {
    const Table table = test::randomTable({.rows = 500});
    Method method{.options = unpruned(), .barred = {0, 3}};
    method.options.maxDepth = 4;
    const Model model = learn(table, labelledCases(table), method);
    EXPECT_EQ(model.tree().depth(), 4);
    EXPECT_THAT(model.attributesUsed(), testing::IsSubsetOf({1, 2, 4}));
}

TEST(Learn, GrowsAChainThousandsDeep) {
    Buffer<double> numbers(6000);
    Buffer<Code> classes(numbers.size());
    for (int row = 0; row < std::ssize(numbers); ++row) {
        numbers[row] = row;
        classes[row] = row % 2;
    }
    EXPECT_EQ(learnFromAll(tableOf(numbers, classes), unpruned()).tree().depth(), 5999);
}

TEST(Learn, OneCaseOrNoInputsGiveOneLeaf) {
    const Table table = tableOf({1, 2, 3, 4, 5, 6}, {0, 0, 1, 1, 1, 1});
    for (const Preset& preset : presets()) {
        EXPECT_EQ(outlineOf(learn(table, Cases{{0}}, {preset.options})), "a 1");
        EXPECT_EQ(outlineOf(learn(table, labelledCases(table), {.options = preset.options, .barred = {0}})), "b 6/2");
        EXPECT_THROW(learn(table, {}, {preset.options}), Error);
    }
}

TEST(Learn, RefusesWeightsThatCannotBeComputedWith) {
    const Table table = tableOf({1, 2}, {0, 1});
    for (const double weight : {-1.0, 1e-300, 1e300, std::numeric_limits<double>::infinity()}) {
        EXPECT_THROW(labelledCases({table.schema(), table.columns(), Column(Buffer<double>{1, weight})}), Error)
            << weight;
    }
}

TEST(Learn, RefusesTooManyClasses) {
    EXPECT_THAT([] { learnFromAll(test::randomTable({.rows = 3000, .classes = 1025}), {}); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("at most 1024 classes")));
}

TEST(Learn, StopsWhenCancelledMidway) {
    const Table table = test::randomTable({.rows = 20'000});
    for (const Preset& preset : presets()) {
        std::stop_source stop;
        const Job job(stop.get_token(), [&](double done) {
            EXPECT_THAT(done, testing::AllOf(testing::Ge(0), testing::Le(1)));
            if (done > 0.3) stop.request_stop();
        });
        EXPECT_THROW(learn(table, labelledCases(table), {preset.options}, job), Cancelled) << preset.name;
    }
}

TEST(Learn, CostsOnGermanCreditBeatRefusingEveryone) {
    const Table table = readTable(test::wekaExample("credit-g")).table;
    const Costs costs({{0, 1}, {5, 0}});
    for (const char* name : {"auto", "cart", "c45"}) {
        EXPECT_LT(
            crossValidate(table, labelledCases(table), 10, {presetNamed(name).options, costs}).confusion.cost(costs),
            700)
            << name;
    }
}

TEST(Learn, OneCaseOfACheapClassIsEnoughForALeaf) {
    const Table table = tableOf({1, 2, 3, 4}, {0, 1, 1, 1});
    for (const char* name : {"auto", "id3", "assistant"}) {
        Method method{presetNamed(name).options, Costs({{0, 1}, {5, 0}})};
        if (method.options.prune == Pruning::ErrorBased) method.options.prune = Pruning::None;
        const Model model = learn(table, labelledCases(table), method);
        EXPECT_THAT(predictLabels(model, table), testing::ElementsAre(0, 1, 1, 1)) << name;
        const auto ranked = rankSplits(table, labelledCases(table), method);
        ASSERT_EQ(ranked.size(), 1U) << name;
        EXPECT_EQ(ranked[0].split.test, model.tree()[kRoot].split->test) << name;
    }
}

TEST(Options, ReadBackAsWrittenAndRefuseOtherText) {
    for (const Preset& preset : presets()) {
        Options copy;
        for (const OptionInfo& info : optionInfos()) info.set(copy, info.text(preset.options));
        EXPECT_EQ(copy, preset.options);
    }
    Options options;
    for (const char* typed : {"", "-1", "2.5", "3x", "nan"})
        EXPECT_THROW(optionNamed("max-depth").set(options, typed), Error) << typed;
    EXPECT_THAT([&] { optionNamed("prune").set(options, "some"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("error-based")));
}

}  // namespace
}  // namespace coppice
