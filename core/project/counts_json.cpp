#include "core/project/counts_json.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/words.h"

namespace coppice {
namespace {

std::string momentsJson(const Moments& of) {
    return json::listOf(
        std::array{of.weight, of.origin, of.sums[0], of.sums[1], of.sums[2], of.sums[3], of.least, of.greatest});
}

// No sum can exceed what the range allows, and so none can show in the weight.
bool arePossible(const Moments& of) {
    constexpr double kHeaviest = 1e100;
    if (of.weight < 0 || of.weight > kHeaviest || of.least > of.origin || of.origin > of.greatest) return false;
    double most = 1.001 * of.weight;
    for (const double sum : of.sums) {
        most *= of.greatest - of.least;
        if (std::abs(sum) > most + 1e-150) return false;
    }
    return std::max(-of.least, of.greatest) <= (of.weight > 0 ? kLargestTarget : 0);
}

Moments momentsFrom(const json::Field& field) {
    const std::vector<double> at = field.numbers();
    if (at.size() == Moments::kWidth) {
        const Moments moments{at[0], at[1], {at[2], at[3], at[4], at[5]}, at[6], at[7]};
        if (arePossible(moments)) return moments;
    }
    field.reject(words("a weight, an origin, four sums of powers, a least number and a greatest"));
}

}  // namespace

std::string countsJson(std::span<const double> counts, const Schema& schema) {
    return schema.predictsNumber() ? momentsJson(Moments::in(counts)) : json::listOf(counts);
}

std::vector<double> countsFrom(const json::Field& field, const Schema& schema) {
    return schema.predictsNumber() ? momentsFrom(field).counts() : field.counts(schema.classCount());
}

std::string fitJson(const Fit& fit) {
    return fmt::format(R"({{"actual": {}, "squared_error": {}}})", momentsJson(fit.actual), fit.squaredError);
}

Fit fitFrom(const json::Field& field) {
    const Fit fit{momentsFrom(field["actual"]), field["squared_error"].number()};
    if (fit.squaredError < 0) field["squared_error"].reject(words("a number of zero or more"));
    return fit;
}

}  // namespace coppice
