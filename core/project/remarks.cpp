#include "core/project/remarks.h"

#include <fmt/core.h>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/learn/presets.h"
#include "core/model/wording.h"
#include "core/project/figures.h"

namespace coppice {

namespace {

bool isAsGrown(const NamedModel& named) {
    return !named.editedByHand && !named.history.empty() && named.history.back() == growthLine(named);
}

}  // namespace

// Always in English: it is saved in the history, where choiceText() must recognise it in any language.
std::string growthLine(const NamedModel& named) {
    const auto cases = static_cast<std::size_t>(named.cases.training);
    return fmt::format("Grow with {} from {} {}", presetNamed(named.recipe.preset).label, groupedText(cases),
                       cases == 1 ? "case" : "cases");
}

std::string choiceText(const NamedModel& named) {
    const Options& options = named.recipe.options;
    if (!isAsGrown(named) || !named.model.treePredicts() || options.prune != Pruning::CostComplexity) return {};
    const std::string_view method = presetNamed(named.recipe.preset).label;
    const int leaves = named.model.tree().leafCount();
    const std::string size = counted(leaves, "leaf", "leaves");
    const auto cases = static_cast<std::ptrdiff_t>(named.cases.training);
    if (leaves == 1) return say("{} found no test worth keeping.", method);
    if (cases < options.validateFrom)
        return say("{} kept all {}: there are too few cases to tell whether fewer would do.", method, size);
    const bool holdsOut = options.holdoutAbove > 0 && cases > options.holdoutAbove;
    return holdsOut ? say("{} chose {}: no larger tree did clearly better on cases held out.", method, size)
                    : say("{} chose {}: no larger tree did clearly better in cross-validation.", method, size);
}

std::string baselineWarning(const NamedModel& named) {
    const Model& model = named.model;
    const bool isUnbuilt = model.treePredicts() && model.tree().size() == 1 && !isAsGrown(named);
    if (isUnbuilt) return {};
    const Figures figures = figuresOf(named);
    const auto isNoBetter = [&](const Confusion& scored) {
        Confusion baseline = Confusion::emptyFor(model.schema());
        baseline.addAll(scored.actualCounts(), figures.baselineAnswer);
        return scored.total() > 0 && scored.cost(model.costs()) >= baseline.cost(model.costs()) * (1 - 1e-9);
    };
    const bool failsUnseen = figures.source != Unseen::None && !figures.predatesEdits && isNoBetter(figures.unseen);
    if (!failsUnseen && !isNoBetter(figures.training)) return {};
    if (model.predictsNumber()) {
        return failsUnseen ? words("On unseen cases, this does no better than always answering the mean.")
                           : words("Even on its training cases, this does no better than always answering the mean.");
    }
    const std::string answer = oneLine(model.schema().classes()[figures.baselineClass]);
    return failsUnseen ? say("On unseen cases, this does no better than always answering “{}”.", answer)
                       : say("Even on its training cases, this does no better than always answering “{}”.", answer);
}

}  // namespace coppice
