#include "core/learn/unknown_routes.h"

#include <algorithm>

#include "core/learn/input_draw.h"
#include "core/split/judge.h"

namespace coppice {
namespace {

int branchAtShare(const NodeCounts& known, int outcomes, double share) {
    double weight = 0;
    for (int branch = 0; branch < outcomes; ++branch) weight += known.weight(branch);
    int branch = 0;
    for (double rest = share * weight; branch + 1 < outcomes && (rest -= known.weight(branch)) >= 0;) ++branch;
    return branch;
}

// Unknown cases enter every branch whole, and there get the weight that their class gives them.
NodeCases::Children dividedByClass(SortedCases cases, const Split& split, Buffer<int> taken, const NodeCounts& counts,
                                   const NodeCases::Branches& branches) {
    const int outcomes = split.branchCount();
    const NodeCounts shares = sharesByClass(counts, outcomes);
    std::vector<bool> isWanted(outcomes);
    for (int branch = 0; branch < outcomes; ++branch) {
        const auto own = branches.counts[branches.firstChild + branch];
        for (int k = 0; k < counts.width(); ++k) own[k] = counts[branch][k] + shares[branch][k] * counts[outcomes][k];
        isWanted[branch] = branches.isWanted(own);
    }
    const auto inputs = cases.sharedInputs();
    std::ranges::replace(taken, outcomes, kEveryBranch);
    auto parts = std::move(cases).divide({split.test, kEveryBranch, std::vector(outcomes, 1.0)}, taken, isWanted);
    for (int branch = 0; branch < outcomes && counts.weight(outcomes) > 0; ++branch) {
        if (!parts[branch]) continue;
        std::vector<double> weights;
        weights.reserve(parts[branch]->size());
        parts[branch]->forEach([&](Row row, double weight) {
            const bool isUnknown = split.outcome(inputs->table(), row) == kUnknownOutcome;
            weights.push_back(isUnknown ? weight * shares[branch][inputs->classes()[row]] : weight);
        });
        parts[branch] = parts[branch]->reweighted(weights);
    }
    return NodeCases::childrenOf(std::move(parts));
}

}  // namespace

NodeCases::Children divideForTraining(NodeCases cases, const Split& split, const NodeCases::Branches& branches,
                                      const Options& options, const Job& job) {
    if (!reroutesTraining(options)) return std::move(cases).divide(split, branches, job);

    // Unknown values first get a branch of their own, which only dropped cases stay in.
    SortedCases sorted = std::get<SortedCases>(cases.held());
    const int outcomes = split.branchCount();
    const Split apart{split.test, outcomes};
    NodeCounts counts(outcomes + 1, branches.counts.width());
    Buffer<int> taken = sorted.route(apart, counts, 0);
    if (options.missing == Missing::BayesShares)
        return dividedByClass(std::move(sorted), split, std::move(taken), counts, branches);
    const NodeCounts known = counts;
    const auto classes = sorted.inputs().classes();
    const std::uint64_t node = sorted.size() * sorted.inputs().table().schema().size() + split.attribute();
    auto branch = taken.begin();
    sorted.forEach([&](Row row, double weight) {
        int& own = *branch++;
        if (own != outcomes || options.missing == Missing::Quinlan86) return;
        own = options.missing == Missing::BayesFill
                  ? likeliestBranch(known, 0, outcomes, classes[row])
                  : branchAtShare(known, outcomes, Chance::shareFor(options.seed, row, node));
        counts[own][classes[row]] += weight;
    });

    std::vector<bool> isWanted(outcomes + 1);
    for (int each = 0; each < outcomes; ++each) {
        std::ranges::copy(counts[each], branches.counts[branches.firstChild + each].begin());
        isWanted[each] = branches.isWanted(counts[each]);
    }
    return NodeCases::childrenOf(std::move(sorted).divide(apart, taken, isWanted));
}

}  // namespace coppice
