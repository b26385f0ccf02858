#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/split/candidate.h"
#include "core/split/node_cases.h"
#include "core/split/offer.h"
#include "core/split/weighing.h"

namespace coppice {

// Chooses the splits of one tree. Several threads may use it at once.
class SplitFinder {
public:
    // `root` holds the tree's whole training set, on which some of C4.5's rules depend.
    SplitFinder(const NodeCases& root, const SplitOptions& options, Job job);

    // Whether cases with these class counts are mixed enough, and many enough, to look for a split.
    bool maySplit(std::span<const double> classCounts) const;

    // By the criterion, times the weight. For numbers, it is their squared error.
    double impurity(std::span<const double> classCounts) const;

    // The split to grow at a node, if any. `isTried` has an entry for each input, or none if all are tried.
    std::optional<Split> best(const NodeCases& cases, std::span<const double> classCounts,
                              const std::vector<bool>& isTried = {}) const;
    // The best split on each input that has one, best first.
    std::vector<Candidate> ranked(const NodeCases& cases, std::span<const double> classCounts) const;
    // The figures by which best() chooses.
    Weighing weighed(const NodeCases& cases, std::span<const double> classCounts) const;
    // Any test as a split of these cases, with its score. Nothing if its branches are too light.
    std::optional<Candidate> judged(const Test& test, const Table& table, const Cases& cases) const;

private:
    // What thresholds need to know of an input's numbers in the whole training set. Each is found when first asked for.
    struct TrainingValues {
        std::once_flag sortedOnce, isWholeOnce;
        Buffer<double> sorted;
        bool isWhole = false;
    };

    void dropInsignificant(std::vector<Offer>& offers, const NodeCases& cases) const;
    double unitOfScores(std::span<const double> classCounts) const;
    bool gainsEnough(const Offer& offer, std::span<const double> classCounts) const;
    double score(const Offer& offer, std::span<const double> classCounts) const;
    Offer* bestByScore(std::span<Offer> offers, std::span<const double> classCounts) const;
    Offer* bestByRatio(std::span<Offer> offers, double weight) const;
    std::optional<double> averageGain(std::span<const Offer> offers) const;
    bool reaches(const Offer& offer, double average, double weight) const;
    double ratio(const Offer& offer, double weight) const;
    Split splitFrom(Offer offer, const Inputs& inputs) const;
    Split routed(Split split, Offer offer) const;
    double threshold(Offer::Gap gap, int input, const Inputs& inputs) const;
    double trainingValueAtMost(double bound, int input, const Inputs& inputs) const;
    bool isWhole(int input, const Inputs& inputs) const;

    SplitOptions options_;
    Job job_;
    bool predictsNumber_;
    std::vector<bool> isAveraged_;  // for each input: whether its gain counts towards the average
    std::vector<Row> trainingRows_;
    mutable std::vector<TrainingValues> trainingValues_;
};

}  // namespace coppice
