#include "core/data/costs.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/counts.h"
#include "core/data/moments.h"

namespace coppice {

Costs::Costs(std::vector<std::vector<double>> matrix) {
    bool uniform = true;
    for (std::size_t actual = 0; actual < matrix.size(); ++actual) {
        if (matrix[actual].size() != matrix.size())
            throw Error(words("Costs need one row and one column for each class."));
        for (std::size_t predicted = 0; predicted < matrix.size(); ++predicted) {
            const double cost = matrix[actual][predicted];
            if (!std::isfinite(cost) || cost < 0) throw Error(words("A cost is a number of zero or more."));
            uniform = uniform && cost == (actual == predicted ? 0 : 1);
        }
    }
    if (!uniform) matrix_ = std::move(matrix);
}

Costs Costs::ofNumbers() {
    Costs costs;
    costs.power_ = 2;
    return costs;
}

double Costs::bestAnswer(std::span<const double> counts) const {
    return areOfNumbers() ? Moments::in(counts).mean() : cheapest(counts);
}

double Costs::ofPredicting(double answer, std::span<const double> counts) const {
    if (areOfNumbers())
        return power_ == 2 ? Moments::in(counts).squaredError(answer) : Moments::in(counts).fourthPowers(answer);
    const auto predicted = static_cast<Code>(answer);
    double cost = 0;
    for (Code actual = 0; actual < std::ssize(counts); ++actual) cost += counts[actual] * of(actual, predicted);
    return cost;
}

Code Costs::cheapest(std::span<const double> counts) const {
    if (areOfNumbers()) return 0;
    const double total = weightOf(counts);
    // Few classes occur at most nodes, so the sums skip the others.
    std::vector<double> sums(matrix_.size());
    for (std::size_t actual = 0; actual < sums.size(); ++actual) {
        if (counts[actual] == 0) continue;
        for (std::size_t predicted = 0; predicted < sums.size(); ++predicted)
            sums[predicted] += counts[actual] * matrix_[actual][predicted];
    }
    const auto costOf = [&](Code predicted) { return isUniform() ? total - counts[predicted] : sums[predicted]; };
    double least = costOf(0);
    for (Code predicted = 1; predicted < std::ssize(counts); ++predicted) least = std::min(least, costOf(predicted));
    Code first = 0;
    while (costOf(first) > least + kCostTie * total) ++first;
    return first;
}

Costs Costs::squared() const {
    Costs squares = *this;
    squares.power_ *= 2;
    for (auto& row : squares.matrix_) {
        for (double& cost : row) cost *= cost;
    }
    return squares;
}

}  // namespace coppice
