#include "core/project/vanished_values.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/base/words.h"
#include "core/model/ensemble.h"
#include "core/model/joint.h"
#include "core/model/rule_set.h"
#include "core/model/runs.h"
#include "core/model/wording.h"
#include "core/project/carry_over.h"
#include "core/project/revision.h"

namespace coppice {
namespace {

// For each code of an attribute that goes, the code that takes its place or kUnknownCode.
using Heirs = std::map<Code, Code>;

// The attributes tested at or above a node about which the expert has decided something.
std::vector<bool> attributesSteered(const Model& model) {
    std::vector<bool> isSteered(model.schema().size(), model.rules() != nullptr);
    const Tree& tree = model.grown();
    std::vector<bool> holdsDecision(tree.size());
    for (int place = tree.size() - 1; place >= 0; --place) {
        const Node& node = tree[place];
        const Marks& marks = model.marks(node.id);
        if (!holdsDecision[place] && (marks == Marks{} || marks == Marks{Pruned::ByLearner})) continue;
        for (const int attribute : node.isLeaf() ? std::vector<int>() : node.split->attributes())
            isSteered[attribute] = true;
        if (marks.label) isSteered[model.schema().target()] = true;
        if (place != kRoot) holdsDecision[node.parent] = true;
    }
    if (!model.costs().isUniform()) isSteered[model.schema().target()] = true;
    return isSteered;
}

// A spelling whose value is new to the model just takes its name.
Heirs heirsOf(Attribute& old, const Attribute& edited, bool isSteered) {
    const std::unordered_set<std::string_view> present(edited.values.begin(), edited.values.end());
    const std::unordered_map<std::string, std::string> merged(edited.merged.begin(), edited.merged.end());
    Heirs heirs;
    for (Code code = 0; code < std::ssize(old.values); ++code) {
        if (present.contains(old.values[code])) continue;
        if (const auto found = merged.find(old.values[code]); found != merged.end()) {
            const auto heir = std::ranges::find(old.values, found->second);
            if (heir == old.values.end()) {
                old.values[code] = found->second;
            } else {
                heirs[code] = static_cast<Code>(heir - old.values.begin());
            }
        } else if (!isSteered || old.type == AttributeType::Ordered) {
            heirs[code] = kUnknownCode;
        }
    }
    for (const auto& [code, heir] : heirs) old.values[code].clear();
    return heirs;
}

// Each value that the test lists, with its outcome.
std::map<Code, int> outcomesOfValues(const Test& test) {
    std::map<Code, int> outcomes;
    if (const auto* groups = std::get_if<GroupTest>(&test)) {
        for (std::size_t i = 0; i < groups->values.size(); ++i) outcomes[groups->values[i]] = groups->outcomes[i];
        return outcomes;
    }
    Code code = 0;
    for (const int outcome : outcomesByCode(std::get<RunTest>(test))) {
        if (outcome != kUnknownOutcome) outcomes[code] = outcome;
        ++code;
    }
    return outcomes;
}

Test testLike(const Split& old, const std::map<Code, int>& outcomes, std::span<const int> branchOf) {
    if (const auto* runs = std::get_if<RunTest>(&old.test)) {
        std::vector<int> byCode(runs->bounds.back(), kUnknownOutcome);
        for (const auto& [code, outcome] : outcomes) byCode[code] = branchOf[outcome];
        return runTest(old.attribute(), byCode);
    }
    GroupTest test{old.attribute()};
    for (const auto& [code, outcome] : outcomes) {
        test.values.push_back(code);
        test.outcomes.push_back(branchOf[outcome]);
    }
    return test;
}

// Takes the values that go out of a node's test, and the branches that this leaves with none.
void narrow(TreeDraft& draft, int place, const Heirs& heirs) {
    const Node node = draft.nodes[place];
    const Split& old = *node.split;
    std::map<Code, int> outcomes = outcomesOfValues(old.test);
    for (const auto& [code, heir] : heirs) {
        const auto entry = outcomes.extract(code);
        if (entry && heir != kUnknownCode) outcomes.try_emplace(heir, entry.mapped());
    }
    std::vector<bool> stays(node.childCount);
    for (const auto& [code, outcome] : outcomes) stays[outcome] = true;
    if (old.unknownBranch == old.outcomeCount()) stays.back() = true;

    std::vector<int> children;
    std::vector<int> branchOf(node.childCount);
    for (int branch = 0; branch < node.childCount; ++branch) {
        branchOf[branch] = static_cast<int>(children.size());
        if (stays[branch]) children.push_back(node.firstChild + branch);
    }
    if (children.empty()) return draft.makeLeaf(place);
    if (children.size() == 1) return draft.raise(place, children.front());

    const auto weightOf = [&](int child) { return draft.counts.weight(child); };
    Split split{testLike(old, outcomes, branchOf), old.unknownBranch};
    if (old.unknownBranch == kEveryBranch) {
        split.shares.assign(children.size(), 1 / static_cast<double>(children.size()));  // until they are counted
    } else if (stays[old.unknownBranch]) {
        split.unknownBranch = branchOf[old.unknownBranch];
    } else {
        split.unknownBranch = static_cast<int>(std::ranges::max_element(children, {}, weightOf) - children.begin());
    }
    int next = draft.split(place, std::move(split));
    for (const int child : children) {
        draft.nodes[next] = draft.nodes[child];
        draft.setCounts(next++, draft.counts[child]);
    }
}

// A value that a rule names keeps its own rules. Otherwise it takes over those of its spelling.
void narrow(RuleSet& set, int attribute, Code spelling, Code heir) {
    std::vector<std::vector<Code>*> lists;
    for (Rule& rule : set.rules) {
        for (Condition& condition : rule.conditions) {
            auto* values = condition.attribute == attribute ? std::get_if<ValueSet>(&condition.known) : nullptr;
            if (values != nullptr) lists.insert(lists.end(), {&values->values, &values->excluded});
        }
    }
    if (std::ranges::any_of(lists, [&](const auto* list) { return std::ranges::binary_search(*list, heir); })) return;
    for (std::vector<Code>* list : lists) {
        std::ranges::replace(*list, spelling, heir);
        std::ranges::sort(*list);
    }
}

RuleSet narrowedRules(const Model& model, std::span<const Heirs> heirs, std::vector<std::string>& lost) {
    RuleSet set = *model.rules();
    for (int attribute = 0; attribute < std::ssize(heirs); ++attribute) {
        for (const auto& [code, heir] : heirs[attribute]) {
            if (heir == kUnknownCode) continue;
            narrow(set, attribute, code, heir);
            if (attribute != model.schema().target()) continue;
            for (Rule& rule : set.rules) rule.label = rule.label == code ? heir : rule.label;
            if (set.defaultLabel == code) set.defaultLabel = heir;
        }
    }
    const auto needsSpelling = [&](const Condition& condition) {
        const auto* values = std::get_if<ValueSet>(&condition.known);
        const auto isGone = [&](Code code) { return heirs[condition.attribute].contains(code); };
        return values != nullptr && !condition.orUnknown && !values->values.empty() &&
               std::ranges::all_of(values->values, isGone);
    };
    std::erase_if(set.rules, [&](const Rule& rule) {
        if (std::ranges::none_of(rule.conditions, needsSpelling)) return false;
        const std::string conditions = conditionsText(rule.conditions, model.schema());
        lost.push_back(rule.note.empty() ? say("The rule for {} is gone, as that spelling is merged.", conditions)
                                         : say("The rule for {} is gone, as that spelling is merged. Its note was: {}",
                                               conditions, rule.note));
        return true;
    });
    return set;
}

Tree narrowedTree(const Tree& tree, std::span<const Heirs> heirs) {
    TreeDraft draft = tree.draft();
    for (int place = tree.size() - 1; place >= 0; --place) {
        const auto& split = tree[place].split;
        // A joint test loses its values when it is translated.
        if (split && jointOf(split->test) == nullptr && !heirs[split->attribute()].empty())
            narrow(draft, place, heirs[split->attribute()]);
    }
    return Tree(draft);
}

// Its trees are never counted again, so a class that is merged hands its counts on here.
Ensemble narrowedEnsemble(const Ensemble& old, const std::shared_ptr<const Schema>& schema,
                          std::span<const Heirs> heirs) {
    Ensemble ensemble{.sharesVotes = old.sharesVotes};
    for (const auto& [model, weight] : old.members) {
        TreeDraft draft = narrowedTree(model.tree(), heirs).draft();
        for (const auto& [label, heir] : heirs[schema->target()]) {
            for (int place = 0; heir != kUnknownCode && place < std::ssize(draft.nodes); ++place)
                draft.counts[place][heir] += std::exchange(draft.counts[place][label], 0);
        }
        ensemble.add(schema, Tree(draft), weight);
    }
    return ensemble;
}

}  // namespace

Model withoutVanishedValues(const Model& model, const Schema& edited, std::vector<std::string>& lost) {
    Schema schema = model.schema();
    const std::vector<bool> isSteered = attributesSteered(model);
    std::vector<Heirs> heirs(schema.size());
    for (int attribute = 0; attribute < schema.size(); ++attribute) {
        Attribute& old = schema.attributes[attribute];
        const bool isUsed = old.role == Role::Input || old.role == Role::Target;
        const auto now = isUsed && old.isNominal() ? edited.find(old.name) : std::nullopt;
        if (now && edited[*now].isNominal()) heirs[attribute] = heirsOf(old, edited[*now], isSteered[attribute]);
    }
    if (schema == model.schema()) return model;

    const Tree tree = narrowedTree(model.grown(), heirs);
    NodeMarks marks = model.marks();
    std::erase_if(marks, [&](const auto& entry) { return !tree.placeOf(entry.first); });
    const Heirs& classes = heirs[schema.target()];
    for (auto& [id, mark] : marks) {
        if (mark.label && classes.contains(*mark.label)) mark.label = classes.at(*mark.label);
        if (mark.label == kUnknownCode) mark.label.reset();
        if (tree[*tree.placeOf(id)].isLeaf()) mark.pruned = Pruned::No;
    }
    rehomeNotes(model, tree, true, marks);
    const Model narrowed(std::make_shared<const Schema>(std::move(schema)), tree, std::move(marks), model.costs());
    for (std::string& decision : decisionsReplaced(model, narrowed)) {
        if (decision.ends_with('.')) decision.pop_back();
        lost.push_back(say("{} is gone with the branch of a value that the data no longer has.", decision));
    }
    if (const Ensemble* ensemble = model.ensemble())
        return narrowed.withEnsemble(narrowedEnsemble(*ensemble, narrowed.sharedSchema(), heirs));
    return model.rules() != nullptr ? narrowed.withRules(narrowedRules(model, heirs, lost)) : narrowed;
}

}  // namespace coppice
