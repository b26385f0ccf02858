#pragma once

#include "app/cli/request.h"

// Each prints its result, or throws Error.
namespace coppice::cli {

void describeCommand(const Request& request);
void growCommand(const Request& request);
void composeCommand(const Request& request);
void showCommand(const Request& request);
void predictCommand(const Request& request);
void evaluateCommand(const Request& request);
void exportCommand(const Request& request);

}  // namespace coppice::cli
