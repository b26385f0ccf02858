#pragma once

#include "core/split/offer.h"
#include "core/split/tallies.h"

namespace coppice {

// Scores tests from their class counts, by any criterion and any treatment of unknown values, and keeps the best.
class Judge {
public:
    // A test must gain more than `floor`.
    Judge(const Scoring& scoring, double floor);

    // Whether the test whose outcomes have these known cases is the best so far.
    bool improves(const NodeCounts& outcomes, int count, Counts unknown);
    // The same for a question that a case answers with yes (the first branch), no, or not at all.
    bool improves(Counts yes, Counts undecided);

    bool isFound() const { return !best_.branchWeights.empty(); }
    // The best test's figures, with the test itself.
    Offer offer(Test test = {}) &&;

private:
    bool improvesWith(int count, Counts unknown);
    bool improvesJoined(int count, Counts unknown);
    void spread(int count, Counts unknown);
    bool keepIfBest(int count, double unsplit, std::optional<int> unknownBranch);
    double merit(int count, double unsplit) const;

    const Scoring& scoring_;
    double impurity_;
    Offer best_;
    NodeCounts branches_;
    std::vector<double> spare_;
};

// The branch that holds most of a class, or the heaviest if none holds any.
int likeliestBranch(const NodeCounts& counts, int first, int branches, int label);
// The share of each class's cases that each of the first branches has; for a class that has none, that of all cases.
NodeCounts sharesByClass(const NodeCounts& counts, int branches);

}  // namespace coppice
