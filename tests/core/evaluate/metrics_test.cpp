#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/evaluate/class_curves.h"
#include "core/evaluate/scorecard.h"
#include "core/learn/presets.h"
#include "tests/core/read/reading.h"

// The expected figures are those of scikit-learn 1.9.1's metrics, and of SciPy's intervals, for the same answers.
namespace coppice {
namespace {

constexpr double kClose = 1e-9;

// The first rows train a leaf for each group. Groups p and r tie on class a, and no tested case has class d.
class Metrics : public testing::Test {
protected:
    Metrics() {
        std::string text = "group,class\n";
        for (const std::string_view group : {"paaab", "qabbc", "raaac", "sbcccd", "tabbbb"}) {
            for (const char label : group.substr(1)) {
                text += fmt::format("{},{}\n", group[0], label);
                training.add(static_cast<Row>(training.size()), 1);
            }
        }
        table =
            test::readText(text + "p,a\np,a\np,b\np,c\nq,b\nq,a\nq,c\nr,a\nr,c\nr,b\ns,c\ns,b\ns,c\nt,b\nt,a\nt,b\n")
                .table;
    }

    Evaluation tested(bool isWeighted, Code without = kUnknownCode, const Costs& costs = {}) const {
        const std::vector<double> weights{1, 2, 0.5, 1, 3, 1, 1.5, 1, 2, 1, 4, 1, 1, 2, 0.25, 1};
        Cases cases;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const auto row = static_cast<Row>(training.size() + i);
            if (table.classes()[row] != without) cases.add(row, isWeighted ? weights[i] : 1);
        }
        return evaluate(learn(table, training, {presetNamed("id3").options}).withCosts(costs), table, cases);
    }

    static void expectScores(const ClassScores& scores, double precision, double recall, double f) {
        EXPECT_NEAR(scores.precision.value(), precision, kClose);
        EXPECT_NEAR(scores.recall.value(), recall, kClose);
        EXPECT_NEAR(scores.f.value(), f, kClose);
    }

    static void expectPoints(const std::vector<CurvePoint>& points, const std::vector<CurvePoint>& expected) {
        ASSERT_EQ(points.size(), expected.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            EXPECT_NEAR(points[i].x, expected[i].x, kClose) << i;
            EXPECT_NEAR(points[i].y, expected[i].y, kClose) << i;
        }
    }

    Table table;
    Cases training;
};

TEST_F(Metrics, MatchWithTiesAndSeveralClasses) {
    const Evaluation evaluation = tested(false);
    const Scorecard card = scorecardOf(evaluation);
    EXPECT_EQ(card.error.value, 0.5);
    EXPECT_NEAR(card.error.interval->low, 0.27999563610326017, kClose);
    EXPECT_NEAR(card.error.interval->high, 0.7200043638967398, kClose);
    EXPECT_NEAR(*card.kappa, 0.24705882352941178, kClose);
    expectScores(card.classes[0], 0.4285714286, 0.6, 0.5);
    expectScores(card.classes[2], 0.6666666667, 0.4, 0.5);
    expectScores(card.mean, 0.5317460317, 0.5, 0.5);
    EXPECT_NEAR(*card.areas[0], 0.6727272727, kClose);
    EXPECT_NEAR(*card.areas[1], 0.6083333333, kClose);
    EXPECT_NEAR(*card.areas[2], 0.7272727273, kClose);
    EXPECT_FALSE(card.classes[3].precision || card.classes[3].recall || card.classes[3].f || card.areas[3]);

    const ClassCurves curves = *classCurves(evaluation, 0);
    expectPoints(curves.roc, {{0, 0}, {0.3636363636, 0.6}, {0.5454545455, 0.8}, {0.7272727273, 1}, {1, 1}});
    EXPECT_NEAR(curves.brier, 0.2403125, kClose);
    // The seven likeliest cases tie, and three of them are among the five of the class.
    EXPECT_NEAR(curves.lift[24].y, (3.0 / 7) / (5.0 / 16), kClose);
    EXPECT_NEAR(curves.lift[49].y, (3 + 1.0 / 3) / 8 / (5.0 / 16), kClose);
    EXPECT_NEAR(curves.lift.back().y, 1, kClose);
}

TEST_F(Metrics, CalibrationMatchesAtTheEdgesOfBins) {
    const ClassCurves curves = *classCurves(tested(false), 1);
    std::vector<CurvePoint> bins;
    bins.reserve(curves.calibration.size());
    for (const CalibrationBin& bin : curves.calibration) bins.push_back({bin.probability, bin.share});
    expectPoints(bins, {{0, 1.0 / 3}, {0.2, 1.0 / 3}, {0.25, 0.25}, {0.5, 1.0 / 3}, {0.8, 2.0 / 3}});
}

TEST_F(Metrics, MatchWithWeights) {
    const Evaluation evaluation = tested(true);
    const Scorecard card = scorecardOf(evaluation);
    EXPECT_NEAR(1 - card.error.value, 0.6451612903, kClose);
    EXPECT_NEAR(*card.kappa, 0.4738556489, kClose);
    expectScores(card.classes[1], 0.6857142857, 0.7058823529, 0.6956521739);
    expectScores(card.mean, 0.6632119514, 0.6647009681, 0.6408772154);
    EXPECT_NEAR(*card.meanArea, (0.8055555556 + 0.7627118644 + 0.7942583732) / 3, kClose);
    const ClassCurves curves = *classCurves(evaluation, 0);
    expectPoints(curves.roc, {{0, 0}, {0.25, 0.7619047619}, {0.5, 0.9523809524}, {0.6666666667, 1}, {1, 1}});
    EXPECT_NEAR(curves.brier, 0.1679569892, kClose);
}

TEST_F(Metrics, MatchWhenAClassIsGivenButAbsent) {
    const Evaluation evaluation = tested(true, 2);
    const Scorecard card = scorecardOf(evaluation);
    EXPECT_NEAR(*card.kappa, 0.4768547876, kClose);
    EXPECT_EQ(card.classes[2].precision, 0);
    EXPECT_FALSE(card.classes[2].recall);
    expectScores(card.mean, 0.5182863114, 0.4892623716, 0.5020302695);
    EXPECT_NEAR(*card.meanArea, (0.8319327731 + 0.7086834734) / 2, kClose);
    EXPECT_FALSE(classCurves(evaluation, 2));
}

TEST_F(Metrics, CostsChooseTheBaselineAndWeighTheMistakes) {
    // Missing a c is so dear that every leaf with one gives it, and so does the baseline.
    const Evaluation evaluation =
        tested(false, kUnknownCode, Costs({{0, 1, 1, 1}, {1, 0, 1, 1}, {9, 9, 0, 9}, {1, 1, 1, 0}}));
    const Measured cost = costOf(evaluation);
    EXPECT_EQ(cost.value, (10 + 2 + 2 + 1 + 1) / 16.0);
    EXPECT_EQ(cost.baseline, 11 / 16.0);
}

TEST(NumberMetrics, MatchWithAndWithoutWeights) {
    const Table table = test::readText("group,y\np,2\nq,11\nr,26\np,1\np,4\nq,9\nq,13\nr,20\nr,31\n",
                                       {.columns = {{"y", {AttributeType::Numeric, Role::Target}}}})
                            .table;
    Options options = presetNamed("cart").options;
    options.prune = Pruning::None;
    options.minLeaf = 1;
    const Model model = learn(table, {{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2}, {}}, {options});
    Cases cases{{3, 4, 5, 6, 7, 8}, {}};
    const Evaluation plain = evaluate(model, table, cases);
    EXPECT_NEAR(costOf(plain).value, 3.5118845842842465, kClose);
    EXPECT_NEAR(*plain.confusion.fit()->explained(), 0.8794788273615635, kClose);
    const Measured absolute = absoluteErrorOf(plain);
    EXPECT_NEAR(absolute.value, 3, kClose);
    EXPECT_NEAR(absolute.baseline, 8.333333333333334, kClose);
    EXPECT_NEAR(absolute.interval->low, 1.490316522697238, kClose);
    EXPECT_NEAR(absolute.interval->high, 6.038985586572857, kClose);
    EXPECT_EQ(listMisses(plain).front().row, 7);

    cases.weights = {1, 2, 0.5, 1, 3, 1};
    const Evaluation weighted = evaluate(model, table, cases);
    EXPECT_NEAR(costOf(weighted).value, 4.172740670816046, kClose);
    EXPECT_NEAR(absoluteErrorOf(weighted).value, 3.6470588235294117, kClose);
    EXPECT_NEAR(*weighted.confusion.fit()->explained(), 0.8100702045746206, kClose);
}

}  // namespace
}  // namespace coppice
