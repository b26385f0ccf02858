#include "core/data/folds.h"

#include <algorithm>
#include <random>

#include "core/data/variants.h"

namespace coppice {
namespace {

// Places in `cases`, grouped by class and shuffled within each.
std::vector<std::uint32_t> shuffledByClass(const Table& table, const Cases& cases, std::uint64_t seed) {
    const bool isOneGroup = table.schema().predictsNumber();
    const auto classes = table.column(table.schema().target()).codes();
    std::vector<std::vector<std::uint32_t>> groups(isOneGroup ? 1 : table.schema().classCount());
    // Classes come as they first appear, so that giving them a hierarchy or an order deals the cases as before.
    std::vector<Code> appearance;
    // std::shuffle differs between standard libraries; the engine's output does not.
    std::mt19937_64 random(seed);
    for (std::uint32_t place = 0; place < cases.size(); ++place) {
        const Code label = isOneGroup ? 0 : classes[cases.rows[place]];
        auto& group = groups[label];
        if (group.empty()) appearance.push_back(label);
        group.push_back(place);
        std::swap(group.back(), group[random() % group.size()]);
    }
    std::vector<std::uint32_t> order;
    order.reserve(cases.size());
    for (const Code label : appearance) order.insert(order.end(), groups[label].begin(), groups[label].end());
    return order;
}

// Gives each case a number, in the order of shuffledByClass(). The variants of one case get the same.
template <typename Next>
std::vector<int> dealtInTurn(const Table& table, const Cases& cases, std::uint64_t seed, Next next) {
    std::vector<int> ofCase(cases.size());
    if (table.variants() == nullptr) {
        for (const auto place : shuffledByClass(table, cases, seed)) ofCase[place] = next();
        return ofCase;
    }
    const Cases whole = wholeCases(table, cases);
    std::vector<int> ofRow(table.whole().rowCount());
    for (const auto place : shuffledByClass(table, whole, seed)) ofRow[whole.rows[place]] = next();
    std::ranges::transform(cases.rows, ofCase.begin(), [&](Row row) { return ofRow[table.wholeRow(row)]; });
    return ofCase;
}

}  // namespace

std::vector<int> stratifiedFolds(const Table& table, const Cases& cases, int folds, std::uint64_t seed) {
    return dealtInTurn(table, cases, seed, [folds, dealt = 0]() mutable { return dealt++ % folds; });
}

Division divideByFold(const Cases& cases, std::span<const int> foldOfCase, int heldOutFold) {
    Division division;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        (foldOfCase[i] == heldOutFold ? division.heldOut : division.kept).add(cases.rows[i], cases.weight(i));
    }
    return division;
}

Division holdOut(const Table& table, const Cases& cases, double share, std::uint64_t seed) {
    const auto isHeld = [share, dealt = 0.0]() mutable {
        ++dealt;
        return std::llround(dealt * share) > std::llround((dealt - 1) * share) ? 1 : 0;
    };
    return divideByFold(cases, dealtInTurn(table, cases, seed, isHeld), 1);
}

Cases atMost(const Table& table, const Cases& cases, std::size_t most, std::uint64_t seed) {
    if (cases.size() <= most) return cases;
    return holdOut(table, cases, 1 - static_cast<double>(most) / static_cast<double>(cases.size()), seed).kept;
}

}  // namespace coppice
