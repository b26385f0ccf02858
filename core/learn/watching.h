#pragma once

#include <functional>
#include <span>

#include "core/learn/learn.h"

// Learning that tells of its steps.
namespace coppice {

// Sees each tree of an ensemble, kept or not, with the weight that each case had for it. Boosting calls it in order,
// and bagging from several threads at once.
using WatchMember = std::function<void(const Tree& tree, std::span<const double> weights)>;

// As learn().
Model learnWatched(const Table& table, const Cases& cases, const Method& method, const WatchMember& watch,
                   const Job& job = {});

// The method with all that it leaves to the table decided. Throws Error if it does not suit the target.
Method settledFor(const Table& table, Method method);

}  // namespace coppice
