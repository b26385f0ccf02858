#pragma once

#include <numeric>
#include <span>

namespace coppice {

// The weight of each class, branch or case.
using Counts = std::span<const double>;

inline double weightOf(Counts counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

}  // namespace coppice
