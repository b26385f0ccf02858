#include "core/model/regions.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "core/evaluate/answer_grid.h"
#include "core/model/joint.h"
#include "core/model/predict.h"
#include "tests/support/joint_trials.h"
#include "tests/support/random_ensembles.h"
#include "tests/support/random_splits.h"
#include "tests/support/random_table.h"

namespace coppice {
namespace {

double areaOf(const Polygon& polygon) {
    double twice = 0;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Spot next = polygon[(corner + 1) % polygon.size()];
        twice += polygon[corner].x * next.y - next.x * polygon[corner].y;
    }
    return twice / 2;
}

int piecesHolding(const Region& region, Spot spot) {
    return static_cast<int>(
        std::ranges::count_if(region.pieces, [&](const Polygon& piece) { return contains(piece, spot); }));
}

Extent extentOfColumns(const Table& table, int across, int up) {
    Extent extent{{1e9, 1e9}, {-1e9, -1e9}};
    for (Row row = 0; row < table.rowCount(); ++row) {
        const Spot spot{table.column(across).numbers()[row], table.column(up).numbers()[row]};
        extent = {{std::fmin(extent.least.x, spot.x), std::fmin(extent.least.y, spot.y)},
                  {std::fmax(extent.greatest.x, spot.x), std::fmax(extent.greatest.y, spot.y)}};
    }
    return extent;
}

Spot randomSpot(const Extent& extent, std::mt19937_64& random) {
    return {std::uniform_real_distribution(extent.least.x, extent.greatest.x)(random),
            std::uniform_real_distribution(extent.least.y, extent.greatest.y)(random)};
}

// The table itself, with every row moved to one spot. It owes nothing to Slice.
Table movedTo(const Table& table, int across, int up, Spot spot) {
    std::vector<Column> columns = table.columns();
    columns[across] = Column(Buffer<double>(table.rowCount(), spot.x));
    columns[up] = Column(Buffer<double>(table.rowCount(), spot.y));
    return {table.sharedSchema(), std::move(columns)};
}

// Sums that cross the plane of the first three columns at any slant, in place of some two-way tests.
Model withSlants(const Model& model, const Table& table, std::mt19937_64& random) {
    TreeDraft draft = model.tree().draft();
    std::normal_distribution<double> factor;
    for (Node& node : draft.nodes) {
        if (node.isLeaf() || node.split->outcomeCount() != 2 || random() % 2 == 0) continue;
        Joint sum{.addends = {{0, factor(random)}, {1, factor(random)}, {2, factor(random)}}};
        if (random() % 2 == 0) sum.addends.erase(sum.addends.begin() + static_cast<int>(random() % 3));
        const double through = sumOf(sum.addends, table, static_cast<Row>(random() % table.rowCount()));
        sum.cut = std::isnan(through) ? 0 : through;
        Split split = *node.split;
        split.test = jointTest(std::move(sum));
        node.split = std::make_shared<const Split>(std::move(split));
    }
    return {model.sharedSchema(), Tree(draft)};
}

std::vector<test::Trial> trialsWithEveryTest() {
    std::mt19937_64 random(3);
    std::vector<test::Trial> trials;
    for (int seed = 0; seed < 40; ++seed) {
        test::TableRecipe recipe = test::everyKind(60, 0.2, seed);
        recipe.numeric = {0, 0, 8};
        const Table table = test::randomTable(recipe);
        const auto unknowns = seed % 3 == 0 ? test::Unknowns::MayDivide : test::Unknowns::OneBranch;
        trials.push_back(
            {"", withSlants(test::randomlySplitModel(table, 4 * seed, unknowns, seed), table, random), table});
    }
    const std::vector<test::Trial> joined = test::withJoints(trials, test::Sums::Without);
    for (std::size_t i = 0; i < joined.size(); ++i) trials.push_back({"", joined[i].model, trials[i].cases});
    return trials;
}

// The leaf, or the first node that divides the row.
int stopOf(const Tree& tree, const Table& table, Row row) {
    int place = kRoot;
    while (!tree[place].isLeaf() && tree[place].split->branch(table, row) != kEveryBranch)
        place = tree[place].firstChild + tree[place].split->branch(table, row);
    return place;
}

TEST(Regions, EverySpotLiesInTheOneRegionThatRoutingGivesIt) {
    std::mt19937_64 random(1);
    std::size_t slanting = 0;
    std::size_t ofPieces = 0;
    std::size_t divided = 0;
    for (const auto& [title, model, table] : trialsWithEveryTest()) {
        const Tree& tree = model.tree();
        for (Row row = 0; row < 6; ++row) {
            const auto across = static_cast<int>(row % 3);
            const auto up = static_cast<int>((across + 1 + row / 3) % 3);
            const Slice slice{table, across, up, std::vector<Row>(table.schema().size(), row)};
            const Extent extent = extentOfColumns(table, across, up);
            const std::vector<Region> regions = regionsOf(tree, slice, extent);
            double covered = 0;
            for (const Region& region : regions) {
                for (const Polygon& piece : region.pieces) covered += areaOf(piece);
                slanting += region.pieces.front().size() == 4 ? 0 : 1;
                ofPieces += region.pieces.size() > 1 ? 1 : 0;
                divided += tree[region.place].isLeaf() ? 0 : 1;
            }
            ASSERT_NEAR(covered / areaOf(extent.corners()), 1, 1e-9);
            for (int trial = 0; trial < 25; ++trial) {
                const Spot spot = randomSpot(extent, random);
                const int stop = stopOf(tree, movedTo(table, across, up, spot), row);
                std::vector<int> holders;
                for (const Region& region : regions)
                    holders.insert(holders.end(), piecesHolding(region, spot), region.place);
                ASSERT_THAT(holders, testing::ElementsAre(stop));
                const std::vector<int> path = tree.pathTo(stop);
                if (trial % 5 == 0) {
                    ASSERT_EQ(piecesHolding(regionOf(tree, path[random() % path.size()], slice, extent), spot), 1);
                }
            }
        }
    }
    EXPECT_THAT((std::vector{slanting, ofPieces, divided}), testing::Each(testing::Gt(10U)));
}

TEST(Regions, TheGridHasTheAnswersOfAnEnsemble) {
    constexpr int kCells = 9;
    const Table table = test::randomTable({.classes = 3, .missing = 0.1});
    for (Row seed = 0; seed < 12; ++seed) {
        const Model model = test::randomEnsemble(table, static_cast<int>(seed));
        const Slice slice{table, 1, 0, std::vector<Row>(table.schema().size(), seed)};
        const Extent extent = extentOfColumns(table, 1, 0);
        const std::vector<Patch> grid = gridOf(model, slice, extent, kCells);
        for (int cell = 0; cell < kCells * kCells; ++cell) {
            const std::div_t at = std::div(cell, kCells);
            const Spot centre{std::lerp(extent.least.x, extent.greatest.x, (at.rem + 0.5) / kCells),
                              std::lerp(extent.least.y, extent.greatest.y, (at.quot + 0.5) / kCells)};
            const auto patch =
                std::ranges::find_if(grid, [&](const Patch& each) { return contains(each.polygon, centre); });
            ASSERT_NE(patch, grid.end());
            ASSERT_EQ(patch->answer, predict(model, movedTo(table, 1, 0, centre), seed).label);
        }
    }
}

TEST(Regions, AThresholdThatIsTestedTwiceLeavesNoSliver) {
    const Table table = test::randomTable({});
    TreeDraft draft(std::vector<double>(2));
    const Joint slant{.addends = {{0, 0.7}, {1, 0.3}}, .cut = 0.5};
    const int low = draft.split(kRoot, {jointTest(slant)});
    const int left = draft.split(low, {ThresholdTest{0, {0.6}}});
    for (const int side : {left, left + 1}) draft.split(side, {ThresholdTest{0, {0.6}}});
    const Slice slice{table, 0, 1, std::vector<Row>(table.schema().size())};
    EXPECT_EQ(regionsOf(Tree(draft), slice, {{0, 0}, {1, 1}}).size(), 3U);
}

}  // namespace
}  // namespace coppice
