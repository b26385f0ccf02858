#include "core/split/tallies.h"

#include "core/split/criteria.h"

namespace coppice {
namespace {

template <typename Measure>
double impurityBy(Counts counts) {
    static const Measure kMeasure;
    double terms = 0;
    for (const double count : counts) terms += kMeasure.term(count);
    return kMeasure.impurity(terms, weightOf(counts));
}

}  // namespace

double Scoring::impurity(Counts some) const {
    return options.criterion == Criterion::Gini ? impurityBy<Gini<double>>(some) : entropyOf(some);
}

void addTo(std::span<double> sum, Counts counts) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += counts[k];
}

double entropyOf(Counts counts) {
    return impurityBy<Entropy<double>>(counts);
}

double splitBits(double branch, double node) {
    return branch > 1e-12 * node ? branch * std::log2(node / branch) : 0;
}

}  // namespace coppice
