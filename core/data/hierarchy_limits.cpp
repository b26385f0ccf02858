#include "core/data/hierarchy_limits.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"

namespace coppice {

std::vector<int> depthsOf(const Nesting& nesting) {
    std::vector<int> depths(nesting.size());
    for (Code code = 0; code < nesting.size(); ++code) {
        if (nesting.parent(code) != kTopLevel) depths[code] = depths[nesting.parent(code)] + 1;
    }
    return depths;
}

Hierarchy withinLimits(Hierarchy hierarchy) {
    if (hierarchy.names().size() > kMostHierarchyNames)
        throw Error(words("The hierarchy is larger than the limit of 2 million values and categories."));
    const std::vector<int> depths = depthsOf(hierarchy.nesting());
    const auto deep = std::ranges::find(depths, kMostHierarchyLevels);
    if (deep == depths.end()) return hierarchy;
    throw Error(say("\"{}\" is deeper than the limit of {} levels.", hierarchy.names()[deep - depths.begin()],
                    kMostHierarchyLevels));
}

}  // namespace coppice
