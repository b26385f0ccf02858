#pragma once

#include <string>
#include <vector>

#include "core/model/model.h"

// How far models that learned from different cases agree on what to ask first.
namespace coppice {

// The first split of a tree, those just below it, or the conditions of the three rules that decide the most cases.
enum class SplitLevel { First, Second, MainRules };

struct Sighting {
    SplitLevel level = SplitLevel::First;
    std::vector<int> attributes;  // none for a tree that does not split
    std::string wording;
    std::vector<double> cuts;
};

// Of one model. A tree shows each attribute at most once at each level.
struct Sightings {
    int trees = 0;  // 1 for a rule set
    std::vector<Sighting> seen;
};
Sightings topSplitsOf(const Model& model);

struct TopSplit {
    SplitLevel level = SplitLevel::First;
    std::string attribute;  // empty for no split
    int count = 0;
    int outOf = 0;     // trees or rule sets
    std::string form;  // "at 11.5 to 15.5", or "is A or B (7 of 9)"

    bool operator==(const TopSplit&) const = default;
};
// By level, and the commonest first.
std::vector<TopSplit> tallied(std::span<const Sightings> models, const Schema& schema);

}  // namespace coppice
