#include "core/model/predict.h"

#include <numeric>

#include "core/base/parallel.h"
#include "core/model/mixing.h"
#include "core/model/null_leaves.h"
#include "core/model/router.h"
#include "core/model/rule_index.h"
#include "core/model/voting.h"

namespace coppice {
namespace {

constexpr std::size_t kRowsPerTask = 4096;

std::vector<double> mixed(const Model& model, std::span<const LeafShare> leaves,
                          std::vector<double> (Model::*ofLeaf)(int) const) {
    std::vector<double> sum(model.tree().counts().width());
    for (const LeafShare& leaf : leaves) {
        const std::vector<double> part = (model.*ofLeaf)(leaf.place);
        for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += leaf.share * part[k];
    }
    return sum;
}

Code labelOf(const Model& model, std::span<const LeafShare> leaves) {
    return leaves.size() == 1 ? model.label(leaves[0].place) : model.costs().cheapest(mixedVotes(model, leaves));
}

double numberOf(const Model& model, std::span<const LeafShare> leaves) {
    if (leaves.size() == 1) return model.answer(leaves[0].place);
    double sum = 0;
    for (const LeafShare& leaf : leaves) sum += leaf.share * model.answer(leaf.place);
    return sum;
}

template <typename Answer>
std::vector<Answer> answersOfTree(const Model& model, const Table& table, std::span<const Row> rows, const Job& job,
                                  const auto& ofLeaf, const auto& ofLeaves) {
    const Router router(model.tree(), table);
    std::vector<Answer> answers(rows.size());
    parallelFor((rows.size() + kRowsPerTask - 1) / kRowsPerTask, [&](std::size_t task) {
        job.throwIfCancelled();
        const std::size_t first = task * kRowsPerTask;
        std::vector<int> places(std::min(kRowsPerTask, rows.size() - first));
        router.descend(rows.subspan(first, places.size()), places);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const int place = places[i];
            answers[first + i] = router.isLeaf(place)
                                     ? ofLeaf(place)
                                     : ofLeaves(model, leavesReached(model.tree(), table, rows[first + i], place));
        }
    });
    return answers;
}

Buffer<Row> everyRow(const Table& table) {
    Buffer<Row> rows(table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

}  // namespace

std::vector<double> mixedVotes(const Model& model, std::span<const LeafShare> leaves) {
    return mixed(model, leaves, &Model::votes);
}

Prediction predict(const Model& model, const Table& table, Row row) {
    if (needsMixing(table)) return mixedPrediction(model, table, row);
    if (const Ensemble* ensemble = model.ensemble()) {
        std::vector<double> votes = ensemble->votes(table, row);
        return {model.costs().cheapest(votes), std::move(votes)};
    }
    if (const RuleSet* rules = model.rules()) {
        const int place = rules->placeFor(table, row);
        return {rules->label(place), rules->probabilities(place)};
    }
    const auto leaves = leavesReached(model.tree(), table, row);
    if (model.predictsNumber()) return {.number = numberOf(model, leaves)};
    return {labelOf(model, leaves), mixed(model, leaves, &Model::probabilities), kUnknownNumber,
            refuses(model, table, row)};
}

std::vector<Code> predictLabels(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    if (needsMixing(table)) return mixedLabels(model, table, rows, job);
    if (model.ensemble() != nullptr) return votedLabels(model, table, rows, job);
    if (const RuleSet* rules = model.rules()) {
        std::vector<Code> labels = RuleIndex(*rules).placesFor(table, rows, job);
        for (Code& label : labels) label = rules->label(label);
        return labels;
    }
    model.schema().classTarget();  // throws for a target of numbers
    return answersOfTree<Code>(model, table, rows, job, [&](int leaf) { return model.label(leaf); }, labelOf);
}

std::vector<double> predictNumbers(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    if (needsMixing(table)) return mixedNumbers(model, table, rows, job);
    std::vector<double> numbers(model.tree().size());
    for (int place = 0; place < model.tree().size(); ++place) numbers[place] = model.answer(place);
    return answersOfTree<double>(model, table, rows, job, [&](int leaf) { return numbers[leaf]; }, numberOf);
}

std::vector<double> predictNumbers(const Model& model, const Table& table, const Job& job) {
    return predictNumbers(model, table, everyRow(table), job);
}

std::vector<Code> predictLabels(const Model& model, const Table& table, const Job& job) {
    return predictLabels(model, table, everyRow(table), job);
}

}  // namespace coppice
