#include "widgets/teach/staging.h"

#include <algorithm>
#include <cmath>

#include "core/model/layout.h"

namespace coppice {
namespace {

// In units of the type size.
constexpr double kLine = 1.3;
constexpr double kInset = 0.45;
constexpr double kLetterWidth = 0.56;
constexpr double kLargestCell = 2.1;
constexpr double kSmallestType = 9;

// The side of the largest square of which so many fit.
double cellFor(std::size_t count, const QSizeF& room, double largest) {
    double side = std::min(largest, std::sqrt(room.width() * room.height() / static_cast<double>(count)));
    while (side > 0.2 &&
           std::floor(room.width() / side) * std::floor(room.height() / side) < static_cast<double>(count))
        side *= 0.97;
    return side;
}

// Of a card, in units of the type size. Short names can be larger.
double wantedWidth(const teach::Picture& picture) {
    std::size_t letters = 0;
    for (const teach::Card& card : picture.cards)
        letters = std::max(
            {letters, card.test.size() + 1, std::min<std::size_t>(card.branch.size(), 11), card.note.size() + 6});
    return std::clamp(kLetterWidth * static_cast<double>(letters) + 2 * kInset, 7.0, 9.5);
}

struct Pen {
    const std::vector<teach::Dot>* dots;
    NodeId card;
    QRectF area;
    double cell = 0;
};

// Dots fill rows. If their sizes are to be compared, all pens have one size of cell.
std::vector<Staging::Spot> spotsIn(std::vector<Pen> pens, const teach::Picture& picture, double largest) {
    std::erase_if(pens, [](const Pen& pen) { return pen.dots->empty() || pen.area.isEmpty(); });
    double heaviest = picture.heaviest;
    double smallest = largest;
    for (Pen& pen : pens) {
        pen.cell = cellFor(pen.dots->size(), pen.area.size(), largest);
        smallest = std::min(smallest, pen.cell);
        heaviest = std::max(heaviest, std::ranges::max(*pen.dots, {}, &teach::Dot::weight).weight);
    }
    std::vector<Staging::Spot> spots;
    for (const Pen& pen : pens) {
        const double cell = heaviest > 1 ? smallest : pen.cell;
        const int count = static_cast<int>(pen.dots->size());
        const int across = std::max(static_cast<int>(pen.area.width() / cell), 1);
        const int rows = (count + across - 1) / across;
        const QPointF first(pen.area.left() + cell / 2, pen.area.center().y() - (rows - 1) * cell / 2);
        for (int i = 0; i < count; ++i) {
            const teach::Dot& dot = (*pen.dots)[i];
            const int row = i / across;
            spots.push_back({dot, pen.card, first + QPointF(i % across, row) * cell,
                             std::max(0.45 * cell * std::sqrt(dot.weight / heaviest), 0.9)});
        }
    }
    return spots;
}

}  // namespace

Staging Staging::of(const teach::Picture& picture, QRectF area, double largestType) {
    Staging staging;
    if (picture.cards.empty() || area.isEmpty()) return staging;
    if (!picture.trayTitle.empty()) {
        const double height = std::min(area.height() * 0.3, largestType * (picture.tray.size() > 30 ? 8 : 4.6));
        staging.tray = QRectF(area.left(), area.bottom() - height, area.width(), height);
        area.setBottom(staging.tray.top() - largestType / 2);
    }
    std::vector<int> childCounts(picture.cards.size());
    std::ranges::transform(picture.cards, childCounts.begin(), &teach::Card::childCount);
    const Layout layout(childCounts);

    const bool isAlone = layout.size() == 1;
    const double linkShare = 0.2;  // of a card's width
    const double levels = layout.levelCount();
    const double width =
        std::min(area.width() / (levels + linkShare * (levels - 1)), largestType * (isAlone ? 26 : 15));
    const double pitch = std::min(area.height() / (layout.breadth() + 1), largestType * (isAlone ? 14 : 8.5));
    const double height = pitch * (isAlone ? 1 : 0.91);
    staging.type = std::clamp(std::min(width / wantedWidth(picture), height / 3.2), kSmallestType,
                              std::max(largestType, kSmallestType));

    const double step = width * (1 + linkShare);
    const QPointF origin = area.center() - QPointF(step * (levels - 1) + width, pitch * layout.breadth() + height) / 2;
    std::vector<Pen> pens;
    pens.reserve(picture.cards.size() + 1);
    for (int item = 0; item < layout.size(); ++item) {
        staging.cards.emplace_back(origin + QPointF(step * layout.levelOf(item), pitch * layout.offset(item)),
                                   QSizeF(width, height));
        staging.parents.push_back(item == 0 ? kNoParent : layout.parent(item));
        pens.push_back({&picture.cards[item].dots, picture.cards[item].id,
                        staging.partsOf(picture.cards[item], staging.cards.back()).dots});
    }
    const double inset = kInset * staging.type;
    pens.push_back(
        {&picture.tray, kNewNode, staging.tray.adjusted(inset, inset + kLine * staging.type, -inset, -inset)});
    staging.spots = spotsIn(std::move(pens), picture, kLargestCell * largestType);
    for (const Spot& spot : staging.spots)
        staging.digits = std::max(staging.digits, static_cast<int>(std::to_string(spot.dot.number).size()));
    return staging;
}

Staging::Parts Staging::partsOf(const teach::Card& card, const QRectF& box) const {
    const double line = kLine * type;
    const double down = std::clamp((box.height() - 2.2 * line) / 5, 1.0, kInset * type * 0.7);
    const QRectF inner = box.adjusted(kInset * type, down, -kInset * type, -down);
    const double foot = inner.height() >= 3.1 * line ? line : 0;
    Parts parts{.head = {inner.left(), inner.top(), inner.width(), line},
                .dots = inner.adjusted(0, line, 0, -foot),
                .foot = {inner.left(), inner.bottom() - foot, inner.width(), foot}};
    if (inner.height() < 1.5 * line) {
        const double share = 0.62 * inner.width();
        parts.head = inner.adjusted(0, -down, share - inner.width(), down);
        parts.dots = inner.adjusted(share + 3, 0, 0, 0);
    }
    const bool isLong = kLetterWidth * type * static_cast<double>(card.branch.size()) > 0.8 * inner.width();
    if (isLong && inner.height() >= 4.4 * line && card.branch.find(' ') != std::string::npos) {
        parts.overflow = parts.head.translated(0, line);
        parts.dots.setTop(parts.overflow.bottom());
    }
    if (card.childCount == 0) return parts;
    parts.test = parts.dots;
    if (card.dots.empty()) return parts;
    parts.dots.setLeft(parts.dots.right() - std::min(parts.dots.height(), parts.dots.width() / 4));
    parts.test.setRight(parts.dots.left());
    return parts;
}

}  // namespace coppice
