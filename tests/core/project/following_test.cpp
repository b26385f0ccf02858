#include "core/project/following.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/project/data_editing.h"
#include "core/project/edits.h"
#include "core/project/project_file.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/random_table.h"
#include "tests/support/worked.h"

namespace coppice {
namespace {

using testing::HasSubstr;

class FollowingData : public testing::Test {
protected:
    Project grownOn(std::string_view csv) const { return grow(openData(folder.write("data.csv", csv)), iti); }
    Project adding(const Project& project, std::string_view csv) const {
        return withCasesFrom(project, folder.write("more.csv", csv)).project;
    }
    void expectAsGrown(const Project& project) const {
        EXPECT_EQ(test::outlineOf(project.model().model), test::outlineOf(grow(project, iti).model().model));
        EXPECT_FALSE(project.model().splitsPredateSample);
    }

    test::ScratchFolder folder;
    Recipe iti = test::recipeNamed("iti");
};

TEST_F(FollowingData, CasesWithWeightsOfTheirOwnAreRefused) {
    const Project project = grownOn("x,class\n1.5,a\n2.5,b\n");
    const auto more =
        folder.write("more.arff", "@relation r\n@attribute x numeric\n@attribute class {a,b}\n@data\n3,a,{5}\n");
    EXPECT_NE(test::refusalOf([&] { withCasesFrom(project, more); }).find("weights"), std::string::npos);
}

TEST_F(FollowingData, ArrivalsMoveNoCaseThatIsSetAside) {
    const std::string csv = test::csvOf(test::randomTable({.rows = 600}));
    Project project = grownOn(csv);
    const Cases validation = project.model().data().validation;
    EXPECT_EQ(validation.size(), 180U);
    for (std::uint64_t seed = 2; seed < 6; ++seed) {
        project = adding(project, test::csvOf(test::randomTable({.rows = 5, .seed = seed})));
        expectAsGrown(project);
    }
    EXPECT_NE(project.model().floors, nullptr);
    const auto& now = project.model().data().validation.rows;
    ASSERT_EQ(now.size(), 186U);
    EXPECT_TRUE(std::equal(validation.rows.begin(), validation.rows.end(), now.begin()));

    saveProject(project, folder / "saved.coppice");
    const Project reopened = openProject(folder / "saved.coppice").project;
    EXPECT_EQ(reopened, project);
    EXPECT_EQ(reopened.model().data().validation.rows, now);
    expectAsGrown(withoutRows(reopened, std::vector<Row>{3}).project);
    expectAsGrown(withCells(reopened, std::vector<CellText>{{0, 0, "99"}, {1, 0, "99"}, {2, 0, "99"}}).project);
}

TEST_F(FollowingData, SaysWhatChangedAndKeepsTheOtherNodes) {
    const Project before = adding(grownOn("x,class\n1,a\n2,a\n8,b\n"), "CLASS,x\nb,9\n");
    const Project after = adding(before, "x,class\n20,a\n");
    expectAsGrown(after);
    const TreeChanges changes = changesBetween(before.model().model, after.model().model);
    EXPECT_THAT(changes.nodes,
                testing::ElementsAre(before.model().model.tree()[kRoot].id, before.model().model.tree()[2].id));
    EXPECT_THAT(changes.lines, testing::ElementsAre(HasSubstr("root, unknown values now"),
                                                    testing::AllOf(HasSubstr("x > 5"), HasSubstr("14.5"))));
    expectAsGrown(adding(after, "x,class\n1.5,new\n"));
    expectAsGrown(withData(after, folder.write("other.csv", "x,class\n1,b\n3,a\n")).project);
}

TEST_F(FollowingData, LeavesTheExpertsTreeAndRefusesAFileWithoutAColumn) {
    Project project = grownOn("x,class\n1,a\n2,a\n8,b\n");
    EXPECT_THAT(test::refusalOf([&] { adding(project, "y,class\n1,a\n"); }), HasSubstr("no column \"x\""));
    project = project.with(prune(project.model(), project.model().model.tree()[kRoot].id));
    EXPECT_EQ(adding(project, "x,class\n9,b\n").model().model.size(), 1);
}

TEST(MeasurementCosts, SteerClsAndAreSaved) {
    const test::ScratchFolder folder;
    const Project plain = openData(folder.write("data.csv", "scan,look,class\np,p,a\np,p,a\nq,q,b\nq,q,b\n"));
    const auto costing = [&](double scan, double look) {
        ReadOptions options;
        options.columns["scan"].cost = scan;
        options.columns["look"].cost = look;
        return grow(withReadOptions(plain, options), test::recipeNamed("cls"));
    };
    // A leaf makes two mistakes, and a test is paid for four times.
    EXPECT_THAT(costing(0.1, 0.2).model().model.attributesUsed(), testing::ElementsAre(0));
    EXPECT_THAT(costing(0.6, 0.4).model().model.attributesUsed(), testing::ElementsAre(1));
    EXPECT_EQ(costing(0.6, 0.5).model().model.size(), 1);
    EXPECT_THAT(test::refusalOf([&] { costing(-1, 0); }), HasSubstr("cost of measuring \"scan\""));

    saveProject(costing(0.6, 0.4), folder / "saved.coppice");
    EXPECT_EQ(openProject(folder / "saved.coppice").project, costing(0.6, 0.4));
}

}  // namespace
}  // namespace coppice
