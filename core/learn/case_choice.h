#pragma once

#include <functional>

#include "core/model/tree.h"

// The methods that grow a tree from only some of the training cases.
namespace coppice {

// ASSISTANT's choice: the cases that naive Bayes gets right without having seen them, and all of a class that has none
// such. Numbers count as ten ranges, and sets play no part.
Cases typicalCases(const Table& table, const Cases& cases);

// ID3's windowing: grows from a random part of the cases, adds half of those outside it that the tree gets wrong, and
// starts again until there are none. The tree has the counts of the last window.
Tree grownByWindow(const Table& table, const Cases& cases, int seed, const std::function<Tree(const Cases&)>& grow);
// The share of the cases in its first window: all of them, if they are few.
double firstWindowShare(std::size_t cases);
// The same windowing, from a first window with this share.
Tree grownFromWindow(const Table& table, const Cases& cases, double share, int seed,
                     const std::function<Tree(const Cases&)>& grow);

}  // namespace coppice
