#include <gmock/gmock.h>

#include <QLabel>
#include <QSpinBox>
#include <QTest>

#include "core/learn/presets.h"
#include "core/project/figures.h"
#include "tests/app/workbench/driver.h"
#include "widgets/charts/plot_view.h"
#include "widgets/data/case_table.h"
#include "widgets/panels/confusion_view.h"
#include "widgets/panels/result_view.h"

namespace coppice {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class EvaluateTab : public test::Workbench {
protected:
    std::string said(const QString& part) {
        const auto* label = window->findChild<QLabel*>("evaluation-" + part);
        return label->isVisible() ? label->text().toStdString() : "";
    }

    void openWeather() {
        open(test::sourceFile("resources/samples/weather.csv"));
        choose("Method", "ID3");
        click("Grow");
        clickTab("Evaluate");
    }
};

TEST_F(EvaluateTab, ScoresTheSettingsAndOpensTheCasesOfACell) {
    openWeather();
    choose("Way of testing", "Leave-one-out");
    click("Evaluate");
    EXPECT_EQ(said("heading"), "The settings “ID3”: leave-one-out on 14 cases");
    EXPECT_THAT(said("finding"), AllOf(HasSubstr("21.4%"), HasSubstr("not clearly better")));
    EXPECT_EQ(find<ResultView>("Scores by class").table().rows.size(), 2);

    clickTab("Mistakes");
    auto& matrix = find<ConfusionView>();
    for (const int column : {1, 2}) {
        const QModelIndex cell = matrix.model()->index(1, column);
        QTest::mouseClick(matrix.viewport(), Qt::LeftButton, {}, matrix.visualRect(cell).center());
        settle();
        EXPECT_EQ(find<CaseTable>("Tested cases").model()->rowCount(), cell.data().toInt());
    }
    EXPECT_EQ(matrix.tableToExport()->rows.size(), 2);

    clickTab("Curves");
    EXPECT_EQ(find<PlotView>("ROC curve").plot().title, "ROC for N");
    choose("Class of the curves", "P");
    EXPECT_EQ(find<PlotView>("Lift curve").plot().title, "Lift for P");
    clickTab("Attributes");
    EXPECT_EQ(find<ResultView>("Stability of the top splits").table().rows.at(0).at(1).text, "Outlook");
}

TEST_F(EvaluateTab, GivesRefusalsAColumnThatListsThem) {
    open(folder.write("looks.csv", "look,class\np,a\np,a\nq,b\nq,b\nr,b\n"));
    Recipe recipe{"id3", presetNamed("id3").options};
    recipe.options.nullLeaves = true;
    document().setRecipe(recipe);
    pick("evaluate");
    clickTab("Mistakes");
    auto& matrix = find<ConfusionView>();
    matrix.setCurrentIndex(matrix.model()->index(1, 3));
    settle();
    EXPECT_EQ(matrix.currentIndex().data().toInt(), 1);
    EXPECT_EQ(find<CaseTable>("Tested cases").model()->headerData(0, Qt::Vertical).toInt(), 5);
}

TEST_F(EvaluateTab, SaysWhenItsResultsAreOutOfDate) {
    openWeather();
    click("Evaluate");
    EXPECT_EQ(said("stale"), "");
    choose("Method", "C4.5");
    EXPECT_THAT(said("stale"), HasSubstr("settings have changed"));
    choose("Method", "ID3");
    EXPECT_EQ(said("stale"), "");
    type(find<QSpinBox>("Folds"), "3");
    EXPECT_THAT(said("stale"), HasSubstr("way of testing"));
    click("Evaluate");
    EXPECT_EQ(said("stale"), "");
    EXPECT_THAT(said("heading"), HasSubstr("3-fold"));
}

TEST_F(EvaluateTab, JudgesTheEditedModelOnItsValidationCasesOrAFile) {
    openCredit();
    pruneInnerNode();
    clickTab("Evaluate");
    choose("What to judge", "The model “" + QString::fromStdString(named().name) + "”, as edited");
    click("Evaluate");
    EXPECT_THAT(said("heading"), AllOf(HasSubstr("as edited"), HasSubstr("300 cases set aside for validation")));
    EXPECT_EQ(find<ResultView>("Scores").table().rows.at(0).at(1).number, 1 - figuresOf(named()).unseen.errors() / 300);
    press(QKeySequence::Undo);
    EXPECT_THAT(said("stale"), HasSubstr("model has changed"));

    pick("evaluate-file");
    answerFileDialog(test::sourceFile("resources/samples/weather.csv"));
    EXPECT_THAT(notices(), HasSubstr("checking_status"));
    pick("evaluate-file");
    answerFileDialog(test::wekaExample("credit-g"));
    EXPECT_THAT(said("heading"), HasSubstr("1,000 cases of credit-g.arff"));
    EXPECT_EQ(notices(), "");
}

TEST_F(EvaluateTab, PlotsPredictedNumbersAndForgetsThemWithTheProject) {
    open(test::wekaExample("cpu"));
    pick("evaluate");
    EXPECT_THAT(said("finding"), AllOf(HasSubstr("RMSE"), HasSubstr("always the mean")));
    EXPECT_EQ(find<PlotView>("Predicted against actual").plot().series.at(0).points.size(), 209);
    clickTab("Mistakes");
    EXPECT_EQ(find<CaseTable>("Tested cases").model()->rowCount(), 209);

    open(test::sourceFile("resources/samples/weather.csv"));
    clickTab("Evaluate");
    EXPECT_EQ(said("finding"), "");
}

}  // namespace
}  // namespace coppice
