#pragma once

#include "core/base/job.h"
#include "core/teach/lesson.h"

namespace coppice::teach {

enum class Topic { Growth, Pruning, Window, Boosting, Unknown };

// A lesson on more cases than this takes a sample of them, and says so.
constexpr std::size_t kMostCases = 2000;
// One on a larger tree than this is refused.
constexpr int kMostNodes = 5000;

// Replays what these settings do with the cases. If they cannot be replayed, the lesson has an obstacle.
Lesson makeLesson(Topic topic, const Table& table, const Cases& cases, const Options& options,
                  const Choices& choices = {}, const Job& job = {});

}  // namespace coppice::teach
