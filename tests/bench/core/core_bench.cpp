#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <chrono>
#include <fstream>

#include "core/evaluate/scorecard.h"
#include "core/learn/incremental.h"
#include "core/learn/presets.h"
#include "core/model/predict.h"
#include "core/prune/cost_complexity.h"
#include "core/prune/error_based.h"
#include "core/prune/prunings.h"
#include "core/read/read.h"
#include "tests/support/files.h"
#include "tests/support/hierarchies.h"
#include "tests/support/number_tables.h"
#include "tests/support/random_table.h"

// Each benchmark is named JOB/SHAPE/ROWS.
namespace coppice {
namespace {

using test::TableRecipe;

// The table with each number replaced by change(number, column, row).
Table changed(const Table& table, const std::function<double(double, int, Row)>& change) {
    auto columns = table.columns();
    for (const int input : table.schema().inputs()) {
        Buffer<double> numbers(table.rowCount());
        for (Row row = 0; row < numbers.size(); ++row) numbers[row] = change(columns[input].numbers()[row], input, row);
        columns[input] = Column(std::move(numbers));
    }
    return {table.schema(), std::move(columns)};
}

// Each value lies in the category of its code without the last digit, and so on up.
Table withCodesAsCategories(const Table& table, int attribute) {
    std::vector<Hierarchy::Link> links;
    for (const std::string& value : table.schema()[attribute].values) {
        std::string child = value;
        for (std::size_t length = value.size() - 1; length > 1; --length) {
            links.push_back({value.substr(0, length) + '*', child});
            child = links.back().parent;
        }
    }
    return test::withHierarchy(table, attribute, Hierarchy(links));
}

Table tableOf(const std::string& shape, int rows) {
    TableRecipe recipe{
        .rows = rows, .numeric = std::vector<int>(shape == "wide" ? 2000 : 20), .nominal = {}, .noise = 0.05};
    if (shape == "mixed") {
        recipe.numeric = {0, 60, 5000, 10, 100, 365, 0, 0, 0, 0};
        recipe.nominal = {4, 10, 50, 2, 2, 3, 5, 7, 12, 25};
        recipe.classes = 5;
        recipe.missing = 0.03;
    }
    if (shape == "10classes") recipe.classes = 10;
    if (shape == "100classes") recipe.classes = 100;
    if (shape == "weighted") recipe.weighted = true;
    if (shape == "missing") recipe.missing = 0.2;
    if (shape == "tied") recipe.numeric.assign(20, 7);
    if (shape == "10000values") recipe.nominal = {10'000};
    if (shape == "50000values" || shape == "hierarchy") recipe.nominal = {50'000};
    Table table = test::randomTable(recipe);
    if (shape == "regression")
        return test::withNumberTarget(table, [](Code label, double noise) { return label + noise; });
    if (shape == "hierarchy") return withCodesAsCategories(table, 20);
    if (shape == "sorted")
        return changed(table, [](double number, int column, Row row) { return column < 3 ? number : row * 0.37; });
    if (shape == "constant")
        return changed(table, [](double number, int column, Row) { return column < 3 ? number : 0.5; });
    if (shape == "heavytailed") return changed(table, [](double number, int, Row) { return std::pow(number + 5, -8); });
    return table;
}

Options unpruned(Criterion criterion, int maxDepth) {
    Options options = presetNamed("cart").options;
    options.criterion = criterion;
    options.prune = Pruning::None;
    options.minLeaf = 5;
    options.maxDepth = maxDepth;
    return options;
}

// Prepares what a job needs, and returns the part to time.
using Prepare = std::function<std::function<void()>(const Table&, const Cases&)>;

Prepare growing(const Options& options) {
    return [=](const Table& table, const Cases& cases) { return [=] { learn(table, cases, {options}); }; };
}

Prepare crossValidating(const Options& options) {
    return [=](const Table& table, const Cases& cases) {
        return [=] { scorecardOf(evaluate(table, Divisions(table, cases, Scheme()), {options})); };
    };
}

Prepare withModel(const Options& options, const std::function<void(const Model&, const Table&, const Cases&)>& work) {
    return [=](const Table& table, const Cases& cases) {
        return [=, model = learn(table, cases, {options})] { work(model, table, cases); };
    };
}

std::function<void()> loading(const Table& table, const Cases& cases) {
    const auto folder = std::make_shared<test::ScratchFolder>();
    std::ofstream file(*folder / "table.csv");
    const int columns = table.schema().size();
    for (int i = 0; i < columns; ++i) file << table.schema()[i].name << (i + 1 < columns ? ',' : '\n');
    for (const Row row : cases.rows) {
        for (int i = 0; i < columns; ++i) file << table.text(row, i).substr(0, 9) << (i + 1 < columns ? ',' : '\n');
    }
    return [folder] { readTable(*folder / "table.csv"); };
}

void add(const std::string& job, const std::vector<std::string>& shapes, int rows, const Prepare& prepare) {
    for (const std::string& shape : shapes) {
        const auto run = [=](benchmark::State& state) {
            const Table table = tableOf(shape, rows);
            const auto work = prepare(table, labelledCases(table));
            while (state.KeepRunning()) work();
        };
        benchmark::RegisterBenchmark(fmt::format("{}/{}/{}", job, shape, rows).c_str(), run)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime()
            ->Iterations(rows > 10'000 || shape == "wide" ? 2 : 10);
    }
}

// Adds the table's last 500 cases to a tree of the rest, one at a time. The time is that of them all.
void addingCases(benchmark::State& state, const std::string& shape, int rows) {
    constexpr int kAdded = 500;
    const Table table = tableOf(shape, rows + kAdded);
    const Method method{incrementalOptions()};
    Cases cases = labelledCases(table);
    cases.rows.resize(rows);
    const auto milliseconds = [](const auto& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    IncrementalTree growing(learn(table, cases, method).tree(), table, cases, method);
    const double regrowing = milliseconds([&] { learn(table, cases, method); });
    std::vector<double> times(kAdded);
    while (state.KeepRunning()) {
        for (int i = 0; i < kAdded; ++i)
            times[i] = milliseconds([&] { growing.add(Cases{{static_cast<Row>(rows + i)}}); });
    }
    state.counters["first_ms"] = times.front();
    std::ranges::sort(times);
    state.counters["median_ms"] = times[kAdded / 2];
    state.counters["regrow_ms"] = regrowing;
    state.counters["speedup"] = regrowing / times[kAdded / 2];
}

void addAll() {
    const std::vector<std::string> usual{"numeric", "mixed"};
    const std::vector<std::string> all{"numeric", "mixed", "10classes", "100classes",  "weighted",   "missing",
                                       "sorted",  "tied",  "constant",  "heavytailed", "10000values"};
    const Options depth8 = unpruned(Criterion::Gini, 8);
    const Options full = unpruned(Criterion::Gini, 0);
    const Options c45 = presetNamed("c45").options;
    Options c45Unpruned = c45;
    c45Unpruned.prune = Pruning::None;

    for (const std::string& shape : usual) {
        benchmark::RegisterBenchmark(fmt::format("add-cases/{}/100000", shape).c_str(), addingCases, shape, 100'000)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime()
            ->Iterations(1);
    }
    add("load", usual, 1'000'000, loading);
    add("depth8", all, 1'000'000, growing(depth8));
    add("depth8", {"wide"}, 5000, growing(depth8));
    add("depth8", {"50000values", "hierarchy"}, 1'000'000, growing(depth8));
    Options cuts = depth8;
    cuts.hierarchyTests = HierarchyTests::Cut;
    add("depth8-cuts", {"hierarchy"}, 1'000'000, growing(cuts));
    for (const auto& [name, value] : {std::pair{"join", "cart-lc"},
                                      {"join", "conjunctions"},
                                      {"missing", "surrogates"},
                                      {"soft-thresholds", "yes"}}) {
        Options richer;
        optionNamed(name).set(richer, value);
        for (const int rows : {1000, 100'000})
            add(richer.softThresholds ? name : value, {"mixed"}, rows, growing(richer));
    }
    for (const char* preset : {"oc1", "fringe"}) {
        for (const int rows : {1000, 100'000}) add(preset, {"mixed"}, rows, growing(presetNamed(preset).options));
    }
    add("full", usual, 1'000'000, growing(full));
    add("full", {"wide"}, 5000, growing(full));
    add("auto", usual, 1'000'000, growing({}));
    add("gini", all, 100'000, growing(full));
    add("variance", {"regression"}, 100'000, growing(full));
    add("variance-depth8", {"regression"}, 1'000'000, growing(depth8));
    add("gain", all, 100'000, growing(unpruned(Criterion::Gain, 0)));
    add("c45", all, 100'000, growing(c45));
    add("candidates", usual, 1'000'000,
        [](const Table& table, const Cases& cases) { return [=] { rankSplits(table, cases, {}); }; });
    add("cross-validate-auto", usual, 1000, crossValidating({}));
    add("cross-validate-c45", usual, 1000, crossValidating(c45));
    add("prune-by-error", usual, 100'000,
        withModel(c45Unpruned, [](const Model& model, const Table& table, const Cases& cases) {
            prunedByError(model.tree(), table, cases, 0.25, true);
        }));
    add("prune-by-complexity", usual, 1'000'000,
        withModel(full, [](const Model& model, auto&&...) { ComplexitySequence(model.tree(), {}).pruned(0); }));
    add("prune-to-every-size", usual, 1'000'000,
        withModel(full, [](const Model& model, auto&&...) { Prunings(model, nullptr).lowest(); }));
    const auto predicting = [](const Model& model, const Table& table, const Cases&) { predictLabels(model, table); };
    add("predict-depth8", usual, 1'000'000, withModel(depth8, predicting));
    add("predict-full", usual, 1'000'000, withModel(full, predicting));
    add("predict-c45", usual, 100'000, withModel(c45, predicting));
}

}  // namespace
}  // namespace coppice

int main(int argc, char** argv) {
    coppice::addAll();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
