#include "core/evaluate/cross_validation.h"

#include "core/evaluate/scheme.h"

namespace coppice {
namespace {

Estimate pooledOver(const Divisions& divisions, const Table& table, const Method& method, const Job& job) {
    std::vector<Estimate> results(divisions.size());
    const auto judge = [&](int fold, const Division& division, const Model& model) {
        results[fold] = {score(model, table, division.heldOut, job.silent()), static_cast<double>(model.size())};
    };
    learnEach(table, divisions, method, judge, job);

    Estimate pooled{Confusion::emptyFor(table.schema()), 0, divisions.size()};
    for (const Estimate& result : results) {
        pooled.confusion += result.confusion;
        pooled.meanLeaves += result.meanLeaves;
    }
    pooled.meanLeaves /= pooled.folds;
    return pooled;
}

}  // namespace

Estimate crossValidate(const Table& table, const Cases& cases, std::span<const int> foldOfCase, const Method& method,
                       const Job& job) {
    return pooledOver(Divisions(cases, foldOfCase), table, method, job);
}

Estimate crossValidate(const Table& table, const Cases& cases, int folds, const Method& method, const Job& job) {
    return pooledOver(Divisions(table, cases, {.folds = folds, .seed = method.options.seed}), table, method, job);
}

}  // namespace coppice
