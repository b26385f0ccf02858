#pragma once

#include <QString>

class QMenu;
class QWidget;

// What makes the window work by keyboard alone.
namespace coppice {

// The control after or before the one that has the focus, in the order of the layouts. Qt's own order is that in
// which the controls were made, which leaps about a window that many features have filled.
QWidget* nextTabStop(QWidget& window, bool forwards);

// Keeps Ctrl+D, Ctrl+E and Ctrl+U for the menus. Under X11 a text field would take them as Emacs does.
void keepShortcutsFromFields(QWidget& window);

// The text, with its mnemonic moved to another letter if an item of the menu has that one.
QString withFreeMnemonic(const QString& text, const QMenu& menu);
QString withoutMnemonic(const QString& text);

// Opens a list of every action in the window's menus that has a shortcut.
void showShortcuts(QWidget& window);

}  // namespace coppice
