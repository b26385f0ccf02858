#include "widgets/charts/label_places.h"

#include <algorithm>
#include <array>
#include <limits>

namespace coppice {

std::vector<std::optional<QRectF>> placeLabels(const std::vector<WantedLabel>& labels, const QRectF& room,
                                               const std::vector<QRectF>& obstacles) {
    constexpr std::array<QPointF, 8> kSides{{{1, 0}, {-1, 0}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {0, -1}, {0, 1}}};
    constexpr double kCostOfCrossing = 14;  // as so many pixels further away
    std::vector<QRectF> taken;
    taken.reserve(2 * labels.size());
    for (const WantedLabel& label : labels) taken.emplace_back(label.anchor - QPointF(5, 5), QSizeF(10, 10));

    std::vector<std::optional<QRectF>> places;
    places.reserve(labels.size());
    for (const auto& [anchor, size] : labels) {
        std::optional<QRectF> best;
        double least = std::numeric_limits<double>::infinity();
        for (const double gap : {7.0, 18.0, 32.0, 48.0, 66.0}) {
            for (const QPointF& side : kSides) {
                const double rise = side.x() == 0 ? gap : gap - 7;
                QRectF place({}, size);
                place.moveCenter(anchor +
                                 QPointF(side.x() * (gap + size.width() / 2), side.y() * (rise + size.height() / 2)));
                const auto meets = [&](const QRectF& other) { return other.intersects(place); };
                if (gap >= least || !room.contains(place) || std::ranges::any_of(taken, meets)) continue;
                const double cost =
                    gap + kCostOfCrossing * static_cast<double>(std::ranges::count_if(obstacles, meets));
                if (cost >= least) continue;
                least = cost;
                best = place;
            }
        }
        if (best) taken.push_back(best->adjusted(-3, 0, 3, 0));
        places.push_back(best);
    }
    return places;
}

}  // namespace coppice
