#include "core/learn/case_choice.h"

#include <numeric>

#include "core/data/folds.h"
#include "core/learn/discretise.h"
#include "core/model/predict.h"

namespace coppice {
namespace {

constexpr int kRangesForBayes = 10;
// On noisy data each tree errs on other cases, and the window would creep on for hundreds of rounds.
constexpr int kMostWindows = 30;

// Adds to each case's score for each class the logarithm of P(its value | class), as the other cases give it.
void addEvidence(const Attribute& about, std::span<const Code> codes, std::span<const Code> classes, const Cases& cases,
                 NodeCounts& scores) {
    const auto values = static_cast<int>(about.values.size());
    NodeCounts counts(values + 1, scores.width());  // the last is their sum
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Row row = cases.rows[i];
        if (codes[row] == kUnknownCode) continue;
        for (const int place : {codes[row], values}) counts[place][classes[row]] += cases.weight(i);
    }
    const auto logShare = [&](Code code, Code label, double without) {
        return std::log((counts[code][label] - without + 1) / (counts[values][label] - without + values));
    };
    NodeCounts logShares(values, scores.width());
    for (Code code = 0; code < values; ++code) {
        for (Code label = 0; label < scores.width(); ++label) logShares[code][label] = logShare(code, label, 0);
    }
    for (int i = 0; i < std::ssize(cases); ++i) {
        const Code code = codes[cases.rows[i]];
        const Code own = classes[cases.rows[i]];
        for (Code label = 0; code != kUnknownCode && label < scores.width(); ++label)
            scores[i][label] += label == own ? logShare(code, label, cases.weight(i)) : logShares[code][label];
    }
}

}  // namespace

Cases typicalCases(const Table& table, const Cases& cases) {
    Options ranges;
    ranges.discretise = Discretising::Quantiles;
    ranges.ranges = kRangesForBayes;
    const Table coded = Discretised(table, cases, ranges).table();
    const auto classes = table.classes();
    const auto counts = classCounts(table, cases);
    NodeCounts scores(static_cast<int>(cases.size()), table.schema().classCount());
    for (const int input : coded.schema().inputs()) {
        if (coded.schema()[input].isNominal())
            addEvidence(coded.schema()[input], coded.column(input).codes(), classes, cases, scores);
    }
    std::vector<bool> isTypical(cases.size());
    std::vector<bool> survives(counts.size());
    for (int i = 0; i < std::ssize(cases); ++i) {
        const Code own = classes[cases.rows[i]];
        for (Code label = 0; label < scores.width(); ++label) {
            scores[i][label] +=
                counts[label] > 0 ? std::log(counts[label] + 1 - (label == own ? cases.weight(i) : 0)) : -HUGE_VAL;
        }
        isTypical[i] = scores[i][own] >= std::ranges::max(scores[i]) - 1e-9;
        if (isTypical[i]) survives[own] = true;
    }
    Cases kept;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (isTypical[i] || !survives[classes[cases.rows[i]]]) kept.add(cases.rows[i], cases.weight(i));
    }
    return kept;
}

Tree grownByWindow(const Table& table, const Cases& cases, int seed, const std::function<Tree(const Cases&)>& grow) {
    return grownFromWindow(table, cases, firstWindowShare(cases.size()), seed, grow);
}

double firstWindowShare(std::size_t cases) {
    const double share = std::max(0.2, 2 / std::sqrt(static_cast<double>(cases)));
    return share < 0.5 ? share : 1;
}

Tree grownFromWindow(const Table& table, const Cases& cases, double share, int seed,
                     const std::function<Tree(const Cases&)>& grow) {
    if (share >= 1) return grow(cases);
    auto [outside, window] = holdOut(table, cases, share, seed);
    for (int round = 0; round < kMostWindows; ++round) {
        Tree tree = grow(window);
        const auto labels = predictLabels(Model(table.sharedSchema(), tree), table, outside.rows);
        Cases rest;
        std::size_t exceptions = 0;
        for (std::size_t i = 0; i < outside.size(); ++i) {
            const bool enters = labels[i] != table.classes()[outside.rows[i]] && exceptions++ % 2 == 0;
            (enters ? window : rest).add(outside.rows[i], outside.weight(i));
        }
        if (exceptions == 0) return tree;
        outside = std::move(rest);
    }
    return grow(cases);
}

}  // namespace coppice
