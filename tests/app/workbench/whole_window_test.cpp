#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTest>
#include <QTreeWidget>
#include <map>
#include <set>

#include "tests/app/workbench/tour.h"

namespace coppice::test {
namespace {

using testing::IsEmpty;

// What is left of 1280 × 720 under a title bar.
constexpr QSize kSmallScreen(1280, 690);

class WholeWindow : public Tour {
protected:
    std::set<QWidget*> controls() {
        std::set<QWidget*> found;
        for (QWidget* widget : shownWidgets()) {
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isEnabled() && !widget->focusProxy() &&
                !qobject_cast<QScrollArea*>(widget))
                found.insert(widget);
        }
        return found;
    }

    void checkNames() {
        static const QRegularExpression kWord(R"(\p{L}{2})");
        for (const QWidget* control : controls()) {
            const auto* button = qobject_cast<const QAbstractButton*>(control);
            if (control->accessibleName().isEmpty() && !(button && button->text().contains(kWord)))
                complain(*control, "has no accessible name");
        }
    }

    void checkTabKey() {
        std::set<QWidget*> missed = controls();
        // Entering a list may select a row, and so bring more controls into sight.
        for (auto presses = 2 * missed.size(); presses > 0 && !missed.empty(); --presses) {
            QWidget* before = window->focusWidget();
            QTest::keyClick(before ? before : window.get(), Qt::Key_Tab);
            if (before && window->focusWidget() == before) return complain(*before, "keeps the Tab key");
            missed.erase(window->focusWidget());
        }
        for (const QWidget* control : missed) complain(*control, "is not reached by Tab");
    }

    void checkFit() {
        if (window->size() != kSmallScreen) complain(*window, "has grown");
        for (QWidget* widget : shownWidgets()) {
            const auto* area = qobject_cast<QScrollArea*>(widget);
            if (area && area->horizontalScrollBar()->maximum() > 0) complain(*widget, "scrolls sideways");
            const auto* outline = qobject_cast<QTreeView*>(widget);
            if (outline && outline->horizontalScrollBar()->maximum() > 0) complain(*widget, "scrolls sideways");
            const bool isButton = qobject_cast<QAbstractButton*>(widget) != nullptr;
            if (isButton && qobject_cast<QTabBar*>(widget->parent())) complain(*widget->parentWidget(), "hides tabs");
            if (widget->objectName() == "qt_toolbar_ext_button") complain(*widget, "hides tools");
            const auto* label = qobject_cast<QLabel*>(widget);
            const bool isRigid = isButton || qobject_cast<QComboBox*>(widget) || (label && !label->wordWrap());
            const bool isSqueezed = widget->width() < widget->minimumSizeHint().width() && widget->minimumWidth() == 0;
            if (isRigid && (isSqueezed || widget->geometry().right() >= widget->parentWidget()->width()))
                complain(*widget, "is cut off");
        }
    }

    void checkMenu(const QWidget& menu) {
        if (menu.sizeHint().height() > kSmallScreen.height()) complain(menu, "is too long");
        std::map<QKeySequence, QString> marked;
        for (const QAction* action : menu.actions()) {
            const QKeySequence key = QKeySequence::mnemonic(action->text());
            if (!key.isEmpty() && !marked.emplace(key, action->text()).second)
                complain(menu, action->text() + " has the mnemonic of " + marked[key]);
            if (action->menu()) checkMenu(*action->menu());
            // With none of its own, an action gives its text.
            const bool hasTooltip = action->toolTip() != QAction(action->text()).toolTip();
            if (!action->isSeparator() && !action->menu() && !hasTooltip)
                complain(menu, action->text() + " has no tooltip");
        }
    }

    void checkShortcuts() {
        std::map<QKeySequence, QString> taken;
        for (const QAction* action : window->findChildren<QAction*>()) {
            if (action->shortcutContext() != Qt::WindowShortcut) continue;
            for (const QKeySequence& keys : action->shortcuts()) {
                if (!taken.emplace(keys, action->text()).second)
                    complain(*window, action->text() + " has the shortcut of " + taken[keys]);
            }
        }
    }

    void checkEveryTab() {
        window->resize(kSmallScreen);
        checkMenu(*window->menuBar());
        checkShortcuts();
        visitEveryTab([this] {
            checkFit();
            checkNames();
            checkTabKey();
        });
        EXPECT_THAT(complaints, IsEmpty());
    }

    QList<int> sizesOf(const QString& splitter) { return window->findChild<QSplitter*>(splitter)->sizes(); }
};

TEST_F(WholeWindow, FitsAndWorksByKeyboardAtTheStart) {
    checkEveryTab();
}

TEST_F(WholeWindow, FitsAndWorksByKeyboardWithNoModel) {
    pick("new-table");
    checkEveryTab();
}

TEST_F(WholeWindow, FitsAndWorksByKeyboardWithATree) {
    openLongNames();
    click("Grow");
    pick("duplicate-model");
    checkEveryTab();
}

TEST_F(WholeWindow, FitsAndWorksByKeyboardWithARuleSet) {
    openLongNames();
    pick("convert-to-rules");
    checkEveryTab();
}

TEST_F(WholeWindow, FitsAndWorksByKeyboardWithAnEnsemble) {
    openLongNames();
    choose("Method", "Bagging");
    click("Grow");
    checkEveryTab();
}

TEST_F(WholeWindow, FitsAndWorksByKeyboardWithANumberToPredict) {
    openLongNames(Target::Number);
    checkEveryTab();
}

TEST_F(WholeWindow, ItsDialogsFitAndNameTheirControls) {
    window->resize(kSmallScreen);
    openLongNames();
    for (const char* action : {"read-settings", "open-database", "shortcuts"}) {
        pick(action);
        auto& dialog = find<QDialog>();
        EXPECT_EQ(dialog.size().boundedTo(kSmallScreen), dialog.size()) << action;
        checkFit();
        checkNames();
        dialog.reject();
        settle();
    }
    EXPECT_THAT(complaints, IsEmpty());
}

TEST_F(WholeWindow, RemembersItsLayoutAndResetsIt) {
    window->resize(kSmallScreen);
    openLongNames();
    const QList<int> usual = sizesOf("across");
    window->findChild<QSplitter*>("across")->setSizes({usual[0] - 40, usual[1] + 10, usual[2] + 30});
    window->findChild<QSplitter*>("middle")->setSizes({260, 260});
    clickTab("History");
    const std::pair chosen(sizesOf("across"), sizesOf("middle"));
    ASSERT_NE(chosen.first, usual);
    clickTab("Rules");  // which hides the other areas
    window->saveLayout();

    restart();
    window->restoreLayout();
    QSettings().remove("layout");
    window->resize(kSmallScreen);  // the screen of the tests is smaller than the window
    openLongNames();
    EXPECT_EQ(std::pair(sizesOf("across"), sizesOf("middle")), chosen);
    EXPECT_TRUE(window->findChild<QWidget*>("history")->isVisible());
    pick("reset-layout");
    EXPECT_EQ(sizesOf("across"), usual);
}

TEST_F(WholeWindow, GivesTheMainTabAllTheRoomUntilAnotherPanelIsWanted) {
    openLongNames();
    const QWidget& tab = *window->findChild<QWidget*>("tree");
    const int usual = tab.width();
    press(QKeySequence("Ctrl+Shift+F"));
    EXPECT_EQ(tab.width(), window->width());
    press(QKeySequence("Ctrl+Shift+N"));
    EXPECT_EQ(tab.width(), usual);
    EXPECT_FALSE(window->command("main-alone").isChecked());
}

TEST_F(WholeWindow, ListsEveryShortcutOnce) {
    pick("shortcuts");
    const auto& list = find<QTreeWidget>("Keyboard shortcuts");
    for (const QAction* action : window->findChildren<QAction*>()) {
        if (action->shortcut().isEmpty() || action->objectName().isEmpty()) continue;
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        EXPECT_EQ(list.findItems(keys, Qt::MatchExactly | Qt::MatchRecursive, 1).size(), 1) << keys.toStdString();
    }
}

}  // namespace
}  // namespace coppice::test
