#include "core/learn/rules/made_up.h"

#include <array>
#include <random>

#include "core/data/column_rows.h"
#include "core/model/predict.h"

namespace coppice::induction {
namespace {

// Real cases are repeated, not weighted, since cases of one weight are much quicker to count.
constexpr std::size_t kRealCopies = 2;
constexpr std::size_t kMadeUpForEach = 4;
constexpr std::uint64_t kPercentFromMate = 30;

// Row i starts as case i, counting round. From `real` on, it has some cells of another case of its class.
Table crossed(const Table& table, const Cases& cases, std::size_t real, std::size_t count, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const auto classes = table.classes();
    std::vector<std::vector<Row>> ofClass(table.schema().classCount());
    for (const Row row : cases.rows) ofClass[classes[row]].push_back(row);
    std::vector<std::array<Row, 2>> parents(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Row own = cases.rows[i % cases.size()];
        const auto& kin = ofClass[classes[own]];
        parents[i] = {own, i < real ? own : kin[random() % kin.size()]};
    }
    std::vector<Column> columns;
    columns.reserve(table.schema().size());
    std::vector<Row> rows(count);
    for (int attribute = 0; attribute < table.schema().size(); ++attribute) {
        for (std::size_t i = 0; i < count; ++i) rows[i] = parents[i][random() % 100 < kPercentFromMate ? 1 : 0];
        columns.push_back(columnAt(table.column(attribute), table.schema()[attribute], rows));
    }
    return {table.sharedSchema(), std::move(columns)};
}

}  // namespace

Evidence withMadeUpCases(const Table& table, const Cases& cases, std::span<const Model> trees, std::uint64_t seed,
                         const Job& job) {
    constexpr std::size_t kCopies = kRealCopies + kMadeUpForEach;
    const std::size_t real = kRealCopies * cases.size();
    const std::size_t count = kCopies * cases.size();
    const Table mixed = crossed(table, cases, real, count, seed);
    const auto totals = classCounts(table, cases);
    NodeCounts votes(static_cast<int>(count), table.schema().classCount());
    for (const Model& tree : trees) {
        const auto given = predictLabels(tree, mixed, job);
        for (std::size_t i = real; i < count; ++i) {
            if (totals[given[i]] > 0) ++votes[static_cast<int>(i)][given[i]];
        }
    }
    Buffer<Code> labels(count);
    Cases all;
    for (Row row = 0; row < count; ++row) {
        const auto forRow = votes[static_cast<int>(row)];
        forRow[mixed.classes()[row]] += 0.5;  // the parents' class settles a tie, and is all that a real case has
        labels[row] = Costs().cheapest(forRow);
        all.add(row, cases.weight(row % cases.size()) / kCopies);
    }
    std::vector<Column> columns = mixed.columns();
    columns[table.schema().target()] = Column(std::move(labels));
    return {Table(table.sharedSchema(), std::move(columns)), std::move(all)};
}

}  // namespace coppice::induction
