#include "widgets/charts/plot_key.h"

#include <QCoreApplication>
#include <QPainter>
#include <algorithm>
#include <array>

#include "widgets/style/class_colors.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr double kKeyLine = 18;
constexpr double kSwatch = 21;

bool takesNextColor(const Plot::Series& series) {
    return !series.ofClass && !series.isMuted && series.style != Plot::Style::Reference;
}

}  // namespace

QColor seriesColor(const Plot& plot, std::size_t series, const Theme& theme) {
    const Plot::Series& own = plot.series[series];
    if (own.ofClass) return classColor(*own.ofClass);
    if (!takesNextColor(own)) return theme.neutral;
    const auto turn =
        std::count_if(plot.series.begin(), plot.series.begin() + static_cast<int>(series), takesNextColor);
    const std::array<QColor, 2> first{theme.accent, theme.warning};
    return turn < 2 ? first.at(turn) : classColor(static_cast<Code>(turn));
}

PlotKey::PlotKey(const Plot& plot, const Theme& theme, const QPointF& corner, double width) {
    constexpr double kLastLine = 2 * kKeyLine;
    constexpr double kRoomForRest = 70;
    if (plot.series.size() == 1 && plot.series.front().note.empty()) return;
    const QFontMetricsF metrics(uiFont(12));
    QPointF at;
    for (std::size_t place = 0; place < plot.series.size(); ++place) {
        const Plot::Series& series = plot.series[place];
        if (series.name.empty() || series.points.empty()) continue;
        QString text = metrics.elidedText(lineLabel(series.name), Qt::ElideRight, std::min(260.0, width * 0.7));
        if (!series.note.empty()) text += u' ' + lineLabel(series.note);
        const double length = kSwatch + metrics.horizontalAdvance(text) + 16;
        if (at.x() > 0 && at.x() + length > width && at.y() < kLastLine) at = {0, at.y() + kKeyLine};
        height_ = at.y() + kKeyLine;
        if (at.y() == kLastLine && at.x() + length > width - (place + 1 < plot.series.size() ? kRoomForRest : 0)) {
            entries_.push_back({QRectF(corner + at, QSizeF(kRoomForRest + kSwatch, kKeyLine)),
                                QCoreApplication::translate("PlotKey", "%1 more").arg(plot.series.size() - place),
                                QColor(), series.style});
            return;
        }
        entries_.push_back(
            {QRectF(corner + at, QSizeF(length, kKeyLine)), text, seriesColor(plot, place, theme), series.style});
        at.rx() += length;
    }
}

void PlotKey::paint(QPainter& painter, const Theme& theme) const {
    painter.setFont(uiFont(12));
    for (const auto& [place, text, color, style] : entries_) {
        const QPointF middle(place.left() + 8, place.center().y());
        if (color.isValid() && (style == Plot::Style::Dots || style == Plot::Style::Bars)) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(color);
            painter.drawEllipse(middle, 4, 4);
        } else if (color.isValid()) {
            painter.setPen(style == Plot::Style::Reference ? QPen(color, 1.3, Qt::DashLine) : QPen(color, 2.5));
            painter.drawLine(middle - QPointF(7, 0), middle + QPointF(7, 0));
        }
        painter.setPen(color.isValid() ? theme.text : theme.muted);
        painter.drawText(place.adjusted(color.isValid() ? kSwatch : 0, 0, 0, 0), Qt::AlignVCenter, text);
    }
}

}  // namespace coppice
