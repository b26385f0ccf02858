#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/model/tree.h"
#include "core/split/inputs.h"

namespace coppice {

// The cases at a node, with a list of them in the order of each input. They are sorted once;
// dividing them keeps the order, in the same memory wherever the parts fit.
class SortedCases {
public:
    SortedCases(std::shared_ptr<const Inputs> columns, const Cases& cases, const Job& job);

    const Inputs& inputs() const { return *store_->inputs; }
    const std::shared_ptr<const Inputs>& sharedInputs() const { return store_->inputs; }
    SortedList list(int input) const {
        const std::size_t start = store_->capacity * input + begin_;
        return {store_->keys.data() + start, store_->slots.data() + start, size_, store_->weights.data()};
    }

    Row row(Slot slot) const { return store_->rows[slot]; }
    std::span<const Row> rows() const { return {store_->rows.data() + begin_, size_}; }

    std::size_t size() const { return size_; }
    bool isWeighted() const { return isWeighted_; }
    Slot firstSlot() const { return begin_; }
    // By slot. The first is null unless the cases are weighted. The second is room for ScaledTargets.
    const double* weights() const { return isWeighted_ ? store_->weights.data() : nullptr; }
    double* offsets() const { return store_->offsets.data(); }
    std::vector<double> classCounts() const;
    // Calls visit(row, weight) for each case.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (Slot slot = begin_; slot < end(); ++slot) visit(row(slot), weight(slot));
    }

    // The branch that each case takes at a split; adds each branch's class counts to counts[firstChild + branch].
    Buffer<int> route(const Split& split, NodeCounts& counts, int firstChild) const;
    // The cases of each branch for which isWanted is true. This object is used up.
    std::vector<std::optional<SortedCases>> divide(const Split& split, std::span<const int> taken,
                                                   const std::vector<bool>& isWanted) &&;
    // A copy with memory of its own, which can be divided while this one is kept.
    SortedCases copied() const;
    // A copy without the cases whose fold, in the order of rows(), is this one.
    SortedCases withoutFold(std::span<const int> foldOfCase, int fold) const;
    // A copy with these weights, in the order of rows(), and without the cases that weigh nothing.
    SortedCases reweighted(std::span<const double> weights) const;

private:
    struct Store {
        Store(std::shared_ptr<const Inputs> from, std::size_t slotCount);

        std::shared_ptr<const Inputs> inputs;
        std::size_t capacity;
        Buffer<Row> rows;
        Buffer<Code> labels;
        Buffer<double> weights;  // written, and so paid for, only where cases are weighted
        Buffer<double> offsets;
        Buffer<Slot> destinations;  // where each case is going, while its node is divided
        Buffer<Key> keys;
        Buffer<Slot> slots;
    };
    struct Moves;
    using Parts = std::vector<std::optional<SortedCases>>;

    SortedCases(std::shared_ptr<Store> store, Slot begin, std::uint32_t size, bool isWeighted)
        : store_(std::move(store)), begin_(begin), size_(size), isWeighted_(isWeighted) {}

    Slot end() const { return begin_ + size_; }
    double weight(Slot slot) const { return isWeighted_ ? store_->weights[slot] : 1.0; }

    Parts divideInTwo(std::span<const int> taken, const std::vector<bool>& isWanted);
    Parts makeRoom(std::span<const double> shares, std::span<const int> taken, const std::vector<bool>& isWanted) const;
    void scatter(std::span<const double> shares, std::span<const int> taken, const Parts& parts) const;
    Moves moveCases(std::span<const double> shares, std::span<const int> taken, const Parts& parts) const;
    void moveList(int input, const Moves& moves, std::span<std::uint32_t> next) const;

    std::shared_ptr<Store> store_;
    Slot begin_ = 0;
    std::uint32_t size_ = 0;
    bool isWeighted_ = false;
};

}  // namespace coppice
