#include <gmock/gmock.h>

#include <QApplication>
#include <QLabel>
#include <QSlider>
#include <QTest>
#include <QTextBlock>

#include "tests/app/workbench/driver.h"
#include "widgets/teach/board.h"
#include "widgets/teach/picture_view.h"
#include "widgets/teach/slide_view.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

class TeachTab : public Workbench {
protected:
    void start(const std::filesystem::path& file = sourceFile("resources/samples/weather.csv")) {
        open(file);
        pick("show-teach");
    }

    std::string title() { return find<QLabel>("Title of this step").text().toStdString(); }
    std::string board() { return find<Board>("Explanation").toPlainText().toStdString(); }

    void pressTimes(const QKeySequence& keys, int times) {
        for (int time = 0; time < times; ++time) press(keys);
    }

    // The link in the line of the figures that starts with this name.
    void clickLink(const QString& name, const QString& link) {
        auto& words = find<Board>("Explanation");
        QTextBlock block = words.document()->begin();
        while (block.isValid() && block.text() != name) block = block.next();
        QTextCursor at = words.document()->find(link, block.position(), QTextDocument::FindBackward);
        ASSERT_FALSE(at.isNull());
        at.setPosition(at.selectionStart() + 1);
        QTest::mouseClick(words.viewport(), Qt::LeftButton, {}, words.cursorRect(at).center());
        settle();
    }
};

TEST_F(TeachTab, StepsByButtonsKeysAndSlider) {
    start();
    click("C4.5");
    EXPECT_EQ(document().recipe().preset, "c45");
    click("Next ›");
    EXPECT_THAT(board(), HasSubstr("0.9403"));
    press(Qt::Key_Right);
    EXPECT_EQ(title(), "Try Outlook");
    EXPECT_THAT(board(), HasSubstr("0.1564"));
    pressTimes(Qt::Key_PageDown, 4);
    EXPECT_EQ(title(), "Outlook wins");
    press(Qt::Key_PageUp);
    EXPECT_EQ(title(), "Try Windy");
    press(QKeySequence("Shift+Right"));
    EXPECT_THAT(board(), HasSubstr("holds 5 cases"));
    find<QSlider>("Step").setValue(1000);
    settle();
    EXPECT_EQ(title(), "The tree is grown");
    EXPECT_EQ(find<PictureView>().picture().cards.size(), 8);
    press(Qt::Key_Home);
    EXPECT_EQ(title(), "Growing a decision tree");
}

TEST_F(TeachTab, KeepsTheTreeThatTheClassChose) {
    start();
    click("ID3");
    press(Qt::Key_Right);
    clickLink("Windy", "Guess");
    pressTimes(Qt::Key_Right, 5);
    EXPECT_THAT(board(), HasSubstr("The class guessed Windy"));
    clickLink("Windy", "Use");
    EXPECT_EQ(title(), "Split on Windy");

    click("Keep Tree");
    EXPECT_EQ(named().name, "Our tree");
    EXPECT_EQ(named().model.schema()[tree()[kRoot].split->attribute()].name, "Windy");
    EXPECT_EQ(title(), "Split on Windy");
    document().history().undo();
    EXPECT_EQ(document().project().models.size(), 1);
}

TEST_F(TeachTab, OffersSettingsThatCanBeReplayed) {
    start();
    choose("Method", "FRINGE");
    EXPECT_THAT(board(), HasSubstr("cannot be replayed"));
    click("ID3");
    EXPECT_EQ(title(), "Growing a decision tree");
}

TEST_F(TeachTab, ShowsEveryLesson) {
    start();
    const std::map<QString, std::string> endings{{"teach-pruning", "The pruned tree"},
                                                 {"teach-window", "No exceptions are left"},
                                                 {"teach-boosting", "The trees vote"},
                                                 {"teach-unknown", "Add up the leaves"}};
    for (const auto& [lesson, ending] : endings) {
        pick(lesson);
        press(Qt::Key_End);
        EXPECT_EQ(title(), ending);
    }
}

TEST_F(TeachTab, FillsTheScreenAndComesBack) {
    start();
    auto& view = find<SlideView>();
    const int usual = view.typePixels();
    click("A+");
    EXPECT_GT(view.typePixels(), usual);
    click("A−");
    click("Full Screen");
    EXPECT_TRUE(view.window()->isFullScreen());
    EXPECT_FALSE(window->isFullScreen());
    QTest::keyClick(&view, Qt::Key_Escape);
    settle();
    EXPECT_EQ(view.window(), window.get());
    press(Qt::Key_Right);
    EXPECT_THAT(title(), HasSubstr("Which attribute"));
}

TEST_F(TeachTab, KeepsItsTypeInTheOtherTheme) {
    start();
    const int pixels = find<QLabel>("Title of this step").font().pixelSize();
    for (int time = 0; time < 2; ++time) {
        pick("dark");
        EXPECT_EQ(find<QLabel>("Title of this step").font().pixelSize(), pixels);
    }
}

TEST_F(TeachTab, KeepsNamesAsTextAndSaysWhatItNeeds) {
    start(folder.write("marked.csv", "<b>size</b>,class\n<i>a,x\n<i>a,x\nb&amp;,y\nb&amp;,y\n"));
    press(Qt::Key_Right);
    EXPECT_THAT(board(), HasSubstr("<b>size</b>"));
    press(Qt::Key_Right);
    EXPECT_THAT(board(), HasSubstr("Gini(b&amp;)"));

    start(wekaExample("cpu"));
    EXPECT_THAT(board(), HasSubstr("about classes"));
}

}  // namespace
}  // namespace coppice::test
