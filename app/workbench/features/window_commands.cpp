#include <QAction>
#include <QMenu>
#include <QSettings>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/shell/keyboard.h"
#include "widgets/style/theme.h"

namespace coppice {
namespace {

constexpr const char* kDarkSetting = "theme/dark";

// What concerns the window and not the project.
class WindowCommands : public Feature {
    Q_DECLARE_TR_FUNCTIONS(WindowCommands)

public:
    WindowCommands(Shell& window, Document& shown) : Feature(window, shown) {
        shell.menu(Menu::File).addSeparator();
        shell.addCommand(Menu::File, {"quit", tr("&Quit"), tr("Close Coppice"), tr("Ctrl+Q")},
                         [this] { shell.close(); });

        shell.menu(Menu::View).addSeparator();
        shell.addCommand(
            Menu::View,
            {"dismiss", tr("D&ismiss Messages"), tr("Close the messages above the panels"), tr("Shift+Esc")},
            [this] { shell.notices().dismissAll(); });
        QAction& dark =
            shell.addCommand(Menu::View, {"dark", tr("&Dark Theme"), tr("Switch between light and dark colours")}, [] {
                QSettings().setValue(kDarkSetting, currentThemeKind() != ThemeKind::Dark);
                applyChosenTheme();
            });
        dark.setCheckable(true);
        dark.setChecked(currentThemeKind() == ThemeKind::Dark);

        shell.addCommand(Menu::Help, {"guide", tr("&Getting Started"), tr("The main steps, in three lines"), tr("F1")},
                         [this] { showGuide(); });
        shell.addCommand(Menu::Help,
                         {"shortcuts", tr("&Keyboard Shortcuts"), tr("List the keys of every command"), tr("Ctrl+/")},
                         [this] { showShortcuts(shell); });
        shell.addCommand(Menu::Help, {"about", tr("&About Coppice"), tr("Its version")}, [this] {
            shell.notices().post(
                "help", {.text = tr("Coppice %1 turns examples into decision trees and rules that people can read.")
                                     .arg(QCoreApplication::applicationVersion())});
        });
    }

private:
    void showGuide() {
        const QStringList steps{
            tr("1. Open a table of cases, and choose the column to predict."),
            tr("2. Click a node to read its rule. Prune the branches that you do not trust, and watch the score in the "
               "status bar."),
            tr("3. Export the tree as rules, a query or a picture, and save the project to come back to it.")};
        shell.notices().post("help", {.details = steps});
    }
};

}  // namespace

void applyChosenTheme() {
    const bool isDark = QSettings().value(kDarkSetting, currentThemeKind() == ThemeKind::Dark).toBool();
    applyTheme(isDark ? ThemeKind::Dark : ThemeKind::Light);
}

std::unique_ptr<Feature> makeWindowCommands(Shell& shell, Document& document) {
    return std::make_unique<WindowCommands>(shell, document);
}

}  // namespace coppice
