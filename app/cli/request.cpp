#include "app/cli/request.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "app/cli/console.h"
#include "core/learn/presets.h"
#include "core/project/project_file.h"
#include "core/read/choices.h"
#include "core/read/costs.h"
#include "core/read/csv_cells.h"
#include "core/read/dates.h"
#include "core/read/hierarchy_file.h"
#include "core/read/measurement_cost.h"
#include "core/read/names.h"
#include "core/read/numbers.h"

namespace coppice::cli {
namespace {

// A column's name may hold "=", but a type or role does not.
template <typename Choice>
std::pair<std::string, Choice> assignment(const std::string& typed, std::optional<Choice> (*named)(std::string_view),
                                          std::string_view usage) {
    const auto sign = typed.rfind('=');
    const auto choice = sign == std::string::npos ? std::nullopt : named(typed.substr(sign + 1));
    if (!choice) throw Error(fmt::format("\"{}\" should be {}.", typed, usage));
    return {typed.substr(0, sign), *choice};
}

// COLUMN=A,B,C, quoted as a row of CSV is.
std::pair<std::string, std::vector<std::string>> listFor(const std::string& typed, std::string_view usage) {
    const auto sign = typed.find('=');
    if (sign == std::string::npos || sign + 1 == typed.size())
        throw Error(fmt::format("\"{}\" should be {}.", typed, usage));
    reading::Block block;
    block.text = typed.substr(sign + 1);
    reading::splitCsv(block, ',');
    std::vector<std::string> items;
    for (const reading::Cell cell : block.cellsOf(block.rows.front())) items.emplace_back(cell.text());
    return {typed.substr(0, sign), items};
}

double breakPoint(const std::string& text) {
    if (const auto number = reading::readNumber(text); number && number->withPoint) return *number->withPoint;
    if (const auto date = reading::readDate(text); date && date->onlyReading()) return *date->onlyReading();
    throw Error(fmt::format("The break point \"{}\" should be a number, or a date such as 2021-04-30.", text));
}

void addKnowledge(const Request& request, ReadOptions& options) {
    for (const std::string& typed : request.orders) {
        const auto [column, values] = listFor(typed, "COLUMN=LOWEST,...,HIGHEST");
        options.columns[column].type = AttributeType::Ordered;
        options.columns[column].order = values;
    }
    for (const std::string& typed : request.breaks) {
        const auto [column, points] = listFor(typed, "COLUMN=NUMBER,...");
        std::ranges::transform(points, std::back_inserter(options.columns[column].ranges.breaks), breakPoint);
    }
    for (const std::string& typed : request.rangeNames) {
        const auto [column, names] = listFor(typed, "COLUMN=NAME,...");
        options.columns[column].ranges.names = names;
    }
    for (const std::string& column : request.partial) options.columns[column].isPartial = true;
    for (const std::string& typed : request.measurements) {
        const auto sign = typed.rfind('=');
        if (sign == std::string::npos) throw Error(fmt::format("\"{}\" should be COLUMN=COST.", typed));
        const std::string column = typed.substr(0, sign);
        options.columns[column].cost = typedMeasurementCost(typed.substr(sign + 1), column);
    }
    for (const std::string& typed : request.itemSeparators) {
        if (typed.size() < 3 || typed[typed.size() - 2] != '=')
            throw Error(fmt::format("\"{}\" should be COLUMN=CHARACTER.", typed));
        ColumnChoice& choice = options.columns[typed.substr(0, typed.size() - 2)];
        choice.type = AttributeType::Set;
        choice.separator = typed.back();
    }
    for (const auto& [column, choice] : options.columns) reading::checkRanges(choice.ranges, column);
}

// Hierarchy files are matched to the columns and values of the data, so they are read after it.
SourcedReading withHierarchyFiles(const SourcedReading& data, const Request& request) {
    const auto start = std::chrono::steady_clock::now();
    const Schema& schema = data.reading->table.schema();
    ReadOptions options = data.source.options;
    for (const std::string& path : request.hierarchyFiles) {
        const HierarchyFile file = readHierarchies(path, schema);
        notes(file.notes);
        for (const auto& [attribute, hierarchy] : file.columns) {
            const std::string& name = schema[attribute].name;
            ColumnChoice& choice = options.columns[name];
            if (!choice.hierarchy.empty()) throw Error(fmt::format("Two files give \"{}\" a hierarchy.", name));
            if (choice.type.value_or(AttributeType::Nominal) != AttributeType::Nominal)
                throw Error(fmt::format("\"{}\" cannot be {} and have a hierarchy.", name, nameOf(*choice.type)));
            choice.hierarchy = hierarchy;
        }
    }
    const Project project = withReadOptions({.source = data.source, .reading = data.reading}, options);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return {project.source, project.reading, data.seconds + taken.count()};
}

Project withModelNamed(Project project, const std::string& name) {
    std::string names;
    for (int index = 0; index < std::ssize(project.models); ++index) {
        if (project.models[index].name == name) return selectModel(std::move(project), index);
        names += fmt::format(" \"{}\"", project.models[index].name);
    }
    throw Error(fmt::format("The project has no model named \"{}\". It has:{}.", name, names));
}

}  // namespace

ReadOptions readOptionsOf(const Request& request) {
    ReadOptions options{.settings = request.settings};
    const auto give = [&](const std::string& column, Role role) {
        auto& given = options.columns[column].role;
        if (given && given != role) {
            throw Error(
                fmt::format("\"{}\" cannot have both the roles {} and {}.", column, nameOf(*given), nameOf(role)));
        }
        given = role;
    };
    for (const std::string& typed : request.types) {
        const auto [column, type] =
            assignment(typed, attributeTypeNamed, "COLUMN=numeric, date, time, nominal, ordered or set");
        options.columns[column].type = type;
    }
    for (const std::string& typed : request.roles) {
        const auto [column, role] = assignment(typed, roleNamed, "COLUMN=input, target, weight, identifier or ignored");
        give(column, role);
    }
    for (const std::string& column : request.ignored) give(column, Role::Ignored);
    if (request.target) give(*request.target, Role::Target);
    if (request.weight) give(*request.weight, Role::Weight);
    addKnowledge(request, options);
    return options;
}

Recipe recipeOf(const Request& request) {
    Recipe recipe{request.preset, presetNamed(request.preset).options};
    for (const auto& [name, value] : request.options) optionNamed(name).set(recipe.options, value);
    for (const auto& [name, value] : request.options) {
        if (!optionNamed(name).applies(recipe.options))
            note(fmt::format("--{} has no effect with the other options.", name));
    }
    if (!request.measurements.empty() && recipe.options.search != Search::Cls)
        note("--measurement-cost has no effect without --preset cls or --search cls.");
    return recipe;
}

Costs costsOf(const Request& request, const Schema& schema) {
    return request.costsFile.empty() ? Costs() : readCosts(request.costsFile, schema.classes());
}

SourcedReading readData(const Request& request) {
    const SourcedReading data = readSource(request.data, readOptionsOf(request));
    const Schema& schema = data.reading->table.schema();
    for (const auto& [name, choice] : data.source.options.columns) {
        const auto column = reading::columnIndex(schema).find(name);
        if (column && !choice.ranges.breaks.empty() && !schema.attributes[*column].isNumber())
            throw Error(fmt::format("\"{}\" cannot have break points: it does not hold numbers or dates.", name));
        if (column && choice.isPartial && !schema.attributes[*column].isNominal())
            throw Error(fmt::format("\"{}\" cannot have partial values: it is not read as categories.", name));
    }
    return request.hierarchyFiles.empty() ? data : withHierarchyFiles(data, request);
}

SourcedReading dataOf(const Request& request) {
    SourcedReading data = readData(request);
    notes(data.reading->notes);
    return data;
}

Project projectOf(const Request& request) {
    OpenedProject opened = checkData(loadProject(request.project));
    if (opened.data != DataState::Present) note(opened.notice + " The model is used as it was saved.");
    return request.model ? withModelNamed(std::move(opened.project), *request.model) : std::move(opened.project);
}

}  // namespace coppice::cli
