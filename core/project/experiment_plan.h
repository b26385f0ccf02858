#pragma once

#include "core/evaluate/contest.h"
#include "core/evaluate/experiments.h"
#include "core/project/evaluating.h"

// Comparisons and experiments within a project. None of them touches the hidden test cases.
namespace coppice {

struct ExperimentPlan {
    enum class Kind { Comparison, LearningCurve, Noise, Unknowns, Fills };

    Kind kind = Kind::Comparison;
    std::vector<Entrant> entrants;  // any number for a comparison, none for the fills, else one
    Scheme scheme;
    Spoiling spoiling;  // of noise and unknowns

    bool spoils() const { return kind == Kind::Noise || kind == Kind::Unknowns; }
};

// Why it cannot be done, in a sentence. Empty if it can be tried.
std::string obstacleTo(const ExperimentPlan& plan, const Project& project);

// What the methods of a plan are tested on.
struct TestBed {
    TestBed(const Project& project, const Scheme& scheme);

    Table table;
    Costs costs;
    Divisions divisions;
};

// For any plan but a comparison, whose methods are run one by one with standingOf().
Findings runExperiment(const Project& project, const ExperimentPlan& plan, const Job& job = {});

// All that a result depends on, to tell later whether it still holds.
class ExperimentBasis {
public:
    ExperimentBasis(const Project& project, const ExperimentPlan& plan);

    // "The data has changed." Empty if the earlier result gives all that this plan would.
    std::string changeSince(const ExperimentBasis& earlier) const;

private:
    ExperimentPlan plan_;
    EvaluationBasis grounds_;
};

}  // namespace coppice
