#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/model/null_leaves.h"

// The part of null_leaves.h that makes a class of refusals.
namespace coppice {
namespace {

// The split with one more outcome, for the values that it does not list. Nothing if it lists them all.
std::optional<Split> withOutcomeForRest(const Split& split, const Schema& schema) {
    const auto* groups = std::get_if<GroupTest>(&split.test);
    if (groups == nullptr || groups->values.size() == schema[groups->attribute].values.size()) return std::nullopt;
    const int rest = split.outcomeCount();
    GroupTest every{groups->attribute};
    for (Code code = 0; code < std::ssize(schema[groups->attribute].values); ++code) every.values.push_back(code);
    every.outcomes.assign(every.values.size(), rest);
    for (std::size_t i = 0; i < groups->values.size(); ++i) every.outcomes[groups->values[i]] = groups->outcomes[i];
    return Split{std::move(every), split.unknownBranch + (split.unknownBranch == rest ? 1 : 0)};
}

Schema withNoAnswerClass(Schema schema) {
    Attribute& target = schema.attributes[schema.classTarget()];
    std::string name(kNoAnswer);
    while (std::ranges::count(target.values, name) > 0) name += '_';
    target.values.push_back(std::move(name));
    if (!target.hasHierarchy()) return schema;
    std::vector<Code> parents = target.nesting.parents();
    parents.push_back(kTopLevel);
    target.nesting = Nesting(std::move(parents));
    return schema;
}

// Giving no answer costs as much as the worst mistake, so that no leaf's cases choose it.
Costs withNoAnswerCost(const Costs& costs, int classes) {
    if (costs.isUniform()) return costs;
    std::vector matrix(classes + 1, std::vector<double>(classes + 1));
    for (Code actual = 0; actual < classes; ++actual) {
        for (Code given = 0; given < classes; ++given) matrix[actual][given] = costs.of(actual, given);
        matrix[actual][classes] = std::ranges::max(matrix[actual]);
    }
    return Costs(std::move(matrix));
}

}  // namespace

Model withRefusalsAsClass(const Model& model) {
    if (!model.refusesNulls()) return model;
    const Tree& tree = model.tree();
    const Code none = model.schema().classCount();
    TreeDraft draft(std::vector<double>(none + 1));
    std::vector<int> placeOf(tree.size());  // in the draft
    std::map<int, Marks> marksAt;
    bool refusesAny = false;
    for (int place = 0; place < tree.size(); ++place) {
        const Node& node = tree[place];
        const int own = placeOf[place];
        std::ranges::copy(tree.counts(place), draft.counts[own].begin());
        if (model.marks(node.id) != Marks{}) marksAt[own] = model.marks(node.id);
        if (refusesAt(model, place)) {
            marksAt[own].label = none;
            refusesAny = true;
        }
        if (node.isLeaf()) continue;
        const auto wider = withOutcomeForRest(*node.split, model.schema());
        const int first = draft.split(own, wider.value_or(*node.split));
        const int rest = node.split->outcomeCount();
        for (int branch = 0; branch < node.childCount; ++branch)
            placeOf[node.firstChild + branch] = first + branch + (wider && branch == rest ? 1 : 0);
        if (!wider) continue;
        marksAt[first + rest].label = none;
        refusesAny = true;
    }
    if (!refusesAny) return model;
    if (tree.dividesCases()) {
        throw Error(
            "A tree that both refuses some cases and divides others among branches cannot be exported. Turn off null "
            "leaves, or choose another way with unknown values.");
    }
    NodeMarks marks;
    for (int place = 0; place < std::ssize(draft.nodes); ++place) draft.nodes[place].id = NodeId{place};
    for (auto& [place, mark] : marksAt) marks[NodeId{place}] = std::move(mark);
    draft.nextId = NodeId{static_cast<int>(draft.nodes.size())};
    return {std::make_shared<const Schema>(withNoAnswerClass(model.schema())), Tree(draft), std::move(marks),
            withNoAnswerCost(model.costs(), none)};
}

}  // namespace coppice
