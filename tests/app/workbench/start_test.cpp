#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAction>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QTest>
#include <fstream>

#include "app/workbench/shell/dialogs.h"
#include "app/workbench/start/ready_samples.h"
#include "tests/app/workbench/driver.h"
#include "widgets/start/start_page.h"

namespace coppice::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Start : public Workbench {
protected:
    bool isOnStartPage() { return window->findChild<StartPage*>()->isVisible(); }
    QMenu& recentMenu() { return *qobject_cast<QMenu*>(window->command("clear-recent").associatedObjects().front()); }

    std::vector<std::string> recentNames() {
        recentMenu().popup({});
        recentMenu().hide();
        std::vector<std::string> names;
        for (const QAction* item : recentMenu().actions()) {
            if (item->isSeparator()) break;
            names.push_back(item->text().section("  —", 0, 0).toStdString());
        }
        return names;
    }

    fs::path writeTable(std::string_view name) { return folder.write(name, "a,class\nx,no\ny,yes\nx,no\ny,yes\n"); }

    void saveAs(const fs::path& file) {
        pick("save-as");
        answerFileDialog(file);
    }
};

TEST_F(Start, EverySampleOpensWithItsTipsAndItsProjectReopens) {
    for (const ReadySample& sample : readySamples()) {
        SCOPED_TRACE(sample.name.toStdString());
        click(sample.title);
        ASSERT_TRUE(document().model());
        EXPECT_EQ(document().recipe().preset, sample.preset);
        EXPECT_FALSE(document().isModified());
        for (const QString& words : sample.tips + QStringList{sample.credit})
            EXPECT_THAT(notices(), HasSubstr(words.toStdString()));
        const fs::path file = folder / (sample.name.toStdString() + ".coppice");
        saveAs(file);
        const OpenedProject opened = openProject(file);
        EXPECT_EQ(opened.data, DataState::Present);
        EXPECT_EQ(opened.project, document().project());
        pick("start-page");
    }
}

TEST_F(Start, NothingIsSavedAmongTheSamplesAndAChangedCopyIsLeftAlone) {
    click("Weather");
    const fs::path first = document().project().source.file;
    click("Save");
    EXPECT_THAT(find<QFileDialog>().selectedFiles().front().toStdString(),
                testing::AllOf(testing::EndsWith("weather.coppice"), Not(HasSubstr("sample-copies"))));
    answerFileDialog(folder / "mine.coppice");
    pick("sample-weather");
    EXPECT_EQ(document().project().source.file, first);

    // As if an older version had made the copy.
    restart();
    std::ofstream(first, std::ios::app) << "rain,hot,high,true,N\n";
    const std::string older = contentsOf(first);
    click("Weather");
    EXPECT_EQ(document().project().table().rowCount(), 14U);
    EXPECT_EQ(contentsOf(first), older);
}

TEST_F(Start, AProjectThatIsPassedOnFindsItsSampleAndItsTips) {
    click("Shapes");
    pruneInnerNode();
    saveAs(folder / "homework.coppice");
    const Model handedIn = named().model;
    restart();
    fs::remove_all(folder / "sample-copies");
    open(folder / "homework.coppice");
    click("Use the sample");
    EXPECT_TRUE(named().hasData());
    EXPECT_EQ(named().model, handedIn);
    pick("tips");
    EXPECT_THAT(notices(), HasSubstr("Polygon"));
}

TEST_F(Start, WithoutTheWekaPackageItSaysWhatToInstall) {
    const QByteArray before = qgetenv("WEKA_EXAMPLES");
    qputenv("WEKA_EXAMPLES", (folder / "absent").c_str());
    restart();
    before.isNull() ? qunsetenv("WEKA_EXAMPLES") : qputenv("WEKA_EXAMPLES", before);
    EXPECT_THAT(find<StartPage>().findChildren<QLabel*>(),
                testing::Contains(testing::Property(&QLabel::text, adviceWithoutWeka())));
    click("Irises");
    EXPECT_THAT(notices(), HasSubstr("apt install weka"));
    click("Weather");
    EXPECT_TRUE(document().model());
}

TEST_F(Start, ThePageComesBackWithoutTouchingTheWork) {
    click("Weather");
    pruneInnerNode();
    const Project edited = document().project();
    press(QKeySequence("Alt+Home"));
    EXPECT_TRUE(isOnStartPage());
    click("Hobbies");
    click("Cancel");
    click("Back to your work");
    EXPECT_FALSE(isOnStartPage());
    EXPECT_EQ(document().project(), edited);
    pick("start-page");
    press(QKeySequence::Undo);
    EXPECT_FALSE(isOnStartPage());
}

TEST_F(Start, RecentFilesAreNewestFirstAndOutlastTheWindow) {
    EXPECT_THAT(recentNames(), IsEmpty());
    const fs::path odd = writeTable("R&D, <b>.csv");
    open(odd);
    open(writeTable("b.csv"));
    saveAs(folder / "b.coppice");
    pick("sample-xor");
    open(folder.write("bad.coppice", "{"));
    EXPECT_THAT(recentNames(), ElementsAre("b.coppice", "b.csv", "R&&D, <b>.csv"));
    recentMenu().actions()[2]->trigger();
    settle();
    EXPECT_EQ(document().project().source.file, odd);

    fs::remove(odd);
    restart();
    EXPECT_THAT(recentNames(), ElementsAre("b.coppice", "b.csv"));
    QTest::keyClick(&find<QAbstractButton>("b.coppice"), Qt::Key_Return);
    settle();
    EXPECT_EQ(document().file(), folder / "b.coppice");
    pick("clear-recent");
    EXPECT_THAT(recentNames(), IsEmpty());
}

}  // namespace
}  // namespace coppice::test
