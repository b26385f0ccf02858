#include "core/project/hierarchy_study.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/data/hierarchy_suggestions.h"
#include "core/model/runs.h"
#include "core/project/inherited_costs.h"

namespace coppice {
namespace {

constexpr double kValidationShare = 0.3;
constexpr int kStudyFolds = 10;

// Equal for two samples of the same training cases.
std::string drawOf(const Schema& schema, const SetAside& setAside, std::size_t training) {
    return fmt::format("{} cases of {}; validation {}, test {}, seed {}", training, schema[schema.target()].name,
                       setAside.validationShare, setAside.testShare, setAside.seed);
}

bool wasClusteredOnOtherCases(const NamedModel& named, const std::string& column) {
    const auto choice = named.readOptions.columns.find(column);
    if (choice == named.readOptions.columns.end() || choice->second.clusteredOn.empty()) return false;
    return named.cases.validation == 0 ||
           choice->second.clusteredOn != drawOf(named.model.schema(), named.setAside, named.cases.training);
}

double errorOf(const Confusion& confusion) {
    return confusion.fit() ? confusion.fit()->rootMeanSquare() : 1 - confusion.accuracy();
}

HierarchyEffect::Outcome outcomeOf(const NamedModel& root, const Job& job) {
    const auto& [table, training, validation, test] = root.data();
    if (validation.empty()) {
        const int folds = static_cast<int>(std::min<std::size_t>(kStudyFolds, training.size()));
        const Estimate estimate = crossValidate(table, training, folds, root.method(), job);
        return {estimate.meanLeaves, errorOf(estimate.confusion)};
    }
    const Model model = learn(table, training, root.method(), job);
    return {static_cast<double>(model.treePredicts() ? model.tree().leafCount() : model.size()),
            errorOf(score(model, table, validation, job.silent()))};
}

}  // namespace

Hierarchy hierarchyOf(const ReadOptions& options, const std::string& column) {
    const auto choice = options.columns.find(column);
    return choice == options.columns.end() ? Hierarchy() : choice->second.hierarchy;
}

ReadOptions withHierarchy(ReadOptions options, const std::string& column, const Hierarchy& hierarchy) {
    ColumnChoice& choice = options.columns[column];
    choice.hierarchy = hierarchy;
    if (hierarchy.empty()) {
        choice.clusteredOn.clear();
    } else if (choice.type) {
        choice.type = AttributeType::Nominal;
    }
    if (choice == ColumnChoice{}) options.columns.erase(column);
    return options;
}

ReadOptions withNewHierarchy(ReadOptions options, const std::string& column, const Hierarchy& hierarchy) {
    return withHierarchy(withHierarchy(std::move(options), column, {}), column, hierarchy);
}

Table plainTable(const Project& project, const Job& job) {
    const Table& table = project.table();
    if (project.reading->plain) return project.reading->plain->table;
    const auto reading = withReadOptions(project, project.source.options, job).reading;
    return reading->plain ? reading->plain->table : table;
}

Project withClusteredHierarchy(Project project, int attribute, const Job& job) {
    if (SetAside setAside = project.setAside; setAside.validationShare == 0) {
        setAside.validationShare = kValidationShare * (1 - setAside.testShare / 0.9);
        project = withSetAside(std::move(project), setAside);
    }
    const Table table = plainTable(project, job);
    const auto sample = drawSample(table, project.setAside);
    const std::string& column = table.schema()[attribute].name;
    ReadOptions options = withHierarchy(project.source.options, column,
                                        suggestByClasses(table, sample->training, attribute, job).hierarchy);
    options.columns[column].clusteredOn = drawOf(table.schema(), project.setAside, sample->training.size());
    return withReadOptions(std::move(project), options, job);
}

bool hasSeenThroughHierarchy(const NamedModel& named) {
    return std::ranges::any_of(named.model.schema().attributes, [&](const Attribute& attribute) {
        return attribute.role == Role::Input && attribute.hasHierarchy() &&
               wasClusteredOnOtherCases(named, attribute.name);
    });
}

std::vector<std::string> hierarchiesChangedSinceGrowing(const Project& project) {
    std::vector<std::string> columns;
    if (!project.hasModel()) return columns;
    for (const Attribute& attribute : project.schema().attributes) {
        const bool isUsed = attribute.role == Role::Input || attribute.role == Role::Target;
        if (isUsed && hierarchyOf(project.source.options, attribute.name) !=
                          hierarchyOf(project.model().readOptions, attribute.name))
            columns.push_back(attribute.name);
    }
    return columns;
}

BestCut bestCut(const Table& table, const Cases& cases, int attribute, Options options, const Job& job) {
    if (!table.schema().predictsNumber()) options.criterion = Criterion::GainRatio;
    options.hierarchyTests = HierarchyTests::Cut;
    options.c45Guards = false;
    options.joining = Joining::None;
    Method method{options, {}, table.schema().inputs()};
    std::erase(method.barred, attribute);
    const std::vector<Candidate> ranked = rankSplits(table, cases, method, job);
    const auto* test = ranked.empty() ? nullptr : std::get_if<RunTest>(&ranked.front().split.test);
    if (test == nullptr) return {};

    std::vector<CodeRuns> branches(ranked.front().split.outcomeCount());
    for (std::size_t run = 0; run < test->outcomes.size(); ++run) {
        if (test->outcomes[run] != kUnknownOutcome)
            branches[test->outcomes[run]].add({test->bounds[run], test->bounds[run + 1]});
    }
    BestCut cut{.gainRatio = ranked.front().score};
    for (const CodeRuns& branch : branches)
        std::ranges::copy(coverOf(branch, table.schema()[attribute].nesting).whole, std::back_inserter(cut.blocks));
    std::ranges::sort(cut.blocks);
    return cut;
}

HierarchyEffect effectOfHierarchy(const Project& project, int attribute, Options options, const Job& job) {
    options.asRules = false;
    const Recipe recipe{.options = options};
    const std::string& column = project.schema()[attribute].name;
    // The column stays as it is read, even where only its hierarchy kept it from being numbers.
    const Table plain = plainTable(project, job);
    Schema schema = project.schema();
    std::vector<Column> columns = project.table().columns();
    schema.attributes[attribute] = plain.schema()[attribute];
    columns[attribute] = plain.column(attribute);
    Project flat = project;
    flat.reading =
        std::make_shared<const Reading>(Reading{Table(std::move(schema), std::move(columns), plain.rowWeights())});

    const Costs costs = attribute == project.schema().target() ? Costs() : inheritedCosts(project);
    const NamedModel root = emptyModel(project, recipe, costs);
    return {.with = outcomeOf(root, job.step(0, 0.5)),
            .without = outcomeOf(emptyModel(flat, recipe, costs), job.step(0.5, 1)),
            .isCrossValidated = root.cases.validation == 0,
            .mayFlatter = wasClusteredOnOtherCases(root, column)};
}

}  // namespace coppice
