#pragma once

#include <QPixmap>
#include <QWidget>
#include <optional>

#include "widgets/regions/region_picture.h"

namespace coppice {

// The cases on two attributes, over the model's regions. A click selects a leaf, and a drag asks for a closer look.
class RegionPlot : public QWidget {
    Q_OBJECT

public:
    explicit RegionPlot(QWidget* parent = nullptr);

    // Null for none.
    void setRegions(std::shared_ptr<const ShownRegions> regions);
    const std::shared_ptr<const ShownRegions>& regions() const { return regions_; }
    // Where a spot is on the screen. It needs regions.
    QPoint pointOf(Spot spot) const { return picture_->pointOf(spot).toPoint(); }

Q_SIGNALS:
    void nodeSelected(coppice::NodeId id);
    void contextMenuRequested(coppice::NodeId id, const QPoint& at);
    void zoomRequested(const coppice::Extent& extent);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrange();
    const Region* regionUnder(QPointF point) const;
    QString tooltipAt(QPointF point) const;
    NodeId idOf(int place) const { return regions_->shown.tree()[place].id; }
    std::optional<int> placeFor(int key) const;

    std::shared_ptr<const ShownRegions> regions_;
    std::optional<RegionPicture> picture_;
    QPixmap painted_;       // null until it is needed
    int selected_ = kRoot;  // ahead of the regions while those of a new selection are on their way
    std::optional<QPointF> pressedAt_;
    QRectF dragged_;
};

}  // namespace coppice
