#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "core/prune/prunings.h"
#include "widgets/common/exportable.h"

namespace coppice {

struct PruningCurve {
    using Point = Prunings::Point;

    std::vector<Point> points;  // by ascending size
    // The sizes to mark: the least validation error, and the smallest within one standard error of it.
    std::optional<int> minimum;
    std::optional<int> oneStandardError;
    bool isCost = false;  // whether the points are mean costs, and not shares of errors
    bool isCrossValidated = false;
    bool isRmse = false;  // the cost, for a target of numbers
};

class CurvePlot;

// Error against size, with a handle that is dragged, or moved by the arrow keys, from one of the curve's sizes to
// another. Page Up and Page Down step through the cost-complexity sequence.
class PruningChart : public QWidget, public Exportable {
    Q_OBJECT

public:
    explicit PruningChart(QWidget* parent = nullptr);

    void setCurve(PruningCurve curve);
    // Shows no curve, and this advice in its place.
    void clear(const QString& advice = {});
    // The size and validation error of the tree as it is, which is marked if it lies off the curve.
    void setCurrent(int leaves, std::optional<double> error = {});
    std::optional<double> errorOffCurve() const;
    std::optional<Plot> plotToExport() const override;

    // The size under the handle.
    int handleSize() const { return preview_.value_or(current_); }
    // Where in this widget the handle is when it is at a size.
    QPoint positionOf(int leaves) const;

    QSize sizeHint() const override { return {840, 190}; }
    QSize minimumSizeHint() const override { return {280, 130}; }

Q_SIGNALS:
    // Each run of previews ends in chosen(), when the button or key is let go, or in previewCancelled(), on Escape.
    void previewed(int leaves);
    void chosen(int leaves);
    void previewCancelled();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void preview(int leaves);
    void choose();
    void cancel();
    void step(int direction, bool inSequenceOnly);
    void showHandle();

    CurvePlot* plot_;
    int current_ = 1;
    std::optional<double> currentError_;
    std::optional<int> preview_;
    std::optional<double> grip_;  // during a drag, how far the pointer is to the right of the handle
};

}  // namespace coppice
