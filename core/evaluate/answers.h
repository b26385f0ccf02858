#pragma once

#include "core/model/probabilities.h"

namespace coppice {

// What one model said of some cases.
struct Responses {
    Cases cases;
    std::vector<double> given;    // for each, as answersFor() has it
    Probabilities probabilities;  // with no lines unless they were asked for
};

// The class's code or the number that a model gives each row. A refusal is kUnknownCode.
std::vector<double> answersFor(const Model& model, const Table& table, std::span<const Row> rows, const Job& job = {});

// The answer that each labelled row should get, and what another costs. The table and the costs must outlive it.
class Truth {
public:
    Truth(const Table& table, const Costs& costs);

    double operator[](Row row) const { return numbers_.empty() ? classes_[row] : numbers_[row]; }
    // By default 1 for a wrong class, and for numbers the squared error. A refusal is the worst mistake for its class.
    double lossOf(double actual, double given) const {
        if (costs_.areOfNumbers()) return (actual - given) * (actual - given);
        const auto label = static_cast<Code>(actual);
        return given == kUnknownCode ? worst_[label] : costs_.of(label, static_cast<Code>(given));
    }

private:
    std::span<const double> numbers_;
    std::span<const Code> classes_;
    const Costs& costs_;
    std::vector<double> worst_;
};

}  // namespace coppice
