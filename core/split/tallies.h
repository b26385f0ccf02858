#pragma once

#include <span>
#include <vector>

#include "core/data/counts.h"
#include "core/model/tree.h"
#include "core/split/options.h"

// What the searches of hierarchies, orders, sets and merged groups start from. Counts are for the classes at the node.
namespace coppice {

// The cases at a node, and the rules for scoring a test on them.
struct Scoring {
    const SplitOptions& options;
    std::vector<double> counts;
    double least = 0;  // the weight that a branch needs
    double tie = 0;
    bool isOfNumbers = false;  // see ScaledTargets

    // By the criterion, times the weight.
    double impurity(Counts some) const;
};

// The class counts of each value that occurs at a node.
struct ValueTally {
    std::vector<Code> codes;  // ascending
    NodeCounts counts;        // by place in `codes`
    std::vector<double> unknown;

    int size() const { return static_cast<int>(codes.size()); }
};

void addTo(std::span<double> sum, Counts counts);
// In bits, times the weight.
double entropyOf(Counts counts);
// A branch's part in the split information, times the node's weight.
double splitBits(double branch, double node);

}  // namespace coppice
