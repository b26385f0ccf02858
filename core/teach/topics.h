#pragma once

#include "core/teach/classroom.h"

// Each of these is one file in this folder. They throw Error if there can be no such lesson.
namespace coppice::teach {

Lesson growthLesson(const Room& room, const Job& job);
Lesson pruningLesson(const Room& room, const Job& job);
Lesson windowLesson(const Room& room, const Job& job);
Lesson boostingLesson(const Room& room, const Job& job);
Lesson unknownLesson(const Room& room, const Job& job);

}  // namespace coppice::teach
