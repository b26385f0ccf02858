#pragma once

#include "core/teach/replay.h"

// Why the grower did as it did at a node, in sentences.
namespace coppice::teach {

std::string whyItStops(const Classroom& room, const Visit& visit);
// That a test is the best of many on its attribute. Empty if the attribute has only the one.
std::string searchRemark(const Classroom& room, const Split& split);
// Why the winner won, or why there is none.
std::string whyItWins(const Classroom& room, const Visit& visit);
// How the class's guess fared. Empty if it made none.
std::string guessRemark(const Classroom& room, const Visit& visit);
// Why a test may not win, in a few words. Empty if it may.
std::string_view disqualification(const Weighed& test);
// What becomes of the cases whose value the split cannot read. Empty if there are none.
std::string unknownRemark(const Classroom& room, const Split& split, const Cases& cases);

}  // namespace coppice::teach
