#pragma once

#include <unordered_map>
#include <vector>

#include "core/model/conditions.h"

namespace coppice {

// conditionInto() for many nodes of a tree. That reads the whole test for each branch, which is slow if there are
// thousands.
class NodeConditions {
public:
    explicit NodeConditions(Tree tree);

    Condition into(int place) const;

private:
    Tree tree_;
    std::unordered_map<int, std::vector<Condition>> ofWideSplits_;  // by the place of the split
};

}  // namespace coppice
