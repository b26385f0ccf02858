#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QStandardPaths>
#include <QThread>
#include <random>

#include "app/workbench/main_window.h"
#include "app/workbench/shell/dialogs.h"
#include "core/data/hierarchy_suggestions.h"
#include "core/project/hierarchy_study.h"
#include "tests/support/files.h"
#include "tests/support/projects.h"
#include "tests/support/random_table.h"
#include "tests/support/shaped_models.h"
#include "widgets/charts/pruning_chart.h"
#include "widgets/data/data_table.h"
#include "widgets/hierarchy/hierarchy_view.h"
#include "widgets/tree/tree_canvas.h"

// Through the real main window, painting included. "worst_ms" is the longest single step or stall.
namespace coppice {
namespace {

using benchmark::State;
using Shape = Model (*)();
constexpr Shape kLarge = [] { return test::randomModel(50'000); };  // 99,999 nodes
constexpr Shape kChain = [] { return test::chainModel(5000); };

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

struct Bench {
    explicit Bench(State& timed) : state(timed) { window.show(); }
    Bench(State& timed, Shape shape) : Bench(timed) {
        show(test::projectAround(shape()));
        settle();
        worst = 0;
    }
    ~Bench() { state.counters["worst_ms"] = worst; }

    void step(const std::function<void()>& act) {
        worst = std::max(worst, millisecondsOf([&] {
                             act();
                             QApplication::processEvents();
                         }));
    }
    void run(const char* action) {
        step([&] { window.command(action).trigger(); });
    }
    void waitUntil(const std::function<bool()>& isDone) {
        for (step([] {}); !isDone(); step([] {})) QThread::msleep(1);
    }
    void settle() {
        waitUntil([this] { return document.jobs().isIdle(); });
    }
    void show(const Project& project) {
        step([&] {
            document.open(project, {});
            window.command("unfold-all").trigger();
        });
    }
    TreeCanvas& canvas() const { return *window.findChild<QWidget*>("tree")->findChild<TreeCanvas*>(); }

    State& state;
    test::ScratchFolder folder;
    MainWindow window{pathText(folder / "")};
    Document& document = window.document();
    double worst = 0;
};

const std::filesystem::path& millionRows() {
    static const test::ScratchFolder kFolder;
    static const auto kFile = kFolder.write(
        "large.csv", test::csvOf(test::randomTable(
                         {.rows = 1'000'000, .numeric = std::vector(15, 0), .nominal = {3, 4, 6, 8, 12}})));
    return kFile;
}

void show(State& state, Shape shape) {
    const Project project = test::projectAround(shape());
    Bench bench(state);
    while (state.KeepRunning()) bench.show(project);
}

// Each frame is of another part of the tree. The argument is the number of steps out from actual size.
void repaint(State& state, Shape shape) {
    Bench bench(state, shape);
    TreeCanvas& canvas = bench.canvas();
    canvas.zoomToActualSize();
    for (int step = 0; step < state.range(); ++step) canvas.zoomOut();
    for (int item = 0; state.KeepRunning(); item = (item + 7919) % canvas.scene()->layout().size())
        bench.step([&] { canvas.centreOn(canvas.scene()->rect(item).center()); });
}

// Pruning the deepest split and undoing it, by turns, with one tab in view.
void pruneOrUndo(State& state, Shape shape, const char* tab) {
    Bench bench(state, shape);
    const Tree tree = bench.document.model()->model.tree();
    bench.window.command(tab).trigger();
    bench.document.select(tree[tree[tree.size() - 1].parent].id);
    bench.settle();
    bench.worst = 0;
    while (state.KeepRunning()) bench.run(bench.document.isModified() ? "undo" : "prune");
}

// One drag from the whole tree down through the largest sizes on the curve.
void handle(State& state, Shape shape) {
    Bench bench(state, shape);
    auto* chart = bench.window.findChild<PruningChart*>();
    while (state.KeepRunning()) {
        QKeyEvent left(QEvent::KeyPress, Qt::Key_Left, {});
        bench.step([&] { QApplication::sendEvent(chart, &left); });
    }
    state.counters["leaves"] = bench.document.model()->model.tree().leafCount();
}

void saveAndReopen(State& state, Shape shape) {
    Bench bench(state, shape);
    const Model model = bench.document.model()->model;
    while (state.KeepRunning()) {
        bench.document.save(bench.folder / "p.coppice", [] {});
        bench.settle();
        bench.window.files().open(bench.folder / "p.coppice");
        bench.settle();
    }
    if (bench.document.model()->model != model) state.SkipWithError("The tree changed.");
}

void openAndGrow(State& state) {
    const auto& file = millionRows();
    Bench bench(state);
    while (state.KeepRunning()) {
        bench.step([&] { bench.window.files().open(file); });
        bench.settle();
    }
    state.counters["nodes"] = bench.document.model()->model.grown().size();
}

// From selecting the root until its candidate splits, and the editor for one of them, are painted.
void candidates(State& state) {
    const auto& file = millionRows();
    Bench bench(state);
    bench.window.files().open(file);
    bench.settle();
    bench.worst = 0;
    const Tree tree = bench.document.model()->model.tree();
    while (state.KeepRunning()) {
        state.PauseTiming();
        bench.document.select(tree[tree.size() - 1].id);
        bench.settle();
        state.ResumeTiming();
        bench.step([&] { bench.document.select(tree[kRoot].id); });
        bench.settle();
    }
}

using TableStep = void (*)(Bench&, DataTable&, int turn);

// One thing done in the Data tab, until its result is painted.
void dataTab(State& state, TableStep act) {
    static const Project kProject = grow(openData(millionRows()), {});
    Bench bench(state);
    bench.document.open(kProject, {});
    bench.run("show-data");
    bench.settle();
    bench.worst = 0;
    DataTable& table = *bench.window.findChild<DataTable*>();
    for (int turn = 0; state.KeepRunning(); ++turn) {
        bench.step([&] { act(bench, table, turn); });
        bench.settle();
    }
}

constexpr TableStep kScrollRows = [](Bench&, DataTable& table, int turn) {
    table.verticalScrollBar()->setValue(turn * 19'997);
};
constexpr TableStep kSelectAll = [](Bench&, DataTable& table, int) { table.selectAll(); };
constexpr TableStep kSort = [](Bench&, DataTable& table, int turn) {
    Q_EMIT table.horizontalHeader()->sectionClicked(turn * 4);
};
constexpr TableStep kFilter = [](Bench&, DataTable& table, int turn) {
    table.parentWidget()
        ->findChild<QLineEdit*>({}, Qt::FindDirectChildrenOnly)
        ->setText(QString("> %1").arg(turn * 0.2));
};
constexpr TableStep kCorrect = [](Bench&, DataTable& table, int turn) {
    table.setCurrentIndex(table.model()->index(turn, 0));
    table.paste("12.5");
};
constexpr TableStep kRemove = [](Bench& bench, DataTable&, int) { bench.window.command("remove-cases").trigger(); };

// From Cancel until the work has ended, at moments all through reading and growing.
void cancel(State& state) {
    const auto& file = millionRows();
    Bench bench(state);
    double longest = 0;
    for (int delay = 100; state.KeepRunning(); delay += 300) {
        bench.document.open({}, {});
        bench.window.files().open(file);
        const QDeadlineTimer deadline(delay);
        bench.waitUntil([&] { return deadline.hasExpired(); });
        const double taken = millisecondsOf([&] {
            bench.run("cancel");
            bench.settle();
        });
        state.SetIterationTime(taken / 1000);
        longest = std::max(longest, taken);
    }
    bench.worst = longest;
}

// A million rows with 50,000 values, either in 2,550 categories on two levels or all unplaced.
Project projectOfCodes(bool isPlaced) {
    static const test::ScratchFolder kFolder;
    static const Project kFlat = [] {
        std::mt19937_64 random(1);
        std::string text = "code,size,class\n";
        for (int row = 0; row < 1'000'000; ++row) {
            const auto code = random() % 50'000;
            text += fmt::format("c{}/{}/{},{},{}\n", code / 1000, code / 20, code, random() % 100,
                                random() % 100 < code / 500 ? "yes" : "no");
        }
        return addEmptyModel(openData(kFolder.write("codes.csv", text)), {});
    }();
    if (!isPlaced) return kFlat;
    return withReadOptions(kFlat, withHierarchy({}, "code", suggestByNames(kFlat.schema()[0]).hierarchy));
}

using HierarchyStep = void (*)(Bench&, HierarchyView&, int turn);
constexpr HierarchyStep kScroll = [](Bench&, HierarchyView& view, int turn) {
    view.verticalScrollBar()->setValue(turn * 7919 % (view.verticalScrollBar()->maximum() + 1));
};
constexpr HierarchyStep kSearch = [](Bench& bench, HierarchyView&, int turn) {
    bench.window.findChild<QWidget*>("hierarchy")
        ->findChild<QLineEdit*>()
        ->setText(QString("c12/6").left(1 + turn % 5));
};
// Groups the last row's value with all that is above it in its category, and undoes that, by turns.
constexpr HierarchyStep kEdit = [](Bench& bench, HierarchyView& view, int turn) {
    if (turn % 2 == 1) return bench.window.command("undo").trigger();
    const QModelIndex last = view.rows().indexOf(view.rows().tray() - 1);
    view.selectionModel()->select({last.siblingAtRow(0), last}, QItemSelectionModel::ClearAndSelect);
    bench.window.command("group-values").trigger();
};

// The argument is whether the values are placed.
void hierarchy(State& state, HierarchyStep act) {
    Bench bench(state);
    bench.show(projectOfCodes(state.range() != 0));
    bench.settle();
    state.counters["open_ms"] = millisecondsOf([&] { bench.run("show-hierarchy"); });
    auto& view = *bench.window.findChild<HierarchyView*>();
    view.expandAll();
    bench.settle();
    bench.worst = 0;
    for (int turn = 0; state.KeepRunning(); ++turn) bench.step([&] { act(bench, view, turn); });
}

BENCHMARK_CAPTURE(hierarchy, scroll, kScroll)->DenseRange(0, 1)->Iterations(50);
BENCHMARK_CAPTURE(hierarchy, search, kSearch)->DenseRange(0, 1)->Iterations(10);
BENCHMARK_CAPTURE(hierarchy, edit, kEdit)->DenseRange(0, 1)->Iterations(10);
BENCHMARK_CAPTURE(show, large, kLarge)->Iterations(5);
BENCHMARK_CAPTURE(show, chain, kChain)->Iterations(5);
BENCHMARK_CAPTURE(repaint, large, kLarge)->Arg(0)->Arg(3)->Arg(6)->Arg(12)->Arg(24)->Arg(60)->Iterations(50);
BENCHMARK_CAPTURE(repaint, chain, kChain)->Arg(0)->Arg(60)->Iterations(50);
BENCHMARK_CAPTURE(pruneOrUndo, large, kLarge, "show-tree")->Iterations(20);
BENCHMARK_CAPTURE(pruneOrUndo, largeOutline, kLarge, "show-outline")->Iterations(20);
BENCHMARK_CAPTURE(pruneOrUndo, largeRules, kLarge, "show-rules")->Iterations(20);
BENCHMARK_CAPTURE(pruneOrUndo, chain, kChain, "show-tree")->Iterations(20);
BENCHMARK_CAPTURE(pruneOrUndo, chainOutline, kChain, "show-outline")->Iterations(20);
BENCHMARK_CAPTURE(handle, large, kLarge)->Iterations(30);
BENCHMARK_CAPTURE(handle, chain, kChain)->Iterations(30);
BENCHMARK_CAPTURE(saveAndReopen, large, kLarge)->Iterations(1);
BENCHMARK_CAPTURE(saveAndReopen, chain, kChain)->Iterations(1);
BENCHMARK(openAndGrow)->Iterations(1);
BENCHMARK(candidates)->Iterations(5);
BENCHMARK_CAPTURE(dataTab, scroll, kScrollRows)->Iterations(50);
BENCHMARK_CAPTURE(dataTab, selectAll, kSelectAll)->Iterations(1);
BENCHMARK_CAPTURE(dataTab, sort, kSort)->Iterations(5);
BENCHMARK_CAPTURE(dataTab, filter, kFilter)->Iterations(5);
BENCHMARK_CAPTURE(dataTab, correct, kCorrect)->Iterations(3);
BENCHMARK_CAPTURE(dataTab, remove, kRemove)->Iterations(3);
BENCHMARK(cancel)->UseManualTime()->Iterations(8);

}  // namespace
}  // namespace coppice

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);
    coppice::applyTheme(coppice::ThemeKind::Light);
    benchmark::RunSpecifiedBenchmarks();
}
