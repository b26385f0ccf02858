#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/data/counts.h"
#include "core/model/split.h"

// The steps of dividing cases among branches, given the branch that each takes.
namespace coppice {

// Each branch's share of the cases that take just one; equal if there are none. `weights` is empty when all weigh 1.
inline void findShares(std::span<const int> taken, std::span<const double> weights, std::span<double> shares) {
    std::ranges::fill(shares, 0);
    if (shares.size() == 2 && weights.empty()) {
        for (const int branch : {0, 1}) shares[branch] = static_cast<double>(std::ranges::count(taken, branch));
    } else {
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (taken[i] != kEveryBranch) shares[taken[i]] += weights.empty() ? 1 : weights[i];
        }
    }
    const double known = weightOf(shares);
    for (double& share : shares) share = known > 0 ? share / known : 1 / static_cast<double>(shares.size());
}

// The commonest division, free of branches. Returns the size of the second part. `first` may be `values`; otherwise
// each part needs a spare place, for the last writes that are not its own.
template <typename Value>
std::size_t divideInTwo(const Value* values, std::span<const int> taken, Value* first, Value* second) {
    std::size_t seconds = 0;
    for (std::size_t i = 0; i < taken.size(); seconds += taken[i++]) second[seconds] = first[i - seconds] = values[i];
    return seconds;
}

// Any other division. It can be used again, to save allocations.
class Scatter {
public:
    void plan(std::span<const int> taken, int branches, std::span<const double> shares) {
        taken_ = taken;
        shares_ = shares;
        sizes_.assign(branches, 0);
        divided_ = 0;
        for (const int branch : taken) ++(branch == kEveryBranch ? divided_ : sizes_[branch]);
        sharing_.clear();
        for (int branch = 0; branch < branches && divided_ > 0; ++branch) {
            if (shares[branch] <= 0) continue;
            sharing_.push_back(branch);
            sizes_[branch] += divided_;
        }
    }

    bool dividesCases() const { return divided_ > 0; }
    std::size_t size(int branch) const { return sizes_[branch]; }

    // Calls put(branch, place, share) for each case and each branch that it enters.
    template <typename Put>
    void run(const Put& put) const {
        for (std::size_t i = 0; i < taken_.size(); ++i) {
            if (taken_[i] != kEveryBranch) {
                put(taken_[i], i, 1.0);
            } else {
                for (const int branch : sharing_) put(branch, i, shares_[branch]);
            }
        }
    }

private:
    std::span<const int> taken_;
    std::span<const double> shares_;
    std::vector<std::size_t> sizes_;
    std::vector<int> sharing_;
    std::size_t divided_ = 0;
};

}  // namespace coppice
