#pragma once

#include <optional>
#include <span>

namespace coppice {

// Nadeau and Bengio's corrected resampled t-test. Divisions share training cases, so their results are more alike than
// independent ones would be, and the variance of their mean is taken as (1/J + tested/learned from) times s².
struct ResampledMean {
    double mean = 0;
    std::optional<double> standardError;  // none with one value
    // Of the mean against zero, two-sided. None unless the values differ.
    std::optional<double> t;
    std::optional<double> p;
};

// There is a value for each division, and at least one.
ResampledMean resampledMean(std::span<const double> values, double testToTraining);

}  // namespace coppice
