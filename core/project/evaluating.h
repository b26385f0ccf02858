#pragma once

#include <set>

#include "core/evaluate/scorecard.h"
#include "core/project/project.h"

// Evaluating within a project. None of it learns from, or scores on, the hidden test cases.
namespace coppice {

struct TestFile {
    std::filesystem::path file;
    std::map<std::string, std::string> settings;

    bool operator==(const TestFile&) const = default;
};

struct EvaluationPlan {
    // Whether it is of the current model as it stands, and not of models learned by the recipe.
    bool isOfModel = false;
    Recipe recipe;
    Scheme scheme;  // it takes the recipe's seed
    // In place of the scheme, or of the model's validation cases.
    std::optional<TestFile> test;
};

// All that an evaluation depends on, to tell later whether it still holds.
class EvaluationBasis {
public:
    EvaluationBasis(const Project& project, const EvaluationPlan& plan);

    // "The settings have changed." Empty if both would give the same result.
    std::string changeSince(const EvaluationBasis& earlier) const;

private:
    EvaluationPlan plan_;
    std::shared_ptr<const Reading> reading_;
    std::shared_ptr<const Sample> sample_;
    std::optional<Model> model_;
    Costs costs_;
    std::set<std::pair<double, int>> hidden_;  // shares and seeds
};

struct ProjectEvaluation {
    Evaluation evaluation;
    Scorecard card;
    std::string heading;  // what was judged, and how
    std::vector<std::string> notes;
};

// "The settings “C4.5, adjusted”", "The model “Automatic”".
std::string subjectOf(const Project& project, const EvaluationPlan& plan);
// Why it cannot be done, in a sentence. Empty if it can be tried.
std::string obstacleTo(const EvaluationPlan& plan, const Project& project);
ProjectEvaluation evaluate(const Project& project, const EvaluationPlan& plan, const Job& job = {});

}  // namespace coppice
