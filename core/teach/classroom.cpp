#include "core/teach/classroom.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/teach/formulas.h"
#include "core/teach/lessons.h"

namespace coppice::teach {
namespace {

constexpr std::size_t kCasesListed = 40;
constexpr std::size_t kLettersAcross = 70;
constexpr std::size_t kStepsNamed = 2;

std::string cellText(const Table& table, Row row, int attribute) {
    return table.column(attribute).isUnknown(row) ? "?" : shortened(oneLine(table.text(row, attribute)));
}

// By the key if it is a number, which shows where a threshold falls.
std::vector<std::size_t> listingOrder(const Table& table, const Cases& cases, int key) {
    std::vector<std::size_t> order(cases.size());
    std::iota(order.begin(), order.end(), 0);
    if (key < 0 || !table.schema()[key].isNumber()) return order;
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const double number = table.column(key).numbers()[cases.rows[i]];
        return std::isnan(number) ? HUGE_VAL : number;
    });
    return order;
}

// The key, and as many others as leave the class in sight.
std::vector<int> listedAttributes(const Table& table, const Cases& cases, int key) {
    const auto widthOf = [&](int attribute) {
        std::size_t letters = table.schema()[attribute].name.size();
        for (const Row row : std::span(cases.rows).first(std::min(cases.size(), kCasesListed)))
            letters = std::max(letters, cellText(table, row, attribute).size());
        return letters + 2;
    };
    std::vector<int> attributes;
    std::size_t used = widthOf(table.schema().target()) + (key >= 0 ? widthOf(key) : 0);
    for (const int input : table.schema().inputs()) {
        if (input != key && used <= kLettersAcross) used += widthOf(input);
        if (input == key || used <= kLettersAcross || (key < 0 && attributes.empty())) attributes.push_back(input);
    }
    return attributes;
}

}  // namespace

Classroom::Classroom(Table data, Cases training, Method settled, Choices made, std::string said)
    : table(std::move(data)),
      cases(std::move(training)),
      method(std::move(settled)),
      choices(std::move(made)),
      remark(std::move(said)) {
    hasUnknown_.reserve(table.columns().size());
    for (const Column& column : table.columns())
        hasUnknown_.push_back(std::ranges::any_of(cases.rows, [&](Row row) { return column.isUnknown(row); }));
}

Wording Classroom::branchWording(const Split& split, int branch) const {
    Condition condition = branchCondition(split, branch);
    if (branch < split.outcomeCount())
        condition.orUnknown &= std::ranges::any_of(split.attributes(), [&](int each) { return hasUnknown_[each]; });
    return wordingOf(condition, schema(), Length::Short);
}

std::string Classroom::branchPhrase(const Split& split, int branch) const {
    const std::string phrase = branchWording(split, branch).fullPhrase();
    return phrase.substr(phrase.starts_with("is ") ? 3 : 0);
}

std::string Classroom::branchName(const Split& split, int branch) const {
    return shortened(branchPhrase(split, branch));
}

std::string Classroom::testName(const Split& split) const {
    Wording first = branchWording(split, 0);
    first.attribute = shortened(std::move(first.attribute));
    if (std::holds_alternative<GroupTest>(split.test) || split.outcomeCount() > 2) return first.attribute;
    return fmt::format("{} {}", first.attribute, shortened(first.phrase));
}

std::string Classroom::whereIs(const Tree& tree, int place) const {
    const std::vector<int> path = tree.pathTo(place);
    const std::size_t first = path.size() > kStepsNamed + 1 ? path.size() - kStepsNamed : 1;
    std::string text = first > 1 ? "…" : words("All cases");
    for (const int step : std::span(path).subspan(first))
        text += "  ›  " + branchWording(*tree[tree[step].parent].split, tree.branchTo(step)).text();
    return text;
}

std::string Classroom::sizeAndErrors(const Tree& tree) const {
    return say("{} and {}", counted(tree.leafCount(), "leaf", "leaves"),
               amount(trainingErrors(tree), "training error"));
}

Sheet Classroom::sheetOf(const Cases& some, int key) const {
    return sheetOf(std::vector{some}, key);
}

Sheet Classroom::sheetOf(const std::vector<Cases>& groups, int key) const {
    const std::vector<int> attributes = listedAttributes(table, cases, key);
    const bool isWeighted = std::ranges::any_of(groups, [](const Cases& group) {
        return std::ranges::any_of(group.weights, [](double weight) { return weight != 1; });
    });
    Sheet sheet{.headings = {words("Case")}};
    for (const int attribute : attributes) {
        if (attribute == key) sheet.keyColumn = static_cast<int>(sheet.headings.size());
        sheet.headings.push_back(shortened(nameOf(attribute)));
    }
    sheet.headings.push_back(nameOf(schema().target()));
    if (isWeighted) sheet.headings.emplace_back(words("Weight"));

    std::size_t all = 0;
    for (const Cases& group : groups) {
        all += group.size();
        const std::vector<std::size_t> order = listingOrder(table, group, key);
        for (std::size_t next = 0; next < group.size() && sheet.lines.size() < kCasesListed; ++next) {
            const std::size_t i = order[next];
            const Row row = group.rows[i];
            Sheet::Line& line = sheet.lines.emplace_back();
            line.startsGroup = next == 0;
            line.cells.push_back({std::to_string(numberOf(row))});
            for (const int attribute : attributes) line.cells.push_back({cellText(table, row, attribute)});
            line.cells.push_back(classCell(table.classes()[row]));
            if (isWeighted) line.cells.push_back({figure(group.weight(i))});
        }
    }
    const std::size_t inputs = schema().inputs().size();
    if (all > sheet.lines.size() || inputs > attributes.size()) {
        sheet.footnote = say("This shows {} of {} cases and {} of {} attributes.", sheet.lines.size(), all,
                             attributes.size(), inputs);
    }
    return sheet;
}

std::vector<Dot> Classroom::dotsOf(const Cases& some) const {
    std::vector<Dot> dots(some.size());
    for (std::size_t i = 0; i < some.size(); ++i)
        dots[i] = {some.rows[i], numberOf(some.rows[i]), table.classes()[some.rows[i]], some.weight(i)};
    std::ranges::sort(dots, {}, [](const Dot& dot) { return std::pair(dot.label, dot.row); });
    return dots;
}

void requireTeachable(std::size_t nodes) {
    if (nodes > kMostNodes) {
        throw Error(
            say("The tree has more than {} nodes, which is too many to step through. Limit its depth in Settings, or "
                "ignore the attributes that have many values.",
                kMostNodes));
    }
}

double trainingErrors(const Tree& tree, int top) {
    double errors = 0;
    for (const int leaf : leavesUnder(tree, top)) errors += mistakesIn(tree.counts(leaf));
    return errors;
}

std::vector<int> leavesUnder(const Tree& tree, int top) {
    std::vector<int> leaves;
    forEachInOrder(tree, top, [&](int place, int /*depth*/) {
        if (tree[place].isLeaf()) leaves.push_back(place);
    });
    return leaves;
}

}  // namespace coppice::teach
