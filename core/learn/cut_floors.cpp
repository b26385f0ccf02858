#include "core/learn/cut_floors.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/split/threshold.h"

namespace coppice {
namespace {

// The impurity that a cut leaves with the unknown cases in its first branch, and in its second.
class CutScorer {
public:
    CutScorer(const Scoring& scoring, std::span<const Code> unknown)
        : scoring_(scoring), unknown_(scoring.counts.size()), first_(unknown_), second_(unknown_) {
        for (const Code label : unknown) ++unknown_[label];
    }

    std::array<double, 2> remaining(std::span<const Row> below) {
        const double inSecond = remaining(below, 0);
        return {weightOf(unknown_) > 0 ? remaining(below, 1) : inSecond, inSecond};
    }

private:
    double remaining(std::span<const Row> below, double unknownShare) {
        for (std::size_t k = 0; k < below.size(); ++k) {
            first_[k] = below[k] + unknownShare * unknown_[k];
            second_[k] = scoring_.counts[k] - first_[k];
        }
        const auto impurity = [&](Counts part) { return weightOf(part) > 0 ? scoring_.impurity(part) : 0; };
        return impurity(first_) + impurity(second_);
    }

    const Scoring& scoring_;
    std::vector<double> unknown_;
    std::vector<double> first_;
    std::vector<double> second_;
};

}  // namespace

CutFloors CutFloors::with(const Table& table, std::span<const Row> arrivals) const {
    const auto numbers = table.column(attribute_).numbers();
    const auto classes = table.classes();
    CutFloors grown(attribute_);
    grown.unknown_ = unknown_;
    std::vector<Rung> fresh;
    for (const Row row : arrivals) {
        if (std::isnan(numbers[row])) {
            grown.unknown_.push_back(classes[row]);
        } else {
            fresh.push_back({numbers[row], 0, classes[row]});
        }
    }
    std::ranges::sort(fresh, {}, [](const Rung& rung) { return rung.number; });

    // The cut after a new case divides the old ones as the cut before it does.
    grown.known_.resize(known_.size() + fresh.size());
    auto from = known_.begin();
    auto to = grown.known_.begin();
    for (Rung rung : fresh) {
        const auto above = std::ranges::upper_bound(from, known_.end(), rung.number, {}, &Rung::number);
        if (above != known_.begin()) rung.floor = above[-1].floor;
        to = std::copy(std::exchange(from, above), above, to);
        *to++ = rung;
    }
    std::copy(from, known_.end(), to);
    return grown;
}

bool CutFloors::confirm(const Split& split, AttributeType type, const Scoring& scoring, double limit) {
    const double cut = std::get<ThresholdTest>(split.test).cuts.front();
    const auto firstAbove =
        static_cast<std::size_t>(std::ranges::upper_bound(known_, cut, {}, &Rung::number) - known_.begin());
    if (firstAbove == 0 || firstAbove == known_.size()) return false;
    if (middleThreshold(type, known_[firstAbove - 1].number, known_[firstAbove].number) != cut) return false;
    // With no unknown cases to learn from, they take the heavier branch.
    if (unknown_.empty() && split.unknownBranch != (2 * firstAbove < known_.size() ? 1 : 0)) return false;

    CutScorer scorer(scoring, unknown_);
    std::vector<Row> below(scoring.counts.size());
    for (std::size_t i = 0; i < known_.size(); ++i) {
        Rung& rung = known_[i];
        ++below[rung.label];
        if (rung.floor > limit) [[likely]]
            continue;
        if (i + 1 < known_.size() && known_[i + 1].number == rung.number) continue;
        const auto remaining = scorer.remaining(below);
        const double least = std::ranges::min(remaining);
        rung.floor = std::nextafter(static_cast<float>(least), 0.0F);
        const bool isRival = i + 1 != firstAbove;
        if (isRival ? least <= limit : !unknown_.empty() && remaining[1 - split.unknownBranch] <= limit) return false;
    }
    return true;
}

}  // namespace coppice
