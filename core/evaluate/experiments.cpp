#include "core/evaluate/experiments.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/evaluate/damage.h"
#include "core/evaluate/t_test.h"
#include "core/learn/each_fold.h"

namespace coppice {
namespace {

using TrialGrid = std::vector<std::vector<DivisionScore>>;  // by step, then by division

Sweep::Line lineOver(std::string name, std::string_view key, const TrialGrid& grid, const Yardstick& yardstick,
                     double overlap) {
    Sweep::Line line{std::move(name), key};
    line.levels.reserve(grid.size());
    for (const auto& trials : grid) line.levels.push_back(yardstick.levelOf(trials, overlap));
    return line;
}

std::string lossName(const Yardstick& yardstick) {
    return yardstick.kind() == Yardstick::Kind::Rmse   ? words("RMSE")
           : yardstick.kind() == Yardstick::Kind::Cost ? words("mean cost")
                                                       : words("error");
}

// Of the training cases, smallest first: halving from all of them, with a step between each two on a short curve.
std::vector<double> sharesToLearn(double cases) {
    constexpr double kFewest = 4;
    constexpr std::size_t kMostSteps = 13;
    const double factor = cases > 2000 ? 2 : std::sqrt(2.0);
    std::vector<double> shares{1};
    while (shares.size() < kMostSteps && cases * shares.back() / factor >= kFewest)
        shares.push_back(shares.back() / factor);
    std::ranges::reverse(shares);
    return shares;
}

// Whether the last doubling of the cases helped.
std::string trendText(const Sweep& sweep, const TrialGrid& unseen, double overlap) {
    const auto last = static_cast<int>(sweep.steps.size()) - 1;
    if (last == 0) return words("There are too few cases for a curve.");
    int half = last - 1;
    while (half > 0 && sweep.steps[half] > 0.6 * sweep.steps[last]) --half;
    std::vector<double> savings(unseen[last].size());
    for (std::size_t run = 0; run < savings.size(); ++run)
        savings[run] = meanCost(unseen[half][run]) - meanCost(unseen[last][run]);
    const ResampledMean saving = resampledMean(savings, overlap);
    const auto lossAt = [&](int step) { return sweep.yardstick.axis().cellOf(sweep.lines[0].levels[step].loss).text; };
    std::string text =
        say("From {} cases to {}, the {} on unseen cases goes from {} to {}.", groupedText(sweep.steps[half]),
            groupedText(sweep.steps[last]), lossName(sweep.yardstick), lossAt(half), lossAt(last));
    if (saving.mean <= 0) return text + ' ' + words("There is no sign that more cases of this kind would help.");
    if (!saving.p) return text;
    return text + ' ' +
           (*saving.p < 0.05 ? words("It is still falling, so more cases should help.")
                             : words("More cases may help, but that fall could be chance."));
}

std::vector<int> attributesToSpoil(const Schema& schema, const Spoiling& spoiling) {
    const auto& chances = spoiling.chances;
    if (chances.empty() || chances.size() > kMostChances)
        throw Error(say("There can be from 1 to {} levels.", kMostChances));
    if (!std::ranges::all_of(chances, [](double chance) { return chance >= 0 && chance <= 1; }))
        throw Error(words("Each level is a share from 0 to 1, such as 0.2."));
    if (!spoiling.attribute) return schema.inputs();
    const Attribute& about = schema[*spoiling.attribute];
    if (about.role == Role::Target && spoiling.kind == Spoiling::Kind::Unknowns)
        throw Error(
            say("\"{}\" is what is predicted, so it cannot be hidden. The learning curve shows the effect of "
                "having fewer cases.",
                about.name));
    if (about.role != Role::Input && about.role != Role::Target)
        throw Error(say("\"{}\" is not learned from, so spoiling it would change nothing.", about.name));
    return {*spoiling.attribute};
}

std::string spoilingText(const Sweep& sweep, bool isNoise) {
    const auto lossAt = [&](int line, std::size_t step) {
        return sweep.yardstick.axis().cellOf(sweep.lines[line].levels[step].loss).text;
    };
    const auto stepAt = [&](std::size_t step) { return fmt::format("{:g}%", 100 * sweep.steps[step]); };
    const std::size_t last = sweep.steps.size() - 1;
    const auto middle = static_cast<std::size_t>(
        std::ranges::min_element(sweep.steps, {}, [](double chance) { return std::abs(chance - 0.3); }) -
        sweep.steps.begin());
    const std::string name = lossName(sweep.yardstick);
    std::string text = isNoise ? say("The {} is {} at {} noise", name, lossAt(0, 0), stepAt(0))
                               : say("The {} is {} at {} unknown", name, lossAt(0, 0), stepAt(0));
    if (middle > 0 && middle < last) text = say("{}, {} at {}", text, lossAt(0, middle), stepAt(middle));
    if (last > 0) text = say("{} and {} at {}", text, lossAt(0, last), stepAt(last));
    return say(
        "{}. At {}, a model learned from the clean cases has {} on the spoiled ones, and one learned "
        "from the spoiled cases has {} on the clean ones.",
        text, stepAt(middle), lossAt(1, middle), lossAt(2, middle));
}

// Reports each model as it is finished, since a whole division takes long.
class ModelCount {
public:
    ModelCount(const Job& job, std::size_t models) : job_(job), models_(static_cast<double>(models)) {}
    void addOne() { job_.report(++done_ / models_); }

private:
    const Job& job_;
    double models_;
    std::atomic<int> done_ = 0;
};

}  // namespace

Sweep learningCurve(const Table& table, const Divisions& divisions, const Method& method, const Job& job) {
    const double overlap = divisions.testToTraining();
    const std::vector<double> shares = sharesToLearn(static_cast<double>(divisions.cases().size()) / (1 + overlap));
    Sweep sweep{.title = words("Learning curve")};
    sweep.basis = basisText(divisions.scheme(), divisions.cases().size());
    sweep.varied = {words("Training cases"), Plot::Unit::Whole, true};
    sweep.yardstick = Yardstick(table.schema(), method);

    TrialGrid unseen(shares.size(), std::vector<DivisionScore>(divisions.size()));
    TrialGrid training = unseen;
    std::vector<DivisionScore> guesses(divisions.size());
    std::vector<std::atomic<std::size_t>> learnedFrom(shares.size());
    ModelCount count(job, shares.size() * divisions.size());
    forEachFold(table, divisions.cases(), divisions.size(), job.silent(), [&](int index, const Job& part) {
        Division division = divisions[index];
        guesses[index] = sweep.yardstick.guessOn(table, division);
        const auto all = static_cast<double>(division.kept.size());
        for (std::size_t step = shares.size(); step-- > 0;) {
            const std::size_t wanted = std::max<std::size_t>(std::lround(all * shares[step]), 1);
            division.kept =
                atMost(table, division.kept, wanted, divisions.scheme().seed + index * shares.size() + step + 1);
            const Model model = learn(table, division.kept, method, part);
            unseen[step][index] = sweep.yardstick.trialOf(model, table, division.heldOut, part);
            training[step][index] = sweep.yardstick.trialOf(model, table, division.kept, part);
            learnedFrom[step] += division.kept.size();
            count.addOne();
        }
    });
    for (const auto& cases : learnedFrom)
        sweep.steps.push_back(std::round(static_cast<double>(cases) / divisions.size()));
    sweep.lines.push_back(lineOver(words("unseen cases"), "unseen", unseen, sweep.yardstick, overlap));
    sweep.lines.push_back(lineOver(words("training cases"), "training", training, sweep.yardstick, overlap));
    sweep.guessing = sweep.yardstick.levelOf(guesses, overlap);
    sweep.summary = trendText(sweep, unseen, overlap);
    return sweep;
}

Scheme usualRuns(std::size_t cases) {
    return {.kind = Scheme::Kind::Holdout, .repeats = cases <= 20'000 ? 20 : cases <= 200'000 ? 5 : 2};
}

Sweep spoilingSweep(const Table& table, const Divisions& divisions, const Method& method, const Spoiling& spoiling,
                    const Job& job) {
    const Schema& schema = table.schema();
    const Cases& cases = divisions.cases();
    const Damage damage(table, cases, attributesToSpoil(schema, spoiling));
    const bool isNoise = spoiling.kind == Spoiling::Kind::Noise;
    const auto spoiled = [&](double chance, std::uint64_t seed) {
        return isNoise ? damage.withNoise(chance, seed) : damage.withUnknowns(chance, seed);
    };
    Sweep sweep;
    if (spoiling.attribute) {
        const std::string& name = schema[*spoiling.attribute].name;
        sweep.title = isNoise ? say("Noise in {}", name) : say("Unknown values in {}", name);
    } else {
        sweep.title = isNoise ? words("Noise in all attributes") : words("Unknown values in all attributes");
    }
    sweep.basis = spoiling.testsSameCases ? say("{} runs, each learning from and tested on copies of all {} cases",
                                                divisions.size(), groupedText(cases.size()))
                                          : basisText(divisions.scheme(), cases.size());
    sweep.varied = {isNoise ? words("Noise") : words("Values hidden"), Plot::Unit::Share};
    sweep.yardstick = Yardstick(schema, method);
    sweep.steps = spoiling.chances;
    std::ranges::sort(sweep.steps);
    sweep.steps.erase(std::unique(sweep.steps.begin(), sweep.steps.end()), sweep.steps.end());

    TrialGrid both(sweep.steps.size(), std::vector<DivisionScore>(divisions.size()));
    TrialGrid inTest = both;
    TrialGrid inTraining = both;
    std::vector<DivisionScore> guesses(divisions.size());
    ModelCount count(job, sweep.steps.size() * divisions.size());
    forEachFold(table, cases, divisions.size(), job.silent(), [&](int run, const Job& part) {
        Division division = divisions[run];
        if (spoiling.testsSameCases) division.kept = division.heldOut = cases;
        const auto seed =
            (static_cast<std::uint64_t>(divisions.scheme().seed) << 32) + 2 * static_cast<std::uint64_t>(run);
        const Model clean = learn(table, division.kept, method, part);
        guesses[run] = sweep.yardstick.guessOn(table, division);
        for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
            const double chance = sweep.steps[step];
            const Table toLearn = spoiled(chance, seed);
            const Table toTest = spoiling.testsSameCases ? spoiled(chance, seed + 1) : toLearn;
            const Model model = chance == 0 ? clean : learn(toLearn, division.kept, method, part);
            both[step][run] = sweep.yardstick.trialOf(model, toTest, division.heldOut, part);
            inTest[step][run] = sweep.yardstick.trialOf(clean, toTest, division.heldOut, part);
            inTraining[step][run] = sweep.yardstick.trialOf(model, table, division.heldOut, part);
            count.addOne();
        }
    });
    // Runs on the same cases differ only in their own random draws.
    const double overlap = spoiling.testsSameCases ? 0 : divisions.testToTraining();
    sweep.lines.push_back(lineOver(words("both spoiled"), "spoiled", both, sweep.yardstick, overlap));
    sweep.lines.push_back(lineOver(words("test cases spoiled"), "spoiled_test", inTest, sweep.yardstick, overlap));
    sweep.lines.push_back(
        lineOver(words("training cases spoiled"), "spoiled_training", inTraining, sweep.yardstick, overlap));
    // Noise in the target would change what guessing scores.
    if (spoiling.attribute != schema.target()) sweep.guessing = sweep.yardstick.levelOf(guesses, overlap);
    sweep.summary = spoilingText(sweep, isNoise);
    return sweep;
}

Findings findingsOf(const Sweep& sweep) {
    Findings findings;
    findings.basis = sweep.basis;
    findings.summary = sweep.summary;
    Plot& plot = findings.plot;
    ResultTable& table = findings.table;
    plot.title = table.title = sweep.title;
    plot.x = sweep.varied;
    plot.y = sweep.yardstick.axis();
    table.columns.push_back(plot.x.title);
    for (const double step : sweep.steps) table.rows.push_back({plot.x.cellOf(step)});
    for (const Sweep::Line& line : sweep.lines) {
        Plot::Series series{.name = line.name, .style = Plot::Style::MarkedLine, .isMuted = line.key == "training"};
        table.columns.push_back(fmt::format("{}, {}", plot.y.title, line.name));
        for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
            const Level& level = line.levels[step];
            series.points.push_back({sweep.steps[step], level.loss, plot.series.empty() ? level.range : std::nullopt});
            table.rows[step].push_back(plot.y.cellOf(level.loss));
        }
        if (series.points.front().range) series.note = words("± one standard error");
        plot.series.push_back(std::move(series));
    }
    table.columns.emplace_back(words("Size"));
    for (std::size_t step = 0; step < sweep.steps.size(); ++step)
        table.rows[step].push_back(fixedCell(sweep.lines[0].levels[step].size, 1));
    if (sweep.guessing) {
        Plot::Series guessing{sweep.yardstick.guessText(), Plot::Style::Reference};
        guessing.points.push_back({sweep.steps.front(), sweep.guessing->loss});
        plot.series.push_back(std::move(guessing));
    }
    return findings;
}

}  // namespace coppice
