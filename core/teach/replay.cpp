#include "core/teach/replay.h"

#include <algorithm>
#include <numeric>

#include "core/learn/discretise.h"
#include "core/learn/grow.h"
#include "core/learn/grown_tree.h"
#include "core/learn/unknown_routes.h"
#include "core/split/split_finder.h"
#include "core/split/tallies.h"
#include "core/teach/formulas.h"

namespace coppice::teach {
namespace {

constexpr std::size_t kTestsKept = 24;

std::optional<int> testOn(const Weighing& weighing, int attribute) {
    const auto found =
        std::ranges::find(weighing.tests, attribute, [](const Weighed& test) { return test.split.attribute(); });
    return found == weighing.tests.end() ? std::nullopt : std::optional<int>(found - weighing.tests.begin());
}

void keepBest(std::vector<Weighed>& tests, int winner) {
    if (tests.size() <= kTestsKept) return;
    std::ranges::stable_sort(tests, std::greater(), [&](const Weighed& test) {
        return std::pair(test.split.attribute() == winner, test.score);
    });
    tests.resize(kTestsKept);
    tests.shrink_to_fit();
    std::ranges::sort(tests, {}, [](const Weighed& test) { return test.split.attribute(); });
}

Cases inRowOrder(const Cases& cases) {
    std::vector<std::size_t> order(cases.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return cases.rows[i]; });
    Cases sorted;
    for (const std::size_t i : order) sorted.add(cases.rows[i], cases.weight(i));
    return sorted;
}

class Replayer {
public:
    Replayer(const Classroom& room, const std::optional<Discretised>& ranges, const NodeCases& root, const Job& job)
        : room_(room), ranges_(ranges), job_(job), finder_(root, room.options(), job), draft_(root.classCounts()) {}

    Replay run(NodeCases root) {
        std::vector<Visit> visits;
        pending_.push_back({kRoot, {}, std::move(root)});
        while (!pending_.empty()) {
            job_.throwIfCancelled();
            requireTeachable(draft_.nodes.size());
            OpenNode node = std::move(pending_.back());
            pending_.pop_back();
            visits.push_back(visit(std::move(node)));
        }
        Replay replay{Tree(draft_), std::move(visits), std::vector<int>(draft_.nodes.size())};
        int turn = 0;
        forEachInOrder(replay.tree, kRoot, [&](int place, int /*depth*/) {
            replay.visits[turn].place = place;
            replay.turns[place] = turn++;
        });
        return replay;
    }

private:
    struct OpenNode {
        int place;
        Path path;
        std::optional<NodeCases> cases;
    };

    int levelsAt(const Path& path) const { return levelsBelow(static_cast<int>(path.size()), room_.options()); }
    Split restored(Split split) const { return ranges_ ? ranges_->restored(std::move(split)) : std::move(split); }

    Visit::Stop stopAt(const OpenNode& node) const {
        if (!node.cases) return Visit::Stop::Empty;
        const auto counts = draft_.counts[node.place];
        if (levelsAt(node.path) > 0 && finder_.maySplit(counts)) return Visit::Stop::No;
        if (mistakesIn(counts) <= 1e-6 * weightOf(counts)) return Visit::Stop::Pure;
        return levelsAt(node.path) > 0 ? Visit::Stop::TooFew : Visit::Stop::TooDeep;
    }

    Visit visit(OpenNode node) {
        Visit seen{.path = node.path, .stop = stopAt(node)};
        if (node.cases) seen.cases = inRowOrder(node.cases->cases());
        if (seen.stop != Visit::Stop::No) return seen;

        node.cases->prepare(levelsAt(node.path), job_);
        const auto best = finder_.best(*node.cases, draft_.counts[node.place]);
        seen.weighing = finder_.weighed(*node.cases, draft_.counts[node.place]);
        for (const Weighed& test : seen.weighing.tests) requireTeachable(test.split.branchCount());
        seen.testsWeighed = seen.weighing.tests.size();
        keepBest(seen.weighing.tests, best ? best->attribute() : -1);
        if (best) seen.winner = testOn(seen.weighing, best->attribute());
        if (seen.winner) seen.weighing.tests[*seen.winner].split = *best;
        if (const auto pick = room_.choices.splits.find(node.path); pick != room_.choices.splits.end())
            seen.used = testOn(seen.weighing, pick->second);
        if (!seen.used) seen.used = seen.winner;

        if (seen.used) {
            divide(std::move(node), seen.weighing.tests[*seen.used].split);
        } else {
            seen.stop = seen.testsWeighed == 0 ? Visit::Stop::NoTest : Visit::Stop::NoneGood;
        }
        for (Weighed& test : seen.weighing.tests) test.split = restored(std::move(test.split));
        return seen;
    }

    void divide(OpenNode node, const Split& split) {
        const int firstChild = draft_.split(node.place, restored(split));
        const auto hasCases = [](std::span<const double> counts) { return weightOf(counts) > 0; };
        auto parts =
            divideForTraining(std::move(*node.cases), split,
                              {draft_.counts, firstChild, levelsAt(node.path) - 1, hasCases}, room_.options(), job_);
        for (int branch = draft_.nodes[node.place].childCount - 1; branch >= 0; --branch) {
            pending_.push_back({firstChild + branch, node.path, std::move(parts[branch])});
            pending_.back().path.push_back(branch);
        }
    }

    const Classroom& room_;
    const std::optional<Discretised>& ranges_;
    const Job& job_;
    const SplitFinder finder_;
    TreeDraft draft_;
    std::vector<OpenNode> pending_;
};

}  // namespace

Tree Replay::after(int dealtWith) const {
    return tree.cutAt([&](int place) { return turns[place] >= dealtWith; });
}

Replay replayGrowth(const Classroom& room, const Job& job) {
    std::optional<Discretised> ranges;
    if (Discretised::isNeeded(room.schema(), room.options())) ranges.emplace(room.table, room.cases, room.options());
    NodeCases root(SortedCases(inputsOf(ranges ? ranges->table() : room.table, room.method), room.cases, job));
    Replayer replayer(room, ranges, root, job);
    return replayer.run(std::move(root));
}

}  // namespace coppice::teach
