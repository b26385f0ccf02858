#include "core/split/gini_ceiling.h"

#include <algorithm>
#include <numeric>

#include "core/base/batches.h"

// Vectors whose length is known only at run time cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/split/gini_ceiling.cpp"
#include <hwy/foreach_target.h>
// This comes after foreach_target.h, which includes the present file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace coppice::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr float kRoomForReciprocal = 1.005F;  // the least exact has eight bits

using Wholes = hn::CappedTag<std::int32_t, 8>;
using Reals = hn::CappedTag<float, 8>;
using ClassWeights = std::array<std::int32_t, GiniCeiling::kMostClasses>;

// The running sums of the lanes, going on from `carried`, which then holds the last in every lane.
HWY_INLINE hn::Vec<Wholes> runningSums(hn::Vec<Wholes> lanes, hn::Vec<Wholes>& carried) {
#if HWY_TARGET == HWY_SCALAR
    return carried = hn::Add(carried, lanes);
#else
    const Wholes d;
    lanes = hn::Add(lanes, hn::ShiftLeftLanes<1>(d, lanes));
    lanes = hn::Add(lanes, hn::ShiftLeftLanes<2>(d, lanes));
    auto total = hn::Broadcast<3>(lanes);
#if HWY_CAP_GE256
    lanes = hn::Add(lanes, hn::ConcatLowerLower(d, total, hn::Zero(d)));
    total = hn::Add(total, hn::SwapAdjacentBlocks(total));
#endif
    lanes = hn::Add(lanes, carried);
    carried = hn::Add(carried, total);
    return lanes;
#endif
}

// A cut gains N / (left * right) times the squared deviations of the left class counts from their expected values.
// With two sides, the unknown cases are tried on the left as well.
template <int kClasses, int kSides>
float mostGain(const GiniCeiling::Scaled& node, const SortedList& list, const std::int32_t* weights,
               std::uint32_t known, const ClassWeights& totals, const ClassWeights& unknown) {
    const Wholes d;
    const Reals real;
    const auto sumOf = [](const ClassWeights& all) {
        return static_cast<float>(std::reduce(all.begin(), all.begin() + kClasses));
    };
    const float whole = sumOf(totals);
    const float unknownWeight = sumOf(unknown);
    std::array<float, kClasses> shares{};
    std::array<float, kClasses> unknownExcess{};
    for (int k = 0; k < kClasses; ++k) {
        shares[k] = static_cast<float>(totals[k]) / std::max(whole, 1.0F);
        unknownExcess[k] = static_cast<float>(unknown[k]) - shares[k] * unknownWeight;
    }

    const auto* keys = reinterpret_cast<const std::int32_t*>(list.keys);

    const auto classMask = hn::Set(d, static_cast<std::int32_t>(node.classMask));
    std::array<hn::Vec<Wholes>, kClasses> carried;
    carried.fill(hn::Zero(d));
    auto best = hn::Zero(real);
    for (std::size_t i = 0; i < known; i += hn::Lanes(d)) {
        const auto isCase = hn::FirstN(d, known - i);
        const auto key = hn::LoadU(d, keys + i);
        const auto weight = hn::LoadU(d, weights + i);
        const auto left = hn::ConvertTo(real, runningSums(weight, carried.back()));

        // The deviations sum to nothing, which gives that of the last class.
        std::array<hn::Vec<Reals>, kSides> squares;
        squares.fill(hn::Zero(real));
        auto last = hn::Zero(real);
        const auto addSquares = [&](hn::Vec<Reals> excess, int k) HWY_ATTR {
            squares[0] = hn::MulAdd(excess, excess, squares[0]);
            excess = hn::Add(excess, hn::Set(real, unknownExcess[k]));
            if constexpr (kSides == 2) squares[1] = hn::MulAdd(excess, excess, squares[1]);
        };
#pragma GCC unroll 8
        for (int k = 0; k + 1 < kClasses; ++k) {
            const auto isOwn = hn::Eq(hn::And(key, classMask), hn::Set(d, node.labels[k]));
            const auto own = hn::ConvertTo(real, runningSums(hn::IfThenElseZero(isOwn, weight), carried[k]));
            const auto excess = hn::NegMulAdd(hn::Set(real, shares[k]), left, own);
            last = hn::Sub(last, excess);
            addSquares(excess, k);
        }
        addSquares(last, kClasses - 1);

        const auto isTied = hn::Eq(hn::Or(key, classMask), hn::Or(hn::LoadU(d, keys + i + 1), classMask));
        const auto isCut = hn::RebindMask(real, hn::AndNot(isTied, isCase));
#pragma GCC unroll 2
        for (int side = 0; side < kSides; ++side) {
            const auto first = side == 0 ? left : hn::Add(left, hn::Set(real, unknownWeight));
            const auto second = hn::Sub(hn::Set(real, whole), first);
            const auto isAllowed = hn::And(isCut, hn::Ge(hn::Min(first, second), hn::Set(real, node.least)));
            best = hn::Max(
                best, hn::IfThenElseZero(isAllowed,
                                         hn::Mul(squares[side], hn::ApproximateReciprocal(hn::Mul(first, second)))));
        }
    }
    return hn::GetLane(hn::MaxOfLanes(real, best)) * whole * kRoomForReciprocal;
}

template <int kClasses = 2>
float mostGainFor(const GiniCeiling::Scaled& node, const SortedList& list, std::uint32_t known) {
    if constexpr (kClasses < GiniCeiling::kMostClasses) {
        if (node.labels.size() > kClasses) return mostGainFor<kClasses + 1>(node, list, known);
    }
    std::array<std::int32_t, GiniCeiling::kMostCases + 8> weights;
    inBatches(
        0, list.size,
        [all = node.weights.data(), first = node.firstSlot, slots = list.slots](std::size_t place) {
            return all[slots[place] - first];
        },
        [&](std::size_t place, std::int32_t weight) { weights[place] = weight; });
    std::fill_n(&weights[list.size], 8, 0);
    ClassWeights unknown{};
    for (std::uint32_t place = known; place < list.size; ++place) {
        const std::int32_t weight = weights[place];
        const auto label = static_cast<Code>(list.keys[place] & node.classMask);
#pragma GCC unroll 8
        for (int k = 0; k < kClasses; ++k) unknown[k] += weight & -static_cast<int>(label == node.labels[k]);
    }
    if (node.learnsBranch && known < list.size)
        return mostGain<kClasses, 2>(node, list, weights.data(), known, node.totals, unknown);
    ClassWeights totals = node.totals;
    for (int k = 0; k < kClasses; ++k) totals[k] -= unknown[k];
    return mostGain<kClasses, 1>(node, list, weights.data(), known, totals, unknown);
}

float mostScaledGain(const GiniCeiling::Scaled& node, const SortedList& list, std::uint32_t known) {
    return mostGainFor(node, list, known);
}

}  // namespace coppice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice {

HWY_EXPORT(mostScaledGain);

GiniCeiling::GiniCeiling(const SortedCases& cases, std::span<const Code> labels, std::span<const double> counts,
                         double least, bool learnsBranch)
    : format_(cases.inputs().format()),
      scaled_{.classMask = format_.classMask(),
              .labels = labels,
              .firstSlot = cases.firstSlot(),
              .weights = Buffer<std::int32_t>(cases.size()),
              .learnsBranch = learnsBranch},
      unit_(std::reduce(counts.begin(), counts.end()) / 0x1p30) {
    const double scale = 1 / unit_;
    const double* const weights = cases.weights();
    for (std::size_t i = 0; i < cases.size(); ++i)
        scaled_.weights[i] =
            static_cast<std::int32_t>(weights != nullptr ? weights[cases.firstSlot() + i] * scale : scale);
    for (std::size_t k = 0; k < labels.size(); ++k) scaled_.totals[k] = static_cast<std::int32_t>(counts[k] * scale);
    // A sum is out by less than 1 for each case, and by a few units in the last of a float's 24 places.
    // A gain is out by a small multiple of that.
    const double error = static_cast<double>(cases.size()) + 0x1p9;
    scaled_.least = static_cast<float>(std::max(least * scale - error, error));
    margin_ = 32 * error * unit_;
}

double GiniCeiling::of(const SortedList& list) const {
    if (isConstant(list, format_)) return -1;
    return HWY_DYNAMIC_DISPATCH(mostScaledGain)(scaled_, list, knownCount(list, format_)) * unit_ + margin_;
}

}  // namespace coppice
#endif
