#pragma once

#include "core/data/costs.h"
#include "core/learn/options.h"
#include "core/split/split_finder.h"

namespace coppice {

// The most tests that are followed from one node. With more, they are the best test of each of the best attributes.
constexpr std::size_t kMostTestsFollowed = 32;

// Chooses a node's test by the best shallow tree that it heads: the one that leaves least impurity or, for CLS, whose
// measurements and mistakes cost least.
class Planner {
public:
    struct Plan {
        double cost = 0;
        std::optional<Split> split;
    };

    Planner(std::shared_ptr<const Inputs> inputs, const SplitFinder& finder, const Options& options, const Costs& costs,
            const Job& job);

    // Of equal tests it takes the one that does better in fewer levels, or a useless test could put off a useful one.
    Plan plan(const Cases& cases, int levels) const;

private:
    double asLeaf(std::span<const double> counts) const;
    double cheapest(const SortedCases& cases, std::span<const double> counts, int levels) const;
    double costOf(const Split& split, const SortedCases& cases, std::span<const double> counts, int levels) const;
    std::vector<Split> testsAt(const SortedCases& sorted, std::span<const double> counts, int levels) const;

    std::shared_ptr<const Inputs> inputs_;
    const SplitFinder& finder_;
    const Options& options_;
    const Costs& costs_;
    const Job& job_;
};

}  // namespace coppice
