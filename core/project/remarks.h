#pragma once

#include <string>

#include "core/project/named_model.h"

namespace coppice {

// The line of a model's history that says that it was grown, from the cases that it has now.
std::string growthLine(const NamedModel& named);

// What size the learner chose for a tree, and why. Empty once anything else has been done to it.
std::string choiceText(const NamedModel& named);

// Empty unless the model does no better than always giving one answer.
std::string baselineWarning(const NamedModel& named);

}  // namespace coppice
