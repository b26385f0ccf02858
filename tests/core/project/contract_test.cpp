#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "core/learn/presets.h"
#include "core/model/explain.h"
#include "core/model/predict.h"
#include "core/project/exporting.h"
#include "core/project/project_file.h"
#include "tests/support/files.h"
#include "tests/support/hierarchies.h"
#include "tests/support/projects.h"
#include "tests/support/random_table.h"
#include "tests/support/sqlite.h"

// What every preset, and every value of every option, must be able to do.
namespace coppice {
namespace {

// Numbers, plain values, a hierarchy and sets, with unknown values and weights.
Project awkwardProject(const test::ScratchFolder& folder, int rows) {
    const Table plain = test::randomTable({.rows = rows,
                                           .numeric = {0, 8},
                                           .nominal = {3, 6},
                                           .classes = 3,
                                           .missing = 0.1,
                                           .weighted = true,
                                           .sets = {4}});
    Schema schema = plain.schema();
    std::vector<Column> columns = plain.columns();
    schema.attributes.insert(schema.attributes.begin(), {"weight"});
    columns.insert(columns.begin(), *plain.rowWeights());

    std::mt19937_64 random(1);
    ReadOptions options;
    options.columns["weight"].role = Role::Weight;
    options.columns["kind1"].hierarchy = test::randomHierarchy(plain.schema()[3].values, 3, random);
    options.columns[plain.schema()[4].name].type = AttributeType::Set;
    return withSetAside(openData(folder.write("cases.csv", test::csvOf(Table(schema, columns))), options),
                        {.validationShare = 0.25});
}

Table withOtherClasses(const Table& table, const Cases& changed) {
    Buffer<Code> classes(table.classes().begin(), table.classes().end());
    for (const Row row : changed.rows) classes[row] = (classes[row] + 1) % table.schema().classCount();
    std::vector<Column> columns = table.columns();
    columns[table.schema().target()] = Column(std::move(classes));
    return {table.sharedSchema(), std::move(columns)};
}

void expectContract(const Recipe& recipe) {
    const test::ScratchFolder folder;
    const Project empty = awkwardProject(folder, recipe.options.search == Search::Smallest ? 16 : 64);
    const Project project = grow(empty, recipe);
    const NamedModel& named = project.model();
    const Table& table = named.data().table;
    const std::vector<Code> labels = predictLabels(named.model, table);

    withThreads(1, [&] { EXPECT_EQ(grow(empty, recipe).model().model, named.model) << "on one thread"; });
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(learn(table, named.data().training, named.method(), Job(stop.get_token())), Cancelled);

    const Table relabelled = withOtherClasses(table, named.data().validation);
    EXPECT_EQ(predictLabels(learn(relabelled, named.data().training, named.method()), relabelled), labels);

    saveProject(project, folder / "saved.coppice");
    const Project reopened = openProject(folder / "saved.coppice").project;
    EXPECT_EQ(reopened, project);
    for (Row row = 0; row < table.rowCount(); ++row) {
        const Explanation explanation = explain(reopened.model().model, table, row);
        EXPECT_EQ(explanation.label, labels[row]);
        EXPECT_THAT(explanation.reason,
                    testing::HasSubstr(explanation.isRefused ? "no answer" : table.schema().classes()[labels[row]]));
    }

    EXPECT_EQ(test::sqlPredictions(exportText(named, exportFormatNamed("sql")), table),
              test::modelPredictions(named.model, table));
    EXPECT_THAT(exportText(named, exportFormatNamed("text")), testing::HasSubstr("class"));
}

// Each choice, or the least, a usual and a larger number.
std::vector<double> valuesToTry(const OptionInfo& info) {
    std::vector<double> values(info.choices.size());
    std::iota(values.begin(), values.end(), 0);
    if (!values.empty()) return values;
    const double usual = info.value({});
    return {info.least, usual,
            std::min(info.greatest, info.kind == OptionInfo::Kind::Integer ? usual + 2 : usual + 0.5)};
}

// The first preset, as it is or with one other choice, in which this value has an effect and can work.
std::optional<Recipe> recipeWith(const OptionInfo& info, double value) {
    std::vector<Recipe> recipes;
    for (const Preset& preset : presets()) recipes.push_back({std::string(preset.name), preset.options});
    for (const OptionInfo& other : optionInfos()) {
        for (std::size_t choice = 0; choice < other.choices.size(); ++choice)
            other.assign(recipes.emplace_back().options, static_cast<double>(choice));
    }
    for (Recipe& recipe : recipes) {
        info.assign(recipe.options, value);
        if (info.applies(recipe.options) && conflictIn(recipe.options).empty()) return recipe;
    }
    return std::nullopt;
}

TEST(Contract, HoldsForEveryPreset) {
    for (const Preset& preset : presets()) {
        SCOPED_TRACE(preset.name);
        EXPECT_NO_THROW(expectContract({std::string(preset.name), preset.options}));
    }
}

TEST(Contract, HoldsForEveryValueOfEveryOption) {
    for (const OptionInfo& info : optionInfos()) {
        for (const double value : valuesToTry(info)) {
            const auto recipe = recipeWith(info, value);
            ASSERT_TRUE(recipe) << info.name << ' ' << value;
            SCOPED_TRACE(std::string(info.name) + ' ' + info.text(recipe->options));
            EXPECT_NO_THROW(expectContract(*recipe));
        }
    }
}

}  // namespace
}  // namespace coppice
