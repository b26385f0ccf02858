#include <algorithm>

#include "core/base/words.h"
#include "core/learn/case_choice.h"
#include "core/learn/grown_tree.h"
#include "core/model/predict.h"
#include "core/model/routing.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/topics.h"

namespace coppice::teach {
namespace {

// Of a table so small that Grow would use every case at once.
constexpr double kSmallFirstWindow = 0.35;

struct WindowRound {
    Cases window;
    Tree tree;
    Cases outside;
    Cases exceptions;  // the cases outside that the tree gets wrong
};
using WindowRounds = std::vector<WindowRound>;

Cases casesNotIn(const Cases& all, const Cases& some) {
    std::vector<Row> rows = some.rows;
    std::ranges::sort(rows);
    Cases rest;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!std::ranges::binary_search(rows, all.rows[i])) rest.add(all.rows[i], all.weight(i));
    }
    return rest;
}

WindowRound roundWith(const Classroom& room, const Cases& window, const Tree& tree) {
    WindowRound round{window, tree, casesNotIn(room.cases, window), {}};
    const auto labels = predictLabels(room.modelOf(tree), room.table, round.outside.rows);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const Row row = round.outside.rows[i];
        if (labels[i] != room.table.classes()[row]) round.exceptions.add(row, round.outside.weight(i));
    }
    return round;
}

// `known` is the number of rounds whose exceptions have been counted.
Slide roundSlide(const WindowRounds& rounds, std::size_t number, std::size_t known, std::string title) {
    Slide slide{.title = std::move(title), .where = say("Round {}", number + 1)};
    slide.figures.headings = {words("Round"), words("Window"), words("Leaves"), words("Exceptions")};
    for (std::size_t i = number - std::min(number, kRoundsListed - 1); i <= number; ++i) {
        Sheet::Line& line = slide.figures.lines.emplace_back();
        line.cells = {{std::to_string(i + 1)},
                      {std::to_string(rounds[i].window.size())},
                      {std::to_string(rounds[i].tree.leafCount())}};
        if (i < known) line.cells.push_back({say("{} of {}", rounds[i].exceptions.size(), rounds[i].outside.size())});
        if (i == number) line.emphasis = Emphasis::Current;
    }
    return slide;
}

void showWindow(Slide& slide, const Classroom& room, const WindowRound& round, const Tree& tree) {
    slide.picture = pictureOf(room, tree, round.window, kRoot);
    slide.picture.cards.front().branch = words("The window");
    slide.picture.trayTitle = say("Outside the window: {}", counted(round.outside.size(), "case", "cases"));
    slide.picture.tray = room.dotsOf(round.outside);
    for (Dot& dot : slide.picture.tray) dot.isGuest = true;
}

Slide fillingSlide(const Classroom& room, const WindowRounds& rounds, std::size_t number) {
    const WindowRound& round = rounds[number];
    Slide slide;
    Cases added = round.window;
    if (number == 0) {
        slide.title = words("ID3's window");
        slide.text =
            say("ID3 grows a tree from a window of the cases, tests it on the others, adds some that it got wrong, and "
                "starts again. The first window is {} of the {} cases, drawn at random.",
                round.window.size(), room.cases.size());
        slide.text += room.remark;
        if (firstWindowShare(room.cases.size()) >= 1)
            slide.text += ' ' + say("Grow would take so few cases all at once.");
    } else {
        added = casesNotIn(round.window, rounds[number - 1].window);
        slide = roundSlide(rounds, number - 1, number, words("The window grows"));
        const std::size_t exceptions = rounds[number - 1].exceptions.size();
        slide.text =
            added.size() > exceptions
                ? words("The window has not settled in all these rounds, so it takes every case.")
                : say("Half of the exceptions, rounded up, join the window: {} of {}. The tree is thrown away.",
                      added.size(), exceptions);
    }
    showWindow(slide, room, round, Tree(TreeDraft(classCounts(room.table, round.window))));
    Card& card = slide.picture.cards.front();
    card.label = kUnknownCode;
    for (Dot& dot : card.dots) dot.isWrong = number > 0 && std::ranges::count(added.rows, dot.row) > 0;
    if (added.size() <= kFewCases) slide.cases = room.sheetOf(added);
    return slide;
}

Slide regrownSlide(const Classroom& room, const WindowRounds& rounds, std::size_t number) {
    const WindowRound& round = rounds[number];
    Slide slide = roundSlide(rounds, number, number, words("Grow a tree from the window"));
    slide.text = say("From the window's {} cases alone comes a tree with {}.", round.window.size(),
                     room.sizeAndErrors(round.tree));
    showWindow(slide, room, round, round.tree);
    return slide;
}

Slide testingSlide(const Classroom& room, const WindowRounds& rounds, std::size_t number) {
    const WindowRound& round = rounds[number];
    Slide slide = roundSlide(rounds, number, number + 1, words("Test it on the other cases"));
    slide.text =
        say("The cases outside, drawn hollow, go down the tree. Those that it gets wrong, the exceptions, are ringed: "
            "{} of {}.",
            round.exceptions.size(), round.outside.size());
    if (round.exceptions.empty()) {
        slide.title = words("No exceptions are left");
        slide.text = round.outside.empty() ? words("The window holds every case.")
                                           : words("The tree gets every case outside the window right.");
        slide.conclusion =
            say("This is the final tree. It needed {} of the {} cases.", round.window.size(), room.cases.size());
    }
    slide.picture = pictureOf(room, round.tree, room.cases, kRoot);
    slide.picture.cards.front().branch = words("The window");
    for (Card& card : slide.picture.cards) {
        for (Dot& dot : card.dots) {
            dot.isGuest = std::ranges::count(round.outside.rows, dot.row) > 0;
            dot.isWrong = std::ranges::count(round.exceptions.rows, dot.row) > 0;
        }
    }
    if (round.exceptions.size() <= kFewCases) slide.cases = room.sheetOf(round.exceptions);
    return slide;
}

}  // namespace

Lesson windowLesson(const Room& room, const Job& job) {
    Method method = room->method;
    method.options.windowing = false;
    const auto rounds = std::make_shared<WindowRounds>();
    const auto grow = [&](const Cases& window) {
        Tree tree = unprunedTree(room->table, window, method, job.silent());
        requireTeachable(tree.size());
        rounds->push_back(roundWith(*room, window, tree));
        return tree;
    };
    double share = firstWindowShare(room->cases.size());
    if (share >= 1 && room->cases.size() > 5) share = kSmallFirstWindow;

    Lesson lesson;
    const Tree last = grownFromWindow(room->table, room->cases, share, method.options.seed, grow);
    lesson.tree = refitted(last, room->table, room->cases, job);
    for (std::size_t number = 0; number < rounds->size(); ++number) {
        lesson.startChapter();
        for (const auto make : {fillingSlide, regrownSlide, testingSlide})
            lesson.slides.emplace_back([=] { return make(*room, *rounds, number); });
    }
    return lesson;
}

}  // namespace coppice::teach
