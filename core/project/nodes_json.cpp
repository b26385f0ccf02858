#include "core/project/nodes_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/targets.h"
#include "core/model/check.h"
#include "core/model/conditions.h"
#include "core/model/joint.h"
#include "core/project/counts_json.h"
#include "core/project/json_names.h"

namespace coppice {
namespace {

using json::Field;
using json::Names;

constexpr std::string_view kDivided = "divided";
constexpr std::string_view kByHand = "by hand";
constexpr std::string_view kByLearner = "by learner";

std::string testJson(const ThresholdTest& test, const Split& /*split*/, const Attribute& /*attribute*/) {
    return R"("cuts": )" + json::listOf(test.cuts);
}

std::string testJson(const GroupTest& test, const Split& split, const Attribute& attribute) {
    std::vector<std::vector<std::string>> groups(split.outcomeCount());
    for (std::size_t i = 0; i < test.values.size(); ++i)
        groups[test.outcomes[i]].push_back(attribute.values[test.values[i]]);
    std::string lists;
    for (const auto& group : groups) lists += (lists.empty() ? "" : ", ") + json::listOf(group);
    return fmt::format(R"("groups": [{}])", lists);
}

std::string testJson(const RunTest& test, const Split& split, const Attribute& attribute) {
    std::vector<std::vector<std::string>> groups(split.outcomeCount());
    for (std::size_t i = 0; i < test.outcomes.size(); ++i) {
        if (test.outcomes[i] == kUnknownOutcome) continue;
        const std::string first = json::quoted(attribute.values[test.bounds[i]]);
        const std::string last = json::quoted(attribute.values[test.bounds[i + 1] - 1]);
        groups[test.outcomes[i]].push_back(fmt::format("[{}, {}]", first, last));
    }
    std::vector<std::string> lists;
    lists.reserve(groups.size());
    for (const auto& group : groups) lists.push_back(fmt::format("[{}]", fmt::join(group, ", ")));
    return fmt::format(R"("runs": [{}])", fmt::join(lists, ", "));
}

std::string testJson(const ItemTest& test, const Split& /*split*/, const Attribute& attribute) {
    return R"("includes": )" + json::quoted(attribute.values[test.item]);
}

std::string membersOf(const Split& split, const Schema& schema);

std::string membersOf(const JointTest& test, const Split& /*split*/, const Schema& schema) {
    const Joint& joint = *test.joint;
    std::vector<std::string> parts;
    parts.reserve(joint.addends.size() + joint.clauses.size());
    for (const auto& [attribute, coefficient] : joint.addends)
        parts.push_back(
            fmt::format(R"({{"column": {}, "times": {}}})", json::quoted(schema[attribute].name), coefficient));
    for (const Clause& clause : joint.clauses)
        parts.push_back(fmt::format(R"({{{}, "outcome": {}}})", membersOf(clause.question, schema), clause.outcome));
    if (joint.kind == Joint::Kind::Sum)
        return fmt::format(R"("sum": [{}], "cut": {})", fmt::join(parts, ", "), joint.cut);
    return fmt::format(R"("{}": [{}])", joint.kind == Joint::Kind::AllOf ? "all" : "first_known",
                       fmt::join(parts, ", "));
}

std::string membersOf(const auto& test, const Split& split, const Schema& schema) {
    const Attribute& attribute = schema[test.attribute];
    return fmt::format(R"("test": {}, {})", json::quoted(attribute.name), testJson(test, split, attribute));
}

std::string membersOf(const Split& split, const Schema& schema) {
    return std::visit([&](const auto& test) { return membersOf(test, split, schema); }, split.test);
}

void appendSplit(std::string& line, const Tree& tree, const Node& node, const Schema& schema) {
    const Split& split = *node.split;
    const auto out = std::back_inserter(line);
    fmt::format_to(out, ", {}", membersOf(split, schema));
    if (split.band) fmt::format_to(out, R"(, "soft": [{}, {}])", split.band->lower, split.band->upper);
    if (split.unknownBranch == kEveryBranch) {
        fmt::format_to(out, R"(, "unknown": "{}", "shares": {})", kDivided, json::listOf(split.shares));
    } else {
        fmt::format_to(out, R"(, "unknown": {})", split.unknownBranch);
    }
    for (int branch = 0; branch < node.childCount; ++branch) {
        fmt::format_to(out, "{}{}", branch == 0 ? R"(, "children": [)" : ", ",
                       static_cast<int>(tree[node.firstChild + branch].id));
    }
    line += ']';
}

void appendMarks(std::string& line, const Marks& marks, const Schema& schema) {
    if (marks.pruned != Pruned::No)
        line += fmt::format(R"(, "pruned": "{}")", marks.pruned == Pruned::ByHand ? kByHand : kByLearner);
    if (marks.locked) line += R"(, "locked": true)";
    if (marks.splitByHand) line += R"(, "split_by_hand": true)";
    if (marks.label) line += R"(, "class": )" + json::quoted(schema.classes()[*marks.label]);
    if (marks.number) line += fmt::format(R"(, "number": {})", *marks.number);
    std::vector<std::string> barred;
    barred.reserve(marks.barred.size());
    for (const int attribute : marks.barred) barred.push_back(schema[attribute].name);
    if (!barred.empty()) line += R"(, "barred": )" + json::listOf(barred);
    if (!marks.note.empty()) line += R"(, "note": )" + json::quoted(marks.note);
}

GroupTest groupsFrom(const Field& lists, int attribute, const Names& names) {
    std::vector<std::vector<Code>> groups;
    for (const Field& list : lists.items()) {
        auto& group = groups.emplace_back();
        for (const Field& value : list.items()) group.push_back(names.code(attribute, value));
    }
    return groupTest(attribute, groups);
}

RunTest runsFrom(const Field& lists, int attribute, Code valueCount, const Names& names) {
    std::map<Code, std::pair<Code, int>> runs;
    int outcome = 0;
    for (const Field& list : lists.items()) {
        for (const Field& run : list.items()) {
            const auto ends = run.items();
            if (ends.size() != 2) run.reject(words("a first and a last value"));
            if (!runs.try_emplace(names.code(attribute, ends[0]), names.code(attribute, ends[1]) + 1, outcome).second)
                throw Error(words("A value can be in only one group."));
        }
        ++outcome;
    }
    RunTest test{attribute};
    const auto extend = [&](Code to, int given) {
        test.bounds.push_back(to);
        test.outcomes.push_back(given);
    };
    for (const auto& [from, rest] : runs) {
        if (from != test.bounds.back()) extend(from, kUnknownOutcome);
        extend(rest.first, rest.second);
    }
    if (test.bounds.back() != valueCount) extend(valueCount, kUnknownOutcome);
    return test;
}

Test testFrom(const Field& node, const Schema& schema, const Names& names);

JointTest jointFrom(const Field& node, const char* key, Joint::Kind kind, const Schema& schema, const Names& names) {
    const std::vector<Field> parts = node[key].items();
    if (parts.size() < 2) node[key].reject(words("a list of at least two parts"));
    Joint joint{.kind = kind, .cut = kind == Joint::Kind::Sum ? node["cut"].number() : 0};
    for (const Field& part : parts) {
        if (kind == Joint::Kind::Sum) {
            joint.addends.push_back({names.attribute(part["column"]), part["times"].number()});
        } else {
            joint.clauses.emplace_back(testFrom(part, schema, names), static_cast<int>(part["outcome"].integer(0, 1)));
        }
    }
    return jointTest(std::move(joint));
}

Test testFrom(const Field& node, const Schema& schema, const Names& names) {
    if (node.has("sum")) return jointFrom(node, "sum", Joint::Kind::Sum, schema, names);
    if (node.has("all")) return jointFrom(node, "all", Joint::Kind::AllOf, schema, names);
    if (node.has("first_known")) return jointFrom(node, "first_known", Joint::Kind::FirstKnown, schema, names);
    const int attribute = names.attribute(node["test"]);
    if (node.has("groups")) return groupsFrom(node["groups"], attribute, names);
    if (node.has("runs"))
        return runsFrom(node["runs"], attribute, static_cast<Code>(schema[attribute].values.size()), names);
    if (node.has("includes")) return ItemTest{attribute, names.code(attribute, node["includes"])};
    return ThresholdTest{attribute, node["cuts"].numbers()};
}

Split splitFrom(const Field& node, const Schema& schema, const Names& names) {
    Split split{testFrom(node, schema, names)};
    if (const Field unknown = node["unknown"]; unknown.isText() && unknown.text() == kDivided) {
        split.unknownBranch = kEveryBranch;
        split.shares = node["shares"].numbers();
    } else {
        split.unknownBranch = static_cast<int>(unknown.integer(0, split.outcomeCount()));
    }
    if (node.has("soft")) {
        const std::vector<double> bounds = node["soft"].numbers();
        if (bounds.size() != 2) node["soft"].reject(words("a lower and an upper bound"));
        split.band = Band{bounds[0], bounds[1]};
    }
    checkTest(split, schema);
    checkShares(split);
    return split;
}

Marks marksFrom(const Field& node, const Schema& schema, const Names& names) {
    Marks marks{.locked = node.flag("locked"), .splitByHand = node.flag("split_by_hand")};
    if (node.has("pruned")) {
        const Field who = node["pruned"];
        if (who.text() != kByHand && who.text() != kByLearner) who.reject(words(R"("by hand" or "by learner")"));
        marks.pruned = who.text() == kByHand ? Pruned::ByHand : Pruned::ByLearner;
    }
    if (node.has("class")) marks.label = names.code(schema.classTarget(), node["class"]);
    if (node.has("number")) {
        marks.number = node["number"].number();
        if (!schema.predictsNumber() || std::abs(*marks.number) > kLargestTarget)
            node["number"].reject(words("a number that this model can give"));
    }
    if (node.has("barred")) {
        for (const Field& name : node["barred"].items()) marks.barred.push_back(names.attribute(name));
        std::ranges::sort(marks.barred);
    }
    if (node.has("note")) marks.note = node["note"].text();
    return marks;
}

// Builds the tree level by level, so that a place here is the same place in the Tree.
class TreeLoader {
public:
    TreeLoader(const std::vector<Field>& nodes, NodeId nextId, const Schema& schema)
        : schema_(schema), names_(schema), classes_(countsWidth(schema)), draft_(std::vector<double>(classes_)) {
        draft_.nextId = nextId;
        unplaced_.reserve(nodes.size());
        for (const Field& node : nodes) {
            const NodeId id = idFrom(node["id"]);
            if (!unplaced_.emplace(id, node).second)
                throw Error(say("Two nodes have the id {}.", static_cast<int>(id)));
        }
        draft_.nodes[kRoot].id = idFrom(nodes.front()["id"]);
        if (nodes.front().has("validation"))
            validation_ = std::make_shared<NodeCounts>(static_cast<int>(nodes.size()), classes_);
    }

    LoadedNodes load(const Job& job) && {
        for (int place = 0; place < std::ssize(draft_.nodes); ++place) {
            job.throwIfCancelled();
            const NodeId id = draft_.nodes[place].id;
            try {
                const auto entry = unplaced_.extract(id);
                if (!entry) throw Error(words("It is missing, or is a child twice over."));
                fill(place, entry.mapped());
            } catch (const Error& error) {
                throw Error(say("Node {}: {}", static_cast<int>(id), error.what()));
            }
        }
        if (!unplaced_.empty())
            throw Error(say("Node {} is no node's child.", static_cast<int>(unplaced_.begin()->first)));
        return {Tree(draft_), std::move(marks_), std::move(validation_)};
    }

private:
    NodeId idFrom(const Field& id) const {
        return NodeId{static_cast<int>(id.integer(0, static_cast<int>(draft_.nextId) - 1))};
    }

    void fill(int place, const Field& node) {
        draft_.setCounts(place, countsFrom(node["counts"], schema_));
        if (validation_) std::ranges::copy(countsFrom(node["validation"], schema_), (*validation_)[place].begin());
        if (Marks marks = marksFrom(node, schema_, names_); marks != Marks{})
            marks_.emplace(draft_.nodes[place].id, std::move(marks));
        if (!node.has("test") && !node.has("children")) return;
        int child = draft_.split(place, splitFrom(node, schema_, names_));
        const auto children = node["children"].items();
        if (std::ssize(children) != draft_.nodes[place].childCount)
            node["children"].reject(words("one id for each branch"));
        for (const Field& id : children) draft_.nodes[child++].id = idFrom(id);
    }

    const Schema& schema_;
    Names names_;
    int classes_;
    TreeDraft draft_;
    NodeMarks marks_;
    std::shared_ptr<NodeCounts> validation_;
    std::unordered_map<NodeId, Field> unplaced_;
};

}  // namespace

std::string nodesJson(const Model& model, const NodeCounts* validation, int depth, const Job& job) {
    const Tree& tree = model.grown();
    json::Lines list(depth, "[]");
    forEachInOrder(tree, kRoot, [&](int place, int /*level*/) {
        job.throwIfCancelled();
        const Node& node = tree[place];
        std::string line = fmt::format(R"({{"id": {}, "counts": {})", static_cast<int>(node.id),
                                       countsJson(tree.counts(place), model.schema()));
        if (validation != nullptr) line += R"(, "validation": )" + countsJson((*validation)[place], model.schema());
        if (!node.isLeaf()) appendSplit(line, tree, node, model.schema());
        appendMarks(line, model.marks(node.id), model.schema());
        list.add(line += '}');
    });
    return list.close();
}

LoadedNodes nodesFrom(const Field& list, NodeId nextId, const Schema& schema, const Job& job) {
    const auto nodes = list.items();
    if (nodes.empty()) list.reject(words("a list that starts with the root"));
    return TreeLoader(nodes, nextId, schema).load(job);
}

}  // namespace coppice
