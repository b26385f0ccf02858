#pragma once

#include <vector>

#include "core/data/table.h"

namespace coppice {

// Rows of a table, each with a weight.
struct Cases {
    std::vector<Row> rows;
    std::vector<double> weights;  // one for each row, or empty when all weigh 1

    std::size_t size() const { return rows.size(); }
    bool empty() const { return rows.empty(); }
    double weight(std::size_t place) const { return weights.empty() ? 1.0 : weights[place]; }
    double totalWeight() const;
    void add(Row row, double rowWeight);

    bool operator==(const Cases&) const = default;
};

// The rows that can be learned from or scored: those with a class and a weight above zero.
// Throws Error if a weight is negative or infinite.
Cases labelledCases(const Table& table);

// Throws Error if there are none, in words that suit the target.
void requireCases(const Table& table, const Cases& cases);

// The weight of each class among the cases or, for a target of numbers, their Moments.
std::vector<double> classCounts(const Table& table, const Cases& cases);

}  // namespace coppice
