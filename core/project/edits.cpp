#include "core/project/edits.h"

#include <algorithm>
#include <queue>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/class_costs.h"
#include "core/data/moments.h"
#include "core/data/value_text.h"
#include "core/model/wording.h"
#include "core/project/obstacle.h"
#include "core/project/revision.h"

namespace coppice {
namespace {

constexpr int kLeavesRestored = 6;
constexpr std::size_t kQuickToScore = 2000;

template <typename Change>
Model remarked(const Model& model, NodeId id, Change change) {
    NodeMarks marks = model.marks();
    change(marks[id]);
    return model.withMarks(std::move(marks));
}

// The end of an edit that can change predictions.
NamedModel revised(NamedModel named, Model model, std::string description) {
    named.model = std::move(model);
    if (named.model.rules() == nullptr) named.exactScores.reset();  // costs leave the classes of rules as they are
    recordEdit(named, std::move(description));
    if (named.cases.total() <= kQuickToScore || !named.model.treePredicts()) return withExactScores(std::move(named));
    return named;
}

// For each node of model.tree(), whether it or one below it is locked.
std::vector<bool> lockedPaths(const Model& model) {
    const Tree& tree = model.tree();
    std::vector<bool> isOnPath(tree.size());
    for (const auto& [id, marks] : model.marks()) {
        int step = marks.locked ? tree.placeOf(id).value_or(kNoParent) : kNoParent;
        for (; step != kNoParent && !isOnPath[step]; step = tree[step].parent) isOnPath[step] = true;
    }
    return isOnPath;
}

double leafCost(const Model& model, int grownPlace) {
    return model.costs().ofBestAnswer(model.grown().counts(grownPlace));
}

// Opens a node that the learner pruned, then those below it with the costliest mistakes, up to a few leaves.
void reopen(const Model& model, int start, NodeMarks& marks) {
    const Tree& grown = model.grown();
    std::priority_queue<std::pair<double, int>> closed;
    std::vector<int> opened;
    closed.emplace(0, start);
    for (int leaves = 1; !closed.empty() && leaves < kLeavesRestored;) {
        const Node& node = grown[opened.emplace_back(closed.top().second)];
        closed.pop();
        marks[node.id].pruned = Pruned::No;
        leaves += node.childCount - 1;
        for (int child = node.firstChild; child < node.firstChild + node.childCount; ++child) {
            if (grown[child].isLeaf() || model.marks(grown[child].id).pruned == Pruned::ByHand) continue;
            marks[grown[child].id].pruned = Pruned::ByLearner;
            closed.emplace(leafCost(model, child), child);
        }
    }
    // A split that mends no mistake in the end is closed again.
    std::map<int, double> saved;
    for (; opened.size() > 1; opened.pop_back()) {
        const int place = opened.back();
        const Node& node = grown[place];
        saved[place] = leafCost(model, place);
        for (int child = node.firstChild; child < node.firstChild + node.childCount; ++child) {
            saved[place] += saved[child] - leafCost(model, child);
        }
        if (saved[place] <= kCostTie * leafCost(model, place)) marks[node.id].pruned = Pruned::ByLearner;
    }
}

}  // namespace

bool holdsLock(const Model& model, int place) {
    return lockedPaths(model)[place];
}

NamedModel prune(NamedModel named, NodeId id) {
    const Model model = named.model;
    const int place = named.placeOf(id);
    requireTreePredicts(model);
    if (model.tree()[place].isLeaf()) return named;
    requireUnlocked(model, place);
    return revised(std::move(named), remarked(model, id, [](Marks& marks) { marks.pruned = Pruned::ByHand; }),
                   say("Prune at {}", nodeText(model, place)));
}

NamedModel restore(NamedModel named, NodeId id) {
    const Model model = named.model;
    const int place = named.placeOf(id);
    requireTreePredicts(model);
    if (model.marks(id).pruned == Pruned::No) return named;
    requireUnlocked(model, place);
    NodeMarks marks = model.marks();
    if (std::exchange(marks[id].pruned, Pruned::No) == Pruned::ByLearner)
        reopen(model, *model.grown().placeOf(id), marks);
    return revised(std::move(named), model.withMarks(std::move(marks)), say("Restore at {}", nodeText(model, place)));
}

NamedModel applyPruning(NamedModel named, std::span<const NodeId> cuts) {
    const Model model = named.model;
    requireTreePredicts(model);
    const Tree& grown = model.grown();
    std::vector<bool> isCut(grown.size());
    for (const NodeId id : cuts) {
        if (const auto place = grown.placeOf(id)) isCut[*place] = true;
    }
    NodeMarks marks = model.marks();
    const auto isKept = lockedPaths(model);
    std::vector<bool> isHidden(grown.size());
    for (int place = 0; place < grown.size(); ++place) {
        const Node& node = grown[place];
        isHidden[place] = place != kRoot && (isHidden[node.parent] || isCut[node.parent]);
        if (isHidden[place] || node.isLeaf() || isCut[place] == (model.marks(node.id).pruned != Pruned::No)) continue;
        const auto shown = model.tree().placeOf(node.id);
        if (shown && isKept[*shown]) requireUnlocked(model, *shown);
        // A node that was not on show may hide a great deal, so restoring it should bring back only the best.
        marks[node.id].pruned = !isCut[place] ? Pruned::No : shown ? Pruned::ByHand : Pruned::ByLearner;
    }
    if (marks == model.marks()) return named;
    Model pruned = model.withMarks(std::move(marks));
    std::string description = say("Prune to {}", counted(pruned.tree().leafCount(), "leaf", "leaves"));
    return revised(std::move(named), std::move(pruned), std::move(description));
}

NamedModel setClass(NamedModel named, NodeId id, std::optional<Code> label) {
    const Model model = named.model;
    const int place = named.placeOf(id);
    if (model.marks(id).label == label) return named;
    requirePossible(NodeEdit::SetClass, named, id);
    if (label && (*label < 0 || *label >= model.schema().classCount())) throw Error(words("There is no such class."));
    const std::string where = nodeText(model, place);
    std::string description = label ? say("Set the class to {} at {}", oneLine(model.schema().classes()[*label]), where)
                                    : say("Reset the class at {}", where);
    return revised(std::move(named), remarked(model, id, [&](Marks& marks) { marks.label = label; }),
                   std::move(description));
}

NamedModel setNumber(NamedModel named, NodeId id, std::optional<double> number) {
    const Model model = named.model;
    const int place = named.placeOf(id);
    if (model.marks(id).number == number) return named;
    requirePossible(NodeEdit::SetClass, named, id);
    if (!model.predictsNumber()) throw Error(words("This tree gives classes, not numbers."));
    if (number && !(std::abs(*number) <= kLargestTarget))
        throw Error(say("A leaf's number is from {} to {}.", -kLargestTarget, kLargestTarget));
    const std::string where = nodeText(model, place);
    std::string description =
        number ? say("Set the number to {} at {}", numberText(*number), where) : say("Reset the number at {}", where);
    return revised(std::move(named), remarked(model, id, [&](Marks& marks) { marks.number = number; }),
                   std::move(description));
}

NamedModel setLocked(NamedModel named, NodeId id, bool locked) {
    const int place = named.placeOf(id);
    if (named.model.marks(id).locked == locked) return named;
    const std::string where = nodeText(named.model, place);
    named.history.push_back(locked ? say("Lock {}", where) : say("Unlock {}", where));
    named.model = remarked(named.model, id, [&](Marks& marks) { marks.locked = locked; });
    return named;
}

NamedModel setNote(NamedModel named, NodeId id, std::string note) {
    const int place = named.placeOf(id);
    if (named.model.marks(id).note == note) return named;
    const std::string where = nodeText(named.model, place);
    named.history.push_back(note.empty() ? say("Remove the note at {}", where) : say("Write a note at {}", where));
    named.model = remarked(named.model, id, [&](Marks& marks) { marks.note = std::move(note); });
    return named;
}

NamedModel setCosts(NamedModel named, const Costs& chosen) {
    const Model model = named.model;
    if (!chosen.isUniform()) model.schema().classTarget();  // throws for a target of numbers
    const Costs costs = costsFor(chosen, model.schema(), named.recipe.options.classShare);
    if (model.costs() == costs) return named;
    if (!costs.fits(model.schema().classCount()))
        throw Error(words("Costs need one row and one column for each class."));
    if (model.ensemble() != nullptr) named.data();    // without which it could not be scored again
    const bool wasEditedByHand = named.editedByHand;  // growing keeps costs, so they are no edit that it could lose
    named = revised(std::move(named), model.withCosts(costs), words("Change the costs of mistakes"));
    named.editedByHand = wasEditedByHand;
    return named;
}

}  // namespace coppice
