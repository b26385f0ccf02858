#include "core/project/model_json.h"

#include <fmt/format.h>

#include <limits>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/learn/presets.h"
#include "core/project/counts_json.h"
#include "core/project/ensemble_json.h"
#include "core/project/kept_deal.h"
#include "core/project/nodes_json.h"
#include "core/project/rules_json.h"

namespace coppice {
namespace {

using json::Field;
using Matrix = std::vector<std::vector<double>>;

std::string_view kindOf(const Model& model) {
    if (model.ensemble() != nullptr) return "ensemble";
    return model.rules() != nullptr ? "rules" : "tree";
}

template <typename Cell>
std::string matrixJson(int size, Cell cell) {
    std::vector<std::string> rows;
    std::vector<double> row(size);
    for (Code down = 0; down < size; ++down) {
        for (Code across = 0; across < size; ++across) row[across] = cell(down, across);
        rows.push_back(json::listOf(row));
    }
    return fmt::format("[{}]", fmt::join(rows, ", "));
}

Matrix matrixFrom(const Field& field, int size) {
    Matrix matrix;
    for (const Field& row : field.items()) matrix.push_back(row.counts(size));
    if (std::ssize(matrix) != size) field.reject(words("one row for each class"));
    return matrix;
}

std::string jsonOf(const Confusion& confusion) {
    if (confusion.fit()) return fitJson(*confusion.fit());
    std::string cells =
        matrixJson(confusion.classCount(), [&](Code actual, Code given) { return confusion.at(actual, given); });
    if (confusion.refused() <= 0) return cells;
    std::vector<double> refused(confusion.classCount());
    for (Code actual = 0; actual < confusion.classCount(); ++actual) refused[actual] = confusion.refused(actual);
    return fmt::format(R"({{"answered": {}, "refused": {}}})", cells, json::listOf(refused));
}

Confusion confusionFrom(const Field& field, const Schema& schema) {
    if (schema.predictsNumber()) return Confusion(fitFrom(field));
    const int classes = schema.classCount();
    const bool hasRefusals = field.has("refused");
    const Matrix matrix = matrixFrom(hasRefusals ? field["answered"] : field, classes);
    const auto refused = hasRefusals ? field["refused"].counts(classes) : std::vector<double>(classes);
    Confusion confusion(classes);
    for (Code actual = 0; actual < classes; ++actual) {
        for (Code given = 0; given < classes; ++given) confusion.add(actual, given, matrix[actual][given]);
        confusion.refuse(actual, refused[actual]);
    }
    return confusion;
}

std::string jsonOf(const Options& options, int depth) {
    json::Lines block(depth, "{}");
    for (const OptionInfo& info : optionInfos()) block.add(info.name, json::quoted(info.text(options)));
    return block.close();
}

Recipe recipeFrom(const Field& model) {
    const std::string& preset = model["preset"].text();
    Recipe recipe{preset, presetNamed(preset).options};
    for (const auto& [name, value] : model["options"].members()) optionNamed(name).set(recipe.options, value.text());
    return recipe;
}

CaseTally tallyFrom(const Field& cases) {
    const auto count = [&](const char* use, int least) {
        return static_cast<std::size_t>(cases[use].integer(least, std::numeric_limits<Row>::max()));
    };
    return {count("training", 1), count("validation", 0), count("test", 0)};
}

void addScores(json::Lines& block, const NamedModel& named) {
    if (const auto& estimate = named.estimate) {
        block.add("estimate", fmt::format(R"({{"folds": {}, "mean_leaves": {}, "confusion": {}}})", estimate->folds,
                                          estimate->meanLeaves, jsonOf(estimate->confusion)));
    }
    if (const auto& exact = named.exactScores) {
        block.add("scores", fmt::format(R"({{"training": {}, "validation": {}}})", jsonOf(exact->training),
                                        jsonOf(exact->validation)));
    }
}

void readScores(const Field& field, NamedModel& named) {
    const Schema& schema = named.model.schema();
    if (field.has("estimate")) {
        const Field estimate = field["estimate"];
        named.estimate = Estimate{confusionFrom(estimate["confusion"], schema), estimate["mean_leaves"].number(),
                                  static_cast<int>(estimate["folds"].integer(0, std::numeric_limits<int>::max()))};
    }
    if (field.has("scores") || !named.model.treePredicts()) {
        const Field scores = field["scores"];
        named.exactScores =
            ExactScores{confusionFrom(scores["training"], schema), confusionFrom(scores["validation"], schema)};
    }
}

}  // namespace

std::string jsonOf(const SetAside& setAside) {
    const std::string_view uses = setAside.uses.letters();
    return fmt::format(R"({{"validation": {}, "test": {}, "seed": {}{}}})", setAside.validationShare,
                       setAside.testShare, setAside.seed, uses.empty() ? "" : fmt::format(R"(, "uses": "{}")", uses));
}

SetAside setAsideFrom(const Field& field) {
    SetAside setAside{field["validation"].number(), field["test"].number(),
                      static_cast<int>(field["seed"].integer(0, std::numeric_limits<int>::max()))};
    if (field.has("uses")) setAside.uses = rowUsesFrom(field["uses"].text());
    validate(setAside);
    return setAside;
}

std::string jsonOf(const NamedModel& named, int depth, SavedHierarchies& hierarchies, const Job& job) {
    const Model& model = named.model;
    json::Lines block(depth, "{}");
    block.add("name", json::quoted(named.name));
    block.add("kind", json::quoted(kindOf(model)));
    block.add("preset", json::quoted(named.recipe.preset));
    block.add("options", jsonOf(named.recipe.options, depth + 1));
    block.add("read", jsonOf(named.readOptions, depth + 1, hierarchies));
    block.add("columns", jsonOf(model.schema(), depth + 1, hierarchies));
    if (const Costs& costs = model.costs(); !costs.isUniform()) {
        block.add("costs", matrixJson(model.schema().classCount(),
                                      [&](Code actual, Code given) { return costs.of(actual, given); }));
    }
    block.add("set_aside", jsonOf(named.setAside));
    block.add("cases", fmt::format(R"({{"training": {}, "validation": {}, "test": {}}})", named.cases.training,
                                   named.cases.validation, named.cases.test));
    addScores(block, named);
    if (named.editedByHand) block.add("edited_by_hand", "true");
    if (named.editedSinceEstimate) block.add("edited_since_estimate", "true");
    if (named.splitsPredateSample) block.add("splits_predate_sample", "true");
    json::Lines history(depth + 1, "[]");
    for (const std::string& line : named.history) history.add(json::quoted(line));
    block.add("history", history.close());
    if (model.rules() != nullptr) addRules(block, *model.rules(), model.schema(), depth + 1, job);
    if (model.ensemble() != nullptr) block.add("ensemble", jsonOf(*model.ensemble(), depth + 1, job));
    block.add("next_id", std::to_string(static_cast<int>(model.grown().draft().nextId)));
    return block.add("nodes", nodesJson(model, named.validationCounts.get(), depth + 1, job)).close();
}

NamedModel namedModelFrom(const Field& field, const SavedHierarchies& hierarchies, const Job& job) {
    const std::string& kind = field["kind"].text();
    if (kind != "tree" && kind != "rules" && kind != "ensemble")
        field["kind"].reject(words(R"("tree", "rules" or "ensemble")"));
    const auto schema = std::make_shared<const Schema>(schemaFrom(field["columns"], hierarchies));
    const Costs costs = field.has("costs") ? Costs(matrixFrom(field["costs"], schema->classCount())) : Costs();
    const NodeId nextId{static_cast<int>(field["next_id"].integer(1, kMostNodeIds))};
    LoadedNodes nodes = nodesFrom(field["nodes"], nextId, *schema, job);
    NamedModel named{.name = field["name"].text(),
                     .model = Model(schema, nodes.tree, std::move(nodes.marks), costs),
                     .recipe = recipeFrom(field),
                     .readOptions = readOptionsFrom(field["read"], hierarchies),
                     .setAside = setAsideFrom(field["set_aside"]),
                     .cases = tallyFrom(field["cases"]),
                     .validationCounts = std::move(nodes.validation),
                     .editedByHand = field.flag("edited_by_hand"),
                     .editedSinceEstimate = field.flag("edited_since_estimate"),
                     .splitsPredateSample = field.flag("splits_predate_sample"),
                     .history = field["history"].texts()};
    if (kind == "ensemble") named.model = named.model.withEnsemble(ensembleFrom(field["ensemble"], schema, job));
    if (kind == "rules") named.model = named.model.withRules(rulesFrom(field, *schema, job));
    named.model = predictingAs(named.recipe.options, named.model);
    readScores(field, named);
    return named;
}

}  // namespace coppice
