#include "core/teach/scoring.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/split/chi_square.h"
#include "core/split/judge.h"
#include "core/teach/formulas.h"

namespace coppice::teach {
namespace {

constexpr int kBranchesWorked = 4;

bool isGini(const Options& options) {
    return options.criterion == Criterion::Gini;
}

std::string_view symbolOf(const Options& options) {
    return isGini(options) ? "Gini" : "H";
}

double impurityOf(const Options& options, Counts counts) {
    const double weight = weightOf(counts);
    return weight > 0 ? Scoring{options}.impurity(counts) / weight : 0;
}

std::vector<int> filledBranches(const Tallied& tally) {
    std::vector<int> branches;
    for (int branch = 0; branch < tally.branchCount; ++branch) {
        if (tally.branches.weight(branch) > 0) branches.push_back(branch);
    }
    return branches;
}

double impurityLeft(const Options& options, const Tallied& tally) {
    double sum = 0;
    for (int branch = 0; branch < tally.branchCount; ++branch) sum += Scoring{options}.impurity(tally.branches[branch]);
    return sum / weightOf(tally.scored);
}

double logChanceOf(const Weighed& test) {
    return -test.score / std::numbers::log10e;
}

int freedomOf(const Tallied& tally) {
    return ChiSquare::of(tally.branches, 0, tally.branchCount).freedom;
}

std::vector<Formula> gainWorking(const Classroom& room, const Weighed& test, const Tallied& tally) {
    const Options& options = room.options();
    const double scored = weightOf(tally.scored);
    const bool leavesOut = scored < tally.weight * (1 - 1e-9);
    const std::vector<int> branches = filledBranches(tally);
    std::vector<Formula> formulas;
    if (leavesOut) formulas.push_back(impurityFormula(options, words("known"), tally.scored));
    std::vector<std::string> terms;
    std::vector<double> sizes;
    for (const int branch : branches) {
        const Formula own = impurityFormula(options, room.branchName(test.split, branch), tally.branches[branch]);
        if (sizes.size() < (branches.size() > kBranchesWorked ? 2 : kBranchesWorked)) formulas.push_back(own);
        sizes.push_back(tally.branches.weight(branch));
        terms.push_back(fmt::format("{}\u00a0×\u00a0{}", fraction(sizes.back(), scored), own.result));
    }
    const double before = impurityOf(options, tally.scored);
    const double left = impurityLeft(options, tally);
    formulas.push_back({isGini(options) ? words("Gini after") : words("H after"), joined(terms, " + "), figure(left)});

    std::string gain = fmt::format("{} − {}", figure(before), figure(left));
    if (leavesOut) gain = fmt::format("{} × ({})", fraction(scored, tally.weight), gain);
    if (const double charge = (before - left) * scored / tally.weight - test.gain; std::abs(charge) > 1e-6) {
        const bool isCut = std::holds_alternative<ThresholdTest>(test.split.test);
        gain = isCut ? say("{} − {} (the charge for choosing a threshold)", gain, figure(charge))
                     : say("{} − {} (the charge for choosing the groups)", gain, figure(charge));
    }
    formulas.push_back({isGini(options) ? words("Gini gain") : words("Gain"), gain, figure(test.gain)});
    if (options.criterion != Criterion::GainRatio) return formulas;

    if (leavesOut) sizes.push_back(tally.weight - scored);
    formulas.push_back({words("Split info"), entropyWorking(sizes), figure(test.splitInformation)});
    formulas.push_back(
        {words("Ratio"), fmt::format("{} / {}", figure(test.gain), figure(test.splitInformation)), figure(test.score)});
    return formulas;
}

std::vector<Formula> twoingWorking(const Weighed& test, const Tallied& tally) {
    const double left = tally.branches.weight(0);
    const double right = tally.branches.weight(1);
    std::vector<std::string> terms;
    for (int label = 0; label < tally.branches.width(); ++label) {
        if (tally.scored[label] <= 0) continue;
        terms.push_back(fmt::format("|{} − {}|", fraction(tally.branches[0][label], left),
                                    fraction(tally.branches[1][label], right)));
    }
    return {{words("Twoing"),
             fmt::format("¼ × {} × {} × ({})²", fraction(left, tally.weight), fraction(right, left + right),
                         joined(terms, " + ")),
             figure(test.score)}};
}

std::vector<Formula> chiSquareWorking(const Weighed& test, const Tallied& tally) {
    std::vector<std::string> terms;
    for (const int branch : filledBranches(tally)) {
        for (int label = 0; label < tally.branches.width(); ++label) {
            const double expected = tally.branches.weight(branch) * tally.scored[label] / weightOf(tally.scored);
            if (expected <= 0) continue;
            terms.push_back(fmt::format("({0}\u00a0−\u00a0{1})²/{1}", countText(tally.branches[branch][label]),
                                        countText(expected)));
        }
    }
    return {{"χ²", joined(terms, " + "), figure(test.gain)},
            {words("Freedom"), words("(branches − 1) × (classes − 1)"), std::to_string(freedomOf(tally))},
            {"p", "", chanceText(logChanceOf(test))}};
}

}  // namespace

std::string_view scoreName(const Options& options) {
    switch (options.criterion) {
    case Criterion::Gain:
        return words("information gain");
    case Criterion::GainRatio:
        return words("gain ratio");
    case Criterion::Gini:
        return words("Gini gain");
    case Criterion::Twoing:
        return words("twoing value");
    case Criterion::ChiSquare:
        return words("chi-square significance");
    }
    return {};
}

std::vector<Formula> definitions(const Options& options) {
    if (options.criterion == Criterion::Twoing)
        return {{words("Twoing"), words("¼ × left share × right share × (Σ |p(class, left) − p(class, right)|)²")}};
    if (options.criterion == Criterion::ChiSquare)
        return {{"χ²", words("Σ (observed − expected)² / expected")},
                {"p", words("the chance of so great a χ² by luck alone")}};
    if (isGini(options)) {
        return {{"Gini", words("1 − Σ p², where p is a class's share")},
                {words("Gini after"), words("Σ branch's share × Gini(branch)")},
                {words("Gini gain"), words("Gini − Gini after")}};
    }
    std::vector<Formula> formulas{{words("Entropy H"), words("−Σ p log₂ p, where p is a class's share")},
                                  {words("H after"), words("Σ branch's share × H(branch)")},
                                  {words("Gain"), words("H − H after")}};
    if (options.criterion == Criterion::GainRatio) {
        formulas.push_back({words("Split info"), words("−Σ s log₂ s, where s is a branch's share")});
        formulas.push_back({words("Ratio"), words("gain / split info")});
    }
    return formulas;
}

Formula impurityFormula(const Options& options, std::string_view name, std::span<const double> counts) {
    return {name.empty() ? std::string(symbolOf(options)) : fmt::format("{}({})", symbolOf(options), name),
            isGini(options) ? giniWorking(counts) : entropyWorking(counts), figure(impurityOf(options, counts))};
}

std::string impurityNote(const Options& options, std::span<const double> counts) {
    if (!measuresImpurity(options) || weightOf(counts) <= 0) return {};
    return fmt::format("{} {}", symbolOf(options), figure(impurityOf(options, counts)));
}

Tallied tallied(const Classroom& room, const Split& split, const Cases& cases) {
    const Options& options = room.options();
    const int classes = room.schema().classCount();
    const int count = split.branchCount();
    const bool setsApart = scoresKnownOnly(options) || options.missing == Missing::BayesFill;
    Tallied tally{NodeCounts(count + 1, classes), count, std::vector<double>(classes), cases.totalWeight()};
    int next = 0;
    for (const Cases& part : (setsApart ? Split{split.test, count} : split).divide(room.table, cases))
        std::ranges::copy(classCounts(room.table, part), tally.branches[next++].begin());
    for (int label = 0; options.missing == Missing::BayesFill && label < classes; ++label)
        tally.branches[likeliestBranch(tally.branches, 0, count, label)][label] += tally.branches[count][label];
    for (int branch = 0; branch < count; ++branch) addTo(tally.scored, tally.branches[branch]);
    return tally;
}

std::vector<Formula> workingOf(const Classroom& room, const Weighed& test, const Tallied& tally) {
    if (room.options().criterion == Criterion::Twoing) return twoingWorking(test, tally);
    return measuresImpurity(room.options()) ? gainWorking(room, test, tally) : chiSquareWorking(test, tally);
}

std::vector<std::string> scoreHeadings(const Options& options) {
    switch (options.criterion) {
    case Criterion::Gain:
        return {words("H after"), words("Gain")};
    case Criterion::GainRatio:
        return {words("Gain"), words("Split info"), words("Ratio")};
    case Criterion::Gini:
        return {words("Gini after"), words("Gini gain")};
    case Criterion::Twoing:
        return {words("Twoing")};
    case Criterion::ChiSquare:
        return {"χ²", words("Freedom"), "p"};
    }
    return {};
}

std::vector<std::string> scoreFigures(const Options& options, const Weighed& test, const Tallied& tally) {
    if (options.criterion == Criterion::Twoing) return {figure(test.score)};
    if (options.criterion == Criterion::ChiSquare)
        return {figure(test.gain), std::to_string(freedomOf(tally)), chanceText(logChanceOf(test))};
    if (options.criterion == Criterion::GainRatio)
        return {figure(test.gain), figure(test.splitInformation), figure(test.score)};
    return {figure(impurityLeft(options, tally)), figure(test.gain)};
}

}  // namespace coppice::teach
