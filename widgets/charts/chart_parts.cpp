#include "widgets/charts/chart_parts.h"

#include <QGraphicsLayout>
#include <QLineSeries>
#include <algorithm>
#include <cmath>

#include "widgets/style/theme.h"

namespace coppice {

void makePlain(QChartView& view) {
    view.setFocusPolicy(Qt::NoFocus);
    view.setFrameShape(QFrame::NoFrame);
    view.setRenderHint(QPainter::Antialiasing);
    view.chart()->legend()->hide();
    view.chart()->setBackgroundVisible(false);
    view.chart()->setMargins({});
    view.chart()->layout()->setContentsMargins(0, 0, 0, 0);
}

void wipe(QChartView& view) {
    view.setBackgroundBrush(currentTheme().panel);
    view.chart()->removeAllSeries();
    for (QAbstractAxis* axis : view.chart()->axes()) {
        view.chart()->removeAxis(axis);
        delete axis;
    }
    view.viewport()->update();
}

double roundStep(double least) {
    const double magnitude = std::pow(10.0, std::floor(std::log10(least)));
    for (const int factor : {1, 2, 5}) {
        if (factor * magnitude >= least) return factor * magnitude;
    }
    return 10 * magnitude;
}

QCategoryAxis* makeAxis(double from, double to) {
    auto* axis = new QCategoryAxis;
    axis->setRange(from, to);
    axis->setStartValue(from - 1);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(uiFont(11));
    axis->setLabelsColor(currentTheme().muted);
    axis->setGridLineColor(currentTheme().divider);
    axis->setLineVisible(false);
    return axis;
}

QCategoryAxis* makeErrorAxis(double low, double high, bool isCost) {
    const double step = roundStep(std::max({(high - low) / 4, high / 100, 1e-4}));
    const int bottom = static_cast<int>(std::floor(low / step));
    const int top = std::max(static_cast<int>(std::ceil(high / step - 1e-9)), bottom + 1);
    QCategoryAxis* errors = makeAxis((bottom - 0.001) * step, (top + 0.001) * step);
    for (int line = bottom; line <= top; ++line) {
        const double value = line * step;
        errors->append(isCost ? QString::number(value) : QString::number(100 * value) + u'%', value);
    }
    return errors;
}

void addLine(QChart& chart, const QList<QPointF>& points, const QColor& color, bool isDashed) {
    auto* line = new QLineSeries;
    line->replace(points);
    line->setPointsVisible(points.size() == 1);
    line->setPen(isDashed ? QPen(color, 1.3, Qt::DashLine)
                          : QPen(color, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    chart.addSeries(line);
    for (QAbstractAxis* axis : chart.axes()) line->attachAxis(axis);
}

}  // namespace coppice
