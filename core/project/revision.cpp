#include "core/project/revision.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/class_costs.h"
#include "core/model/wording.h"
#include "core/project/obstacle.h"

namespace coppice {
namespace {

bool isPruned(const NodeMarks& marks, NodeId id) {
    const auto found = marks.find(id);
    return found != marks.end() && found->second.pruned != Pruned::No;
}

}  // namespace

void requireUnlocked(const Model& model, int place) {
    if (const std::string reason = lockObstacle(model, place); !reason.empty()) throw Error(reason);
}

void recordEdit(NamedModel& named, std::string description) {
    named.history.push_back(std::move(description));
    named.editedByHand = true;
    named.editedSinceEstimate = true;
}

Revision::Revision(NamedModel named)
    : named_(std::move(named)), draft_(named_.model.grown().draft()), marks_(named_.model.marks()) {}

void Revision::graft(int place, const Model& learned) {
    const Tree& subtree = learned.grown();
    const int shift = draft_.graft(place, subtree.draft());
    auto next = static_cast<int>(draft_.nextId);
    for (int source = 1; source < subtree.size(); ++source) draft_.nodes[shift + source].id = NodeId{next++};
    draft_.nextId = NodeId{next};
    marksAt(place).pruned = Pruned::No;
    for (const auto& [id, mark] : learned.marks()) {
        const int source = *subtree.placeOf(id);
        marksAt(source == kRoot ? place : shift + source).pruned = mark.pruned;
    }
}

NamedModel Revision::finish(const Job& job) && {
    const Model old = named_.model;
    const Tree tree(draft_);
    rehomeNotes(old, tree, true, marks_);
    named_.model = Model(old.sharedSchema(), tree, std::move(marks_),
                         costsFor(old.costs(), old.schema(), named_.recipe.options.classShare));
    return recounted(std::move(named_), job);
}

void rehomeNotes(const Model& old, const Tree& tree, bool sameIds, NodeMarks& marks) {
    const Tree& from = old.grown();
    const auto survivor = [&](int place) { return sameIds ? tree.placeOf(from[place].id) : std::nullopt; };
    for (const auto& [id, mark] : old.marks()) {
        const int place = *from.placeOf(id);
        if (mark.note.empty() || survivor(place)) continue;
        int home = kRoot;
        int matched = kRoot;
        for (const int step : from.pathTo(place)) {
            if (step == kRoot) continue;
            const Node& node = tree[home];
            if (const auto kept = survivor(step)) {
                home = *kept;
            } else if (node.split && !isPruned(marks, node.id) && node.split->test == from[matched].split->test &&
                       from.branchTo(step) < node.childCount) {
                home = node.firstChild + from.branchTo(step);
            } else {
                break;
            }
            matched = step;
        }
        std::string& note = marks[tree[home].id].note;
        if (!note.empty()) note += '\n';
        note += matched == place
                    ? mark.note
                    : say("Where {}: {}", conditionsText(pathConditions(from, place), old.schema()), mark.note);
    }
}

}  // namespace coppice
