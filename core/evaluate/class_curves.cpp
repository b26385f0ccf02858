#include "core/evaluate/class_curves.h"

#include <algorithm>
#include <array>

#include "core/base/words.h"

namespace coppice {
namespace {

constexpr std::size_t kFewestToRank = 5;
constexpr std::size_t kMostRocPoints = 1000;
constexpr int kRocSteps = 500;
constexpr int kLiftSteps = 100;
constexpr int kBins = 10;

// The weight of the cases with one probability.
struct Tie {
    double probability = 0;
    double own = 0;  // that have the class
    double others = 0;
};

// Likeliest first, with each tie's weights summed with those before it.
struct RankedTies {
    std::vector<Tie> upTo{Tie{}};

    const Tie& all() const { return upTo.back(); }
    bool hasBoth() const { return all().own > 0 && all().others > 0; }
};

std::vector<Tie> tiesIn(std::span<const Responses> divisions, std::span<const Code> classes, Code label) {
    std::vector<Tie> ties;
    for (const auto& [cases, given, probabilities] : divisions) {
        const std::size_t first = ties.size();
        const bool isKnown = label < probabilities.lines.width();
        for (int line = 0; line < probabilities.lineCount; ++line)
            ties.push_back({isKnown ? probabilities.lines[line][label] : 0});
        for (std::size_t i = 0; i < cases.size(); ++i) {
            Tie& tie = ties[first + probabilities.lineOfCase[i]];
            (classes[cases.rows[i]] == label ? tie.own : tie.others) += cases.weight(i);
        }
    }
    return ties;
}

RankedTies ranked(std::vector<Tie> ties) {
    std::ranges::sort(ties, std::greater(), &Tie::probability);
    RankedTies ranking;
    for (const Tie& tie : ties) {
        const Tie sum{tie.probability, ranking.all().own + tie.own, ranking.all().others + tie.others};
        if (ranking.upTo.size() > 1 && ranking.all().probability == tie.probability) ranking.upTo.pop_back();
        ranking.upTo.push_back(sum);
    }
    return ranking;
}

struct Rankings {
    std::vector<RankedTies> each;
    bool isPooled = false;
};

Rankings rankingsOf(const Evaluation& evaluation, Code label) {
    Rankings rankings;
    if (!evaluation.hasProbabilities) return rankings;
    const auto add = [&](std::span<const Responses> divisions) {
        RankedTies ranking = ranked(tiesIn(divisions, evaluation.table.classes(), label));
        if (ranking.hasBoth()) rankings.each.push_back(std::move(ranking));
    };
    std::size_t answers = 0;
    for (const Responses& division : evaluation.answers) answers += division.cases.size();
    if (answers >= kFewestToRank * evaluation.answers.size()) {
        for (const Responses& division : evaluation.answers) add({&division, 1});
    }
    if (!rankings.each.empty()) return rankings;
    add(evaluation.answers);
    rankings.isPooled = evaluation.answers.size() > 1;
    return rankings;
}

double meanArea(std::span<const RankedTies> rankings) {
    double sum = 0;
    for (const RankedTies& ranking : rankings) {
        const std::vector<Tie>& upTo = ranking.upTo;
        double twice = 0;
        for (std::size_t i = 1; i < upTo.size(); ++i)
            twice += (upTo[i].others - upTo[i - 1].others) * (upTo[i].own + upTo[i - 1].own);
        sum += twice / (2 * ranking.all().own * ranking.all().others);
    }
    return sum / static_cast<double>(rankings.size());
}

// The mean share of the class that is found by when this share of some weight has been passed. Ties go in proportion.
template <typename Weigh>
double foundBy(std::span<const RankedTies> rankings, double share, const Weigh& weigh) {
    double sum = 0;
    for (const RankedTies& ranking : rankings) {
        const double passed = share * weigh(ranking.all());
        const auto next = std::ranges::upper_bound(ranking.upTo, passed, {}, weigh);
        const Tie& last = *(next - 1);
        double found = last.own;
        if (next != ranking.upTo.end())
            found += (next->own - last.own) * (passed - weigh(last)) / (weigh(*next) - weigh(last));
        sum += found / ranking.all().own;
    }
    return sum / static_cast<double>(rankings.size());
}

std::vector<CurvePoint> rocOf(std::span<const RankedTies> rankings) {
    std::vector<CurvePoint> points;
    points.reserve(kMostRocPoints);
    if (const RankedTies& only = rankings.front(); rankings.size() == 1 && only.upTo.size() <= kMostRocPoints) {
        for (const Tie& tie : only.upTo) points.push_back({tie.others / only.all().others, tie.own / only.all().own});
        return points;
    }
    points.emplace_back();
    for (int step = 0; step <= kRocSteps; ++step) {
        const double share = static_cast<double>(step) / kRocSteps;
        points.push_back({share, foundBy(rankings, share, [](const Tie& tie) { return tie.others; })});
    }
    return points;
}

std::vector<CurvePoint> liftOf(std::span<const RankedTies> rankings) {
    std::vector<CurvePoint> points;
    points.reserve(kLiftSteps);
    for (int step = 1; step <= kLiftSteps; ++step) {
        const double share = static_cast<double>(step) / kLiftSteps;
        const double found = foundBy(rankings, share, [](const Tie& tie) { return tie.own + tie.others; });
        points.push_back({share, found / share});
    }
    return points;
}

void addCalibration(ClassCurves& curves, const Evaluation& evaluation, Code label) {
    std::array<CalibrationBin, kBins> sums{};
    for (const auto& [probability, own, others] : tiesIn(evaluation.answers, evaluation.table.classes(), label)) {
        int bin = 0;
        while (bin + 1 < kBins && probability > (bin + 1) * (1.0 / kBins)) ++bin;
        CalibrationBin& sum = sums[bin];
        sum = {sum.probability + (own + others) * probability, sum.share + own, sum.cases + own + others};
        curves.brier += own * (1 - probability) * (1 - probability) + others * probability * probability;
        curves.share += own;
    }
    const double total = evaluation.confusion.total();
    curves.brier /= total;
    curves.share /= total;
    const double evidence = effectiveCases(evaluation) / total;
    for (const CalibrationBin& sum : sums) {
        if (sum.cases <= 0) continue;
        const double share = sum.share / sum.cases;
        curves.calibration.push_back({sum.probability / sum.cases, share, sum.cases / evaluation.repeats(),
                                      shareBounds(share, sum.cases * evidence)});
    }
}

}  // namespace

std::optional<ClassCurves> classCurves(const Evaluation& evaluation, Code label) {
    const Rankings rankings = rankingsOf(evaluation, label);
    if (rankings.each.empty()) return std::nullopt;
    ClassCurves curves{.isPooled = rankings.isPooled, .area = meanArea(rankings.each)};
    curves.roc = rocOf(rankings.each);
    curves.lift = liftOf(rankings.each);
    addCalibration(curves, evaluation, label);
    return curves;
}

std::optional<double> areaUnderRoc(const Evaluation& evaluation, Code label) {
    const Rankings rankings = rankingsOf(evaluation, label);
    return rankings.each.empty() ? std::nullopt : std::optional(meanArea(rankings.each));
}

std::string_view whyNoCurves(const Evaluation& evaluation) {
    return evaluation.hasProbabilities
               ? words("Curves need some tested cases that have the class and some that do not.")
               : words("Curves need the cases times the repeats times the classes to be at most 200 million.");
}

Code classOfInterest(const Evaluation& evaluation) {
    const auto counts = evaluation.confusion.actualCounts();
    std::vector<Code> present;
    for (Code label = 0; label < std::ssize(counts); ++label) {
        if (counts[label] > 0) present.push_back(label);
    }
    return present.size() == 2 && counts[present[1]] < counts[present[0]] ? present[1] : present[0];
}

}  // namespace coppice
