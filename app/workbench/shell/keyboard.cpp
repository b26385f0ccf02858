#include "app/workbench/shell/keyboard.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollArea>

#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>
#include <vector>

namespace coppice {
namespace {

struct Keyboard {
    Q_DECLARE_TR_FUNCTIONS(Keyboard)
};

class ShortcutKeeper : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) return false;
        const auto& press = static_cast<QKeyEvent&>(*event);
        return press.modifiers() == Qt::ControlModifier &&
               (press.key() == Qt::Key_D || press.key() == Qt::Key_E || press.key() == Qt::Key_U);
    }
};

void addLaidOut(const QLayout& layout, QWidgetList& widgets) {
    for (int place = 0; place < layout.count(); ++place) {
        QLayoutItem* item = layout.itemAt(place);
        if (item->widget()) widgets << item->widget();
        if (item->layout()) addLaidOut(*item->layout(), widgets);
    }
}

// Children that no layout places, such as a splitter's, go by their position.
void addInReadingOrder(QWidget& widget, std::vector<QWidget*>& all) {
    all.push_back(&widget);
    QWidgetList children;
    if (widget.layout()) addLaidOut(*widget.layout(), children);
    const auto laidOut = children.size();
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!child->isWindow() && !children.contains(child)) children << child;
    }
    std::stable_sort(children.begin() + laidOut, children.end(), [](const QWidget* left, const QWidget* right) {
        return std::pair(left->y(), left->x()) < std::pair(right->y(), right->x());
    });
    for (QWidget* child : children) addInReadingOrder(*child, all);
}

bool isTabStop(const QWidget* widget) {
    // A scroll area follows the focus among its controls, and has nothing of its own to offer.
    return (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isVisible() && widget->isEnabled() &&
           !widget->focusProxy() && !qobject_cast<const QScrollArea*>(widget);
}

void listShortcuts(const QMenu& menu, QTreeWidgetItem& heading) {
    for (const QAction* action : menu.actions()) {
        // The Node menu is repeated inside another.
        const bool isRepeat = action->associatedObjects().constFirst() != &menu;
        if (action->menu()) listShortcuts(*action->menu(), heading);
        if (action->shortcut().isEmpty() || isRepeat) continue;

        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        const QString help = action->property("help").toString();
        new QTreeWidgetItem(&heading, {withoutMnemonic(action->property("title").toString()).remove(u'…'), keys, help});
    }
}

}  // namespace

QWidget* nextTabStop(QWidget& window, bool forwards) {
    std::vector<QWidget*> all;
    addInReadingOrder(window, all);
    if (!forwards) std::ranges::reverse(all);
    if (const auto present = std::ranges::find(all, window.focusWidget()); present != all.end())
        std::ranges::rotate(all, present + 1);
    const auto next = std::ranges::find_if(all, isTabStop);
    return next == all.end() ? nullptr : *next;
}

void keepShortcutsFromFields(QWidget& window) {
    auto* keeper = new ShortcutKeeper(&window);
    QObject::connect(qApp, &QApplication::focusChanged, keeper, [keeper](QWidget* /*old*/, QWidget* now) {
        if (now && now->testAttribute(Qt::WA_InputMethodEnabled)) now->installEventFilter(keeper);
    });
}

QString withFreeMnemonic(const QString& text, const QMenu& menu) {
    const auto isFree = [&menu](const QString& marked) {
        return std::ranges::none_of(menu.actions(), [key = QKeySequence::mnemonic(marked)](const QAction* action) {
            return QKeySequence::mnemonic(action->text()) == key;
        });
    };
    if (QKeySequence::mnemonic(text).isEmpty() || isFree(text)) return text;
    QString plain = withoutMnemonic(text).replace(u'&', QStringLiteral("&&"));
    for (qsizetype place = 0; place < plain.size(); ++place) {
        QString marked = QString(plain).insert(place, u'&');
        if (plain[place].isLetterOrNumber() && isFree(marked)) return marked;
    }
    return plain;
}

QString withoutMnemonic(const QString& text) {
    static const QRegularExpression kMark("&(.)");
    return QString(text).replace(kMark, "\\1");
}

void showShortcuts(QWidget& window) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(Keyboard::tr("Keyboard shortcuts"));
    list->setHeaderLabels({Keyboard::tr("Command"), Keyboard::tr("Keys"), Keyboard::tr("What it does")});
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setRootIsDecorated(false);
    list->setItemsExpandable(false);
    QFont bold = list->font();
    bold.setWeight(QFont::DemiBold);

    for (const QAction* title : window.findChild<QMenuBar*>()->actions()) {
        auto* heading = new QTreeWidgetItem(list, {withoutMnemonic(title->text())});
        heading->setFont(0, bold);
        listShortcuts(*title->menu(), *heading);
        heading->setHidden(heading->childCount() == 0);
    }
    list->expandAll();
    list->setAllColumnsShowFocus(true);
    list->setCurrentItem(list->topLevelItem(0)->child(0));
    list->header()->resizeSection(0, 240);
    list->header()->resizeSection(1, 130);

    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Keyboard::tr("Keyboard Shortcuts"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(list);
    column->addWidget(buttons);
    dialog->resize(QSize(1000, 620).boundedTo(window.size() * 0.85));
    dialog->open();
}

}  // namespace coppice
