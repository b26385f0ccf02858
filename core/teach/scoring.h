#pragma once

#include "core/split/weighing.h"
#include "core/teach/classroom.h"

// How the criterion scores a test, with the numbers filled in.
namespace coppice::teach {

// "gain ratio".
std::string_view scoreName(const Options& options);
// The score in general, before any numbers.
std::vector<Formula> definitions(const Options& options);
// The entropy or Gini impurity of some cases, under a name such as "sunny".
Formula impurityFormula(const Options& options, std::string_view name, std::span<const double> counts);
// "H 0.9710", for a card. Empty if the criterion has no impurity.
std::string impurityNote(const Options& options, std::span<const double> counts);

// A test's cases as the criterion counts them.
struct Tallied {
    NodeCounts branches;
    int branchCount = 0;
    std::vector<double> scored;  // the branches together
    double weight = 0;           // of the node, which is more if cases with unknown values are left out
};
Tallied tallied(const Classroom& room, const Split& split, const Cases& cases);

// From the branches' counts to the score.
std::vector<Formula> workingOf(const Classroom& room, const Weighed& test, const Tallied& tally);

// The columns of a table of tests, and one test's figures in them.
std::vector<std::string> scoreHeadings(const Options& options);
std::vector<std::string> scoreFigures(const Options& options, const Weighed& test, const Tallied& tally);

}  // namespace coppice::teach
