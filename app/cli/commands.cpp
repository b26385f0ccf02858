#include "app/cli/commands.h"

#include <fmt/format.h>

#include <chrono>

#include "app/cli/report.h"
#include "core/data/value_text.h"
#include "core/export/text.h"
#include "core/model/ensemble.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"
#include "core/project/conversion.h"
#include "core/project/exporting.h"
#include "core/project/figures.h"
#include "core/project/growth.h"
#include "core/project/hierarchy_study.h"
#include "core/project/output_file.h"
#include "core/project/project_file.h"
#include "core/project/remarks.h"
#include "core/project/scoring.h"
#include "core/project/structured.h"

namespace coppice::cli {
namespace {

std::size_t countCategories(const Attribute& attribute) {
    std::size_t count = 0;
    for (Code code = 0; code < attribute.nesting.size(); ++code) count += attribute.nesting.isCategory(code) ? 1 : 0;
    return count;
}

std::string contentsText(const Attribute& attribute, const Column& column) {
    constexpr std::size_t kValuesShown = 4;
    if (!attribute.isNumber()) {
        const std::size_t categories = countCategories(attribute);
        const auto shown = std::span(attribute.values).first(std::min(kValuesShown, attribute.values.size()));
        const std::size_t count = attribute.values.size() - categories;
        return fmt::format("{}{}: {}{}",
                           attribute.isSet() ? counted(count, "item", "items") : counted(count, "value", "values"),
                           categories > 0 ? " in " + counted(categories, "category", "categories") : "",
                           fmt::join(shown, attribute.type == AttributeType::Ordered ? " < " : ", "),
                           shown.size() < attribute.values.size() ? ", …" : "");
    }
    double least = kUnknownNumber;
    double greatest = kUnknownNumber;
    bool areWhole = attribute.type == AttributeType::Numeric;
    for (const double number : column.numbers()) {
        least = std::fmin(least, number);
        greatest = std::fmax(greatest, number);
        areWhole = areWhole && !(number > std::floor(number));
    }
    if (std::isnan(least)) return {};
    return fmt::format("{} to {}{}", valueText(attribute.type, least), valueText(attribute.type, greatest),
                       areWhole ? ", whole numbers" : "");
}

void reportOnEnsemble(const Model& model, Report& report) {
    const Ensemble& ensemble = *model.ensemble();
    int nodes = 0;
    int depth = 0;
    for (const Member& member : ensemble.members) {
        nodes += member.model.tree().size();
        depth = std::max(depth, member.model.tree().depth());
        report["tree_weights"].push_back(member.weight);
    }
    report.update(Report{
        {"leaves", ensemble.leafCount()}, {"nodes", nodes}, {"depth", depth}, {"trees", ensemble.members.size()}});
    if (!ensemble.outOfBag.empty())
        report[model.costs().isUniform() ? "out_of_bag_error" : "out_of_bag_cost"] = ensemble.outOfBag.back();
    report["importance"] = Report::object();
    for (const Importance& each : importances(ensemble))
        report["importance"][model.schema()[each.attribute].name] = each.share;
}

Report reportOn(const NamedModel& named) {
    const Tree& tree = named.model.tree();
    const Figures figures = figuresOf(named);
    Report report{{"name", named.name},
                  {"preset", named.recipe.preset},
                  {"target", named.model.schema()[named.model.schema().target()].name},
                  {"cases", named.cases.training},
                  {"leaves", tree.leafCount()},
                  {"nodes", tree.size()},
                  {"depth", tree.depth()}};
    report["size"] = named.model.size();
    if (const auto& fit = figures.training.fit()) {
        addFit(report, "training_", *fit);
        if (figures.source == Unseen::Validation) addFit(report, "validation_", *figures.unseen.fit());
        return report;
    }
    report["training_errors"] = weightReport(figures.training.errors());
    if (named.model.ensemble() != nullptr) reportOnEnsemble(named.model, report);
    if (named.model.rules() != nullptr) report["rules"] = named.model.size() - 1;
    if (const Costs& costs = named.model.costs(); !costs.isUniform())
        report["training_cost"] = figures.training.cost(costs);
    if (figures.source != Unseen::Validation) return report;
    report["validation_accuracy"] = figures.unseen.accuracy();
    if (named.model.refusesNulls()) report["validation_refused"] = weightReport(figures.unseen.refused());
    return report;
}

void printModel(const NamedModel& named) {
    print(fmt::format("{}\n{}\n{}\n", named.model.rules() != nullptr ? ruleSetText(named.model) : treeText(named.model),
                      fmt::join(statusTexts(named), "; "), learnedFromText(named)));
    for (const std::string& remark : {choiceText(named), baselineWarning(named)}) {
        if (!remark.empty()) print(remark + '\n');
    }
}

void protectInputs(const Request& request) {
    for (const std::string& input : {request.data, request.project, request.costsFile})
        requireDistinct(request.output, input);
    for (const auto* inputs : {&request.hierarchyFiles, &request.lowerProjects}) {
        for (const std::string& input : *inputs) requireDistinct(request.output, input);
    }
}

// Whether it is more than one model as it was grown. A typed table or a hierarchy may be kept nowhere else.
bool holdsWork(const Project& project) {
    return project.models.size() != 1 || project.model().history.size() > 1 || project.source.edits.made != nullptr ||
           !hierarchiesChangedSinceGrowing(project).empty();
}

// A slip of the shell's completion should not cost a data file, nor a rerun the work of an expert.
void protectWork(const std::string& output) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(output, ignored) || std::filesystem::is_empty(output, ignored)) return;
    try {
        if (holdsWork(loadProject(output))) throw Error(fmt::format("{} holds work from the window.", output));
    } catch (const Error& error) {
        throw Error(fmt::format("{} It is not replaced: remove it, or choose another name.", error.what()));
    }
}

// Predictions and exports never take the place of a model.
void protectProjects(const Request& request) {
    protectInputs(request);
    if (request.output.ends_with(".coppice"))
        throw Error(fmt::format("{} is a name for a project. Choose another.", request.output));
}

void protectTestCases(const Request& request) {
    if (!request.testCases.ends_with(".csv") && !request.testCases.ends_with(".json"))
        throw Error("The file of test cases must end in .csv or .json.");
    requireDistinct(request.testCases, request.project);
    if (!request.output.empty() && std::filesystem::weakly_canonical(std::filesystem::absolute(request.output)) ==
                                       std::filesystem::weakly_canonical(std::filesystem::absolute(request.testCases)))
        throw Error("The export and its test cases need a file each.");
}

// The same project with its data read, if that is unchanged.
Project withItsData(const Project& project, const Request& request) {
    Project opened = openProject(request.project).project;
    opened.current = project.current;
    return opened;
}

}  // namespace

void describeCommand(const Request& request) {
    const SourcedReading data = readData(request);
    const Reading& reading = *data.reading;
    const Table& table = reading.table;
    Report columns = Report::array();
    std::vector<std::vector<std::string>> rows{{"column", "type", "role", "missing", "contents"}};
    for (int attribute = 0; attribute < table.schema().size(); ++attribute) {
        const Attribute& about = table.schema()[attribute];
        const std::string type(nameOf(about.type));
        const std::string role(nameOf(about.role));
        const std::size_t missing = table.column(attribute).countUnknown();
        columns.push_back({{"name", about.name}, {"type", type}, {"role", role}, {"missing", missing}});
        const std::size_t categories = countCategories(about);
        if (!about.isNumber()) columns.back()["values"] = about.values.size() - categories;
        if (categories > 0) columns.back()["categories"] = categories;
        if (!request.json)
            rows.push_back(
                {about.name, type, role, std::to_string(missing), contentsText(about, table.column(attribute))});
    }
    if (request.json) return printReport({{"rows", table.rowCount()}, {"columns", columns}, {"notes", reading.notes}});
    print(fmt::format("{}, {}\n\n{}", counted(table.rowCount(), "row", "rows"),
                      counted(columns.size(), "column", "columns"), aligned(rows)));
    for (const std::string& sentence : reading.notes) print(fmt::format("\n{}\n", oneLine(sentence)));
}

void growCommand(const Request& request) {
    protectInputs(request);
    protectWork(request.output);
    const Recipe recipe = recipeOf(request);
    const SourcedReading data = dataOf(request);

    const auto start = std::chrono::steady_clock::now();
    const Project project{.source = data.source, .reading = data.reading};
    NamedModel named = emptyModel(project, recipe, costsOf(request, project.schema()));
    const Model learned = learn(named.data().table, named.data().training, named.method());
    const std::chrono::duration<double> learning = std::chrono::steady_clock::now() - start;

    named = withLearned(std::move(named), learned);
    if (!request.output.empty()) saveProject(project.with(named), request.output);
    if (!request.json) return printModel(named);
    Report report = reportOn(named);
    report["seconds"] = {{"load", data.seconds}, {"learn", learning.count()}};
    printReport(report);
}

void composeCommand(const Request& request) {
    protectInputs(request);
    protectWork(request.output);
    const OpenedProject opened = openProject(request.project);
    if (opened.data != DataState::Present) throw Error(opened.notice + " Composing needs it, to count the cases.");
    Project project = selectModel(opened.project, projectOf(request).current);
    for (const std::string& file : request.lowerProjects) project.models.push_back(loadProject(file).model());
    project.models = {addComposedModel(project).model()};
    project.current = 0;
    if (!request.output.empty()) saveProject(project, request.output);
    if (request.json) return printReport(reportOn(project.model()));
    printModel(project.model());
}

void showCommand(const Request& request) {
    const Project project = projectOf(request);
    if (request.json) return printReport(reportOn(project.model()));
    printModel(project.model());
}

void predictCommand(const Request& request) {
    protectProjects(request);
    const Project project = projectOf(request);
    const ScoringOptions options{readOptionsOf(request), request.probabilities, request.explain, request.spreadsheet};
    const Scored scored = request.output.empty() ? scoreFile(project, request.data, options, print)
                                                 : scoreToFile(project, request.data, options, request.output);
    notes(scored.notes);
}

void exportCommand(const Request& request) {
    protectProjects(request);
    if (!request.testCases.empty()) protectTestCases(request);
    const ExportFormat& format = exportFormatNamed(request.format);
    Project project = projectOf(request);
    const bool isRuleSet = project.model().model.rules() != nullptr;
    if (isRuleSet && format.showsValidation && project.model().cases.validation > 0)
        project = withItsData(project, request);
    if (request.asRules && !isRuleSet) {
        Conversion conversion = convertToRules(withItsData(project, request));
        note(conversion.changeText());
        project = std::move(conversion.project);
    }
    const NamedModel& named = project.model();
    std::string text;
    try {
        text = exportText(named, format, request.exportOptions);
    } catch (const NeedsRules& refusal) {
        const Project whole = withItsData(project, request);
        throw Error(fmt::format("{} With --as-rules it is converted to a rule set first. {}", refusal.what(),
                                whole.model().hasData() ? convertToRules(whole).changeText() : "That needs its data."));
    }
    if (named.cases.training < named.cases.total()) note(learnedFromText(named));
    if (!request.testCases.empty())
        saveText(project, testCasesText(named, format, request.testCases), request.testCases);
    if (request.output.empty()) return print(text);
    saveText(project, text, request.output);
}

}  // namespace coppice::cli
