#pragma once

#include <span>

#include "core/evaluate/plot.h"
#include "core/evaluate/scheme.h"

namespace coppice {

// What several trials of one thing come to.
struct Level {
    double loss = 0;                   // pooled: the error, the mean cost or the RMSE
    std::optional<Plot::Range> range;  // one corrected standard error either way
    double size = 0;                   // of the models, on average

    bool operator==(const Level&) const = default;
};

// Judges every model of a comparison or experiment alike, whatever costs it was learned with.
class Yardstick {
public:
    enum class Kind { Error, Cost, Rmse };

    Yardstick() = default;
    Yardstick(const Schema& schema, const Method& method);

    Kind kind() const { return kind_; }
    DivisionScore trialOf(const Model& model, const Table& table, const Cases& tested, const Job& job) const;
    // Of always giving the answer that is best for the kept cases.
    DivisionScore guessOn(const Table& table, const Division& division) const;
    Level levelOf(std::span<const DivisionScore> trials, double testToTraining) const;

    Plot::Axis axis() const;
    // "guessing the commonest class".
    std::string guessText() const;

private:
    Kind kind_ = Kind::Error;
    Costs costs_;
};

// Of one case: for numbers, the mean squared error.
inline double meanCost(const DivisionScore& trial) {
    return trial.weight > 0 ? trial.cost / trial.weight : 0;
}

// "10-fold cross-validation, on 1,000 cases".
std::string basisText(const Scheme& scheme, std::size_t cases);

// A result as people are shown it.
struct Findings {
    std::string basis;  // the cases, and how they were divided
    std::string summary;
    Plot plot;
    ResultTable table;
};

}  // namespace coppice
