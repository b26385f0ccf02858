#pragma once

#include <QRectF>
#include <vector>

#include "core/evaluate/plot.h"
#include "widgets/style/theme.h"

class QPainter;

namespace coppice {

QColor seriesColor(const Plot& plot, std::size_t series, const Theme& theme);

// The names of a plot's series, in at most three lines. A lone series with no note needs none.
class PlotKey {
public:
    PlotKey() = default;
    PlotKey(const Plot& plot, const Theme& theme, const QPointF& corner, double width);

    double height() const { return height_; }
    void paint(QPainter& painter, const Theme& theme) const;

private:
    struct Entry {
        QRectF place;
        QString text;
        QColor color;  // not valid for the count of those left out
        Plot::Style style;
    };

    std::vector<Entry> entries_;
    double height_ = 0;
};

}  // namespace coppice
