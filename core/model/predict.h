#pragma once

#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/model/model.h"
#include "core/model/routing.h"

namespace coppice {

struct Prediction {
    Code label = 0;
    std::vector<double> probabilities;
    double number = kUnknownNumber;  // in place of both, for a target of numbers
    bool isRefused = false;          // the model gives no answer, and the rest is only what it would have guessed
};

// A row that reaches one leaf gets its label. One that is divided gets the cheapest class for the leaves' votes.
Prediction predict(const Model& model, const Table& table, Row row);

// The sum of some leaves' votes, by their shares.
std::vector<double> mixedVotes(const Model& model, std::span<const LeafShare> leaves);

// The labels that predict() gives, for many rows at once.
std::vector<Code> predictLabels(const Model& model, const Table& table, std::span<const Row> rows, const Job& job = {});
std::vector<Code> predictLabels(const Model& model, const Table& table, const Job& job = {});

// The same for a target of numbers. A divided row gets the mean of its leaves' numbers, by its shares.
std::vector<double> predictNumbers(const Model& model, const Table& table, std::span<const Row> rows,
                                   const Job& job = {});
std::vector<double> predictNumbers(const Model& model, const Table& table, const Job& job = {});

}  // namespace coppice
