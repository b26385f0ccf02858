#pragma once

#include "core/learn/learn.h"
#include "core/split/node_cases.h"

// One tree from some cases: all that learning does but choosing its size by cross-validation.
namespace coppice {

std::shared_ptr<const Inputs> inputsOf(const Table& table, const Method& method);

// The cases as growth sees them: a class that is costly to miss weighs more, and the total weight stays (Ting 2002).
Cases weightedByCost(const Table& table, Cases cases, const Method& method);

// Whether growth starts from the table and the cases as they are, so that they can be sorted for it beforehand.
bool growsDirectly(const Schema& schema, const Options& options);

// The tree before any pruning. The counts may be those of other cases.
Tree unprunedTree(const Table& table, const Cases& cases, Method method, const Job& job);

// The tree with the true counts of `cases`. If it growsDirectly(), `root` may hold them.
Tree grownTree(const Table& table, const Cases& cases, const Method& method, const Job& job,
               std::optional<NodeCases> root = {});

// The best split of the cases on each input that has one, best first, as growth would see them.
std::vector<Candidate> rankedSplits(const Table& table, const Cases& cases, const Method& method, const Job& job);

}  // namespace coppice
