#pragma once

#include <span>

#include "core/project/sample.h"

// Cases are dealt by their rows and classes, so any change to those would deal them all anew, and a model would be
// tested on cases that it had learned from. Before the data changes, each row's use is therefore written down.
namespace coppice {

// What an edit does to the rows. Each list ascends.
struct RowChange {
    std::span<const Row> removed;   // as they were numbered before
    std::span<const Row> restored;  // as they are numbered afterwards
};

// `setAside` with the use of each case in the sample that it drew, for the table after the change.
SetAside keptThrough(const RowChange& change, SetAside setAside, const Sample& sample);
// The same for a changed file, if it starts with the cases that were dealt before.
SetAside keptForFirst(std::size_t cases, SetAside setAside, const Table& table);

// New shares or a new seed for `before`. The test cases stay if only the validation share differs.
SetAside changedFrom(const SetAside& before, SetAside wanted);

// For a SetAside with uses. A row that has none gets one by its number, so that it moves no other.
Sample dealtAsKept(const Table& table, const SetAside& setAside);

// Throws Error unless each letter is a use.
RowUses rowUsesFrom(std::string letters);

}  // namespace coppice
