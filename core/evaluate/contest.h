#pragma once

#include "core/evaluate/t_test.h"
#include "core/evaluate/yardstick.h"

// Several methods, tested on the same divisions of the same cases.
namespace coppice {

struct Entrant {
    std::string name;
    std::string preset;  // that its options started from
    Options options;

    bool operator==(const Entrant&) const = default;
};

// Adds it to the list, numbered if its name is taken.
void enter(std::vector<Entrant>& entrants, Entrant entrant);

struct Standing {
    Entrant entrant;
    std::string refusal;  // why the method could not learn from these cases. It then has no trials
    std::vector<DivisionScore> trials;
    Level level;
    double seconds = 0;  // on the clock, for all the divisions

    bool ran() const { return !trials.empty(); }
    double accuracy() const;
};

// How one method did against another.
struct Margin {
    enum class Kind {
        Better,   // at the 5% level
        Worse,    // likewise
        Unclear,  // the difference may be chance
        Same,     // in every division
        Untested  // there is one division, or the same difference in all, so no spread to go by
    };

    Kind kind = Kind::Same;
    ResampledMean saving;  // in mean cost, division by division
};

struct Contest {
    Yardstick yardstick;
    Scheme scheme;
    std::size_t cases = 0;
    double testToTraining = 0;
    Level guessing;
    std::vector<Standing> standings;

    // Both must have run.
    Margin marginOf(int standing, int reference) const;
    // Of those that ran: the first, that with the least loss, and the smallest that is not clearly worse than it.
    std::optional<int> first() const;
    std::optional<int> best() const;
    std::optional<int> smallestNearBest() const;
};

// With no standings yet.
Contest emptyContest(const Table& table, const Divisions& divisions, const Costs& costs);
Standing standingOf(const Table& table, const Divisions& divisions, const Entrant& entrant, const Costs& costs,
                    const Job& job = {});

// A point for each standing that ran, and a row for each standing. The reference is one that ran, if any did.
Findings findingsOf(const Contest& contest, std::optional<int> reference);
// The test in a sentence or two, or why the method did not run.
std::string marginText(const Contest& contest, int standing, std::optional<int> reference);

}  // namespace coppice
