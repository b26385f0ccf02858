#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/data/moments.h"
#include "core/model/model.h"

namespace coppice {

// How near some predicted numbers come to the true ones.
struct Fit {
    Moments actual;
    double squaredError = 0;

    double rootMeanSquare() const;
    // R²: the share of the true numbers' variance that the predictions explain. Nothing if they do not vary.
    std::optional<double> explained() const;

    bool operator==(const Fit&) const = default;
};

// The weight of cases by true and predicted class or, for a target of numbers, no classes and a Fit.
class Confusion {
public:
    explicit Confusion(int classes = 0) : cells_(classes, std::vector<double>(classes)), refused_(classes) {}

    explicit Confusion(const Fit& fit) : fit_(fit) {}
    // With no cases yet.
    static Confusion emptyFor(const Schema& schema);

    const std::optional<Fit>& fit() const { return fit_; }
    // Adds cases with these counts that are all given one answer, as Model::answer() has it.
    void addAll(std::span<const double> counts, double answer);

    int classCount() const { return static_cast<int>(cells_.size()); }
    double at(Code actual, Code predicted) const { return cells_[actual][predicted]; }
    void add(Code actual, Code predicted, double weight) { cells_[actual][predicted] += weight; }
    // Cases that got no answer are in no cell. They count in the total, and each as the worst mistake for its class.
    void refuse(Code actual, double weight) { refused_[actual] += weight; }
    double refused(Code actual) const { return refused_[actual]; }
    double refused() const;
    Confusion& operator+=(const Confusion& other);

    double total() const;
    double cost(const Costs& costs) const;
    double errors() const { return cost(Costs{}); }
    double accuracy() const;
    // The weight of each true class, or the Moments of the true numbers.
    std::vector<double> actualCounts() const;

    bool operator==(const Confusion&) const = default;

private:
    std::vector<std::vector<double>> cells_;
    std::vector<double> refused_;
    std::optional<Fit> fit_;
};

// The model's predictions for these cases against their classes.
Confusion score(const Model& model, const Table& table, const Cases& cases, const Job& job = {});

// The same for the tree alone, from class counts at the nodes of model.grown(). It equals score() unless
// a split divides cases, when each part is judged at the leaf that it reaches.
Confusion scoreCounts(const Model& model, const NodeCounts& grownCounts);

}  // namespace coppice
