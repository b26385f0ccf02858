#include "core/learn/learn.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/data/class_costs.h"

#include "core/data/variants.h"
#include "core/learn/ensembles.h"
#include "core/learn/grown_tree.h"
#include "core/learn/number_options.h"
#include "core/learn/rule_induction.h"
#include "core/learn/sizing.h"
#include "core/learn/soften.h"
#include "core/learn/winnowing.h"
#include "core/model/mixing.h"
#include "core/model/null_leaves.h"

namespace coppice {
namespace {

Model learnTree(const Table& table, const Cases& cases, Method method, const Job& job) {
    if (std::exchange(method.options.softThresholds, false))
        return softened(learnTree(table, cases, method, job), table, cases, job.silent());
    const double winnowing = method.options.winnow ? 0.6 : 0;
    if (method.options.winnow) method.barred = winnowedOut(table, cases, method, job.step(0, winnowing));
    const Job rest = job.step(winnowing, 1);
    if (method.options.prune == Pruning::CostComplexity) return sizedByFolds(table, cases, method, rest);
    return {table.sharedSchema(), grownTree(table, cases, method, rest), {}, method.costs};
}

// Growth weighs the cases by cost, and a minimum of one case must still admit a case of the cheapest class.
Method settledForCases(const Table& table, const Cases& cases, const Method& method) {
    Method settled = settledFor(table, method);
    double& minLeaf = settled.options.minLeaf;
    if (minLeaf > 1 || settled.costs.isUniform() || settled.options.ensemble != Combining::None) return settled;
    const Cases weighted = weightedByCost(table, cases, settled);
    double factor = 1;
    for (std::size_t i = 0; i < cases.size(); ++i) factor = std::min(factor, weighted.weight(i) / cases.weight(i));
    const double oneCase = method.options.minLeaf == 0 ? minLeaf : 1;
    // Half, since the factors differ a little from fold to fold.
    if (factor < 1 - 1e-9) minLeaf = std::min(minLeaf, oneCase * factor / 2);
    return settled;
}

}  // namespace

Method settledFor(const Table& table, Method method) {
    if (table.schema().predictsNumber()) {
        if (const std::string reason = obstacleForNumbers(method.options); !reason.empty()) throw Error(reason);
    }
    method.costs = costsFor(method.costs, table.schema(), method.options.classShare);
    // Fractions of cases could be split without end, so a leaf needs at least the weight of the lightest whole one.
    if (method.options.minLeaf > 0) return method;
    method.options.minLeaf = 1;
    for (const double weight : table.whole().weights()) {
        if (weight > 0) method.options.minLeaf = std::min(method.options.minLeaf, weight);
    }
    return method;
}

Model learn(const Table& table, const Cases& cases, const Method& method, const Job& job) {
    return learnWatched(table, cases, method, {}, job);
}

Model learnWatched(const Table& table, const Cases& cases, const Method& method, const WatchMember& watch,
                   const Job& job) {
    validate(method.options);
    requireCases(table, cases);
    if (needsMixing(table)) {
        const Table spread = withVariantsAlone(withVariants(table));
        if (spread.variants() != nullptr) return learnWatched(spread, amongVariants(spread, cases), method, watch, job);
    }
    const Method settled = settledForCases(table, cases, method);
    const Options& options = method.options;
    if (options.ensemble != Combining::None)
        return predictingAs(options, learnEnsemble(table, cases, settled, learnTree, job, watch));
    if (options.asRules) return predictingAs(options, learnRules(table, cases, settled, job));
    const Model tree = learnTree(table, cases, settled, job);
    return predictingAs(options, options.nullLeaves ? withNullLeaves(tree) : tree);
}

Model predictingAs(const Options& options, const Model& model) {
    return model.withSmoothing(options.smoothing)
        .withNullsRefused(options.nullLeaves)
        .withPartialMixed(options.mixPartial);
}

std::vector<Candidate> rankSplits(const Table& table, const Cases& cases, const Method& method, const Job& job) {
    if (cases.empty()) return {};
    return rankedSplits(table, cases, settledForCases(table, cases, method), job);
}

}  // namespace coppice
