#include "core/evaluate/scorecard.h"

#include "core/base/parallel.h"
#include "core/evaluate/class_curves.h"

namespace coppice {

Scorecard scorecardOf(const Evaluation& evaluation, const Job& job) {
    Scorecard card{.verdict = againstBaseline(evaluation)};
    if (evaluation.costs.areOfNumbers()) {
        card.cost = costOf(evaluation);
        card.absoluteError = absoluteErrorOf(evaluation);
        return card;
    }
    card.error = errorOf(evaluation);
    card.cost = evaluation.costs.isUniform() ? card.error : costOf(evaluation);
    card.kappa = kappa(evaluation.confusion);
    card.classes = classScores(evaluation.confusion);
    card.mean = meanOverClasses(card.classes);
    card.areas.resize(card.classes.size());
    parallelFor(card.classes.size(), [&](std::size_t label) {
        job.throwIfCancelled();
        if (card.classes[label].cases > 0) card.areas[label] = areaUnderRoc(evaluation, static_cast<Code>(label));
    });
    Moments areas;
    for (const auto& area : card.areas) {
        if (area) areas.add(*area, 1);
    }
    if (areas.weight > 0) card.meanArea = areas.mean();
    return card;
}

}  // namespace coppice
