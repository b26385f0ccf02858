#include "core/evaluate/intervals.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace coppice {
namespace {

constexpr double kNormalQuantile = 1.959963984540054;

struct MeanLoss {
    double mean = 0;
    double cases = 0;              // see effectiveCases()
    std::optional<double> margin;  // half of Student's interval
};

// Each case counts once, with its mean loss over the times that it was tested.
template <typename Loss>
MeanLoss meanLossOf(const Evaluation& evaluation, const Loss& loss) {
    struct Sum {
        double weight = 0;
        double loss = 0;
    };
    const Truth truth(evaluation.table, evaluation.costs);
    std::vector<Sum> ofRow(evaluation.table.rowCount());
    for (const auto& [cases, given, probabilities] : evaluation.answers) {
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const Row row = cases.rows[i];
            ofRow[row].weight += cases.weight(i);
            ofRow[row].loss += cases.weight(i) * loss(truth[row], given[i]);
        }
    }
    Sum all;
    for (const Sum& sum : ofRow) all = {all.weight + sum.weight, all.loss + sum.loss};
    MeanLoss result{all.loss / all.weight};
    double squaredWeights = 0;
    double squaredGaps = 0;
    for (const Sum& sum : ofRow) {
        const double gap = sum.loss - sum.weight * result.mean;
        squaredWeights += sum.weight * sum.weight;
        squaredGaps += gap * gap;
    }
    const double kish = all.weight * all.weight / squaredWeights;
    const auto tested =
        static_cast<double>(std::ranges::count_if(ofRow, [](const Sum& sum) { return sum.weight > 0; }));
    const double inflation = evaluation.scheme ? 1 + tested / evaluation.trainingCases : 1;
    result.cases = kish / inflation;
    if (kish >= 2) {
        const double quantile = boost::math::quantile(boost::math::students_t(kish - 1), 0.975);
        result.margin = quantile * std::sqrt(inflation * squaredGaps * kish / (kish - 1)) / all.weight;
    }
    return result;
}

// Losses are never negative and have a long tail, so the interval is taken on the scale of logarithms.
std::optional<Bounds> skewedBounds(const MeanLoss& loss) {
    if (!loss.margin || *loss.margin <= 0 || loss.mean <= 0) return std::nullopt;
    const double factor = std::exp(*loss.margin / loss.mean);
    return Bounds{loss.mean / factor, loss.mean * factor};
}

}  // namespace

Bounds shareBounds(double share, double cases) {
    const double pull = kNormalQuantile * kNormalQuantile / cases;
    const double middle = (share + pull / 2) / (1 + pull);
    const double margin = std::sqrt(pull * std::max(share * (1 - share), 0.0) + pull * pull / 4) / (1 + pull);
    return {std::max(middle - margin, 0.0), std::min(middle + margin, 1.0)};
}

double effectiveCases(const Evaluation& evaluation) {
    return meanLossOf(evaluation, std::not_equal_to<>()).cases;
}

Measured errorOf(const Evaluation& evaluation) {
    const MeanLoss loss = meanLossOf(evaluation, std::not_equal_to<>());
    return {loss.mean, shareBounds(loss.mean, loss.cases), evaluation.baseline.errors() / evaluation.baseline.total()};
}

Measured costOf(const Evaluation& evaluation) {
    const Costs& costs = evaluation.costs;
    const Truth truth(evaluation.table, costs);
    const MeanLoss loss =
        meanLossOf(evaluation, [&](double actual, double given) { return truth.lossOf(actual, given); });
    Measured cost{loss.mean, skewedBounds(loss), evaluation.baseline.cost(costs) / evaluation.baseline.total()};
    if (!costs.areOfNumbers()) return cost;
    if (cost.interval) cost.interval = Bounds{std::sqrt(cost.interval->low), std::sqrt(cost.interval->high)};
    return {std::sqrt(cost.value), cost.interval, std::sqrt(cost.baseline)};
}

Measured absoluteErrorOf(const Evaluation& evaluation) {
    const MeanLoss loss = meanLossOf(evaluation, [](double actual, double given) { return std::abs(actual - given); });
    const auto ofBaseline = [&](double actual, double) { return std::abs(actual - evaluation.baselineAnswer); };
    return {loss.mean, skewedBounds(loss), meanLossOf(evaluation, ofBaseline).mean};
}

Verdict againstBaseline(const Evaluation& evaluation) {
    const Truth truth(evaluation.table, evaluation.costs);
    const double total = evaluation.confusion.total();
    const double own = evaluation.confusion.cost(evaluation.costs) / total;
    const double baseline = evaluation.baseline.cost(evaluation.costs) / total;
    // A few large numbers make both squared errors large, which blurs their difference but not their ratio.
    const bool isByRatio = evaluation.costs.areOfNumbers() && own > 0 && baseline > 0;
    const MeanLoss saved = meanLossOf(evaluation, [&](double actual, double given) {
        const double ofOwn = truth.lossOf(actual, given);
        const double ofBaseline = truth.lossOf(actual, evaluation.baselineAnswer);
        return isByRatio ? ofBaseline / baseline - ofOwn / own : ofBaseline - ofOwn;
    });
    const double gain = isByRatio ? std::log(baseline / own) : saved.mean;
    if (!saved.margin || std::abs(gain) <= *saved.margin + kCostTie * (isByRatio ? 1 : baseline))
        return Verdict::Unclear;
    return gain > 0 ? Verdict::Better : Verdict::Worse;
}

}  // namespace coppice
