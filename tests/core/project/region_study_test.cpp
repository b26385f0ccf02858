#include "core/project/region_study.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/model/routing.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/random_table.h"

namespace coppice {
namespace {

using Dot = RegionStudy::Dot;

NamedModel grownOn(const Table& table, std::string_view preset, const SetAside& setAside = {}) {
    const Project project{.setAside = setAside, .reading = std::make_shared<Reading>(Reading{table})};
    return grow(project, test::recipeNamed(preset)).model();
}

Table wekaTable(std::string_view name) {
    return readTable(test::wekaExample(name)).table;
}

Table tableOfText(std::string_view text) {
    const test::ScratchFolder folder;
    return readTable(folder.write("cases.csv", text)).table;
}

TEST(RegionStudy, TheAxesAreThoseThatMatterMostToEveryKindOfModel) {
    for (const char* preset : {"auto", "c45", "rules", "bagging"})
        EXPECT_EQ(bestAxes(grownOn(wekaTable("iris"), preset)), std::pair(2, 3)) << preset;
    // The tree needs only d. Of the others, b alone follows the target.
    for (const auto& [low, high] : {std::pair("no", "yes"), std::pair("1.5", "9.25")}) {
        std::string text = "a,b,c,d,target\n";
        for (int row = 0; row < 40; ++row)
            text += fmt::format("{},{},7,{},{}\n", row % 2, row % 7 + row / 20 * 3, row / 2, row < 20 ? low : high);
        EXPECT_EQ(bestAxes(grownOn(tableOfText(text), "cart")), std::pair(1, 3));
    }
    EXPECT_THAT(test::refusalOf([] { bestAxes(test::weatherProject().model()); }), testing::HasSubstr("two inputs"));
}

TEST(RegionStudy, TheSliceIsAtTheMiddleNumberAndTheCommonestValue) {
    const NamedModel named = grownOn(wekaTable("credit-g"), "id3");
    const Schema& schema = named.model.schema();
    const NodeId noChecking = test::nodeReading(named.model, "checking_status is no checking");
    const RegionStudy study =
        studyRegions(named, {.axes = {{*schema.find("credit_amount"), *schema.find("age")}}, .selected = noChecking});
    ASSERT_EQ(study.through, kRoot);
    const auto held = [&](const char* name) {
        return study.slice.table.text(study.slice.heldAt[*schema.find(name)], *schema.find(name));
    };
    EXPECT_EQ(held("duration"), "18");
    EXPECT_EQ(held("checking_status"), "no checking");
    EXPECT_EQ(held("purpose"), "radio/tv");
}

TEST(RegionStudy, TheRootsSliceGoesWhereTheAxesAreTested) {
    std::string text = "kind,x,y,class\n";
    for (int row = 0; row < 90; ++row)
        text += fmt::format("{},{},{},{}\n", row < 60 ? "plain" : "rare", row % 10, row % 7,
                            row < 60       ? "a"
                            : row % 10 < 5 ? "b"
                                           : "c");
    const RegionStudy study = studyRegions(grownOn(tableOfText(text), "id3"), {});
    EXPECT_EQ(study.regions.size(), 2U);
    EXPECT_EQ(study.slice.table.text(study.slice.heldAt[0], 0), "rare");
}

TEST(RegionStudy, EveryNodeWithCasesShowsWhenItIsSelected) {
    for (const auto& [name, preset] : {std::pair("diabetes", "oc1"), std::pair("labor", "c45"),
                                       std::pair("glass", "fringe"), std::pair("cpu", "cart")}) {
        const NamedModel named = grownOn(wekaTable(name), preset, {.validationShare = 0.3});
        const Tree& tree = named.model.tree();
        for (int place = 0; place < tree.size(); ++place) {
            const RegionStudy study = studyRegions(named, {.selected = tree[place].id});
            EXPECT_THAT(study.selected.pieces, testing::Not(testing::IsEmpty())) << name << place;
            const Cases cases = casesAt(tree, place, named.data().table, named.data().training);
            if (study.casesUnplaced == 0) {
                EXPECT_EQ(std::ranges::count_if(study.dots, &Dot::isSelected), cases.size());
            }
        }
    }
}

TEST(RegionStudy, SelectingARegionOnShowKeepsTheSlice) {
    const NamedModel named = grownOn(wekaTable("diabetes"), "c45");
    const Tree& tree = named.model.tree();
    const NodeId deep = tree[tree.size() - 1].id;
    const RegionStudy first = studyRegions(named, {.selected = deep});
    ASSERT_GT(first.regions.size(), 1U);
    for (const Region& region : first.regions) {
        const RegionRequest next{.selected = tree[region.place].id, .through = tree[first.through].id};
        EXPECT_EQ(studyRegions(named, next).slice.heldAt, first.slice.heldAt);
    }
}

TEST(RegionStudy, ARingIsACaseWhoseOwnAnswerIsNotThatOfItsRegion) {
    const NamedModel named = grownOn(test::randomTable({.rows = 300}), "id3");
    const RegionStudy study = studyRegions(named, {.axes = {{0, 1}}});
    // The tree fits its cases, so each one's answer is its class.
    for (const Dot& dot : study.dots) EXPECT_EQ(dot.isOffSlice, study.answerAt(dot.spot) != dot.actual);
    EXPECT_TRUE(std::ranges::any_of(study.dots, &Dot::isOffSlice));
}

TEST(RegionStudy, ManyCasesAreThinnedButNotThoseOfAZoom) {
    const Table table = test::randomTable({.rows = 12'000, .missing = 0.05});
    Recipe shallow = test::recipeNamed("id3");
    shallow.options.maxDepth = 3;
    const Project project{.setAside = {.validationShare = 0.1, .testShare = 0.1},
                          .reading = std::make_shared<Reading>(Reading{table})};
    const NamedModel named = grow(project, shallow).model();
    const RegionStudy whole = studyRegions(named, {.axes = {{0, 1}}});
    EXPECT_EQ(whole.dots.size(), kMostDots);
    EXPECT_GT(whole.casesUnplaced, 0U);
    EXPECT_EQ(whole.casesInView + whole.casesUnplaced, named.cases.training);
    const RegionStudy aside = studyRegions(named, {.axes = {{0, 1}}, .showsValidation = true});
    EXPECT_EQ(aside.dots.size() + aside.casesUnplaced, named.cases.validation);

    const Spot near = whole.dots.front().spot;
    const Extent zoom{{near.x - 0.1, near.y - 0.1}, {near.x + 0.1, near.y + 0.1}};
    const RegionStudy close = studyRegions(named, {.axes = {{0, 1}}, .zoom = zoom});
    EXPECT_EQ(close.dots.size(), std::ranges::count_if(named.data().training.rows, [&](Row row) {
                  return zoom.contains({table.column(0).numbers()[row], table.column(1).numbers()[row]});
              }));
}

TEST(RegionStudy, AConstantOrInfiniteColumnStillHasAnExtent) {
    const NamedModel named = grownOn(tableOfText("a,b,class\n5,1,x\n5,2,x\n5,inf,y\n5,1e300,y\n5,4,y\n5,4,y\n"), "id3");
    const RegionStudy study = studyRegions(named, {});
    EXPECT_EQ(study.casesUnplaced, 2U);
    EXPECT_EQ(study.regions.size(), 2U);
    EXPECT_LT(study.extent.least.x, study.extent.greatest.x);
    EXPECT_LT(study.extent.greatest.y, 5);
}

}  // namespace
}  // namespace coppice
