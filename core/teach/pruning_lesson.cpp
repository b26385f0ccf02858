#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/folds.h"
#include "core/data/value_text.h"
#include "core/learn/grown_tree.h"
#include "core/model/routing.h"
#include "core/prune/simple_pruners.h"
#include "core/split/chi_square.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/pruning.h"
#include "core/teach/topics.h"

namespace coppice::teach {
namespace {

Tree fullTree(const Classroom& room, const Cases& cases, const Job& job) {
    Tree tree = unprunedTree(room.table, cases, room.method, job);
    requireTeachable(tree.size());
    return growsDirectly(room.schema(), room.options()) ? tree : refitted(tree, room.table, cases, job);
}

// The nodes that have splits, each after those below it, first branches first.
std::vector<int> splitsFromBelow(const Tree& tree) {
    std::vector<int> places;
    for (std::vector<int> pending{kRoot}; !pending.empty();) {
        const Node& node = tree[pending.back()];
        if (!node.isLeaf()) places.push_back(pending.back());
        pending.pop_back();
        for (int branch = 0; branch < node.childCount; ++branch) pending.push_back(node.firstChild + branch);
    }
    std::ranges::reverse(places);
    return places;
}

Tree withLeafAt(const Tree& tree, NodeId id) {
    return tree.cutAt([&](int place) { return tree[place].id == id; });
}

Slide chiSquareSlide(const Classroom& room, const Tree& tree, int place, bool goes) {
    const Node& node = tree[place];
    Slide slide = slideAtNode(room, tree, room.cases, place, goes);
    if (std::ssize(leavesUnder(tree, place)) > node.childCount) {
        slide.text = words("A test below this one has stayed, so this one stays too.");
        return slide;
    }
    const ChiSquare test = ChiSquare::of(tree.counts(), node.firstChild, node.childCount);
    slide.text = words("If the test told us nothing, each branch would have the classes in the node's own shares.");
    slide.figures.headings = {room.nameOf(node.split->attribute()), words("Observed"), words("Expected")};
    for (int branch = 0; branch < node.childCount; ++branch) {
        const auto observed = tree.counts(node.firstChild + branch);
        std::vector<double> expected(tree.counts(place).begin(), tree.counts(place).end());
        for (double& count : expected) count *= tree.weight(node.firstChild + branch) / tree.weight(place);
        slide.figures.lines.emplace_back().cells = {{room.branchName(*node.split, branch)},
                                                    {.counts = {observed.begin(), observed.end()}},
                                                    {.counts = expected}};
    }
    slide.formulas = {{"χ²", words("Σ (observed − expected)² / expected"), figure(test.statistic)},
                      {words("Freedom"), words("(branches − 1) × (classes − 1)"), std::to_string(test.freedom)},
                      {"p", "", chanceText(test.logChance())}};
    const double level = 1 - room.options().pruneLevel;
    slide.conclusion = goes ? say("p is not below {:.3g}, so the test may be luck, and goes.", level)
                            : say("p is below {:.3g}, so the test stays.", level);
    return slide;
}

Tree addChiSquare(Lesson& lesson, const Room& room, const Tree& full) {
    const Tree pruned = prunedByChiSquare(full, room->options().pruneLevel);
    Tree tree = full;
    for (const int place : splitsFromBelow(full)) {
        const NodeId id = full[place].id;
        const bool goes = !pruned.placeOf(id) || pruned[*pruned.placeOf(id)].isLeaf();
        lesson.startChapter();
        lesson.slides.emplace_back([=] { return chiSquareSlide(*room, tree, *tree.placeOf(id), goes); });
        if (goes) tree = withLeafAt(tree, id);
    }
    return pruned;
}

// What the held-out cases make of each node of a tree.
struct HeldOutTrial {
    struct Verdict {
        double asLeaf = 0;
        double asTree = 0;
        bool isCut = false;
    };

    Cases cases;
    std::map<NodeId, Verdict> verdicts;
};

Slide heldOutSlide(const Classroom& room, const HeldOutTrial& trial, const Tree& tree, int place) {
    const auto& verdict = trial.verdicts.at(tree[place].id);
    const auto errorsAt = [&](int at) { return trial.verdicts.at(tree[at].id).asLeaf; };
    Slide slide = slideAtNode(room, tree, trial.cases, place, verdict.isCut,
                              [&](int at) { return say("{} wrong", countText(errorsAt(at))); });
    for (Card& card : slide.picture.cards) {
        for (Dot& dot : card.dots) dot.isGuest = true;
    }
    markMistakes(slide.picture, room, tree);
    slide.text = say("Of the cases held out, {} reach this node. They are the hollow dots, and mistakes are ringed.",
                     countText(casesAt(tree, place, room.table, trial.cases).totalWeight()));
    std::vector<std::string> terms;
    for (const int leaf : leavesUnder(tree, place)) terms.push_back(countText(errorsAt(leaf)));
    slide.formulas = {{words("Errors as it is"), joined(terms, " + "), countText(verdict.asTree)},
                      {words("Errors as a leaf"), "", countText(verdict.asLeaf)}};
    slide.conclusion = verdict.isCut ? words("A leaf does no worse on them, so the test goes.")
                                     : words("A leaf would do worse on them, so the test stays.");
    return slide;
}

Tree addReducedError(Lesson& lesson, const Room& room, const Job& job) {
    const Options& options = room->options();
    const Division division = holdOut(room->table, room->cases, options.pruneShare, options.seed);
    if (division.kept.empty() || division.heldOut.empty())
        throw Error(words("There are too few cases to hold any out."));
    Method growing = room->method;
    growing.options.prune = Pruning::None;
    const Tree full = grownTree(room->table, division.kept, growing, job);
    requireTeachable(full.size());
    addPruningOpening(lesson, room, full, division.kept,
                      {.title = words("Reduced-error pruning"),
                       .text = say("This tree grew from {} cases, and {} were held out. From the bottom up, a test "
                                   "goes if a leaf makes no more errors on those held out.",
                                   division.kept.size(), division.heldOut.size())});

    const auto trial = std::make_shared<HeldOutTrial>(HeldOutTrial{division.heldOut});
    const Tree pruned = prunedByHeldOut(full, countCases(full, room->table, division.heldOut, job), {},
                                        [&](int place, double asLeaf, double asTree, bool isCut) {
                                            trial->verdicts[full[place].id] = {asLeaf, asTree, isCut};
                                        });
    Tree tree = full;
    for (const int place : splitsFromBelow(full)) {
        const NodeId id = full[place].id;
        lesson.startChapter();
        lesson.slides.emplace_back([=] { return heldOutSlide(*room, *trial, tree, *tree.placeOf(id)); });
        if (trial->verdicts.at(id).isCut) tree = withLeafAt(tree, id);
    }
    return refitted(pruned, room->table, room->cases, job);
}

Tree addPruner(Lesson& lesson, const Room& room, const Job& job) {
    const Options& options = room->options();
    if (options.prune == Pruning::CostComplexity) return addCostComplexity(lesson, room, job);
    if (options.prune == Pruning::ReducedError) return addReducedError(lesson, room, job);
    const Tree full = fullTree(*room, room->cases, job);
    if (options.prune == Pruning::ErrorBased) return addErrorBased(lesson, room, full, job);
    addPruningOpening(lesson, room, full, room->cases,
                      {.title = words("Chi-square pruning"),
                       .text = say("From the bottom up, a test that has only leaves below it goes, unless the class "
                                   "depends on it at the {}% level.",
                                   countText(100 * options.pruneLevel))});
    return addChiSquare(lesson, room, addCollapsing(lesson, room, full));
}

}  // namespace

Slide slideAtNode(const Classroom& room, const Tree& tree, const Cases& cases, int place, bool goes, const Note& note) {
    const std::string name = room.nameOf(tree[place].split->attribute());
    Slide slide{.title = goes ? say("Prune the test on {}", name) : say("Keep the test on {}", name),
                .where = room.whereIs(tree, place)};
    slide.picture = pictureOf(room, tree, cases, place, [&](int at, Card& card) {
        if (!std::ranges::binary_search(tree.pathTo(at), place)) return;
        if (note && (at == place || tree[at].isLeaf())) card.note = note(at);
        if (goes) card.look = Card::Look::Doomed;
        if (at == place) card.look = Card::Look::Current;
    });
    return slide;
}

void addPruningOpening(Lesson& lesson, const Room& room, const Tree& tree, const Cases& cases, Slide opening) {
    opening.text += room->remark;
    opening.conclusion = say("Before pruning, the tree has {}.", room->sizeAndErrors(tree));
    opening.picture = pictureOf(*room, tree, cases, kRoot);
    lesson.slides.emplace_back([slide = std::move(opening)] { return slide; });
}

Lesson pruningLesson(const Room& room, const Job& job) {
    Lesson lesson;
    lesson.tree = addPruner(lesson, room, job);
    lesson.startChapter();
    lesson.slides.emplace_back([room, tree = *lesson.tree, before = lesson.slides.front()().conclusion] {
        Slide slide{.title = words("The pruned tree"), .text = before};
        slide.conclusion = say("Now it has {} among all {} cases.", room->sizeAndErrors(tree), room->cases.size());
        slide.picture = finalPictureOf(*room, tree);
        return slide;
    });
    return lesson;
}

}  // namespace coppice::teach
