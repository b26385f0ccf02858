#pragma once

#include "core/evaluate/contest.h"
#include "core/project/project.h"

namespace coppice {

// A method that the user can choose to test.
struct MethodOffer {
    Entrant entrant;
    std::string help;
    bool isUsual = false;  // whether it is compared unless the user says otherwise

    bool operator==(const MethodOffer&) const = default;
};

// The current settings, then those of the project's models, then the presets. Equal settings are offered once, under a
// preset's name if they are one.
std::vector<MethodOffer> methodsOffered(const Project& project, const Recipe& current);

// The presets that are compared unless others are named. For numbers, those of them that can predict numbers.
std::vector<Entrant> usualPresets(const Schema& schema);
// Throws Error if there is none of that name.
Entrant presetEntrant(std::string_view name);

// ID3 that stops unless chi-square passes at 99%, as in Quinlan's experiments.
Entrant quinlansMethod();

}  // namespace coppice
