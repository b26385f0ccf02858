#include "core/evaluate/contest.h"

#include <gmock/gmock.h>

#include <cmath>

#include "core/base/parallel.h"
#include "core/evaluate/cross_validation.h"
#include "core/export/result_text.h"
#include "core/project/entrants.h"
#include "tests/support/number_tables.h"
#include "tests/support/random_table.h"

namespace coppice {
namespace {

using testing::HasSubstr;

// Ten folds of a hundred cases, with these errors.
Contest contestWithErrors(const std::vector<std::vector<double>>& errorsOfEach) {
    Contest contest;
    contest.testToTraining = 1.0 / 9;
    contest.guessing.loss = 0.5;
    for (const auto& errors : errorsOfEach) {
        Standing standing;
        standing.entrant.name = std::string(1, static_cast<char>('A' + contest.standings.size()));
        for (const double wrong : errors)
            standing.trials.push_back({100, wrong, wrong, 9 - static_cast<int>(contest.standings.size())});
        standing.level = contest.yardstick.levelOf(standing.trials, contest.testToTraining);
        contest.standings.push_back(standing);
    }
    return contest;
}

Contest contestOn(const Table& table, const std::vector<const char*>& presets, const Costs& costs = {}) {
    const Divisions divisions(table, labelledCases(table), {.folds = 5});
    Contest contest = emptyContest(table, divisions, costs);
    for (const char* name : presets)
        contest.standings.push_back(standingOf(table, divisions, presetEntrant(name), costs));
    return contest;
}

TEST(CorrectedTest, MatchesTheWorkedNumbers) {
    const std::vector<double> differences{2, 1, 3, 0, 2, 4, -1, 2, 1, 3};
    EXPECT_NEAR(*resampledMean(differences, 1.0 / 9).t, 2.4758, 5e-5);
    EXPECT_NEAR(*resampledMean(differences, 1.0 / 9).p, 0.0352, 5e-5);
    EXPECT_NEAR(*resampledMean(differences, 0).t, 3.5973, 5e-5);
}

TEST(Contest, SaysTheTestInWords) {
    const std::vector<double> twenty(10, 20);
    const Contest contest = contestWithErrors({twenty,
                                               {18, 19, 17, 20, 18, 16, 21, 18, 19, 17},
                                               {18, 19, 17, 20, 18, 16, 21, 18, 22, 16},
                                               std::vector<double>(10, 30)});
    EXPECT_EQ(marginText(contest, 1, 0),
              "B gets 81.7% right, and A 80.0% right. B is better by more than chance would explain "
              "(corrected t = 2.48, p = 0.035).");
    EXPECT_THAT(marginText(contest, 0, 1),
                HasSubstr("A is worse by more than chance would explain (corrected t = -2.48"));
    EXPECT_THAT(marginText(contest, 2, 1), HasSubstr("may well be chance"));
    EXPECT_EQ(contest.best(), 1);
    EXPECT_EQ(contest.smallestNearBest(), 2);
    const Findings findings = findingsOf(contest, 0);
    EXPECT_EQ(findings.table.rows[1].back().text, "better");
    EXPECT_NEAR(findings.plot.series[0].points[1].y, 0.817, 1e-12);
}

TEST(Contest, MakesNoTestWithoutSpread) {
    const Contest contest = contestWithErrors({{10, 20, 30}, {10, 20, 30}, {20, 30, 40}});
    EXPECT_EQ(contest.marginOf(1, 0).kind, Margin::Kind::Same);
    EXPECT_EQ(contest.marginOf(2, 0).kind, Margin::Kind::Untested);
    EXPECT_FALSE(contest.marginOf(2, 0).saving.p);
    EXPECT_THAT(marginText(contestWithErrors({{10}, {20}}), 1, 0), HasSubstr("One holdout cannot show"));
}

TEST(Contest, ScoresEachMethodAsCrossValidationDoesOnAnyThreads) {
    const Table table = test::randomTable({.missing = 0.1, .weighted = true});
    const Costs costs({{0, 1}, {5, 0}});
    const Contest contest = contestOn(table, {"c45", "cart"}, costs);
    EXPECT_EQ(contest.yardstick.kind(), Yardstick::Kind::Cost);
    for (const Standing& standing : contest.standings) {
        const Estimate estimate = crossValidate(table, labelledCases(table), 5, {standing.entrant.options, costs});
        EXPECT_NEAR(standing.level.loss, estimate.confusion.cost(costs) / estimate.confusion.total(), 1e-12);
        EXPECT_NEAR(standing.accuracy(), estimate.confusion.accuracy(), 1e-12);
        EXPECT_NEAR(standing.level.size, estimate.meanLeaves, 1e-12);
    }
    withThreads(1,
                [&] { EXPECT_EQ(contestOn(table, {"cart"}, costs).standings[0].trials, contest.standings[1].trials); });
}

TEST(Contest, ListsARefusalAndGoesOn) {
    const Table table = test::numberTable({});
    const Contest contest = contestOn(table, {"boosting", "cart"});
    EXPECT_FALSE(contest.standings[0].ran());
    EXPECT_EQ(contest.first(), 1);
    const Estimate estimate = crossValidate(table, labelledCases(table), 5, {presetEntrant("cart").options});
    EXPECT_NEAR(contest.standings[1].level.loss, estimate.confusion.fit()->rootMeanSquare(), 1e-9);
    const Findings findings = findingsOf(contest, 1);
    EXPECT_THAT(alignedText(findings.table), HasSubstr("not run: " + contest.standings[0].refusal));
    EXPECT_EQ(findings.plot.series[0].points.size(), 1);
    EXPECT_EQ(findings.plot.y.title, "RMSE");
}

TEST(Contest, StopsWhenCancelled) {
    const Table table = test::randomTable({});
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(standingOf(table, Divisions(table, labelledCases(table), Scheme{}), presetEntrant("c45"), {},
                            Job(stop.get_token())),
                 Cancelled);
}

}  // namespace
}  // namespace coppice
