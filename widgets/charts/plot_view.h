#pragma once

#include <QWidget>

#include "widgets/common/exportable.h"
#include "widgets/common/picture_file.h"

namespace coppice {

class PlotCanvas;

struct PlotSpot {
    int series = 0;
    int point = 0;

    bool operator==(const PlotSpot&) const = default;
};

// A chart of any Plot. The pointer shows a point's values, as do the arrow keys.
class PlotView : public QWidget, public Exportable {
    Q_OBJECT

public:
    explicit PlotView(const QString& name, QWidget* parent = nullptr);

    void setPlot(Plot plot);
    const Plot& plot() const;
    // Rings a point until the next plot.
    void select(std::optional<PlotSpot> spot);
    QPoint positionOf(PlotSpot spot) const;
    std::optional<Plot> plotToExport() const override;

    QSize sizeHint() const override { return {560, 320}; }
    QSize minimumSizeHint() const override { return {240, 120}; }

Q_SIGNALS:
    // By a click, or by Enter.
    void picked(coppice::PlotSpot spot);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void pointAt(std::optional<PlotSpot> spot);
    void step(int series, int points);

    PlotCanvas* canvas_;
    QPushButton* export_;
    std::optional<PlotSpot> selected_;
    std::optional<PlotSpot> pointedAt_;
};

// The contents of a file with the chart under its title, on white, whatever the window's size and theme.
QByteArray pictureOf(const Plot& plot, PictureFormat format);

}  // namespace coppice
