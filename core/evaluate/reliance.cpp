#include "core/evaluate/reliance.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "core/base/parallel.h"
#include "core/data/align.h"
#include "core/data/column_rows.h"
#include "core/evaluate/answers.h"
#include "core/model/ensemble.h"

namespace coppice {
namespace {

// The columns that a model does not read are unknown, and shared.
std::vector<Column> columnsAt(const Table& table, std::span<const int> used, std::span<const Row> rows) {
    std::map<AttributeType, Column> blanks;
    std::vector<Column> columns;
    columns.reserve(table.columns().size());
    for (const Attribute& attribute : table.schema().attributes) {
        if (!blanks.contains(attribute.type)) blanks.emplace(attribute.type, unknownColumn(attribute, rows.size()));
        columns.push_back(blanks.at(attribute.type));
    }
    for (const int attribute : used) columns[attribute] = columnAt(table, attribute, rows);
    return columns;
}

// All the models together scramble 20,000 cases for each attribute, or down to 2,000 if that is much work.
std::size_t casesToScramble(const Model& model, std::size_t attributes, int models) {
    const std::size_t trees = model.ensemble() != nullptr ? model.ensemble()->members.size() : 1;
    return std::clamp<std::size_t>(20'000'000 / (attributes * trees), 2000, 20'000) / models + 1;
}

// A few cases are each taken several times, and of many, some are drawn.
Cases aboutSoMany(const Cases& cases, std::size_t wanted, std::mt19937_64& random) {
    const bool isDrawn = cases.size() > wanted;
    Cases taken;
    for (std::size_t i = 0; i < (isDrawn ? wanted : wanted - wanted % cases.size()); ++i) {
        const std::size_t place = (isDrawn ? random() : i) % cases.size();
        taken.add(cases.rows[place], cases.weight(place));
    }
    return taken;
}

}  // namespace

Scrambling scramble(const Model& model, const Table& table, const Cases& cases, const ScramblingPlan& plan,
                    const Job& job) {
    const std::vector<int> used = model.attributesUsed();
    std::mt19937_64 random(plan.seed);
    const Cases taken =
        aboutSoMany(cases, casesToScramble(model, std::max<std::size_t>(used.size(), 1), plan.models), random);
    std::vector<Row> donors(taken.size());
    for (Row& donor : donors) donor = plan.donors[random() % plan.donors.size()];
    std::vector<Row> places(taken.size());
    std::iota(places.begin(), places.end(), 0);

    const Truth truth(table, plan.costs);
    const auto meanLoss = [&](std::vector<Column> columns) {
        const auto given = answersFor(model, Table(table.sharedSchema(), std::move(columns)), places, job);
        double sum = 0;
        for (const Row i : places) sum += taken.weight(i) * truth.lossOf(truth[taken.rows[i]], given[i]);
        return sum / taken.totalWeight();
    };
    const std::vector<Column> own = columnsAt(table, used, taken.rows);
    Scrambling result{cases.totalWeight(), meanLoss(own), std::vector<std::pair<int, double>>(used.size())};
    parallelFor(used.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        std::vector<Column> columns = own;
        columns[used[i]] = columnAt(table, used[i], donors);
        result.rises[i] = {used[i], meanLoss(std::move(columns)) - result.loss};
    });
    return result;
}

std::vector<Reliance> reliancesFrom(std::span<const Scrambling> scramblings, const Costs& costs) {
    std::map<int, Reliance> sums;
    double weight = 0;
    double loss = 0;
    for (const Scrambling& each : scramblings) {
        weight += each.weight;
        loss += each.weight * each.loss;
        for (const auto& [attribute, rise] : each.rises) {
            Reliance& sum = sums[attribute];
            sum = {attribute, sum.rise + each.weight * rise, sum.models + 1};
        }
    }
    std::vector<Reliance> reliances;
    reliances.reserve(sums.size());
    for (auto& [attribute, sum] : sums) {
        sum.rise = costs.areOfNumbers() ? std::sqrt(std::max(loss + sum.rise, 0.0) / weight) - std::sqrt(loss / weight)
                                        : sum.rise / weight;
        reliances.push_back(sum);
    }
    std::ranges::stable_sort(reliances, std::greater(), &Reliance::rise);
    return reliances;
}

}  // namespace coppice
