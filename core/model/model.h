#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/data/costs.h"
#include "core/model/smoothing.h"
#include "core/model/tree.h"

namespace coppice {

struct Ensemble;
struct RuleSet;

// Who pruned a node. Its subtree is kept, so that it can be restored.
enum class Pruned { No, ByLearner, ByHand };

// What has been decided about one node.
struct Marks {
    Pruned pruned = Pruned::No;
    bool locked = false;
    bool splitByHand = false;
    std::optional<Code> label;  // the class, if it was set by hand
    std::vector<int> barred;    // attributes not to be tested here or below
    std::string note;
    std::optional<double> number;  // in place of `label`, for a target of numbers

    // The class or the number, if one was set by hand.
    std::optional<double> answer() const { return label ? std::optional<double>(*label) : number; }

    bool operator==(const Marks&) const = default;
};

using NodeMarks = std::map<NodeId, Marks>;

// An immutable classifier, cheap to copy. Tables given to it must have its schema's columns and codes.
class Model {
public:
    Model(std::shared_ptr<const Schema> schema, Tree grown, NodeMarks marks = {}, Costs costs = {});

    const Schema& schema() const { return *schema_; }
    const std::shared_ptr<const Schema>& sharedSchema() const { return schema_; }
    const Costs& costs() const { return costs_; }

    // Whether tree() alone gives the model's answers. If not, only predict() and its kin can tell them.
    bool treePredicts() const { return !rules_ && !ensemble_; }
    // The leaves that have training cases, in all its trees, or the enabled rules and the default.
    int size() const;

    // The tree as pruned. A `place` below is a place in this one.
    const Tree& tree() const { return tree_; }
    // The same tree with every pruned subtree still in it.
    const Tree& grown() const { return grown_; }
    const NodeMarks& marks() const { return *marks_; }
    const Marks& marks(NodeId id) const;

    // The class that a node gives, or would give as a leaf.
    Code label(int place) const { return (*labels_)[place]; }
    // The same for any target: that class's code, or the number, which is the mean unless it was set by hand.
    double answer(int place) const;
    bool predictsNumber() const { return costs_.areOfNumbers(); }
    // Each class's share of the node's training cases. An empty node takes its parent's.
    std::vector<double> shares(int place) const;
    // The same, smoothed if the model is.
    std::vector<double> probabilities(int place) const;
    // What a leaf adds to a case that is divided among several: its shares, or, if its class was set
    // by hand, certainty of that class. The case gets Costs::cheapest of the weighted sum.
    std::vector<double> votes(int place) const;

    // The rules that predict in place of the tree, which is then the one that they were made from. Usually null.
    const RuleSet* rules() const { return rules_.get(); }
    Model withRules(RuleSet rules) const;
    // The trees that vote in place of the tree, which is then a lone root with the training counts. Usually null.
    const Ensemble* ensemble() const { return ensemble_.get(); }
    Model withEnsemble(Ensemble ensemble) const;

    // These keep all else, rules and ensemble included. The schema must have the same columns and codes.
    Model withMarks(NodeMarks marks) const;
    Model withCosts(Costs costs) const;
    Model withSmoothing(Smoothing smoothing) const;
    Model withSchema(std::shared_ptr<const Schema> schema) const;
    Model withNullsRefused(bool refuses) const;
    Model withPartialMixed(bool mixes) const;

    // Whether a case that goes a way that no training case went gets no answer; see null_leaves.h.
    bool refusesNulls() const { return refusesNulls_ && treePredicts(); }
    // Whether a partial value gives a mix of answers, as in mixing.h. If not, it counts as unknown.
    bool mixesPartial() const { return mixesPartial_; }

    // The attributes that a prediction can depend on, ascending.
    std::vector<int> attributesUsed() const;

    bool operator==(const Model& other) const;

private:
    Model around(Model treeAlone) const;

    std::shared_ptr<const Schema> schema_;
    Tree grown_;
    std::shared_ptr<const NodeMarks> marks_;
    Costs costs_;
    Smoothing smoothing_ = Smoothing::None;
    bool refusesNulls_ = false;
    bool mixesPartial_ = true;
    Tree tree_;
    std::shared_ptr<const std::vector<Code>> labels_;
    std::shared_ptr<const RuleSet> rules_;
    std::shared_ptr<const Ensemble> ensemble_;
};

// For each node, the class that costs least for its training cases. An empty node takes its parent's.
std::vector<Code> cheapestLabels(const Tree& tree, const Costs& costs);

}  // namespace coppice
