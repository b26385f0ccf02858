#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/evaluate/contest.h"

namespace coppice {
namespace {

bool showsAccuracy(const Contest& contest) {
    return contest.yardstick.kind() == Yardstick::Kind::Error;
}

Plot::Axis scoreAxis(const Contest& contest) {
    return showsAccuracy(contest) ? Plot::Axis{words("Accuracy"), Plot::Unit::Share} : contest.yardstick.axis();
}

double scoreFor(const Contest& contest, double loss) {
    return showsAccuracy(contest) ? 1 - loss : loss;
}

// "74.0% right", "an RMSE of 3.2".
std::string scoreWords(const Contest& contest, const Level& level) {
    const std::string figure = scoreAxis(contest).cellOf(scoreFor(contest, level.loss)).text;
    if (showsAccuracy(contest)) return say("{} right", figure);
    return contest.yardstick.kind() == Yardstick::Kind::Cost ? say("a mean cost of {}", figure)
                                                             : say("an RMSE of {}", figure);
}

std::string sizeWords(const Standing& standing) {
    const Options& options = standing.entrant.options;
    const double size = standing.level.size;
    if (options.ensemble != Combining::None) return say("{:.1f} leaves in all", size);
    return options.asRules ? say("{:.1f} rules", size) : say("{:.1f} leaves", size);
}

ResultTable::Cell chanceCell(double p) {
    return p < 0.001 ? ResultTable::Cell{"<0.001", p} : fixedCell(p, 3);
}

std::string verdictWords(Margin::Kind kind) {
    switch (kind) {
    case Margin::Kind::Better:
        return words("better");
    case Margin::Kind::Worse:
        return words("worse");
    case Margin::Kind::Unclear:
        return words("no clear difference");
    case Margin::Kind::Same:
        return words("the same");
    case Margin::Kind::Untested:
        break;
    }
    return words("cannot be tested");
}

Plot plotOfContest(const Contest& contest, std::optional<int> reference) {
    Plot plot;
    plot.x = {words("Leaves or rules"), Plot::Unit::Whole, true};
    plot.y = scoreAxis(contest);
    plot.title = say("{} against size", plot.y.title);
    Plot::Series methods{words("each method"), Plot::Style::Dots};
    for (const Standing& standing : contest.standings) {
        if (!standing.ran()) continue;
        const Level& level = standing.level;
        Plot::Point point{level.size, scoreFor(contest, level.loss), level.range, standing.entrant.name};
        if (level.range && showsAccuracy(contest)) point.range = {1 - level.range->high, 1 - level.range->low};
        methods.points.push_back(std::move(point));
    }
    if (!reference) return plot;
    if (methods.points.front().range) methods.note = words("± one standard error");

    // Where guessing is far behind, its line would squeeze all the methods together.
    const auto [low, high] = std::ranges::minmax(methods.points, {}, &Plot::Point::y);
    const double guess = scoreFor(contest, contest.guessing.loss);
    const double spread = high.y - low.y + (high.range ? high.range->high - high.range->low : 0);
    Plot::Series guessing{contest.yardstick.guessText(), Plot::Style::Reference, {{1, guess}}};
    plot.series.push_back(std::move(methods));
    if (std::abs(guess - (low.y + high.y) / 2) <= 2 * spread) plot.series.push_back(std::move(guessing));
    return plot;
}

std::vector<ResultTable::Cell> rowOfStanding(const Contest& contest, int place, int reference) {
    const Standing& own = contest.standings[place];
    const double score = scoreFor(contest, own.level.loss);
    std::vector<ResultTable::Cell> row{{own.entrant.name}, scoreAxis(contest).cellOf(score)};
    if (contest.yardstick.kind() == Yardstick::Kind::Cost) row.push_back(percentCell(own.accuracy()));
    row.insert(row.end(), {fixedCell(own.level.size, 1), fixedCell(own.seconds, 2)});
    if (place == reference) {
        row.insert(row.end(), {{}, {}, {words("the reference")}});
        return row;
    }
    const Margin margin = contest.marginOf(place, reference);
    double gap = score - scoreFor(contest, contest.standings[reference].level.loss);
    if (std::abs(gap) <= 1e-12 * score) gap = 0;
    ResultTable::Cell difference = scoreAxis(contest).cellOf(gap);
    if (showsAccuracy(contest)) difference.text = say("{:.1f} points", std::round(1000 * gap) / 10 + 0.0);
    if (gap > 0) difference.text.insert(0, "+");
    row.insert(row.end(), {difference,
                           margin.saving.p ? chanceCell(*margin.saving.p) : ResultTable::Cell{},
                           {verdictWords(margin.kind)}});
    return row;
}

ResultTable tableOfContest(const Contest& contest, std::optional<int> reference) {
    ResultTable table{.title = words("Comparison of methods")};
    table.columns = {words("Method"), scoreAxis(contest).title};
    if (contest.yardstick.kind() == Yardstick::Kind::Cost) table.columns.emplace_back(words("Accuracy"));
    table.columns.insert(table.columns.end(), {words("Size"), words("Seconds"), words("Difference"), "p"});
    table.columns.push_back(reference ? say("Against {}", contest.standings[*reference].entrant.name)
                                      : words("Result"));
    for (int place = 0; place < std::ssize(contest.standings); ++place) {
        const Standing& standing = contest.standings[place];
        if (standing.ran()) {
            table.rows.push_back(rowOfStanding(contest, place, *reference));
            continue;
        }
        auto& row = table.rows.emplace_back(table.columns.size());
        row.front().text = standing.entrant.name;
        row.back().text = say("not run: {}", standing.refusal);
    }
    return table;
}

std::string summaryOfContest(const Contest& contest) {
    const std::optional<int> best = contest.best();
    if (!best) return contest.standings.empty() ? "" : words("None of these methods can learn from these cases.");
    const Standing& leader = contest.standings[*best];
    std::string text =
        say("{} does best, with {} and {}; {} gets {}.", leader.entrant.name, scoreWords(contest, leader.level),
            sizeWords(leader), contest.yardstick.guessText(), scoreWords(contest, contest.guessing));
    if (leader.level.loss >= contest.guessing.loss) return text + ' ' + words("So no method does better than a guess.");
    if (const std::optional<int> small = contest.smallestNearBest(); small != best) {
        const Standing& other = contest.standings[*small];
        text += ' ' + say("The smallest that is not clearly worse is {}, with {} and {}.", other.entrant.name,
                          scoreWords(contest, other.level), sizeWords(other));
    }
    return text;
}

}  // namespace

Findings findingsOf(const Contest& contest, std::optional<int> reference) {
    Findings findings;
    findings.basis = basisText(contest.scheme, contest.cases);
    findings.summary = summaryOfContest(contest);
    findings.plot = plotOfContest(contest, reference);
    findings.table = tableOfContest(contest, reference);
    return findings;
}

std::string marginText(const Contest& contest, int standing, std::optional<int> reference) {
    const Standing& own = contest.standings[standing];
    if (!own.ran()) return say("{} could not run. {}", own.entrant.name, own.refusal);
    if (standing == reference)
        return say("{} is the reference, which the others are tested against.", own.entrant.name);
    const Standing& other = contest.standings[*reference];
    const std::string figures = say("{} gets {}, and {} {}.", own.entrant.name, scoreWords(contest, own.level),
                                    other.entrant.name, scoreWords(contest, other.level));
    const auto [kind, saving] = contest.marginOf(standing, *reference);
    if (kind == Margin::Kind::Same) return figures + ' ' + words("They score the same in every test.");
    if (kind == Margin::Kind::Untested) {
        return figures + ' ' +
               (own.trials.size() == 1
                    ? words("One holdout cannot show whether that is chance: repeat it, or use folds.")
                    : words("The gap is the same in every test, so there is no spread to judge it by: "
                            "use more folds or repeats."));
    }
    const std::string test = say("corrected t = {:.2f}, p {}", *saving.t,
                                 *saving.p < 0.001 ? "< 0.001" : fmt::format("= {:.3f}", *saving.p));
    if (kind == Margin::Kind::Unclear) return figures + ' ' + say("Such a gap may well be chance ({}).", test);
    return figures + ' ' +
           (kind == Margin::Kind::Better
                ? say("{} is better by more than chance would explain ({}).", own.entrant.name, test)
                : say("{} is worse by more than chance would explain ({}).", own.entrant.name, test));
}

}  // namespace coppice
