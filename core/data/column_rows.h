#pragma once

#include "core/data/table.h"

namespace coppice {

// Stands among the rows below for one whose cells are all unknown.
constexpr Row kUnknownRow = std::numeric_limits<Row>::max();

// A column with the cells of these rows, in this order. Partial cells become unknown.
Column columnAt(const Column& column, const Attribute& about, std::span<const Row> rows);
// The same, but they stay partial.
Column columnAt(const Table& table, int attribute, std::span<const Row> rows);

}  // namespace coppice
