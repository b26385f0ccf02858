#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "core/data/folds.h"
#include "core/learn/presets.h"
#include "core/model/consultation.h"
#include "core/model/explain.h"
#include "core/model/predict.h"
#include "core/model/probabilities.h"
#include "core/project/data_editing.h"
#include "core/project/exporting.h"
#include "core/project/figures.h"
#include "core/project/growth.h"
#include "core/project/open_cases.h"
#include "core/project/project_file.h"
#include "core/project/scoring.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/sqlite.h"
#include "tests/support/worked.h"

namespace coppice {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

class PartialValues : public testing::Test {
protected:
    // Column x may be partial, and w holds weights.
    Project opened(const std::string& csv, bool isPartial = true) {
        ReadOptions options;
        options.columns["x"].isPartial = isPartial;
        if (csv.starts_with("w,")) options.columns["w"].role = Role::Weight;
        return openData(folder.write(fmt::format("{}.csv", ++files), csv), options);
    }

    std::string scored(const Project& project, std::string_view csv, const ScoringOptions& options = {}) const {
        std::string text;
        scoreFile(project, folder.write("new.csv", csv), options, [&](std::string_view part) { text += part; });
        return text;
    }

    // 60 plain cases, then 20 that are each written by `last` from the rest of their row.
    static std::string casesEndingIn(const std::function<std::string(const std::string&)>& last) {
        std::mt19937_64 random(3);
        std::string csv = "w,x,y,class\n";
        for (int row = 0; row < 80; ++row) {
            const auto x = row < 4 ? static_cast<unsigned>(row) : static_cast<unsigned>(random() % 4);
            const auto y = static_cast<unsigned>(random() % 3);
            const std::string rest =
                fmt::format("y{},{}\n", y, (x + y + (random() % 8 == 0 ? 1 : 0)) % 3 == 0 ? "p" : "n");
            csv += row < 60 ? fmt::format("1,{},{}", "abcd"[x], rest) : last(rest);
        }
        return csv;
    }

    test::ScratchFolder folder;
    int files = 0;
    const std::string few = "x,class\na,p\na,p\nb,n\nc,n\na|b,p\n";
};

TEST_F(PartialValues, AreOrdinaryValuesUnlessAskedFor) {
    EXPECT_THAT(opened("x,class\na,p\na,p\na,p\nb,n\nb,n\nb,n\na|b,p\n", false).table().text(6, 0), "a|b");
    EXPECT_FALSE(opened(few, false).table().hasPartialCells());
    const Project project = opened(few);
    EXPECT_THAT(project.schema()[0].values, ElementsAre("a", "b", "c"));
    EXPECT_EQ(withReadOptions(project, {}).schema(), opened(few, false).schema());
    EXPECT_EQ(withReadOptions(opened(few, false), project.source.options).schema(), project.schema());
}

TEST_F(PartialValues, AreReadAsPeopleWriteThem) {
    const auto sharesIn = [&](const std::string& cell) {
        const Table table = opened("x,class\na,p\nb,n\nc,n\nd,p\n\"" + cell + "\",p\n").table();
        std::vector<double> shares(5);  // of unknown, a, b, c and d
        for (const auto& [value, share] : sharesOf(*partialAt(table.column(0), 4), table.schema()[0]))
            shares[value + 1] = share;
        return shares;
    };
    const std::vector<std::pair<std::string, std::vector<double>>> cells{
        {"a | b|a", {0, 0.5, 0.5, 0, 0}},
        {"a:0.7|b:0.3", {0, 0.7, 0.3, 0, 0}},
        {"a: 70 %|b", {0, 0.7, 0.3, 0, 0}},
        {"a:0,250", {0.75, 0.25, 0, 0, 0}},
        {"a|b:0.6|b|c", {0, 0.3, 0.5, 0.2, 0}},
        {"d|c|b|a", {1, 0, 0, 0, 0}},
        {"a:0.33|b:0.33|c:0.33", {0, 1. / 3, 1. / 3, 1. / 3, 0}}};
    for (const auto& [cell, shares] : cells) EXPECT_THAT(sharesIn(cell), Pointwise(DoubleNear(1e-12), shares)) << cell;
    for (const std::string cell : {"a:0.7|b:0.7", "a:70|b:30", "a:-1"})
        EXPECT_THAT(test::refusalOf([&] { sharesIn(cell); }), HasSubstr(cell + "\" in \"x\" is not a partial value"));
    EXPECT_THAT(test::refusalOf([&] { opened("y,x\na,p\nb,p|n\n"); }), HasSubstr("column to predict"));
}

TEST_F(PartialValues, GetTheSameProbabilitiesTogetherAsAlone) {
    const Table table = opened(casesEndingIn([](const auto& rest) { return "1,a:0.3|b:0.7," + rest; })).table();
    const std::vector<Row> rows = labelledCases(table).rows;
    for (const char* preset : {"id3", "rules", "boosting"}) {
        const Model model = test::learnFromAll(table, presetNamed(preset).options);
        const Probabilities together = predictProbabilities(model, table, rows);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            EXPECT_THAT(std::vector(together.of(i).begin(), together.of(i).end()),
                        Pointwise(DoubleNear(1e-12), predict(model, table, rows[i]).probabilities))
                << preset;
        }
    }
}

TEST_F(PartialValues, EqualHalvesAreTwoRowsOfHalfTheWeight) {
    const Table partial = opened(casesEndingIn([](const auto& rest) { return "1,a:0.5|b:0.5," + rest; })).table();
    const Table halves =
        opened(casesEndingIn([](const auto& rest) { return "0.5,a," + rest + "0.5,b," + rest; }), false).table();
    for (const Preset& preset : presets()) {
        Options options = preset.options;
        // Folds keep a case's variants together, which they cannot do for two rows.
        if (options.prune == Pruning::CostComplexity) options.prune = Pruning::None;
        if (options.asRules) continue;
        options.minLeaf = std::max(options.minLeaf, 1.0);
        const Model model = test::learnFromAll(partial, options);
        const Model expected = test::learnFromAll(halves, options);
        EXPECT_EQ(model.tree(), expected.tree()) << preset.name;
        for (Row row = 60; row < 80; ++row) {
            std::vector<double> mean = predict(expected, halves, 2 * row - 60).probabilities;
            for (int k = 0; k < 2; ++k)
                mean[k] = (mean[k] + predict(expected, halves, 2 * row - 59).probabilities[k]) / 2;
            EXPECT_THAT(predict(model, partial, row).probabilities, Pointwise(DoubleNear(1e-12), mean)) << preset.name;
        }
    }
}

TEST_F(PartialValues, MassOnEveryValueIsUnknown) {
    const Table partial = opened(casesEndingIn([](const auto& rest) { return "1,a|b|c|d," + rest; })).table();
    const Table unknown = opened(casesEndingIn([](const auto& rest) { return "1,," + rest; }), false).table();
    for (const Preset& preset : presets()) {
        const Model model = test::learnFromAll(partial, preset.options);
        const Model expected = test::learnFromAll(unknown, preset.options);
        EXPECT_EQ(model.tree(), expected.tree()) << preset.name;
        EXPECT_EQ(predictLabels(model, partial), predictLabels(expected, unknown)) << preset.name;
    }
}

TEST_F(PartialValues, StayInOnePartThroughEveryKindOfModel) {
    const Project empty =
        withSetAside(opened(casesEndingIn([](const auto& rest) { return "1,a|c," + rest; })), {0.25, 0.25});
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        const Project project = grow(empty, test::recipeNamed(preset.name));
        const NamedModel& named = project.model();
        EXPECT_EQ(named.cases, (CaseTally{40, 20, 20}));
        EXPECT_EQ(named.data().validation.totalWeight(), 20);
        EXPECT_EQ(openCases(project).size(), 60U);
        saveProject(project, folder / "saved.coppice");
        const Project reopened = openProject(folder / "saved.coppice").project;
        EXPECT_EQ(reopened, project);

        const Table& table = named.data().table;
        const std::vector<Code> labels = predictLabels(named.model, table);
        std::string expected = "prediction\n";
        for (Row row = 0; row < table.rowCount(); ++row) {
            EXPECT_EQ(explain(reopened.model().model, table, row).label, labels[table.wholeRow(row)]);
            if (row < 80) (expected += table.schema().classes()[labels[row]]) += '\n';
        }
        EXPECT_EQ(scored(reopened, test::contentsOf(project.source.file)), expected);
    }
    const auto sample = drawSample(empty.table(), {});
    const std::vector<int> folds = stratifiedFolds(sample->table, sample->training, 7, 1);
    for (std::size_t i = 60; i < folds.size(); i += 2) EXPECT_EQ(folds[i], folds[i + 1]);
}

TEST_F(PartialValues, AreMixedInScoresAndReasonsAndFollowEdits) {
    const Project project = grow(opened(few), test::recipeNamed("id3"));
    EXPECT_EQ(test::outlineOf(project.model().model), "x(a: p 2.5, b: n 1.5/0.5, c: n 1)");
    EXPECT_EQ(figuresOf(project.model()).training.errors(), 0);
    EXPECT_EQ(scored(project, "x,id\nc,1\na:0.25|c,2\nc|a:1,3\na,4\n", {.probabilities = true}),
              "prediction,p(p),p(n)\nn,0,1\nn,0.25,0.75\np,0.5,0.5\np,1,0\n");
    EXPECT_THAT(scored(project, "x,id\na:0.25|c,1\n", {.explain = true}),
                HasSubstr("x may be a (25%) or c (75%). Together the possibilities give n (75% likely)."));

    const Project edited = withCells(project, std::vector<CellText>{{4, 0, "a|c"}}).project;
    EXPECT_EQ(edited.table().text(4, 0), "a|c");
    EXPECT_EQ(test::outlineOf(edited.model().model), "x(a: p 2.5, b: n 1, c: n 1.5/0.5)");
}

TEST_F(PartialValues, AreExportedOnlyWhereTheAnswersAgree) {
    Recipe recipe = test::recipeNamed("id3");
    const NamedModel mixing = grow(opened(few), recipe).model();
    for (const ExportFormat& format : exportFormats()) {
        const std::string refusal = test::refusalOf([&] { exportText(mixing, format); });
        EXPECT_EQ(refusal.find("--mix-partial no") == std::string::npos, format.isDocument) << format.name;
    }
    recipe.options.mixPartial = false;
    const Project project = grow(opened(few + "b|c,n\n"), recipe);
    EXPECT_EQ(project.model().model.tree().weight(2), 2);
    EXPECT_EQ(test::sqlPredictions(exportText(project.model(), exportFormatNamed("sql")), project.table()),
              test::modelPredictions(project.model().model, project.table()));
}

TEST_F(PartialValues, ANumberIsTheMeanOfItsVariants) {
    const Project project = grow(opened("x,y\na,1.5\na,1.5\nb,5.5\nb,5.5\nc,9.5\nc,9.5\n"), {});
    EXPECT_EQ(scored(project, "x,id\na:0.25|b,1\nc,2\n"), "prediction\n4.5\n9.5\n");
}

TEST(PartialAnswers, AskWhatEitherValueNeeds) {
    const Model model = test::weatherProject().model().model;
    const Schema& schema = model.schema();
    const auto codeOf = [&](const char* attribute, const char* value) {
        const auto& values = schema[*schema.find(attribute)].values;
        return static_cast<Code>(std::ranges::find(values, value) - values.begin());
    };
    const int outlook = *schema.find("Outlook");
    const int humidity = *schema.find("Humidity");
    Answers answers{
        {outlook, PartialValue{{{codeOf("Outlook", "sunny")}, 0.7}, {{codeOf("Outlook", "overcast")}, 0.3}}}};
    EXPECT_EQ(consult(model, answers).next, humidity);
    answers[humidity] = codeOf("Humidity", "high");
    const Consultation done = consult(model, answers);
    EXPECT_FALSE(done.next || done.waitsAt);
    const Explanation why = explain(model, caseOf(model, answers), 0);
    EXPECT_THAT(why.reason, HasSubstr("give N (70% likely)"));
    EXPECT_EQ(why.leaves.size(), 2U);
    EXPECT_EQ(answersFrom(caseOf(model, answers), 0, schema).at(outlook), answers.at(outlook));
}

TEST(PartialAnswers, TooManyCombinationsAreRefused) {
    const test::ScratchFolder folder;
    ReadOptions options;
    std::array<std::string, 3> rows;
    for (int column = 0; column < 13; ++column) {
        options.columns[fmt::format("x{}", column)].isPartial = true;
        rows[0] += fmt::format("x{},", column);
        rows[1] += "a|b,";
        rows[2] += "c,";
    }
    const auto file = folder.write("wide.csv", fmt::format("{}class\n{}p\n{}n\n", rows[0], rows[1], rows[2]));
    EXPECT_THAT(test::refusalOf([&] { grow(openData(file, options), {}); }), HasSubstr("over 4,096 combinations"));
}

}  // namespace
}  // namespace coppice
