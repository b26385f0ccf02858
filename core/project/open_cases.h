#pragma once

#include "core/project/project.h"

namespace coppice {

// The labelled cases of the project's table that an evaluation may learn from and score on: all but the test cases,
// both those of its models and those of the next one to be grown. Throws Error if there is no data, or no such case.
Cases openCases(const Project& project);

// The rows of the data that are a sample's test cases, ascending.
std::vector<Row> testRows(const Sample& sample);

}  // namespace coppice
