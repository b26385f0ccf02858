#pragma once

#include "core/teach/classroom.h"

namespace coppice::teach {

// Finishes the card of the node at a place.
using Dress = std::function<void(int place, Card& card)>;

// The tree or, if it is too large to read, the part around the node `focus`. The cases lie at the picture's ends.
Picture pictureOf(const Classroom& room, const Tree& tree, const Cases& cases, int focus, const Dress& dress = {});

// For a slide with few words, and so room for more of the tree. Its mistakes are ringed.
Picture finalPictureOf(const Classroom& room, const Tree& tree);

// Rings the dots of the cases that the tree gets wrong.
void markMistakes(Picture& picture, const Classroom& room, const Tree& tree);

}  // namespace coppice::teach
