#pragma once

#include <optional>

#include "core/project/project.h"

namespace coppice {

// What reading the same file with other options would give, sharing its columns. Nothing unless only roles,
// hierarchies, orders and ranges differ, or if the file is needed to tell: "3 years" is a class as a target, and a
// number as an input.
std::optional<Reading> withOtherChoices(const Reading& reading, const ReadOptions& from, const ReadOptions& to);

// withReadOptions(), if that is all that it takes.
std::optional<Project> withoutReadingAgain(Project project, const ReadOptions& options);

bool haveSameCells(const Column& one, const Column& other);
// A reading that shares with an older table each column whose cells are the same.
Reading sharingColumns(const Reading& reading, const Table& older);

}  // namespace coppice
