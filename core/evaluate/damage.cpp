#include "core/evaluate/damage.h"

#include <numeric>
#include <random>

#include "core/base/parallel.h"
#include "core/data/column_rows.h"
#include "core/data/partial.h"

namespace coppice {
namespace {

std::vector<Row> donorsFor(const Attribute& about, const Column& column, const std::vector<Row>& rows) {
    std::vector<Row> donors;
    std::vector<bool> isSeen(about.values.size());
    for (const Row row : rows) {
        if (column.isUnknown(row) || (about.isNominal() && isSeen[column.codes()[row]])) continue;
        if (about.isNominal()) isSeen[column.codes()[row]] = true;
        donors.push_back(row);
    }
    return donors;
}

}  // namespace

Damage::Damage(const Table& table, const Cases& cases, std::vector<int> attributes)
    : table_(table), rows_(cases.rows), attributes_(std::move(attributes)) {
    donors_.reserve(attributes_.size());
    for (const int attribute : attributes_)
        donors_.push_back(donorsFor(table.schema()[attribute], table.column(attribute), rows_));
}

Table Damage::withNoise(double chance, std::uint64_t seed) const {
    return spoiled(chance, seed, false);
}

Table Damage::withUnknowns(double chance, std::uint64_t seed) const {
    return spoiled(chance, seed, true);
}

Table Damage::spoiled(double chance, std::uint64_t seed, bool hides) const {
    std::vector<Column> columns = table_.columns();
    parallelFor(attributes_.size(), [&](std::size_t place) {
        const int attribute = attributes_[place];
        const Column& column = table_.column(attribute);
        const std::vector<Row>& donors = donors_[place];
        std::vector<Row> sources(table_.rowCount());
        std::iota(sources.begin(), sources.end(), 0);
        // The standard distributions differ between libraries; the engine's output does not.
        std::mt19937_64 random(seed * 0x9E3779B97F4A7C15U + attribute);
        for (const Row row : rows_) {
            const std::uint64_t bits = random();
            if (static_cast<double>(bits >> 32) >= chance * 0x1p32) continue;
            const bool hasValue = !column.isUnknown(row) || partialAt(column, row) != nullptr;
            if (hides) sources[row] = kUnknownRow;
            if (!hides && hasValue && !donors.empty())
                sources[row] = donors[(bits & 0xFFFFFFFFU) * donors.size() >> 32];
        }
        columns[attribute] = columnAt(table_, attribute, sources);
    });
    return {table_.sharedSchema(), std::move(columns), table_.rowWeights()};
}

}  // namespace coppice
