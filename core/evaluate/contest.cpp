#include "core/evaluate/contest.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/base/error.h"

namespace coppice {
namespace {

constexpr double kSignificance = 0.05;

// The standing that ran, is eligible and has the least key; the first on a tie.
template <typename Key, typename Eligible>
std::optional<int> leastOf(const std::vector<Standing>& standings, Key key, Eligible isEligible) {
    std::optional<int> least;
    for (int place = 0; place < std::ssize(standings); ++place) {
        if (!standings[place].ran() || !isEligible(place)) continue;
        if (!least || key(standings[place].level) < key(standings[*least].level)) least = place;
    }
    return least;
}

}  // namespace

void enter(std::vector<Entrant>& entrants, Entrant entrant) {
    const std::string name = entrant.name;
    for (int number = 2; std::ranges::find(entrants, entrant.name, &Entrant::name) != entrants.end(); ++number)
        entrant.name = fmt::format("{} ({})", name, number);
    entrants.push_back(std::move(entrant));
}

double Standing::accuracy() const {
    DivisionScore pooled;
    for (const DivisionScore& trial : trials) {
        pooled.weight += trial.weight;
        pooled.errors += trial.errors;
    }
    return (pooled.weight - pooled.errors) / pooled.weight;
}

Margin Contest::marginOf(int standing, int reference) const {
    std::vector<double> savings(standings[standing].trials.size());
    for (std::size_t division = 0; division < savings.size(); ++division) {
        const double own = meanCost(standings[standing].trials[division]);
        const double other = meanCost(standings[reference].trials[division]);
        // The order of a sum is no difference.
        savings[division] = std::abs(other - own) <= 1e-12 * other ? 0 : other - own;
    }
    const ResampledMean saving = resampledMean(savings, testToTraining);
    if (!saving.p) return {saving.mean == 0 ? Margin::Kind::Same : Margin::Kind::Untested, saving};
    if (*saving.p >= kSignificance) return {Margin::Kind::Unclear, saving};
    return {saving.mean > 0 ? Margin::Kind::Better : Margin::Kind::Worse, saving};
}

std::optional<int> Contest::first() const {
    return leastOf(standings, [](const Level&) { return 0; }, [](int) { return true; });
}

std::optional<int> Contest::best() const {
    return leastOf(
        standings, [](const Level& level) { return std::pair(level.loss, level.size); }, [](int) { return true; });
}

std::optional<int> Contest::smallestNearBest() const {
    const std::optional<int> leader = best();
    const auto isNear = [&](int place) {
        const Margin::Kind kind = marginOf(place, *leader).kind;
        return kind != Margin::Kind::Worse && kind != Margin::Kind::Untested;
    };
    return leastOf(standings, [](const Level& level) { return std::pair(level.size, level.loss); }, isNear);
}

Contest emptyContest(const Table& table, const Divisions& divisions, const Costs& costs) {
    Contest contest;
    contest.yardstick = Yardstick(table.schema(), {.costs = costs});
    contest.scheme = divisions.scheme();
    contest.cases = divisions.cases().size();
    contest.testToTraining = divisions.testToTraining();
    std::vector<DivisionScore> guesses(divisions.size());
    for (int index = 0; index < divisions.size(); ++index)
        guesses[index] = contest.yardstick.guessOn(table, divisions[index]);
    contest.guessing = contest.yardstick.levelOf(guesses, contest.testToTraining);
    return contest;
}

Standing standingOf(const Table& table, const Divisions& divisions, const Entrant& entrant, const Costs& costs,
                    const Job& job) {
    const Yardstick yardstick(table.schema(), {.costs = costs});
    Standing standing{entrant};
    std::vector<DivisionScore> trials(divisions.size());
    const auto judge = [&](int index, const Division& division, const Model& model) {
        trials[index] = yardstick.trialOf(model, table, division.heldOut, job);
    };
    const auto start = std::chrono::steady_clock::now();
    try {
        learnEach(table, divisions, {entrant.options, costs}, judge, job);
    } catch (const Error& refusal) {
        standing.refusal = refusal.what();
        return standing;
    }
    standing.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    standing.level = yardstick.levelOf(trials, divisions.testToTraining());
    standing.trials = std::move(trials);
    return standing;
}

}  // namespace coppice
