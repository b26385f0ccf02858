#pragma once

#include <optional>

#include "core/evaluate/answers.h"
#include "core/evaluate/listing.h"
#include "core/evaluate/reliance.h"
#include "core/evaluate/scheme.h"
#include "core/evaluate/scores.h"
#include "core/evaluate/stability.h"
#include "core/model/null_leaves.h"

namespace coppice {

// The answers times the classes. Past this, no probabilities are kept, and so there are no curves.
constexpr double kMostProbabilities = 2e8;

// How a method, or one model, did on cases that it did not learn from.
struct Evaluation {
    Table table;
    Costs costs;
    std::optional<Scheme> scheme;    // none for a single model on test cases
    std::vector<Responses> answers;  // for each division
    bool hasProbabilities = false;
    double trainingCases = 0;  // how many each model of a scheme learned from, on average

    // These three are sums over the repeats.
    Confusion confusion;
    Confusion baseline;  // of always giving the answer that suits the training cases best
    NullTally nulls;
    double baselineAnswer = 0;

    double meanSize = 0;  // see Model::size()
    bool isOfRules = false;
    bool isOfEnsembles = false;
    // Only if the attributes were studied.
    std::vector<Reliance> reliances;
    std::vector<TopSplit> topSplits;

    int repeats() const { return scheme ? scheme->repeats : 1; }
    std::span<const Responses> firstRepeat() const { return {answers.data(), answers.size() / repeats()}; }
    // The weight of the cases that one repeat tests.
    double cases() const { return confusion.total() / repeats(); }
};

// Studying the attributes takes a prediction for each one that a model uses.
enum class Scrutiny { Scores, Attributes };

Evaluation evaluate(const Table& table, const Divisions& divisions, const Method& method,
                    Scrutiny scrutiny = Scrutiny::Scores, const Job& job = {});
// The table may have classes after the model's own. Each mistake on one costs as much as the dearest with that answer.
Evaluation evaluate(const Model& model, const Table& table, const Cases& cases, Scrutiny scrutiny = Scrutiny::Scores,
                    const Job& job = {});

// The confusion matrix of an average repeat.
Confusion meanConfusion(const Evaluation& evaluation);
// The cases of one class that were given another in any repeat, in the table's order. kUnknownCode is no answer.
Listing listConfused(const Evaluation& evaluation, Code actual, Code predicted);
// The cases of the first repeat with the numbers that they were given, the largest miss first.
Listing listMisses(const Evaluation& evaluation);

}  // namespace coppice
