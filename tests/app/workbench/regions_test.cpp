#include <gmock/gmock.h>

#include <QAction>
#include <QComboBox>
#include <QImage>
#include <QTest>

#include "app/workbench/shell/dialogs.h"
#include "core/model/wording.h"
#include "tests/app/workbench/driver.h"
#include "widgets/regions/region_plot.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RegionsTab : public Workbench {
protected:
    RegionPlot& plot() { return find<RegionPlot>(); }
    const RegionStudy& study() { return plot().regions()->study; }
    std::string notes() { return plot().accessibleDescription().toStdString(); }
    std::string selectedText() { return nodeText(named().model, document().selectedPlace()); }
    std::string axes() {
        return (find<QComboBox>("Upward axis").currentText() + " by " + find<QComboBox>("Sideways axis").currentText())
            .toStdString();
    }

    void plotSample(const QString& title) {
        click(title);
        pick("show-regions");
    }

    void clickSpot(Spot spot) {
        QTest::mouseClick(&plot(), Qt::LeftButton, {}, plot().pointOf(spot));
        settle();
    }

    QColor colorAt(Spot spot) { return plot().grab().toImage().pixelColor(plot().pointOf(spot)); }
};

TEST_F(RegionsTab, IsLinkedToTheSelectionAndFollowsAPrune) {
    plotSample("Irises");
    EXPECT_EQ(axes(), "petalwidth by petallength");
    EXPECT_EQ(study().dots.size(), 150U);
    EXPECT_THAT(notes(), HasSubstr("no other attribute"));
    const Spot virginica{3, 2.3};
    const Spot versicolor{6.5, 0.4};
    EXPECT_NE(colorAt(virginica), colorAt(versicolor));
    clickSpot(virginica);
    EXPECT_EQ(selectedText(), "petalwidth > 1.75");
    EXPECT_THAT(notes(), HasSubstr("Outlined: petalwidth > 1.75"));
    press(Qt::Key_Left);
    EXPECT_THAT(selectedText(), HasSubstr("petalwidth ≤ 1.75"));
    press(Qt::Key_Up);
    click("Prune");
    EXPECT_EQ(study().regions.size(), 2U);
    EXPECT_EQ(colorAt(virginica), colorAt(versicolor));
    EXPECT_EQ(axes(), "petalwidth by petallength");
    press(QKeySequence::Undo);
    EXPECT_EQ(study().regions.size(), 3U);

    pick("show-tree");
    clickNode(tree()[1].id);
    pick("show-regions");
    EXPECT_EQ(study().selected.place, 1);
}

TEST_F(RegionsTab, AnObliqueTestIsASlantingBorder) {
    plotSample("A slanting boundary");
    choose("Method", "OC1");
    click("Grow");
    clickSpot({20, 77});
    const NodeId below = document().selection();
    clickSpot({77, 20});
    EXPECT_EQ(document().selection(), below);
    clickSpot({52, 52});
    EXPECT_NE(document().selection(), below);
}

TEST_F(RegionsTab, OtherAxesMakeASliceThatIsStated) {
    plotSample("Irises");
    choose("Upward axis", "sepalwidth");
    EXPECT_THAT(notes(), HasSubstr("typical of all cases:\n• petalwidth: 1.3"));
    EXPECT_THAT(notes(), HasSubstr("A ring"));
    document().select(tree()[tree().size() - 1].id);
    settle();
    EXPECT_THAT(notes(), HasSubstr("typical of “petalwidth > 1.75”:\n• petalwidth: 2"));
    choose("Sideways axis", "sepalwidth");
    EXPECT_EQ(axes(), "petallength by sepalwidth");
    click("Grow");
    EXPECT_EQ(axes(), "petallength by sepalwidth");
}

TEST_F(RegionsTab, ZoomsAndShowsTheValidationCases) {
    plotSample("Overfitting");
    const Extent whole = study().extent;
    drag(&plot(), plot().pointOf({20, 60}), plot().pointOf({50, 10}));
    settle();
    EXPECT_NEAR(study().extent.least.x, 20, 1);
    EXPECT_NEAR(study().extent.greatest.y, 60, 1);
    clickSpot({30, 30});
    click("Zoom to node");
    EXPECT_TRUE(study().extent.contains(study().selected.pieces.at(0).at(0)));
    click("Whole");
    EXPECT_EQ(study().extent, whole);
    choose("Cases to draw", "Validation");
    EXPECT_EQ(study().dots.size(), named().cases.validation);
}

TEST_F(RegionsTab, ShowsTheAnswersOfRulesAndEnsembles) {
    plotSample("Irises");
    for (const char* method : {"Rules", "Boosting"}) {
        choose("Method", method);
        click("Grow");
        pick("show-regions");
        EXPECT_THAT(notes(), HasSubstr("on a grid")) << method;
        EXPECT_EQ(study().answerAt({1.4, 0.2}), 0) << method;
        EXPECT_EQ(study().answerAt({6, 2.2}), 2) << method;
    }
}

TEST_F(RegionsTab, ShowsATreeOfNumbersAndHidesWithoutTwoNumbers) {
    open(wekaExample("cpu"));
    pick("show-regions");
    EXPECT_GT(study().regions.size(), 2U);
    EXPECT_THAT(axes(), HasSubstr("MMAX"));
    pick("sample-weather");
    EXPECT_FALSE(window->command("show-regions").isVisible());
}

TEST_F(RegionsTab, IsSavedAsAPicture) {
    plotSample("Irises");
    pick("regions-svg");
    answerFileDialog(folder / "plot.svg");
    EXPECT_THAT(contentsOf(folder / "plot.svg"), testing::AllOf(HasSubstr("petalwidth"), HasSubstr("Iris-virginica")));
    pick("regions-png");
    answerFileDialog(folder / "plot.png");
    EXPECT_EQ(QImage(pathText(folder / "plot.png")).width(), 2000);
    pick("regions-pdf");
    answerFileDialog(folder / "plot.pdf");
    EXPECT_THAT(contentsOf(folder / "plot.pdf"), testing::StartsWith("%PDF"));
}

TEST(AxisTicks, AreRoundNumbersDatesAndTimes) {
    const auto texts = [](AttributeType type, double from, double to) {
        std::vector<std::string> all;
        for (const AxisTick& tick : axisTicks(type, from, to, 4)) all.push_back(tick.text.toStdString());
        return all;
    };
    constexpr double kDay = 86'400;
    constexpr double kStartOf2020 = 18'262 * kDay;
    EXPECT_THAT(texts(AttributeType::Numeric, -0.04, 0.33), ElementsAre("0", "0.1", "0.2", "0.3"));
    EXPECT_THAT(texts(AttributeType::Time, -600, 40'000), ElementsAre("00:00", "03:00", "06:00", "09:00"));
    EXPECT_THAT(texts(AttributeType::Date, kStartOf2020 - 9, kStartOf2020 + 2.5 * kDay),
                ElementsAre("2020-01-01", "2020-01-02", "2020-01-03"));
    EXPECT_THAT(texts(AttributeType::Date, kStartOf2020 + kDay, kStartOf2020 + 300 * kDay),
                ElementsAre("2020-04", "2020-07", "2020-10"));
    EXPECT_THAT(texts(AttributeType::Date, -400 * kDay, kStartOf2020 + kDay), ElementsAre("1980", "2000", "2020"));
}

}  // namespace
}  // namespace coppice::test
