#pragma once

#include <cstdint>

#include "core/data/cases.h"

namespace coppice {

// Spoils some columns of a table at random, in the rows of some cases. It reads no other row.
// With one seed, the cells spoiled at a lower chance are among those spoiled at a higher one.
class Damage {
public:
    Damage(const Table& table, const Cases& cases, std::vector<int> attributes);

    // Each known value is, with this chance, drawn afresh, and may come out the same. Categories are drawn evenly from
    // those that the cases have; a number or a set is that of any one case.
    Table withNoise(double chance, std::uint64_t seed) const;
    // Each value is made unknown with this chance.
    Table withUnknowns(double chance, std::uint64_t seed) const;

private:
    Table spoiled(double chance, std::uint64_t seed, bool hides) const;

    Table table_;
    std::vector<Row> rows_;
    std::vector<int> attributes_;
    std::vector<std::vector<Row>> donors_;  // for each of those, the rows that a fresh value is taken from
};

}  // namespace coppice
