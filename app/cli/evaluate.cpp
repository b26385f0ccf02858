#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/cli/commands.h"
#include "app/cli/evaluation_report.h"
#include "app/cli/progress_line.h"
#include "core/evaluate/evaluation_plots.h"
#include "core/evaluate/evaluation_tables.h"
#include "core/export/result_text.h"
#include "core/project/test_file.h"

namespace coppice::cli {
namespace {

// The test cases are read as the data is, but are not in the same sheet, table or sample.
ReadOptions testOptions(const Request& request) {
    ReadOptions options{.settings = request.settings};
    for (const char* part : {"sheet", "table", "query", "sample"}) options.settings.erase(part);
    options.settings.insert(request.testPart.begin(), request.testPart.end());
    return options;
}

Evaluation evaluated(const Request& request, const Table& table, const Method& method) {
    const Cases cases = labelledCases(table);
    requireCases(table, cases);
    const Scrutiny scrutiny = request.attributes ? Scrutiny::Attributes : Scrutiny::Scores;
    if (request.testFile.empty()) {
        return evaluate(table, divisionsOf(request, table, cases, method.options.seed), method, scrutiny,
                        ProgressLine("Evaluating").job());
    }
    const Model model = learn(table, cases, method, ProgressLine("Learning").job());
    const TestCases test = readTestCases(request.testFile, testOptions(request), model);
    notes(test.notes);
    if (repeatTable(test, table)) note(kRepeatsTrainingNote);
    return evaluate(model, test.table, test.cases, scrutiny);
}

Code classForCurves(const Schema& schema, const std::string& name) {
    if (schema.predictsNumber()) throw Error("--curves needs a target of classes, and this one holds numbers.");
    const auto found = std::ranges::find(schema.classes(), name);
    if (found == schema.classes().end()) throw Error(fmt::format("There is no class \"{}\" for --curves.", name));
    return static_cast<Code>(found - schema.classes().begin());
}

// A long curve is given by its first point in each tenth.
std::string curvesText(const ClassCurves& curves, const Schema& schema, Code label) {
    std::string text;
    for (const auto plotOf : {rocPlot, liftPlot, calibrationPlot}) {
        Plot plot = plotOf(curves, schema, label);
        plot.series.resize(1);
        Plot::Series& series = plot.series.front();
        const auto inSameTenth = [](const Plot::Point& one, const Plot::Point& other) {
            return std::floor(one.x * 10 + 1e-9) == std::floor(other.x * 10 + 1e-9);
        };
        if (series.points.size() > 20)
            series.points.erase(std::ranges::unique(series.points, inSameTenth).begin(), series.points.end());
        text += fmt::format("\n{}{}{}\n{}", plot.title, series.note.empty() ? "" : ": ", series.note,
                            alignedText(tableOf(plot)));
    }
    return text;
}

std::string evaluationText(const Evaluation& evaluation, const Scorecard& card, bool withAttributes) {
    std::string text = fmt::format("{}\n{}\n", headingOf(evaluation), findingOf(evaluation, card));
    const auto add = [&](const ResultTable& table) { (text += '\n') += alignedText(table); };
    add(scoresTable(evaluation, card));
    if (!evaluation.costs.areOfNumbers()) {
        add(classesTable(evaluation, card));
        add(confusionTable(meanConfusion(evaluation), evaluation.table.schema()));
    }
    if (const std::string nulls = nullsText(evaluation); !nulls.empty()) text += fmt::format("\n{}\n", nulls);
    if (withAttributes) {
        add(relianceTable(evaluation));
        add(stabilityTable(evaluation));
    }
    return text;
}

}  // namespace

void evaluateCommand(const Request& request) {
    const Recipe recipe = recipeOf(request);
    const SourcedReading data = dataOf(request);
    const Table& table = data.reading->table;
    const Code label = request.curvesOf ? classForCurves(table.schema(), *request.curvesOf) : kUnknownCode;
    const Evaluation evaluation = evaluated(request, table, {recipe.options, costsOf(request, table.schema())});
    const Scorecard card = scorecardOf(evaluation);
    const auto curves = request.curvesOf ? classCurves(evaluation, label) : std::nullopt;
    if (request.curvesOf && !curves) note(whyNoCurves(evaluation));
    if (curves && curves->isPooled) note(kPooledCurvesNote);

    if (!request.json) {
        return print(evaluationText(evaluation, card, request.attributes) +
                     (curves ? curvesText(*curves, table.schema(), label) : ""));
    }
    Report report = scoresReport(evaluation, card);
    if (request.attributes) report.update(attributesReport(evaluation));
    if (curves) report["curves"] = curvesReport(*curves);
    printReport(report);
}

}  // namespace coppice::cli
