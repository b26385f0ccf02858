#include "core/split/judge.h"

#include "core/split/chi_square.h"

namespace coppice {
namespace {

// With more outcomes than this, unknown cases are tried only in the heaviest.
constexpr int kMostBranchesTried = 16;

double twoing(Counts left, Counts right) {
    const double leftWeight = weightOf(left);
    const double rightWeight = weightOf(right);
    double apart = 0;
    for (std::size_t k = 0; k < left.size(); ++k) apart += std::abs(left[k] / leftWeight - right[k] / rightWeight);
    return leftWeight * rightWeight / (leftWeight + rightWeight) / 4 * apart * apart;
}

}  // namespace

Judge::Judge(const Scoring& scoring, double floor)
    : scoring_(scoring),
      impurity_(scoring.impurity(scoring.counts)),
      best_{.gain = floor},
      branches_(3, static_cast<int>(scoring.counts.size())),
      spare_(scoring.counts) {}

bool Judge::improves(const NodeCounts& outcomes, int count, Counts unknown) {
    branches_ = outcomes;
    branches_.resize(std::max(count + 1, 3));
    return improvesWith(count, unknown);
}

bool Judge::improves(Counts yes, Counts undecided) {
    const auto first = branches_[0];
    const auto second = branches_[1];
    for (std::size_t k = 0; k < first.size(); ++k) {
        first[k] = yes[k];
        const double rest = scoring_.counts[k] - yes[k] - undecided[k];
        second[k] = rest > 1e-12 * scoring_.counts[k] ? rest : 0;
    }
    const bool asksIfKnown = scoring_.options.missing == Missing::OwnBranch && weightOf(second) == 0;
    return improvesWith(asksIfKnown ? 1 : 2, undecided);
}

bool Judge::improvesWith(int count, Counts unknown) {
    if (weightOf(unknown) <= 0) return keepIfBest(count, impurity_, std::nullopt);
    if (scoresKnownOnly(scoring_.options)) {
        std::ranges::fill(spare_, 0);
        for (int branch = 0; branch < count; ++branch) addTo(spare_, branches_[branch]);
        return keepIfBest(count, scoring_.impurity(spare_), std::nullopt);
    }
    if (scoring_.options.missing == Missing::Learned) return improvesJoined(count, unknown);
    if (scoring_.options.missing == Missing::OwnBranch) {
        std::ranges::copy(unknown, branches_[count].begin());
        return keepIfBest(count + 1, impurity_, count);
    }
    spread(count, unknown);
    return keepIfBest(count, impurity_, std::nullopt);
}

bool Judge::improvesJoined(int count, Counts unknown) {
    int heaviest = 0;
    for (int branch = 1; branch < count; ++branch) {
        if (branches_.weight(branch) > branches_.weight(heaviest)) heaviest = branch;
    }
    bool improved = false;
    for (int branch = count - 1; branch >= 0; --branch) {
        if (count > kMostBranchesTried && branch != heaviest) continue;
        std::ranges::copy(branches_[branch], spare_.begin());
        addTo(branches_[branch], unknown);
        improved = keepIfBest(count, impurity_, branch) || improved;
        std::ranges::copy(spare_, branches_[branch].begin());
    }
    return improved;
}

// Each class's unknown cases go where most of that class did, or by that class's shares, or by the branches'.
void Judge::spread(int count, Counts unknown) {
    if (scoring_.options.missing == Missing::BayesFill) {
        for (int k = 0; k < branches_.width(); ++k) branches_[likeliestBranch(branches_, 0, count, k)][k] += unknown[k];
        return;
    }
    if (scoring_.options.missing == Missing::BayesShares) {
        const NodeCounts shares = sharesByClass(branches_, count);
        for (int branch = 0; branch < count; ++branch) {
            for (int k = 0; k < branches_.width(); ++k) branches_[branch][k] += shares[branch][k] * unknown[k];
        }
        return;
    }
    const double known = weightOf(scoring_.counts) - weightOf(unknown);
    for (int branch = 0; branch < count && known > 0; ++branch) {
        const double share = branches_.weight(branch) / known;
        for (int k = 0; k < branches_.width(); ++k) branches_[branch][k] += share * unknown[k];
    }
}

bool Judge::keepIfBest(int count, double unsplit, std::optional<int> unknownBranch) {
    int large = 0;
    for (int branch = 0; branch < count; ++branch) large += weightOf(branches_[branch]) >= scoring_.least ? 1 : 0;
    if (large < 2) return false;
    const double gain = merit(count, unsplit);
    if (gain <= best_.gain + scoring_.tie) return false;
    best_.gain = gain;
    best_.unknownBranch = unknownBranch;
    best_.branchWeights.resize(count);
    for (int branch = 0; branch < count; ++branch) best_.branchWeights[branch] = weightOf(branches_[branch]);
    return true;
}

double Judge::merit(int count, double unsplit) const {
    if (scoring_.options.criterion == Criterion::Twoing) return twoing(branches_[0], branches_[1]);
    if (scoring_.options.criterion == Criterion::ChiSquare) return ChiSquare::of(branches_, 0, count).statistic;
    for (int branch = 0; branch < count; ++branch) unsplit -= scoring_.impurity(branches_[branch]);
    return unsplit;
}

Offer Judge::offer(Test test) && {
    best_.test = std::move(test);
    return std::move(best_);
}

NodeCounts sharesByClass(const NodeCounts& counts, int branches) {
    std::vector<double> ofClass(counts.width());
    for (int branch = 0; branch < branches; ++branch) addTo(ofClass, counts[branch]);
    const double all = weightOf(ofClass);
    NodeCounts shares(branches, counts.width());
    for (int branch = 0; branch < branches && all > 0; ++branch) {
        for (int k = 0; k < counts.width(); ++k)
            shares[branch][k] = ofClass[k] > 0 ? counts[branch][k] / ofClass[k] : counts.weight(branch) / all;
    }
    return shares;
}

int likeliestBranch(const NodeCounts& counts, int first, int branches, int label) {
    int best = 0;
    for (int branch = 1; branch < branches; ++branch) {
        const double more = counts[first + branch][label] - counts[first + best][label];
        const bool isAbsent = more == 0 && counts[first + best][label] == 0;
        if (more > 0 || (isAbsent && counts.weight(first + branch) > counts.weight(first + best))) best = branch;
    }
    return best;
}

}  // namespace coppice
