#include "tests/app/workbench/tour.h"

#include <fmt/core.h>

#include <QAction>

#include "widgets/data/attribute_list.h"
#include "widgets/panels/rule_list.h"

namespace coppice::test {

void Tour::openLongNames(Target target) {
    const auto named = [](const auto& start) {
        return fmt::format("{} with a name so lengthy that no panel of the window could be expected to hold it", start);
    };
    std::string text = fmt::format("{},{},{},{}\n", named("Kind"), named("Size"), named("Age"), named("Outcome"));
    for (int row = 0; row < 40; ++row) {
        const bool isGood = row % 3 == 0 || row > 30;
        const std::string outcome =
            target == Target::Number ? fmt::format("{}.5", (isGood ? 100 : 0) + row) : named(isGood ? "Good" : "Bad");
        text += fmt::format("{},{}.5,{},{}\n", named(static_cast<char>('A' + row % 3)), row, row * 7 % 11, outcome);
    }
    drop(folder.write(named("A table") + ".csv", text));
}

void Tour::visitEveryTab(const std::function<void()>& check) {
    settle();
    check();
    if (document().model()) Q_EMIT document().rowPicked(named().data().table, 0);
    QList<QAction*> ways = window->findChildren<QAction*>(Qt::FindDirectChildrenOnly);
    ways.removeIf([](const QAction* action) { return !action->objectName().startsWith("show-"); });
    for (QAction* way : ways) {
        const bool leadsToTab = window->findChild<QWidget*>(way->objectName().section('-', 1)) != nullptr;
        if (!leadsToTab || !way->isEnabled()) continue;
        way->trigger();
        settle();
        check();
        if (selectFirstRows()) check();
    }
}

// Their editors have nothing to show until then.
bool Tour::selectFirstRows() {
    QList<QAbstractItemView*> lists;
    for (QWidget* widget : shownWidgets()) {
        if (qobject_cast<AttributeList*>(widget) || qobject_cast<RuleList*>(widget))
            lists << static_cast<QAbstractItemView*>(widget);
    }
    lists.removeIf([](const QAbstractItemView* list) { return list->selectionModel()->hasSelection(); });
    for (QAbstractItemView* list : lists) list->setCurrentIndex(list->model()->index(0, 0));
    settle();
    return !lists.empty();
}

QWidgetList Tour::shownWidgets() const {
    QWidgetList shown = window->findChildren<QWidget*>();
    shown.removeIf([](const QWidget* widget) { return !widget->isVisible() || widget->isWindow(); });
    return shown;
}

void Tour::complain(const QWidget& about, const QString& fault) {
    QString place;
    for (const QWidget* widget = &about; widget; widget = widget->parentWidget()) {
        if (!widget->objectName().isEmpty() && !widget->objectName().startsWith("qt_"))
            place.prepend(widget->objectName() + '/');
    }
    const QString name = about.accessibleName().isEmpty() ? about.property("text").toString() : about.accessibleName();
    complaints.insert(QString("%1%2 '%3' %4").arg(place, about.metaObject()->className(), name, fault).toStdString());
}

}  // namespace coppice::test
