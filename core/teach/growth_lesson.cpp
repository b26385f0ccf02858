#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/words.h"
#include "core/model/routing.h"
#include "core/prune/error_based.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/reasons.h"
#include "core/teach/scoring.h"
#include "core/teach/topics.h"

namespace coppice::teach {
namespace {

// Of more tests than this at a node, only the best few are worked out.
constexpr std::size_t kMostWorked = 7;
constexpr std::size_t kWorkedOfMany = 4;

// The places of a node's tests, with the winner first and the others by score.
std::vector<int> bestFirst(const Visit& visit) {
    std::vector<int> order(visit.weighing.tests.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int test) {
        return std::pair(test == visit.winner, std::round(visit.weighing.tests[test].score * 1e9));
    });
    return order;
}

// In the order of the columns, which does not give the winner away.
std::vector<int> workedTests(const Visit& visit) {
    std::vector<int> tests = bestFirst(visit);
    if (tests.size() > kMostWorked) tests.resize(kWorkedOfMany);
    std::ranges::sort(tests);
    return tests;
}

// The slides about one node. `turn` is the number of its visit.
class NodeSlides {
public:
    NodeSlides(Room room, std::shared_ptr<const Replay> replay, int turn, int firstSlide)
        : room_(std::move(room)), replay_(std::move(replay)), turn_(turn), firstSlide_(firstSlide) {}

    Slide question() const {
        Slide slide = begun(words("Which attribute should we test?"), turn_);
        slide.text = say("This node holds {}, of more than one class. Guess the test that separates them best.",
                         amount(visit().cases.totalWeight(), "case"));
        if (measuresImpurity(options())) slide.formulas = {impurityFormula(options(), "", counts())};
        slide.figures.headings = {words("Attribute"), ""};
        for (const Weighed& test : tests()) {
            const int attribute = test.split.attribute();
            Sheet::Line& line = slide.figures.lines.emplace_back();
            line.cells = {{room_->nameOf(attribute)}, {isGuess(test) ? words("the class's guess") : ""}};
            line.emphasis = isGuess(test) ? Emphasis::Current : Emphasis::Plain;
            line.link = Link{words("Guess"), room_->choices, firstSlide_};
            line.link->choices.guesses[visit().path] = attribute;
        }
        slide.figures.footnote = omissions();
        slide.cases = room_->sheetOf(visit().cases);
        return slide;
    }

    Slide trial(int number) const {
        const Weighed& test = tests()[number];
        Slide slide{.title = say("Try {}", room_->testName(test.split)), .where = where()};
        const Tallied tally = tallied(*room_, test.split, visit().cases);
        slide.text = searchRemark(*room_, test.split);
        slide.formulas = workingOf(*room_, test, tally);
        const std::vector<int> worked = workedTests(visit());
        slide.figures = scores(worked, number);
        if (worked.size() < visit().testsWeighed)
            slide.figures.footnote = say("These are the best {} of {} tests.", worked.size(), visit().testsWeighed);

        const std::vector<Cases> parts = test.split.divide(room_->table, visit().cases);
        TreeDraft draft = replay_->after(turn_).draft();
        const int place = *Tree(draft).placeOf(id());
        int child = draft.split(place, test.split);
        for (const Cases& part : parts) draft.setCounts(child++, classCounts(room_->table, part));
        const Tree tried(draft);
        slide.picture = pictureOf(*room_, tried, room_->cases, place, [&](int at, Card& card) {
            if (tried[at].parent != place) return dress(card, turn_);
            card.look = Card::Look::Tried;
            card.label = kUnknownCode;
            card.note = impurityNote(options(), tally.branches[tried.branchTo(at)]);
        });
        if (visit().cases.size() <= kFewCases) slide.cases = room_->sheetOf(parts, test.split.attribute());
        return slide;
    }

    Slide verdict() const {
        const auto& winner = visit().winner;
        Slide slide = begun(
            winner ? say("{} wins", room_->testName(tests()[*winner].split)) : words("No test is good enough"), turn_);
        slide.text = whyItWins(*room_, visit());
        if (const std::string remark = guessRemark(*room_, visit()); !remark.empty()) slide.conclusion = remark;
        const std::vector<int> order = bestFirst(visit());
        slide.figures = scores(order, std::nullopt);
        slide.figures.headings.emplace_back();
        for (std::size_t i = 0; i < order.size(); ++i) {
            Sheet::Line& line = slide.figures.lines[i];
            const std::string_view fault = disqualification(tests()[order[i]]);
            line.cells.push_back({std::string(fault)});
            if (!fault.empty()) line.emphasis = Emphasis::Faint;
            if (order[i] == visit().used) line.emphasis = Emphasis::Chosen;
            line.link = linkToUse(order[i]);
        }
        slide.figures.footnote = omissions();
        if (visit().cases.size() <= kFewCases) slide.cases = room_->sheetOf(visit().cases);
        return slide;
    }

    Slide division() const {
        const Split& split = tests()[*visit().used].split;
        Slide slide = begun(say("Split on {}", room_->testName(split)), turn_ + 1);
        slide.text = visit().used == visit().winner
                         ? words("Each case follows the branch for its value.")
                         : words("This is the class's choice. The grower carries on below it.");
        slide.text += unknownRemark(*room_, split, visit().cases);
        slide.figures.headings = {room_->nameOf(split.attribute()), words("Cases"), words("Next")};
        const Node& node = replay_->tree[visit().place];
        std::vector<Cases> parts;
        for (int branch = 0; branch < node.childCount; ++branch) {
            const auto here = replay_->tree.counts(node.firstChild + branch);
            const Visit& child = replay_->visits[replay_->turns[node.firstChild + branch]];
            const char* next = child.stop == Visit::Stop::Pure ? words("one class") : words("still mixed");
            Sheet::Line& line = slide.figures.lines.emplace_back();
            line.cells = {{room_->branchName(split, branch)},
                          {.counts = {here.begin(), here.end()}},
                          {child.stop == Visit::Stop::Empty ? words("no cases") : next}};
            parts.push_back(child.cases);
        }
        if (visit().cases.size() <= kFewCases) slide.cases = room_->sheetOf(parts, split.attribute());
        return slide;
    }

    Slide leaf() const {
        const std::string label = room_->className(cheapestLabels(replay_->tree, {})[visit().place]);
        Slide slide = begun(say("A leaf: {}", label), turn_ + 1);
        slide.text = whyItStops(*room_, visit());
        if (visit().stop != Visit::Stop::Empty && measuresImpurity(options()))
            slide.formulas = {impurityFormula(options(), "", counts())};
        if (visit().stop != Visit::Stop::Pure && visit().stop != Visit::Stop::Empty) {
            slide.conclusion = say("It gives the commonest class, {}, and gets {} wrong.", label,
                                   amount(mistakesIn(counts()), "case"));
        }
        if (visit().cases.size() <= kFewCases) slide.cases = room_->sheetOf(visit().cases);
        return slide;
    }

private:
    const Visit& visit() const { return replay_->visits[turn_]; }
    const std::vector<Weighed>& tests() const { return visit().weighing.tests; }
    const Options& options() const { return room_->options(); }
    NodeId id() const { return replay_->tree[visit().place].id; }
    std::span<const double> counts() const { return replay_->tree.counts(visit().place); }
    std::string where() const { return room_->whereIs(replay_->tree, visit().place); }

    bool isGuess(const Weighed& test) const {
        const auto guess = room_->choices.guesses.find(visit().path);
        return guess != room_->choices.guesses.end() && guess->second == test.split.attribute();
    }

    void dress(Card& card, int dealtWith) const {
        if (replay_->turnOf(card.id) >= dealtWith) {
            card.look = Card::Look::Waiting;
            card.label = kUnknownCode;
        }
        if (card.id != id()) return;
        card.look = Card::Look::Current;
        if (card.label == kUnknownCode) card.note = impurityNote(options(), counts());
    }

    Slide begun(std::string title, int dealtWith) const {
        const Tree tree = replay_->after(dealtWith);
        Slide slide{.title = std::move(title), .where = where()};
        slide.picture = pictureOf(*room_, tree, room_->cases, *tree.placeOf(id()),
                                  [&](int /*place*/, Card& card) { dress(card, dealtWith); });
        return slide;
    }

    // The figures of the tests up to `current`, or of all.
    Sheet scores(const std::vector<int>& shown, std::optional<int> current) const {
        Sheet sheet{.headings = scoreHeadings(options())};
        sheet.headings.insert(sheet.headings.begin(), words("Test"));
        sheet.keyColumn = static_cast<int>(sheet.headings.size()) - 1;
        for (const int number : shown) {
            const Weighed& test = tests()[number];
            Sheet::Line& line = sheet.lines.emplace_back();
            line.cells.push_back({room_->testName(test.split)});
            if (number == current) line.emphasis = Emphasis::Current;
            if (current && number > *current) {
                line.emphasis = Emphasis::Faint;
                continue;
            }
            for (std::string& text : scoreFigures(options(), test, tallied(*room_, test.split, visit().cases)))
                line.cells.push_back({std::move(text)});
        }
        return sheet;
    }

    // What the class decided below this node was for the branches of another test.
    Link linkToUse(int number) const {
        const Path& path = visit().path;
        Link link{words("Use"), room_->choices, firstSlide_ + static_cast<int>(workedTests(visit()).size()) + 2};
        if (number == visit().used) return link;
        const auto isBelow = [&](const auto& entry) {
            return entry.first.size() > path.size() && std::equal(path.begin(), path.end(), entry.first.begin());
        };
        std::erase_if(link.choices.guesses, isBelow);
        std::erase_if(link.choices.splits, isBelow);
        link.choices.splits.erase(path);
        if (number != visit().winner) link.choices.splits[path] = tests()[number].split.attribute();
        return link;
    }

    std::string omissions() const {
        if (visit().testsWeighed > tests().size())
            return say("These are the best {} of {} tests.", tests().size(), visit().testsWeighed);
        std::vector<std::string> names;
        for (const int input : room_->schema().inputs()) {
            if (std::ranges::none_of(tests(), [&](const Weighed& test) { return test.split.attribute() == input; }))
                names.push_back(room_->nameOf(input));
        }
        if (names.empty()) return {};
        const std::string list = joined(names, ", ");
        return options().c45Guards
                   ? say("No test on {}: too few cases differ, or no threshold gains more than C4.5 charges for it.",
                         list)
                   : say("No test on {}: too few cases differ.", list);
    }

    Room room_;
    std::shared_ptr<const Replay> replay_;
    int turn_;
    int firstSlide_;
};

Slide growthOpening(const Classroom& room, const Replay& replay) {
    Slide slide{.title = words("Growing a decision tree"), .where = words("All cases")};
    slide.text =
        say("We want to predict {} from {}. At each node the grower scores every attribute by its {}, splits the cases "
            "by the best, and does the same in each branch.",
            room.nameOf(room.schema().target()), amount(static_cast<double>(room.cases.size()), "case"),
            scoreName(room.options()));
    slide.text += room.remark;
    slide.formulas = definitions(room.options());
    slide.picture = pictureOf(room, replay.after(0), room.cases, kRoot,
                              [](int /*place*/, Card& card) { card.label = kUnknownCode; });
    slide.cases = room.sheetOf(room.cases);
    return slide;
}

Slide growthClosing(const Classroom& room, const Tree& tree, const std::optional<Tree>& unaided) {
    Slide slide{.title = words("The tree is grown")};
    slide.text = say("Every branch ends in a leaf. The tree has {}.", room.sizeAndErrors(tree));
    if (unaided) {
        slide.conclusion = say("Left to itself, the grower makes one with {}.", room.sizeAndErrors(*unaided));
    } else if (!tree[kRoot].isLeaf() && (room.options().prune != Pruning::None ||
                                         (room.options().c45Guards && collapsed(tree).size() < tree.size()))) {
        slide.conclusion = words("With these settings, Grow goes on to prune. The lesson on pruning shows how.");
        if (room.options().prune == Pruning::CostComplexity && room.options().bestOfFolds &&
            std::ssize(room.cases) >= room.options().validateFrom)
            slide.conclusion += ' ' + say("It also grows trees from parts of the cases, and may prefer one of those.");
    }
    slide.picture = finalPictureOf(room, tree);
    return slide;
}

}  // namespace

Lesson growthLesson(const Room& room, const Job& job) {
    const auto replay = std::make_shared<const Replay>(replayGrowth(*room, job));
    Lesson lesson;
    lesson.slides.emplace_back([room, replay] { return growthOpening(*room, *replay); });
    for (int turn = 0; turn < std::ssize(replay->visits); ++turn) {
        const Visit& visit = replay->visits[turn];
        const NodeSlides node(room, replay, turn, lesson.size());
        lesson.startChapter();
        if (!visit.weighing.tests.empty()) {
            lesson.slides.emplace_back([node] { return node.question(); });
            for (const int test : workedTests(visit))
                lesson.slides.emplace_back([node, test] { return node.trial(test); });
            lesson.slides.emplace_back([node] { return node.verdict(); });
        }
        lesson.slides.emplace_back(
            [node, splits = visit.used.has_value()] { return splits ? node.division() : node.leaf(); });
    }

    std::optional<Tree> unaided;
    if (!room->choices.splits.empty()) {
        Classroom plain = *room;
        plain.choices = {};
        unaided = refitted(replayGrowth(plain, job).tree, room->table, room->cases, job);
    }
    lesson.tree =
        reroutesTraining(room->options()) ? refitted(replay->tree, room->table, room->cases, job) : replay->tree;
    lesson.startChapter();
    lesson.slides.emplace_back([room, tree = *lesson.tree, unaided] { return growthClosing(*room, tree, unaided); });
    return lesson;
}

}  // namespace coppice::teach
