#include "app/workbench/shell/panels.h"

#include <QLabel>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

#include "widgets/common/controls.h"

namespace coppice {
namespace {

constexpr int kLeftWidth = 224;
constexpr int kSideWidth = 366;
constexpr int kBelowHeight = 212;
// Small enough that on a small screen the tabs stay put as the side comes and goes.
constexpr int kMainTabSlack = 4;
constexpr const char* kTakesAllRoom = "takesAllRoom";

// Its tabs close up before any goes out of sight.
class SnugTabBar : public QTabBar {
public:
    explicit SnugTabBar(int slack) : slack_(slack) {}

protected:
    QSize tabSizeHint(int tab) const override { return minimumTabSizeHint(tab) + QSize(slack_, 0); }
    QSize minimumTabSizeHint(int tab) const override { return QTabBar::tabSizeHint(tab); }

private:
    int slack_;
};

class TabGroup : public QTabWidget {
public:
    explicit TabGroup(const QString& name, int slack = 12) {
        auto* bar = new SnugTabBar(slack);
        bar->setObjectName("area-tabs");
        bar->setAccessibleName(name);
        setTabBar(bar);
        auto* corner = new QWidget;
        auto* row = new QHBoxLayout(corner);
        row->setContentsMargins(0, 2, 8, 1);
        row->addStrut(fontMetrics().height() + 12);  // so that a check box is level with the titles
        setCornerWidget(corner);
    }
};

QSplitter* setUpSplitter(QSplitter* splitter, const char* name, Qt::Orientation orientation) {
    splitter->setObjectName(name);
    splitter->setOrientation(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

QString layoutKey(const QString& name) {
    return "layout/" + name;
}

QString tabKey(Area area) {
    return layoutKey(area == Area::Below ? "tab-below" : "tab-side");
}

}  // namespace

Panels::Panels()
    : tabs_{{Area::Main, new TabGroup(tr("Main tabs"), kMainTabSlack)},
            {Area::Below, new TabGroup(tr("Tabs below"))},
            {Area::Side, new TabGroup(tr("Tabs at the side"))}},
      sections_(setUpSplitter(new QSplitter, "sections", Qt::Vertical)),
      middle_(setUpSplitter(new QSplitter, "middle", Qt::Vertical)) {
    setUpSplitter(this, "across", Qt::Horizontal);
    tabs(Area::Side).setUsesScrollButtons(false);
    middle_->addWidget(&tabs(Area::Main));
    middle_->addWidget(&tabs(Area::Below));
    middle_->setStretchFactor(0, 1);
    addWidget(sections_);
    addWidget(middle_);
    addWidget(&tabs(Area::Side));
    setStretchFactor(1, 1);
    connect(&tabs(Area::Main), &QTabWidget::currentChanged, this, &Panels::arrange);
    middle_->setSizes({kBelowHeight, kBelowHeight});
    setSizes({kLeftWidth, kSideWidth, kSideWidth});
}

QTabWidget* Panels::groupOf(const QWidget* page) const {
    for (const auto& [area, group] : tabs_) {
        if (group->indexOf(page) >= 0) return group;
    }
    return nullptr;
}

void Panels::addSection(QWidget* page, const QString& title, int stretch) {
    auto* section = new QWidget;
    QLabel* heading = makeLabel(title, Look::Heading);
    heading->setContentsMargins(kPanelMargin, 10, 0, 6);
    QVBoxLayout* column = makeColumn(section);
    column->addWidget(heading);
    column->addWidget(page);
    sections_->addWidget(section);
    sections_->setStretchFactor(sections_->count() - 1, stretch);
}

void Panels::reveal(QWidget* page) {
    QTabWidget* group = groupOf(page);
    QTabWidget& main = tabs(Area::Main);
    if (group != &main) setMainAlone(false);
    if (!group) return;
    for (int tab = 0; group->isHidden() && tab < main.count(); ++tab) {
        if (main.isTabVisible(tab)) main.setCurrentIndex(tab);
    }
    group->setCurrentWidget(page);
}

void Panels::giveAllRoom(QWidget* page) {
    page->setProperty(kTakesAllRoom, true);
    // Or else its need for room would squeeze the other areas even while it is out of sight.
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    arrange();
}

void Panels::setMainAlone(bool alone) {
    if (std::exchange(isMainAlone_, alone) != alone) arrange();
}

bool Panels::isRoomTaken() const {
    const QWidget* current = tabs(Area::Main).currentWidget();
    return isMainAlone_ || (current != nullptr && current->property(kTakesAllRoom).toBool());
}

void Panels::arrange() {
    sections_->setHidden(isMainAlone_);
    for (const Area area : {Area::Below, Area::Side}) tabs(area).setHidden(isRoomTaken());
    Q_EMIT arranged();
}

void Panels::save(QSettings& settings) const {
    for (const QSplitter* splitter : parentWidget()->findChildren<QSplitter*>()) {
        if (!splitter->objectName().isEmpty())
            settings.setValue(layoutKey(splitter->objectName()), splitter->saveState());
    }
    for (const Area area : {Area::Below, Area::Side})
        settings.setValue(tabKey(area), tabs(area).currentWidget()->objectName());
}

void Panels::restore(const QSettings& settings) {
    for (QSplitter* splitter : parentWidget()->findChildren<QSplitter*>()) {
        if (!splitter->objectName().isEmpty())
            splitter->restoreState(settings.value(layoutKey(splitter->objectName())).toByteArray());
    }
    for (const Area area : {Area::Below, Area::Side}) {
        QTabWidget& group = tabs(area);
        const QString wanted = settings.value(tabKey(area)).toString();
        for (int tab = 0; tab < group.count(); ++tab) {
            if (group.isTabVisible(tab) && group.widget(tab)->objectName() == wanted) group.setCurrentIndex(tab);
        }
    }
}

void Panels::reset() {
    reveal(tabs(Area::Side).currentWidget());
    setSizes({kLeftWidth, width() - kLeftWidth - kSideWidth - 2 * handleWidth(), kSideWidth});
    middle_->setSizes({height() - kBelowHeight - handleWidth(), kBelowHeight});
    sections_->setSizes({height() * 3 / 4, height() / 4});
}

}  // namespace coppice
