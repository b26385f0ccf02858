#include "core/project/experiment_plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/evaluate/fill_trial.h"
#include "core/project/inherited_costs.h"
#include "core/project/open_cases.h"

namespace coppice {

std::string obstacleTo(const ExperimentPlan& plan, const Project& project) {
    if (!project.hasData()) return words("This needs the data, which is not at hand.");
    if (!project.schema().withRole(Role::Target)) return words("Choose a column to predict.");
    if (plan.entrants.empty() && plan.kind != ExperimentPlan::Kind::Fills) return words("Tick the methods to compare.");
    return {};
}

TestBed::TestBed(const Project& project, const Scheme& scheme)
    : table(project.table()), costs(inheritedCosts(project)), divisions(table, openCases(project), scheme) {}

Findings runExperiment(const Project& project, const ExperimentPlan& plan, const Job& job) {
    if (const std::string obstacle = obstacleTo(plan, project); !obstacle.empty()) throw Error(obstacle);
    const TestBed bed(project, plan.scheme);
    if (plan.kind == ExperimentPlan::Kind::Fills) return findingsOf(tryFills(bed.table, bed.divisions, job));
    const Entrant& entrant = plan.entrants.front();
    const Method method{entrant.options, bed.costs};
    Sweep sweep = plan.spoils() ? spoilingSweep(bed.table, bed.divisions, method, plan.spoiling, job)
                                : learningCurve(bed.table, bed.divisions, method, job);
    sweep.title += fmt::format(" ({})", entrant.name);
    return findingsOf(sweep);
}

ExperimentBasis::ExperimentBasis(const Project& project, const ExperimentPlan& plan)
    : plan_(plan), grounds_(project, {.scheme = plan.scheme}) {}

std::string ExperimentBasis::changeSince(const ExperimentBasis& earlier) const {
    if (std::string change = grounds_.changeSince(earlier.grounds_); !change.empty()) return change;
    if (plan_.spoiling != earlier.plan_.spoiling) return words("The experiment has changed.");
    const auto wasTested = [&](const Entrant& entrant) {
        const auto& tested = earlier.plan_.entrants;
        return std::ranges::find(tested, entrant.options, &Entrant::options) != tested.end();
    };
    if (std::ranges::all_of(plan_.entrants, wasTested)) return {};
    return plan_.kind == ExperimentPlan::Kind::Comparison ? words("The settings to compare have changed.")
                                                          : words("The settings have changed.");
}

}  // namespace coppice
