#pragma once

#include "core/evaluate/class_curves.h"
#include "core/evaluate/plot.h"

namespace coppice {

// Each has the baseline, or for calibration the ideal, as a dashed line.
Plot rocPlot(const ClassCurves& curves, const Schema& schema, Code label);
Plot liftPlot(const ClassCurves& curves, const Schema& schema, Code label);
Plot calibrationPlot(const ClassCurves& curves, const Schema& schema, Code label);

// Predicted numbers against the true ones, for the first repeat, or for 2,000 of its cases taken at even steps.
Plot fitPlot(const Evaluation& evaluation);
Plot reliancePlot(const Evaluation& evaluation);

}  // namespace coppice
