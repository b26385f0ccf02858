#include <gmock/gmock.h>

#include "core/learn/grow.h"
#include "core/learn/grown_tree.h"
#include "core/learn/presets.h"
#include "core/split/tallies.h"
#include "tests/support/worked.h"

namespace coppice {
namespace {

// The twelfth day is P. The other P days are 2 sunny, 3 overcast and 3 rainy.
TEST(BayesShares, DivideACaseAsTheKnownOnesOfItsClassAre) {
    const Table weather = test::weatherWithOneUnknown();
    const Cases all = labelledCases(weather);
    Method method{presetNamed("id3").options};
    method.options.missing = Missing::BayesShares;
    const TreeDraft draft = grow(NodeCases(SortedCases(inputsOf(weather, method), all, {})), method, {});
    ASSERT_EQ(weather.schema()[draft.nodes[kRoot].split->attribute()].name, "Outlook");

    const Code positive = weather.classes()[11];
    double gain = entropyOf(draft.counts[kRoot]);
    const std::array expected{2 + 2. / 8, 3 + 3. / 8, 3 + 3. / 8};
    for (int branch = 0; branch < 3; ++branch) {
        const int place = 1 + branch;
        EXPECT_DOUBLE_EQ(draft.counts[place][positive], expected[branch]);
        gain -= entropyOf(draft.counts[place]);
        // The fraction goes on down.
        double below = 0;
        const Node& node = draft.nodes[place];
        for (int child = 0; child < node.childCount; ++child) below += draft.counts[node.firstChild + child][positive];
        EXPECT_DOUBLE_EQ(below, branch == 1 ? 0 : expected[branch]);
    }
    EXPECT_NEAR(rankSplits(weather, all, method).front().score, gain / 14, 1e-12);
}

}  // namespace
}  // namespace coppice
