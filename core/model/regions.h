#pragma once

#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/model/model.h"

// What a model does on the plane of two numeric attributes, while all the others keep one value each.
namespace coppice {

struct Spot {
    double x = 0;
    double y = 0;

    bool operator==(const Spot&) const = default;
};

// Convex, with its corners counter-clockwise.
using Polygon = std::vector<Spot>;
bool contains(const Polygon& polygon, Spot spot);

struct Extent {
    Spot least;
    Spot greatest;

    Polygon corners() const { return {least, {greatest.x, least.y}, greatest, {least.x, greatest.y}}; }
    bool contains(Spot spot) const {
        return spot.x >= least.x && spot.x <= greatest.x && spot.y >= least.y && spot.y <= greatest.y;
    }
    bool operator==(const Extent&) const = default;
};

struct Slice {
    Table table;
    int across = 0;  // the attribute that is x
    int up = 0;
    // For each attribute, the row of the table whose cell it is held at. The axes' are not used.
    std::vector<Row> heldAt;

    // A case at each spot. Only the axes and the attributes that are `needed` have meaningful cells.
    Table casesAt(std::span<const Spot> spots, std::span<const int> needed) const;
};

struct Region {
    int place = kRoot;
    std::vector<Polygon> pieces;  // several only below a conjunction
};

// Each leaf that has a part of the extent, in the order of reading. Together they cover it. A node whose test divides
// the slice's cases among its branches stands in place of the leaves below it.
std::vector<Region> regionsOf(const Tree& tree, const Slice& slice, const Extent& extent, const Job& job = {});
// The part of the extent whose cases reach a node, whole or divided. It has no pieces if the slice misses the node.
Region regionOf(const Tree& tree, int place, const Slice& slice, const Extent& extent);

}  // namespace coppice
