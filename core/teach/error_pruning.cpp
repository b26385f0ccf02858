#include <fmt/core.h>

#include <cmath>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/prune/error_based.h"
#include "core/prune/simple_pruners.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/pruning.h"

namespace coppice::teach {
namespace {

using Action = ErrorVerdict::Action;

// "U(14, 5)": so many cases, with so many errors.
std::string estimateCall(std::span<const double> counts, double weight) {
    return fmt::format("U({},\u00a0{})", countText(weight), countText(mistakesIn(counts)));
}

// The estimate for a leaf with its numbers filled in, if the usual formula gives it.
std::vector<Formula> estimateWorking(const Options& options, std::span<const double> counts, double weight) {
    const ErrorEstimate estimate(options.confidence);
    const double errors = mistakesIn(counts);
    if (options.confidence > 0.5 || errors < 1 || errors + 0.5 >= weight) return {};
    const std::string rate = figure((errors + 0.5) / weight);
    return {{"f", fmt::format("({} + ½) / {}", countText(errors), countText(weight)), rate},
            {estimateCall(counts, weight),
             fmt::format("{0} × ({1} + {2}²/{3} + {2} × √({1}/{0} − {1}²/{0} + {2}²/{4})) / (1\u00a0+\u00a0{2}²/{0})",
                         countText(weight), rate, figure(estimate.z()), countText(2 * weight),
                         countText(4 * weight * weight)),
             figure(estimate.ofLeaf(counts))}};
}

Slide estimateSlide(const Classroom& room, const Tree& tree, const ErrorVerdict& verdict) {
    const int place = *tree.placeOf(verdict.node);
    const int heaviest = *tree.placeOf(verdict.heaviest);
    const ErrorEstimate estimate(room.options().confidence);
    Slide slide = slideAtNode(room, tree, room.cases, place, verdict.action == Action::MakeLeaf,
                              [&](int at) { return fmt::format("U {:.2f}", estimate.ofLeaf(tree.counts(at))); });
    std::vector<std::string> calls;
    std::vector<std::string> values;
    for (const int leaf : leavesUnder(tree, place)) {
        if (tree.weight(leaf) <= 0) continue;
        calls.push_back(estimateCall(tree.counts(leaf), tree.weight(leaf)));
        values.push_back(figure(estimate.ofLeaf(tree.counts(leaf))));
    }
    slide.text = words("U(N, E) is the errors to expect of a leaf with N cases, E of them wrong.");
    slide.formulas = estimateWorking(room.options(), tree.counts(place), tree.weight(place));
    slide.formulas.push_back(
        {words("As a leaf"), estimateCall(tree.counts(place), tree.weight(place)), figure(verdict.asLeaf)});
    slide.formulas.push_back({words("As it is"), fmt::format("{} = {}", joined(calls, " + "), joined(values, " + ")),
                              figure(verdict.asTree)});
    const std::string branch = room.branchName(*tree[place].split, tree.branchTo(heaviest));
    if (std::isfinite(verdict.asBranch)) {
        slide.formulas.push_back({words("Raised"),
                                  say("Σ U, with all the cases sent down the heaviest branch, “{}”", branch),
                                  figure(verdict.asBranch)});
    }
    slide.conclusion = words("Anything simpler is expected to make more errors, by over 0.1, so the test stays.");
    if (verdict.action == Action::MakeLeaf)
        slide.conclusion = words("A leaf is expected to do no worse, to within 0.1, so the test goes.");
    if (verdict.action == Action::Raise) {
        slide.title = say("Raise the test on {}", room.nameOf(tree[heaviest].split->attribute()));
        slide.conclusion = words(
            "The heaviest branch alone is expected to do no worse, to within 0.1, so it takes this node's place.");
        for (Card& card : slide.picture.cards) {
            const int at = *tree.placeOf(card.id);
            if (tree[at].parent == place && at != heaviest) card.look = Card::Look::Doomed;
        }
    }
    return slide;
}

Slide raisedSlide(const Classroom& room, const Tree& tree, int place) {
    Slide slide = slideAtNode(room, tree, room.cases, place, false);
    slide.title = say("{} has moved up", room.nameOf(tree[place].split->attribute()));
    slide.text = words(
        "The cases of the other branches now pass through it too. Its counts have changed, so it is pruned again.");
    return slide;
}

Slide spendingSlide(const Classroom& room, const Tree& before, const Tree& after, double spent, double budget) {
    int first = kRoot;
    while (before[first].isLeaf() || !after[*after.placeOf(before[first].id)].isLeaf()) ++first;
    Slide slide = slideAtNode(room, before, room.cases, first, true);
    slide.title = words("Global pruning");
    slide.text = words(
        "C5.0 ends by spending one standard error of the training errors, √(E × (1 − E/N)), on the subtrees that save "
        "fewest errors for each leaf.");
    slide.formulas = {{words("Left to spend"), "", figure(budget)},
                      {words("Errors added"), "", figure(spent)},
                      {words("Leaves saved"), "", std::to_string(before.leafCount() - after.leafCount())}};
    slide.conclusion = words("That is within the budget, so this subtree goes, with any that tie with it.");
    return slide;
}

}  // namespace

Tree addCollapsing(Lesson& lesson, const Room& room, const Tree& tree) {
    if (!room->options().c45Guards) return tree;
    const Tree result = collapsed(tree);
    Tree current = tree;
    for (const int leaf : leavesInOrder(result)) {
        const int place = *current.placeOf(result[leaf].id);
        if (current[place].isLeaf()) continue;
        lesson.startChapter();
        lesson.slides.emplace_back([room, current, place] {
            Slide slide = slideAtNode(*room, current, room->cases, place, true);
            slide.text = words("Before any estimate, C4.5 collapses each subtree that saves no training error.");
            slide.formulas = {{words("Errors as it is"), "", countText(trainingErrors(current, place))},
                              {words("Errors as a leaf"), "", countText(mistakesIn(current.counts(place)))}};
            slide.conclusion = words("This one saves none, so it goes.");
            return slide;
        });
        current = current.cutAt([&](int at) { return at == place; });
    }
    return result;
}

Tree addErrorBased(Lesson& lesson, const Room& room, const Tree& tree, const Job& job) {
    const Options& options = room->options();
    Slide opening{.title = words("Error-based pruning")};
    const std::string confidence = numberText(options.confidence);
    opening.text =
        options.raise ? say("Training errors flatter a tree, so C4.5 charges each leaf an upper limit U on its errors, "
                            "at a confidence CF of {}. From the bottom up, each subtree is compared with a leaf and "
                            "with its own heaviest branch.",
                            confidence)
                      : say("Training errors flatter a tree, so C4.5 charges each leaf an upper limit U on its errors, "
                            "at a confidence CF of {}. From the bottom up, each subtree is compared with a leaf.",
                            confidence);
    opening.formulas = {{"U(N, 0)", words("N × (1 − the Nth root of CF)")},
                        {"U(N, E)", "N × (f + z²/2N + z√(f/N − f²/N + z²/4N²)) / (1\u00a0+\u00a0z²\u2060/\u2060N)"},
                        {"f", words("(E + ½) / N, for N cases with E errors")},
                        {"z", words("the normal deviate with an upper tail of CF")}};
    addPruningOpening(lesson, room, tree, room->cases, std::move(opening));

    const Tree start = addCollapsing(lesson, room, tree);
    Tree current = start;
    const auto watch = [&](const ErrorVerdict& verdict, const TreeDraft& draft) {
        lesson.startChapter();
        lesson.slides.emplace_back([room, current, verdict] { return estimateSlide(*room, current, verdict); });
        if (verdict.action != Action::Keep) current = Tree(draft);
        if (verdict.action != Action::Raise) return;
        lesson.slides.emplace_back(
            [room, current, id = verdict.node] { return raisedSlide(*room, current, *current.placeOf(id)); });
    };
    current = prunedByError(start, room->table, room->cases, options.confidence, options.raise, job, watch);
    if (!options.globalPruning) return current;

    return prunedGlobally(Tree(current), [&](const Tree& after, double spent, double budget) {
        lesson.startChapter();
        lesson.slides.emplace_back([=] { return spendingSlide(*room, current, after, spent, budget); });
        current = after;
    });
}

}  // namespace coppice::teach
