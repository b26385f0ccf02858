#include "tests/app/workbench/random_user.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QTabBar>
#include <QTest>
#include <QToolButton>
#include <array>
#include <iostream>

#include "app/workbench/main_window.h"
#include "app/workbench/shell/dialogs.h"

namespace coppice::test {
namespace {

// The theme is kept in settings that other tests share.
bool isOffLimits(const QAction& action) {
    const QString name = action.objectName();
    return name == "quit" || name == "dark" || name.contains("database");
}

std::vector<QAction*> choicesIn(const QWidget& menu) {
    std::vector<QAction*> choices;
    for (QAction* action : menu.actions()) {
        if (action->isEnabled() && action->isVisible() && !action->isSeparator() && !isOffLimits(*action))
            choices.push_back(action);
    }
    return choices;
}

QString titleOf(const QWidget& widget) {
    return QString("%1 “%2”").arg(widget.metaObject()->className(), widget.accessibleName());
}

QMenu* menuOf(const QAbstractButton* button) {
    if (const auto* push = qobject_cast<const QPushButton*>(button)) return push->menu();
    const auto* tool = qobject_cast<const QToolButton*>(button);
    return tool ? tool->menu() : nullptr;
}

}  // namespace

RandomUser::RandomUser(MainWindow& window, std::filesystem::path folder, std::uint64_t seed)
    : window_(window), folder_(std::move(folder)), random_(seed) {}

// It is said before it is done, so that a crash leaves its cause on the screen.
void RandomUser::note(const QString& deed) {
    trail_ << deed;
    if (qEnvironmentVariableIsSet("COPPICE_RANDOM_TRAIL")) std::cerr << deed.toStdString() << '\n';
}

template <typename Widget>
Widget* RandomUser::anyShown(const std::function<bool(const Widget&)>& suits) {
    const QWidget* scope = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window_;
    QList<Widget*> all = scope->findChildren<Widget*>();
    all.removeIf(
        [&](const Widget* each) { return !each->isVisible() || !each->isEnabled() || (suits && !suits(*each)); });
    return all.empty() ? nullptr : anyOf(all);
}

void RandomUser::act() {
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
        if (auto* menu = qobject_cast<QMenu*>(popup)) pickFrom(*menu);
        return;
    }
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) return answer(*dialog);
    window_.activateWindow();  // no window manager does, after a dialog
    using User = RandomUser;
    constexpr std::array kDeeds{&User::pickCommand,     &User::pickCommand, &User::pickCommand, &User::pickTab,
                                &User::pickTab,         &User::clickButton, &User::clickButton, &User::clickButton,
                                &User::chooseItem,      &User::point,       &User::point,       &User::point,
                                &User::pressKey,        &User::pressKey,    &User::typeText,    &User::undoOrRedo,
                                &User::editNode,        &User::editNode,    &User::chooseItem,  &User::clickMainButton,
                                &User::clickMainButton, &User::pickTab};
    (this->*anyOf(kDeeds))();
}

void RandomUser::answer(QDialog& dialog) {
    if (auto* box = qobject_cast<QMessageBox*>(&dialog)) {
        QAbstractButton* button = anyOf(box->buttons());
        note("answer " + button->text());
        return button->click();
    }
    const bool goesAhead = below(3) > 0;
    if (auto* files = qobject_cast<QFileDialog*>(&dialog); files && goesAhead) {
        const QDir own(pathText(folder_));
        const QString name = files->acceptMode() == QFileDialog::AcceptSave
                                 ? QString("%1.%2").arg(++filesWritten_).arg(files->defaultSuffix())
                                 : anyOf(own.entryList(QDir::Files, QDir::Name));
        note("name the file " + name);
        files->findChild<QAbstractItemView*>("listView")->clearSelection();  // as typing would
        auto* field = files->findChild<QLineEdit*>("fileNameEdit");
        field->setText(own.filePath(name));
        return QTest::keyClick(field, Qt::Key_Return);
    }
    if (goesAhead) return below(2) == 0 ? typeText() : below(2) == 0 ? chooseItem() : clickButton();
    note("close " + dialog.windowTitle());
    dialog.reject();
}

void RandomUser::pickFrom(QMenu& menu) {
    for (QMenu* open = &menu;;) {
        Q_EMIT open->aboutToShow();
        const std::vector<QAction*> choices = choicesIn(*open);
        if (choices.empty()) return;
        QAction* action = anyOf(choices);
        open = action->menu();
        if (open) continue;
        note(QString("pick %1 (%2)").arg(action->text(), action->objectName()));
        return action->trigger();
    }
}

void RandomUser::pickCommand() {
    pickFrom(*anyOf(choicesIn(*window_.menuBar()))->menu());
}

// With no model, it opens a sample.
void RandomUser::editNode() {
    const NamedModel* named = window_.document().model();
    if (!named) return pickFrom(*qobject_cast<QMenu*>(window_.command("sample-xor").associatedObjects().front()));
    const int place = below(named->model.tree().size());
    note(QString("select node %1").arg(place));
    window_.document().select(named->model.tree()[place].id);
    pickFrom(window_.menu(Menu::Node));
}

void RandomUser::pickTab() {
    auto* bar = anyShown<QTabBar>();
    if (!bar) return;
    const int tab = below(bar->count());
    if (!bar->isTabVisible(tab) || !bar->isTabEnabled(tab)) return;
    note("go to " + bar->tabText(tab));
    bar->setCurrentIndex(tab);
}

// These are the ones that start long jobs.
void RandomUser::clickMainButton() {
    click(anyShown<QAbstractButton>([](const QAbstractButton& each) { return each.property("look") == "primary"; }));
}

void RandomUser::clickButton() {
    click(anyShown<QAbstractButton>());
}

void RandomUser::click(QAbstractButton* button) {
    if (!button) return;
    if (QMenu* menu = menuOf(button)) return pickFrom(*menu);
    note("click " + button->text());
    button->click();
}

void RandomUser::chooseItem() {
    auto* box = anyShown<QComboBox>();
    if (!box || box->count() == 0) return;
    const QModelIndex item = box->model()->index(below(box->count()), 0);
    note(QString("choose %1 in %2").arg(item.data().toString(), titleOf(*box)));
    box->showPopup();
    box->view()->setCurrentIndex(item);
    QTest::keyClick(box->view(), Qt::Key_Return);
}

// Anywhere in the panels, so each widget is hit in proportion to its size.
void RandomUser::point() {
    const QWidget& panels = *window_.centralWidget();
    const int x = below(panels.width());
    const QPoint place(x, below(panels.height()));
    const QPointer<QWidget> widget = panels.childAt(place);
    if (!widget || qobject_cast<QAbstractButton*>(widget)) return;
    const QPoint from = widget->mapFrom(&panels, place);
    const int manner = below(5);
    const int way = below(200) - 100;
    const QPoint to = manner == 0 ? from + QPoint(way, below(100) - 50) : from;
    const QString verb = manner == 0 ? "drag" : manner == 1 ? "double-click" : "click";
    note(QString("%1 %2 in %3 at %4, %5")
             .arg(verb, titleOf(*widget), titleOf(*widget->parentWidget()))
             .arg(from.x())
             .arg(from.y()));
    if (widget->focusPolicy() != Qt::NoFocus) widget->setFocus();
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    QMouseEvent move(QEvent::MouseMove, to, to + window_.pos(), Qt::NoButton, Qt::LeftButton, {});
    if (widget && manner == 0) QCoreApplication::sendEvent(widget, &move);
    if (widget) QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    if (widget && manner == 1 && widget->isVisible()) QTest::mouseDClick(widget, Qt::LeftButton, {}, from);
}

void RandomUser::pressKey() {
    constexpr std::array kKeys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up,     Qt::Key_Down,   Qt::Key_Home,   Qt::Key_End,
                               Qt::Key_Tab,  Qt::Key_Space, Qt::Key_Return, Qt::Key_Delete, Qt::Key_Escape, Qt::Key_2};
    QWidget* focus = window_.focusWidget();
    if (!focus || !focus->isVisible() || menuOf(qobject_cast<QAbstractButton*>(focus))) return;
    const Qt::Key key = anyOf(kKeys);
    note(QString("press %1 in %2").arg(QKeySequence(key).toString(), titleOf(*focus)));
    QTest::keyClick(focus, key);
}

void RandomUser::typeText() {
    constexpr std::array kTexts{"", "0", "1", "3", "0.5", "20", "-2", "yes", "a b", "<i>&"};
    const QPointer<QLineEdit> field = anyShown<QLineEdit>();
    if (!field) return;
    const QString text = anyOf(kTexts);
    note(QString("type “%1” in %2 in %3").arg(text, titleOf(*field), titleOf(*field->parentWidget())));
    field->setFocus();
    field->selectAll();
    field->insert(text);
    if (field) QTest::keyClick(field, Qt::Key_Return);
}

void RandomUser::undoOrRedo() {
    const char* name = below(3) == 0 ? "redo" : "undo";
    note(name);
    window_.command(name).trigger();
}

}  // namespace coppice::test
