#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/null_leaves.h"

// The part of null_leaves.h that gives refusals leaves and a class.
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
    Split wider{std::move(every), split.unknownBranch + (split.unknownBranch == rest ? 1 : 0), split.shares};
    if (!wider.shares.empty()) wider.shares.push_back(0);
    return wider;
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

Model withNullLeaves(const Model& model) {
    const Tree& grown = model.grown();
    TreeDraft draft = grown.draft();
    for (int place = grown.size() - 1; place >= 0; --place) {
        const Node& node = grown[place];
        auto wider = node.isLeaf() ? std::nullopt : withOutcomeForRest(*node.split, model.schema());
        if (!wider) continue;
        const int first = draft.split(place, std::move(*wider));
        for (int branch = 0; branch < node.childCount; ++branch) {
            const int moved = first + branch + (branch == node.split->outcomeCount() ? 1 : 0);
            draft.nodes[moved] = draft.nodes[node.firstChild + branch];
            draft.setCounts(moved, grown.counts(node.firstChild + branch));
        }
    }
    return {model.sharedSchema(), Tree(draft), model.marks(), model.costs()};
}

Model withRefusalsAsClass(const Model& model) {
    if (!model.refusesNulls()) return model;
    const Model whole = withNullLeaves(model).withNullsRefused(true);
    const Tree& tree = whole.tree();
    const Code none = model.schema().classCount();
    TreeDraft draft = tree.draft();
    draft.counts = NodeCounts(tree.size(), none + 1);
    NodeMarks marks = model.marks();
    bool refusesAny = false;
    for (int place = 0; place < tree.size(); ++place) {
        draft.setCounts(place, tree.counts(place));
        if (!refusesAt(whole, place)) continue;
        marks[tree[place].id].label = none;
        refusesAny = true;
    }
    if (!refusesAny) return model;
    if (tree.dividesCases()) {
        throw Error(words(
            "A tree that both refuses some cases and divides others among branches cannot be exported. Turn off null "
            "leaves, or choose another way with unknown values."));
    }
    return Model(std::make_shared<const Schema>(withNoAnswerClass(model.schema())), Tree(draft), std::move(marks),
                 withNoAnswerCost(model.costs(), none))
        .withPartialMixed(model.mixesPartial());
}

}  // namespace coppice
