#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/model/model.h"

// Permutation importance: how much worse models do on unseen cases when these get another case's value of one
// attribute.
namespace coppice {

struct Reliance {
    int attribute = 0;
    double rise = 0;  // in the error, the mean cost or, for numbers, the RMSE
    int models = 0;   // that use it

    bool operator==(const Reliance&) const = default;
};

// One model's mean losses.
struct Scrambling {
    double weight = 0;  // of its cases
    double loss = 0;
    std::vector<std::pair<int, double>> rises;  // for each attribute that it uses
};

struct ScramblingPlan {
    const Costs& costs;
    std::span<const Row> donors;  // of values
    int models = 1;               // that share the work
    int seed = 0;
};

Scrambling scramble(const Model& model, const Table& table, const Cases& cases, const ScramblingPlan& plan,
                    const Job& job = {});

// Of each attribute that any model uses, the greatest first.
std::vector<Reliance> reliancesFrom(std::span<const Scrambling> scramblings, const Costs& costs);

}  // namespace coppice
