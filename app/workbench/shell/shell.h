#pragma once

#include <QKeySequence>
#include <QMainWindow>
#include <functional>
#include <map>

#include "widgets/common/notice_bar.h"

class QStackedWidget;

namespace coppice {

class Panels;

// Main is in the middle, Below is under it, and Side is at the right.
enum class Area { Main, Below, Side };
// Node acts on the selected node, and is also its context menu.
enum class Menu { File, Edit, Data, Tree, Node, Model, View, Help, Export };

struct ActionInfo {
    QString name;  // its object name, which is not translated
    QString text;
    QString help;
    QKeySequence shortcut;
};

// The frame of the window: menus, bars and places for panels. It knows nothing of what they show.
class Shell : public QMainWindow {
    Q_OBJECT

public:
    Shell();

    QAction& addCommand(Menu menu, const ActionInfo& info, const std::function<void()>& triggered);
    QAction& addCommand(QMenu& menu, const ActionInfo& info, const std::function<void()>& triggered);
    // An action added earlier, by its name.
    QAction& command(const QString& name) const;
    QMenu& menu(Menu menu) const { return *menus_.at(menu); }

    // Adds a tab, and the action "show-NAME" in the View menu that goes to it.
    void addTab(Area area, QWidget* page, const ActionInfo& info);
    // The same for a titled section at the left.
    void addSection(QWidget* page, const ActionInfo& info, int stretch);
    void showTab(QWidget* page);
    // The same, leaving the focus where it is.
    void raiseTab(QWidget* page);
    // Hides a tab, and the way to it, while it has nothing to say about the model or the data.
    void setTabApplies(QWidget* page, bool applies);
    // Hides the areas below and at the side while this page of the main area is the current one.
    void giveAllRoom(QWidget* page);
    // Shows a control beside the tabs while this page is the current one.
    void setTabCorner(QWidget* page, QWidget* control);

    QToolBar& toolBar() const { return *toolBar_; }
    NoticeBar& notices() const { return *notices_; }
    void showError(const QString& message);

    // The start page is shown in place of all the panels while there is nothing for them to show.
    void setStartPage(QWidget* page);
    void showStartPage(bool shown);

    // Ends the typing in a cell or a field as leaving it would, so that what was typed counts.
    void finishTyping();

    void saveLayout() const;
    void restoreLayout();

Q_SIGNALS:
    // Says what has just happened, for a few seconds.
    void announced(const QString& text);

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void addMenus();
    void addLayoutCommands();
    QAction& addWayTo(Area area, QWidget* page, ActionInfo info);

    std::map<Menu, QMenu*> menus_;
    std::map<Area, QMenu*> ways_;
    QToolBar* toolBar_;
    NoticeBar* notices_;
    QStackedWidget* pages_;
    Panels* panels_;
};

}  // namespace coppice
