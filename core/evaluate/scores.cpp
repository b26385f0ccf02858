#include "core/evaluate/scores.h"

#include <algorithm>
#include <cmath>

#include "core/data/counts.h"
#include "core/data/targets.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"

namespace coppice {

double Fit::rootMeanSquare() const {
    return actual.weight > 0 ? std::sqrt(squaredError / actual.weight) : 0;
}

std::optional<double> Fit::explained() const {
    if (actual.squaredError() <= 0) return std::nullopt;
    return 1 - squaredError / actual.squaredError();
}

Confusion Confusion::emptyFor(const Schema& schema) {
    return schema.predictsNumber() ? Confusion(Fit{}) : Confusion(schema.classCount());
}

void Confusion::addAll(std::span<const double> counts, double answer) {
    if (fit_) *this += Confusion(Fit{Moments::in(counts), Moments::in(counts).squaredError(answer)});
    for (Code actual = 0; actual < classCount(); ++actual) add(actual, static_cast<Code>(answer), counts[actual]);
}

Confusion& Confusion::operator+=(const Confusion& other) {
    if (fit_ && other.fit_) {
        fit_->actual.add(other.fit_->actual);
        fit_->squaredError += other.fit_->squaredError;
    }
    for (Code actual = 0; actual < classCount(); ++actual) {
        for (Code predicted = 0; predicted < classCount(); ++predicted)
            add(actual, predicted, other.at(actual, predicted));
        refuse(actual, other.refused(actual));
    }
    return *this;
}

std::vector<double> Confusion::actualCounts() const {
    if (fit_) return fit_->actual.counts();
    std::vector<double> counts;
    counts.reserve(cells_.size());
    for (Code actual = 0; actual < classCount(); ++actual) counts.push_back(weightOf(cells_[actual]) + refused(actual));
    return counts;
}

double Confusion::refused() const {
    return weightOf(refused_);
}

double Confusion::total() const {
    return weightOf(actualCounts());
}

double Confusion::cost(const Costs& costs) const {
    if (fit_) return fit_->squaredError;
    double sum = 0;
    for (Code actual = 0; actual < classCount(); ++actual) {
        double worst = 0;
        for (Code predicted = 0; predicted < classCount(); ++predicted) {
            sum += at(actual, predicted) * costs.of(actual, predicted);
            worst = std::max(worst, costs.of(actual, predicted));
        }
        sum += refused(actual) * worst;
    }
    return sum;
}

double Confusion::accuracy() const {
    const double weight = total();
    return weight > 0 ? (weight - errors()) / weight : 0;
}

Confusion score(const Model& model, const Table& table, const Cases& cases, const Job& job) {
    if (model.predictsNumber()) {
        const auto actual = table.targetNumbers();
        const auto given = predictNumbers(model, table, cases.rows, job);
        Fit fit{momentsOf(actual, cases.rows, cases.weights)};
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const double error = actual[cases.rows[i]] - given[i];
            fit.squaredError += cases.weight(i) * error * error;
        }
        return Confusion(fit);
    }
    const auto classes = table.classes();
    const auto labels = predictLabels(model, table, cases.rows, job);
    Confusion confusion(model.schema().classCount());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (refuses(model, table, cases.rows[i])) {
            confusion.refuse(classes[cases.rows[i]], cases.weight(i));
        } else {
            confusion.add(classes[cases.rows[i]], labels[i], cases.weight(i));
        }
    }
    return confusion;
}

Confusion scoreCounts(const Model& model, const NodeCounts& grownCounts) {
    Confusion confusion = Confusion::emptyFor(model.schema());
    const Tree& tree = model.tree();
    for (int place = 0; place < tree.size(); ++place) {
        if (!tree[place].isLeaf()) continue;
        confusion.addAll(grownCounts[*model.grown().placeOf(tree[place].id)], model.answer(place));
    }
    return confusion;
}

}  // namespace coppice
