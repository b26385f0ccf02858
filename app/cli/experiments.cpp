#include "app/cli/experiments.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/cli/progress_line.h"
#include "app/cli/report.h"
#include "core/data/class_costs.h"
#include "core/evaluate/experiments.h"
#include "core/evaluate/fill_trial.h"
#include "core/export/result_text.h"
#include "core/learn/presets.h"
#include "core/model/wording.h"
#include "core/project/entrants.h"
#include "core/project/project_file.h"
#include "core/read/names.h"

namespace coppice::cli {
namespace {

// The data of a request, and its method.
struct Material {
    Material(const Request& request, const Options& options)
        : table(dataOf(request).reading->table), cases(labelledCases(table)), method{options} {
        if (cases.empty()) throw Error("There is no case with a class to learn from.");
        method.costs = costsOf(request, table.schema());
    }

    Divisions divided(const Request& request) const { return divisionsOf(request, table, cases, method.options.seed); }

    Table table;
    Cases cases;
    Method method;
};

Options withFlags(Options options, const Request& request) {
    for (const auto& [name, value] : request.options) optionNamed(name).set(options, value);
    return options;
}

void printFindings(const Findings& findings, const Report& report, const Request& request,
                   const ExperimentRequest& more) {
    if (request.json) return printReport(report);
    if (more.csv) return print(delimitedText(findings.table));
    print(fmt::format("{}\n{}\n\n{}\n{}\n", oneLine(findings.table.title), findings.basis, alignedText(findings.table),
                      oneLine(findings.summary)));
}

const char* lossKey(const Yardstick& yardstick) {
    constexpr std::array kKeys{"error", "mean_cost", "rmse"};
    return kKeys.at(static_cast<std::size_t>(yardstick.kind()));
}

Report reportOnLevel(const Level& level, const Yardstick& yardstick) {
    Report report{{lossKey(yardstick), level.loss}, {"size", level.size}};
    if (level.range) report.update({{"low", level.range->low}, {"high", level.range->high}});
    return report;
}

void enterModels(std::vector<Entrant>& entrants, const std::string& file, const Request& request) {
    bool hasCosts = false;
    for (const NamedModel& named : loadProject(file).models) {
        const std::string name = fmt::format("{}: {}", std::filesystem::path(file).stem().string(), named.name);
        enter(entrants, {name, named.recipe.preset, named.recipe.options});
        const Costs& costs = named.model.costs();
        hasCosts = hasCosts || !(costs.isUniform() || followsHierarchy(costs, named.model.schema()));
    }
    if (hasCosts && request.costsFile.empty())
        note(fmt::format("The costs in {} are not used, since all methods must share theirs. Give them with --costs.",
                         file));
}

std::vector<Entrant> entrantsNamed(const Request& request, const ExperimentRequest& more) {
    std::vector<Entrant> entrants;
    for (const std::string& name : more.methods) {
        if (name == "all") {
            for (const Preset& preset : presets()) enter(entrants, presetEntrant(preset.name));
        } else if (name.ends_with(".coppice")) {
            enterModels(entrants, name, request);
        } else {
            enter(entrants, presetEntrant(name));
        }
    }
    return entrants;
}

int placeOfReference(const std::vector<Entrant>& entrants, const std::string& name) {
    std::string names;
    for (int place = 0; place < std::ssize(entrants); ++place) {
        const Entrant& entrant = entrants[place];
        if (entrant.name == name || (entrant.preset == name && entrant.name == presetNamed(name).label)) return place;
        names += fmt::format(" \"{}\"", entrant.name);
    }
    throw Error(fmt::format("\"{}\" is not among the methods compared:{}.", name, names));
}

Report reportOnStanding(const Contest& contest, int place, std::optional<int> reference) {
    const Standing& standing = contest.standings[place];
    Report report{{"name", standing.entrant.name}, {"preset", standing.entrant.preset}};
    if (!standing.ran()) {
        report["refusal"] = standing.refusal;
        return report;
    }
    if (contest.yardstick.kind() != Yardstick::Kind::Rmse) report["accuracy"] = standing.accuracy();
    report.update(reportOnLevel(standing.level, contest.yardstick));
    report["seconds"] = standing.seconds;
    for (const DivisionScore& trial : standing.trials) report["losses"].push_back(meanCost(trial));
    if (place == reference) return report;
    constexpr std::array kVerdicts{"better", "worse", "unclear", "same", "untested"};
    const auto [kind, saving] = contest.marginOf(place, *reference);
    report["verdict"] = kVerdicts.at(static_cast<std::size_t>(kind));
    report["t"] = saving.t ? Report(*saving.t) : Report();
    report["p"] = saving.p ? Report(*saving.p) : Report();
    return report;
}

void printSweep(const Sweep& sweep, const char* varied, const Request& request, const ExperimentRequest& more) {
    Report report;
    if (sweep.guessing) report["baseline"] = reportOnLevel(*sweep.guessing, sweep.yardstick);
    for (std::size_t step = 0; step < sweep.steps.size(); ++step) {
        Report entry;
        entry[varied] = weightReport(sweep.steps[step]);
        for (const Sweep::Line& line : sweep.lines)
            entry[std::string(line.key)] = reportOnLevel(line.levels[step], sweep.yardstick);
        report["steps"].push_back(std::move(entry));
    }
    printFindings(findingsOf(sweep), report, request, more);
}

void spoil(Spoiling::Kind kind, const Request& request, const ExperimentRequest& more) {
    const Material material(request, recipeOf(request).options);
    Spoiling spoiling{.kind = kind, .testsSameCases = more.sameCases};
    if (!more.levels.empty()) spoiling.chances = more.levels;
    if (more.attribute) {
        const auto column = reading::columnIndex(material.table.schema()).find(*more.attribute);
        if (!column) throw Error(fmt::format("There is no column named \"{}\".", *more.attribute));
        spoiling.attribute = static_cast<int>(*column);
    }
    Scheme scheme = usualRuns(material.cases.size());
    scheme.repeats = more.runs.value_or(scheme.repeats);
    scheme.seed = material.method.options.seed;
    const Divisions divisions(material.table, material.cases, scheme);
    const Sweep sweep =
        spoilingSweep(material.table, divisions, material.method, spoiling, ProgressLine("Experimenting").job());
    printSweep(sweep, "level", request, more);
}

}  // namespace

void compareCommand(const Request& request, const ExperimentRequest& more) {
    std::vector<Entrant> entrants = entrantsNamed(request, more);
    const Material material(request, withFlags({}, request));
    if (more.methods.empty()) entrants = usualPresets(material.table.schema());
    for (Entrant& entrant : entrants) entrant.options = withFlags(entrant.options, request);
    std::optional<int> reference;
    if (more.reference) reference = placeOfReference(entrants, *more.reference);

    const Divisions divisions = material.divided(request);
    Contest contest = emptyContest(material.table, divisions, material.method.costs);
    for (const Entrant& entrant : entrants) {
        ProgressLine progress(fmt::format("Testing method {} of {}", contest.standings.size() + 1, entrants.size()));
        contest.standings.push_back(
            standingOf(material.table, divisions, entrant, material.method.costs, progress.job()));
    }
    if (contest.standings.empty()) throw Error("There is no method to compare.");
    if (!contest.first()) throw Error(marginText(contest, 0, {}));
    if (reference && !contest.standings[*reference].ran()) {
        note(
            fmt::format("{} could not run, so the first method that did is the reference.", entrants[*reference].name));
        reference.reset();
    }
    if (!reference) reference = contest.first();

    Report report{{"cases", contest.cases}, {"divisions", divisions.size()}, {"reference", entrants[*reference].name}};
    report["baseline"] = reportOnLevel(contest.guessing, contest.yardstick);
    for (int place = 0; place < std::ssize(entrants); ++place)
        report["methods"].push_back(reportOnStanding(contest, place, reference));
    printFindings(findingsOf(contest, reference), report, request, more);
}

void learningCurveCommand(const Request& request, const ExperimentRequest& more) {
    const Material material(request, recipeOf(request).options);
    const Sweep sweep =
        learningCurve(material.table, material.divided(request), material.method, ProgressLine("Experimenting").job());
    printSweep(sweep, "cases", request, more);
}

void noiseCommand(const Request& request, const ExperimentRequest& more) {
    spoil(Spoiling::Kind::Noise, request, more);
}

void unknownCommand(const Request& request, const ExperimentRequest& more) {
    spoil(Spoiling::Kind::Unknowns, request, more);
}

void fillsCommand(const Request& request, const ExperimentRequest& more) {
    const Material material(request, withFlags({}, request));
    const FillTrial trial = tryFills(material.table, material.divided(request), ProgressLine("Experimenting").job());
    const auto reportOnErrors = [](const FillTrial::Errors& errors) {
        return Report{{"mode", errors[0]}, {"bayes", errors[1]}, {"tree", errors[2]}};
    };
    Report report = reportOnErrors(trial.overall);
    for (const FillTrial::Line& line : trial.lines) {
        Report entry{{"name", line.attribute}, {"hidden", weightReport(line.hidden)}};
        entry.update(reportOnErrors(line.errors));
        report["attributes"].push_back(std::move(entry));
    }
    printFindings(findingsOf(trial), report, request, more);
}

}  // namespace coppice::cli
