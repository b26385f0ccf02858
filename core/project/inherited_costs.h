#pragma once

#include "core/project/project.h"

namespace coppice {

// The costs that the next model grown will have: the current one's, if they share their classes. It needs the data.
Costs inheritedCosts(const Project& project);

}  // namespace coppice
