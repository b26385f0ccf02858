#pragma once

#include <functional>

#include "core/read/read.h"

// Hierarchies, orders and ranges are given to a table after it is read, so that changing them needs no file.
namespace coppice::reading {

// The options without what withKnowledge() applies.
ReadOptions plainOptions(ReadOptions options);

// Whether the choice has a hierarchy or partial values.
bool needsCategories(const ColumnChoice& choice);

// The plain options, amended where `read` shows that such a column was taken for something else, or for an identifier.
ReadOptions amendedFor(const Schema& read, const ReadOptions& options);

// A reading by the plain options `readBy`, with the knowledge that `options` has of each column.
Reading withKnowledge(Reading plain, ReadOptions readBy, const ReadOptions& options);

// The three steps together. `read` is called a second time only if the options need amending.
Reading readWithKnowledge(const ReadOptions& options, const std::function<Reading(const ReadOptions&)>& read);

// Throws Error, naming the column, unless the break points rise and the names fit them.
void checkRanges(const Ranges& ranges, std::string_view column);

}  // namespace coppice::reading
