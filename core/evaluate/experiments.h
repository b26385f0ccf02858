#pragma once

#include "core/evaluate/yardstick.h"

// How a method fares with fewer cases, with noise, and with unknown values.
namespace coppice {

// A method's loss as one thing is varied.
struct Sweep {
    struct Line {
        std::string name;
        std::string_view key;       // for programs
        std::vector<Level> levels;  // one for each step

        bool operator==(const Line&) const = default;
    };

    std::string title;
    std::string basis;
    Plot::Axis varied;
    std::vector<double> steps;
    Yardstick yardstick;
    std::vector<Line> lines;  // the first is the main one, whose sizes are given
    std::optional<Level> guessing;
    std::string summary;
};

// Learns from ever more of each division's kept cases, each sample within the next, and tests on its held-out ones.
// The lines are "unseen" and "training".
Sweep learningCurve(const Table& table, const Divisions& divisions, const Method& method, const Job& job = {});

// Quinlan's experiments. Each division is one run.
struct Spoiling {
    enum class Kind { Noise, Unknowns };

    Kind kind = Kind::Noise;
    std::optional<int> attribute;  // an input or, for noise, the target. By default, all the inputs
    std::vector<double> chances{0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1};
    // Whether to learn from one spoiled copy of all the cases and test on another, as suits a table that lists every
    // possible case. Otherwise the test is on held-out ones.
    bool testsSameCases = false;

    bool operator==(const Spoiling&) const = default;
};
constexpr int kMostChances = 101;

// Holdouts of 30%: twenty, or fewer for a large table.
Scheme usualRuns(std::size_t cases);

// The lines are "spoiled" (both the training and the test cases), "spoiled_test" and "spoiled_training".
// Throws Error for an attribute or chances that cannot be used.
Sweep spoilingSweep(const Table& table, const Divisions& divisions, const Method& method, const Spoiling& spoiling,
                    const Job& job = {});

Findings findingsOf(const Sweep& sweep);

}  // namespace coppice
