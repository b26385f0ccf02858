#pragma once

#include <QRectF>
#include <optional>
#include <vector>

namespace coppice {

struct WantedLabel {
    QPointF anchor;
    QSizeF size;
};

// A place for each label, within the room, near its anchor and clear of the other labels and anchors. The earlier
// ones choose first, and one that finds no place has none. It avoids the obstacles where it can.
std::vector<std::optional<QRectF>> placeLabels(const std::vector<WantedLabel>& labels, const QRectF& room,
                                               const std::vector<QRectF>& obstacles);

}  // namespace coppice
