#include "core/split/split_finder.h"

#include <hwy/contrib/sort/vqsort.h>

#include <numbers>
#include <numeric>

#include "core/data/moments.h"
#include "core/split/chi_square.h"
#include "core/split/judge.h"
#include "core/split/offers.h"
#include "core/split/tallies.h"
#include "core/split/threshold.h"

namespace coppice {
namespace {

// C4.5 takes two weights or scores this close as equal.
constexpr double kC45Tie = 1e-6;

// C4.5 gives a branch to every value, even one that no case at the node has.
void addEmptyBranches(Offer& offer, std::size_t valueCount) {
    auto& groups = std::get<GroupTest>(offer.test);
    std::vector<double> weights(valueCount);
    for (std::size_t i = 0; i < groups.values.size(); ++i) weights[groups.values[i]] = offer.branchWeights[i];
    if (offer.unknownBranch == std::ssize(groups.values)) {
        weights.push_back(offer.branchWeights.back());
        offer.unknownBranch = valueCount;
    } else if (offer.unknownBranch) {
        offer.unknownBranch = groups.values[*offer.unknownBranch];
    }
    offer.branchWeights = std::move(weights);
    groups.outcomes.resize(valueCount);
    std::iota(groups.outcomes.begin(), groups.outcomes.end(), 0);
    groups.values = groups.outcomes;
}

// The split information, times the node's weight. Divided cases count as one more branch.
double informationOf(const Offer& offer, double weight) {
    double information = splitBits(weight - weightOf(offer.branchWeights), weight);
    for (const double part : offer.branchWeights) information += splitBits(part, weight);
    return information;
}

}  // namespace

SplitFinder::SplitFinder(const NodeCases& root, const SplitOptions& options, Job job)
    : options_(options),
      job_(std::move(job)),
      predictsNumber_(root.inputs().predictsNumber()),
      isAveraged_(root.inputs().size(), true),
      trainingRows_(root.rows()),
      trainingValues_(root.inputs().size()) {
    if (!options.c45Guards) return;
    for (int input = 0; input < root.inputs().size(); ++input) {
        const Attribute& about = root.inputs().about(input);
        if (about.hasRuns() || about.isSet()) continue;
        const auto values = static_cast<double>(about.values.size());
        isAveraged_[input] = values < 0.3 * static_cast<double>(root.size()) - kC45Tie;
    }
    if (std::ranges::count(isAveraged_, true) == 0) isAveraged_.flip();
}

bool SplitFinder::maySplit(std::span<const double> classCounts) const {
    const double weight = weightOf(classCounts);
    if (weight < std::max(2 * options_.minLeaf, options_.minSplit) - kC45Tie) return false;
    if (predictsNumber_) return Moments::in(classCounts).varies();
    return weight - std::ranges::max(classCounts) > (options_.c45Guards ? kC45Tie : 0);
}

double SplitFinder::impurity(std::span<const double> classCounts) const {
    return predictsNumber_ ? Moments::in(classCounts).squaredError() : Scoring{options_}.impurity(classCounts);
}

// A fall in variance is large or small only beside the variance.
double SplitFinder::unitOfScores(std::span<const double> classCounts) const {
    return predictsNumber_ ? impurity(classCounts) / weightOf(classCounts) : 1;
}

std::optional<Split> SplitFinder::best(const NodeCases& cases, std::span<const double> classCounts,
                                       const std::vector<bool>& isTried) const {
    const bool byRatio = options_.criterion == Criterion::GainRatio;
    const bool weighsAll = byRatio || !allowsBounds(options_) || options_.stopLevel > 0;
    auto offers =
        findOffers(cases, classCounts, options_, weighsAll ? Wanted::FromEveryInput : Wanted::MostGain, job_, isTried);
    if (options_.stopLevel > 0) dropInsignificant(offers, cases);
    if (offers.empty()) return std::nullopt;
    Offer* chosen = offers.data();
    if (weighsAll) chosen = byRatio ? bestByRatio(offers, weightOf(classCounts)) : bestByScore(offers, classCounts);
    if (chosen == nullptr || !gainsEnough(*chosen, classCounts)) return std::nullopt;
    return splitFrom(std::move(*chosen), cases.inputs());
}

std::vector<Candidate> SplitFinder::ranked(const NodeCases& cases, std::span<const double> classCounts) const {
    std::vector<Candidate> candidates;
    for (Offer& offer : findOffers(cases, classCounts, options_, Wanted::FromEveryInput, job_)) {
        const double own = std::max(score(offer, classCounts), 0.0);
        candidates.push_back({splitFrom(std::move(offer), cases.inputs()), own});
    }
    // Scores that differ only by rounding keep the order of the columns.
    std::ranges::stable_sort(candidates, std::greater(), [unit = unitOfScores(classCounts)](const Candidate& each) {
        return std::round(each.score / unit * 1e11);
    });
    return candidates;
}

Weighing SplitFinder::weighed(const NodeCases& cases, std::span<const double> classCounts) const {
    const double weight = weightOf(classCounts);
    const auto offers = findOffers(cases, classCounts, options_, Wanted::FromEveryInput, job_);
    auto significant = offers;
    if (options_.stopLevel > 0) dropInsignificant(significant, cases);
    std::optional<double> average;
    if (options_.criterion == Criterion::GainRatio) average = averageGain(significant);
    Weighing weighing;
    if (average) weighing.averageGain = *average / weight;
    weighing.tests.reserve(offers.size());
    for (const Offer& offer : offers) {
        Split split = splitFrom(offer, cases.inputs());
        weighing.tests.push_back(
            {.split = std::move(split),
             .gain = options_.criterion == Criterion::ChiSquare ? offer.gain : offer.gain / weight,
             .splitInformation = informationOf(offer, weight) / weight,
             .score = std::max(score(offer, classCounts), 0.0),
             .isSignificant = std::ranges::binary_search(significant, offer.input, {}, &Offer::input),
             .gainsEnough = gainsEnough(offer, classCounts),
             .isAveraged = isAveraged_[offer.input],
             .reachesAverage = !average || reaches(offer, average.value_or(0), weight)});
    }
    return weighing;
}

std::optional<Candidate> SplitFinder::judged(const Test& test, const Table& table, const Cases& cases) const {
    const int outcomes = Split{test}.outcomeCount();
    const Scoring scoring{options_, classCounts(table, cases), options_.minLeaf * (1 - 1e-9)};
    NodeCounts counts(outcomes + 1, table.schema().classCount());
    int outcome = 0;
    for (const Cases& part : Split{test, outcomes}.divide(table, cases))
        std::ranges::copy(classCounts(table, part), counts[outcome++].begin());
    Judge judge(scoring, -1);
    if (!judge.improves(counts, outcomes, counts[outcomes])) return std::nullopt;
    Offer offer = std::move(judge).offer();
    const double own = std::max(score(offer, scoring.counts), 0.0);
    return Candidate{routed({test}, std::move(offer)), own};
}

void SplitFinder::dropInsignificant(std::vector<Offer>& offers, const NodeCases& cases) const {
    const Cases here = cases.cases();
    const Inputs& inputs = cases.inputs();
    Buffer<int> taken(here.size());
    std::erase_if(offers, [&](const Offer& offer) {
        const Split split = splitFrom(offer, inputs);
        split.branches(inputs.table(), here.rows, taken);
        NodeCounts counts(split.branchCount(), inputs.classCount());
        for (std::size_t i = 0; i < here.size(); ++i) {
            if (taken[i] != kEveryBranch) counts[taken[i]][inputs.classes()[here.rows[i]]] += here.weight(i);
        }
        return !ChiSquare::of(counts, 0, split.branchCount()).isSignificant(options_.stopLevel);
    });
}

bool SplitFinder::gainsEnough(const Offer& offer, std::span<const double> classCounts) const {
    if ((options_.minGain == 0 && options_.minGainShare == 0) || !measuresImpurity(options_)) return true;
    return offer.gain >= options_.minGain * weightOf(classCounts) &&
           offer.gain >= options_.minGainShare * impurity(classCounts);
}

// For chi-square it is −log₁₀ of the p-value, as more branches give a greater statistic by chance alone.
double SplitFinder::score(const Offer& offer, std::span<const double> classCounts) const {
    const double weight = weightOf(classCounts);
    if (options_.criterion == Criterion::GainRatio) return ratio(offer, weight);
    if (options_.criterion != Criterion::ChiSquare) return offer.gain / weight;
    const auto freedomOf = [](std::span<const double> counts) {
        return static_cast<int>(std::ranges::count_if(counts, [](double count) { return count > 0; })) - 1;
    };
    return -ChiSquare{offer.gain, freedomOf(offer.branchWeights) * freedomOf(classCounts)}.logChance() *
           std::numbers::log10e;
}

Offer* SplitFinder::bestByScore(std::span<Offer> offers, std::span<const double> classCounts) const {
    Offer* chosen = nullptr;
    const double unit = unitOfScores(classCounts);
    double greatest = -1;
    for (Offer& offer : offers) {
        if (!options_.zeroGain && offer.gain <= 1e-11 * unit * weightOf(classCounts)) continue;
        if (const double own = score(offer, classCounts) / unit; own > greatest + 1e-11 * (1 + own)) {
            greatest = own;
            chosen = &offer;
        }
    }
    return chosen;
}

// Only tests with at least the average gain compete, as a tiny split could otherwise win on its ratio alone.
Offer* SplitFinder::bestByRatio(std::span<Offer> offers, double weight) const {
    const auto average = averageGain(offers);
    if (!average) return nullptr;

    const double tie = options_.c45Guards ? kC45Tie : 1e-11;
    Offer* chosen = nullptr;
    double greatest = options_.zeroGain ? -1 : 0;
    for (Offer& offer : offers) {
        if (!reaches(offer, *average, weight)) continue;
        if (const double own = ratio(offer, weight); own > greatest + tie) {
            greatest = own;
            chosen = &offer;
        }
    }
    return chosen;
}

std::optional<double> SplitFinder::averageGain(std::span<const Offer> offers) const {
    double gains = 0;
    int averaged = 0;
    for (const Offer& offer : offers) {
        if (!isAveraged_[offer.input]) continue;
        gains += offer.gain;
        ++averaged;
    }
    return averaged > 0 ? std::optional(gains / averaged) : std::nullopt;
}

bool SplitFinder::reaches(const Offer& offer, double average, double weight) const {
    return offer.gain >= average - (options_.c45Guards ? 1e-3 : 1e-11) * weight;
}

double SplitFinder::ratio(const Offer& offer, double weight) const {
    const double information = informationOf(offer, weight);
    return information > (options_.c45Guards ? kC45Tie : 0) ? offer.gain / information : 0;
}

Split SplitFinder::splitFrom(Offer offer, const Inputs& inputs) const {
    const int attribute = inputs.attribute(offer.input);
    const Attribute& about = inputs.about(offer.input);
    Split split;
    if (!about.isNumber()) {
        if (options_.c45Guards && options_.nominalTests == NominalTests::EachValue &&
            std::holds_alternative<GroupTest>(offer.test))
            addEmptyBranches(offer, about.values.size());
        split.test = std::exchange(offer.test, {});
    } else if (offer.gap) {
        split.test = ThresholdTest{attribute, {threshold(*offer.gap, offer.input, inputs)}};
    } else {
        split.test = ThresholdTest{attribute, {}};
    }
    return routed(std::move(split), std::move(offer));
}

Split SplitFinder::routed(Split split, Offer offer) const {
    if (dividesUnknown(options_)) {
        split.unknownBranch = kEveryBranch;
        const double known = weightOf(offer.branchWeights);
        split.shares = std::move(offer.branchWeights);
        for (double& share : split.shares) share /= known;
    } else {
        const auto heaviest = std::ranges::max_element(offer.branchWeights) - offer.branchWeights.begin();
        split.unknownBranch = offer.unknownBranch.value_or(static_cast<int>(heaviest));
    }
    return split;
}

double SplitFinder::threshold(Offer::Gap gap, int input, const Inputs& inputs) const {
    const auto [below, above] = gap;
    if (options_.thresholds == Thresholds::TrainingValue && std::isfinite(below) && std::isfinite(above)) {
        const double middle = std::midpoint(below, above);
        return middle < above ? trainingValueAtMost(middle, input, inputs) : below;
    }
    if (inputs.about(input).type != AttributeType::Numeric) return dateThreshold(below, above);
    if (options_.thresholds == Thresholds::Shortest) return shortestThreshold(below, above, isWhole(input, inputs));
    const double middle = midpointThreshold(below, above);
    const bool isFloored = options_.thresholds == Thresholds::Floored && std::isfinite(below) && isWhole(input, inputs);
    return isFloored ? std::floor(middle) : middle;
}

double SplitFinder::trainingValueAtMost(double bound, int input, const Inputs& inputs) const {
    Buffer<double>& sorted = trainingValues_[input].sorted;
    std::call_once(trainingValues_[input].sortedOnce, [&] {
        const auto numbers = inputs.column(input).numbers();
        sorted.reserve(trainingRows_.size());
        for (const Row row : trainingRows_) {
            if (std::isfinite(numbers[row])) sorted.push_back(numbers[row]);
        }
        hwy::Sorter()(sorted.data(), sorted.size(), hwy::SortAscending());
    });
    return *std::prev(std::ranges::upper_bound(sorted, bound));
}

bool SplitFinder::isWhole(int input, const Inputs& inputs) const {
    TrainingValues& values = trainingValues_[input];
    std::call_once(values.isWholeOnce, [&] {
        const auto numbers = inputs.column(input).numbers();
        values.isWhole =
            std::ranges::none_of(trainingRows_, [&](Row row) { return std::floor(numbers[row]) < numbers[row]; });
    });
    return values.isWhole;
}

}  // namespace coppice
