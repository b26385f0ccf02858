#include "core/project/figures.h"

#include <fmt/core.h>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/value_text.h"
#include "core/model/answer_wording.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"
#include "core/project/hierarchy_study.h"

namespace coppice {
namespace {

double costPerCase(const Confusion& confusion, const Costs& costs) {
    return confusion.total() > 0 ? confusion.cost(costs) / confusion.total() : 0;
}

std::string withCaveat(const std::string& score, bool mayFlatter) {
    return mayFlatter ? say("{}, some cases perhaps seen", score) : score;
}

std::string unseenText(const Figures& figures, const Costs& costs) {
    std::string score = scoreText(figures.unseen, costs);
    if (figures.isApproximate) score = say("about {}", score);
    switch (figures.source) {
    case Unseen::Validation:
        return withCaveat(say("validation {}", score), figures.mayFlatter);
    case Unseen::CrossValidation:
        return withCaveat(
            figures.predatesEdits ? say("cross-validated {} before edits", score) : say("cross-validated {}", score),
            figures.mayFlatter);
    case Unseen::ValidationBeforeRefit:
        return say("validation {} before using all cases", score);
    case Unseen::None:
        break;
    }
    return say("training {}, not tried on unseen cases", scoreText(figures.training, costs));
}

std::string_view signOf(double change) {
    return change < 0 ? "−" : "+";
}

}  // namespace

Figures figuresOf(const NamedModel& named) {
    const Model& model = named.model;
    const auto& exact = named.exactScores;
    Figures figures;
    figures.leaves = model.treePredicts() ? model.tree().leafCount() : model.size();
    figures.training = exact ? exact->training : scoreCounts(model, model.grown().counts());
    if (named.validationCounts) {
        figures.source = Unseen::Validation;
        figures.unseen = exact ? exact->validation : scoreCounts(model, *named.validationCounts);
        figures.mayFlatter = named.splitsPredateSample || hasSeenThroughHierarchy(named);
        figures.isApproximate = lacksExactScores(named);
    } else if (named.estimate) {
        figures.source = named.estimate->folds > 0 ? Unseen::CrossValidation : Unseen::ValidationBeforeRefit;
        figures.unseen = named.estimate->confusion;
        figures.predatesEdits = named.editedSinceEstimate;
        figures.mayFlatter = hasSeenThroughHierarchy(named);
    }
    figures.baselineClass = model.costs().cheapest(model.tree().counts(kRoot));
    const Confusion& scored = figures.source == Unseen::None ? figures.training : figures.unseen;
    figures.baselineAnswer = model.costs().bestAnswer(model.tree().counts(kRoot));
    figures.baseline = Confusion::emptyFor(model.schema());
    figures.baseline.addAll(scored.actualCounts(), figures.baselineAnswer);
    return figures;
}

std::string explainedText(const Fit& fit) {
    const auto explained = fit.explained();
    // 1.00 is kept for no error at all.
    if (!explained) return "–";
    return fmt::format("{:.2f}", fit.squaredError > 0 ? std::min(std::round(*explained * 100) / 100 + 0.0, 0.99) : 1);
}

std::string scoreText(const Confusion& confusion, const Costs& costs) {
    if (const auto& fit = confusion.fit())
        return say("RMSE {}, R² {}", roundedText(fit->rootMeanSquare()), explainedText(*fit));
    const std::string score = costs.isUniform() ? fmt::format("{:.1f}%", 100 * confusion.accuracy())
                                                : say("cost {:.3f} a case", costPerCase(confusion, costs));
    return confusion.refused() > 0 ? say("{} ({} refused)", score, countText(confusion.refused())) : score;
}

std::vector<std::string> statusTexts(const NamedModel& named) {
    const Figures figures = figuresOf(named);
    const Costs& costs = named.model.costs();
    if (const auto& fit = figures.baseline.fit()) {
        return {sizeText(named.model), unseenText(figures, costs),
                say("always the mean: RMSE {}", roundedText(fit->rootMeanSquare()))};
    }
    return {sizeText(named.model), unseenText(figures, costs),
            say("always “{}” {}", oneLine(named.model.schema().classes()[figures.baselineClass]),
                scoreText(figures.baseline, costs))};
}

std::string changeText(const NamedModel& before, const NamedModel& after) {
    const Figures from = figuresOf(before);
    const Figures to = figuresOf(after);
    std::string text;
    const bool hasRules = after.model.rules() != nullptr;
    if (const int more = to.leaves - from.leaves; more != 0 && hasRules == (before.model.rules() != nullptr)) {
        text = fmt::format(
            "{}{}", signOf(more),
            hasRules ? counted(std::abs(more), "rule", "rules") : counted(std::abs(more), "leaf", "leaves"));
    }
    const Costs& costs = after.model.costs();
    const bool comparable = from.source == Unseen::Validation && to.source == Unseen::Validation &&
                            before.model.costs() == costs && from.unseen.classCount() == to.unseen.classCount();
    if (comparable && costs.areOfNumbers()) {
        const double earlier = from.unseen.fit()->rootMeanSquare();
        const double rise = to.unseen.fit()->rootMeanSquare() - earlier;
        if (std::abs(rise) <= 1e-5 * earlier) return text;
        return text + (text.empty() ? "" : ", ") + say("RMSE {}{}", signOf(rise), roundedText(std::abs(rise)));
    }
    const double cost = comparable ? costPerCase(to.unseen, costs) - costPerCase(from.unseen, costs) : 0;
    if (std::abs(cost) < 0.0005) return text;
    if (!text.empty()) text += ", ";
    return text + (costs.isUniform() ? say("accuracy {}{:.1f} points", signOf(-cost), 100 * std::abs(cost))
                                     : say("cost {}{:.3f} a case", signOf(cost), std::abs(cost)));
}

std::string learnedFromText(const NamedModel& named) {
    const CaseTally& cases = named.cases;
    if (cases.training == cases.total()) return say("Learned from all {}.", counted(cases.total(), "case", "cases"));
    return say("Learned from {} of {} cases; the rest were set aside to check it.", groupedText(cases.training),
               groupedText(cases.total()));
}

Confusion testScore(const NamedModel& named, const Job& job) {
    return score(named.model, named.data().table, named.data().test, job);
}

std::string testText(const NamedModel& named, const Job& job) {
    return withCaveat(say("test {}", scoreText(testScore(named, job), named.model.costs())), named.splitsPredateSample);
}

}  // namespace coppice
