#include <benchmark/benchmark.h>

#include "core/project/conversion.h"
#include "core/project/edits.h"
#include "core/project/exporting.h"
#include "core/project/figures.h"
#include "core/project/node_study.h"
#include "core/project/project_file.h"
#include "core/project/region_study.h"
#include "core/project/rule_edits.h"
#include "core/project/rule_study.h"
#include "core/prune/prunings.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/random_table.h"
#include "tests/support/shaped_models.h"

// The argument is the number of nodes, or of rows for candidates and editRules.
namespace coppice {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

Project ofNodes(const State& state) {
    return test::projectAround(test::randomModel(static_cast<int>(state.range() / 2)));
}

void pruneAndScore(State& state) {
    const Project project = ofNodes(state);
    const Tree& tree = project.model().model.tree();
    const NodeId deep = tree[tree[tree.size() - 1].parent].id;
    while (state.KeepRunning()) DoNotOptimize(figuresOf(project.with(prune(project.model(), deep)).model()));
}

void pruningHandle(State& state) {
    const NamedModel named = ofNodes(state).model();
    const Prunings prunings(named.model, named.validationCounts.get());
    while (state.KeepRunning())
        DoNotOptimize(figuresOf(applyPruning(named, prunings.cutsFor(prunings.points().back().leaves))));
}

void save(State& state) {
    const test::ScratchFolder folder;
    const Project project = ofNodes(state);
    while (state.KeepRunning()) saveProject(project, folder / "p.coppice");
}

void reopen(State& state) {
    const test::ScratchFolder folder;
    saveProject(ofNodes(state), folder / "p.coppice");
    while (state.KeepRunning()) DoNotOptimize(loadProject(folder / "p.coppice"));
}

void exportAs(State& state, const char* format) {
    const NamedModel named = ofNodes(state).model();
    while (state.KeepRunning()) DoNotOptimize(exportText(named, exportFormatNamed(format)));
}

void candidates(State& state) {
    const Table table =
        test::randomTable({.rows = static_cast<int>(state.range()), .numeric = std::vector<int>(20), .nominal = {}});
    const Project project{.setAside = defaultSetAside(table.rowCount()),
                          .reading = std::make_shared<Reading>(Reading{table})};
    const NamedModel root = emptyModel(project, {}, {});
    while (state.KeepRunning()) DoNotOptimize(NodeStudy(root, NodeId{0}).candidates());
}

// All that the Regions tab needs after a click, for a tree of about 30,000 nodes.
void regions(State& state) {
    const Table table =
        test::randomTable({.rows = static_cast<int>(state.range()), .numeric = {0, 0, 0}, .noise = 0.3});
    Recipe recipe = test::recipeNamed("id3");
    recipe.options.minLeaf = static_cast<double>(state.range()) / 25'000;
    const NamedModel named =
        grow({.setAside = {.validationShare = 0.1}, .reading = std::make_shared<Reading>(Reading{table})}, recipe)
            .model();
    const Tree& tree = named.model.tree();
    while (state.KeepRunning()) DoNotOptimize(studyRegions(named, {.selected = tree[tree.size() - 1].id}));
    state.counters["nodes"] = tree.size();
}

// One edit of a rule set that was made from the leaves of a tree on random classes, and all that is then shown of it.
void editRules(State& state) {
    const Table table = test::randomTable({.rows = static_cast<int>(state.range()), .noise = 1});
    const Project data{.setAside = defaultSetAside(table.rowCount()),
                       .reading = std::make_shared<Reading>(Reading{table})};
    const NamedModel named = convertToRules(grow(data, test::recipeNamed("id3"))).project.model();
    while (state.KeepRunning())
        DoNotOptimize(RuleStudy(dropCondition(named, 0, named.model.rules()->rules[0].conditions[0].attribute),
                                RuleStudy::Source::OwnRules));
    state.counters["rules"] = named.model.size();
}

void sizes(benchmark::internal::Benchmark* job) {
    job->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK(pruneAndScore)->Apply(sizes);
BENCHMARK(pruningHandle)->Apply(sizes);
BENCHMARK(save)->Apply(sizes);
BENCHMARK(reopen)->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, text, "text")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, html, "html")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, csv, "csv")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, dot, "dot")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, json, "json")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, sql, "sql")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, python, "python")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, c, "c")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, pmml, "pmml")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, dmn, "dmn")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, clips, "clips")->Apply(sizes);
BENCHMARK_CAPTURE(exportAs, prolog, "prolog")->Apply(sizes);
BENCHMARK(candidates)->Apply(sizes);
BENCHMARK(editRules)->Arg(40'000)->Arg(400'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(regions)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace coppice

BENCHMARK_MAIN();
