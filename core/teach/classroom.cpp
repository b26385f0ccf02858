#include "core/teach/classroom.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/data/value_text.h"
#include "core/teach/formulas.h"
#include "core/teach/lessons.h"

namespace coppice::teach {
namespace {

constexpr std::size_t kCasesListed = 40;
constexpr std::size_t kAttributesListed = 6;
constexpr std::size_t kStepsNamed = 3;

std::vector<int> listedAttributes(const Schema& schema, int key) {
    std::vector<int> attributes = schema.inputs();
    if (attributes.size() > kAttributesListed) attributes.resize(kAttributesListed);
    if (key >= 0 && std::ranges::count(attributes, key) == 0) attributes.back() = key;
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

std::string Classroom::branchName(const Split& split, int branch) const {
    const std::string phrase = branchWording(split, branch).fullPhrase();
    return shortened(phrase.starts_with("is ") ? phrase.substr(3) : phrase);
}

std::string Classroom::testName(const Split& split) const {
    const Wording first = branchWording(split, 0);
    if (std::holds_alternative<GroupTest>(split.test) || split.outcomeCount() > 2) return first.attribute;
    return fmt::format("{} {}", first.attribute, shortened(first.phrase));
}

std::string Classroom::whereIs(const Tree& tree, int place) const {
    const std::vector<int> path = tree.pathTo(place);
    const std::size_t first = path.size() > kStepsNamed + 1 ? path.size() - kStepsNamed : 1;
    std::string text = first > 1 ? "…" : "All cases";
    for (const int step : std::span(path).subspan(first))
        text += "  ›  " + branchWording(*tree[tree[step].parent].split, tree.branchTo(step)).text();
    return text;
}

std::string Classroom::sizeAndErrors(const Tree& tree) const {
    return fmt::format("{} and {}", counted(tree.leafCount(), "leaf", "leaves"),
                       amount(trainingErrors(tree), "training error"));
}

Sheet Classroom::sheetOf(const Cases& some, int key) const {
    return sheetOf(std::vector{some}, key);
}

Sheet Classroom::sheetOf(const std::vector<Cases>& groups, int key) const {
    const std::vector<int> attributes = listedAttributes(schema(), key);
    const bool isWeighted = std::ranges::any_of(groups, [](const Cases& group) {
        return std::ranges::any_of(group.weights, [](double weight) { return weight != 1; });
    });
    Sheet sheet{.headings = {"Case"}};
    for (const int attribute : attributes) {
        if (attribute == key) sheet.keyColumn = static_cast<int>(sheet.headings.size());
        sheet.headings.push_back(nameOf(attribute));
    }
    sheet.headings.push_back(nameOf(schema().target()));
    if (isWeighted) sheet.headings.emplace_back("Weight");

    std::size_t all = 0;
    for (const Cases& group : groups) {
        all += group.size();
        for (std::size_t i = 0; i < group.size() && sheet.lines.size() < kCasesListed; ++i) {
            const Row row = group.rows[i];
            Sheet::Line& line = sheet.lines.emplace_back();
            line.startsGroup = i == 0;
            line.cells.push_back({std::to_string(numberOf(row))});
            for (const int attribute : attributes) {
                const bool isUnknown = table.column(attribute).isUnknown(row);
                line.cells.push_back({isUnknown ? "?" : shortened(oneLine(table.text(row, attribute)))});
            }
            line.cells.push_back(classCell(table.classes()[row]));
            if (isWeighted) line.cells.push_back({figure(group.weight(i))});
        }
    }
    const std::size_t inputs = schema().inputs().size();
    if (all > sheet.lines.size() || inputs > attributes.size()) {
        sheet.footnote = fmt::format("This shows {} of {} cases and {} of {} attributes.", sheet.lines.size(), all,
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
            fmt::format("The tree has more than {} nodes, which is too many to step through. Limit its depth "
                        "in Settings, or ignore the attributes that have many values.",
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
