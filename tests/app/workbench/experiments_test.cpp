#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>
#include <QTest>

#include "core/learn/presets.h"
#include "tests/app/workbench/driver.h"
#include "widgets/charts/plot_view.h"
#include "widgets/experiments/method_list.h"
#include "widgets/panels/result_view.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ExperimentsTab : public Workbench {
protected:
    void compare(const char* data, const QStringList& methods) {
        open(wekaExample(data));
        clickTab("Experiments");
        auto& list = find<MethodList>();
        for (int row = 0; row < list.count(); ++row)
            list.item(row)->setCheckState(methods.contains(list.item(row)->text()) ? Qt::Checked : Qt::Unchecked);
        click("Run");
    }

    const ResultTable& figures() { return find<ResultView>().table(); }
    std::string textOf(const QString& label) { return find<QLabel>(label).text().toStdString(); }
};

TEST_F(ExperimentsTab, ComparesMethodsAndAdoptsOne) {
    compare("iris", {"ID3", "C4.5"});
    ASSERT_EQ(figures().rows.size(), 2);
    EXPECT_EQ(figures().columns.back(), "Against ID3");

    auto& chart = find<PlotView>();
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf({0, 1}));
    EXPECT_THAT(textOf("The chosen method against the reference"), StartsWith("C4.5 gets "));
    click("Make reference");
    EXPECT_EQ(figures().columns.back(), "Against C4.5");
    click("Use these settings");
    EXPECT_EQ(document().recipe(), (Recipe{"c45", presetNamed("c45").options}));
    EXPECT_THROW(textOf("Warning about the experiment"), std::runtime_error);

    document().edit({"Set aside"}, [](const Project& project) { return withSetAside(project, {.testShare = 0.2}); });
    EXPECT_THAT(textOf("Warning about the experiment"), StartsWith("Out of date."));
    click("Run");
    EXPECT_THAT(textOf("What was tested"), HasSubstr("120 cases"));
    EXPECT_THROW(textOf("Warning about the experiment"), std::runtime_error);
}

TEST_F(ExperimentsTab, ListsAMethodThatRefusesNumbers) {
    compare("cpu", {"Boosting", "CART"});
    ASSERT_EQ(figures().rows.size(), 2);
    EXPECT_EQ(figures().columns[1], "RMSE");
    EXPECT_THAT(figures().rows[1].back().text, StartsWith("not run: "));
}

TEST_F(ExperimentsTab, KeepsEachResultUntilAnotherProjectOpens) {
    open(wekaExample("contact-lenses"));
    pick("noise-experiment");
    choose("Columns to spoil", "in the class");
    find<QSpinBox>("Runs").setValue(2);
    click("Run");
    EXPECT_EQ(find<PlotView>().plot().title, "Noise in contact-lenses (Automatic)");
    for (const char* kind : {"Learning curve", "Unknown values", "Filling in"}) {
        choose("Experiment", kind);
        EXPECT_THROW(figures(), std::runtime_error);
        click("Run");
        EXPECT_GE(figures().rows.size(), 4);
    }
    choose("Experiment", "Noise");
    EXPECT_EQ(figures().rows.size(), 13);
    EXPECT_THROW(textOf("Warning about the experiment"), std::runtime_error);
    choose("Method", "CART");
    EXPECT_THAT(textOf("Warning about the experiment"), HasSubstr("The settings have changed."));

    open(wekaExample("iris"));
    clickTab("Experiments");
    EXPECT_THROW(figures(), std::runtime_error);
}

TEST_F(ExperimentsTab, SavesAndCopiesChartsAndTables) {
    compare("iris", {"ID3"});
    const auto fromChart = [&](const char* name) {
        click("Save or copy");
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_NE(menu, nullptr);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(&window->command(name)).center());
    };
    fromChart("save-chart-svg");
    answerFileDialog(folder / "chart.svg");
    EXPECT_THAT(contentsOf(folder / "chart.svg"), HasSubstr("Accuracy against size"));
    fromChart("save-figures");
    answerFileDialog(folder / "points.csv");
    EXPECT_THAT(contentsOf(folder / "points.csv"),
                StartsWith("\xEF\xBB\xBFSeries,Label,Leaves or rules,Accuracy,Low,High\n"));

    QTest::keySequence(&find<ResultView>(), QKeySequence::Copy);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("Against ID3\nID3\t0.9"));
}

TEST_F(ExperimentsTab, ThePruningCurveIsCopiedFromTheMenu) {
    open(wekaExample("iris"));
    pick("copy-figures");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("training\t\t1\t0.666"));
}

TEST_F(ExperimentsTab, FiguresAreNotOfferedAPlaceAmongTheCopiesOfSamples) {
    pick("sample-iris");
    pick("save-figures");
    const QString offered = find<QFileDialog>().directory().absolutePath();
    EXPECT_NE(std::filesystem::path(offered.toStdString()), document().project().source.file.parent_path());
}

}  // namespace
}  // namespace coppice::test
