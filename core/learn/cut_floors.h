#pragma once

#include "core/split/tallies.h"

namespace coppice {

// A node's cases, which all weigh 1, in the order of the number that it tests, with a floor under the impurity that
// each cut leaves. Only the cuts whose floors have been reached need be scored again.
class CutFloors {
public:
    explicit CutFloors(int attribute) : attribute_(attribute) {}

    int attribute() const { return attribute_; }

    CutFloors with(const Table& table, std::span<const Row> arrivals) const;

    // Whether the split is just what a search of the attribute would give, and every other leaves more than `limit`.
    // `scoring` has the node's class counts.
    bool confirm(const Split& split, AttributeType type, const Scoring& scoring, double limit);

private:
    struct Rung {
        double number;
        float floor;  // of the cut after it
        Code label;
    };

    int attribute_;
    Buffer<Rung> known_;
    std::vector<Code> unknown_;  // their classes
};

}  // namespace coppice
