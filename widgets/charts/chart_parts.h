#pragma once

#include <QCategoryAxis>
#include <QChartView>

// What the charts share, so that they look alike.
namespace coppice {

void makePlain(QChartView& view);
// Removes the lines and axes, and takes the theme's background.
void wipe(QChartView& view);

// The least of 1, 2, 5, 10, 20 and so on, at any magnitude, that is not below a number.
double roundStep(double least);
QCategoryAxis* makeAxis(double from, double to);
// An axis with round percentages, or costs, that spans these.
QCategoryAxis* makeErrorAxis(double low, double high, bool isCost);
// On the axes that the chart has.
void addLine(QChart& chart, const QList<QPointF>& points, const QColor& color, bool isDashed = false);

}  // namespace coppice
