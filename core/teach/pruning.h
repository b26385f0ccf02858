#pragma once

#include "core/teach/classroom.h"

// What the lessons on the several pruners share.
namespace coppice::teach {

// For a card, given its node's place.
using Note = std::function<std::string(int place)>;

// A slide about a node whose subtree is in question, and is drawn as going if it `goes`.
Slide slideAtNode(const Classroom& room, const Tree& tree, const Cases& cases, int place, bool goes,
                  const Note& note = {});
// Adds the first slide, which shows the tree before it is pruned.
void addPruningOpening(Lesson& lesson, const Room& room, const Tree& tree, const Cases& cases, Slide opening);

// These add the slides of one pruner, and return the tree that it leaves.
Tree addErrorBased(Lesson& lesson, const Room& room, const Tree& tree, const Job& job);
Tree addCollapsing(Lesson& lesson, const Room& room, const Tree& tree);
Tree addCostComplexity(Lesson& lesson, const Room& room, const Job& job);

}  // namespace coppice::teach
