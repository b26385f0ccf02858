#pragma once

#include "core/evaluate/class_scores.h"
#include "core/evaluate/intervals.h"

namespace coppice {

// An evaluation's figures, each worked out once for all that show them.
struct Scorecard {
    Measured cost;  // or for numbers, the RMSE
    Verdict verdict = Verdict::Unclear;
    Measured absoluteError;  // for numbers; the rest are for classes

    Measured error;
    std::optional<double> kappa;
    std::vector<ClassScores> classes;
    ClassScores mean;
    std::vector<std::optional<double>> areas;  // under each class's ROC curve
    std::optional<double> meanArea;
};

Scorecard scorecardOf(const Evaluation& evaluation, const Job& job = {});

}  // namespace coppice
