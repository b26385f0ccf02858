#pragma once

#include "app/cli/request.h"

namespace coppice::cli {

// What `compare` and `experiment` take beyond a Request.
struct ExperimentRequest {
    bool csv = false;

    std::vector<std::string> methods;  // presets, "all" and project files
    std::optional<std::string> reference;

    std::optional<std::string> attribute;
    std::vector<double> levels;
    std::optional<int> runs;
    bool sameCases = false;
};

void compareCommand(const Request& request, const ExperimentRequest& more);
void learningCurveCommand(const Request& request, const ExperimentRequest& more);
void noiseCommand(const Request& request, const ExperimentRequest& more);
void unknownCommand(const Request& request, const ExperimentRequest& more);
void fillsCommand(const Request& request, const ExperimentRequest& more);

}  // namespace coppice::cli
