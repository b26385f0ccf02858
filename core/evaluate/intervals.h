#pragma once

#include "core/evaluate/evaluation.h"

// 95% intervals. The evidence is the cases: testing one again adds none, and nor does giving it a greater weight.
// Where models were learned for a scheme, the luck of their training cases adds to the variance (Nadeau and Bengio
// 2003).
namespace coppice {

struct Bounds {
    double low = 0;
    double high = 0;
};

struct Measured {
    double value = 0;
    std::optional<Bounds> interval;  // none with too few cases, or no spread to go by
    double baseline = 0;
};

// Wilson's, for a share of so many cases.
Bounds shareBounds(double share, double cases);
// As many cases of equal weight, given to one model, would tell as much.
double effectiveCases(const Evaluation& evaluation);

// The share of wrong answers, with Wilson's interval.
Measured errorOf(const Evaluation& evaluation);
// The mean cost or, for numbers, the RMSE.
Measured costOf(const Evaluation& evaluation);
Measured absoluteErrorOf(const Evaluation& evaluation);

// By the interval of the difference in cost, case by case, or for numbers that of the ratio of the squared errors.
enum class Verdict { Better, Unclear, Worse };
Verdict againstBaseline(const Evaluation& evaluation);

}  // namespace coppice
