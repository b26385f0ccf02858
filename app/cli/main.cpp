#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "app/cli/commands.h"
#include "app/cli/experiments.h"
#include "core/base/parallel.h"
#include "core/learn/presets.h"

namespace coppice::cli {
namespace {

constexpr int kMostThreads = 1024;
constexpr int kUsageFailure = 2;

template <typename Range>
std::string namesOf(const Range& range) {
    std::string names;
    for (const auto& item : range) names += fmt::format("{}{}", names.empty() ? "" : "|", item.name);
    return names;
}

// A flag whose text is kept under its name, for the core to check.
CLI::Option* addNamed(CLI::App& command, std::string_view name, std::string_view help,
                      std::map<std::string, std::string>& values) {
    const auto keep = [&values, name](const std::string& value) { values[std::string(name)] = value; };
    return command.add_option_function<std::string>(fmt::format("--{}", name), keep, std::string(help));
}

void addReadSettings(CLI::App& command, Request& request) {
    for (const ReadSetting& setting : readSettings()) {
        addNamed(command, setting.name, setting.help, request.settings)
            ->type_name(setting.choices.front().empty() ? "TEXT"
                                                        : fmt::format("{}{}", fmt::join(setting.choices, "|"),
                                                                      setting.takesOtherText ? "|..." : ""))
            ->group("Reading");
    }
}

void addData(CLI::App& command, Request& request) {
    command.add_option("DATA", request.data, "The file of cases, or postgresql://USER@HOST/DATABASE.")
        ->required()
        ->type_name("");
    const auto add = [&](const char* flag, auto& value, const char* form, const char* help) {
        return command.add_option(flag, value, help)->type_name(form)->group("Columns")->allow_extra_args(false);
    };
    add("--target", request.target, "COLUMN", "The column to predict. By default the declared class, else the last.");
    add("--ignore", request.ignored, "COLUMN,...", "Columns not to learn from.")->delimiter(',');
    add("--weight", request.weight, "COLUMN", "The column that holds each case's weight.");
    add("--type", request.types, "COLUMN=TYPE", "Read a column as numeric, date, time, nominal, ordered or set.");
    add("--hierarchy", request.hierarchyFiles, "FILE",
        "Categories of values: attribute,parent,child rows, a column for each level, or indented text.");
    add("--order", request.orders, "COLUMN=LOW,...,HIGH", "Read a column as ordered categories, lowest first.");
    add("--breaks", request.breaks, "COLUMN=NUMBER,...", "The only thresholds that a column may be tested at.");
    add("--range-names", request.rangeNames, "COLUMN=NAME,...", "Names for the ranges between those break points.");
    add("--items", request.itemSeparators, "COLUMN=CHARACTER", "Read a column as sets, with this between the items.");
    add("--partial", request.partial, "COLUMN,...",
        "Columns in which a|b or a:0.7|b:0.3 says that a value is known in part.")
        ->delimiter(',');
    add("--measurement-cost", request.measurements, "COLUMN=COST",
        "What it costs to find out a column for one case. CLS weighs it against mistakes.");
    add("--role", request.roles, "COLUMN=ROLE",
        "input, target, weight, identifier or ignored. input brings back an identifier.");
    addReadSettings(command, request);
}

void addLearning(CLI::App& command, Request& request) {
    command.add_option("--preset", request.preset, "The method. Each flag below overrides it.")
        ->type_name(namesOf(presets()))
        ->group("Learning");
    command
        .add_option("--costs", request.costsFile,
                    "A CSV table of what mistakes cost: true classes down, predicted across.")
        ->type_name("FILE")
        ->group("Learning");
    for (const OptionInfo& info : optionInfos()) {
        const char* number = info.kind == OptionInfo::Kind::Integer ? "INTEGER" : "NUMBER";
        addNamed(command, info.name, info.help, request.options)
            ->type_name(info.choices.empty() ? number : namesOf(info.choices))
            ->group("Learning");
    }
}

void addProject(CLI::App& command, Request& request) {
    command.add_option("PROJECT", request.project, "The .coppice file.")->required()->type_name("");
    command.add_option("--model", request.model, "One of the project's models, in place of its current one.")
        ->type_name("NAME");
}

void addOutput(CLI::App& command, Request& request, const char* help) {
    command.add_option("-o,--output", request.output, help)->type_name("FILE");
}

void addJson(CLI::App& command, Request& request) {
    command.add_flag("--json", request.json, "Print the figures as JSON.");
}

void addScheme(CLI::App& command, Request& request) {
    auto* folds =
        command.add_option("--folds", request.folds, "Cross-validate on this many stratified folds; 10 by default.")
            ->type_name("N");
    auto* holdout = command.add_option("--holdout", request.holdout, "Test on this share of the cases, such as 0.3.")
                        ->type_name("SHARE")
                        ->excludes(folds);
    auto* repeats = command.add_option("--repeats", request.repeats, "Deal the folds or the holdout this many times.")
                        ->type_name("N");
    auto* each =
        command.add_flag("--leave-one-out", request.leaveOneOut, "Test each case after learning from the rest.")
            ->excludes(folds, holdout, repeats);
    command.add_option("--fold-file", request.foldFile, "Cross-validate on these folds: a number for each row.")
        ->type_name("FILE")
        ->excludes(folds, holdout, repeats, each);
}

void addTesting(CLI::App& command, Request& request) {
    addScheme(command, request);
    command.add_option("--test", request.testFile, "Learn from all the data, and score on these cases.")
        ->type_name("DATA")
        ->excludes("--folds", "--holdout", "--repeats", "--leave-one-out", "--fold-file");
    for (const std::string part : {"sheet", "table", "query"}) {
        const auto keep = [&request, part](const std::string& value) { request.testPart[part] = value; };
        command
            .add_option_function<std::string>("--test-" + part, keep, fmt::format("The {} of the test cases.", part))
            ->needs("--test");
    }
    command.add_flag("--attributes", request.attributes,
                     "Add each attribute's importance, and how stable the top splits are.");
    command.add_option("--curves", request.curvesOf, "Add the ROC, lift and calibration of this class.")
        ->type_name("CLASS");
}

CLI::App& addCommand(CLI::App& parent, const char* name, const char* help, Request& request,
                     const std::function<void()>& run) {
    CLI::App& command = *parent.add_subcommand(name, help);
    command.add_option("--threads", request.threads, "How many threads to use; by default one for each core.")
        ->type_name("N")
        ->check(CLI::Range(0, kMostThreads).description(""));
    command.callback([&request, run] { withThreads(request.threads, run); });
    return command;
}

void addSpoiling(CLI::App& command, Request& request, ExperimentRequest& more) {
    command.add_option("--attribute", more.attribute, "Spoil only this column, and not all the inputs.")
        ->type_name("COLUMN");
    command.add_option("--levels", more.levels, "The shares of values to spoil, from 0 to 1.")
        ->type_name("SHARE,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_option("--runs", more.runs, "How many runs to average; 20 by default, or fewer on a large table.")
        ->type_name("N")
        ->check(CLI::Range(1, kMostRepeats).description(""));
    command.add_flag("--same-cases", more.sameCases,
                     "Test on another spoiled copy of the training cases, not on held-out ones.");
    addLearning(command, request);
}

void addExperiments(CLI::App& app, Request& request, ExperimentRequest& more) {
    const auto add = [&](CLI::App& parent, const char* name, const char* help,
                         void (*run)(const Request&, const ExperimentRequest&)) -> CLI::App& {
        CLI::App& command = addCommand(parent, name, help, request, [&request, &more, run] { run(request, more); });
        addJson(command, request);
        command.add_flag("--csv", more.csv, "Print the table as CSV.")->excludes("--json");
        addData(command, request);
        return command;
    };

    CLI::App& compare = add(app, "compare", "Test several methods on the same folds.", compareCommand);
    compare.add_option("METHOD", more.methods, "Presets, all, or .coppice files for the settings of their models.")
        ->type_name("");
    compare
        .add_option("--against", more.reference, "The method that the others are tested against; the first by default.")
        ->type_name("NAME");
    addScheme(compare, request);
    addLearning(compare, request);
    compare.remove_option(compare.get_option("--preset"));

    CLI::App& experiment = *app.add_subcommand("experiment", "Try a method with fewer cases, noise or unknown values.");
    experiment.require_subcommand(0, 1);
    experiment.callback([&experiment] {
        if (experiment.get_subcommands().empty())
            throw CLI::RequiredError("One of learning-curve, noise, unknown and fills");
    });
    CLI::App& curve =
        add(experiment, "learning-curve", "Error against the number of training cases.", learningCurveCommand);
    addScheme(curve, request);
    addLearning(curve, request);
    addSpoiling(add(experiment, "noise", "Error as ever more values are replaced at random.", noiseCommand), request,
                more);
    addSpoiling(add(experiment, "unknown", "Error as ever more values are hidden.", unknownCommand), request, more);
    CLI::App& fills = add(experiment, "fills", "How well three methods guess a hidden value.", fillsCommand);
    addScheme(fills, request);
    addNamed(fills, "seed", "The seed that deals the cases.", request.options)->type_name("INTEGER");
}

void addCommands(CLI::App& app, Request& request) {
    const auto add = [&](const char* name, const char* help, void (*run)(const Request&)) -> CLI::App& {
        return addCommand(app, name, help, request, [&request, run] { run(request); });
    };

    CLI::App& describe = add("describe", "List a file's columns, their types, and what was assumed.", describeCommand);
    addJson(describe, request);
    addData(describe, request);

    CLI::App& grow = add("grow", "Learn a tree from all the cases of a file.", growCommand);
    addJson(grow, request);
    addOutput(grow, request, "Save a .coppice project.");
    addData(grow, request);
    addLearning(grow, request);

    CLI::App& compose =
        add("compose", "Put trees that predict a tree's inputs in place of its tests on them.", composeCommand);
    addJson(compose, request);
    addOutput(compose, request, "Save a .coppice project.");
    addProject(compose, request);
    compose
        .add_option("LOWER", request.lowerProjects,
                    "Projects whose current models predict its inputs, besides its own other models.")
        ->type_name("");

    CLI::App& show = add("show", "Print a project's model.", showCommand);
    addJson(show, request);
    addProject(show, request);

    CLI::App& predict = add("predict", "Print a class for each case of a file, as CSV.", predictCommand);
    addProject(predict, request);
    predict.add_option("DATA", request.data, "The file of cases, or postgresql://USER@HOST/DATABASE.")
        ->required()
        ->type_name("");
    predict.add_flag("--probabilities", request.probabilities, "Add each class's probability.");
    predict.add_flag("--explain", request.explain, "Add the reason, in a sentence.");
    predict.add_flag("--spreadsheet", request.spreadsheet, "Keep a spreadsheet from taking a class for a formula.");
    addOutput(predict, request, "Write to this file.");
    addReadSettings(predict, request);

    CLI::App& evaluate = add("evaluate", "Score a method on cases that it did not learn from.", evaluateCommand);
    addJson(evaluate, request);
    addTesting(evaluate, request);
    addData(evaluate, request);
    addLearning(evaluate, request);

    CLI::App& exporting = add("export", "Write a project's model in another format.", exportCommand);
    addProject(exporting, request);
    exporting.add_option("--to", request.format, "The format.")->required()->type_name(namesOf(exportFormats()));
    exporting.add_option("--table", request.exportOptions.table, "The table that SQL selects from; cases by default.")
        ->type_name("NAME");
    exporting
        .add_option("--dialect", request.exportOptions.dialect, "The database that SQL is for; sqlite by default.")
        ->type_name(namesOf(sqlDialects()));
    exporting
        .add_option("--test-cases", request.testCases, "Also write cases and their classes to this .csv or .json file.")
        ->type_name("FILE");
    exporting.add_flag("--as-rules", request.asRules, "Convert the model to a rule set first.");
    addOutput(exporting, request, "Write to this file.");
}

int run(int count, char** arguments) {
    Request request;
    CLI::App app("Turns examples into decision trees and rules that people can read.", "coppice");
    app.set_version_flag("--version", "Coppice " COPPICE_VERSION);
    app.require_subcommand(0, 1);
    addCommands(app, request);
    ExperimentRequest more;
    addExperiments(app, request, more);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kUsageFailure;
    }
    if (!app.get_subcommands().empty()) return 0;
    fmt::print(stderr, "{}", app.help());
    return kUsageFailure;
}

}  // namespace
}  // namespace coppice::cli

int main(int count, char** arguments) {
    try {
        return coppice::cli::run(count, arguments);
    } catch (const coppice::NeedsSetting& error) {
        const std::string_view flag = error.setting();
        std::fprintf(stderr, "coppice: %s (The flag is --%.*s.)\n", error.what(), static_cast<int>(flag.size()),
                     flag.data());
    } catch (const std::bad_alloc&) {
        std::fputs("coppice: There is not enough memory.\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "coppice: %s\n", error.what());
    }
    return 1;
}
