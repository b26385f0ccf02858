#include "core/evaluate/answers.h"

#include <algorithm>

#include "core/model/null_leaves.h"
#include "core/model/predict.h"

namespace coppice {

std::vector<double> answersFor(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    if (model.predictsNumber()) return predictNumbers(model, table, rows, job);
    auto labels = predictLabels(model, table, rows, job);
    for (std::size_t i = 0; model.refusesNulls() && i < rows.size(); ++i) {
        if (refuses(model, table, rows[i])) labels[i] = kUnknownCode;
    }
    return {labels.begin(), labels.end()};
}

Truth::Truth(const Table& table, const Costs& costs)
    : numbers_(table.targetNumbers()),
      classes_(table.column(table.schema().target()).codes()),
      costs_(costs),
      worst_(costs.areOfNumbers() ? 0 : table.schema().classCount(), costs.isUniform() ? 1 : 0) {
    for (Code actual = 0; !costs.isUniform() && actual < std::ssize(worst_); ++actual) {
        for (Code given = 0; given < std::ssize(worst_); ++given)
            worst_[actual] = std::max(worst_[actual], costs.of(actual, given));
    }
}

}  // namespace coppice
