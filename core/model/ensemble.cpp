#include "core/model/ensemble.h"

#include <algorithm>
#include <numeric>

#include "core/data/moments.h"
#include "core/model/joint.h"
#include "core/model/routing.h"

namespace coppice {
namespace {

double impurityAt(const Model& model, int place) {
    const Tree& tree = model.tree();
    const auto counts = tree.counts(place);
    if (model.predictsNumber()) return Moments::in(counts).squaredError();
    const double weight = tree.weight(place);
    return weight > 0 ? weight - std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) / weight : 0;
}

void addTimes(std::vector<double>& sum, const std::vector<double>& part, double factor) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += factor * part[k];
}

}  // namespace

void Ensemble::add(std::shared_ptr<const Schema> schema, const Tree& tree, double weight) {
    const Smoothing smoothing = sharesVotes ? Smoothing::AlongPath : Smoothing::None;
    members.push_back({Model(std::move(schema), tree).withSmoothing(smoothing), weight});
}

double Ensemble::totalWeight() const {
    double total = 0;
    for (const Member& member : members) total += member.weight;
    return total;
}

int Ensemble::leafCount() const {
    int leaves = 0;
    for (const Member& member : members) leaves += member.model.tree().leafCount();
    return leaves;
}

std::vector<double> Ensemble::ballot(const Member& member, int place) const {
    if (sharesVotes) return member.model.probabilities(place);
    std::vector<double> whole(member.model.tree().counts().width());
    whole[member.model.label(place)] = 1;
    return whole;
}

std::vector<double> Ensemble::ballot(const Member& member, const Table& table, Row row) const {
    const Tree& tree = member.model.tree();
    std::vector<double> sum(tree.counts().width());
    for (const LeafShare& leaf : leavesReached(tree, table, row)) addTimes(sum, ballot(member, leaf.place), leaf.share);
    return sum;
}

std::vector<double> Ensemble::votes(const Table& table, Row row) const {
    std::vector<double> sum(members.front().model.tree().counts().width());
    for (const Member& member : members) addTimes(sum, ballot(member, table, row), member.weight);
    const double total = totalWeight();
    for (double& vote : sum) vote /= total;
    return sum;
}

std::vector<Importance> importances(const Ensemble& ensemble) {
    std::vector<Importance> all(ensemble.members.front().model.schema().size());
    double total = 0;
    for (const auto& [model, weight] : ensemble.members) {
        const Tree& tree = model.tree();
        for (const int attribute : model.attributesUsed()) {
            all[attribute].attribute = attribute;
            ++all[attribute].trees;
        }
        for (int place = 0; place < tree.size(); ++place) {
            const Node& node = tree[place];
            if (node.isLeaf()) continue;
            double fall = impurityAt(model, place);
            for (int branch = 0; branch < node.childCount; ++branch)
                fall -= impurityAt(model, node.firstChild + branch);
            if (fall <= 0) continue;
            fall *= weight / tree.weight(kRoot);
            const std::vector<int> tested = Split{primaryOf(node.split->test)}.attributes();
            for (const int attribute : tested) all[attribute].share += fall / static_cast<double>(tested.size());
            total += fall;
        }
    }
    std::erase_if(all, [](const Importance& each) { return each.trees == 0; });
    for (Importance& each : all) each.share = total > 0 ? each.share / total : 0;
    std::ranges::stable_sort(all, std::greater(), &Importance::share);
    return all;
}

}  // namespace coppice
