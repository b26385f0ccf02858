#include "widgets/style/class_colors.h"

#include <QPainter>
#include <array>

#include "core/data/counts.h"
#include "core/model/palette.h"

namespace coppice {

QColor classColor(Code label) {
    if (label < 0) return Qt::gray;
    if (label < std::ssize(kClassColors)) return kClassColors[label];
    constexpr int kGoldenAngle = 137;
    constexpr std::array kLightness{105, 185, 145};
    return QColor::fromHsl(label % 360 * kGoldenAngle % 360, 135, kLightness[label % 3]).toRgb();
}

void paintClassBar(QPainter& painter, const QRectF& rect, std::span<const double> counts, Qt::Orientation orientation) {
    const double total = weightOf(counts);
    if (total <= 0) {
        painter.fillRect(rect, QColor(128, 138, 150, 50));
        return;
    }
    // Smoothed edges would let the background show between classes.
    const bool wasSmooth = painter.testRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::Antialiasing, false);
    double start = 0;
    for (Code label = 0; label < std::ssize(counts); ++label) {
        if (counts[label] <= 0) continue;
        const double share = counts[label] / total;
        painter.fillRect(orientation == Qt::Horizontal
                             ? QRectF(rect.x() + start * rect.width(), rect.y(), share * rect.width(), rect.height())
                             : QRectF(rect.x(), rect.bottom() - (start + share) * rect.height(), rect.width(),
                                      share * rect.height()),
                         classColor(label));
        start += share;
    }
    painter.setRenderHint(QPainter::Antialiasing, wasSmooth);
}

}  // namespace coppice
