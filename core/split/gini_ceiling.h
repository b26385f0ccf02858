#pragma once

#include <array>
#include <span>

#include "core/base/buffer.h"
#include "core/split/sorted_cases.h"

namespace coppice {

// Bounds the fall in Gini impurity that any threshold on a list can give, by scoring all its cuts with vectors and in
// low precision. The bound is so close that, as a rule, only one input of a node needs the exact search.
class GiniCeiling {
public:
    static constexpr int kMostClasses = 8;
    static constexpr std::size_t kMostCases = 4096;

    // A node with its weights as whole numbers, whose sums are exact.
    struct Scaled {
        Key classMask = 0;
        std::span<const Code> labels;
        std::array<std::int32_t, kMostClasses> totals{};
        Slot firstSlot = 0;
        Buffer<std::int32_t> weights;  // from the first slot on
        float least = 1;
        bool learnsBranch = false;
    };

    // It takes at most kMostCases, of 2 to kMostClasses classes.
    // `labels` are the classes present, and must outlive this; `counts` are their weights. A cut must leave `least` on
    // each side.
    GiniCeiling(const SortedCases& cases, std::span<const Code> labels, std::span<const double> counts, double least,
                bool learnsBranch);

    double of(const SortedList& list) const;

private:
    KeyFormat format_;
    Scaled scaled_;
    double unit_;    // the weight that 1 stands for
    double margin_;  // for all rounding
};

}  // namespace coppice
