#pragma once

#include <memory>

#include "core/learn/learn.h"
#include "core/model/wording.h"
#include "core/teach/lesson.h"

namespace coppice::teach {

// What a lesson is about, and how its slides name things.
class Classroom {
public:
    Classroom(Table data, Cases training, Method settled, Choices made, std::string said);

    const Schema& schema() const { return table.schema(); }
    const Options& options() const { return method.options; }
    Model modelOf(const Tree& tree) const { return {table.sharedSchema(), tree}; }

    std::string nameOf(int attribute) const { return oneLine(schema()[attribute].name); }
    std::string className(Code label) const { return oneLine(schema().classes()[label]); }
    Row numberOf(Row row) const { return table.wholeRow(row) + 1; }
    Cell classCell(Code label) const { return {className(label), label}; }
    // It leaves out "or unknown" if no case is.
    Wording branchWording(const Split& split, int branch) const;
    // "sunny", "≤ 22".
    std::string branchPhrase(const Split& split, int branch) const;
    // The same, shortened for a formula or a table.
    std::string branchName(const Split& split, int branch) const;
    // "Outlook", "duration ≤ 22".
    std::string testName(const Split& split) const;
    // "All cases › Outlook is sunny".
    std::string whereIs(const Tree& tree, int place) const;
    // "5 leaves and 2 training errors".
    std::string sizeAndErrors(const Tree& tree) const;

    // A line for each of the first of these cases. Of many attributes, it keeps `key` and the first few.
    Sheet sheetOf(const Cases& some, int key = -1) const;
    // The same, in a group for each branch.
    Sheet sheetOf(const std::vector<Cases>& groups, int key) const;
    std::vector<Dot> dotsOf(const Cases& some) const;

    Table table;
    Cases cases;
    Method method;
    Choices choices;
    std::string remark;  // for the first slide: sentences, each after a space, on how the lesson departs from Grow

private:
    std::vector<bool> hasUnknown_;  // for each attribute
};

using Room = std::shared_ptr<const Classroom>;

// A table of more cases than this crowds out the tree, so few slides have one.
constexpr std::size_t kFewCases = 16;

// A table of rounds keeps only the latest, so that the present one is in sight.
constexpr std::size_t kRoundsListed = 7;

// Throws Error if a tree has too many nodes to step through.
void requireTeachable(std::size_t nodes);

double trainingErrors(const Tree& tree, int top = kRoot);
// The places of the leaves at and below a node, first branches first.
std::vector<int> leavesUnder(const Tree& tree, int top);

}  // namespace coppice::teach
