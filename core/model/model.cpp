#include "core/model/model.h"

#include <algorithm>

#include "core/model/ensemble.h"
#include "core/model/rule_set.h"

namespace coppice {
namespace {

Tree withoutPruned(const Tree& grown, const NodeMarks& marks) {
    std::vector<bool> isCut(grown.size());
    bool any = false;
    for (const auto& [id, mark] : marks) {
        const auto place = grown.placeOf(id);
        if (place && mark.pruned != Pruned::No) any = isCut[*place] = true;
    }
    return any ? grown.cutAt([&](int place) { return isCut[place]; }) : grown;
}

}  // namespace

std::vector<Code> cheapestLabels(const Tree& tree, const Costs& costs) {
    std::vector<Code> labels(tree.size());
    for (int place = 0; place < tree.size(); ++place) {
        const bool inherits = place != kRoot && tree.weight(place) <= 0;
        labels[place] = inherits ? labels[tree[place].parent] : costs.cheapest(tree.counts(place));
    }
    return labels;
}

Model::Model(std::shared_ptr<const Schema> schema, Tree grown, NodeMarks marks, Costs costs)
    : schema_(std::move(schema)),
      grown_(std::move(grown)),
      costs_(schema_->predictsNumber() ? Costs::ofNumbers() : std::move(costs)),
      tree_(withoutPruned(grown_, marks)) {
    std::erase_if(marks, [&](const auto& entry) { return entry.second == Marks{} || !grown_.placeOf(entry.first); });
    auto labels = cheapestLabels(tree_, costs_);
    for (const auto& [id, mark] : marks) {
        const auto place = tree_.placeOf(id);
        if (place && mark.label) labels[*place] = *mark.label;
    }
    marks_ = std::make_shared<const NodeMarks>(std::move(marks));
    labels_ = std::make_shared<const std::vector<Code>>(std::move(labels));
}

const Marks& Model::marks(NodeId id) const {
    static const Marks kNone;
    const auto found = marks_->find(id);
    return found == marks_->end() ? kNone : found->second;
}

double Model::answer(int place) const {
    if (!predictsNumber()) return label(place);
    if (const auto byHand = marks(tree_[place].id).number) return *byHand;
    while (place != kRoot && tree_.weight(place) <= 0) place = tree_[place].parent;
    return costs_.bestAnswer(tree_.counts(place));
}

std::vector<double> Model::shares(int place) const {
    while (place != kRoot && tree_.weight(place) <= 0) place = tree_[place].parent;
    const auto counts = tree_.counts(place);
    const double weight = tree_.weight(place);
    std::vector<double> own(counts.size(), 1.0 / static_cast<double>(counts.size()));
    if (weight > 0) std::ranges::transform(counts, own.begin(), [&](double count) { return count / weight; });
    return own;
}

// A node's counts are joined by a few imagined cases: one of each class, or two that follow its parent's estimate.
std::vector<double> Model::probabilities(int place) const {
    if (smoothing_ == Smoothing::None) return shares(place);
    while (place != kRoot && tree_.weight(place) <= 0) place = tree_[place].parent;
    const int classes = tree_.counts().width();
    std::vector<double> estimate(classes, 1.0 / classes);
    const bool isLaplace = smoothing_ == Smoothing::Laplace;
    const double imagined = isLaplace ? classes : 2;
    for (const int step : isLaplace ? std::vector{place} : tree_.pathTo(place)) {
        const double weight = tree_.weight(step) + imagined;
        for (int k = 0; k < classes; ++k) estimate[k] = (tree_.counts(step)[k] + imagined * estimate[k]) / weight;
    }
    return estimate;
}

std::vector<double> Model::votes(int place) const {
    const auto byHand = marks(tree_[place].id).label;
    if (!byHand) return shares(place);
    std::vector<double> certain(tree_.counts().width());
    certain[*byHand] = 1;
    return certain;
}

Model Model::withRules(RuleSet rules) const {
    Model model = *this;
    model.rules_ = std::make_shared<const RuleSet>(std::move(rules));
    return model;
}

Model Model::withEnsemble(Ensemble ensemble) const {
    Model model = *this;
    model.ensemble_ = std::make_shared<const Ensemble>(std::move(ensemble));
    return model;
}

Model Model::around(Model treeAlone) const {
    treeAlone.ensemble_ = ensemble_;
    treeAlone.rules_ = rules_;
    treeAlone.smoothing_ = smoothing_;
    treeAlone.refusesNulls_ = refusesNulls_;
    treeAlone.mixesPartial_ = mixesPartial_;
    return treeAlone;
}

Model Model::withMarks(NodeMarks marks) const {
    return around({schema_, grown_, std::move(marks), costs_});
}

Model Model::withCosts(Costs costs) const {
    Model model = around({schema_, grown_, marks(), std::move(costs)});
    if (!ensemble_ || model.costs_ == costs_) return model;
    return model.withEnsemble({ensemble_->members, ensemble_->sharesVotes});
}

Model Model::withSmoothing(Smoothing smoothing) const {
    Model model = *this;
    model.smoothing_ = smoothing;
    return model;
}

Model Model::withNullsRefused(bool refuses) const {
    Model model = *this;
    model.refusesNulls_ = refuses;
    return model;
}

Model Model::withPartialMixed(bool mixes) const {
    Model model = *this;
    model.mixesPartial_ = mixes;
    return model;
}

Model Model::withSchema(std::shared_ptr<const Schema> schema) const {
    Model model = *this;
    model.schema_ = std::move(schema);
    if (!ensemble_) return model;
    Ensemble ensemble = *ensemble_;
    for (Member& member : ensemble.members) member.model = member.model.withSchema(model.schema_);
    return model.withEnsemble(std::move(ensemble));
}

int Model::size() const {
    if (ensemble_) {
        int leaves = 0;
        for (const Member& member : ensemble_->members) leaves += member.model.size();
        return leaves;
    }
    if (!rules_) return tree_.nonEmptyLeafCount();
    return static_cast<int>(std::ranges::count_if(rules_->rules, &Rule::isEnabled)) + 1;
}

std::vector<int> Model::attributesUsed() const {
    std::vector<bool> isUsed(schema_->size());
    if (ensemble_) {
        for (const Member& member : ensemble_->members) {
            for (const int attribute : member.model.attributesUsed()) isUsed[attribute] = true;
        }
    } else if (rules_) {
        for (const Rule& rule : rules_->rules) {
            if (!rule.isEnabled) continue;
            for (const Condition& condition : rule.conditions) isUsed[condition.attribute] = true;
        }
    } else {
        for (const Node& node : tree_.draft().nodes) {
            if (node.isLeaf()) continue;
            for (const int attribute : node.split->attributes()) isUsed[attribute] = true;
        }
    }
    std::vector<int> used;
    for (int attribute = 0; attribute < schema_->size(); ++attribute) {
        if (isUsed[attribute]) used.push_back(attribute);
    }
    return used;
}

bool Model::operator==(const Model& other) const {
    const bool sameRules = rules_ == other.rules_ || (rules_ && other.rules_ && *rules_ == *other.rules_);
    const bool sameEnsemble =
        ensemble_ == other.ensemble_ || (ensemble_ && other.ensemble_ && *ensemble_ == *other.ensemble_);
    return sameRules && sameEnsemble && grown_ == other.grown_ && marks() == other.marks() && costs_ == other.costs_ &&
           smoothing_ == other.smoothing_ && refusesNulls_ == other.refusesNulls_ &&
           mixesPartial_ == other.mixesPartial_ && (schema_ == other.schema_ || schema() == other.schema());
}

}  // namespace coppice
