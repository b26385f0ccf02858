#include "core/project/carry_over.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/data/class_costs.h"
#include "core/data/targets.h"
#include "core/model/ensemble.h"
#include "core/model/joint_wording.h"
#include "core/model/routing.h"
#include "core/model/wording.h"
#include "core/project/revision.h"
#include "core/project/rule_translation.h"
#include "core/project/translation.h"

namespace coppice {
namespace {

std::string whereText(const Model& model, int grownPlace) {
    if (grownPlace == kRoot) return words("at the root");
    return say("where {}", conditionsText(pathConditions(model.grown(), grownPlace), model.schema()));
}

std::string whyGone(const Attribute& old, const Schema& schema) {
    const auto found = schema.find(old.name);
    if (!found) return words("the data has no such column");
    if (schema[*found].role == old.role && schema[*found].isNominal() && old.isNominal())
        return words("the values of a branch are gone");
    if (schema[*found].type != old.type) return say("the column is now {}", nameOf(schema[*found].type));
    return words("the column is no longer an input");
}

// The attribute that keeps a split from being translated.
int untranslated(const Split& split, const Translation& translation) {
    const Joint* joint = jointOf(split.test);
    if (joint == nullptr) return split.attribute();
    for (const Addend& addend : joint->addends) {
        if (!translation.attribute(addend.attribute)) return addend.attribute;
    }
    for (const Clause& clause : joint->clauses) {
        if (!translation.of(clause.question.test)) return untranslated(clause.question, translation);
    }
    return split.attribute();
}

// The old tree in the new schema's terms and without counts, cut wherever its test cannot be made.
Tree translated(const Model& old, const Translation& translation, NodeMarks& marks, std::vector<std::string>& lost) {
    const Tree& grown = old.grown();
    TreeDraft draft = grown.draft();
    draft.counts = NodeCounts(grown.size(), countsWidth(translation.schema()));
    std::vector<bool> isGone(grown.size());
    for (int place = 0; place < grown.size(); ++place) {
        const Node& node = grown[place];
        isGone[place] = place != kRoot && (isGone[node.parent] || draft.nodes[node.parent].isLeaf());
        if (isGone[place] || node.isLeaf()) continue;
        if (auto test = translation.of(node.split->test)) {
            Split split = *node.split;
            split.test = std::move(*test);
            draft.nodes[place].split = std::make_shared<const Split>(std::move(split));
            continue;
        }
        draft.makeLeaf(place);
        marks[node.id].pruned = Pruned::No;
        const auto shown = old.tree().placeOf(node.id);
        if (!shown || old.tree()[*shown].isLeaf()) continue;
        marks[node.id].locked = marks[node.id].splitByHand = false;
        const Attribute& tested = old.schema()[untranslated(*node.split, translation)];
        lost.push_back(say("The split on \"{}\" {} is gone, with all below it: {}.",
                           testedNames(*node.split, old.schema()), whereText(old, place),
                           whyGone(tested, translation.schema())));
    }
    return Tree(draft);
}

// The trees keep their counts, which are those of samples that cannot be drawn again, and so they keep their votes.
Ensemble translatedEnsemble(const Model& old, const Translation& translation,
                            const std::shared_ptr<const Schema>& schema, std::vector<std::string>& lost) {
    Ensemble ensemble{.sharesVotes = old.ensemble()->sharesVotes};
    int cut = 0;
    for (const auto& [model, weight] : old.ensemble()->members) {
        NodeMarks marks;
        std::vector<std::string> gone;
        TreeDraft draft = translated(model, translation, marks, gone).draft();
        for (int place = 0; place < std::ssize(draft.nodes); ++place) {
            const auto counts = model.tree().counts(*model.tree().placeOf(draft.nodes[place].id));
            for (Code label = 0; label < std::ssize(counts); ++label) {
                const Code now = translation.code(old.schema().target(), label);
                if (now != kUnknownCode) draft.counts[place][now] += counts[label];
            }
        }
        ensemble.add(schema, Tree(draft), weight);
        cut += gone.empty() ? 0 : 1;
    }
    if (cut > 0) {
        lost.push_back(say("{} of the ensemble lost splits that the data no longer allows. Grow it again.",
                           counted(cut, "tree", "trees")));
    }
    return ensemble;
}

// The weightiest decision that shows at a node of model.tree(), if any, in English for words().
const char* decisionAt(const Model& model, NodeId id) {
    const auto place = model.tree().placeOf(id);
    if (!place) return "";
    const Marks& mark = model.marks(id);
    if (mark.locked) return forWords("The lock");
    if (!model.tree()[*place].isLeaf() && mark.splitByHand) return forWords("The split made by hand");
    if (model.tree()[*place].isLeaf() && mark.label) return forWords("The class set by hand");
    if (model.tree()[*place].isLeaf() && mark.number) return forWords("The number set by hand");
    if (mark.pruned == Pruned::ByHand) return forWords("The pruning by hand");
    return mark.barred.empty() ? "" : forWords("The bar");
}

void listLostDecisions(const Model& old, const Translation& translation, const Tree& tree,
                       std::vector<std::string>& lost) {
    for (const auto& [id, mark] : old.marks()) {
        const std::string_view decision = words(decisionAt(old, id));
        if (decision.empty()) continue;
        const auto place = tree.placeOf(id);
        const int oldPlace = *old.grown().placeOf(id);
        if (!place || (tree.weight(*place) <= 0 && old.grown().weight(oldPlace) > 0)) {
            const std::string where = whereText(old, oldPlace);
            lost.push_back(place ? say("{} {} is kept, but no training case reaches it now.", decision, where)
                                 : say("{} {} is gone with its node.", decision, where));
            continue;
        }
        for (const int attribute : mark.barred) {
            if (translation.attribute(attribute)) continue;
            const Attribute& barred = old.schema()[attribute];
            lost.push_back(say("The bar on \"{}\" {} is gone: {}.", barred.name, whereText(old, oldPlace),
                               whyGone(barred, translation.schema())));
        }
        if (!mark.splitByHand || tree[*place].isLeaf() || jointOf(primaryOf(tree[*place].split->test)) != nullptr)
            continue;
        const Attribute& tested = translation.schema()[tree[*place].split->attribute()];
        const Attribute& before = old.schema()[old.grown()[oldPlace].split->attribute()];
        if (!tested.isNominal() || tested.hasRuns() || before.hasRuns()) continue;
        const std::size_t added = tested.values.size() + std::ranges::count(before.values, "") - before.values.size();
        if (added == 0) continue;
        lost.push_back(say("The groups made by hand {} lack {} of \"{}\". Such cases go where unknown values do.",
                           whereText(old, oldPlace), counted(added, "new value", "new values"), tested.name));
    }
}

Table withSchema(const Table& table, Schema schema) {
    return schema == table.schema() ? table : Table(std::move(schema), table.columns(), table.rowWeights());
}

}  // namespace

bool hasSameTarget(const Model& model, const Table& table) {
    const auto target = table.schema().withRole(Role::Target);
    return target && (model.predictsNumber() ? table.schema().predictsNumber() : table.schema()[*target].isNominal()) &&
           table.schema()[*target].name == model.schema()[model.schema().target()].name;
}

NamedModel carryOver(NamedModel named, const Table& table, const SetAside& setAside, std::vector<std::string>& lost,
                     const Job& job) {
    const Model old = named.model;

    const Translation translation(old.schema(), table.schema());
    named.setAside = setAside;
    named.sample = drawSample(withSchema(table, translation.schema()), setAside);
    const Sample& sample = named.data();

    NodeMarks marks;
    for (const auto& [id, mark] : old.marks()) marks.emplace(id, translation.of(mark));
    std::vector<std::string> gone;
    const Tree tree =
        refitted(translated(old, translation, marks, gone), sample.table, sample.training, job.step(0, 0.7));
    listLostDecisions(old, translation, tree, gone);
    rehomeNotes(old, tree, true, marks);
    named.model = Model(sample.table.sharedSchema(), tree, std::move(marks),
                        costsFor(translation.of(old.costs()), translation.schema(), named.recipe.options.classShare));
    if (old.rules() != nullptr) named.model = named.model.withRules(translatedRules(old, translation, gone));
    if (old.ensemble() != nullptr)
        named.model = named.model.withEnsemble(translatedEnsemble(old, translation, sample.table.sharedSchema(), gone));
    named.estimate.reset();
    named.history.insert(named.history.end(), gone.begin(), gone.end());
    lost.insert(lost.end(), gone.begin(), gone.end());
    return recounted(std::move(named), job.step(0.7, 1));
}

std::vector<std::string> decisionsReplaced(const Model& before, const Model& after, NodeId butAt) {
    std::vector<std::string> replaced;
    for (const auto& [id, mark] : before.marks()) {
        const char* decision = decisionAt(before, id);
        if (id != butAt && *decision != '\0' && std::string_view(decision) != decisionAt(after, id))
            replaced.push_back(say("{} {}.", words(decision), whereText(before, *before.grown().placeOf(id))));
    }
    return replaced;
}

std::optional<NamedModel> reattach(NamedModel named, const Table& table) {
    const Model& model = named.model;
    Schema schema = model.schema();
    if (schema.size() != table.schema().size()) return std::nullopt;
    for (int attribute = 0; attribute < schema.size(); ++attribute) {
        Attribute& saved = schema.attributes[attribute];
        const Attribute& read = table.schema()[attribute];
        if (saved.values.empty()) saved.values = read.values;
        const bool valuesFit = std::ranges::mismatch(read.values, saved.values).in1 == read.values.end();
        if (saved.name != read.name || saved.type != read.type || saved.role != read.role || !valuesFit)
            return std::nullopt;
    }
    named.sample = drawSample(withSchema(table, std::move(schema)), named.setAside);
    named.model = model.withSchema(named.data().table.sharedSchema());
    return named;
}

}  // namespace coppice
