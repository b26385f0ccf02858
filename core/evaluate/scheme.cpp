#include "core/evaluate/scheme.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/evaluate/scores.h"
#include "core/learn/each_fold.h"

namespace coppice {
namespace {

Scheme settledFor(Scheme scheme, std::size_t cases) {
    const bool leavesOneOut = scheme.kind == Scheme::Kind::LeaveOneOut;
    if (scheme.kind == Scheme::Kind::Holdout) {
        scheme.folds = 1;
    } else if (leavesOneOut || std::cmp_greater_equal(scheme.folds, cases)) {
        // Every repeat would deal the same folds.
        scheme.folds = static_cast<int>(cases);
        scheme.repeats = 1;
    }
    return scheme;
}

std::string obstacleToHoldout(double share, std::size_t cases) {
    if (std::isnan(share) || share <= 0 || share >= 1)
        return words("The share to hold out is above 0 and below 1, such as 0.3.");
    const auto held = std::llround(share * static_cast<double>(cases));
    if (held > 0 && std::cmp_less(held, cases)) return {};
    return held == 0 ? say("Holding out {:g}% of {} cases leaves none to test.", 100 * share, cases)
                     : say("Holding out {:g}% of {} cases leaves none to learn from.", 100 * share, cases);
}

std::vector<int> holdoutFolds(const Table& table, const Cases& cases, double share, std::uint64_t seed) {
    const Cases held = holdOut(table, cases, share, seed).heldOut;
    std::vector<int> folds(cases.size(), 1);
    for (std::size_t place = 0, next = 0; next < held.size(); ++place) {
        if (cases.rows[place] != held.rows[next]) continue;
        folds[place] = 0;
        ++next;
    }
    return folds;
}

}  // namespace

std::string obstacleTo(const Scheme& scheme, std::size_t cases) {
    if (scheme.repeats < 1 || scheme.repeats > kMostRepeats)
        return say("There can be from 1 to {} repeats.", kMostRepeats);
    const Scheme real = settledFor(scheme, cases);
    if (real.repeats > 1 && cases * real.repeats > kMostRepeatedCases) {
        return say("With {} cases, there can be at most {} repeats. So many cases need few.", groupedText(cases),
                   std::max<std::size_t>(kMostRepeatedCases / cases, 1));
    }
    if (real.kind == Scheme::Kind::Holdout) return obstacleToHoldout(real.testShare, cases);
    if (real.folds < 2) return words("Cross-validation needs cases in at least two folds.");
    const std::int64_t models = std::int64_t{real.folds} * real.repeats;
    if (models <= kMostDivisions) return {};
    if (real.kind == Scheme::Kind::LeaveOneOut) {
        return say(
            "Leave-one-out learns a model for each case, so it takes at most {} cases, and there are "
            "{}. With so many, ten folds do as well.",
            groupedText(kMostDivisions), groupedText(cases));
    }
    return say("That would learn {} models, and the most is {}. Use fewer folds or repeats.", groupedText(models),
               groupedText(kMostDivisions));
}

Divisions::Divisions(const Table& table, Cases cases, const Scheme& scheme)
    : cases_(std::move(cases)), scheme_(settledFor(scheme, cases_.size())) {
    if (const std::string obstacle = obstacleTo(scheme, cases_.size()); !obstacle.empty()) throw Error(obstacle);
    foldOfCase_.reserve(scheme_.repeats);
    for (int repeat = 0; repeat < scheme_.repeats; ++repeat) {
        // No repeat of one seed is a repeat of another.
        const auto seed = static_cast<std::uint64_t>(scheme_.seed + (std::int64_t{repeat} << 32));
        foldOfCase_.push_back(scheme_.kind == Scheme::Kind::Holdout
                                  ? holdoutFolds(table, cases_, scheme_.testShare, seed)
                                  : stratifiedFolds(table, cases_, scheme_.folds, seed));
    }
}

Divisions::Divisions(Cases cases, std::span<const int> foldOfCase) : cases_(std::move(cases)), foldOfCase_(1) {
    if (foldOfCase.size() != cases_.size()) throw Error(words("Cross-validation needs a fold for each case."));
    std::map<int, int> numbers;
    for (const int fold : foldOfCase) numbers[fold];
    scheme_.folds = 0;
    for (auto& [fold, number] : numbers) number = scheme_.folds++;
    if (const std::string obstacle = obstacleTo(scheme_, cases_.size()); !obstacle.empty()) throw Error(obstacle);
    foldOfCase_[0].reserve(foldOfCase.size());
    for (const int fold : foldOfCase) foldOfCase_[0].push_back(numbers[fold]);
}

Division Divisions::operator[](int index) const {
    return divideByFold(cases_, foldOfCase_[index / scheme_.folds], index % scheme_.folds);
}

double Divisions::testToTraining() const {
    if (scheme_.kind != Scheme::Kind::Holdout) return 1.0 / (scheme_.folds - 1);
    const auto held = static_cast<double>(std::ranges::count(foldOfCase_[0], 0));
    return held / (static_cast<double>(cases_.size()) - held);
}

std::string schemeText(const Scheme& scheme) {
    if (scheme.kind == Scheme::Kind::LeaveOneOut) return words("Leave-one-out");
    const std::string once = scheme.kind == Scheme::Kind::Holdout ? say("Holdout of {:g}%", 100 * scheme.testShare)
                                                                  : say("{}-fold cross-validation", scheme.folds);
    return scheme.repeats > 1 ? say("{}, repeated {} times", once, scheme.repeats) : once;
}

void learnEach(const Table& table, const Divisions& divisions, const Method& method, const DivisionVisit& visit,
               const Job& job) {
    const auto work = [&](int index, const Job& part) {
        part.throwIfCancelled();
        const Division division = divisions[index];
        visit(index, division, learn(table, division.kept, method, part));
    };
    if (divisions.size() == 1) return work(0, job);
    forEachFold(table, divisions.cases(), divisions.size(), job, work);
}

std::vector<DivisionScore> trialsOf(const Table& table, const Divisions& divisions, const Method& method,
                                    const Job& job) {
    std::vector<DivisionScore> trials(divisions.size());
    const auto judge = [&](int index, const Division& division, const Model& model) {
        const Confusion scored = score(model, table, division.heldOut, job.silent());
        trials[index] = {scored.total(), scored.errors(), scored.cost(model.costs()), model.size()};
    };
    learnEach(table, divisions, method, judge, job);
    return trials;
}

}  // namespace coppice
