#include "core/learn/grown_tree.h"

#include <numeric>

#include "core/data/class_costs.h"
#include "core/data/folds.h"
#include "core/learn/case_choice.h"
#include "core/learn/class_levels.h"
#include "core/learn/discretise.h"
#include "core/learn/filling.h"
#include "core/learn/fringe.h"
#include "core/learn/grow.h"
#include "core/learn/joiner.h"
#include "core/learn/smallest.h"
#include "core/model/routing.h"
#include "core/prune/error_based.h"
#include "core/prune/simple_pruners.h"
#include "core/split/split_finder.h"
#include "core/split/surrogates.h"

namespace coppice {
namespace {

constexpr int kFeaturesOffered = 3;

NodeCases nodeCases(const Table& table, const Cases& cases, const Method& method, const Job& job) {
    const Options& options = method.options;
    if (reroutesTraining(options)) return NodeCases(SortedCases(inputsOf(table, method), cases, job));
    return {inputsOf(table, method), cases, options, levelsBelow(0, options), job};
}

template <typename Change>
Tree withSplitsRestored(const Tree& tree, const Change& change) {
    TreeDraft draft = tree.draft();
    for (Node& node : draft.nodes) {
        if (!node.isLeaf()) node.split = std::make_shared<const Split>(change.restored(*node.split));
    }
    return Tree(draft);
}

Tree grownByLevels(const Table& table, const Cases& cases, const Method& method, const Job& job) {
    const auto subtree = [&](const Table& coarse, const Cases& here, int depth) {
        Method below = method;
        const int levels = levelsBelow(depth, method.options);
        if (levels == 0) return TreeDraft(classCounts(coarse, here));
        if (method.options.maxDepth != 0) below.options.maxDepth = levels;
        return grow(nodeCases(coarse, here, below, job), below, depth == 0 ? job : job.silent());
    };
    return growByLevels(table, cases, subtree, job);
}

// Takes FRINGE out of the method, which is then the one to use with its features.
Fringe takeFringe(const Table& table, const Cases& cases, Method& method, const Job& job) {
    const Options asked = method.options;
    method.options.joining = Joining::None;
    Method trying = method;
    if (asked.missing == Missing::Surrogates) trying.options.missing = Missing::CommonBranch;
    const auto regrow = [&](const Table& wide, const Cases& some) {
        return unprunedTree(wide, some, trying, job.silent());
    };
    return {table, cases, asked, regrow, job};
}

Tree prunedOnHeldOut(const Table& table, const Cases& cases, Method method, const Job& job) {
    method.options.prune = Pruning::None;
    const Division division = holdOut(table, cases, method.options.pruneShare, method.options.seed);
    if (division.kept.empty() || division.heldOut.empty()) return grownTree(table, cases, method, job);
    const Tree tree = grownTree(table, division.kept, method, job);
    return refitted(prunedByHeldOut(tree, countCases(tree, table, division.heldOut, job), method.costs), table, cases,
                    job);
}

}  // namespace

std::shared_ptr<const Inputs> inputsOf(const Table& table, const Method& method) {
    auto attributes = table.schema().inputs();
    std::erase_if(attributes, [&](int attribute) { return std::ranges::count(method.barred, attribute) > 0; });
    return std::make_shared<const Inputs>(table, std::move(attributes));
}

Cases weightedByCost(const Table& table, Cases cases, const Method& method) {
    const Costs& costs = method.costs;
    if (costs.isUniform() || method.options.search == Search::Cls || followsHierarchy(costs, table.schema()))
        return cases;
    const auto counts = classCounts(table, cases);
    std::vector<double> factors(counts.size());
    for (Code actual = 0; actual < std::ssize(counts); ++actual) {
        for (Code predicted = 0; predicted < std::ssize(counts); ++predicted) {
            factors[actual] += std::max(costs.of(actual, predicted) - costs.of(actual, actual), 0.0);
        }
    }
    const double greatest = std::ranges::max(factors);
    if (greatest == 0) return cases;
    // A class that costs nothing to miss must still have some weight to be counted at all.
    for (double& factor : factors) factor = std::max(factor / greatest, 1e-3);
    const double scale = cases.totalWeight() / std::inner_product(counts.begin(), counts.end(), factors.begin(), 0.0);
    const auto classes = table.classes();
    cases.weights.resize(cases.size(), 1.0);
    for (std::size_t i = 0; i < cases.size(); ++i) cases.weights[i] *= scale * factors[classes[cases.rows[i]]];
    return cases;
}

bool growsDirectly(const Schema& schema, const Options& options) {
    const bool fills = options.missing == Missing::CommonValue || options.missing == Missing::TreeFill;
    return !fills && !reroutesTraining(options) && !options.typicalOnly && !options.windowing && !usesFringe(options) &&
           options.search != Search::Smallest && !Discretised::isNeeded(schema, options) &&
           !schema[schema.target()].hasHierarchy();
}

// Each method that changes the table or the cases does so, and leaves the rest to a method without it.
Tree unprunedTree(const Table& table, const Cases& cases, Method method, const Job& job) {
    Options& options = method.options;
    if (std::exchange(options.typicalOnly, false)) return unprunedTree(table, typicalCases(table, cases), method, job);
    if (options.missing == Missing::CommonValue) {
        options.missing = Missing::CommonBranch;
        const CommonValues common(table, cases);
        return withSplitsRestored(unprunedTree(common.filled(), cases, method, job), common);
    }
    if (options.missing == Missing::TreeFill) {
        options.missing = Missing::Fractional;
        return unprunedTree(filledByTrees(table, cases, job.silent()), cases, method, job);
    }
    if (Discretised::isNeeded(table.schema(), options)) {
        const Discretised ranges(table, cases, options);
        return withSplitsRestored(unprunedTree(ranges.table(), cases, method, job), ranges);
    }
    if (usesFringe(options)) {
        const Fringe features = takeFringe(table, cases, method, job);
        return withSplitsRestored(unprunedTree(features.table(), cases, method, job), features);
    }
    if (options.search == Search::Smallest)
        return smallestTree(table, cases, inputsOf(table, method)->attributes(), options, job);
    if (std::exchange(options.windowing, false)) {
        return grownByWindow(table, cases, options.seed,
                             [&](const Cases& window) { return unprunedTree(table, window, method, job.silent()); });
    }
    if (table.schema()[table.schema().target()].hasHierarchy()) return grownByLevels(table, cases, method, job);
    return Tree(grow(nodeCases(table, cases, method, job), method, job));
}

Tree grownTree(const Table& table, const Cases& cases, const Method& method, const Job& job,
               std::optional<NodeCases> root) {
    const Options& options = method.options;
    if (options.prune == Pruning::ReducedError) return prunedOnHeldOut(table, cases, method, job);
    const bool byError = options.prune == Pruning::ErrorBased;
    const Job growing = job.step(0, byError ? 0.7 : 1);
    const Cases weighted = weightedByCost(table, cases, method);
    Tree tree = root ? Tree(grow(std::move(*root), method, growing)) : unprunedTree(table, weighted, method, growing);
    if (!growsDirectly(table.schema(), options)) tree = refitted(tree, table, weighted, job);
    if (options.c45Guards) tree = collapsed(tree);
    if (byError) tree = prunedByError(tree, table, weighted, options.confidence, options.raise, job);
    if (byError && options.globalPruning) tree = prunedGlobally(tree);
    if (options.prune == Pruning::ChiSquare) tree = prunedByChiSquare(tree, options.pruneLevel);
    return method.costs.isUniform() ? tree : refitted(tree, table, cases, job);
}

std::vector<Candidate> rankedSplits(const Table& table, const Cases& cases, const Method& method, const Job& job) {
    if (Discretised::isNeeded(table.schema(), method.options)) {
        const Discretised ranges(table, cases, method.options);
        auto candidates = rankedSplits(ranges.table(), cases, method, job);
        for (Candidate& candidate : candidates) candidate.split = ranges.restored(std::move(candidate.split));
        return candidates;
    }
    if (usesFringe(method.options)) {
        Method plain = method;
        const Fringe features = takeFringe(table, cases, plain, job);
        auto candidates = rankedSplits(features.table(), cases, plain, job);
        int offered = 0;
        std::erase_if(candidates, [&](const Candidate& each) {
            return each.split.attribute() >= table.schema().size() && ++offered > kFeaturesOffered;
        });
        for (Candidate& candidate : candidates) candidate.split = features.restored(std::move(candidate.split));
        return candidates;
    }
    const NodeCases root =
        nodeCases(withClassesAtLevelOf(table, cases), weightedByCost(table, cases, method), method, job);
    const SplitFinder finder(root, method.options, job);
    auto candidates = finder.ranked(root, root.classCounts());
    if (candidates.empty()) return candidates;
    if (auto joint = Joiner(finder, method.options, root.size(), job).candidate(candidates.front().split, root)) {
        const auto place =
            std::ranges::upper_bound(candidates, joint->score - 1e-11, std::greater{}, &Candidate::score);
        candidates.insert(place, std::move(*joint));
    }
    return candidates;
}

Split withSurrogatesOf(const Method& method, Split split, const Table& table, const Cases& cases, const Job& job) {
    split.test = Test(primaryOf(split.test));
    if (method.options.missing != Missing::Surrogates || cases.empty()) return split;
    const auto backed = [&](const Table& searched) {
        return withSurrogates(split, table, SortedCases(inputsOf(searched, method), cases, job));
    };
    if (!Discretised::isNeeded(table.schema(), method.options)) return backed(table);
    const Discretised ranges(table, cases, method.options);
    return ranges.restored(backed(ranges.table()));
}

}  // namespace coppice
