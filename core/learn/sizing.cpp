#include "core/learn/sizing.h"

#include <cmath>

#include "core/data/folds.h"
#include "core/learn/each_fold.h"
#include "core/learn/grown_tree.h"
#include "core/model/routing.h"
#include "core/prune/cost_complexity.h"

namespace coppice {
namespace {

// What cost-complexity pruning removes is kept for the user, up to a tree with this many leaves.
constexpr int kLeavesKept = 1000;
// With fewer cases than this, one round of folds judges too noisily.
constexpr std::size_t kFewestForOneRound = 1000;
constexpr double kPriceStep = 1.3;
constexpr std::size_t kMostPrices = 120;

// The trees of all the cases, and of all but each fold.
class FoldTrees {
public:
    FoldTrees(const Table& table, const Cases& cases, const Method& method, const Job& job)
        : table_(table),
          cases_(cases),
          method_(method),
          folds_(static_cast<int>(std::min<std::size_t>(method.options.pruneFolds, cases.size()))) {
        // A small table is sorted once for all its trees. A large one starts from bins.
        if (isSmall(table, cases) && growsDirectly(table.schema(), method.options))
            sorted_.emplace(inputsOf(table, method), weightedByCost(table, cases, method), job);
    }

    bool usesOneFold() const {
        return method_.options.holdoutAbove > 0 && std::ssize(cases_) > method_.options.holdoutAbove;
    }
    int count(int rounds) const { return usesOneFold() ? 1 : rounds * folds_; }

    Tree whole(const Job& job) const { return without(std::vector<int>(cases_.size()), 1, cases_, job); }

    Tree firstFoldRefitted(const Job& job) const {
        const auto deal = stratifiedFolds(table_, cases_, folds_, method_.options.seed);
        return refitted(without(deal, 0, divideByFold(cases_, deal, 0).kept, job), table_, cases_, job);
    }

    // Calls judge(number, tree, the counts of its held-out cases, job) for each.
    template <typename Judge>
    void forEach(int rounds, const Job& job, const Judge& judge) const {
        std::vector<std::vector<int>> deals(rounds);
        for (int round = 0; round < rounds; ++round)
            deals[round] = stratifiedFolds(table_, cases_, folds_, method_.options.seed + round);
        forEachFold(table_, cases_, count(rounds), job, [&](int number, const Job& part) {
            const Division division = divideByFold(cases_, deals[number / folds_], number % folds_);
            const Tree tree = without(deals[number / folds_], number % folds_, division.kept, part);
            judge(number, tree, countCases(tree, table_, division.heldOut, part.silent()), part.silent());
        });
    }

    // Weights below 1 are shares, not counts, and do not make the cases fewer. More rounds do not make them more.
    double standardErrors(int rounds) const {
        const double meanWeight = std::min(cases_.totalWeight() / static_cast<double>(cases_.size()), 1.0);
        return method_.options.standardErrors * std::sqrt(meanWeight * rounds);
    }

private:
    Tree without(std::span<const int> foldOfCase, int fold, const Cases& kept, const Job& job) const {
        return sorted_ ? grownTree(table_, kept, method_, job, NodeCases(sorted_->withoutFold(foldOfCase, fold)))
                       : grownTree(table_, kept, method_, job);
    }

    const Table& table_;
    const Cases& cases_;
    const Method& method_;
    int folds_;
    std::optional<SortedCases> sorted_;
};

HeldOutCosts sumOf(std::vector<HeldOutCosts> folds) {
    for (std::size_t fold = 1; fold < folds.size(); ++fold) folds[0] += folds[fold];
    return std::move(folds[0]);
}

// A split whose leaves would all give one answer is pruned too.
Model modelAtStep(const Table& table, const ComplexitySequence& sequence, std::size_t step, const Costs& costs) {
    std::size_t kept = 0;
    while (kept < step && sequence.steps()[kept].leaves > kLeavesKept) ++kept;
    const Tree& whole = sequence.tree();
    const auto answers = bestAnswers(whole, costs);
    std::vector<bool> tellsApart(whole.size());
    for (int place = whole.size() - 1; place > kRoot; --place) {
        const int parent = whole[place].parent;
        if (!sequence.isCut(parent, step) && (tellsApart[place] || answers[place] != answers[parent]))
            tellsApart[parent] = true;
    }
    NodeMarks marks;
    for (int place = 0; place < whole.size(); ++place) {
        const bool isLeaf = !tellsApart[place] && (place == kRoot || tellsApart[whole[place].parent]);
        if (isLeaf && !sequence.isCut(place, kept)) marks[whole[place].id].pruned = Pruned::ByLearner;
    }
    return {table.sharedSchema(), sequence.pruned(kept), std::move(marks), costs};
}

// Each node's cost as a leaf, halfway to that of guessing by its class shares. Of splits that save as many mistakes,
// this keeps the one with purer leaves.
std::vector<double> blendedCosts(const Tree& tree, const Costs& costs) {
    std::vector<double> blended = leafCosts(tree.counts(), bestAnswers(tree, costs), costs);
    for (int place = 0; place < tree.size() && !costs.areOfNumbers(); ++place) {
        const auto counts = tree.counts(place);
        const double weight = tree.weight(place);
        for (Code label = 0; label < std::ssize(counts); ++label) {
            if (counts[label] > 0) blended[place] += counts[label] / weight * costs.ofPredicting(label, counts);
        }
        blended[place] /= 2;
    }
    return blended;
}

// A pruning sequence by blended costs, in which a price is the cost that one more leaf must save.
struct Priced {
    std::vector<double> costs;
    ComplexitySequence sequence;

    Priced(const Tree& tree, const Costs& mistakes) : costs(blendedCosts(tree, mistakes)), sequence(costs, tree) {}

    double alphaAt(double price) const { return price / sequence.tree().weight(kRoot); }
    std::vector<double> alphasAt(std::vector<double> prices) const {
        for (double& price : prices) price = alphaAt(price);
        return prices;
    }
    std::size_t stepAt(double price) const {
        const auto& steps = sequence.steps();
        return std::ranges::upper_bound(steps, alphaAt(price), {}, &ComplexitySequence::Step::alpha) - steps.begin() -
               1;
    }
    double totalAt(double price) const {
        return sequence.sumOverLeaves(costs, std::vector{alphaAt(price)})[0] +
               price * sequence.steps()[stepAt(price)].leaves;
    }
    // From zero to one at which only the root is left, in equal ratios.
    std::vector<double> prices() const {
        const double weight = sequence.tree().weight(kRoot);
        std::vector<double> all{sequence.steps().back().alpha * weight * kPriceStep * kPriceStep};
        while (all.size() < kMostPrices && all.back() >= sequence.steps()[1].alpha * weight)
            all.push_back(all.back() / kPriceStep);
        all.push_back(0);
        return {all.rbegin(), all.rend()};
    }
};

void smooth(std::vector<double>& curve) {
    const std::vector<double> rough = curve;
    for (std::size_t i = 0; i < rough.size(); ++i)
        curve[i] = (rough[i > 0 ? i - 1 : i] + 2 * rough[i] + rough[std::min(i + 1, rough.size() - 1)]) / 4;
}

// The folds choose a price for a leaf. Their trees, each a different greedy attempt, then compete with the tree of all
// the cases for the least cost on all the cases at that price.
Model bestOfFolds(const Table& table, const Cases& cases, const Costs& costs, const FoldTrees& trees,
                  const Priced& main, int rounds, const Job& job, const WatchSize& watch) {
    const std::vector<double> prices = main.prices();
    std::vector<HeldOutCosts> results(trees.count(rounds));
    std::vector<std::optional<Priced>> rivals(results.size());
    trees.forEach(rounds, job, [&](int number, const Tree& tree, const NodeCounts& heldOut, const Job& part) {
        const Priced fold(tree, costs);
        results[number] = HeldOutCosts::of(fold.sequence, heldOut, costs, fold.alphasAt(prices));
        if (!trees.usesOneFold()) rivals[number].emplace(refitted(tree, table, cases, part), costs);
    });
    HeldOutCosts curve = sumOf(std::move(results));
    smooth(curve.sums);
    smooth(curve.sumsOfSquares);
    const std::size_t chosen = curve.simplestWithin(trees.standardErrors(rounds));
    const double price = prices[chosen];
    const Priced* best = &main;
    for (const auto& rival : rivals) {
        if (rival && rival->totalAt(price) < best->totalAt(price) - 1e-9 * main.costs[kRoot]) best = &*rival;
    }
    if (watch) watch({best->sequence, best->costs, best->alphasAt(prices), curve, chosen, true, best != &main});
    return modelAtStep(table, best->sequence, best->stepAt(price), costs);
}

}  // namespace

Model sizedByFolds(const Table& table, const Cases& cases, const Method& method, const Job& job,
                   const WatchSize& watch) {
    const FoldTrees trees(table, cases, method, job);
    const bool competes = method.options.bestOfFolds;
    const int rounds = competes && cases.size() < kFewestForOneRound && !trees.usesOneFold() ? 2 : 1;
    const double mainShare = 1.0 / (trees.count(rounds) + 1);
    const Tree whole = trees.whole(job.step(0, mainShare));
    const bool canValidate = std::ssize(cases) >= method.options.validateFrom;
    if (competes && canValidate) {
        // In a balanced design, such as exclusive-or, no test gains until some cases are left out.
        const Priced main(whole.size() > 1 ? whole : trees.firstFoldRefitted(job.silent()), method.costs);
        if (main.sequence.steps().size() > 1)
            return bestOfFolds(table, cases, method.costs, trees, main, rounds, job.step(mainShare, 1), watch);
    }

    const auto asLeaf = leafCosts(whole.counts(), bestAnswers(whole, method.costs), method.costs);
    const ComplexitySequence main(asLeaf, whole);
    if (main.steps().size() == 1 || !canValidate) {
        if (watch) watch({main, asLeaf});
        return modelAtStep(table, main, 0, method.costs);
    }
    const auto alphas = main.typicalAlphas();
    std::vector<HeldOutCosts> results(trees.count(1));
    trees.forEach(1, job.step(mainShare, 1), [&](int fold, const Tree& tree, const NodeCounts& heldOut, const Job&) {
        results[fold] = HeldOutCosts::of(ComplexitySequence(tree, method.costs), heldOut, method.costs, alphas);
    });
    const HeldOutCosts curve = sumOf(std::move(results));
    const std::size_t chosen = curve.simplestWithin(trees.standardErrors(1));
    if (watch) watch({main, asLeaf, alphas, curve, chosen});
    return modelAtStep(table, main, chosen, method.costs);
}

}  // namespace coppice
