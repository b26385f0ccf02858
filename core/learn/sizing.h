#pragma once

#include "core/learn/learn.h"
#include "core/prune/cost_complexity.h"

namespace coppice {

// How a tree's size was chosen.
struct SizeChoice {
    ComplexitySequence sequence;
    std::vector<double> asLeaf;  // each node's cost, as the sequence counts it
    // What the folds made of each of some alphas, and the place of the one chosen. Empty if there were no folds.
    std::vector<double> alphas;
    HeldOutCosts heldOut;
    std::size_t chosen = 0;
    bool isBlended = false;  // whether the costs count impurity as well as mistakes
    bool isOfFold = false;   // whether a fold's tree beat that of all the cases
};
using WatchSize = std::function<void(SizeChoice)>;

// Grows a tree and chooses its size by cross-validating its cost-complexity prunings. Model::grown() keeps some of what
// was pruned, marked Pruned::ByLearner.
Model sizedByFolds(const Table& table, const Cases& cases, const Method& method, const Job& job,
                   const WatchSize& watch = {});

}  // namespace coppice
