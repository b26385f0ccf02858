#include "widgets/charts/plot_canvas.h"

#include <QGraphicsLayout>
#include <algorithm>
#include <cmath>
#include <limits>

#include "widgets/charts/chart_parts.h"
#include "widgets/charts/label_places.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr double kWidestName = 200;

bool isLine(const Plot::Series& series) {
    return series.style == Plot::Style::Line || series.style == Plot::Style::MarkedLine;
}

}  // namespace

PlotCanvas::PlotCanvas(QWidget* parent) : QChartView(parent) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    makePlain(*this);
}

void PlotCanvas::setPlot(Plot plot) {
    plot_ = std::move(plot);
    selected_ = pointedAt_ = std::nullopt;
    rebuild();
}

void PlotCanvas::setForPaper() {
    isForPaper_ = true;
}

void PlotCanvas::setCorner(QSize corner) {
    corner_ = corner;
}

void PlotCanvas::setMarks(std::optional<PlotSpot> selected, std::optional<PlotSpot> pointedAt) {
    selected_ = selected;
    pointedAt_ = pointedAt;
    viewport()->update();
}

Theme PlotCanvas::theme() const {
    return isForPaper_ ? themeOf(ThemeKind::Light) : currentTheme();
}

void PlotCanvas::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::StyleChange) rebuild();
}

void PlotCanvas::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    rebuild();
}

QPointF PlotCanvas::positionOf(double x, double y) const {
    return {area_.left() + across_.shareOf(x) * area_.width(), area_.bottom() - up_.shareOf(y) * area_.height()};
}

QPointF PlotCanvas::positionOf(PlotSpot spot) const {
    const Plot::Point& point = plot_.series[spot.series].points[spot.point];
    QPointF position = positionOf(point.x, point.y);
    if (plot_.hasBars()) position.setY(spot.point < bars_ ? area_.top() + (spot.point + 0.5) * barPitch_ : qQNaN());
    return position;
}

// As shares of the axes, without the points that fall on the pixel of the last.
QList<QPointF> PlotCanvas::pathOf(const Plot::Series& series) const {
    QList<QPointF> path;
    for (const Plot::Point& point : series.points) {
        const QPointF place(across_.shareOf(point.x), up_.shareOf(point.y));
        if (series.style == Plot::Style::Reference && series.points.size() == 1 && std::isfinite(place.y()))
            return {{0, place.y()}, {1, place.y()}};
        const bool isApart = path.isEmpty() || (place - path.back()).manhattanLength() * width() >= 1;
        if (isDrawn(place) && (isApart || &point == &series.points.back())) path.push_back(place);
    }
    return path;
}

void PlotCanvas::layOut() {
    const double keyTop = isForPaper_ ? 42 : 6;
    key_ = PlotKey(plot_, theme(), {kPanelMargin, keyTop}, width() - 2 * kPanelMargin - corner_.width());
    const double top = std::max<double>(keyTop + key_.height() + 10, corner_.height() + 2);
    double tall = std::max(height() - top - 42, 20.0);
    up_ = PlotScale(plot_, Qt::Vertical, tall);
    double left = 42 + up_.widestTick();
    if (plot_.hasBars()) {
        const auto& points = plot_.series.front().points;
        const auto count = static_cast<int>(points.size());
        const int room = std::max(static_cast<int>(tall / 17), 2);
        bars_ = count <= room ? count : room - 1;
        barPitch_ = std::min(tall / std::min(count, room), 30.0);
        tall = barPitch_ * std::min(count, room);
        const QFontMetricsF metrics(uiFont(12));
        left = 70;
        for (int bar = 0; bar < bars_; ++bar)
            left = std::max(left, metrics.horizontalAdvance(lineLabel(points[bar].label)));
        left = std::min({left, kWidestName, width() / 3.0}) + kPanelMargin + 10;
    }
    across_ = PlotScale(plot_, Qt::Horizontal, width() - left - 30);
    area_ = QRectF(left, top, std::max(width() - left - std::max(24.0, across_.widestTick() / 2 + 10), 20.0), tall);
}

void PlotCanvas::addAxes() {
    // Qt Charts leaves out a label that lies exactly at an end.
    constexpr double kBeyond = 1e-6;
    for (const bool isAcross : {true, false}) {
        const PlotScale& scale = isAcross ? across_ : up_;
        QCategoryAxis* axis = makeAxis(-kBeyond, 1 + kBeyond);
        axis->setLabelsColor(theme().muted);
        axis->setGridLineColor(theme().divider);
        axis->setGridLineVisible(isAcross == plot_.hasBars());
        if (isAcross || !plot_.hasBars()) {
            for (const auto& [value, text] : scale.ticks()) axis->append(text, scale.shareOf(value));
        }
        chart()->addAxis(axis, isAcross ? Qt::AlignBottom : Qt::AlignLeft);
    }
}

void PlotCanvas::placeDotLabels() {
    constexpr std::size_t kMostLabels = 80;
    const QFontMetricsF metrics(uiFont(12));
    std::vector<WantedLabel> wanted;
    std::vector<QRectF> errorBars;
    QStringList texts;
    for (const Plot::Series& series : plot_.series) {
        if (series.style != Plot::Style::Dots) continue;
        for (const Plot::Point& point : series.points) {
            const QPointF anchor = positionOf(point.x, point.y);
            if (point.label.empty() || !isDrawn(anchor) || wanted.size() == kMostLabels) continue;
            texts << metrics.elidedText(lineLabel(point.label), Qt::ElideRight, kWidestName * 0.8);
            wanted.push_back({anchor, QSizeF(metrics.horizontalAdvance(texts.back()) + 2, 15)});
            if (point.range) {
                errorBars.emplace_back(positionOf(point.x, point.range->high) - QPointF(1, 0),
                                       positionOf(point.x, point.range->low) + QPointF(1, 0));
            }
        }
    }
    const auto places = placeLabels(wanted, area_.adjusted(0, -8, 20, 2), errorBars);
    for (std::size_t label = 0; label < places.size(); ++label) {
        if (places[label]) labels_.push_back({wanted[label].anchor, *places[label], texts[static_cast<int>(label)]});
    }
}

void PlotCanvas::rebuild() {
    wipe(*this);
    setBackgroundBrush(theme().panel);
    labels_.clear();
    if (plot_.empty()) return;
    layOut();
    chart()->setPlotArea(area_);  // in Qt 6.4, axes that exist already do not follow it
    addAxes();
    // The first is drawn last, on top.
    for (std::size_t place = plot_.series.size(); place-- > 0;) {
        const Plot::Series& series = plot_.series[place];
        const bool isReference = series.style == Plot::Style::Reference;
        if (isLine(series) || isReference)
            addLine(*chart(), pathOf(series), seriesColor(plot_, place, theme()), isReference);
    }
    placeDotLabels();
    chart()->layout()->activate();
}

std::optional<PlotSpot> PlotCanvas::spotNear(QPointF position) const {
    constexpr double kReachOfDot = 30;
    if (!area_.adjusted(plot_.hasBars() ? -area_.left() : -12, -12, 12, 12).contains(position)) return {};
    std::optional<PlotSpot> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (PlotSpot spot; spot.series < std::ssize(plot_.series); ++spot.series) {
        const Plot::Series& series = plot_.series[spot.series];
        if (series.style == Plot::Style::Reference) continue;
        for (spot.point = 0; spot.point < std::ssize(series.points); ++spot.point) {
            const QPointF away = positionOf(spot) - position;
            // Along a line, the pointer chooses mainly by how far across it is.
            const double distance = std::hypot(plot_.hasBars() ? 0 : away.x(), away.y() * (isLine(series) ? 0.2 : 1));
            if (distance < least && (isLine(series) || distance <= kReachOfDot)) {
                least = distance;
                nearest = spot;
            }
        }
    }
    return nearest;
}

QStringList PlotCanvas::describe(PlotSpot spot) const {
    constexpr int kMostLines = 8;
    const Plot::Series& own = plot_.series[spot.series];
    const Plot::Point& point = own.points[spot.point];
    const auto line = [](const std::string& name, const Plot::Axis& axis, double value,
                         const std::optional<Plot::Range>& range) {
        const auto textOf = [&](double number) { return toQString(axis.cellOf(number).text); };
        if (!range) return tr("%1: %2").arg(lineLabel(name), textOf(value));
        return tr("%1: %2 (%3 to %4)").arg(lineLabel(name), textOf(value), textOf(range->low), textOf(range->high));
    };
    QStringList lines;
    if (!point.label.empty()) lines << lineLabel(point.label);
    lines << line(plot_.x.title, plot_.x, point.x, plot_.hasBars() ? point.range : std::nullopt);
    if (plot_.hasBars()) return lines;

    // Lines that have their points at the same places across are read together.
    const auto isAlongside = [&](const Plot::Series& other) {
        return isLine(own) && isLine(other) &&
               std::ranges::equal(own.points, other.points, {}, &Plot::Point::x, &Plot::Point::x);
    };
    const auto together = std::ranges::count_if(plot_.series, isAlongside);
    if (together < 2 || together > kMostLines) {
        if (point.label.empty() || isLine(own))
            lines.prepend(plot_.series.size() > 1 ? lineLabel(own.name) : QString());
        lines.removeAll(QString());
        return lines << line(plot_.y.title, plot_.y, point.y, point.range);
    }
    for (const Plot::Series& other : plot_.series) {
        if (isAlongside(other))
            lines << line(other.name, plot_.y, other.points[spot.point].y, other.points[spot.point].range);
    }
    return lines;
}

}  // namespace coppice
