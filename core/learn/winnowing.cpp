#include "core/learn/winnowing.h"

#include "core/data/align.h"
#include "core/data/folds.h"
#include "core/model/predict.h"

namespace coppice {
namespace {

Division dealtInTurn(const Table& table, const Cases& cases) {
    std::vector<int> dealt(table.schema().classCount());
    std::vector<int> halves(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) halves[i] = dealt[table.classes()[cases.rows[i]]]++ % 2;
    return divideByFold(cases, halves, 1);
}

double costOn(const Model& model, const Table& table, const Cases& cases) {
    const auto labels = predictLabels(model, table, cases.rows);
    double cost = 0;
    for (std::size_t i = 0; i < cases.size(); ++i)
        cost += cases.weight(i) * model.costs().of(table.classes()[cases.rows[i]], labels[i]);
    return cost;
}

Table withUnknown(const Table& table, int attribute) {
    std::vector<Column> columns = table.columns();
    columns[attribute] = unknownColumn(table.schema()[attribute], table.rowCount());
    return {table.sharedSchema(), std::move(columns)};
}

}  // namespace

std::vector<int> winnowedOut(const Table& table, const Cases& cases, Method method, const Job& job) {
    const Division halves = dealtInTurn(table, cases);
    method.options.winnow = false;
    // The method may be that of an ensemble's member, and each trial is one tree all the same.
    method.options.ensemble = Combining::None;
    Method unpruned = method;
    unpruned.options.prune = Pruning::None;
    const auto tested = learn(table, halves.kept, unpruned, job.step(0, 0.3)).attributesUsed();
    std::ranges::set_difference(table.schema().inputs(), tested, std::back_inserter(method.barred));
    std::vector<int> untested = method.barred;

    const Model model = learn(table, halves.kept, method, job.step(0.3, 0.6));
    const double cost = costOn(model, table, halves.heldOut);
    for (const int attribute : model.attributesUsed()) {
        job.throwIfCancelled();
        if (costOn(model, withUnknown(table, attribute), halves.heldOut) < cost) method.barred.push_back(attribute);
    }
    if (method.barred == untested) return untested;
    const bool doesWorse = costOn(learn(table, halves.kept, method, job.step(0.7, 1)), table, halves.heldOut) > cost;
    return doesWorse ? untested : method.barred;
}

}  // namespace coppice
