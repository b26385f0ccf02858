#include "core/split/gini_ceiling.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/data/targets.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_table.h"

namespace coppice {
namespace {

void expectJustAboveTheBestGain(std::uint64_t seed) {
    const Table table = test::randomTable({.rows = 9 + static_cast<int>(seed * seed % 700),
                                           .numeric = {0, 1, 2, 40},
                                           .nominal = {},
                                           .classes = 2 + static_cast<int>(seed % 7),
                                           .missing = seed % 3 == 0 ? 0 : 0.2,
                                           .noise = 0.5,
                                           .weighted = seed % 2 == 0,
                                           .seed = seed});
    const SplitOptions options{.missing = seed % 5 < 3 ? Missing::Learned : Missing::Fractional, .minLeaf = 2.1};
    const Cases cases = labelledCases(table);
    const SortedCases sorted(std::make_shared<const Inputs>(table, table.schema().inputs()), cases, {});
    std::vector<Code> labels;
    std::vector<double> counts;
    for (Code label = 0; const double count : sorted.classCounts()) {
        if (count > 0) labels.push_back(label);
        if (count > 0) counts.push_back(count);
        ++label;
    }
    const GiniCeiling ceiling(sorted, labels, counts, options.minLeaf, options.missing == Missing::Learned);
    for (int input = 0; input < sorted.inputs().size(); ++input) {
        const auto best = test::bestGain(input, table, cases, options);
        if (!best) continue;
        const double bound = ceiling.of(sorted.list(input)) / cases.totalWeight();
        EXPECT_GE(bound, *best) << "seed " << seed;
        EXPECT_LE(bound, *best * 1.01 + 1e-4) << "seed " << seed;
    }
}

TEST(GiniCeiling, LiesJustAboveTheBestGainOnEveryInstructionSet) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (std::uint64_t seed = 1; seed <= 60; ++seed) expectJustAboveTheBestGain(seed);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace coppice
