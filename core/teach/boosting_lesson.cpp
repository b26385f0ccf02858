#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/learn/watching.h"
#include "core/model/predict.h"
#include "core/model/routing.h"
#include "core/model/voting.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/topics.h"

namespace coppice::teach {
namespace {

struct BoostingRound {
    Tree tree;
    Cases cases;  // with the weights that it grew from
    std::vector<bool> isWrong;
    double wrong = 0;  // their weight
    double vote = 0;   // none if the tree was not kept

    double error() const { return wrong / cases.totalWeight(); }
};

class BoostingSlides {
public:
    BoostingSlides(Room room, const Job& job) : room_(std::move(room)) {
        const auto watch = [&](const Tree& tree, std::span<const double> weights) {
            requireTeachable(tree.size());
            Cases weighted{room_->cases.rows, {weights.begin(), weights.end()}};
            rounds_.push_back({tree, std::move(weighted)});
        };
        const Model model = learnWatched(room_->table, room_->cases, room_->method, watch, job);
        errors_ = errorsByTrees(model, room_->table, room_->cases, job.silent());
        for (BoostingRound& round : rounds_) countMistakes(round);

        // A perfect tree may decide alone. Otherwise it is the last that may have been dropped.
        const std::vector<Member>& members = model.ensemble()->members;
        firstKept_ = isAdaBoost() && rounds_.back().wrong == 0 ? rounds_.size() - 1 : 0;
        for (std::size_t i = 0; i < members.size(); ++i) rounds_.at(firstKept_ + i).vote = members[i].weight;
    }

    std::size_t rounds() const { return rounds_.size(); }

    Slide opening() const {
        Slide slide{.title = isAdaBoost() ? words("Boosting: AdaBoost") : words("Boosting: arcing")};
        slide.text = words(
                         "Trees are grown one after another, and vote. After each, the cases that were missed gain "
                         "weight, so that the next tree attends to them. A dot's area is its weight.") +
                     room_->remark;
        if (isAdaBoost()) {
            slide.formulas = {
                {words("Error ε"), words("weight of the mistakes / all the weight")},
                {words("Vote α"), rivals() > 1 ? words("ln((1 − ε) / ε) + ln(classes − 1)") : "ln((1 − ε) / ε)"},
                {words("New weight"), words("weight × exp(α) for a mistake; then all are scaled to the old total")}};
        }
        const Cases& cases = rounds_.front().cases;
        slide.picture = pictureOf(*room_, Tree(TreeDraft(classCounts(room_->table, cases))), cases, kRoot);
        slide.picture.cards.front().label = kUnknownCode;
        if (cases.size() <= kFewCases) slide.cases = room_->sheetOf(cases);
        return slide;
    }

    Slide grown(std::size_t number) const {
        const BoostingRound& round = rounds_[number];
        Slide slide = begun(say("Tree {} and its vote", number + 1), number, round.cases);
        slide.text = say("Grown from the present weights, it gets {} of the {} cases wrong. They are ringed.",
                         std::ranges::count(round.isWrong, true), round.cases.size());
        slide.formulas = {{words("Error ε"), fraction(round.wrong, round.cases.totalWeight()), figure(round.error())}};
        if (!isAdaBoost()) {
            slide.conclusion = words("In arcing, a tree's vote does not depend on its error.");
        } else if (round.wrong == 0) {
            slide.conclusion = words("It makes no mistake, so it decides alone and boosting stops.");
        } else if (round.error() >= rivals() / (rivals() + 1.0) - 1e-9) {
            const std::string limit = fraction(rivals(), rivals() + 1);
            slide.conclusion =
                round.vote > 0
                    ? say("An error of {} or more earns no vote, so boosting stops with this one tree.", limit)
                    : say("An error of {} or more earns no vote, so boosting stops without this tree.", limit);
        } else {
            const std::string more = rivals() > 1 ? fmt::format(" + ln {}", rivals()) : "";
            slide.formulas.push_back({words("Vote α"),
                                      fmt::format("ln((1 − {0}) / {0}){1}", figure(round.error()), more),
                                      figure(std::log(factorOf(round)))});
        }
        slide.figures = roundsSheet(number + 1, false);
        slide.figures.lines.back().emphasis = Emphasis::Current;
        return slide;
    }

    Slide reweighted(std::size_t number) const {
        const BoostingRound& round = rounds_[number];
        const Cases& next = rounds_[number + 1].cases;
        Slide slide = begun(words("The mistakes gain weight"), number, next);
        double wrong = 0;
        for (std::size_t i = 0; i < next.size(); ++i) wrong += round.isWrong[i] ? next.weight(i) : 0;
        if (isAdaBoost()) {
            slide.text =
                words("Each mistake's weight is multiplied by exp(α). Then all are scaled back to the old total.");
            slide.formulas = {
                {"exp(α)", fmt::format("exp({})", figure(std::log(factorOf(round)))), figure(factorOf(round))}};
        } else {
            slide.text =
                words("A case weighs more, the more of all the votes so far have missed it. The total stays the same.");
        }
        slide.figures = {
            .headings = {words("For example"), words("Weight"), words("New weight"), words("Share of all")},
            .keyColumn = 2};
        for (const bool isWrong : {true, false}) {
            const auto i = static_cast<std::size_t>(std::ranges::find(round.isWrong, isWrong) - round.isWrong.begin());
            if (i == next.size()) continue;
            const Row shown = room_->numberOf(next.rows[i]);
            slide.figures.lines.emplace_back().cells = {
                {isWrong ? say("Case {}, wrong", shown) : say("Case {}, right", shown)},
                {figure(round.cases.weight(i))},
                {figure(next.weight(i))},
                {figure(next.weight(i) / next.totalWeight())}};
        }
        slide.conclusion =
            say("This tree's mistakes now hold {:.0f}% of the weight.", 100 * wrong / next.totalWeight());
        return slide;
    }

    Slide closing() const {
        Slide slide = begun(words("The trees vote"), rounds_.size() - 1, rounds_.back().cases);
        slide.where = words("The last tree");
        slide.text = words(
            "A case gets the class with the most votes. The last column is the training error of the trees so far, "
            "together.");
        slide.figures = roundsSheet(rounds_.size(), true);
        slide.cases = {};
        return slide;
    }

private:
    bool isAdaBoost() const { return room_->options().boosting != Boosting::Arcing; }
    double factorOf(const BoostingRound& round) const { return rivals() * (1 - round.error()) / round.error(); }

    int rivals() const {
        if (room_->options().boosting != Boosting::Samme) return 1;
        const auto present =
            std::ranges::count_if(rounds_.front().tree.counts(kRoot), [](double count) { return count > 0; });
        return std::max(static_cast<int>(present) - 1, 1);
    }

    void countMistakes(BoostingRound& round) const {
        const auto labels = predictLabels(room_->modelOf(round.tree), room_->table, round.cases.rows);
        for (std::size_t i = 0; i < labels.size(); ++i) {
            round.isWrong.push_back(labels[i] != room_->table.classes()[round.cases.rows[i]]);
            if (round.isWrong.back()) round.wrong += round.cases.weight(i);
        }
    }

    // The dots keep one scale from before a reweighting to after it.
    Slide begun(std::string title, std::size_t number, const Cases& cases) const {
        const BoostingRound& round = rounds_[number];
        Slide slide{.title = std::move(title), .where = say("Round {}", number + 1)};
        const NodeCounts counts = countCases(round.tree, room_->table, cases);
        slide.picture = pictureOf(*room_, round.tree, cases, kRoot, [&](int place, Card& card) {
            std::ranges::copy(counts[place], card.counts.begin());
        });
        markMistakes(slide.picture, *room_, round.tree);
        const Cases& next = rounds_[std::min(number + 1, rounds_.size() - 1)].cases;
        slide.picture.heaviest = std::max(std::ranges::max(round.cases.weights), std::ranges::max(next.weights));
        if (cases.size() > kFewCases) return slide;
        slide.cases = room_->sheetOf(cases);
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (round.isWrong[i]) slide.cases.lines[i].emphasis = Emphasis::Wrong;
        }
        return slide;
    }

    Sheet roundsSheet(std::size_t count, bool withTogether) const {
        Sheet sheet{.headings = {words("Tree"), words("First test"), words("Error ε"), words("Vote")}};
        if (withTogether) sheet.headings.emplace_back(words("Together"));
        for (std::size_t number = withTogether ? 0 : count - std::min(count, kRoundsListed); number < count; ++number) {
            const BoostingRound& round = rounds_[number];
            const Node& root = round.tree[kRoot];
            const bool isOverruled = number < firstKept_ && count <= firstKept_;  // but not yet
            Sheet::Line& line = sheet.lines.emplace_back();
            line.cells = {{std::to_string(number + 1)},
                          {root.isLeaf() ? words("none") : room_->testName(*root.split)},
                          {figure(round.error())},
                          {figure(isOverruled ? std::log(factorOf(round)) : round.vote)}};
            if (withTogether && round.vote > 0)
                line.cells.push_back({fmt::format("{:.1f}%", 100 * errors_.at(number - firstKept_))});
        }
        return sheet;
    }

    Room room_;
    std::vector<BoostingRound> rounds_;
    std::size_t firstKept_ = 0;
    std::vector<double> errors_;  // of the first tree kept, the first two, and so on
};

}  // namespace

Lesson boostingLesson(const Room& room, const Job& job) {
    const auto slides = std::make_shared<const BoostingSlides>(room, job);
    Lesson lesson;
    lesson.slides.emplace_back([slides] { return slides->opening(); });
    for (std::size_t number = 0; number < slides->rounds(); ++number) {
        lesson.startChapter();
        lesson.slides.emplace_back([slides, number] { return slides->grown(number); });
        if (number + 1 < slides->rounds())
            lesson.slides.emplace_back([slides, number] { return slides->reweighted(number); });
    }
    lesson.startChapter();
    lesson.slides.emplace_back([slides] { return slides->closing(); });
    return lesson;
}

}  // namespace coppice::teach
