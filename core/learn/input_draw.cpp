#include "core/learn/input_draw.h"

#include <algorithm>
#include <cmath>

namespace coppice {

std::uint64_t Chance::scrambled(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

std::vector<bool> drawInputs(int inputs, const Options& options, Chance chance) {
    if (options.ensemble == Combining::None) return {};
    int wanted = std::max(1, static_cast<int>(std::ceil(options.attributeShare * inputs - 1e-9)));
    if (wanted >= inputs) return {};
    std::vector<bool> isDrawn(inputs);
    for (int input = 0; input < inputs; ++input) {
        isDrawn[input] = static_cast<int>(chance.below(inputs - input)) < wanted;
        if (isDrawn[input]) --wanted;
    }
    return isDrawn;
}

}  // namespace coppice
