#include "core/split/grouping.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

std::vector<double> knownCounts(const ValueTally& values) {
    std::vector<double> known(values.counts.width());
    for (int value = 0; value < values.size(); ++value) addTo(known, values.counts[value]);
    return known;
}

// Pure values of one class start as one group. So do neighbours by commonest class and its share, if there are too
// many.
std::vector<int> firstGroups(const ValueTally& values) {
    std::vector<std::pair<std::ptrdiff_t, double>> leanings(values.size());
    for (int value = 0; value < values.size(); ++value) {
        const Counts counts = values.counts[value];
        const auto commonest = std::ranges::max_element(counts);
        leanings[value] = {commonest - counts.begin(), *commonest / weightOf(counts)};
    }
    std::vector<int> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int value) { return leanings[value]; });
    std::vector<int> groups(values.size());
    int last = 0;
    for (int i = 1; i < values.size(); ++i) {
        const auto& leaning = leanings[order[i]];
        if (leaning.second < 1 || leaning != leanings[order[i - 1]]) ++last;
        groups[order[i]] = last;
    }
    if (last >= kMostGroupsMerged) {
        for (int& group : groups) group = static_cast<int>(std::int64_t{group} * kMostGroupsMerged / (last + 1));
    }
    return groups;
}

// For each number of groups, the bits that name one way to divide so many values into them: Stirling's numbers.
std::vector<double> logPartitions(int values) {
    std::vector<double> ways(values + 1);
    ways[0] = 1;
    for (int added = 0; added < values; ++added) {
        for (int groups = added + 1; groups > 0; --groups) ways[groups] = groups * ways[groups] + ways[groups - 1];
        ways[0] = 0;
    }
    for (double& count : ways) count = std::log2(std::max(count, 1.0));
    return ways;
}

class Merger {
public:
    Merger(const Scoring& scoring, const ValueTally& values)
        : least_(scoring.least),
          weight_(weightOf(scoring.counts)),
          groupOf_(firstGroups(values)),
          size_(std::ranges::max(groupOf_) + 1),
          counts_(size_, values.counts.width()),
          own_(size_),
          changes_(size_ * size_),
          live_(size_) {
        for (int value = 0; value < values.size(); ++value) addTo(counts_[groupOf_[value]], values.counts[value]);
        std::iota(live_.begin(), live_.end(), 0);
        now_ = {entropyOf(knownCounts(values)), splitBits(weightOf(values.unknown), weight_), 0};
        for (const int group : live_) {
            own_[group] = figuresOf(counts_[group]);
            now_ = now_ + own_[group];
            for (int other = 0; other < group; ++other) measure(other, group);
        }
    }

    std::vector<int> groups(bool toTwo) && {
        while (live_.size() > 2) {
            const auto [first, second] = bestPair([](const Figures& next) { return next.ratio(); });
            const Figures next = now_ + changes_[first * size_ + second];
            if (!toTwo && now_.large >= 2 && next.ratio() <= now_.ratio() + 1e-5) break;
            now_ = next;
            merge(first, second);
        }
        return std::move(groupOf_);
    }

    // Merges the pair that loses least gain until two groups remain, and keeps the stage with the best ratio.
    Grouping subsets(bool isCharged) && {
        const auto partitions = logPartitions(size_);
        Grouping best{groupOf_};
        for (double greatest = -HUGE_VAL; live_.size() >= 2;) {
            const double charge = isCharged ? partitions[live_.size()] : 0;
            if (const double ratio = (now_ - Figures{charge}).ratio(); now_.large >= 2 && ratio > greatest + 1e-12) {
                greatest = ratio;
                best = {groupOf_, charge};
            }
            const auto [first, second] = bestPair([](const Figures& next) { return next.gain; });
            now_ = now_ + changes_[first * size_ + second];
            merge(first, second);
        }
        return best;
    }

private:
    struct Figures {
        double gain = 0;
        double bits = 0;
        int large = 0;  // groups that have the least weight

        double ratio() const { return bits > 0 ? gain / bits : 0; }
        Figures operator+(const Figures& other) const {
            return {gain + other.gain, bits + other.bits, large + other.large};
        }
        Figures operator-(const Figures& other) const {
            return {gain - other.gain, bits - other.bits, large - other.large};
        }
    };

    Figures figuresOf(Counts group) const {
        const double weight = weightOf(group);
        return {-entropyOf(group), splitBits(weight, weight_), weight >= least_ ? 1 : 0};
    }

    void measure(int first, int second) {
        joined_.assign(counts_[first].begin(), counts_[first].end());
        addTo(joined_, counts_[second]);
        changes_[first * size_ + second] = figuresOf(joined_) - own_[first] - own_[second];
    }

    // A merge that leaves two large groups comes before one that does not.
    template <typename Merit>
    std::pair<int, int> bestPair(const Merit& merit) const {
        std::pair<int, int> best;
        std::pair greatest(-1, 0.0);
        for (auto first = live_.begin(); first != live_.end(); ++first) {
            for (auto second = first + 1; second != live_.end(); ++second) {
                const Figures next = now_ + changes_[*first * size_ + *second];
                const int large = std::min(next.large, 2);
                if (std::pair(large, merit(next) - 1e-12) <= greatest) continue;
                greatest = {large, merit(next)};
                best = {*first, *second};
            }
        }
        return best;
    }

    void merge(int kept, int gone) {
        addTo(counts_[kept], counts_[gone]);
        own_[kept] = figuresOf(counts_[kept]);
        std::erase(live_, gone);
        std::ranges::replace(groupOf_, gone, kept);
        for (const int other : live_) {
            if (other != kept) measure(std::min(other, kept), std::max(other, kept));
        }
    }

    double least_;
    double weight_;
    std::vector<int> groupOf_;
    int size_;
    NodeCounts counts_;
    std::vector<Figures> own_;
    std::vector<Figures> changes_;  // that merging each pair would make
    std::vector<int> live_;
    Figures now_;
    std::vector<double> joined_;
};

// A group for each value that keeps classes together as well as the best one does, and one for the rest.
std::vector<int> gid3Groups(const Scoring& scoring, const ValueTally& values) {
    const std::vector<double> known = knownCounts(values);
    const double weight = weightOf(scoring.counts);
    const double unsplit = entropyOf(known);
    const double unknownBits = splitBits(weightOf(values.unknown), weight);
    std::vector<double> tears(values.size());
    std::vector<double> rest(known.size());
    double bestRatio = -1;
    double bestTear = 0;
    for (int value = 0; value < values.size(); ++value) {
        const Counts own = values.counts[value];
        for (std::size_t k = 0; k < known.size(); ++k) {
            rest[k] = std::max(known[k] - own[k], 0.0);
            if (own[k] > 0) tears[value] += own[k] * own[k] / known[k];
        }
        tears[value] /= weightOf(own);
        const double bits = splitBits(weightOf(own), weight) + splitBits(weightOf(rest), weight) + unknownBits;
        const double ratio = bits > 0 ? (unsplit - entropyOf(own) - entropyOf(rest)) / bits : 0;
        if (ratio <= bestRatio + 1e-12) continue;
        bestRatio = ratio;
        bestTear = tears[value];
    }
    std::vector<int> groups(values.size());
    for (int value = 0; value < values.size(); ++value)
        groups[value] = tears[value] >= bestTear - 1e-12 ? value + 1 : 0;
    return groups;
}

}  // namespace

Grouping groupingOf(const Scoring& scoring, const ValueTally& values) {
    const SplitOptions& options = scoring.options;
    if (options.nominalTests == NominalTests::Gid3) return {gid3Groups(scoring, values)};
    // The charge is in bits, which only entropy is.
    const bool isInBits = options.criterion == Criterion::Gain || options.criterion == Criterion::GainRatio;
    if (options.nominalTests == NominalTests::Subsets) return Merger(scoring, values).subsets(isInBits);
    return {Merger(scoring, values).groups(options.nominalTests == NominalTests::MergedToTwo)};
}

}  // namespace coppice
