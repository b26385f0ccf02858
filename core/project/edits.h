#pragma once

#include <span>
#include <string>

#include "core/project/named_model.h"

// The edits that need no data, and are quick enough for the interface thread. Each adds a line to the history,
// unless it changes nothing. One that cannot be done throws Error with the reason.
namespace coppice {

// A lock keeps a node as it is, a leaf or its split, and so the path to it too.
// Whether a node of model.tree(), or one below it, is locked. If so it cannot be pruned or given another split.
bool holdsLock(const Model& model, int place);

NamedModel prune(NamedModel named, NodeId id);
// Brings back all that was pruned by hand, or the few most useful splits of what the learner pruned.
NamedModel restore(NamedModel named, NodeId id);
// Makes leaves of these nodes of model.grown(), such as Prunings::cutsFor() gives, and restores all above them.
NamedModel applyPruning(NamedModel named, std::span<const NodeId> cuts);

// With no class, the leaf follows its cases again.
NamedModel setClass(NamedModel named, NodeId id, std::optional<Code> label);
// The same for a target of numbers.
NamedModel setNumber(NamedModel named, NodeId id, std::optional<double> number);
NamedModel setLocked(NamedModel named, NodeId id, bool locked);
NamedModel setNote(NamedModel named, NodeId id, std::string note);
// The leaves' classes follow at once, and the splits or rules when they are next grown.
NamedModel setCosts(NamedModel named, const Costs& chosen);

}  // namespace coppice
