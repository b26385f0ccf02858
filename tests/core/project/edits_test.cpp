#include "core/project/edits.h"

#include <gmock/gmock.h>

#include <random>

#include "core/model/wording.h"
#include "core/project/comparison.h"
#include "core/project/figures.h"
#include "core/project/growth.h"
#include "core/project/node_study.h"
#include "core/project/obstacle.h"
#include "core/prune/prunings.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/shaped_models.h"
#include "tests/support/worked.h"

namespace coppice {
namespace {

using test::nodeReading;
using test::outlineOf;
using test::refusalOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr NodeId kTop{0};
const Split kOnWindy{GroupTest{3, {0, 1}, {0, 1}}};

NamedModel creditModel(std::string_view preset = "auto") {
    return grow(openData(test::wekaExample("credit-g")), test::recipeNamed(preset)).model();
}

class Weather : public testing::Test {
protected:
    NamedModel named = test::weatherProject().model();
    NodeId sunny = nodeReading(named.model, "Outlook is sunny");
    NodeId humid = nodeReading(named.model, "Humidity is high");
};

TEST_F(Weather, PruneAndRestoreAreInverse) {
    const NamedModel pruned = prune(named, sunny);
    EXPECT_EQ(outlineOf(pruned.model), "Outlook(sunny: N 5/2, overcast: P 4, rain: Windy(false: P 3, true: N 2))");
    EXPECT_THAT(pruned.history.back(), HasSubstr("Prune at Outlook is sunny"));
    EXPECT_EQ(changeText(named, pruned), "−1 leaf");
    EXPECT_EQ(restore(pruned, sunny).model, named.model);
    EXPECT_EQ(prune(pruned, sunny), pruned);
    EXPECT_THAT(refusalOf([&] { prune(pruned, humid); }), HasSubstr("no longer in the tree"));
}

TEST_F(Weather, TheEstimateIsMarkedOnceAnEditCanChangePredictions) {
    EXPECT_EQ(figuresOf(named).source, Unseen::CrossValidation);
    EXPECT_FALSE(figuresOf(setNote(setLocked(named, sunny, true), sunny, "fine")).predatesEdits);
    EXPECT_THAT(statusTexts(prune(named, sunny)),
                ElementsAre("4 leaves", HasSubstr("before edits"), "always “P” 64.3%"));
}

TEST_F(Weather, ALockGuardsItsNodeAndThePathToIt) {
    named = setLocked(named, humid, true);
    EXPECT_THAT(obstacleTo(NodeEdit::Prune, named, kRoot), HasSubstr("locked"));
    EXPECT_THAT(refusalOf([&] { prune(named, kTop); }), HasSubstr("below this one is locked"));
    EXPECT_THAT(refusalOf([&] { setClass(named, humid, 1); }), HasSubstr("is locked"));
    EXPECT_THAT(refusalOf([&] { useSplit(named, sunny, kOnWindy); }), HasSubstr("locked"));
    EXPECT_THAT(refusalOf([&] { applyPruning(named, std::vector{sunny}); }), HasSubstr("locked"));
    EXPECT_THAT(refusalOf([&] { setBarred(named, kTop, 2, true); }), HasSubstr("kept here by a lock"));
}

TEST_F(Weather, ClassesFollowTheExpertThenTheCosts) {
    const NamedModel root = prune(named, kTop);
    EXPECT_EQ(outlineOf(setClass(root, kTop, 0).model), "N 14/9");
    EXPECT_EQ(setClass(setClass(root, kTop, 0), kTop, std::nullopt).model, root.model);
    EXPECT_EQ(setCosts(root, Costs({{0, 2}, {1, 0}})).model.label(kRoot), 0);
    EXPECT_THROW(setCosts(root, Costs(std::vector<std::vector<double>>{{2}})), Error);
}

TEST_F(Weather, RegrowingKeepsLockedSplitsAndGrowsBelowThem) {
    named = regrow(setLocked(useSplit(named, kTop, kOnWindy), kTop, true));
    EXPECT_THAT(outlineOf(named.model), testing::StartsWith("Windy(false: Outlook("));
    EXPECT_EQ(figuresOf(named).training.errors(), 0);
    EXPECT_TRUE(named.editedByHand);
    named = regrow(setLocked(named, kTop, false));
    EXPECT_THAT(outlineOf(named.model), testing::StartsWith("Outlook("));
    EXPECT_FALSE(named.editedByHand);
}

TEST_F(Weather, NotesSurviveTheirNodes) {
    named = setNote(named, humid, "Too sticky");
    const Model again = regrow(named).model;
    EXPECT_EQ(again.marks(nodeReading(again, "Humidity is high")).note, "Too sticky");
    EXPECT_THAT(useSplit(named, sunny, kOnWindy).model.marks(sunny).note,
                testing::MatchesRegex("Where Outlook is sunny.* AND Humidity is high.*: Too sticky"));
}

TEST_F(Weather, ABarRegrowsOnlyWhereTheAttributeWasTested) {
    const NodeId calm = nodeReading(named.model, "Windy is false");
    named = setBarred(named, kTop, 2, true);
    EXPECT_THAT(named.model.attributesUsed(), testing::Not(testing::Contains(2)));
    EXPECT_TRUE(named.model.tree().placeOf(calm));
    EXPECT_THAT(regrow(named).model.attributesUsed(), testing::Not(testing::Contains(2)));
    EXPECT_THAT(refusalOf([&] { useSplit(named, sunny, {GroupTest{2, {0, 1}, {0, 1}}}); }), HasSubstr("barred"));
    EXPECT_THAT(growBelow(setBarred(named, kTop, 2, false), sunny).model.attributesUsed(), testing::Contains(2));
}

TEST_F(Weather, RaisingABranchRecountsIt) {
    EXPECT_EQ(outlineOf(raiseBranch(named, sunny).model), "Humidity(high: N 7/3, normal: P 7/1)");
    EXPECT_THROW(raiseBranch(named, kTop), Error);
    EXPECT_THROW(raiseBranch(named, humid), Error);
}

TEST_F(Weather, ATreeCanBeBuiltFromAnEmptyRoot) {
    NamedModel own = addEmptyModel(test::weatherProject(), named.recipe).model();
    EXPECT_EQ(outlineOf(own.model), "P 14/5");
    own = splitOnce(own, kTop);
    own = splitOnce(own, nodeReading(own.model, "Outlook is sunny"));
    const auto parted = divergences(own.model, named.model);
    ASSERT_EQ(parted.size(), 1U);
    EXPECT_EQ(nodeText(own.model, parted[0].first), "Outlook is rain");
    EXPECT_EQ(parted[0].kind, Divergence::Kind::OnlySecondSplits);
    const auto rows = compareOnCases(own, named).disagreements;
    EXPECT_THAT(rows, ElementsAre(testing::Field(&Disagreement::row, 5), testing::Field(&Disagreement::row, 13)));
    EXPECT_THAT(refusalOf([&] { splitOnce(own, nodeReading(own.model, "Outlook is overcast")); }),
                HasSubstr("nothing to separate"));
}

TEST_F(Weather, ASplitThatIsNotValidIsRefused) {
    const std::vector<Split> splits{
        {ThresholdTest{0, {1}}},        {GroupTest{4, {0, 1}, {0, 1}}},    {GroupTest{9, {0, 1}, {0, 1}}},
        {GroupTest{0, {0, 7}, {0, 1}}}, {GroupTest{0, {0, 1}, {0, 2}}},    {GroupTest{0, {0, 0}, {0, 1}}},
        {GroupTest{0, {0, 1}, {0, 0}}}, {GroupTest{0, {0, 1}, {0, 1}}, 3}, {GroupTest{0}}};
    for (const Split& split : splits) EXPECT_THROW(useSplit(named, kTop, split), Error);
}

TEST(Edits, RestoringWhatTheLearnerPrunedBringsBackAFewLeaves) {
    const Model pruned = test::withMarks(test::randomModel(3000), kTop, {.pruned = Pruned::ByLearner});
    const NamedModel restored = restore(test::projectAround(pruned).model(), kTop);
    EXPECT_THAT(restored.model.tree().leafCount(), testing::AllOf(testing::Ge(2), testing::Le(6)));
    EXPECT_TRUE(restored.model.grown().isSameAs(pruned.grown()));
}

TEST(Edits, EachPruningOnTheCurveGivesItsFigures) {
    NamedModel named = creditModel();
    const Prunings prunings(named.model, named.validationCounts.get());
    auto points = prunings.points();
    std::ranges::shuffle(points, std::mt19937(1));
    for (const auto& point : points) {
        named = applyPruning(named, prunings.cutsFor(point.leaves));
        const Figures figures = figuresOf(named);
        ASSERT_EQ(figures.leaves, point.leaves);
        ASSERT_NEAR(1 - figures.unseen.accuracy(), *point.validation, 1e-12);
    }
}

TEST(Edits, MovingAThresholdKeepsTheBranchesBelow) {
    NamedModel named = regrow(setLocked(useSplit(creditModel("id3"), kTop, {ThresholdTest{1, {20}}}), kTop, true));
    const NamedModel moved = useSplit(setLocked(named, kTop, false), kTop, {ThresholdTest{1, {30}}});
    EXPECT_EQ(moved.model.tree().size(), named.model.tree().size());
    EXPECT_GT(moved.model.tree().weight(1), named.model.tree().weight(1));
}

TEST(Edits, UsingAllCasesLeavesAnHonestFigure) {
    const NamedModel named = creditModel();
    EXPECT_EQ(named.cases, (CaseTally{700, 300, 0}));
    const NamedModel refit = refitOnAllCases(named);
    EXPECT_THAT(refit.model.tree().counts(kRoot), ElementsAre(700, 300));
    EXPECT_EQ(refit.model.tree().size(), named.model.tree().size());
    EXPECT_EQ(figuresOf(refit).source, Unseen::ValidationBeforeRefit);
    EXPECT_EQ(figuresOf(refit).unseen, figuresOf(named).unseen);
    const NamedModel relearned = relearnOnAllCases(named);
    EXPECT_EQ(learnedFromText(relearned), "Learned from all 1,000 cases.");
    EXPECT_EQ(figuresOf(relearned).source, Unseen::CrossValidation);
}

TEST(NodeStudy, ACandidateForetellsWhatUsingItDoes) {
    const NamedModel named = setCosts(creditModel(), Costs({{0, 1}, {5, 0}}));
    const auto meanCost = [](const NamedModel& of) { return figuresOf(of).unseen.cost(of.model.costs()) / 300; };
    const NodeId id = named.model.tree()[1].id;
    const auto candidates = NodeStudy(named, id).candidates();
    ASSERT_GT(candidates.size(), 10U);
    EXPECT_TRUE(std::ranges::is_sorted(candidates, std::greater{}, &Trial::score));
    const NamedModel asLeaf = prune(named, id);
    for (const Trial& trial : candidates) {
        const NamedModel used = useSplit(asLeaf, id, trial.split);
        EXPECT_NEAR(*trial.errorChange, meanCost(useSplit(named, id, trial.split)) - meanCost(named), 1e-12);
        EXPECT_NEAR(*trial.errorChangeFromLeaf, meanCost(used) - meanCost(asLeaf), 1e-12);
        EXPECT_TRUE(std::ranges::equal(trial.training[0], used.model.tree().counts(used.model.tree()[1].firstChild)));
        EXPECT_TRUE(NodeStudy(used, id).trial(trial.split).isInUse);
    }
}

TEST(NodeStudy, MakesASplitOfTypedThresholds) {
    const NodeStudy study(creditModel(), kTop);
    EXPECT_EQ(study.splitFor(ThresholdTest{1, {40, 8, 40}}), (Split{ThresholdTest{1, {8, 40}}, 1}));
    EXPECT_EQ(study.splitFor(ThresholdTest{1, {}}).branchCount(), 2);
    EXPECT_THROW(study.splitFor(ThresholdTest{1, {1, kUnknownNumber}}), Error);
    EXPECT_EQ(NodeStudy(creditModel("c45"), kTop).splitFor(ThresholdTest{1, {8}}).unknownBranch, kEveryBranch);
}

}  // namespace
}  // namespace coppice
