#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/learn/grown_tree.h"
#include "core/model/predict.h"
#include "core/model/routing.h"
#include "core/teach/formulas.h"
#include "core/teach/picture.h"
#include "core/teach/topics.h"

namespace coppice::teach {
namespace {

constexpr std::size_t kCasesOffered = 30;

// A table of one row of another, with some attributes unknown.
Table caseWithout(const Table& table, Row row, std::span<const int> hidden) {
    std::vector<Column> columns;
    columns.reserve(table.columns().size());
    for (int attribute = 0; attribute < table.schema().size(); ++attribute) {
        const Column& column = table.column(attribute);
        const bool isHidden = std::ranges::count(hidden, attribute) > 0;
        if (column.sets() != nullptr) {
            Column::Sets sets;
            sets.add(isHidden ? std::span<const Code>(&kUnknownCode, 1) : column.items(row));
            columns.emplace_back(std::move(sets));
        } else if (column.codes().empty()) {
            columns.emplace_back(Buffer<double>{isHidden ? kUnknownNumber : column.numbers()[row]});
        } else {
            columns.emplace_back(Buffer<Code>{isHidden ? kUnknownCode : column.codes()[row]});
        }
    }
    return {table.sharedSchema(), std::move(columns)};
}

// The tree that Grow gives or, if pruning leaves no test, the one before it.
Tree treeToDescend(const Classroom& room, const Job& job) {
    Method method = room.method;
    method.options.softThresholds = false;
    Tree tree = learn(room.table, room.cases, method, job).tree();
    method.options.prune = Pruning::None;
    if (tree[kRoot].isLeaf()) tree = grownTree(room.table, room.cases, method, job.silent());
    if (tree[kRoot].isLeaf())
        throw Error(words("With these settings the tree has no test, so there is nowhere for a case to divide."));
    requireTeachable(tree.size());
    return tree;
}

// One case on its way down a tree.
class Descent {
public:
    Descent(Room room, const Job& job)
        : room_(std::move(room)), tree_(treeToDescend(*room_, job)), shares_(tree_.size()) {
        const std::vector<Row>& rows = room_->cases.rows;
        const auto divided =
            std::ranges::find_if(rows, [&](Row row) { return leavesReached(tree_, room_->table, row).size() > 1; });
        row_ = room_->choices.row.value_or(divided == rows.end() ? rows.front() : *divided);
        const bool dividesAlready = leavesReached(tree_, room_->table, row_).size() > 1;
        hidden_ = room_->choices.hidden.value_or(dividesAlready ? std::vector<int>()
                                                                : std::vector{tree_[kRoot].split->attribute()});
        case_ = caseWithout(room_->table, row_, hidden_);
        leaves_ = leavesReached(tree_, case_, 0);
        for (const LeafShare& leaf : leaves_) {
            for (const int place : tree_.pathTo(leaf.place)) shares_[place] += leaf.share;
        }
        forEachInOrder(tree_, kRoot, [&](int place, int /*depth*/) {
            if (shares_[place] > 0 && !tree_[place].isLeaf()) tests_.push_back(place);
        });
    }

    const Tree& tree() const { return tree_; }
    std::size_t testsMet() const { return tests_.size(); }

    Slide opening() const {
        Slide slide{.title = words("A case with an unknown value"), .where = say("Case {}", room_->numberOf(row_))};
        slide.text = words(
                         "A case that cannot answer a test goes down every branch, in the shares that the training "
                         "cases did. Choose a case, and which of its values to hide.") +
                     room_->remark;
        slide.figures.headings = {words("Attribute"), words("Value")};
        for (const int attribute : room_->modelOf(tree_).attributesUsed()) {
            Sheet::Line& line = slide.figures.lines.emplace_back();
            line.cells = {{room_->nameOf(attribute)}, {valueOf(attribute)}};
            if (case_.column(attribute).isUnknown(0)) line.emphasis = Emphasis::Current;
            if (room_->table.column(attribute).isUnknown(row_)) continue;
            std::vector<int> hidden = hidden_;
            const bool wasHidden = std::erase(hidden, attribute) > 0;
            if (!wasHidden) hidden.push_back(attribute);
            line.link = Link{wasHidden ? words("Show") : words("Hide")};
            line.link->choices = {.row = row_, .hidden = hidden};
        }
        slide.picture = pictureAfter(0, kRoot);

        Cases offered;
        for (const Row row : room_->cases.rows) {
            if (offered.size() < kCasesOffered || row == row_) offered.add(row, 1);
        }
        slide.cases = room_->sheetOf(offered);
        for (std::size_t i = 0; i < offered.size(); ++i) {
            Sheet::Line& line = slide.cases.lines[i];
            if (offered.rows[i] == row_) line.emphasis = Emphasis::Current;
            line.link = Link{words("Follow")};
            line.link->choices = {.row = offered.rows[i], .hidden = room_->choices.hidden};
        }
        return slide;
    }

    Slide atTest(std::size_t number) const {
        const int place = tests_[number];
        const Node& node = tree_[place];
        const Split& split = *node.split;
        const std::string name = room_->nameOf(split.attribute());
        Slide slide{.where = room_->whereIs(tree_, place), .picture = pictureAfter(number + 1, place)};
        if (const int taken = split.branch(case_, 0); taken != kEveryBranch) {
            slide.title = say("{} is {}", name, valueOf(split.attribute()));
            slide.text =
                say("This test can be answered, so all that arrives here, {} of the case, takes the branch “{}”.",
                    figure(shares_[place]), room_->branchName(split, taken));
            return slide;
        }
        slide.title = say("{} is unknown: the case divides", name);
        slide.text = words("Each branch gets what arrives here, times that branch's share of the training cases.");
        for (int branch = 0; branch < node.childCount; ++branch) {
            const int child = node.firstChild + branch;
            if (shares_[child] <= 0) continue;
            slide.formulas.push_back(
                {room_->branchName(split, branch),
                 fmt::format("{} × {}", figure(shares_[place]), fraction(tree_.weight(child), tree_.weight(place))),
                 figure(shares_[child])});
        }
        return slide;
    }

    Slide closing() const {
        const Model model = room_->modelOf(tree_);
        const Prediction prediction = predict(model, case_, 0);
        Slide slide{.title = words("Add up the leaves"), .where = say("Case {}", room_->numberOf(row_))};
        slide.text =
            words("Each leaf reached counts by the part of the case that it got, times its own share of each class.");
        for (Code label = 0; label < std::ssize(prediction.probabilities); ++label) {
            std::vector<std::string> terms;
            for (const auto& [place, share] : leaves_) {
                const double count = tree_.counts(place)[label];
                if (count > 0)
                    terms.push_back(
                        fmt::format("{}\u00a0×\u00a0{}", figure(share), fraction(count, tree_.weight(place))));
            }
            if (prediction.probabilities[label] > 0)
                slide.formulas.push_back(
                    {room_->className(label), joined(terms, " + "), figure(prediction.probabilities[label])});
        }
        slide.conclusion = say("The tree says {}. The case's true class is {}.", room_->className(prediction.label),
                               room_->className(room_->table.classes()[row_]));
        slide.picture = pictureAfter(tests_.size(), kRoot);
        return slide;
    }

private:
    std::string valueOf(int attribute) const {
        return case_.column(attribute).isUnknown(0) ? words("unknown") : shortened(oneLine(case_.text(0, attribute)));
    }

    // With the parts of the case where they are when it has met so many tests.
    Picture pictureAfter(std::size_t met, int focus) const {
        const auto passed = std::span(tests_).first(met);
        const auto hasPassed = [&](int place) { return std::ranges::count(passed, place) > 0; };
        return pictureOf(*room_, tree_, {}, focus, [&](int place, Card& card) {
            if (shares_[place] <= 0 || (place != kRoot && !hasPassed(tree_[place].parent))) return;
            card.note = figure(shares_[place]);
            if (hasPassed(place) && card.childCount > 0) return;
            card.look = Card::Look::Current;
            card.dots = room_->dotsOf({{row_}, {shares_[place]}});
        });
    }

    Room room_;
    Tree tree_;
    Row row_ = 0;
    std::vector<int> hidden_;
    Table case_;
    std::vector<LeafShare> leaves_;
    std::vector<double> shares_;  // of the case, at each place
    std::vector<int> tests_;      // the places of those that it meets, in order
};

}  // namespace

Lesson unknownLesson(const Room& room, const Job& job) {
    const auto descent = std::make_shared<const Descent>(room, job);
    Lesson lesson;
    lesson.tree = descent->tree();
    lesson.slides.emplace_back([descent] { return descent->opening(); });
    for (std::size_t number = 0; number < descent->testsMet(); ++number) {
        lesson.startChapter();
        lesson.slides.emplace_back([descent, number] { return descent->atTest(number); });
    }
    lesson.startChapter();
    lesson.slides.emplace_back([descent] { return descent->closing(); });
    return lesson;
}

}  // namespace coppice::teach
