#include <algorithm>

#include "widgets/charts/plot_canvas.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

// What a PlotCanvas paints over the axes and lines of Qt Charts.
namespace coppice {
namespace {

void drawElided(QPainter& painter, const QRectF& room, Qt::Alignment alignment, const QString& text) {
    painter.drawText(room, (alignment | Qt::AlignVCenter).toInt(),
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, room.width()));
}

void drawErrorBar(QPainter& painter, const QLineF& bar, const QPointF& cap) {
    if (!isDrawn(bar.p1()) || !isDrawn(bar.p2())) return;
    painter.drawLine(bar);
    for (const QPointF& end : {bar.p1(), bar.p2()}) painter.drawLine(end - cap, end + cap);
}

QColor faded(QColor color, float opacity) {
    color.setAlphaF(opacity);
    return color;
}

}  // namespace

void PlotCanvas::drawTitles(QPainter& painter) const {
    if (isForPaper_) {
        painter.setFont(uiFont(15, QFont::DemiBold));
        painter.setPen(theme().text);
        drawElided(painter, QRectF(kPanelMargin, 12, width() - 2 * kPanelMargin, 24), Qt::AlignLeft,
                   lineLabel(plot_.title));
    }
    painter.setFont(uiFont(11));
    painter.setPen(theme().muted);
    drawElided(painter, QRectF(area_.left(), area_.bottom() + 22, area_.width(), 16), Qt::AlignHCenter,
               lineLabel(plot_.x.title));
    if (plot_.hasBars()) return;
    painter.save();
    painter.translate(kPanelMargin + 4, area_.center().y());
    painter.rotate(-90);
    drawElided(painter, QRectF(-area_.height() / 2 - 8, -8, area_.height() + 16, 16), Qt::AlignHCenter,
               lineLabel(plot_.y.title));
    painter.restore();
}

void PlotCanvas::drawBand(QPainter& painter, const Plot::Series& series, QColor color) const {
    QPolygonF upper;
    QPolygonF lower;
    for (const Plot::Point& point : series.points) {
        if (!point.range) continue;
        const QPointF high = positionOf(point.x, point.range->high);
        const QPointF low = positionOf(point.x, point.range->low);
        if (!isDrawn(high) || !isDrawn(low)) continue;
        upper << high;
        lower << low;
    }
    if (upper.isEmpty()) return;
    std::reverse(lower.begin(), lower.end());
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(color, 0.14F));
    painter.drawPolygon(upper + lower);
}

void PlotCanvas::drawDots(QPainter& painter, const Plot::Series& series, QColor color) const {
    constexpr std::size_t kMostDots = 5000;
    const bool isCloud = series.points.size() > 100;
    const bool isAlone = series.style == Plot::Style::Dots;
    const double radius = isAlone && !isCloud ? 4.5 : 2.6;
    const std::size_t stride = series.points.size() / kMostDots + 1;
    for (std::size_t place = 0; place < series.points.size(); place += stride) {
        const Plot::Point& point = series.points[place];
        const QPointF position = positionOf(point.x, point.y);
        if (!isDrawn(position)) continue;
        if (isAlone && point.range) {
            painter.setPen(QPen(faded(color, 0.4F), 1.2));
            drawErrorBar(painter, {positionOf(point.x, point.range->low), positionOf(point.x, point.range->high)},
                         {3, 0});
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(isCloud ? faded(color, 0.45F) : color);
        painter.drawEllipse(position, radius, radius);
    }
}

void PlotCanvas::drawBars(QPainter& painter, const Plot::Series& series, const QColor& color) const {
    const auto nameAt = [&](int bar) {
        return QRectF(kPanelMargin, area_.top() + bar * barPitch_, area_.left() - kPanelMargin - 8, barPitch_);
    };
    painter.setFont(uiFont(12));
    for (int bar = 0; bar < bars_; ++bar) {
        const Plot::Point& point = series.points[bar];
        const QPointF end = positionOf(PlotSpot{0, bar});
        const auto at = [&](double x) { return QPointF(positionOf(x, 0).x(), end.y()); };
        const QPointF half(0, barPitch_ * 0.3);
        if (isDrawn(end)) painter.fillRect(QRectF(at(0) - half, end + half).normalized(), color);
        painter.setPen(theme().text);
        if (point.range) drawErrorBar(painter, {at(point.range->low), at(point.range->high)}, {0, 2.5});
        drawElided(painter, nameAt(bar), Qt::AlignRight, lineLabel(point.label));
    }
    painter.setPen(theme().muted);
    if (bars_ < std::ssize(series.points))
        drawElided(painter, nameAt(bars_), Qt::AlignRight, tr("%1 more").arg(std::ssize(series.points) - bars_));
}

void PlotCanvas::drawLabels(QPainter& painter) const {
    painter.setPen(QPen(theme().neutral, 0.8));
    for (const auto& [anchor, place, text] : labels_) {
        QLineF leader(
            {std::clamp(anchor.x(), place.left(), place.right()), std::clamp(anchor.y(), place.top(), place.bottom())},
            anchor);
        if (leader.length() < 12) continue;
        leader.setLength(leader.length() - 5);
        painter.drawLine(leader);
    }
    painter.setFont(uiFont(12));
    painter.setPen(theme().text);
    for (const Label& label : labels_) {
        painter.fillRect(label.place, faded(theme().panel, 0.8F));
        painter.drawText(label.place, Qt::AlignCenter, label.text);
    }
}

void PlotCanvas::drawRing(QPainter& painter, PlotSpot spot) const {
    if (!isDrawn(positionOf(spot))) return;
    painter.setPen(QPen(theme().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(positionOf(spot), 6.5, 6.5);
}

void PlotCanvas::drawValues(QPainter& painter, PlotSpot spot) const {
    constexpr double kLine = 17;
    const QPointF position = positionOf(spot);
    if (!isDrawn(position)) return;
    const QStringList lines = describe(spot);
    painter.setFont(uiFont(12));
    double widest = 0;
    for (const QString& line : lines) widest = std::max(widest, QFontMetricsF(painter.font()).horizontalAdvance(line));
    QRectF box(position + QPointF(12, 12),
               QSizeF(std::min(widest + 18, width() - 4.0), kLine * static_cast<double>(lines.size()) + 10));
    if (box.right() > width() - 2) box.moveLeft(std::max(2.0, position.x() - 12 - box.width()));
    if (box.bottom() > height() - 2) box.moveTop(std::max(2.0, position.y() - 12 - box.height()));
    painter.setPen(theme().border);
    painter.setBrush(theme().panel);
    painter.drawRoundedRect(box, 5, 5);
    painter.setPen(theme().text);
    QRectF room(box.left() + 8, box.top() + 5, box.width() - 16, kLine);
    for (const QString& line : lines) {
        drawElided(painter, room, Qt::AlignLeft, line);
        room.translate(0, kLine);
    }
}

void PlotCanvas::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (plot_.empty()) return;
    painter->setRenderHint(QPainter::Antialiasing);
    drawTitles(*painter);
    key_.paint(*painter, theme());
    for (std::size_t place = plot_.series.size(); place-- > 0;) {
        const Plot::Series& series = plot_.series[place];
        const QColor color = seriesColor(plot_, place, theme());
        const Plot::Style style = series.style;
        if (style == Plot::Style::Line || style == Plot::Style::MarkedLine) drawBand(*painter, series, color);
        if (style == Plot::Style::Dots || style == Plot::Style::MarkedLine) drawDots(*painter, series, color);
        if (style == Plot::Style::Bars && place == 0) drawBars(*painter, series, color);
    }
    drawLabels(*painter);
    if (selected_) drawRing(*painter, *selected_);
    if (!pointedAt_) return;
    drawRing(*painter, *pointedAt_);
    drawValues(*painter, *pointedAt_);
}

}  // namespace coppice
