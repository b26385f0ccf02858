#pragma once

#include <QPainterPath>
#include <memory>

#include "core/project/region_study.h"
#include "widgets/charts/axis_ticks.h"
#include "widgets/common/picture_file.h"
#include "widgets/style/theme.h"
#include "widgets/tree/shown_model.h"

namespace coppice {

// A study with what its picture needs. It can be made, and painted, on any thread.
struct ShownRegions {
    explicit ShownRegions(RegionStudy studied) : study(std::move(studied)), shown(study.model, std::nullopt) {}

    RegionStudy study;
    ShownModel shown;
};

// The plot at one size: the frame with its axes, and beside it the legend and the notes.
class RegionPicture {
public:
    RegionPicture(std::shared_ptr<const ShownRegions> regions, QSize size);

    const QRectF& frame() const { return frame_; }
    QPointF pointOf(Spot spot) const;
    Spot spotAt(QPointF point) const;
    // The outline of a region, with no seams between its pieces.
    QPainterPath pathOf(const Region& region) const;

    void paint(QPainter& painter, const Theme& theme) const;

private:
    const RegionStudy& study() const { return regions_->study; }
    QPolygonF polygonOf(const Polygon& polygon) const;
    void paintAreas(QPainter& painter, const Theme& theme) const;
    void paintDots(QPainter& painter, const Theme& theme) const;
    void paintAxes(QPainter& painter, const Theme& theme) const;
    void paintKey(QPainter& painter, const Theme& theme) const;

    std::shared_ptr<const ShownRegions> regions_;
    QRectF frame_;
    QRectF key_;
    std::vector<AxisTick> acrossTicks_;
    std::vector<AxisTick> upTicks_;
};

// The contents of a file with the plot, its legend and its notes.
QByteArray pictureOf(const std::shared_ptr<const ShownRegions>& regions, PictureFormat format);

}  // namespace coppice
