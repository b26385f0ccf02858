#include "core/project/evaluating.h"

#include <gmock/gmock.h>

#include "core/project/edits.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"

namespace coppice {
namespace {

using testing::Contains;
using testing::HasSubstr;

Project creditWithHiddenCases() {
    const Project project = withSetAside(openData(test::wekaExample("credit-g")), {0.3, 0.2});
    return grow(project, test::recipeNamed("c45"));
}

EvaluationPlan planFor(const Project& project) {
    return {.recipe = project.model().recipe, .scheme = {.folds = 2}};
}

TEST(Evaluating, NeverTouchesTheHiddenCases) {
    const Project grown = creditWithHiddenCases();
    const std::vector<Row>& hidden = grown.model().data().test.rows;
    // The model's own stay hidden even when the next model will have none.
    for (const Project& project : {grown, withSetAside(grown, {})}) {
        const ProjectEvaluation result = evaluate(project, planFor(project));
        EXPECT_EQ(result.evaluation.cases(), 800);
        for (const Responses& answers : result.evaluation.answers) {
            for (const Row row : answers.cases.rows) EXPECT_FALSE(std::ranges::binary_search(hidden, row));
        }
        EXPECT_THAT(result.notes, Contains(HasSubstr("hidden test cases were left out")));
    }

    const test::ScratchFolder folder;
    EvaluationPlan plan{.isOfModel = true};
    const std::string resaved = "% saved again\n" + test::contentsOf(grown.source.file);
    for (const auto& file : {grown.source.file, folder.write("copy.arff", resaved)}) {
        plan.test = TestFile{file};
        EXPECT_THAT(test::refusalOf([&] { evaluate(grown, plan); }), HasSubstr("hidden test cases"));
    }
}

TEST(Evaluating, JudgesTheEditedModelOrTheSettingsOnAFile) {
    const Project grown = test::weatherProject();
    const Project edited = grown.with(prune(grown.model(), test::nodeReading(grown.model().model, "Outlook is sunny")));
    const test::ScratchFolder folder;
    EvaluationPlan plan = planFor(edited);
    plan.test = TestFile{folder.write("days.csv",
                                      "Outlook,Temperature,Humidity,Windy,Class\nsunny,hot,normal,false,P\n"
                                      "overcast,hot,high,false,P\nrain,hot,high,false,maybe\nrain,hot,high,true,\n")};
    const ProjectEvaluation ofSettings = evaluate(edited, plan);
    EXPECT_THAT(ofSettings.heading,
                testing::AllOf(HasSubstr("The settings"), HasSubstr("test on 3 cases of days.csv")));
    EXPECT_EQ(ofSettings.evaluation.confusion.errors(), 1);
    EXPECT_THAT(ofSettings.notes, Contains(HasSubstr("classes that the training data lacks")));
    EXPECT_EQ(ofSettings.card.classes.back().recall, 0);

    plan.isOfModel = true;
    const ProjectEvaluation ofModel = evaluate(edited, plan);
    EXPECT_THAT(ofModel.heading, HasSubstr("as edited"));
    EXPECT_EQ(ofModel.evaluation.confusion.errors(), 2);

    plan.test.reset();
    EXPECT_THAT(obstacleTo(plan, edited), HasSubstr("no validation cases"));
}

TEST(Evaluating, KnowsWhatMakesAResultStale) {
    const Project project = test::weatherProject();
    const Project pruned =
        project.with(prune(project.model(), test::nodeReading(project.model().model, "Outlook is sunny")));
    const auto change = [&](const EvaluationPlan& before, const Project& now, const EvaluationPlan& after) {
        return EvaluationBasis(now, after).changeSince(EvaluationBasis(project, before));
    };
    const EvaluationPlan plan = planFor(project);
    EvaluationPlan other = plan;
    other.recipe.options.maxDepth = 1;
    EXPECT_EQ(change(plan, pruned, plan), "");
    EXPECT_THAT(change(plan, project, other), HasSubstr("settings"));
    EXPECT_THAT(change(plan, withSetAside(project, {0, 0.2}), plan), HasSubstr("set aside"));
    const ReadOptions fewer = withRole(project.source.options, "Windy", Role::Ignored);
    EXPECT_THAT(change(plan, withReadOptions(project, fewer), plan), HasSubstr("data"));

    const EvaluationPlan ofModel{.isOfModel = true};
    other.isOfModel = true;
    EXPECT_EQ(change(ofModel, project, other), "");
    EXPECT_THAT(change(ofModel, pruned, ofModel), HasSubstr("model"));
}

}  // namespace
}  // namespace coppice
