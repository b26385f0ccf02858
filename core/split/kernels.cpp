#include "core/split/kernels.h"

#include <array>

#include "core/base/batches.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/split/kernels.cpp"
#include <hwy/foreach_target.h>
// This comes after foreach_target.h, which includes the present file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace coppice::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// For each set of up to eight lanes, their indices. Highway 1.0's Compress would do this, but g++ copies its table
// to the stack on every call.
constexpr auto kLanesInSet = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (int set = 0; set < 256; ++set) {
        for (int lane = 0, count = 0; lane < 8; ++lane) {
            if ((set >> lane & 1) != 0) table[set][count++] = lane;
        }
    }
    return table;
}();

// The number of places below `size` at which `holds`, given the first place of a vector, is true.
template <typename Predicate>
HWY_INLINE std::uint32_t countWhere(std::uint32_t size, const Predicate& holds) {
    const hn::ScalableTag<Key> d;
    std::size_t count = 0;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) < size; i += hn::Lanes(d)) count += hn::CountTrue(d, holds(i));
    return static_cast<std::uint32_t>(count + hn::CountTrue(d, hn::And(holds(i), hn::FirstN(d, size - i))));
}

void countLabels(const Key* keys, std::uint32_t size, Key classMask, std::span<const Code> labels,
                 std::int64_t* counts) {
    const hn::ScalableTag<Key> d;
    const auto mask = hn::Set(d, classMask);
    std::uint32_t rest = size;
    for (std::size_t k = 1; k < labels.size(); ++k) {
        const auto label = hn::Set(d, static_cast<Key>(labels[k]));
        const auto count = countWhere(
            size, [&](std::size_t i) HWY_ATTR { return hn::Eq(hn::And(hn::LoadU(d, keys + i), mask), label); });
        counts[k] = count;
        rest -= count;
    }
    counts[0] = rest;
}

std::uint32_t countSteps(const Key* keys, std::uint32_t size, Key classMask) {
    const hn::ScalableTag<Key> d;
    const auto mask = hn::Set(d, classMask);
    return size - countWhere(size, [&](std::size_t i) HWY_ATTR {
               return hn::Eq(hn::Or(hn::LoadU(d, keys + i), mask), hn::Or(hn::LoadU(d, keys + i + 1), mask));
           });
}

void partition(const SortedList& list, const Slot* destination, Slot middle, const SortedList& spare) {
    // Signed lanes, which every instruction set can compare.
    const hn::CappedTag<std::int32_t, 8> d;
    const auto lanes = [](auto* entries) { return reinterpret_cast<std::int32_t*>(entries); };
    std::int32_t* const keys = lanes(list.keys);
    std::int32_t* const slots = lanes(list.slots);
    std::int32_t* const spareKeys = lanes(spare.keys);
    std::int32_t* const spareSlots = lanes(spare.slots);

    const auto limit = static_cast<std::int32_t>(middle);
    const std::size_t size = list.size;

    // A pass of its own keeps many lookups under way at once.
    inBatches(
        0, size, [=](std::size_t i) { return destination[slots[i]]; },
        [=](std::size_t i, Slot slot) { slots[i] = static_cast<std::int32_t>(slot); });

    std::size_t front = 0;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) {
        const auto key = hn::LoadU(d, keys + i);
        const auto slot = hn::LoadU(d, slots + i);
        std::array<std::uint8_t, 8> toFront{};
        const auto isFront = hn::Lt(slot, hn::Set(d, limit));
        hn::StoreMaskBits(d, isFront, toFront.data());
        const auto frontLanes = hn::SetTableIndices(d, kLanesInSet[toFront[0]].data());
        const auto backLanes = hn::SetTableIndices(d, kLanesInSet[toFront[0] ^ ((1U << hn::Lanes(d)) - 1)].data());
        hn::StoreU(hn::TableLookupLanes(key, backLanes), d, spareKeys + (i - front));
        hn::StoreU(hn::TableLookupLanes(slot, backLanes), d, spareSlots + (i - front));
        hn::StoreU(hn::TableLookupLanes(key, frontLanes), d, keys + front);
        hn::StoreU(hn::TableLookupLanes(slot, frontLanes), d, slots + front);
        front += hn::CountTrue(d, isFront);
    }
    for (; i < size; ++i) {
        const std::int32_t key = keys[i];
        const std::int32_t slot = slots[i];
        spareKeys[i - front] = keys[front] = key;
        spareSlots[i - front] = slots[front] = slot;
        front += slot < limit ? 1 : 0;
    }
    std::copy_n(spareKeys, size - front, keys + front);
    std::copy_n(spareSlots, size - front, slots + front);
}

}  // namespace coppice::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::kernels {

HWY_EXPORT(countLabels);
HWY_EXPORT(countSteps);
HWY_EXPORT(partition);

void countLabels(const Key* keys, std::uint32_t size, Key classMask, std::span<const Code> labels,
                 std::int64_t* counts) {
    HWY_DYNAMIC_DISPATCH(countLabels)(keys, size, classMask, labels, counts);
}

std::uint32_t countSteps(const Key* keys, std::uint32_t size, Key classMask) {
    return HWY_DYNAMIC_DISPATCH(countSteps)(keys, size, classMask);
}

void partition(const SortedList& list, const Slot* destination, Slot middle, const SortedList& spare) {
    HWY_DYNAMIC_DISPATCH(partition)(list, destination, middle, spare);
}

}  // namespace coppice::kernels
#endif
