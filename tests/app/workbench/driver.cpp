#include "tests/app/workbench/driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTest>

#include "app/workbench/shell/dialogs.h"
#include "widgets/tree/tree_canvas.h"

namespace coppice::test {
namespace {

constexpr int kPatience = 60'000;

void require(bool condition, const QString& complaint) {
    if (!condition) throw std::runtime_error(complaint.toStdString());
}

}  // namespace

Workbench::Workbench() {
    restart();
}

Workbench::~Workbench() = default;

void Workbench::restart() {
    window.reset();
    window = std::make_unique<MainWindow>(pathText(folder / ""));
    window->show();
    settle();
}

void Workbench::waitUntil(const std::function<bool()>& condition) {
    require(QTest::qWaitFor(condition, kPatience), "Waited in vain");
}

void Workbench::settle() {
    waitUntil([this] {
        QCoreApplication::processEvents();
        return document().jobs().isIdle();
    });
    // With no window manager, nothing else gives the focus back after a dialog.
    if (window->isVisible() && !QApplication::activeModalWidget()) window->activateWindow();
    QCoreApplication::processEvents();
}

void Workbench::open(const std::filesystem::path& file) {
    click("Open");
    answerFileDialog(file);
}

void Workbench::drop(const std::filesystem::path& file) {
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(pathText(file))});
    const QPoint at = window->rect().center();
    QDragEnterEvent enter(at, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.get(), &enter);
    require(enter.isAccepted(), "The drag was refused");
    QDropEvent release(at, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.get(), &release);
    settle();
}

void Workbench::answerFileDialog(const std::filesystem::path& file) {
    auto* name = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
    name->setText(pathText(file));
    QTest::keyClick(name, Qt::Key_Return);
    settle();
}

void Workbench::click(const QString& text) {
    const QWidget* scope = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window.get();
    for (QAbstractButton* button : scope->findChildren<QAbstractButton*>()) {
        if (!button->isVisible() || button->text().remove('&').trimmed() != text) continue;
        require(button->isEnabled(), "Disabled: " + text);
        QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
        return settle();
    }
    require(false, "No button: " + text);
}

void Workbench::clickNode(NodeId id) {
    const QRectF card = canvas().cardRect(id);
    require(canvas().rect().contains(card.center().toPoint()) && !card.isEmpty(), "The node is out of sight");
    QTest::mouseClick(&canvas(), Qt::LeftButton, {}, card.center().toPoint());
    settle();
}

void Workbench::clickTab(const QString& title) {
    for (QTabBar* bar : window->findChildren<QTabBar*>()) {
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->tabText(tab) != title) continue;
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
            return settle();
        }
    }
    require(false, "No tab: " + title);
}

void Workbench::clickRow(QAbstractItemView& view, int row) {
    const QModelIndex index = view.model()->index(row, 0);
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    settle();
}

void Workbench::drag(QWidget* widget, const QPoint& from, const QPoint& to) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(widget, &move);
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
}

void Workbench::press(const QKeySequence& keys) {
    QTest::keySequence(window->focusWidget() ? window->focusWidget() : window.get(), keys);
    settle();
}

void Workbench::type(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keySequence(&field, QKeySequence::SelectAll);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    settle();
}

void Workbench::choose(const QString& box, const QString& item) {
    auto& choices = find<QComboBox>(box);
    const int row = choices.findText(item);
    require(row >= 0 && choices.isEnabled(), "Cannot choose " + item);
    choices.showPopup();
    choices.view()->setCurrentIndex(choices.model()->index(row, 0));
    QTest::keyClick(choices.view(), Qt::Key_Return);
    settle();
}

void Workbench::pick(const QString& action) {
    QAction& wanted = window->command(action);
    auto* menu = qobject_cast<QMenu*>(wanted.associatedObjects().constFirst());
    if (!menu->isVisible()) menu->popup(window->geometry().center());
    require(wanted.isEnabled(), "Disabled: " + action);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(&wanted).center());
    settle();
}

TreeCanvas& Workbench::canvas() {
    return find<TreeCanvas>();
}

std::string Workbench::status() {
    return (window->findChild<QLabel*>("source")->text() + " | " + window->findChild<QLabel*>("figures")->text())
        .toStdString();
}

std::string Workbench::notices() {
    QStringList texts;
    for (const QWidget* part : window->notices().findChildren<QWidget*>()) {
        if (!part->isVisible()) continue;
        if (const auto* label = qobject_cast<const QLabel*>(part)) texts << label->text();
        if (const auto* details = qobject_cast<const QPlainTextEdit*>(part)) texts << details->toPlainText();
    }
    return texts.join('\n').toStdString();
}

NodeId Workbench::innerNode() {
    for (int place = 1; place <= tree()[kRoot].childCount; ++place) {
        if (!tree()[place].isLeaf()) return tree()[place].id;
    }
    throw std::runtime_error("The tree has only one split");
}

void Workbench::pruneInnerNode() {
    clickNode(innerNode());
    click("Prune");
}

}  // namespace coppice::test
