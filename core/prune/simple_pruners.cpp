#include "core/prune/simple_pruners.h"

#include <cmath>

#include "core/prune/cost_complexity.h"
#include "core/split/chi_square.h"

namespace coppice {

Tree prunedByHeldOut(const Tree& tree, const NodeCounts& heldOut, const Costs& costs, const WatchCut& watch) {
    const auto asLeaf = leafCosts(heldOut, bestAnswers(tree, costs), costs);
    std::vector<double> below(tree.size());
    const auto isCut = [&](int place) { return tree[place].isLeaf() || asLeaf[place] <= below[place] * (1 + 1e-9); };
    for (int place = tree.size() - 1; place > kRoot; --place)
        below[tree[place].parent] += isCut(place) ? asLeaf[place] : below[place];
    for (int place = 0; watch && place < tree.size(); ++place) watch(place, asLeaf[place], below[place], isCut(place));
    return tree.cutAt(isCut);
}

Tree prunedByChiSquare(const Tree& tree, double level) {
    std::vector<bool> stays(tree.size());
    for (int place = tree.size() - 1; place >= kRoot; --place) {
        const Node& node = tree[place];
        if (node.isLeaf()) continue;
        stays[place] =
            stays[place] || ChiSquare::of(tree.counts(), node.firstChild, node.childCount).isSignificant(level);
        if (stays[place] && place != kRoot) stays[node.parent] = true;
    }
    return tree.cutAt([&](int place) { return !stays[place]; });
}

Tree prunedGlobally(const Tree& tree, const WatchSpending& watch) {
    const auto asLeaf = leafCosts(tree.counts(), bestAnswers(tree, {}), {});
    std::vector<bool> isCut(tree.size());
    for (int place = 0; place < tree.size(); ++place) isCut[place] = tree[place].isLeaf();
    std::optional<double> budget;
    while (!isCut[kRoot]) {
        std::vector<double> errors(tree.size());
        std::vector<int> leaves(tree.size());
        for (int place = tree.size() - 1; place > kRoot; --place) {
            errors[tree[place].parent] += isCut[place] ? asLeaf[place] : errors[place];
            leaves[tree[place].parent] += isCut[place] ? static_cast<int>(tree.weight(place) > 0) : leaves[place];
        }
        if (!budget) budget = std::sqrt(errors[kRoot] * (1 - errors[kRoot] / tree.weight(kRoot)));
        const auto added = [&](int place) { return asLeaf[place] - errors[place]; };
        const auto perLeaf = [&](int place) { return added(place) / std::max(leaves[place] - 1, 1); };
        const auto fits = [&](int place) { return !isCut[place] && added(place) <= *budget; };
        double least = HUGE_VAL;
        for (int place = 0; place < tree.size(); ++place) {
            if (fits(place)) least = std::min(least, perLeaf(place));
        }
        std::vector<bool> next = isCut;
        double spent = 0;
        for (int place = 0; place < tree.size(); ++place) {
            if (place != kRoot && next[tree[place].parent]) next[place] = true;
            if (next[place] || !fits(place) || perLeaf(place) > least + 1e-6) continue;
            next[place] = true;
            spent += added(place);
        }
        if (next == isCut || spent > *budget) break;
        if (watch) watch(tree.cutAt([&](int place) { return next[place]; }), spent, *budget);
        *budget -= spent;
        isCut = std::move(next);
    }
    return tree.cutAt([&](int place) { return isCut[place]; });
}

}  // namespace coppice
