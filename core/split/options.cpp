#include "core/split/options.h"

#include <algorithm>
#include <initializer_list>

namespace coppice {
namespace {

template <typename Choice>
bool isOneOf(Choice choice, std::initializer_list<Choice> some) {
    return std::ranges::find(some, choice) != some.end();
}

}  // namespace

bool measuresImpurity(const SplitOptions& options) {
    return !isOneOf(options.criterion, {Criterion::Twoing, Criterion::ChiSquare});
}

bool scoresKnownOnly(const SplitOptions& options) {
    return !isOneOf(options.missing, {Missing::Learned, Missing::OwnBranch, Missing::BayesFill, Missing::BayesShares,
                                      Missing::Quinlan86});
}

bool allowsBounds(const SplitOptions& options) {
    return measuresImpurity(options) && (options.missing == Missing::Learned || scoresKnownOnly(options));
}

bool dividesUnknown(const SplitOptions& options) {
    return isOneOf(options.missing, {Missing::Fractional, Missing::BayesFill, Missing::BayesShares, Missing::TreeFill,
                                     Missing::Quinlan86});
}

bool groupsInMany(const SplitOptions& options) {
    return isOneOf(options.nominalTests,
                   {NominalTests::EachValue, NominalTests::Merged, NominalTests::Gid3, NominalTests::Subsets});
}

bool cutsHierarchies(const SplitOptions& options) {
    if (options.hierarchyTests == HierarchyTests::LikeCategories) return groupsInMany(options);
    return options.hierarchyTests == HierarchyTests::Cut;
}

}  // namespace coppice
