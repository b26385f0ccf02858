#include "core/project/remarks.h"

#include <fmt/core.h>

#include "core/learn/presets.h"
#include "core/model/wording.h"
#include "core/project/figures.h"

namespace coppice {

std::string growthLine(const NamedModel& named) {
    return fmt::format("Grow with {} from {}", presetNamed(named.recipe.preset).label,
                       counted(named.cases.training, "case", "cases"));
}

std::string choiceText(const NamedModel& named) {
    const Options& options = named.recipe.options;
    const bool isAsGrown = !named.editedByHand && !named.history.empty() && named.history.back() == growthLine(named);
    if (!isAsGrown || !named.model.treePredicts() || options.prune != Pruning::CostComplexity) return {};
    const std::string_view method = presetNamed(named.recipe.preset).label;
    const int leaves = named.model.tree().leafCount();
    const std::string size = counted(leaves, "leaf", "leaves");
    const auto cases = static_cast<std::ptrdiff_t>(named.cases.training);
    if (leaves == 1) return fmt::format("{} found no test worth keeping.", method);
    if (cases < options.validateFrom)
        return fmt::format("{} kept all {}: there are too few cases to tell whether fewer would do.", method, size);
    const bool holdsOut = options.holdoutAbove > 0 && cases > options.holdoutAbove;
    return fmt::format("{} chose {}: no larger tree did clearly better {}.", method, size,
                       holdsOut ? "on cases held out" : "in cross-validation");
}

std::string baselineWarning(const NamedModel& named) {
    const Model& model = named.model;
    const bool isUnbuilt = model.treePredicts() && model.tree().size() == 1 && choiceText(named).empty();
    const Figures figures = figuresOf(named);
    if (isUnbuilt) return {};
    const auto isNoBetter = [&](const Confusion& scored) {
        Confusion baseline = Confusion::emptyFor(model.schema());
        baseline.addAll(scored.actualCounts(), figures.baselineAnswer);
        return scored.total() > 0 && scored.cost(model.costs()) >= baseline.cost(model.costs()) * (1 - 1e-9);
    };
    const bool failsUnseen = figures.source != Unseen::None && !figures.predatesEdits && isNoBetter(figures.unseen);
    if (!failsUnseen && !isNoBetter(figures.training)) return {};
    return fmt::format(
        "{} cases, this does no better than always answering {}.", failsUnseen ? "On unseen" : "Even on its training",
        model.predictsNumber() ? "the mean"
                               : fmt::format("“{}”", oneLine(model.schema().classes()[figures.baselineClass])));
}

}  // namespace coppice
