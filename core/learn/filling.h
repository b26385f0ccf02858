#pragma once

#include "core/learn/learn.h"

// The methods that fill in unknown values before a tree is grown. Neither fills in a set.
namespace coppice {

// For each input, its commonest value or its median among some cases.
class CommonValues {
public:
    CommonValues(const Table& table, const Cases& cases);

    // The table with those in place of its unknown values.
    const Table& filled() const { return filled_; }
    // What was learned from filled(), with unknown values sent where the common one goes.
    Split restored(Split split) const;

private:
    Table common_;  // one row
    Table filled_;
};

// The cases whose value is known, and the others.
std::vector<Cases> byKnowing(const Column& column, const Cases& cases);
// An input's median, or the code of its commonest value, among some cases that all know it.
double commonValue(const Table& table, int input, const Cases& known);

bool canFillByTree(const Attribute& about);
// An input's column with the cells of the second part's cases predicted by a tree that is learned from the first's.
Column filledByTree(const Table& table, int input, const std::vector<Cases>& parts, const Job& job);

// The table with each unknown input of these cases predicted by a tree from the other inputs and the class. A number
// is predicted as one of ten ranges, and filled in with that range's median.
Table filledByTrees(const Table& table, const Cases& cases, const Job& job);

}  // namespace coppice
