#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/learn/sizing.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/pruning.h"

namespace coppice::teach {
namespace {

constexpr std::size_t kLinksListed = 6;

// A test, and what the subtree that it heads saves.
struct Strength {
    int place = kRoot;
    double asLeaf = 0;
    double asTree = 0;
    int leaves = 0;

    double perLeaf() const { return (asLeaf - asTree) / (leaves - 1); }
};

// Of each test in `tree`, weakest first.
std::vector<Strength> strengthsIn(const Tree& tree, const SizeChoice& choice) {
    const Tree& whole = choice.sequence.tree();
    const std::vector<int> leaves = tree.leavesBelow();
    std::vector<double> below(tree.size());
    std::vector<Strength> strengths;
    for (int place = tree.size() - 1; place >= kRoot; --place) {
        const double asLeaf = choice.asLeaf[*whole.placeOf(tree[place].id)];
        if (!tree[place].isLeaf()) strengths.push_back({place, asLeaf, below[place], leaves[place]});
        if (place != kRoot) below[tree[place].parent] += tree[place].isLeaf() ? asLeaf : below[place];
    }
    std::ranges::sort(strengths, {},
                      [](const Strength& each) { return std::pair(std::round(each.perLeaf() * 1e9), each.place); });
    return strengths;
}

Slide weakestLinkSlide(const Classroom& room, const SizeChoice& choice, std::size_t step) {
    const ComplexitySequence& sequence = choice.sequence;
    const Tree tree = step == 0 ? sequence.tree() : sequence.pruned(step - 1);
    const std::vector<Strength> strengths = strengthsIn(tree, choice);
    const Tree after = sequence.pruned(step);
    const Strength& weakest = strengths.front();
    Slide slide = slideAtNode(room, tree, room.cases, weakest.place, true);
    for (Card& card : slide.picture.cards) {
        if (!after.placeOf(card.id)) card.look = Card::Look::Doomed;  // links that tie go together
    }
    slide.title = say("The weakest link: {}", room.nameOf(tree[weakest.place].split->attribute()));
    slide.formulas = {
        {words("Saved per leaf"),
         fmt::format("({} − {}) / ({} − 1)", countText(weakest.asLeaf), countText(weakest.asTree), weakest.leaves),
         figure(weakest.perLeaf())},
        {"α", fmt::format("{} / {}", figure(weakest.perLeaf()), amount(tree.weight(kRoot), "case")),
         figure(sequence.steps()[step].alpha)}};
    slide.figures = {
        .headings = {words("Test"), words("As a leaf"), words("As it is"), words("Leaves"), words("Per leaf")},
        .keyColumn = 4};
    for (const Strength& each : std::span(strengths).first(std::min(strengths.size(), kLinksListed))) {
        Sheet::Line& line = slide.figures.lines.emplace_back();
        line.cells = {{room.testName(*tree[each.place].split)},
                      {countText(each.asLeaf)},
                      {countText(each.asTree)},
                      {std::to_string(each.leaves)},
                      {figure(each.perLeaf())}};
        const auto kept = after.placeOf(tree[each.place].id);
        if (kept && after[*kept].isLeaf()) line.emphasis = Emphasis::Current;
    }
    if (strengths.size() > kLinksListed)
        slide.figures.footnote = say("These are the weakest {} of {} tests.", kLinksListed, strengths.size());
    slide.conclusion = say("From this α on, the best tree has {} in place of {}.",
                           counted(sequence.steps()[step].leaves, "leaf", "leaves"), tree.leafCount());
    return slide;
}

int leavesAt(const ComplexitySequence& sequence, double alpha) {
    return std::prev(std::ranges::upper_bound(sequence.steps(), alpha, {}, &ComplexitySequence::Step::alpha))->leaves;
}

// A line for each size, at its greatest alpha, but for those that were chosen and did best.
Sheet sizesSheet(const SizeChoice& choice) {
    const std::vector<double>& sums = choice.heldOut.sums;
    const auto lowest = static_cast<std::size_t>(std::ranges::min_element(sums) - sums.begin());
    Sheet sheet{.headings = {words("Leaves"), "α", words("Error on unseen cases"), ""}, .keyColumn = 2};
    for (std::size_t i = sums.size(); i-- > 0;) {
        const int leaves = leavesAt(choice.sequence, choice.alphas[i]);
        const bool repeats = i + 1 < sums.size() && leaves == leavesAt(choice.sequence, choice.alphas[i + 1]);
        const bool isListed = leaves == leavesAt(choice.sequence, choice.alphas[choice.chosen]) ||
                              leaves == leavesAt(choice.sequence, choice.alphas[lowest]);
        if ((repeats || isListed) && i != choice.chosen && i != lowest) continue;
        Sheet::Line& line = sheet.lines.emplace_back();
        line.cells = {{std::to_string(leaves)},
                      {std::isfinite(choice.alphas[i]) ? figure(choice.alphas[i]) : "∞"},
                      {fmt::format("{:.1f}%", 100 * sums[i] / choice.heldOut.weight)},
                      {i == lowest ? words("lowest") : ""}};
        if (i == choice.chosen) line.emphasis = Emphasis::Chosen;
    }
    return sheet;
}

Slide sizeSlide(const Classroom& room, const SizeChoice& choice, const Tree& pruned) {
    const Options& options = room.options();
    Slide slide{.title = words("Which size?"), .picture = pictureOf(room, pruned, room.cases, kRoot)};
    if (choice.alphas.empty()) {
        slide.text =
            say("The settings choose a size by cross-validation only from {} cases up. With fewer, they keep every "
                "test that saves an error.",
                options.validateFrom);
        if (choice.sequence.steps().size() == 1)
            slide.text = words("No test saves an error, so there is no size to choose.");
        return slide;
    }
    slide.text =
        say("Other trees are grown, each without some of the cases, pruned at each α and tested on the cases that they "
            "left out. The smallest size within {} of the lowest error wins.",
            amount(options.standardErrors, "standard error"));
    slide.figures = sizesSheet(choice);
    if (pruned.leafCount() < leavesAt(choice.sequence, choice.alphas[choice.chosen]))
        slide.conclusion = words("A test whose leaves all give one class goes too.");
    return slide;
}

}  // namespace

Tree addCostComplexity(Lesson& lesson, const Room& room, const Job& job) {
    std::shared_ptr<const SizeChoice> choice;
    const Tree pruned = sizedByFolds(room->table, room->cases, room->method, job, [&](SizeChoice made) {
                            choice = std::make_shared<const SizeChoice>(std::move(made));
                        }).tree();
    const ComplexitySequence& sequence = choice->sequence;
    requireTeachable(sequence.tree().size());

    Slide opening{.title = words("Cost-complexity pruning")};
    opening.text = words(
        "Each leaf has a price, α. As it rises, the test that saves least for each leaf goes first, until only the "
        "root is left. Cross-validation then chooses among those trees.");
    if (choice->isBlended)
        opening.text += ' ' + say("These settings count a node's cost as halfway between its errors and its impurity.");
    if (choice->isOfFold)
        opening.text += ' ' + say("The tree is that of one fold, which beat the tree of all the cases.");
    opening.formulas = {{words("Saved per leaf"), words("(cost as a leaf − cost as it is) / (leaves − 1)")},
                        {"α", words("saved per leaf / cases")}};
    addPruningOpening(lesson, room, sequence.tree(), room->cases, std::move(opening));

    const bool hasUseless = sequence.steps().front().leaves < sequence.tree().leafCount();
    for (std::size_t step = hasUseless ? 0 : 1; step < sequence.steps().size(); ++step) {
        lesson.startChapter();
        lesson.slides.emplace_back([room, choice, step] { return weakestLinkSlide(*room, *choice, step); });
    }
    lesson.startChapter();
    lesson.slides.emplace_back([room, choice, pruned] { return sizeSlide(*room, *choice, pruned); });
    return pruned;
}

}  // namespace coppice::teach
