#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "core/base/parallel.h"
#include "core/evaluate/class_curves.h"
#include "core/evaluate/scorecard.h"
#include "core/learn/presets.h"
#include "core/model/predict.h"
#include "tests/core/read/reading.h"
#include "tests/support/files.h"
#include "tests/support/random_table.h"
#include "tests/support/worked.h"

namespace coppice {
namespace {

using testing::HasSubstr;
using Kind = Scheme::Kind;

Evaluation evaluated(const Table& table, const Scheme& scheme, std::string_view preset,
                     Scrutiny scrutiny = Scrutiny::Scores, const Job& job = {}) {
    return evaluate(table, Divisions(table, labelledCases(table), scheme), {presetNamed(preset).options}, scrutiny,
                    job);
}

// The class is x above 50 but for every tenth case. The other columns are noise.
Table stepTable() {
    std::string text = "x,noise,colour,class\n";
    for (int row = 0; row < 200; ++row) {
        const int x = row / 2;
        text += fmt::format("{},{},{},{}\n", x, row * 7 % 3, "rg"[row / 10 % 2],
                            (x >= 50) != (row % 10 == 3) ? "high" : "low");
    }
    return test::readText(text).table;
}

TEST(Divisions, TestEachCaseOnceInEachRepeatAndDealEachRepeatAfresh) {
    const Table table = test::randomTable({.rows = 103, .classes = 3});
    const Divisions divisions(table, labelledCases(table), {.folds = 5, .repeats = 3});
    ASSERT_EQ(divisions.size(), 15);
    std::vector<int> tests(103);
    std::set<std::vector<Row>> distinct;
    for (int index = 0; index < divisions.size(); ++index) {
        const auto [kept, heldOut] = divisions[index];
        EXPECT_EQ(kept.size() + heldOut.size(), 103);
        for (const Row row : heldOut.rows) {
            ++tests[row];
            EXPECT_FALSE(std::ranges::binary_search(kept.rows, row));
        }
        distinct.insert(heldOut.rows);
    }
    EXPECT_THAT(tests, testing::Each(3));
    EXPECT_EQ(distinct.size(), 15);
    EXPECT_EQ(divisions.testToTraining(), 0.25);

    const Divisions holdout(table, labelledCases(table), {.kind = Kind::Holdout, .testShare = 0.2});
    EXPECT_EQ(holdout[0].heldOut, holdOut(table, labelledCases(table), 0.2, 1).heldOut);
}

TEST(Divisions, HaveStatedLimits) {
    EXPECT_EQ(obstacleTo({Kind::LeaveOneOut}, 5000), "");
    EXPECT_THAT(obstacleTo({Kind::LeaveOneOut}, 5001), HasSubstr("at most 5,000 cases"));
    EXPECT_THAT(obstacleTo({Kind::LeaveOneOut}, 1), HasSubstr("two folds"));
    EXPECT_THAT(obstacleTo({.folds = 100, .repeats = 51}, 1000), HasSubstr("5,100 models"));
    EXPECT_THAT(obstacleTo({.repeats = 30}, 1'000'000), HasSubstr("at most 20 repeats"));
    EXPECT_THAT(obstacleTo({.repeats = 0}, 100), HasSubstr("from 1 to 100"));
    EXPECT_THAT(obstacleTo({.kind = Kind::Holdout, .testShare = 30}, 100), HasSubstr("such as 0.3"));
    EXPECT_THAT(obstacleTo({.kind = Kind::Holdout, .testShare = 0.01}, 14), HasSubstr("none to test"));
}

TEST(Evaluation, LeavingOneOutGetsElevenOfTheFourteenDays) {
    const Evaluation evaluation = evaluated(test::sampleTable("weather"), {Kind::LeaveOneOut}, "id3");
    EXPECT_EQ(evaluation.confusion.errors(), 3);
    EXPECT_EQ(evaluation.baseline.errors(), 5);
    EXPECT_EQ(againstBaseline(evaluation), Verdict::Unclear);
    EXPECT_TRUE(classCurves(evaluation, 0)->isPooled);
}

TEST(Evaluation, RepeatsAndWeightsAddNoEvidence) {
    const Table table = stepTable();
    const auto width = [](const Evaluation& evaluation) {
        const Bounds bounds = *errorOf(evaluation).interval;
        return bounds.high - bounds.low;
    };
    const Evaluation once = evaluated(table, {}, "auto");
    const Evaluation repeated = evaluated(table, {.repeats = 4}, "auto");
    EXPECT_EQ(repeated.cases(), 200);
    EXPECT_NEAR(width(repeated), width(once), 0.01);
    EXPECT_EQ(againstBaseline(once), Verdict::Better);
    EXPECT_NEAR(effectiveCases(repeated), 1 / (1.0 / 200 + 1.0 / 180), 1e-9);

    const Model model = test::learnFromAll(table, {});
    Cases cases = labelledCases(table);
    const double plain = width(evaluate(model, table, cases));
    cases.weights.assign(200, 1000);
    EXPECT_NEAR(width(evaluate(model, table, cases)), plain, 1e-12);
    cases.weights[0] = cases.weights[3] = 100'000;
    EXPECT_GT(width(evaluate(model, table, cases)), 3 * plain);
}

TEST(Evaluation, AFewLargeNumbersDoNotHideAGoodFit) {
    const Table table = readTable(test::wekaExample("cpu")).table;
    EXPECT_EQ(againstBaseline(evaluated(table, {}, "auto")), Verdict::Better);
}

TEST(Evaluation, TheAreaIsTheMeanOfEachFoldsShareOfPairsInOrder) {
    const Table table = test::randomTable({.rows = 150, .classes = 3, .missing = 0.1, .weighted = true});
    const Divisions divisions(table, labelledCases(table), {.folds = 3});
    for (const char* preset : {"c45", "rules", "boosting"}) {
        const Method method{presetNamed(preset).options};
        double sum = 0;
        for (int fold = 0; fold < 3; ++fold) {
            const auto [kept, heldOut] = divisions[fold];
            const Model model = learn(table, kept, method);
            const Probabilities quick = predictProbabilities(model, table, heldOut.rows);
            Moments inOrder;
            for (std::size_t i = 0; i < heldOut.size(); ++i) {
                EXPECT_THAT(predict(model, table, heldOut.rows[i]).probabilities,
                            testing::Pointwise(testing::DoubleNear(1e-12),
                                               std::vector(quick.of(i).begin(), quick.of(i).end())));
                for (std::size_t j = 0; j < heldOut.size(); ++j) {
                    if (table.classes()[heldOut.rows[i]] != 1 || table.classes()[heldOut.rows[j]] == 1) continue;
                    const double gap = quick.of(i)[1] - quick.of(j)[1];
                    inOrder.add(gap == 0 ? 0.5 : static_cast<double>(gap > 0), heldOut.weight(i) * heldOut.weight(j));
                }
            }
            sum += inOrder.mean();
        }
        const ClassCurves curves = *classCurves(evaluate(table, divisions, method), 1);
        EXPECT_NEAR(curves.area, sum / 3, 1e-9) << preset;
        double drawn = 0;
        for (std::size_t i = 1; i < curves.roc.size(); ++i)
            drawn += (curves.roc[i].x - curves.roc[i - 1].x) * (curves.roc[i].y + curves.roc[i - 1].y) / 2;
        EXPECT_NEAR(drawn, curves.area, 0.002) << preset;
    }
}

TEST(Evaluation, FindsTheAttributeThatMattersAndItsSteadySplit) {
    for (const char* preset : {"auto", "rules", "boosting"}) {
        const Evaluation evaluation = evaluated(stepTable(), {.folds = 5}, preset, Scrutiny::Attributes);
        const Reliance& first = evaluation.reliances.at(0);
        EXPECT_EQ(first.attribute, 0) << preset;
        EXPECT_EQ(first.models, 5);
        // With x scrambled, half of the answers are wrong.
        EXPECT_NEAR(first.rise, 0.5 - errorOf(evaluation).value, 0.04) << preset;
        EXPECT_EQ(evaluation.topSplits.at(0).attribute, "x");
    }
    const TopSplit top = evaluated(stepTable(), {.folds = 5}, "auto", Scrutiny::Attributes).topSplits.at(0);
    EXPECT_EQ(top.count, 5);
    EXPECT_EQ(top.outOf, 5);
    EXPECT_THAT(top.form, testing::StartsWith("at 4"));
}

TEST(Evaluation, DoesNotDependOnTheThreads) {
    const Table table = test::randomTable(test::everyKind(120, 0.1, 3));
    Evaluation alone;
    withThreads(1, [&] { alone = evaluated(table, {.folds = 4, .repeats = 2}, "c45", Scrutiny::Attributes); });
    const Evaluation together = evaluated(table, {.folds = 4, .repeats = 2}, "c45", Scrutiny::Attributes);
    EXPECT_EQ(alone.confusion, together.confusion);
    EXPECT_EQ(alone.reliances, together.reliances);
    EXPECT_EQ(alone.topSplits, together.topSplits);
}

TEST(Evaluation, CountsRefusalsAndMixesPartialValuesAsScoringDoes) {
    ReadOptions options;
    options.columns["x"].isPartial = true;
    const Table table = test::readText("x,class\na,p\na,p\nb,q\nb,q\nc,q\na:0.75|b:0.25,p\n", options).table;
    const Costs costs({{0, 1}, {5, 0}});
    Method method{presetNamed("id3").options};
    method.options.nullLeaves = method.options.mixPartial = true;
    const Model model = learn(table, {{0, 1, 2, 3}, {}}, method).withCosts(costs);
    const Cases cases{{4, 5}, {}};
    const Evaluation evaluation = evaluate(model, table, cases, Scrutiny::Attributes);
    EXPECT_EQ(evaluation.confusion, score(model, table, cases));
    EXPECT_EQ(evaluation.confusion.refused(), 1);
    EXPECT_EQ(costOf(evaluation).value, evaluation.confusion.cost(costs) / 2);
    EXPECT_EQ(classScores(evaluation.confusion)[1].recall, 0);
    EXPECT_TRUE(listConfused(evaluation, 1, kUnknownCode).at(0).isRefused);
    EXPECT_EQ(evaluation.answers[0].probabilities.of(1)[0], 0.75);
}

TEST(Evaluation, ACellListsItsCases) {
    const Table table = stepTable();
    const Evaluation evaluation = evaluated(table, {}, "auto");
    const Listing listing = listConfused(evaluation, 0, 1);
    EXPECT_EQ(listing.size(), evaluation.confusion.at(0, 1));
    for (const ListedCase& listed : listing) EXPECT_EQ(table.classes()[listed.row], 0);
}

TEST(Evaluation, ReportsProgressAndStopsWhenAsked) {
    std::stop_source stop;
    const Job job(stop.get_token(), [&](double done) {
        if (done > 0.05) stop.request_stop();
    });
    EXPECT_THROW(evaluated(stepTable(), {Kind::LeaveOneOut}, "c45", Scrutiny::Scores, job), Cancelled);
}

}  // namespace
}  // namespace coppice
