#include "core/evaluate/t_test.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace coppice {

ResampledMean resampledMean(std::span<const double> values, double testToTraining) {
    constexpr double kRounding = 1e-9;
    const auto count = static_cast<double>(values.size());
    ResampledMean result{std::accumulate(values.begin(), values.end(), 0.0) / count};
    if (values.size() < 2 || !std::isfinite(result.mean)) return result;
    double spread = 0;
    for (const double value : values) spread = std::hypot(spread, value - result.mean);
    spread /= std::sqrt(count - 1);
    result.standardError = 0;
    if (spread <= kRounding * std::abs(result.mean)) return result;
    result.standardError = spread * std::sqrt(1 / count + testToTraining);
    result.t = result.mean / *result.standardError;
    result.p = 2 * cdf(boost::math::students_t(count - 1), -std::abs(*result.t));
    return result;
}

}  // namespace coppice
