#include <numeric>

#include "core/base/batches.h"
#include "core/split/kernels.h"
#include "core/split/sorted_cases.h"

// The members of SortedCases that move cases from a node to its branches.
namespace coppice {
namespace {

// This thread's room for a list while its place is rewritten.
SortedList spareList(std::uint32_t size) {
    static thread_local Buffer<std::uint32_t> memory;
    const std::size_t length = size + kListPadding;
    if (memory.size() < 2 * length) memory = Buffer<std::uint32_t>(2 * length);
    return {memory.data(), memory.data() + length, size};
}

template <typename Value>
void permute(Buffer<Value>& values, Slot begin, std::span<const Slot> destinations) {
    const Buffer<Value> before(values.begin() + begin, values.begin() + begin + std::ssize(destinations));
    for (std::size_t i = 0; i < before.size(); ++i) values[destinations[i]] = before[i];
}

}  // namespace

SortedCases::Parts SortedCases::divide(const Split& split, std::span<const int> taken,
                                       const std::vector<bool>& isWanted) && {
    if (std::ranges::find(isWanted, true) == isWanted.end()) return Parts(isWanted.size());
    if (isWanted.size() == 2 && (split.shares.empty() || std::ranges::find(taken, kEveryBranch) == taken.end())) {
        return divideInTwo(taken, isWanted);
    }
    Parts parts = makeRoom(split.shares, taken, isWanted);
    scatter(split.shares, taken, parts);
    return parts;
}

SortedCases SortedCases::copied() const {
    SortedCases copy(std::make_shared<Store>(store_->inputs, size_), 0, size_, isWeighted_);
    std::copy_n(&store_->rows[begin_], size_, copy.store_->rows.data());
    std::copy_n(&store_->labels[begin_], size_, copy.store_->labels.data());
    if (isWeighted_) std::copy_n(&store_->weights[begin_], size_, copy.store_->weights.data());
    for (int input = 0; input < inputs().size(); ++input) {
        const SortedList from = list(input);
        const SortedList to = copy.list(input);
        std::copy_n(from.keys, size_, to.keys);
        if (begin_ == 0) {
            std::copy_n(from.slots, size_, to.slots);
        } else {
            std::transform(from.slots, from.slots + size_, to.slots,
                           [first = begin_](Slot slot) { return slot - first; });
        }
    }
    return copy;
}

SortedCases SortedCases::withoutFold(std::span<const int> foldOfCase, int fold) const {
    Buffer<int> taken(size_);
    std::ranges::transform(foldOfCase, taken.begin(), [&](int own) { return own == fold ? 1 : 0; });
    return *copied().divideInTwo(taken, {true, false})[0];
}

SortedCases SortedCases::reweighted(std::span<const double> weights) const {
    Buffer<int> isLeftOut(size_);
    std::ranges::transform(weights, isLeftOut.begin(), [](double own) { return own > 0 ? 0 : 1; });
    SortedCases copy = withoutFold(isLeftOut, 1);
    std::ranges::copy_if(weights, copy.store_->weights.begin(), [](double own) { return own > 0; });
    copy.isWeighted_ = std::ranges::any_of(weights, [](double own) { return own > 0 && own != 1; });
    return copy;
}

SortedCases::Parts SortedCases::divideInTwo(std::span<const int> taken, const std::vector<bool>& isWanted) {
    const auto secondSize = static_cast<std::uint32_t>(std::reduce(taken.begin(), taken.end()));
    const Slot middle = begin_ + size_ - secondSize;
    const std::span<Slot> destinations(store_->destinations.data() + begin_, size_);
    for (Slot i = 0, second = 0; i < size_; ++i) {
        const Slot first = begin_ + i - second;
        destinations[i] = first + taken[i] * (middle + second - first);
        second += taken[i];
    }
    permute(store_->rows, begin_, destinations);
    permute(store_->labels, begin_, destinations);
    if (isWeighted_) permute(store_->weights, begin_, destinations);

    inputs().forGroups(size_, [&](int, int first, int end) {
        const SortedList spare = spareList(secondSize);
        for (int input = first; input < end; ++input) {
            if (!isConstant(list(input), inputs().format())) {
                kernels::partition(list(input), store_->destinations.data(), middle, spare);
            }
        }
    });

    Parts parts(2);
    if (isWanted[0]) parts[0] = SortedCases(store_, begin_, middle - begin_, isWeighted_);
    if (isWanted[1]) parts[1] = SortedCases(store_, middle, secondSize, isWeighted_);
    return parts;
}

// Finds each wanted part a place: in this node's own slots while they last, largest first, else in a new store.
SortedCases::Parts SortedCases::makeRoom(std::span<const double> shares, std::span<const int> taken,
                                         const std::vector<bool>& isWanted) const {
    std::vector<std::uint32_t> sizes(isWanted.size());
    std::uint32_t divided = 0;
    for (const int branch : taken) ++(branch == kEveryBranch ? divided : sizes[branch]);
    std::vector<int> wanted;
    for (int branch = 0; branch < std::ssize(isWanted); ++branch) {
        if (!isWanted[branch]) continue;
        wanted.push_back(branch);
        if (divided > 0 && shares[branch] > 0) sizes[branch] += divided;
    }
    std::ranges::sort(wanted, {}, [&](int branch) { return std::pair(size_ - sizes[branch], branch); });

    Parts parts(isWanted.size());
    const bool weighted = isWeighted_ || divided > 0;
    std::uint32_t used = 0;
    for (const int branch : wanted) {
        if (used + sizes[branch] <= size_) {
            parts[branch] = SortedCases(store_, begin_ + used, sizes[branch], weighted);
            used += sizes[branch];
        } else {
            parts[branch] =
                SortedCases(std::make_shared<Store>(store_->inputs, sizes[branch]), 0, sizes[branch], weighted);
        }
    }
    return parts;
}

// Where each case goes. The wanted parts are laid end to end in a spare list, and the other cases after them.
struct SortedCases::Moves {
    struct Move {
        int part;   // or kEveryBranch
        Slot slot;  // for a divided case, how far before the end of each part it lies
    };

    std::vector<const SortedCases*> parts;
    std::vector<std::uint32_t> starts;  // of each part in the spare list, and then of the rest
    std::vector<int> sharing;           // the parts that divided cases enter
    Buffer<Move> ofCase;
    std::uint32_t spareSize = 0;
};

// Moves the cases' rows, classes and weights. In each part, whole cases come first and divided ones last.
SortedCases::Moves SortedCases::moveCases(std::span<const double> shares, std::span<const int> taken,
                                          const Parts& parts) const {
    Moves moves{.starts = {0}, .ofCase = Buffer<Moves::Move>(size_)};
    const auto rest = static_cast<int>(std::ranges::count_if(parts, [](const auto& part) { return part.has_value(); }));
    std::vector<int> partOfBranch(parts.size(), rest);
    std::vector<Slot> next;
    std::vector<double> shareOfPart;
    for (std::size_t branch = 0; branch < parts.size(); ++branch) {
        if (!parts[branch]) continue;
        partOfBranch[branch] = static_cast<int>(moves.parts.size());
        moves.parts.push_back(&*parts[branch]);
        moves.starts.push_back(moves.starts.back() + parts[branch]->size_);
        next.push_back(parts[branch]->begin_);
        shareOfPart.push_back(shares.empty() ? 0 : shares[branch]);
        if (shareOfPart.back() > 0) moves.sharing.push_back(partOfBranch[branch]);
    }
    moves.spareSize = moves.starts.back();

    const Buffer<Row> rowsBefore(rows().begin(), rows().end());
    const Buffer<Code> labelsBefore(store_->labels.begin() + begin_, store_->labels.begin() + begin_ + size_);
    Buffer<double> weightsBefore(size_);
    for (Slot i = 0; i < size_; ++i) weightsBefore[i] = weight(begin_ + i);
    const auto put = [&](int part, Slot slot, std::uint32_t i, double share) {
        Store& store = *moves.parts[part]->store_;
        store.rows[slot] = rowsBefore[i];
        store.labels[slot] = labelsBefore[i];
        if (moves.parts[part]->isWeighted_) store.weights[slot] = weightsBefore[i] * share;
    };
    for (std::uint32_t i = 0, divided = 0; i < size_; ++i) {
        if (taken[i] == kEveryBranch) {
            moves.ofCase[i] = {kEveryBranch, ++divided};
            for (const int part : moves.sharing) put(part, moves.parts[part]->end() - divided, i, shareOfPart[part]);
        } else if (const int part = partOfBranch[taken[i]]; part != rest) {
            moves.ofCase[i] = {part, next[part]};
            put(part, next[part]++, i, 1);
        } else {
            moves.ofCase[i] = {rest, 0};
            ++moves.spareSize;
        }
    }
    return moves;
}

void SortedCases::moveList(int input, const Moves& moves, std::span<std::uint32_t> next) const {
    const SortedList from = list(input);
    if (isConstant(from, inputs().format())) {
        for (const SortedCases* part : moves.parts) {
            if (part->store_ != store_) std::fill_n(part->list(input).keys, part->size_, 0);
        }
        return;
    }
    const SortedList spare = spareList(moves.spareSize);
    std::ranges::copy(moves.starts, next.begin());
    const auto append = [&](int part, Key key, Slot slot) {
        const std::uint32_t place = next[part]++;
        spare.keys[place] = key;
        spare.slots[place] = slot;
    };
    const Slot begin = begin_;
    const auto moveAt = [&](std::size_t i) { return moves.ofCase[from.slots[i] - begin]; };
    inBatches(0, from.size, moveAt, [&](std::size_t i, Moves::Move move) {
        if (move.part != kEveryBranch) [[likely]] {
            append(move.part, from.keys[i], move.slot);
        } else {
            for (const int part : moves.sharing) append(part, from.keys[i], moves.parts[part]->end() - move.slot);
        }
    });
    for (std::size_t part = 0; part < moves.parts.size(); ++part) {
        const SortedList to = moves.parts[part]->list(input);
        std::copy_n(spare.keys + moves.starts[part], to.size, to.keys);
        std::copy_n(spare.slots + moves.starts[part], to.size, to.slots);
    }
}

void SortedCases::scatter(std::span<const double> shares, std::span<const int> taken, const Parts& parts) const {
    const Moves moves = moveCases(shares, taken, parts);
    inputs().forGroups(size_, [&](int, int first, int end) {
        std::vector<std::uint32_t> next(moves.starts.size());
        for (int input = first; input < end; ++input) moveList(input, moves, next);
    });
}

}  // namespace coppice
