#pragma once

#include <memory>

#include "core/data/table.h"

namespace coppice {

// The table with exactly this schema, such as a model's: columns match by name and values by text. New values are
// unknown, and so is all of a column that is absent or of another type. Columns that need no change are shared.
Table alignedTo(const Table& table, const std::shared_ptr<const Schema>& schema);

// Makes a numeric attribute nominal if it has few values, all whole numbers.
void makeClassesIfFew(Attribute& attribute, Column& column);

// Codes or sets, from places in one list of values to places in another. A code that it lacks is unknown, and an item
// that it lacks is left out.
Column recoded(const Column& column, std::span<const std::string> from, std::span<const std::string> to);

Column unknownColumn(const Attribute& attribute, std::size_t rows);

}  // namespace coppice
