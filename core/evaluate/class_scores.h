#pragma once

#include <optional>
#include <vector>

#include "core/evaluate/scores.h"

namespace coppice {

// A score is absent where it would be 0 / 0.
struct ClassScores {
    double cases = 0;  // of the class
    double given = 0;  // the weight of the cases that were given it
    std::optional<double> precision;
    std::optional<double> recall;
    std::optional<double> f;  // their harmonic mean

    bool occurs() const { return cases > 0 || given > 0; }
};

std::vector<ClassScores> classScores(const Confusion& confusion);
// The plain mean over the classes that some case has or is given, with an absent score as 0.
ClassScores meanOverClasses(std::span<const ClassScores> scores);

// Cohen's: how much of the way from chance agreement to full agreement the answers come.
std::optional<double> kappa(const Confusion& confusion);

}  // namespace coppice
