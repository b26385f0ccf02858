#pragma once

#include <cstdint>

#include "core/learn/watching.h"

namespace coppice {

using TreeLearner = std::function<Model(const Table&, const Cases&, const Method&, const Job&)>;

// Bagging or boosting, as the options say. `learnTree` grows the members that cannot share one sorting of the cases.
Model learnEnsemble(const Table& table, const Cases& cases, const Method& method, const TreeLearner& learnTree,
                    const Job& job, const WatchMember& watch = {});

// How often each of so many cases comes up in as many draws with replacement, for one member.
std::vector<double> bootstrapCounts(std::size_t cases, int seed, int member);

}  // namespace coppice
