#include "app/workbench/shell/shell.h"

#include <QAbstractItemView>
#include <QMenuBar>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>
#include <QToolBar>
#include <QVBoxLayout>

#include "app/workbench/shell/keyboard.h"
#include "app/workbench/shell/panels.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {

Shell::Shell()
    : toolBar_(addToolBar(tr("Main actions"))),
      notices_(new NoticeBar),
      pages_(new QStackedWidget),
      panels_(new Panels) {
    addMenus();
    addLayoutCommands();
    keepShortcutsFromFields(*this);
    toolBar_->setMovable(false);
    setContextMenuPolicy(Qt::NoContextMenu);

    pages_->addWidget(panels_);
    setCentralWidget(new QWidget);
    QVBoxLayout* column = makeColumn(centralWidget());
    column->addWidget(notices_);
    column->addWidget(pages_, 1);
    resize(1440, 900);
}

void Shell::addMenus() {
    const std::initializer_list<std::pair<Menu, QString>> titles = {
        {Menu::File, tr("&File")}, {Menu::Edit, tr("&Edit")}, {Menu::Data, tr("&Data")}, {Menu::Model, tr("&Model")},
        {Menu::Tree, tr("&Tree")}, {Menu::Node, tr("&Node")}, {Menu::View, tr("&View")}, {Menu::Help, tr("&Help")}};
    for (const auto& [id, title] : titles) menus_[id] = menuBar()->addMenu(title);
    menus_[Menu::Export] = new QMenu(tr("&Export"), this);
    ways_[Area::Main] = menu(Menu::View).addMenu(tr("Main &Tabs"));
    ways_[Area::Below] = menu(Menu::View).addMenu(tr("Tabs &Below"));
    ways_[Area::Side] = menu(Menu::View).addMenu(tr("&Side Panels"));
}

void Shell::addLayoutCommands() {
    menu(Menu::View).addSeparator();
    const ActionInfo info{"main-alone", tr("Main Tab &Alone"), tr("Give the main tab the whole window"),
                          tr("Ctrl+Shift+F")};
    QAction& alone = addCommand(Menu::View, info, [this] { panels_->setMainAlone(!panels_->isMainAlone()); });
    alone.setCheckable(true);
    connect(panels_, &Panels::arranged, &alone, [this, &alone] { alone.setChecked(panels_->isMainAlone()); });
    addCommand(Menu::View, {"reset-layout", tr("&Reset the Layout"), tr("Give the panels their usual sizes")},
               [this] { panels_->reset(); });
}

QAction& Shell::addCommand(Menu menu, const ActionInfo& info, const std::function<void()>& triggered) {
    return addCommand(*menus_.at(menu), info, triggered);
}

QAction& Shell::addCommand(QMenu& menu, const ActionInfo& info, const std::function<void()>& triggered) {
    auto* action = new QAction(withFreeMnemonic(info.text, menu), this);
    action->setObjectName(info.name);
    action->setProperty("title", info.text);  // these two stay as they are, for the list of shortcuts
    action->setProperty("help", info.help);
    action->setShortcut(info.shortcut);
    const QString keys = info.shortcut.toString(QKeySequence::NativeText);
    action->setToolTip(literalTooltip(keys.isEmpty() ? info.help : QString("%1 (%2)").arg(info.help, keys)));
    connect(action, &QAction::triggered, this, triggered);
    menu.addAction(action);
    menu.setToolTipsVisible(true);
    return *action;
}

QAction& Shell::command(const QString& name) const {
    auto* action = findChild<QAction*>(name);
    if (!action) throw std::logic_error("There is no action named " + name.toStdString());
    return *action;
}

void Shell::addTab(Area area, QWidget* page, const ActionInfo& info) {
    QTabWidget& group = panels_->tabs(area);
    const int tab = group.addTab(page, withoutMnemonic(info.text));
    group.setTabToolTip(tab, addWayTo(area, page, info).toolTip());
}

void Shell::addSection(QWidget* page, const ActionInfo& info, int stretch) {
    panels_->addSection(page, withoutMnemonic(info.text), stretch);
    addWayTo(Area::Side, page, info);
}

QAction& Shell::addWayTo(Area area, QWidget* page, ActionInfo info) {
    page->setObjectName(info.name);
    info.name.prepend("show-");
    return addCommand(*ways_.at(area), info, [this, page] { showTab(page); });
}

void Shell::showTab(QWidget* page) {
    raiseTab(page);
    page->setFocus();
}

void Shell::raiseTab(QWidget* page) {
    panels_->reveal(page);
}

void Shell::setTabApplies(QWidget* page, bool applies) {
    QTabWidget* group = panels_->groupOf(page);
    const int tab = group->indexOf(page);
    // Qt forgets that the row must be laid out again if a later call changes nothing.
    if (group->isTabVisible(tab) != applies) group->setTabVisible(tab, applies);
    command("show-" + page->objectName()).setVisible(applies);
}

void Shell::giveAllRoom(QWidget* page) {
    panels_->giveAllRoom(page);
}

void Shell::setTabCorner(QWidget* page, QWidget* control) {
    QTabWidget* group = panels_->groupOf(page);
    group->cornerWidget()->layout()->addWidget(control);
    const auto follow = [group, page, control] { control->setVisible(group->currentWidget() == page); };
    connect(group, &QTabWidget::currentChanged, control, follow);
    follow();
}

void Shell::showError(const QString& message) {
    notices_->post("error", {Notice::Kind::Error, message});
}

void Shell::setStartPage(QWidget* page) {
    pages_->addWidget(page);
}

void Shell::showStartPage(bool shown) {
    pages_->setCurrentIndex(shown ? 1 : 0);
    for (const auto& [area, ways] : ways_) {
        for (QAction* way : ways->actions()) way->setEnabled(!shown);
    }
    for (const char* name : {"main-alone", "reset-layout"}) command(name).setEnabled(!shown);
}

void Shell::finishTyping() {
    const QPointer<QWidget> field = focusWidget();
    if (!field || !field->testAttribute(Qt::WA_InputMethodEnabled)) return;
    // A cell's editor closes, and its table is the one to take the focus.
    const QPointer<QWidget> table = qobject_cast<QAbstractItemView*>(field->parent()->parent());
    field->clearFocus();
    if (QWidget* next = table ? table : field) next->setFocus();
}

bool Shell::focusNextPrevChild(bool next) {
    QWidget* stop = nextTabStop(*this, next);
    if (stop) stop->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return stop != nullptr;
}

void Shell::saveLayout() const {
    QSettings settings;
    settings.setValue("layout/window", saveGeometry());
    panels_->save(settings);
}

void Shell::restoreLayout() {
    const QSettings settings;
    const bool isRestored = restoreGeometry(settings.value("layout/window").toByteArray());
    const QSize room = screen()->availableSize();
    if (!isRestored && (room.width() <= width() || room.height() <= height())) setWindowState(Qt::WindowMaximized);
    panels_->restore(settings);
}

}  // namespace coppice
