#include "core/model/regions.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/data/column_rows.h"
#include "core/model/joint.h"

namespace coppice {
namespace {

// The spots where x * xFactor + y * yFactor is `level`.
struct Border {
    double xFactor = 0;
    double yFactor = 0;
    double level = 0;

    double excessAt(Spot spot) const { return xFactor * spot.x + yFactor * spot.y - level; }
};

// The part of a polygon up to a border, and the part beyond. One with no area is empty.
std::pair<Polygon, Polygon> cutInTwo(const Polygon& polygon, const Border& border) {
    const auto excess = [&](Spot spot) { return border.excessAt(spot); };
    if (std::ranges::none_of(polygon, [&](Spot spot) { return excess(spot) > 0; })) return {polygon, {}};
    if (std::ranges::none_of(polygon, [&](Spot spot) { return excess(spot) < 0; })) return {{}, polygon};
    Polygon upTo;
    Polygon beyond;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Spot from = polygon[corner];
        const Spot to = polygon[(corner + 1) % polygon.size()];
        const double here = excess(from);
        const double there = excess(to);
        if (here <= 0) upTo.push_back(from);
        if (here >= 0) beyond.push_back(from);
        if (here == 0 || there == 0 || (here < 0) == (there < 0)) continue;
        const double way = here / (here - there);
        // A threshold's own number, or the same threshold lower down would cut off a sliver.
        const Spot crossing{border.yFactor == 0 ? border.level / border.xFactor : std::lerp(from.x, to.x, way),
                            border.xFactor == 0 ? border.level / border.yFactor : std::lerp(from.y, to.y, way)};
        upTo.push_back(crossing);
        beyond.push_back(crossing);
    }
    return {std::move(upTo), std::move(beyond)};
}

struct Part {
    int outcome = 0;
    Polygon polygon;
};

// Cuts polygons as a tree's tests divide the cases of a slice.
class Carver {
public:
    Carver(const Tree& tree, const Slice& slice)
        : slice_(slice), origin_(slice.casesAt(std::vector<Spot>(1), slice.table.schema().inputs())), tree_(tree) {}

    // The pieces that take each branch of a node, and last those that are divided among them all.
    std::vector<std::vector<Polygon>> branchesOf(const Region& region) const {
        const Split& split = *tree_[region.place].split;
        std::vector<std::vector<Polygon>> branches(split.branchCount() + 1);
        for (const Polygon& piece : region.pieces) {
            for (Part& part : partsOf(split, piece)) {
                const int branch = part.outcome == kUnknownOutcome ? split.unknownBranch : part.outcome;
                (branch == kEveryBranch ? branches.back() : branches[branch]).push_back(std::move(part.polygon));
            }
        }
        return branches;
    }

private:
    std::vector<Part> partsOf(const Split& split, const Polygon& polygon) const {
        if (!split.reads(slice_.across) && !split.reads(slice_.up)) return {{split.outcome(origin_, 0), polygon}};
        if (const auto* threshold = std::get_if<ThresholdTest>(&split.test)) {
            const bool isAcross = threshold->attribute == slice_.across;
            return strips(polygon, isAcross ? Border{1, 0} : Border{0, 1}, threshold->cuts);
        }
        const Joint& joint = *jointOf(split.test);
        return joint.kind == Joint::Kind::Sum ? partsBySum(joint, polygon) : partsByClauses(joint, polygon);
    }

    static std::vector<Part> strips(Polygon rest, Border border, std::span<const double> levels) {
        std::vector<Part> parts;
        for (int outcome = 0; outcome < std::ssize(levels) && !rest.empty(); ++outcome) {
            border.level = levels[outcome];
            auto [upTo, beyond] = cutInTwo(rest, border);
            if (!upTo.empty()) parts.push_back({outcome, std::move(upTo)});
            rest = std::move(beyond);
        }
        if (!rest.empty()) parts.push_back({static_cast<int>(levels.size()), std::move(rest)});
        return parts;
    }

    std::vector<Part> partsBySum(const Joint& joint, const Polygon& polygon) const {
        const double level = joint.cut - sumOf(joint.addends, origin_, 0);
        if (!std::isfinite(level)) return {{joint.outcome(origin_, 0), polygon}};
        Border border;
        for (const auto& [attribute, coefficient] : joint.addends) {
            if (attribute == slice_.across) border.xFactor += coefficient;
            if (attribute == slice_.up) border.yFactor += coefficient;
        }
        return strips(polygon, border, {&level, 1});
    }

    // As Joint::outcome(). An open part carries the outcome that it has if no later clause settles it.
    std::vector<Part> partsByClauses(const Joint& joint, const Polygon& polygon) const {
        std::vector<Part> settled;
        std::vector<Part> open{{0, polygon}};
        for (const Clause& clause : joint.clauses) {
            for (const Part& whole : std::exchange(open, {})) {
                for (auto& [outcome, piece] : partsOf(clause.question, whole.polygon)) {
                    if (outcome == kUnknownOutcome) {
                        open.push_back({kUnknownOutcome, std::move(piece)});
                    } else if (outcome != clause.outcome || joint.kind == Joint::Kind::FirstKnown) {
                        settled.push_back({outcome ^ clause.outcome, std::move(piece)});
                    } else {
                        open.push_back({whole.outcome, std::move(piece)});
                    }
                }
            }
        }
        std::ranges::move(open, std::back_inserter(settled));
        return settled;
    }

    const Slice& slice_;
    Table origin_;  // the slice's case at (0, 0)
    const Tree& tree_;
};

Column coordinates(std::span<const Spot> spots, double Spot::* which) {
    Buffer<double> numbers(spots.size());
    std::ranges::transform(spots, numbers.begin(), which);
    return Column(std::move(numbers));
}

}  // namespace

bool contains(const Polygon& polygon, Spot spot) {
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Spot from = polygon[corner];
        const Spot to = polygon[(corner + 1) % polygon.size()];
        if ((to.x - from.x) * (spot.y - from.y) < (to.y - from.y) * (spot.x - from.x)) return false;
    }
    return true;
}

Table Slice::casesAt(std::span<const Spot> spots, std::span<const int> needed) const {
    // The columns that nothing reads share their cells, since there may be thousands.
    const Column numbers = coordinates(spots, &Spot::x);
    const Column codes(Buffer<Code>(spots.size(), kUnknownCode));
    const Column sets(Column::Sets{.starts = Buffer<std::size_t>(spots.size() + 1, 0)});
    std::vector<Column> columns;
    columns.reserve(table.schema().size());
    for (const Attribute& each : table.schema().attributes)
        columns.push_back(each.isNumber() ? numbers : each.isSet() ? sets : codes);
    for (const int held : needed)
        columns[held] = columnAt(table.column(held), table.schema()[held], std::vector(spots.size(), heldAt[held]));
    columns[across] = numbers;
    columns[up] = coordinates(spots, &Spot::y);
    return {table.sharedSchema(), std::move(columns)};
}

std::vector<Region> regionsOf(const Tree& tree, const Slice& slice, const Extent& extent, const Job& job) {
    const Carver carver(tree, slice);
    std::vector<Region> regions;
    std::vector<Region> waiting{{kRoot, {extent.corners()}}};
    while (!waiting.empty()) {
        job.throwIfCancelled();
        Region region = std::move(waiting.back());
        waiting.pop_back();
        const Node& node = tree[region.place];
        if (node.isLeaf()) {
            regions.push_back(std::move(region));
            continue;
        }
        auto branches = carver.branchesOf(region);
        if (!branches.back().empty()) regions.push_back({region.place, std::move(branches.back())});
        for (int branch = node.childCount - 1; branch >= 0; --branch) {
            if (!branches[branch].empty()) waiting.push_back({node.firstChild + branch, std::move(branches[branch])});
        }
    }
    return regions;
}

Region regionOf(const Tree& tree, int place, const Slice& slice, const Extent& extent) {
    const Carver carver(tree, slice);
    Region region{kRoot, {extent.corners()}};
    for (const int step : tree.pathTo(place)) {
        if (step == kRoot) continue;
        auto branches = carver.branchesOf(region);
        region = {step, std::move(branches[tree.branchTo(step)])};
        std::ranges::move(branches.back(), std::back_inserter(region.pieces));
    }
    return region;
}

}  // namespace coppice
