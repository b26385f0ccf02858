#pragma once

#include "core/data/costs.h"
#include "core/model/tree.h"

// The pruners that need only counts.
namespace coppice {

// Sees a node's cost as a leaf and with the best pruning below it, and whether it is to be a leaf.
using WatchCut = std::function<void(int place, double asLeaf, double asTree, bool isCut)>;
// Sees the tree that a round leaves, the errors that it adds, and those that it was allowed.
using WatchSpending = std::function<void(const Tree& tree, double spent, double budget)>;

// Reduced-error pruning: the smallest pruning that costs least on the cases counted in `heldOut`.
Tree prunedByHeldOut(const Tree& tree, const NodeCounts& heldOut, const Costs& costs, const WatchCut& watch = {});

// From the bottom up, removes each test that has only leaves below it and is not significant at this level.
Tree prunedByChiSquare(const Tree& tree, double level);

// C5.0's last step: spends one standard error of the training errors on removing the subtrees that save fewest errors
// for each leaf.
Tree prunedGlobally(const Tree& tree, const WatchSpending& watch = {});

}  // namespace coppice
