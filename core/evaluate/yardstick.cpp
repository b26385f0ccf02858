#include "core/evaluate/yardstick.h"

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/data/class_costs.h"
#include "core/data/count_text.h"
#include "core/evaluate/scores.h"
#include "core/evaluate/t_test.h"

namespace coppice {

Yardstick::Yardstick(const Schema& schema, const Method& method)
    : costs_(costsFor(method.costs, schema, method.options.classShare)) {
    if (!costs_.isUniform()) kind_ = Kind::Cost;
    if (schema.predictsNumber()) kind_ = Kind::Rmse;
}

DivisionScore Yardstick::trialOf(const Model& model, const Table& table, const Cases& tested, const Job& job) const {
    const Confusion scored = score(model, table, tested, job.silent());
    return {scored.total(), scored.errors(), scored.cost(costs_), model.size()};
}

DivisionScore Yardstick::guessOn(const Table& table, const Division& division) const {
    Confusion scored = Confusion::emptyFor(table.schema());
    scored.addAll(classCounts(table, division.heldOut), costs_.bestAnswer(classCounts(table, division.kept)));
    return {scored.total(), scored.errors(), scored.cost(costs_), 1};
}

Level Yardstick::levelOf(std::span<const DivisionScore> trials, double testToTraining) const {
    DivisionScore pooled;
    double sizes = 0;
    std::vector<double> each;
    each.reserve(trials.size());
    for (const DivisionScore& trial : trials) {
        pooled.weight += trial.weight;
        pooled.cost += trial.cost;
        sizes += trial.size;
        each.push_back(meanCost(trial));
    }
    const auto shown = [&](double cost) {
        if (kind_ == Kind::Error) return std::clamp(cost, 0.0, 1.0);
        return kind_ == Kind::Rmse ? std::sqrt(std::max(cost, 0.0)) : std::max(cost, 0.0);
    };
    const double mean = meanCost(pooled);
    Level level{shown(mean), {}, sizes / static_cast<double>(trials.size())};
    if (const auto error = resampledMean(each, testToTraining).standardError)
        level.range = {shown(mean - *error), shown(mean + *error)};
    return level;
}

Plot::Axis Yardstick::axis() const {
    if (kind_ == Kind::Error) return {words("Error"), Plot::Unit::Share};
    return {kind_ == Kind::Cost ? words("Mean cost") : words("RMSE")};
}

std::string basisText(const Scheme& scheme, std::size_t cases) {
    return say("{}, on {} cases", schemeText(scheme), groupedText(cases));
}

std::string Yardstick::guessText() const {
    if (kind_ == Kind::Rmse) return words("guessing the mean");
    return kind_ == Kind::Cost ? words("guessing the cheapest class") : words("guessing the commonest class");
}

}  // namespace coppice
