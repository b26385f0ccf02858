#pragma once

#include "app/cli/report.h"
#include "core/evaluate/class_curves.h"
#include "core/evaluate/scorecard.h"

namespace coppice::cli {

Report scoresReport(const Evaluation& evaluation, const Scorecard& card);
Report attributesReport(const Evaluation& evaluation);
Report curvesReport(const ClassCurves& curves);

}  // namespace coppice::cli
