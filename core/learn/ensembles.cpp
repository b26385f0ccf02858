#include "core/learn/ensembles.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/learn/each_fold.h"
#include "core/learn/grown_tree.h"
#include "core/learn/input_draw.h"
#include "core/learn/soften.h"
#include "core/model/predict.h"
#include "core/model/voting.h"

namespace coppice {
namespace {

// Grows members from the same cases with different weights. The cases are sorted once for them all.
class Nursery {
public:
    Nursery(const Table& table, const Cases& cases, const Method& method, const TreeLearner& learnTree,
            const WatchMember& watch, const Job& job)
        : table_(table),
          cases_(cases),
          method_{method.options, {}, method.barred},
          learnTree_(learnTree),
          watch_(watch) {
        const Options& options = method.options;
        const bool validates = options.prune == Pruning::CostComplexity || options.prune == Pruning::ReducedError;
        if (growsDirectly(table.schema(), options) && !validates && !options.winnow)
            sorted_.emplace(inputsOf(table, method), cases, job);
    }

    Tree grow(int member, std::span<const double> weights, const Job& job) const {
        Method method = method_;
        method.options.seed = static_cast<int>(Chance(method.options.seed).part(~member).below(2'000'000'000));
        Cases weighted;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            if (weights[i] > 0) weighted.add(cases_.rows[i], weights[i]);
        }
        Tree tree = sorted_ ? grownTree(table_, weighted, method, job, NodeCases(sorted_->reweighted(weights)))
                            : learnTree_(table_, weighted, method, job).tree();
        if (sorted_ && method.options.softThresholds)
            tree = softened(Model(table_.sharedSchema(), tree), table_, weighted, job.silent()).tree();
        if (watch_) watch_(tree, weights);
        return tree;
    }

private:
    const Table& table_;
    const Cases& cases_;
    const Method method_;
    const TreeLearner& learnTree_;
    const WatchMember& watch_;
    std::optional<SortedCases> sorted_;
};

std::vector<double> weightsOf(const Cases& cases) {
    return cases.weights.empty() ? std::vector<double>(cases.size(), 1.0) : cases.weights;
}

Model bagged(const Model& root, const Table& table, const Cases& cases, const Options& options, const Nursery& nursery,
             const Job& job) {
    std::vector<std::optional<Tree>> trees(options.trees);
    Abstentions isInBag(options.trees, std::vector<bool>(cases.size()));
    forEachFold(table, cases, options.trees, job.step(0, 0.95), [&](int member, const Job& part) {
        std::vector<double> weights = bootstrapCounts(cases.size(), options.seed, member);
        for (std::size_t i = 0; i < cases.size(); ++i) {
            isInBag[member][i] = weights[i] > 0;
            weights[i] *= cases.weight(i);
        }
        trees[member] = nursery.grow(member, weights, part);
    });
    Ensemble ensemble{.sharesVotes = options.sharedVotes};
    for (const auto& tree : trees) ensemble.add(root.sharedSchema(), *tree, 1);
    ensemble.outOfBag = errorsByTrees(root.withEnsemble(ensemble), table, cases, job.step(0.95, 1), isInBag);
    return root.withEnsemble(std::move(ensemble));
}

// The weights keep the cases' total, or minimum sizes and pruning would destroy every tree. None falls to zero.
void rescale(std::vector<double>& weights, const Cases& cases) {
    constexpr double kLightest = 1e-9;
    const double scale = cases.totalWeight() / std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = std::max(weights[i] * scale, kLightest * cases.weight(i));
}

Job roundOf(const Job& job, int round, int rounds) {
    return job.step(static_cast<double>(round) / rounds, (round + 1.0) / rounds);
}

// AdaBoost.M1, and SAMME, which asks of a tree only that it beat a guess among all the classes.
Ensemble adaBoosted(const Table& table, const Cases& cases, const Options& options, const Nursery& nursery,
                    const Job& job) {
    const auto classes = table.classes();
    const auto present = std::ranges::count_if(classCounts(table, cases), [](double count) { return count > 0; });
    const double rivals = options.boosting == Boosting::Samme ? static_cast<double>(present - 1) : 1;
    Ensemble ensemble{.sharesVotes = options.sharedVotes};
    std::vector<double> weights = weightsOf(cases);
    for (int round = 0; round < options.trees; ++round) {
        const Tree tree = nursery.grow(round, weights, roundOf(job, round, options.trees));
        const auto labels = predictLabels(Model(table.sharedSchema(), tree), table, cases.rows, job);
        const auto isWrong = [&](std::size_t i) { return labels[i] != classes[cases.rows[i]]; };
        double wrong = 0;
        double right = 0;
        for (std::size_t i = 0; i < cases.size(); ++i) (isWrong(i) ? wrong : right) += weights[i];
        const bool isUseless = rivals * right <= wrong * (1 + 1e-9);
        if (wrong == 0 || isUseless) {
            if (wrong == 0) ensemble.members.clear();
            if (ensemble.members.empty()) ensemble.add(table.sharedSchema(), tree, 1);
            break;
        }
        const double factor = rivals * right / wrong;
        ensemble.add(table.sharedSchema(), tree, std::log(factor));
        for (std::size_t i = 0; i < cases.size(); ++i) weights[i] *= isWrong(i) ? factor : 1;
        rescale(weights, cases);
    }
    return ensemble;
}

// As in Breiman's arc-x4, a case weighs more the more of the votes so far have missed it, and all trees count alike.
// Its weight is bounded, so that a few mislabelled cases cannot take over, and a perfect tree is no reason to stop.
Ensemble arced(const Table& table, const Cases& cases, const Options& options, const Nursery& nursery, const Job& job) {
    constexpr double kWeightIfAlwaysRight = 0.1;
    Ensemble ensemble{.sharesVotes = options.sharedVotes};
    std::vector<double> weights = weightsOf(cases);
    std::vector<double> missed(cases.size());
    for (int round = 0; round < options.trees; ++round) {
        ensemble.add(table.sharedSchema(), nursery.grow(round, weights, roundOf(job, round, options.trees)), 1);
        const auto right = votesForTruth(ensemble, ensemble.members.back(), table, cases.rows, job);
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const double share = (missed[i] += 1 - right[i]) / (round + 1);
            weights[i] = cases.weight(i) * (kWeightIfAlwaysRight + share * share);
        }
        rescale(weights, cases);
    }
    return ensemble;
}

}  // namespace

std::vector<double> bootstrapCounts(std::size_t cases, int seed, int member) {
    Chance chance = Chance(seed).part(member);
    std::vector<double> counts(cases);
    for (std::size_t draw = 0; draw < cases; ++draw) ++counts[chance.below(cases)];
    return counts;
}

Model learnEnsemble(const Table& table, const Cases& cases, const Method& method, const TreeLearner& learnTree,
                    const Job& job, const WatchMember& watch) {
    const Options& options = method.options;
    const Model root(table.sharedSchema(), Tree(TreeDraft(classCounts(table, cases))), {}, method.costs);
    const Nursery nursery(table, cases, method, learnTree, watch, job);
    if (options.ensemble == Combining::Bagging) return bagged(root, table, cases, options, nursery, job);
    const auto boosted = options.boosting == Boosting::Arcing ? arced : adaBoosted;
    return root.withEnsemble(boosted(table, cases, options, nursery, job));
}

}  // namespace coppice
