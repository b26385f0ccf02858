#pragma once

#include "core/base/words.h"
#include "core/evaluate/intervals.h"

// How well the probabilities of one class tell it from all the others.
namespace coppice {

struct CurvePoint {
    double x = 0;
    double y = 0;
};

struct CalibrationBin {
    double probability = 0;  // the mean
    double share = 0;        // that has the class
    double cases = 0;        // in one repeat
    Bounds interval;         // of the share
};

struct ClassCurves {
    double share = 0;  // of all the cases
    // ROC and lift are the mean of each division's own, since two models' probabilities need not rank cases together.
    // With divisions too small for that, all the answers are ranked as one.
    bool isPooled = false;
    double area = 0;
    std::vector<CurvePoint> roc;  // the share of the class that is found, against that of the others
    // How many times commoner the class is among the likeliest 1%, 2% and so on of the cases than among all.
    std::vector<CurvePoint> lift;
    std::vector<CalibrationBin> calibration;  // the tenths from 0 to 1 that have cases
    double brier = 0;                         // the mean squared error of the probability

    double baselineBrier() const { return share * (1 - share); }
};

// These give nothing without probabilities, or unless some cases have the class and some do not.
std::optional<ClassCurves> classCurves(const Evaluation& evaluation, Code label);
std::optional<double> areaUnderRoc(const Evaluation& evaluation, Code label);
std::string_view whyNoCurves(const Evaluation& evaluation);
constexpr const char* kPooledCurvesNote = forWords(
    "The folds are too small for curves of their own, so their answers are ranked together. That understates the AUC "
    "and the lift.");

// The class whose curves are usually wanted: of two, the rarer, and of more, the first that has cases.
Code classOfInterest(const Evaluation& evaluation);

}  // namespace coppice
