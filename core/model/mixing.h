#pragma once

#include "core/model/explain.h"
#include "core/model/predict.h"

// A case with partial values gets the mix of what its variants get, from any kind of model.
namespace coppice {

// Whether the table has partial cells or variants, so that its rows need the functions below.
bool needsMixing(const Table& table);

// The attributes in which a row of a table without variants is partial, of those whose partial values the model mixes.
std::vector<int> mixedAttributes(const Model& model, const Table& table, Row row);

// If its variants agree, a case has their class. Otherwise it has the cheapest for the sum of their votes.
Prediction mixedPrediction(const Model& model, const Table& table, Row row);
std::vector<Code> mixedLabels(const Model& model, const Table& table, std::span<const Row> rows, const Job& job);
std::vector<double> mixedNumbers(const Model& model, const Table& table, std::span<const Row> rows, const Job& job);
std::vector<std::vector<double>> mixedProbabilities(const Model& model, const Table& table, std::span<const Row> rows,
                                                    const Job& job);
Explanation mixedExplanation(const Model& model, const Table& table, Row row, Groups groups);

}  // namespace coppice
