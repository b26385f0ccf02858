#include "core/project/evaluating.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/data/variants.h"
#include "core/evaluate/evaluation_tables.h"
#include "core/learn/presets.h"
#include "core/model/wording.h"
#include "core/project/figures.h"
#include "core/project/inherited_costs.h"
#include "core/project/open_cases.h"
#include "core/project/test_file.h"
#include "core/read/file_settings.h"
#include "core/read/settings.h"

namespace coppice {
namespace {

std::set<std::pair<double, int>> hiddenDraws(const Project& project) {
    std::set<std::pair<double, int>> draws;
    const auto add = [&](const SetAside& setAside) {
        if (setAside.testShare > 0) draws.emplace(setAside.testShare, setAside.seed);
    };
    add(project.setAside);
    for (const NamedModel& named : project.models) add(named.setAside);
    return draws;
}

// Another sheet or table of the project's own file holds other cases.
bool isProjectData(const Project& project, const TestFile& test, const Job& job) {
    const auto partIn = [](const std::map<std::string, std::string>& settings) {
        std::string part;
        for (const auto setting : {reading::kSheetSetting, reading::kTableSetting, reading::kQuerySetting}) {
            if (const auto found = settings.find(std::string(setting)); found != settings.end()) part += found->second;
        }
        return part;
    };
    return partIn(test.settings) == partIn(project.source.options.settings) && !project.source.checksum.empty() &&
           checksumOf(test.file, job) == project.source.checksum;
}

class Evaluator {
public:
    Evaluator(const Project& project, const EvaluationPlan& plan, const Job& job)
        : project_(project), plan_(plan), job_(job) {}

    ProjectEvaluation run() {
        result_.evaluation = plan_.isOfModel ? ofModel() : ofSettings();
        result_.card = scorecardOf(result_.evaluation, job_);
        std::string how = headingOf(result_.evaluation);
        if (how.front() >= 'A' && how.front() <= 'Z') how.front() = static_cast<char>(how.front() - 'A' + 'a');
        if (plan_.test) {
            how = say("{} of {}", how, oneLine(plan_.test->file.filename().string()));
        } else if (plan_.isOfModel) {
            how = say("{} set aside for validation", how);
        }
        result_.heading = fmt::format("{}: {}", subjectOf(project_, plan_), how);
        if (std::string nulls = nullsText(result_.evaluation); !nulls.empty()) note(std::move(nulls));
        return std::move(result_);
    }

private:
    void note(std::string sentence) { result_.notes.push_back(std::move(sentence)); }

    Evaluation ofModel() {
        const NamedModel& named = project_.model();
        if (plan_.test)
            return onFile(named.model, named.readOptions, named.hasData() ? &named.data().table.whole() : nullptr);
        if (figuresOf(named).mayFlatter)
            note(words("The model may have learned from some of these cases, which flatters it."));
        note(words("Any choice that you made by watching the validation score flatters this result."));
        const Table& table = named.data().table;
        return evaluate(named.model, table.whole(), wholeCases(table, named.data().validation), Scrutiny::Attributes,
                        job_);
    }

    Evaluation ofSettings() {
        const Table& table = project_.table();
        const Cases cases = openCases(project_);
        const Method method{plan_.recipe.options, inheritedCosts(project_)};
        note(plan_.test ? words("A model was learned afresh, so edits by hand, locks and bars play no part.")
                        : words("Each model was learned afresh, so edits by hand, locks and bars play no part."));
        if (!hiddenDraws(project_).empty()) note(words("The hidden test cases were left out."));
        if (plan_.test) return onFile(learn(table, cases, method, job_.step(0, 0.8)), project_.source.options, &table);

        for (const auto& [column, choice] : project_.source.options.columns) {
            if (choice.clusteredOn.empty()) continue;
            note(say("The hierarchy of {} was clustered on some of the cases tested, which flatters this result.",
                     oneLine(column)));
        }
        Scheme scheme = plan_.scheme;
        scheme.seed = method.options.seed;
        return evaluate(table, Divisions(table, cases, scheme), method, Scrutiny::Attributes, job_);
    }

    Evaluation onFile(const Model& model, const ReadOptions& training, const Table* own) {
        const TestFile& file = *plan_.test;
        const std::string name = file.file.filename().string();
        const Job part = job_.step(0.8, 1);
        if (!file.settings.contains(std::string(reading::kSheetSetting)) &&
            settingChoices(file.file, reading::kSheetSetting).size() > 1)
            throw NeedsSetting(say("{} has several sheets. Choose the one to test on.", name), reading::kSheetSetting);
        const bool isOwnFile = isProjectData(project_, file, part.silent());
        const ReadOptions options{.settings = isOwnFile ? settingsForSameFile(file.settings, training.settings)
                                                        : file.settings};
        TestCases test = readTestCases(file.file, options, model, training, part);
        if (isOwnFile || (own != nullptr && repeatTable(test, *own))) {
            if (!hiddenDraws(project_).empty())
                throw Error(
                    say("{} holds the project's own cases, the hidden test cases among them. Choose another.", name));
            note(words(kRepeatsTrainingNote));
        }
        std::ranges::move(test.notes, std::back_inserter(result_.notes));
        return evaluate(model, test.table, test.cases, Scrutiny::Attributes, job_);
    }

    const Project& project_;
    const EvaluationPlan& plan_;
    const Job& job_;
    ProjectEvaluation result_;
};

}  // namespace

EvaluationBasis::EvaluationBasis(const Project& project, const EvaluationPlan& plan) : plan_(plan) {
    if (plan.isOfModel || plan.test) plan_.scheme = {};
    if (plan.isOfModel) {
        plan_.recipe = {};
        if (!project.hasModel()) return;
        model_ = project.model().model;
        if (!plan.test) sample_ = project.model().sample;
    } else if (project.hasData()) {
        reading_ = project.reading;
        costs_ = project.schema().withRole(Role::Target) ? inheritedCosts(project) : Costs();
        hidden_ = hiddenDraws(project);
    }
}

std::string EvaluationBasis::changeSince(const EvaluationBasis& earlier) const {
    if (plan_.isOfModel != earlier.plan_.isOfModel) return words("You have chosen to judge something else.");
    if (reading_ != earlier.reading_) return words("The data has changed.");
    if (model_ != earlier.model_) return words("The model has changed.");
    if (plan_.recipe.options != earlier.plan_.recipe.options) return words("The settings have changed.");
    if (costs_ != earlier.costs_) return words("The costs have changed.");
    if (plan_.scheme != earlier.plan_.scheme || plan_.test != earlier.plan_.test)
        return words("The way of testing has changed.");
    if (hidden_ != earlier.hidden_ || sample_ != earlier.sample_) return words("The cases set aside have changed.");
    return {};
}

std::string subjectOf(const Project& project, const EvaluationPlan& plan) {
    if (plan.isOfModel) {
        if (!project.hasModel()) return words("The current model");
        const NamedModel& named = project.model();
        return named.editedByHand ? say("The model “{}”, as edited", oneLine(named.name))
                                  : say("The model “{}”", oneLine(named.name));
    }
    const Preset& preset = presetNamed(plan.recipe.preset);
    return preset.options == plan.recipe.options ? say("The settings “{}”", preset.label)
                                                 : say("The settings “{}, adjusted”", preset.label);
}

std::string obstacleTo(const EvaluationPlan& plan, const Project& project) {
    if (plan.isOfModel && !project.hasModel())
        return words("There is no model yet. Press Grow, or judge the settings.");
    if (plan.isOfModel && plan.test) return {};
    if (plan.isOfModel ? !project.model().hasData() : !project.hasData())
        return words("The data is not at hand. Reload it, or judge the model on a test file.");
    if (plan.isOfModel && project.model().cases.validation == 0)
        return words("This model has no validation cases. Judge it on a test file, or judge the settings.");
    if (!plan.isOfModel && !project.schema().withRole(Role::Target)) return words("Choose a column to predict.");
    return {};
}

ProjectEvaluation evaluate(const Project& project, const EvaluationPlan& plan, const Job& job) {
    if (const std::string obstacle = obstacleTo(plan, project); !obstacle.empty()) throw Error(obstacle);
    return Evaluator(project, plan, job).run();
}

}  // namespace coppice
