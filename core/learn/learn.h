#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/learn/options.h"
#include "core/model/model.h"
#include "core/split/candidate.h"

namespace coppice {

// How to learn: everything but the data.
struct Method {
    Options options;
    Costs costs;
    std::vector<int> barred;  // inputs not to be tested
};

// Grows a tree from the cases and prunes it. After cost-complexity pruning, Model::grown() keeps some of what was
// pruned, marked Pruned::ByLearner, for the user to restore. Throws Error if there is nothing to learn from.
Model learn(const Table& table, const Cases& cases, const Method& method, const Job& job = {});

// The model, made to predict as the options say: its probabilities, null leaves and partial values.
Model predictingAs(const Options& options, const Model& model);

// The best split of the cases on each input that has one, and those that the method joins, best first.
std::vector<Candidate> rankSplits(const Table& table, const Cases& cases, const Method& method, const Job& job = {});

// A split with the surrogates that this method finds for it among the cases, if it uses any, in place of its own.
Split withSurrogatesOf(const Method& method, Split split, const Table& table, const Cases& cases, const Job& job = {});

}  // namespace coppice
