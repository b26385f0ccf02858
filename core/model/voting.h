#pragma once

#include <functional>
#include <span>

#include "core/base/job.h"
#include "core/data/cases.h"
#include "core/model/ensemble.h"

// The votes of a model that has an ensemble, for many rows at once. The tests hold these to Ensemble::votes.
namespace coppice {

std::vector<Code> votedLabels(const Model& model, const Table& table, std::span<const Row> rows, const Job& job = {});

// Ensemble::votes() for each row.
NodeCounts votedShares(const Ensemble& ensemble, const Table& table, std::span<const Row> rows, const Job& job = {});

// For each row, the share of one tree's vote that goes to the row's own class.
std::vector<double> votesForTruth(const Ensemble& ensemble, const Member& member, const Table& table,
                                  std::span<const Row> rows, const Job& job = {});

// For each member, whether it must not vote on each of some cases.
using Abstentions = std::vector<std::vector<bool>>;

// The mean cost, which by default is the error, with the first tree, the first two, and so on.
// A case counts from the first tree that votes on it. Empty if no tree votes on any.
std::vector<double> errorsByTrees(const Model& model, const Table& table, const Cases& cases, const Job& job = {},
                                  const Abstentions& abstentions = {});

}  // namespace coppice
