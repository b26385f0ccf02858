#pragma once

#include <cstdint>
#include <vector>

#include "core/learn/options.h"

namespace coppice {

// Chance that belongs to one member or node, so that no result depends on the order in which they are grown.
// It is SplitMix64, which is the same on every platform and costs nothing to start.
class Chance {
public:
    explicit Chance(std::uint64_t seed) : state_(seed) {}

    Chance part(int number) const { return Chance(Chance(state_ ^ Chance(number).next()).next()); }
    std::uint64_t next() { return scrambled(state_ += kStep); }
    // From 0 to count - 1.
    std::size_t below(std::size_t count) { return (next() >> 32) * count >> 32; }

    // A number from 0 to 1 that depends on these alone.
    static double shareFor(std::uint64_t seed, std::uint64_t row, std::uint64_t node) {
        return static_cast<double>(scrambled(((seed << 32) + row) * kStep + node) >> 11) * 0x1p-53;
    }

private:
    static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
    static std::uint64_t scrambled(std::uint64_t bits);

    std::uint64_t state_;
};

// For each input, whether a node of an ensemble's member may test it. Empty if it may test all.
std::vector<bool> drawInputs(int inputs, const Options& options, Chance chance);

}  // namespace coppice
