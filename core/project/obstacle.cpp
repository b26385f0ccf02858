#include "core/project/obstacle.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/moments.h"
#include "core/project/edits.h"

namespace coppice {
namespace {

std::string obstacleToSeparating(const Model& model, int place) {
    if (model.predictsNumber()) {
        return Moments::in(model.tree().counts(place)).varies()
                   ? lockObstacle(model, place)
                   : words("There is nothing to separate: the numbers of these cases do not differ.");
    }
    const auto classes = std::ranges::count_if(model.tree().counts(place), [](double count) { return count > 0; });
    return classes < 2 ? words("There is nothing to separate: these cases are not of two classes.")
                       : lockObstacle(model, place);
}

std::string obstacleToRaising(const Model& model, int place) {
    if (place == kRoot) return words("The root has nowhere to rise to.");
    if (model.tree()[place].isLeaf()) return words("A leaf has no split to raise. Prune its parent instead.");
    return holdsLock(model, model.tree()[place].parent)
               ? words("A node that this would change is locked. Unlock it first.")
               : "";
}

}  // namespace

std::string treeObstacle(const Model& model) {
    if (model.treePredicts()) return {};
    if (model.ensemble() != nullptr)
        return words("This model is a vote of several trees. To work on one, copy it from the Ensemble tab.");
    return words(
        "This model predicts by its rules, so changing its tree would change nothing. Edit them in the Rules tab.");
}

void requireTreePredicts(const Model& model) {
    if (!model.treePredicts()) throw Error(treeObstacle(model));
}

std::string lockObstacle(const Model& model, int place) {
    if (model.marks(model.tree()[place].id).locked) return words("This node is locked. Unlock it first.");
    return holdsLock(model, place) ? words("A node below this one is locked. Unlock it first.") : "";
}

std::string obstacleTo(NodeEdit edit, const NamedModel& named, int place) {
    const Model& model = named.model;
    if (!model.treePredicts()) return treeObstacle(model);
    const Node& node = model.tree()[place];
    const bool needsData = edit != NodeEdit::Prune && edit != NodeEdit::Restore && edit != NodeEdit::SetClass;
    if (needsData && !named.hasData()) return words("This needs the data, which is missing or has changed.");
    switch (edit) {
    case NodeEdit::SplitOnce:
        return obstacleToSeparating(model, place);
    case NodeEdit::GrowBelow:
        return node.isLeaf() ? lockObstacle(model, place) : "";
    case NodeEdit::Prune:
        return node.isLeaf() ? words("This node is a leaf already.") : lockObstacle(model, place);
    case NodeEdit::Restore:
        return model.marks(node.id).pruned == Pruned::No ? words("Nothing was pruned here.")
                                                         : lockObstacle(model, place);
    case NodeEdit::Raise:
        return obstacleToRaising(model, place);
    case NodeEdit::SetClass:
        return node.isLeaf() ? lockObstacle(model, place)
                             : words("Only a leaf gives an answer. Prune this node first.");
    case NodeEdit::UseSplit:
        return lockObstacle(model, place);
    case NodeEdit::Bar:
        break;
    }
    return {};
}

void requirePossible(NodeEdit edit, const NamedModel& named, NodeId id) {
    if (const std::string reason = obstacleTo(edit, named, named.placeOf(id)); !reason.empty()) throw Error(reason);
}

}  // namespace coppice
