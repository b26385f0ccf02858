#pragma once

#include <optional>
#include <vector>

#include "core/model/split.h"

namespace coppice {

// The best test on one input, with the figures by which it was chosen or passed over.
struct Weighed {
    Split split;
    double gain = 0;              // for one case, after any charge; for chi-square, the statistic
    double splitInformation = 0;  // in bits
    double score = 0;             // by the criterion
    bool isSignificant = true;    // by the options' chi-square test, if they have one
    bool gainsEnough = true;
    // These two are for gain ratio.
    bool isAveraged = true;
    bool reachesAverage = true;
};

struct Weighing {
    std::vector<Weighed> tests;  // in the order of the inputs
    std::optional<double> averageGain;
};

}  // namespace coppice
