#include "widgets/regions/region_picture.h"

#include <QCoreApplication>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/regions/region_notes.h"
#include "widgets/style/wording.h"
#include "widgets/tree/legend.h"

namespace coppice {
namespace {

constexpr double kEdge = 12;
constexpr double kAxisLine = 18;  // the height of a line of text beside the frame

// Opaque, so that neighbours leave no seam.
QColor tinted(const QColor& ground, const QColor& color, float share) {
    return QColor::fromRgbF(std::lerp(ground.redF(), color.redF(), share),
                            std::lerp(ground.greenF(), color.greenF(), share),
                            std::lerp(ground.blueF(), color.blueF(), share));
}

double widestOf(const std::vector<AxisTick>& ticks) {
    const QFontMetricsF metrics(uiFont(11));
    double widest = 0;
    for (const AxisTick& tick : ticks) widest = std::max(widest, metrics.horizontalAdvance(tick.text));
    return widest;
}

}  // namespace

RegionPicture::RegionPicture(std::shared_ptr<const ShownRegions> regions, QSize size) : regions_(std::move(regions)) {
    const auto& [least, greatest] = study().extent;
    const Schema& schema = study().model.schema();
    const double keyWidth = std::clamp(size.width() * 0.27, 150.0, 250.0);
    key_ = QRectF(size.width() - keyWidth - kEdge / 2, 2, keyWidth, size.height() - 4);
    const double height = std::max(size.height() - 2 * kAxisLine - kEdge, 1.0);
    upTicks_ = axisTicks(schema[study().slice.up].type, least.y, greatest.y, static_cast<int>(height / 26));
    const double left = kEdge + kAxisLine + widestOf(upTicks_) + 6;
    frame_ = QRectF(left, kEdge / 2, std::max(key_.left() - 16 - left, 1.0), height);
    for (int most = static_cast<int>(frame_.width() / 40);; --most) {
        acrossTicks_ = axisTicks(schema[study().slice.across].type, least.x, greatest.x, most);
        if (most <= 2 || (widestOf(acrossTicks_) + 14) * static_cast<double>(acrossTicks_.size()) < frame_.width())
            break;
    }
}

QPointF RegionPicture::pointOf(Spot spot) const {
    const auto& [least, greatest] = study().extent;
    return {frame_.left() + (spot.x - least.x) / (greatest.x - least.x) * frame_.width(),
            frame_.bottom() - (spot.y - least.y) / (greatest.y - least.y) * frame_.height()};
}

Spot RegionPicture::spotAt(QPointF point) const {
    const auto& [least, greatest] = study().extent;
    return {std::lerp(least.x, greatest.x, (point.x() - frame_.left()) / frame_.width()),
            std::lerp(least.y, greatest.y, (frame_.bottom() - point.y()) / frame_.height())};
}

QPolygonF RegionPicture::polygonOf(const Polygon& polygon) const {
    QPolygonF points(std::ssize(polygon));
    std::ranges::transform(polygon, points.begin(), [this](Spot corner) { return pointOf(corner); });
    return points;
}

QPainterPath RegionPicture::pathOf(const Region& region) const {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (const Polygon& piece : region.pieces) {
        path.addPolygon(polygonOf(piece));
        path.closeSubpath();
    }
    return region.pieces.size() > 1 ? path.simplified() : path;
}

void RegionPicture::paint(QPainter& painter, const Theme& theme) const {
    paintAreas(painter, theme);
    paintDots(painter, theme);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(theme.border);
    painter.drawRect(frame_);
    if (study().selected.place != kRoot) {
        const QPainterPath outline = pathOf(study().selected);
        painter.strokePath(outline, QPen(theme.panel, 5));
        painter.strokePath(outline, QPen(theme.accent, 2.5));
        // A ring shows the way to a region that is too small to see.
        const QRectF bounds = outline.boundingRect();
        painter.setPen(QPen(theme.accent, 2));
        if (!outline.isEmpty() && bounds.width() + bounds.height() < 12) painter.drawEllipse(bounds.center(), 13, 13);
    }
    paintAxes(painter, theme);
    paintKey(painter, theme);
}

void RegionPicture::paintAreas(QPainter& painter, const Theme& theme) const {
    const auto fill = [&](const Polygon& polygon, double answer) {
        painter.setBrush(tinted(theme.panel, regions_->shown.countsPainter().colorOf(answer), 0.26F));
        painter.drawConvexPolygon(polygonOf(polygon));
    };
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (const Patch& patch : study().grid) fill(patch.polygon, patch.answer);
    for (const Region& region : study().grid.empty() ? std::span(study().regions) : std::span<const Region>()) {
        for (const Polygon& piece : region.pieces) fill(piece, study().model.answer(region.place));
    }

    // Among thousands of regions, the borders of the narrowest would hide all colour.
    constexpr std::size_t kFewRegions = 300;
    const bool areFew = study().regions.size() <= kFewRegions;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    QColor border = theme.text;
    border.setAlphaF(areFew ? 0.3F : 0.14F);
    painter.setPen(border);
    for (const Region& region : study().regions) {
        const QRectF bounds = polygonOf(region.pieces.front()).boundingRect();
        if (areFew || std::min(bounds.width(), bounds.height()) > 4) painter.drawPath(pathOf(region));
    }
}

void RegionPicture::paintDots(QPainter& painter, const Theme& theme) const {
    const double roomEach = frame_.width() * frame_.height() / static_cast<double>(study().dots.size() + 1);
    const double radius = std::clamp(0.2 * std::sqrt(roomEach), 1.7, study().dots.size() > 2000 ? 2.0 : 4.5);
    for (const RegionStudy::Dot& dot : study().dots) {
        QColor color = regions_->shown.countsPainter().colorOf(dot.actual);
        if (!dot.isSelected) color.setAlphaF(0.3F);
        const bool isEdged = dot.isSelected && radius > 2.5;
        painter.setBrush(dot.isOffSlice ? QBrush() : QBrush(color));
        painter.setPen(dot.isOffSlice ? QPen(color, radius > 2.5 ? 1.4 : 1)
                       : isEdged      ? QPen(theme.panel, 0.7)
                                      : QPen(Qt::NoPen));
        painter.drawEllipse(pointOf(dot.spot), radius, radius);
    }
}

void RegionPicture::paintAxes(QPainter& painter, const Theme& theme) const {
    constexpr double kRoom = 400;
    const Spot corner = study().extent.least;
    painter.setFont(uiFont(11));
    painter.setPen(theme.muted);
    for (const auto& [value, text] : acrossTicks_) {
        const QPointF at = pointOf({value, corner.y});
        painter.drawLine(at, at + QPointF(0, 3));
        painter.drawText(QRectF(at.x() - kRoom / 2, at.y() + 2, kRoom, kAxisLine), Qt::AlignCenter, text);
    }
    for (const auto& [value, text] : upTicks_) {
        const QPointF at = pointOf({corner.x, value});
        painter.drawLine(at, at - QPointF(3, 0));
        painter.drawText(QRectF(at.x() - 6 - kRoom, at.y() - kAxisLine / 2, kRoom, kAxisLine),
                         Qt::AlignRight | Qt::AlignVCenter, text);
    }

    painter.setFont(uiFont(12, QFont::Medium));
    painter.setPen(theme.text);
    const auto name = [&](int attribute, const QRectF& room) {
        const QString whole = lineLabel(study().model.schema()[attribute].name);
        painter.drawText(room, Qt::AlignCenter,
                         QFontMetricsF(painter.font()).elidedText(whole, Qt::ElideMiddle, room.width()));
    };
    name(study().slice.across, {frame_.left(), frame_.bottom() + kAxisLine + 1, frame_.width(), kAxisLine});
    painter.save();
    painter.translate(kEdge - 4, frame_.bottom());
    painter.rotate(-90);
    name(study().slice.up, {0, 0, frame_.height(), kAxisLine});
    painter.restore();
}

// The notes come first in the contest for room, since the picture misleads without them.
void RegionPicture::paintKey(QPainter& painter, const Theme& theme) const {
    constexpr double kGap = 7;
    constexpr int kLeastRows = 3;
    const QFontMetricsF metrics(uiFont(11));
    const auto heightOf = [&](const QStringList& notes) {
        double height = 0;
        for (const QString& note : notes) height += kGap + metrics.boundingRect(key_, Qt::TextWordWrap, note).height();
        return height;
    };
    const auto legendIn = [&](int rows) {
        return LegendRows(regions_->shown, key_.width(), rows, LegendRows::Bars::None);
    };
    const double room = key_.height() - legendIn(kLeastRows).height();
    int mostHeld = 20;
    while (mostHeld > 1 && heightOf(regionNotes(study(), mostHeld)) > room) --mostHeld;
    const QStringList notes = regionNotes(study(), mostHeld);
    const LegendRows legend =
        legendIn(std::max(static_cast<int>((key_.height() - heightOf(notes)) / LegendRows::kRowHeight), kLeastRows));
    legend.paint(painter, key_.topLeft(), theme);

    painter.setFont(uiFont(11));
    painter.setPen(theme.muted);
    QRectF rest = key_.adjusted(0, legend.height() + kGap, 0, 0);
    for (const QString& note : notes) {
        if (rest.height() < metrics.height()) return;
        painter.drawText(rest, Qt::TextWordWrap, note);
        rest.setTop(rest.top() + heightOf({note}));
    }
}

QByteArray pictureOf(const std::shared_ptr<const ShownRegions>& regions, PictureFormat format) {
    constexpr QSize kSize(1000, 680);
    const auto paint = [&](QPainter& painter) {
        painter.translate(0, kEdge);
        RegionPicture(regions, kSize - QSize(0, static_cast<int>(kEdge))).paint(painter, themeOf(ThemeKind::Light));
    };
    const Drawing drawing{
        .title = QCoreApplication::translate("RegionPicture", "Regions"), .size = kSize, .paint = paint};
    return pictureFile(drawing, format);
}

}  // namespace coppice
