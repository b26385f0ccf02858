#pragma once

#include <span>
#include <vector>

#include "core/data/cases.h"

// A case with partial values stands for its variants: ordinary cases, one for each combination of its possible values.
namespace coppice {

constexpr std::size_t kMostVariantsOfCase = 4096;

// What a table that ends in variants knows of them.
struct Variants {
    Table whole;                 // the table without them
    std::vector<Row> origins;    // of each, ascending: its row in `whole`
    std::vector<double> shares;  // of its origin
    bool standAlone = false;     // a variant is predicted as itself, and not as its origin
};

// The variants of some rows in the given attributes, as a table of their own. Those of each row lie together.
struct VariantTable {
    Table table;
    std::vector<Row> origins;
    std::vector<double> shares;
};

// These two throw Error if there would be too many.
VariantTable variantsOf(const Table& table, std::span<const Row> rows, std::span<const int> attributes);
// The table followed by the variants of each row with partial inputs, which take over its weight. It has no partial
// cell. A table that has none, such as the result, comes back as it is.
Table withVariants(const Table& table);

// The same table, for a learner.
Table withVariantsAlone(const Table& spread);
// The cases with variants in place of those that have them, and the other way round. Rows keep ascending.
Cases amongVariants(const Table& spread, Cases cases);
Cases wholeCases(const Table& spread, const Cases& cases);

}  // namespace coppice
