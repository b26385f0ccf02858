#include "core/model/doubt.h"

#include <algorithm>
#include <cmath>
#include "core/data/counts.h"
#include "core/data/moments.h"

namespace coppice {
namespace {

// Whether the mean of some unseen numbers lies further from a leaf's than chance explains.
bool liesApart(double given, const Moments& training, const Moments& unseen) {
    constexpr double kStandardErrors = 3;
    const double variance = unseen.squaredError() / (unseen.weight - 1);
    const double error = std::sqrt(variance / unseen.weight + variance / std::max(training.weight, 1.0));
    return std::abs(unseen.mean() - given) > kStandardErrors * error;
}

}  // namespace

Doubt doubtAbout(const Model& model, int place, std::span<const double> validation) {
    constexpr double kEnoughCases = 5;
    constexpr double kEnoughShare = 0.05;  // or every leaf of a table of a dozen examples would be marked

    const Tree& tree = model.tree();
    if (!tree[place].isLeaf()) return Doubt::None;
    const double checked = weightOf(validation);
    if (checked >= kEnoughCases && model.predictsNumber()) {
        if (liesApart(model.answer(place), Moments::in(tree.counts(place)), Moments::in(validation)))
            return Doubt::Contradicted;
    } else if (checked >= kEnoughCases) {
        const Costs& costs = model.costs();
        const double regret = costs.ofPredicting(model.label(place), validation) - costs.ofBestAnswer(validation);
        if (regret > kCostTie * checked) return Doubt::Contradicted;
    }
    const bool isFew = tree.weight(place) < std::min(kEnoughCases, kEnoughShare * tree.weight(kRoot));
    return isFew ? Doubt::FewCases : Doubt::None;
}

}  // namespace coppice
