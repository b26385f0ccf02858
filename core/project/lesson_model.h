#pragma once

#include "core/project/project.h"

namespace coppice {

// Adds the tree that a lesson grew, unpruned, as the current model. It is `byHand` if the class chose any of its
// splits.
Project addLessonModel(const Project& project, const Recipe& recipe, const Tree& tree, bool byHand,
                       const Job& job = {});

}  // namespace coppice
