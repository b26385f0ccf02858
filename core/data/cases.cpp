#include "core/data/cases.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/counts.h"
#include "core/data/tally.h"
#include "core/data/targets.h"

namespace coppice {

double Cases::totalWeight() const {
    return weights.empty() ? static_cast<double>(rows.size()) : weightOf(weights);
}

void Cases::add(Row row, double rowWeight) {
    if (rowWeight != 1 || !weights.empty()) {
        weights.resize(rows.size(), 1.0);
        weights.push_back(rowWeight);
    }
    rows.push_back(row);
}

Cases labelledCases(const Table& table) {
    // Scoring a split multiplies three sums of weights, which must stay within the range of a double.
    constexpr double kLightest = 1e-50;
    constexpr double kHeaviest = 1e50;
    const Column& targets = table.column(table.schema().target());
    const auto numbers = targets.numbers();
    const auto weights = table.weights();
    Cases cases;
    cases.rows.reserve(targets.size());
    double largest = 0;
    for (Row row = 0; row < targets.size(); ++row) {
        const double weight = weights.empty() ? 1.0 : weights[row];
        if (weight < 0 || weight > kHeaviest || (weight > 0 && weight < kLightest)) {
            throw Error(say("Case {} has the weight {}. A weight is zero, or from {} to {}.", row + 1, weight,
                            kLightest, kHeaviest));
        }
        if (!numbers.empty() && weight > 0 && std::abs(numbers[row]) > kLargestTarget) {
            throw Error(say("Case {} has the target {}. A number to predict is from {} to {}.", row + 1, numbers[row],
                            -kLargestTarget, kLargestTarget));
        }
        if (!numbers.empty() && weight > 0) largest = std::fmax(largest, std::abs(numbers[row]));
        if (!targets.isUnknown(row) && weight > 0) cases.add(row, weight);
    }
    if (largest > 0 && largest < 1 / kLargestTarget)
        throw Error(say(
            "The numbers to predict are all too small to compute with: the largest is {}. Give them in a smaller unit.",
            largest));
    return cases;
}

void requireCases(const Table& table, const Cases& cases) {
    if (!cases.empty()) return;
    throw Error(table.schema().predictsNumber() ? words("There is no case with a number to learn from.")
                                                : words("There is no case with a class to learn from."));
}

std::vector<double> classCounts(const Table& table, const Cases& cases) {
    if (table.schema().predictsNumber()) return momentsOf(table.targetNumbers(), cases.rows, cases.weights).counts();
    const auto classes = table.classes();
    return weightsByCell(cases, table.schema().classCount(), [&](std::size_t i) { return classes[cases.rows[i]]; });
}

}  // namespace coppice
