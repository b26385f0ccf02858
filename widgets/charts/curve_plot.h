#pragma once

#include <QChartView>
#include <QCoreApplication>

#include "widgets/charts/pruning_chart.h"

namespace coppice {

// The picture in a PruningChart. It takes no input.
class CurvePlot : public QChartView {
    Q_DECLARE_TR_FUNCTIONS(CurvePlot)

public:
    explicit CurvePlot(QWidget* parent);

    // The advice is shown if there are no points.
    void setCurve(PruningCurve curve, const QString& advice);
    const PruningCurve& curve() const { return curve_; }
    void setHandle(int leaves, std::optional<double> error, bool hasFocus);
    // The validation error at the handle, if it is clearly not that of the curve's tree of the same size.
    std::optional<double> errorOffCurve() const;

    // These need a curve with points.
    Plot asPlot() const;
    double xOf(int leaves) const;
    const PruningCurve::Point& pointNear(double x) const;
    bool isOnHandle(QPointF position) const;
    QString describe(const PruningCurve::Point& point) const;

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void rebuild();
    void addAxes();
    double scaled(int leaves) const;
    QPointF positionOf(int leaves, double value) const;
    const PruningCurve::Point* pointOf(std::optional<int> leaves) const;
    QString valueLabel(double value) const;
    QString handleText() const;
    QRectF handleRect() const;
    void drawLineNames(QPainter& painter) const;
    void drawMarks(QPainter& painter) const;
    void drawOwnError(QPainter& painter, double error) const;
    void drawHandle(QPainter& painter) const;

    PruningCurve curve_;
    QString advice_;
    int handle_ = 1;
    std::optional<double> error_;
    bool hasFocus_ = false;
};

}  // namespace coppice
