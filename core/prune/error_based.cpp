#include "core/prune/error_based.h"

#include <boost/math/special_functions/erf.hpp>
#include <numbers>

#include "core/base/parallel.h"
#include "core/data/counts.h"
#include "core/model/flow.h"
#include "core/model/routing.h"

namespace coppice {
namespace {

// A simpler tree is preferred unless it is estimated to make this many more errors.
constexpr double kAllowance = 0.1 + 1e-6;

double errorsOf(std::span<const double> counts) {
    return weightOf(counts) - std::ranges::max(counts);
}

class Pruner {
public:
    Pruner(const Tree& tree, const Table& table, double confidence, bool raise, const Job& job,
           const WatchVerdict& watch)
        : draft_(tree.draft()),
          table_(table),
          classes_(table.classes()),
          estimate_(confidence),
          raise_(raise),
          job_(job),
          watch_(watch),
          below_(tree.size()),
          isDone_(tree.size()) {}

    Tree prune(const Cases& cases) {
        // Subtrees do not depend on each other, so the small ones go in parallel, and then the larger.
        for (const double share : {0.1, 0.75}) {
            if (!watch_) pruneSubtreesUpTo(share * draft_.counts.weight(kRoot), cases);
        }
        pruneBelow(kRoot, cases);
        return Tree(draft_);
    }

private:
    void pruneSubtreesUpTo(double weight, const Cases& cases) {
        std::vector<std::pair<int, Cases>> subtrees;
        flow(draft_.nodes, kRoot, table_, cases, job_, [&](int place, const CaseSpan& here) {
            if (draft_.counts.weight(place) > weight) return true;
            if (!draft_.nodes[place].isLeaf() && isDone_[place] == 0) subtrees.emplace_back(place, here.copy());
            return false;
        });
        parallelFor(subtrees.size(), [&](std::size_t i) {
            pruneBelow(subtrees[i].first, std::move(subtrees[i].second));
            isDone_[subtrees[i].first] = 1;
        });
    }

    struct Visit {
        int place;
        Cases cases;
        bool childrenDone = false;
    };

    void pruneBelow(int top, Cases cases) {
        std::vector<Visit> pending;
        pending.push_back({top, std::move(cases)});
        while (!pending.empty()) {
            job_.throwIfCancelled();
            Visit& visit = pending.back();
            const Node& node = draft_.nodes[visit.place];
            if (node.isLeaf()) {
                below_[visit.place] = estimate_.ofLeaf(draft_.counts[visit.place]);
                pending.pop_back();
            } else if (!visit.childrenDone) {
                visit.childrenDone = true;
                auto parts = node.split->divide(table_, visit.cases);
                for (int branch = node.childCount - 1; branch >= 0; --branch) {
                    const int child = node.firstChild + branch;
                    if (std::exchange(isDone_[child], 0) == 0) pending.push_back({child, std::move(parts[branch])});
                }
            } else if (simplify(visit.place, visit.cases)) {
                visit.childrenDone = false;
            } else {
                pending.pop_back();
            }
        }
    }

    // Returns whether the node changed, and so must be looked at again.
    bool simplify(int place, const Cases& cases) {
        const Node& node = draft_.nodes[place];
        int heaviest = node.firstChild;
        double asTree = 0;
        for (int child = node.firstChild; child < node.firstChild + node.childCount; ++child) {
            asTree += below_[child];
            if (draft_.counts.weight(child) > draft_.counts.weight(heaviest) - 1e-6) heaviest = child;
        }
        const double asLeaf = estimate_.ofLeaf(draft_.counts[place]);
        const bool mayRaise = raise_ && !draft_.nodes[heaviest].isLeaf();
        const double enough = watch_ ? INFINITY : asTree + kAllowance;
        const double asBranch = mayRaise ? estimateThrough(heaviest, cases, enough) : INFINITY;

        below_[place] = asTree;
        auto action = ErrorVerdict::Action::Keep;
        if (asLeaf < asTree + kAllowance && asLeaf < asBranch + kAllowance) {
            action = ErrorVerdict::Action::MakeLeaf;
            draft_.makeLeaf(place);
        } else if (asBranch < asTree + kAllowance) {
            action = ErrorVerdict::Action::Raise;
            draft_.raise(place, heaviest);
            refitBelow(draft_, place, table_, cases, job_);
        }
        if (watch_) watch_({node.id, draft_.nodes[heaviest].id, asTree, asLeaf, asBranch, action}, draft_);
        return action != ErrorVerdict::Action::Keep;
    }

    // The estimate if these cases all passed through a subtree, or some figure above `enough`.
    double estimateThrough(int top, const Cases& cases, double enough) const {
        double sum = 0;
        std::vector<double> counts(draft_.counts.width());
        const auto visit = [&](int place, const CaseSpan& here) {
            if (here.rows.empty() || sum > enough) return false;
            if (draft_.nodes[place].isLeaf()) {
                here.countClasses(classes_, counts);
                sum += estimate_.ofLeaf(counts);
            }
            return true;
        };
        flow(draft_.nodes, top, table_, cases, job_, visit, [](int, std::span<const double>) {});
        return sum;
    }

    TreeDraft draft_;
    const Table& table_;
    const std::span<const Code> classes_;
    const ErrorEstimate estimate_;
    const bool raise_;
    const Job& job_;
    const WatchVerdict& watch_;
    std::vector<double> below_;  // for each node that has been pruned, the sum of its leaves' estimates
    std::vector<char> isDone_;
};

}  // namespace

// C4.5 holds the confidence in single precision.
ErrorEstimate::ErrorEstimate(double confidence) : confidence_(static_cast<float>(confidence)) {
    if (confidence_ <= 0.5) z_ = std::numbers::sqrt2 * boost::math::erfc_inv(2 * confidence_);
}

double ErrorEstimate::ofLeaf(std::span<const double> classCounts) const {
    return of(weightOf(classCounts), errorsOf(classCounts));
}

double ErrorEstimate::extra(double weight, double errors) const {
    if (confidence_ > 0.5) return 0;
    if (errors < 1) {
        const double ifNone = weight * (1 - std::pow(confidence_, 1 / weight));
        return errors > 0 ? std::lerp(ifNone, extra(weight, 1), errors) : ifNone;
    }
    if (errors + 0.5 >= weight) return std::max(weight - errors, 0.0);
    const double rate = (errors + 0.5) / weight;
    const double spread = z_ * z_ / weight;
    return weight * (rate + spread / 2 + z_ * std::sqrt((rate - rate * rate + spread / 4) / weight)) / (1 + spread) -
           errors;
}

Tree collapsed(const Tree& tree) {
    std::vector<double> below(tree.size());
    for (int place = tree.size() - 1; place > kRoot; --place) {
        below[tree[place].parent] += tree[place].isLeaf() ? errorsOf(tree.counts(place)) : below[place];
    }
    return tree.cutAt([&](int place) { return below[place] >= errorsOf(tree.counts(place)) - 1e-3; });
}

Tree prunedByError(const Tree& tree, const Table& table, const Cases& cases, double confidence, bool raise,
                   const Job& job, const WatchVerdict& watch) {
    return Pruner(tree, table, confidence, raise, job, watch).prune(cases);
}

}  // namespace coppice
