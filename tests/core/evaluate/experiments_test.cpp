#include "core/evaluate/experiments.h"

#include <gmock/gmock.h>

#include <atomic>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/evaluate/damage.h"
#include "core/evaluate/fill_trial.h"
#include "core/project/entrants.h"
#include "core/project/experiment_plan.h"
#include "tests/support/files.h"
#include "tests/support/number_tables.h"
#include "tests/support/random_table.h"

namespace coppice {
namespace {

double shareChanged(const Table& before, const Table& after, int attribute) {
    double changed = 0;
    for (Row row = 0; row < before.rowCount(); ++row)
        changed += before.text(row, attribute) == after.text(row, attribute) ? 0 : 1;
    return changed / before.rowCount();
}

// The class is a copy of "a", as "twin" is of "b". "a" is mostly 0, and "b" is unrelated to it.
Table tableOfCopies(int rows) {
    Buffer<Code> a;
    Buffer<Code> b;
    for (int row = 0; row < rows; ++row) {
        a.push_back(row % 4 == 0 ? 1 : 0);
        b.push_back(row / 4 % 5 < 2 ? 1 : 0);
    }
    Schema schema;
    for (const char* name : {"a", "b", "twin", "class"})
        schema.attributes.push_back({name, AttributeType::Nominal, Role::Input, {"0", "1"}});
    schema.attributes.back().role = Role::Target;
    const Column first(std::move(a));
    const Column second(std::move(b));
    return {schema, {first, second, second, first}};
}

Sweep sweepOn(const Table& table, const Spoiling& spoiling, const Options& options = quinlansMethod().options,
              int runs = 10) {
    const Divisions divisions(table, labelledCases(table), {.kind = Scheme::Kind::Holdout, .repeats = runs});
    return spoilingSweep(table, divisions, {options}, spoiling);
}

TEST(Damage, ChangesTheExpectedShareOfCells) {
    const Table table = test::randomTable({.rows = 10'000, .numeric = {0}, .nominal = {2, 5}});
    const Damage damage(table, labelledCases(table), {0, 1, 2});
    for (const double chance : {0.0, 0.3, 1.0}) {
        const Table noisy = damage.withNoise(chance, 7);
        EXPECT_NEAR(shareChanged(table, noisy, 0), chance, 0.015);
        EXPECT_NEAR(shareChanged(table, noisy, 1), chance * (1 - 1.0 / 2), 0.015);
        EXPECT_NEAR(shareChanged(table, noisy, 2), chance * (1 - 1.0 / 5), 0.015);
        EXPECT_EQ(shareChanged(table, noisy, 3), 0);
        EXPECT_NEAR(static_cast<double>(damage.withUnknowns(chance, 7).column(1).countUnknown()) / 10'000, chance,
                    0.015);
    }
}

TEST(Damage, SpoilsEveryKindOfColumnAndLeavesGapsAsTheyAre) {
    const Table table = test::randomTable(test::everyKind(200, 0.2, 3));
    const Damage damage(table, labelledCases(table), table.schema().inputs());
    const Table noisy = damage.withNoise(1, 1);
    const Table hidden = damage.withUnknowns(1, 1);
    for (const int input : table.schema().inputs()) {
        EXPECT_GT(shareChanged(table, noisy, input), 0.2);
        EXPECT_EQ(noisy.column(input).countUnknown(), table.column(input).countUnknown());
        EXPECT_EQ(hidden.column(input).countUnknown(), table.rowCount());
    }
}

TEST(NoiseExperiment, FullNoiseInTwoClassesGivesHalfWrong) {
    const Sweep sweep = sweepOn(tableOfCopies(1000), {.attribute = 3, .chances = {0, 0.4, 1}});
    for (const Sweep::Line& line : sweep.lines) EXPECT_EQ(line.levels[0].loss, 0);
    EXPECT_NEAR(sweep.lines[0].levels[1].loss, 0.2, 0.025);
    EXPECT_EQ(sweep.lines[2].levels[1].loss, 0);
    EXPECT_NEAR(sweep.lines[0].levels[2].loss, 0.5, 0.03);
}

TEST(NoiseExperiment, TheCleanTreeDoesWorseAtHighNoise) {
    for (const bool testsSameCases : {false, true}) {
        const Sweep sweep = sweepOn(tableOfCopies(1000), {.chances = {1}, .testsSameCases = testsSameCases});
        EXPECT_NEAR(sweep.lines[0].levels[0].loss, 0.25, 0.01);  // it has learned to guess the commoner class
        EXPECT_NEAR(sweep.lines[1].levels[0].loss, 0.5, 0.03);   // it trusts an attribute that is now a coin
        EXPECT_NEAR(sweep.guessing->loss, 0.25, 1e-9);
    }
}

TEST(NoiseExperiment, AnIrrelevantAttributeDoesNoHarm) {
    EXPECT_EQ(sweepOn(tableOfCopies(400), {.attribute = 1, .chances = {1}}).lines[0].levels[0].loss, 0);
}

TEST(UnknownExperiment, LosesTheRarerClassAsOftenAsItsValueIsHidden) {
    const Sweep sweep = sweepOn(tableOfCopies(1000), {.kind = Spoiling::Kind::Unknowns, .chances = {1, 0.4}});
    EXPECT_NEAR(sweep.lines[0].levels[0].loss, 0.4 * 0.25, 0.02);
    EXPECT_NEAR(sweep.lines[0].levels[1].loss, 0.25, 1e-9);
}

TEST(Experiments, RefuseWhatMakesNoSense) {
    const Table table = tableOfCopies(40);
    EXPECT_THROW(sweepOn(table, {.kind = Spoiling::Kind::Unknowns, .attribute = 3}), Error);
    EXPECT_THROW(sweepOn(table, {.chances = {20}}), Error);
    EXPECT_THROW(sweepOn(table, {.chances = {NAN}}), Error);
}

TEST(Experiments, AreTheSameOnAnyThreadsAndTakeNumbers) {
    const Table table = test::numberTable({.rows = 80, .missing = 0.1, .weighted = true});
    const Divisions divisions(table, labelledCases(table), {.folds = 3});
    Options options;
    options.prune = Pruning::None;
    const auto results = [&] {
        return std::tuple(sweepOn(table, {.chances = {0.3}}, options, 3).lines,
                          learningCurve(table, divisions, {options}).lines, tryFills(table, divisions).overall);
    };
    const auto inParallel = results();
    withThreads(1, [&] { EXPECT_EQ(results(), inParallel); });
}

TEST(LearningCurve, EndsAtTheCrossValidatedScoreAndReportsProgress) {
    const Table table = test::randomTable({.rows = 400, .noise = 0});
    const Divisions divisions(table, labelledCases(table), {.folds = 5});
    const Entrant id3 = presetEntrant("id3");
    std::atomic<bool> hasEnded = false;
    const Sweep sweep = learningCurve(table, divisions, {id3.options}, Job({}, [&](double done) {
                                          if (done == 1) hasEnded = true;
                                      }));
    EXPECT_TRUE(hasEnded);
    EXPECT_EQ(sweep.steps.back(), 320);
    EXPECT_EQ(sweep.steps[sweep.steps.size() - 3], 160);
    EXPECT_EQ(sweep.lines[0].levels.back(), standingOf(table, divisions, id3, {}).level);
    EXPECT_GT(sweep.lines[0].levels.front().loss, sweep.lines[0].levels.back().loss);
    for (const Level& level : sweep.lines[1].levels) EXPECT_EQ(level.loss, 0);
}

TEST(FillTrial, EachFillKnowsOnlyWhatItMay) {
    const Table table = tableOfCopies(400);
    const FillTrial trial = tryFills(table, Divisions(table, labelledCases(table), {.folds = 5}));
    EXPECT_EQ(trial.lines[0].errors, (FillTrial::Errors{0.25, 0, 0}));
    EXPECT_EQ(trial.lines[1].errors, (FillTrial::Errors{0.4, 0.4, 0}));
    EXPECT_NEAR(trial.overall[0], (0.25 + 0.4 + 0.4) / 3, 1e-12);
}

TEST(FillTrial, DoesNotSeeTheHiddenNumber) {
    const Table table = test::randomTable({.rows = 600, .numeric = {0, 0, 0, 0, 0, 0, 0, 0}, .nominal = {}});
    const FillTrial trial = tryFills(table, Divisions(table, labelledCases(table), {.folds = 2}));
    for (const double error : trial.lines.back().errors) EXPECT_NEAR(error, 0.75, 0.07);
}

TEST(Experiments, StopSoonAfterTheyAreCancelled) {
    const Table table = tableOfCopies(100);
    const Divisions divisions(table, labelledCases(table), usualRuns(100));
    std::stop_source stop;
    std::atomic<int> models = 0;
    const Job job(stop.get_token(), [&](double) {
        ++models;
        stop.request_stop();
    });
    EXPECT_THROW(spoilingSweep(table, divisions, {quinlansMethod().options}, {}, job), Cancelled);
    EXPECT_LE(models, availableThreads());
    EXPECT_THROW(learningCurve(table, divisions, {}, job), Cancelled);
    EXPECT_THROW(tryFills(table, divisions, job), Cancelled);
}

TEST(ExperimentPlan, OffersEachSettingOnce) {
    Recipe stump{"c45", presetEntrant("c45").options};
    stump.options.maxDepth = 1;
    const Recipe id3{"id3", presetEntrant("id3").options};
    const Project project = growNewModel(grow(openData(test::wekaExample("contact-lenses")), stump), id3);
    const auto ticked = [&](const Recipe& current) {
        std::vector<std::string> names;
        for (const MethodOffer& offer : methodsOffered(project, current)) {
            if (offer.isUsual) names.push_back(offer.entrant.name);
        }
        return names;
    };
    EXPECT_THAT(ticked(id3), testing::ElementsAre("ID3", "C4.5, changed", "Automatic", "C4.5", "C5.0", "CART", "Rules",
                                                  "Bagging", "Boosting"));
    EXPECT_EQ(ticked(stump).front(), "Current settings");
    EXPECT_EQ(ticked(stump).size(), ticked(id3).size());
}

TEST(ExperimentPlan, NeverReadsTheHiddenTestCases) {
    const Project project = withSetAside(openData(test::wekaExample("iris")), {.testShare = 0.3});
    const Cases hidden = drawSample(project.table(), project.setAside)->test;
    Project altered = project;
    Reading reading = *project.reading;
    reading.table = Damage(project.table(), hidden, project.schema().inputs()).withNoise(1, 1);
    altered.reading = std::make_shared<const Reading>(reading);

    using Kind = ExperimentPlan::Kind;
    for (const Kind kind : {Kind::LearningCurve, Kind::Noise, Kind::Fills}) {
        ExperimentPlan plan{kind};
        plan.entrants.push_back(presetEntrant("id3"));
        plan.scheme.folds = 3;
        plan.spoiling.chances = {0.5};
        const Findings findings = runExperiment(project, plan);
        EXPECT_THAT(findings.basis, testing::HasSubstr("105 cases"));
        EXPECT_EQ(findings.table, runExperiment(altered, plan).table);
    }
}

}  // namespace
}  // namespace coppice
