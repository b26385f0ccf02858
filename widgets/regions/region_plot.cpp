#include "widgets/regions/region_plot.h"

#include <QContextMenuEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

#include "widgets/regions/region_notes.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kMostHeldInWords = 40;
constexpr double kLeastDrag = 8;

// Any closer, and neighbouring pixels would stand for the same number.
bool isWideEnough(double least, double greatest) {
    return greatest - least > std::max(1e-11 * std::abs(least), 1e-200);
}

}  // namespace

RegionPlot::RegionPlot(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Regions"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 120);
}

void RegionPlot::setRegions(std::shared_ptr<const ShownRegions> regions) {
    regions_ = std::move(regions);
    selected_ = regions_ ? regions_->study.selected.place : kRoot;
    setAccessibleDescription(regions_ ? regionNotes(regions_->study, kMostHeldInWords).join(u'\n') : QString());
    arrange();
}

void RegionPlot::arrange() {
    picture_.reset();
    if (regions_) picture_.emplace(regions_, size());
    painted_ = {};
    update();
}

bool RegionPlot::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange) arrange();
    if (event->type() != QEvent::ToolTip || !regions_) return QWidget::event(event);
    const auto& help = static_cast<QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(), tooltipAt(help.pos()), this);
    return true;
}

const Region* RegionPlot::regionUnder(QPointF point) const {
    return picture_ && picture_->frame().contains(point) ? regions_->study.regionAt(picture_->spotAt(point)) : nullptr;
}

QString RegionPlot::tooltipAt(QPointF point) const {
    if (point.x() > picture_->frame().right()) return literalTooltip(accessibleDescription());
    if (const Region* region = regionUnder(point)) return regions_->shown.tooltip(region->place);
    const RegionStudy& study = regions_->study;
    const auto answer = study.answerAt(picture_->spotAt(point));
    return answer && study.regions.empty() ? literalTooltip(regions_->shown.className(static_cast<Code>(*answer)))
                                           : QString();
}

void RegionPlot::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    if (painted_.isNull() || painted_.devicePixelRatio() != devicePixelRatio()) {
        painted_ = QPixmap(size() * devicePixelRatio());
        painted_.setDevicePixelRatio(devicePixelRatio());
        painted_.fill(theme.panel);
        QPainter once(&painted_);
        if (picture_) picture_->paint(once, theme);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, painted_);
    painter.setPen(QPen(theme.accent, 1, Qt::DotLine));
    if (picture_ && hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        painter.drawRect(picture_->frame().adjusted(-3, -3, 2, 2));
    if (dragged_.isEmpty()) return;
    QColor veil = theme.accent;
    veil.setAlphaF(0.15F);
    painter.setPen(theme.accent);
    painter.setBrush(veil);
    painter.drawRect(dragged_);
}

void RegionPlot::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) pressedAt_ = event->position();
}

void RegionPlot::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_ || !picture_) return;
    dragged_ = QRectF(*pressedAt_, event->position()).normalized() & picture_->frame();
    update();
}

void RegionPlot::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const auto pressedAt = std::exchange(pressedAt_, std::nullopt);
    const QRectF box = std::exchange(dragged_, {});
    update();
    if (!pressedAt || !picture_) return;
    if (box.width() >= kLeastDrag && box.height() >= kLeastDrag) {
        const Extent zoom{picture_->spotAt(box.bottomLeft()), picture_->spotAt(box.topRight())};
        if (isWideEnough(zoom.least.x, zoom.greatest.x) && isWideEnough(zoom.least.y, zoom.greatest.y))
            Q_EMIT zoomRequested(zoom);
    } else if (!regions_->study.regions.empty() && pressedAt->x() <= picture_->frame().right()) {
        const Region* region = regionUnder(*pressedAt);
        Q_EMIT nodeSelected(idOf(region ? region->place : kRoot));
    }
}

void RegionPlot::contextMenuEvent(QContextMenuEvent* event) {
    if (!regions_ || regions_->study.regions.empty()) return;
    const Region* region = event->reason() == QContextMenuEvent::Mouse ? regionUnder(event->pos()) : nullptr;
    Q_EMIT contextMenuRequested(idOf(region ? region->place : selected_), event->globalPos());
}

// Left and Right keep to the leaves on show.
std::optional<int> RegionPlot::placeFor(int key) const {
    const Tree& tree = regions_->shown.tree();
    const std::vector<Region>& all = regions_->study.regions;
    if (key == Qt::Key_Home) return kRoot;
    if (key == Qt::Key_Up) return selected_ == kRoot ? kRoot : tree[selected_].parent;
    if (key != Qt::Key_Down && key != Qt::Key_Left && key != Qt::Key_Right) return std::nullopt;
    // For each node below the selected one, the child that leads to it.
    std::vector<int> wayTo(tree.size(), kNoParent);
    for (int place = selected_ + 1; place < tree.size(); ++place)
        wayTo[place] = tree[place].parent == selected_ ? place : wayTo[tree[place].parent];
    wayTo[selected_] = selected_;
    const auto first = std::ranges::find_if(all, [&](const Region& each) { return wayTo[each.place] != kNoParent; });
    if (first == all.end()) return all.front().place;
    if (key == Qt::Key_Down) return wayTo[first->place];
    if (first->place != selected_) return first->place;
    return all[(first - all.begin() + std::ssize(all) + (key == Qt::Key_Right ? 1 : -1)) % std::ssize(all)].place;
}

void RegionPlot::keyPressEvent(QKeyEvent* event) {
    const bool hasNodes = regions_ && !regions_->study.regions.empty();
    const auto place = hasNodes ? placeFor(event->key()) : std::nullopt;
    if (!place) return QWidget::keyPressEvent(event);
    selected_ = *place;
    Q_EMIT nodeSelected(idOf(selected_));
}

}  // namespace coppice
