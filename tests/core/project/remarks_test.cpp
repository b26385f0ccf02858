#include "core/project/remarks.h"

#include <gmock/gmock.h>

#include "core/project/edits.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"

namespace coppice::test {
namespace {

TEST(Remarks, SayWhatSizeWasChosenUntilTheTreeIsChanged) {
    const Project iris = openData(wekaExample("iris"));
    const NamedModel named = grow(iris, {}).model();
    EXPECT_EQ(choiceText(named), "Automatic chose " + std::to_string(named.model.tree().leafCount()) +
                                     " leaves: no larger tree did clearly better in cross-validation.");
    EXPECT_EQ(baselineWarning(named), "");
    EXPECT_EQ(choiceText(prune(named, named.model.tree()[kRoot].id)), "");
    EXPECT_EQ(choiceText(grow(iris, recipeNamed("c45")).model()), "");
    EXPECT_THAT(choiceText(grow(weatherProject(), {}).model()), testing::HasSubstr("too few cases"));
}

TEST(Remarks, WarnOfATreeThatHasLearnedOnlyNoise) {
    std::string csv = "x,class\n";
    for (int row = 0; row < 600; ++row) csv += std::to_string(row * 7 % 601) + (row % 5 == 0 ? ",rare\n" : ",usual\n");
    const ScratchFolder folder;
    const Project noise = openData(folder.write("noise.csv", csv), {.columns = {{"x", {.role = Role::Input}}}});
    EXPECT_EQ(baselineWarning(grow(noise, recipeNamed("id3")).model()),
              "On unseen cases, this does no better than always answering “usual”.");
    EXPECT_EQ(baselineWarning(addEmptyModel(noise, {}).model()), "");
}

TEST(Remarks, WarnOfALoneLeafThatAnyMethodGrew) {
    const NamedModel named = grow(openData(sourceFile("resources/samples/xor.csv")), recipeNamed("c45")).model();
    ASSERT_EQ(named.model.tree().size(), 1);
    EXPECT_THAT(baselineWarning(named), testing::HasSubstr("no better than always answering"));
}

}  // namespace
}  // namespace coppice::test
