#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "core/project/data_editing.h"
#include "core/project/project_file.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"

namespace coppice {
namespace {

class KeptDeal : public testing::Test {
protected:
    using Uses = std::map<std::string, char>;  // by the case's x

    static std::string numbered(int rows) {
        std::string csv = "x,class\n";
        for (int row = 0; row < rows; ++row) csv += fmt::format("{}.5,{}\n", row, row % 7 < 3 ? 'p' : 'n');
        return csv;
    }

    static Uses usesIn(const Project& project, std::string_view which = "lvt") {
        const Sample& sample = project.model().data();
        Uses uses;
        for (const auto& [cases, use] :
             {std::pair(&sample.training, 'l'), {&sample.validation, 'v'}, {&sample.test, 't'}}) {
            if (which.find(use) == std::string_view::npos) continue;
            for (const Row row : cases->rows) uses[sample.table.text(row, 0)] = use;
        }
        return uses;
    }

    void expectKept(const Project& changed, std::size_t cases) const {
        saveProject(changed, folder / "saved.coppice");
        const Project reopened = openProject(folder / "saved.coppice").project;
        EXPECT_EQ(reopened, changed);
        const Uses before = usesIn(project);
        for (const Project& each : {changed, reopened, growNewModel(reopened, test::recipeNamed("iti"))}) {
            EXPECT_EQ(usesIn(each).size(), cases);
            for (const auto& [x, use] : usesIn(each)) EXPECT_TRUE(!before.contains(x) || before.at(x) == use) << x;
        }
    }

    test::ScratchFolder folder;
    Project project =
        grow(withSetAside(openData(folder.write("data.csv", numbered(100))), {0.3, 0.2}), test::recipeNamed("id3"));
};

TEST_F(KeptDeal, NoEditMovesAnotherCase) {
    Project changed = withoutRows(project, std::vector<Row>{50, 3}).project;
    expectKept(changed, 98);
    changed =
        withCells(changed, std::vector<CellText>{{0, 1, "n"}, {1, 1, ""}, {98, 0, "200.5"}, {98, 1, "p"}}).project;
    expectKept(changed, 98);
    changed = withCells(changed, std::vector<CellText>{{1, 1, "n"}}).project;
    expectKept(changed, 99);
    EXPECT_FALSE(changed.model().splitsPredateSample);

    const Project restored = withRowsRestored(changed).project;
    EXPECT_THAT(usesIn(restored), testing::IsSupersetOf(usesIn(changed)));
    EXPECT_TRUE(restored.model().splitsPredateSample);
}

TEST_F(KeptDeal, RowsAddedToTheFileMoveNoOther) {
    const Project longer = withData(project, folder.write("data.csv", numbered(140))).project;
    expectKept(longer, 140);
    EXPECT_EQ(longer.model().cases, (CaseTally{70, 42, 28}));
}

TEST_F(KeptDeal, TheTestCasesOutliveAnotherValidationShare) {
    const Project changed = withoutRows(project, std::vector<Row>{0}).project;
    const Project regrown = grow(withSetAside(changed, {0.1, 0.2}), test::recipeNamed("id3"));
    EXPECT_EQ(usesIn(regrown, "t"), usesIn(changed, "t"));
    EXPECT_EQ(regrown.model().cases.validation, 10U);
}

TEST(EmptyData, IsRefusedInWordsThatSuitTheTarget) {
    const test::ScratchFolder folder;
    ReadOptions options;
    options.columns["y"] = {AttributeType::Numeric, Role::Target};
    EXPECT_THAT(test::refusalOf([&] { grow(openData(folder.write("data.csv", "x,y\na,\nb,\n"), options), {}); }),
                testing::HasSubstr("no case with a number"));
}

}  // namespace
}  // namespace coppice
