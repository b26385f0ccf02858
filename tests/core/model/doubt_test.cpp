#include "core/model/doubt.h"

#include <gtest/gtest.h>

#include "tests/support/shaped_models.h"

namespace coppice {
namespace {

using ClassWeights = std::vector<double>;

Model stump(const ClassWeights& first, const ClassWeights& second, const Costs& costs = {}) {
    const Model shape = test::fullModel(1);
    TreeDraft draft = shape.tree().draft();
    draft.setCounts(kRoot, ClassWeights{first[0] + second[0], first[1] + second[1]});
    draft.setCounts(1, first);
    draft.setCounts(2, second);
    return {shape.sharedSchema(), Tree(draft), {}, costs};
}

TEST(Doubt, FewCasesAreFewForTheirTable) {
    EXPECT_EQ(doubtAbout(stump({4, 0}, {0, 200}), 1), Doubt::FewCases);
    EXPECT_EQ(doubtAbout(stump({5, 0}, {0, 200}), 1), Doubt::None);
    EXPECT_EQ(doubtAbout(stump({4, 0}, {0, 10}), 1), Doubt::None);
    EXPECT_EQ(doubtAbout(stump({0, 0}, {0, 10}), 1), Doubt::FewCases);
}

TEST(Doubt, ValidationContradictsALeafWithEnoughCases) {
    const Model model = stump({30, 5}, {5, 20});
    EXPECT_EQ(doubtAbout(model, 1, ClassWeights{2, 3}), Doubt::Contradicted);
    EXPECT_EQ(doubtAbout(model, 1, ClassWeights{1, 3}), Doubt::None);
    EXPECT_EQ(doubtAbout(model, 2, ClassWeights{3, 3}), Doubt::None);
    EXPECT_EQ(doubtAbout(model, kRoot, ClassWeights{0, 9}), Doubt::None);
}

TEST(Doubt, FollowsCosts) {
    const Model model = stump({30, 5}, {5, 20}, Costs({{0, 1}, {5, 0}}));
    EXPECT_EQ(doubtAbout(model, 2, ClassWeights{8, 2}), Doubt::None);
    EXPECT_EQ(doubtAbout(model, 1, ClassWeights{8, 2}), Doubt::Contradicted);
}

}  // namespace
}  // namespace coppice
