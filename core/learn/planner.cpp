#include "core/learn/planner.h"

#include "core/base/parallel.h"
#include "core/data/counts.h"
#include "core/split/all_tests.h"

namespace coppice {

Planner::Planner(std::shared_ptr<const Inputs> inputs, const SplitFinder& finder, const Options& options,
                 const Costs& costs, const Job& job)
    : inputs_(std::move(inputs)), finder_(finder), options_(options), costs_(costs), job_(job) {}

Planner::Plan Planner::plan(const Cases& cases, int levels) const {
    const SortedCases sorted(inputs_, cases, job_);
    const auto counts = sorted.classCounts();
    Plan best{asLeaf(counts)};
    const double tie = 1e-10 * best.cost;
    std::vector<Split> tests = testsAt(sorted, counts, std::max(levels, 2));
    for (int depth = levels; depth > 0 && !tests.empty(); --depth) {
        std::vector<double> costs(tests.size());
        parallelFor(tests.size(), [&](std::size_t i) { costs[i] = costOf(tests[i], sorted, counts, depth); });
        const double least = std::ranges::min(costs);
        if (depth == levels) {
            const bool mayTie = options_.zeroGain && options_.search != Search::Cls;
            if (least >= best.cost - tie && !mayTie) return best;
            best.cost = least;
        }
        std::vector<Split> tied;
        for (std::size_t i = 0; i < tests.size(); ++i) {
            if (costs[i] <= least + tie) tied.push_back(std::move(tests[i]));
        }
        tests = std::move(tied);
        best.split = tests.front();
        if (tests.size() == 1) break;
    }
    return best;
}

double Planner::asLeaf(std::span<const double> counts) const {
    if (options_.search == Search::Cls) return costs_.ofBestAnswer(counts);
    return finder_.impurity(counts);
}

double Planner::cheapest(const SortedCases& cases, std::span<const double> counts, int levels) const {
    double least = asLeaf(counts);
    for (const Split& split : testsAt(cases, counts, levels))
        least = std::min(least, costOf(split, cases, counts, levels));
    return least;
}

double Planner::costOf(const Split& split, const SortedCases& cases, std::span<const double> counts, int levels) const {
    job_.throwIfCancelled();
    const int branches = split.branchCount();
    NodeCounts below(branches, static_cast<int>(counts.size()));
    const auto taken = cases.route(split, below, 0);
    std::vector<bool> goesOn(branches);
    for (int branch = 0; branch < branches && levels > 1; ++branch)
        goesOn[branch] = finder_.maySplit(below[branch]) && asLeaf(below[branch]) > 0;
    const auto parts =
        levels > 1 ? cases.copied().divide(split, taken, goesOn) : std::vector<std::optional<SortedCases>>();

    const double measurement = inputs_->table().schema()[split.attribute()].cost;
    double cost = options_.search == Search::Cls ? weightOf(counts) * measurement : 0;
    for (int branch = 0; branch < branches; ++branch)
        cost += goesOn[branch] ? cheapest(*parts[branch], below[branch], levels - 1) : asLeaf(below[branch]);
    return cost;
}

std::vector<Split> Planner::testsAt(const SortedCases& sorted, std::span<const double> counts, int levels) const {
    if (!finder_.maySplit(counts)) return {};
    const NodeCases held(sorted);
    if (levels == 1 && options_.search != Search::Cls) {
        auto best = finder_.best(held, counts);
        return best ? std::vector{std::move(*best)} : std::vector<Split>();
    }
    const Table& table = inputs_->table();
    const Cases cases = held.cases();
    if (auto all = allTests(table, cases, inputs_->attributes(), options_, kMostTestsFollowed)) {
        std::erase_if(*all, [&](const Split& split) {
            const auto isLarge = [&](const Cases& part) {
                return !part.empty() && part.totalWeight() >= options_.minLeaf - 1e-6;
            };
            return std::ranges::count_if(split.divide(table, cases), isLarge) < 2;
        });
        if (dividesUnknown(options_)) {
            for (Split& split : *all) split = Split{split.test, kEveryBranch}.withSharesFrom(table, cases);
        }
        return std::move(*all);
    }
    auto ranked = finder_.ranked(held, counts);
    ranked.resize(std::min(ranked.size(), kMostTestsFollowed));
    std::vector<Split> tests(ranked.size());
    std::ranges::transform(ranked, tests.begin(), &Candidate::split);
    return tests;
}

}  // namespace coppice
