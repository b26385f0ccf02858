#include "core/model/conditions.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/joint.h"
#include "core/model/node_conditions.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace coppice {
namespace {

Interval knownPart(const ThresholdTest& test, int branch, bool /*takesUnknown*/) {
    const auto cuts = static_cast<int>(test.cuts.size());
    if (branch > cuts) return Interval::none();
    Interval interval;
    if (branch > 0) interval.above = test.cuts[branch - 1];
    if (branch < cuts) interval.upTo = test.cuts[branch];
    return interval;
}

ValueSet knownPart(const GroupTest& test, int branch, bool takesUnknown) {
    ValueSet set;
    for (std::size_t i = 0; i < test.values.size(); ++i) {
        if (test.outcomes[i] == branch) {
            set.values.push_back(test.values[i]);
        } else if (takesUnknown) {
            set.excluded.push_back(test.values[i]);
        }
    }
    return set;
}

CodeRuns knownPart(const RunTest& test, int branch, bool takesUnknown) {
    CodeRuns some;
    for (std::size_t i = 0; i < test.outcomes.size(); ++i) {
        if (test.outcomes[i] == branch || (takesUnknown && test.outcomes[i] == kUnknownOutcome))
            some.add({test.bounds[i], test.bounds[i + 1]});
    }
    return some;
}

ItemSet knownPart(const ItemTest& test, int branch, bool /*takesUnknown*/) {
    ItemSet items;
    if (branch != 1) items.included = {test.item};
    if (branch != 0) items.excluded = {test.item};
    return items;
}

JointOutcome knownPart(const JointTest& test, int branch, bool /*takesUnknown*/) {
    return {test, branch};
}

std::vector<Code> unionOf(const std::vector<Code>& one, const std::vector<Code>& other) {
    std::vector<Code> both;
    std::ranges::set_union(one, other, std::back_inserter(both));
    return both;
}

bool shareAny(std::span<const Code> few, std::span<const Code> sorted) {
    return std::ranges::any_of(few, [&](Code code) { return std::ranges::binary_search(sorted, code); });
}

bool takes(const Condition& condition, Code code) {
    const auto& set = std::get<ValueSet>(condition.known);
    return condition.orUnknown ? !std::ranges::binary_search(set.excluded, code)
                               : std::ranges::binary_search(set.values, code);
}

Interval overlap(Interval a, const Interval& b) {
    if (b.above) a.above = std::max(*b.above, a.above.value_or(*b.above));
    if (b.upTo) a.upTo = std::min(*b.upTo, a.upTo.value_or(*b.upTo));
    return a.isEmpty() ? Interval::none() : a;
}

ValueSet commonValues(const Condition& upper, const Condition& lower) {
    const bool upperNames = lower.orUnknown && !upper.orUnknown;
    const Condition& naming = upperNames ? upper : lower;
    const Condition& other = upperNames ? lower : upper;
    ValueSet set;
    std::ranges::copy_if(std::get<ValueSet>(naming.known).values, std::back_inserter(set.values),
                         [&](Code code) { return takes(other, code); });
    if (upper.orUnknown && lower.orUnknown)
        set.excluded = unionOf(std::get<ValueSet>(upper.known).excluded, std::get<ValueSet>(lower.known).excluded);
    return set;
}

// The merged conditions of a path that grows and shrinks at its lower end.
class Path {
public:
    const std::vector<Condition>& conditions() const { return conditions_; }
    std::size_t length() const { return steps_.size(); }

    void push(Condition next) {
        const auto same = std::ranges::find_if(conditions_, [&](const Condition& upper) {
            return upper.attribute == next.attribute && upper.joint() == nullptr && next.joint() == nullptr;
        });
        Step& step = steps_.emplace_back(Step{.index = same - conditions_.begin()});
        if (same == conditions_.end()) {
            conditions_.push_back(std::move(next));
        } else {
            step.replaced = std::exchange(*same, merged(*same, next));
        }
    }

    void pop() {
        if (Step& step = steps_.back(); step.replaced) {
            conditions_[step.index] = std::move(*step.replaced);
        } else {
            conditions_.pop_back();
        }
        steps_.pop_back();
    }

private:
    struct Step {
        std::ptrdiff_t index = 0;
        std::optional<Condition> replaced;
    };

    std::vector<Condition> conditions_;
    std::vector<Step> steps_;
};

}  // namespace

bool ItemSet::isEmpty() const {
    return shareAny(included, excluded);
}

bool Condition::canHold() const {
    if (orUnknown) return true;
    if (joint() != nullptr) return joint()->outcome != Clause::kUndecided;
    if (const auto* interval = std::get_if<Interval>(&known)) return !interval->isEmpty();
    if (const auto* items = std::get_if<ItemSet>(&known)) return !items->isEmpty();
    if (const auto* some = std::get_if<CodeRuns>(&known)) return !some->runs.empty();
    return !std::get<ValueSet>(known).values.empty();
}

bool Condition::holdsFor(const Table& table, Row row) const {
    if (joint() != nullptr) {
        const int outcome = joint()->test.joint->outcome(table, row);
        return outcome == kUnknownOutcome ? orUnknown : outcome == joint()->outcome;
    }
    const Column& column = table.column(attribute);
    if (column.isUnknown(row)) return orUnknown;
    if (const auto* some = std::get_if<CodeRuns>(&known)) return some->holds(column.codes()[row]);
    if (const auto* items = std::get_if<ItemSet>(&known))
        return std::ranges::includes(column.items(row), items->included) &&
               !shareAny(items->excluded, column.items(row));
    const auto* interval = std::get_if<Interval>(&known);
    if (interval == nullptr) return takes(*this, column.codes()[row]);
    const double number = column.numbers()[row];
    return (!interval->above || number > *interval->above) && (!interval->upTo || number <= *interval->upTo);
}

void refuseJointInRules() {
    throw Error(
        words("A rule set has one condition for each attribute, so it cannot hold this tree's sums, conjunctions or "
              "surrogates. Grow a tree without them."));
}

double unknownShare(const Split& split, int branch) {
    if (split.unknownBranch == kEveryBranch) return split.shares[branch];
    return split.unknownBranch == branch ? 1 : 0;
}

Condition branchCondition(const Split& split, int branch) {
    const bool takesUnknown = branch == split.unknownBranch;
    return std::visit(
        [&](const auto& test) {
            return Condition{test.attribute, knownPart(test, branch, takesUnknown), takesUnknown};
        },
        split.test);
}

Condition conditionInto(const Tree& tree, int place) {
    return branchCondition(*tree[tree[place].parent].split, tree.branchTo(place));
}

Condition merged(const Condition& upper, const Condition& lower) {
    const bool orUnknown = upper.orUnknown && lower.orUnknown;
    if (const auto* interval = std::get_if<Interval>(&upper.known)) {
        return {upper.attribute, overlap(*interval, std::get<Interval>(lower.known)), orUnknown};
    }
    if (const auto* some = std::get_if<CodeRuns>(&upper.known)) {
        return {upper.attribute, overlap(*some, std::get<CodeRuns>(lower.known)), orUnknown};
    }
    if (const auto* items = std::get_if<ItemSet>(&upper.known)) {
        const auto& more = std::get<ItemSet>(lower.known);
        return {upper.attribute,
                ItemSet{unionOf(items->included, more.included), unionOf(items->excluded, more.excluded)}, orUnknown};
    }
    return {upper.attribute, commonValues(upper, lower), orUnknown};
}

std::vector<Condition> pathConditions(const Tree& tree, int place) {
    Path path;
    for (const int step : tree.pathTo(place)) {
        if (step != kRoot) path.push(conditionInto(tree, step));
    }
    return path.conditions();
}

void forEachInOrder(const Tree& tree, int start, const std::function<void(int place, int depth)>& visit) {
    std::vector<std::pair<int, int>> pending{{start, 0}};
    while (!pending.empty()) {
        const auto [place, depth] = pending.back();
        pending.pop_back();
        visit(place, depth);
        for (int branch = tree[place].childCount - 1; branch >= 0; --branch) {
            pending.emplace_back(tree[place].firstChild + branch, depth + 1);
        }
    }
}

std::vector<int> leavesInOrder(const Tree& tree) {
    std::vector<int> leaves;
    forEachInOrder(tree, kRoot, [&](int place, int /*depth*/) {
        if (tree[place].isLeaf()) leaves.push_back(place);
    });
    return leaves;
}

void forEachRule(const Tree& tree, const std::function<void(int leaf, const std::vector<Condition>&)>& visit) {
    Path path;
    const NodeConditions conditions(tree);
    forEachInOrder(tree, kRoot, [&](int place, int depth) {
        if (place != kRoot) {
            while (std::cmp_greater_equal(path.length(), depth)) path.pop();
            path.push(conditions.into(place));
        }
        if (tree[place].isLeaf()) visit(place, path.conditions());
    });
}

}  // namespace coppice
