#pragma once

#include <array>

#include "core/evaluate/yardstick.h"

namespace coppice {

// How often a single hidden value is guessed wrongly. A number is right if it is in the right quarter of the values.
struct FillTrial {
    // By the commonest value or the median, by that of the case's class, and by a tree from all else that is known.
    using Errors = std::array<double, 3>;
    struct Line {
        std::string attribute;
        double hidden = 0;  // the weight of its known values, in all the tests
        Errors errors{};
    };

    std::string basis;
    std::vector<Line> lines;  // for each input that can be filled in, which sets cannot
    Errors overall{};
};

// Hides each known value of each held-out case in turn, and fills it in from the kept cases.
// Throws Error if there is none to hide.
FillTrial tryFills(const Table& table, const Divisions& divisions, const Job& job = {});

Findings findingsOf(const FillTrial& trial);

}  // namespace coppice
