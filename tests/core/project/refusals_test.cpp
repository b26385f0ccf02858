#include <gmock/gmock.h>

#include "core/data/align.h"
#include "core/export/text.h"
#include "core/model/consultation.h"
#include "core/model/explain.h"
#include "core/model/null_leaves.h"
#include "core/project/comparison.h"
#include "core/project/conversion.h"
#include "core/project/data_editing.h"
#include "core/project/exporting.h"
#include "core/project/figures.h"
#include "core/project/project_file.h"
#include "core/project/scoring.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/sqlite.h"

namespace coppice {
namespace {

using testing::HasSubstr;

// Shape is tested where the size is big, and no big case is a star.
class RefusingModel : public testing::TestWithParam<const char*> {
protected:
    Project grown(Missing missing = Missing::Learned) const {
        Recipe recipe = test::recipeNamed(GetParam());
        recipe.options.nullLeaves = true;
        recipe.options.prune = Pruning::None;
        recipe.options.missing = missing;
        return grow(
            openData(folder.write("data.csv",
                                  "size,shape,class\nsmall,star,n\nsmall,round,n\nsmall,round,n\nsmall,round,n\n"
                                  "small,round,n\nsmall,round,n\nsmall,square,n\nbig,round,p\nbig,round,p\n"
                                  "big,round,p\nbig,square,n\nbig,square,n\n")),
            recipe);
    }
    Table casesFor(const Model& model) const { return readAs(file, model.sharedSchema(), {}).table; }

    test::ScratchFolder folder;
    std::filesystem::path file =
        folder.write("new.csv", "size,shape,class\nbig,round,p\nbig,star,p\nsmall,star,p\nbig,,p\n");
};

TEST_P(RefusingModel, GivesNoAnswerAndCountsThatApart) {
    const Project project = grown();
    saveProject(project, folder / "saved.coppice");
    const Project reopened = openProject(folder / "saved.coppice").project;
    EXPECT_EQ(reopened, project);
    const Model& model = reopened.model().model;
    const Table cases = casesFor(model);

    const Confusion scored = score(model, cases, labelledCases(cases));
    EXPECT_EQ(scored.refused(), 1);
    EXPECT_EQ(scoreText(scored, {}), "50.0% (1 refused)");
    EXPECT_EQ(score(model.withNullsRefused(false), cases, labelledCases(cases)).refused(), 0);
    EXPECT_THAT(explain(model, cases, 1).reason, HasSubstr("there is no answer. No training case came this way"));
    EXPECT_THAT(smallestChange(model, cases, 1)->sentence, HasSubstr("If instead"));
    const Consultation asked = consult(model, answersFrom(cases, 1, model.schema()));
    EXPECT_FALSE(asked.next || asked.waitsAt);

    std::string text;
    scoreFile(reopened, file, {.probabilities = true}, [&](std::string_view part) { text += part; });
    EXPECT_EQ(text, "prediction,p(n),p(p)\np,0,1\n(no answer),,\nn,1,0\np,0,1\n");
}

TEST_P(RefusingModel, IsExportedWithItsRefusals) {
    const NamedModel named = grown().model();
    EXPECT_THAT(test::sqlPredictions(exportText(named, exportFormatNamed("sql")), casesFor(named.model)),
                testing::ElementsAre("p", "(no answer)", "n", "p"));
    for (const ExportFormat& format : exportFormats())
        EXPECT_THAT(exportText(named, format), testing::ContainsRegex("(no.answer|NO.ANSWER)")) << format.name;
    EXPECT_THAT(test::refusalOf([&] { exportText(grown(Missing::Fractional).model(), exportFormatNamed("sql")); }),
                HasSubstr("both refuses some cases and divides others"));
}

TEST_P(RefusingModel, ShowsItsNullLeafAndRefusesWithoutOneToo) {
    const Model model = grown().model().model;
    EXPECT_THAT(treeText(model), HasSubstr("shape is star: (no answer)"));
    const Model plain = grow(grown(), test::recipeNamed("id3")).model().model.withNullsRefused(true);
    const Table cases = casesFor(plain);
    EXPECT_THAT(explain(plain, cases, 1).reason,
                HasSubstr("no answer. No training case came this way with shape star."));
    EXPECT_EQ(
        test::modelPredictions(withRefusalsAsClass(plain), alignedTo(cases, withRefusalsAsClass(plain).sharedSchema())),
        test::modelPredictions(plain, cases));
}

TEST_P(RefusingModel, DiffersFromOneThatAnswers) {
    // A case with no class is not learned from, so it is still refused.
    const std::vector<CellText> bigStar{{12, 0, "big"}, {12, 1, "star"}};
    const Project project = withCells(grown(), bigStar).project;
    const Conversion rules = convertToRules(project);
    EXPECT_EQ(rules.changed, 1);
    const Comparison comparison = compareOnCases(project.model(), rules.project.model());
    ASSERT_EQ(comparison.disagreements.size(), 1);
    EXPECT_EQ(comparison.disagreements[0].row, 12);
    EXPECT_TRUE(comparison.disagreements[0].firstRefuses);
    EXPECT_TRUE(compareOnCases(project.model(), project.model()).disagreements.empty());
}

INSTANTIATE_TEST_SUITE_P(Presets, RefusingModel, testing::Values("id3", "c45"));

}  // namespace
}  // namespace coppice
