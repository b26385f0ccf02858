#pragma once

#include <QChartView>
#include <QCoreApplication>

#include "widgets/charts/plot_key.h"
#include "widgets/charts/plot_scale.h"
#include "widgets/charts/plot_view.h"

namespace coppice {

// The picture of a Plot, in a PlotView or on its way to a file. It takes no input.
// Qt Charts reads labels as HTML, so all text but the axes' numbers is painted here.
class PlotCanvas : public QChartView {
    Q_DECLARE_TR_FUNCTIONS(PlotCanvas)

public:
    explicit PlotCanvas(QWidget* parent);

    void setPlot(Plot plot);
    const Plot& plot() const { return plot_; }
    // On white, and under its title.
    void setForPaper();
    // Keeps so much of the top right corner clear.
    void setCorner(QSize corner);
    void setMarks(std::optional<PlotSpot> selected, std::optional<PlotSpot> pointedAt);

    // Not finite for a point that is not drawn.
    QPointF positionOf(PlotSpot spot) const;
    std::optional<PlotSpot> spotNear(QPointF position) const;
    QStringList describe(PlotSpot spot) const;

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Label {
        QPointF anchor;
        QRectF place;
        QString text;
    };

    Theme theme() const;
    QPointF positionOf(double x, double y) const;
    QList<QPointF> pathOf(const Plot::Series& series) const;
    void rebuild();
    void layOut();
    void addAxes();
    void placeDotLabels();

    // These are in plot_marks.cpp.
    void drawTitles(QPainter& painter) const;
    void drawBand(QPainter& painter, const Plot::Series& series, QColor color) const;
    void drawDots(QPainter& painter, const Plot::Series& series, QColor color) const;
    void drawBars(QPainter& painter, const Plot::Series& series, const QColor& color) const;
    void drawLabels(QPainter& painter) const;
    void drawRing(QPainter& painter, PlotSpot spot) const;
    void drawValues(QPainter& painter, PlotSpot spot) const;

    Plot plot_;
    bool isForPaper_ = false;
    QSize corner_{0, 0};
    std::optional<PlotSpot> selected_;
    std::optional<PlotSpot> pointedAt_;

    QRectF area_;
    PlotScale across_;
    PlotScale up_;
    PlotKey key_;
    std::vector<Label> labels_;
    int bars_ = 0;  // as many as there is room for
    double barPitch_ = 0;
};

inline bool isDrawn(QPointF position) {
    return qIsFinite(position.x()) && qIsFinite(position.y());
}

}  // namespace coppice
