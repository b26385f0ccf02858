#pragma once

#include "core/base/job.h"
#include "core/model/tree.h"

namespace coppice {

// C4.5's pessimistic count of errors: the upper limit, at a confidence, of what a leaf's training errors allow.
class ErrorEstimate {
public:
    explicit ErrorEstimate(double confidence);

    double of(double weight, double errors) const { return weight < 1e-6 ? 0 : errors + extra(weight, errors); }
    double ofLeaf(std::span<const double> classCounts) const;
    // The normal deviate for the confidence.
    double z() const { return z_; }

private:
    double extra(double weight, double errors) const;

    double confidence_;
    double z_ = 0;
};

// Makes a leaf of every node whose subtree saves no training error.
Tree collapsed(const Tree& tree);

// The estimated errors of a node as it is, as a leaf, and with its heaviest branch in its place.
struct ErrorVerdict {
    enum class Action { Keep, MakeLeaf, Raise };

    NodeId node;
    NodeId heaviest;
    double asTree;
    double asLeaf;
    double asBranch;  // infinite if it may not be raised
    Action action;
};
// Sees each verdict, first branches first, with the tree that it leaves.
using WatchVerdict = std::function<void(const ErrorVerdict&, const TreeDraft&)>;

// Bottom-up, replaces a node by a leaf or, with `raise`, by its heaviest branch, where that is estimated to do no
// worse. `cases` are those that the tree was grown from.
Tree prunedByError(const Tree& tree, const Table& table, const Cases& cases, double confidence, bool raise,
                   const Job& job = {}, const WatchVerdict& watch = {});

}  // namespace coppice
