#include "core/model/node_conditions.h"

#include <utility>

namespace coppice {
namespace {

constexpr int kFewestWideBranches = 16;

std::vector<Condition> everyBranchOf(const GroupTest& test, int branches) {
    std::vector<Condition> conditions(branches, {test.attribute, ValueSet()});
    for (std::size_t i = 0; i < test.values.size(); ++i)
        std::get<ValueSet>(conditions[test.outcomes[i]].known).values.push_back(test.values[i]);
    return conditions;
}

std::vector<Condition> everyBranchOf(const RunTest& test, int branches) {
    std::vector<Condition> conditions(branches, {test.attribute, CodeRuns()});
    for (std::size_t i = 0; i < test.outcomes.size(); ++i) {
        if (test.outcomes[i] != kUnknownOutcome)
            std::get<CodeRuns>(conditions[test.outcomes[i]].known).add({test.bounds[i], test.bounds[i + 1]});
    }
    return conditions;
}

}  // namespace

NodeConditions::NodeConditions(Tree tree) : tree_(std::move(tree)) {
    for (int place = 0; place < tree_.size(); ++place) {
        const Node& node = tree_[place];
        if (node.childCount < kFewestWideBranches) continue;
        if (const auto* groups = std::get_if<GroupTest>(&node.split->test))
            ofWideSplits_[place] = everyBranchOf(*groups, node.childCount);
        if (const auto* runs = std::get_if<RunTest>(&node.split->test))
            ofWideSplits_[place] = everyBranchOf(*runs, node.childCount);
    }
}

Condition NodeConditions::into(int place) const {
    const int parent = tree_[place].parent;
    const int branch = tree_.branchTo(place);
    const auto wide = ofWideSplits_.find(parent);
    if (wide == ofWideSplits_.end() || branch == tree_[parent].split->unknownBranch) return conditionInto(tree_, place);
    return wide->second[branch];
}

}  // namespace coppice
