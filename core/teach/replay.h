#pragma once

#include "core/split/weighing.h"
#include "core/teach/classroom.h"

namespace coppice::teach {

// What the grower saw at one node, and what it did.
struct Visit {
    enum class Stop { No, Empty, Pure, TooDeep, TooFew, NoTest, NoneGood };

    int place = kRoot;
    Path path;
    Cases cases;
    Stop stop = Stop::No;
    Weighing weighing;             // of many tests, only the best
    std::size_t testsWeighed = 0;  // all of them
    std::optional<int> winner;     // a place among the tests
    std::optional<int> used;       // the winner, or the class's choice
};

// Growth a node at a time, first branches first, by the grower's own split finder.
struct Replay {
    Tree tree;
    std::vector<Visit> visits;
    std::vector<int> turns;  // for each place, the number of its visit

    // The tree when so many nodes have been dealt with. Nodes have the ids that they have in the end.
    Tree after(int dealtWith) const;
    int turnOf(NodeId id) const { return turns[*tree.placeOf(id)]; }
};

Replay replayGrowth(const Classroom& room, const Job& job);

}  // namespace coppice::teach
