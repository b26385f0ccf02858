#pragma once

#include <QRectF>

#include "core/teach/lesson.h"

namespace coppice {

// Where the cards and dots of a picture lie.
struct Staging {
    struct Spot {
        teach::Dot dot;
        NodeId card = kNewNode;  // none in the tray
        QPointF centre;
        double radius = 0;
    };
    // The parts of a card. One that there is no room for is empty.
    struct Parts {
        QRectF head, test, dots, foot;
        QRectF overflow;  // a second line for a long branch
    };

    std::vector<QRectF> cards;  // in the picture's order
    std::vector<int> parents;
    std::vector<Spot> spots;
    QRectF tray;
    int digits = 1;    // of the longest case number
    double type = 13;  // the size of the cards' text

    // Fits a picture into an area, left to right, with text no larger than this.
    static Staging of(const teach::Picture& picture, QRectF area, double largestType);
    Parts partsOf(const teach::Card& card, const QRectF& box) const;
};

}  // namespace coppice
