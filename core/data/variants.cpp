#include "core/data/variants.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/column_rows.h"
#include "core/data/partial.h"

namespace coppice {
namespace {

constexpr std::size_t kMostVariantCells = 200'000'000;

// Lists variants, each as the row that it comes from and its codes in the varied attributes.
class VariantList {
public:
    VariantList(const Table& table, std::span<const int> attributes)
        : table_(table), attributes_(attributes), codes_(attributes.size()) {}

    void addAsItIs(Row row) {
        for (std::size_t i = 0; i < attributes_.size(); ++i)
            codes_[i].push_back(table_.column(attributes_[i]).codes()[row]);
        origins.push_back(row);
        shares.push_back(1);
    }

    void addVariantsOf(Row row) {
        std::vector<const std::vector<ValueShare>*> choices(attributes_.size());
        std::size_t count = 1;
        for (std::size_t i = 0; i < attributes_.size(); ++i) {
            choices[i] = choicesAt(attributes_[i], row);
            if (choices[i] != nullptr) count *= choices[i]->size();
            if (count > kMostVariantsOfCase)
                throw Error(
                    words("A case's partial values allow over 4,096 combinations. Leave some of them unknown."));
        }
        cells_ += count * table_.columns().size();
        if (cells_ > kMostVariantCells)
            throw Error(words("The combinations of the partial values would fill over 200 million cells."));
        for (std::size_t variant = 0; variant < count; ++variant) {
            addAsItIs(row);
            for (std::size_t i = 0, rest = variant; i < choices.size(); ++i) {
                if (choices[i] == nullptr) continue;
                const auto [value, share] = (*choices[i])[rest % choices[i]->size()];
                rest /= choices[i]->size();
                codes_[i].back() = value;
                shares.back() *= share;
            }
        }
    }

    std::vector<Column> columns() const {
        std::vector<Column> all;
        all.reserve(table_.columns().size());
        for (int attribute = 0; attribute < table_.schema().size(); ++attribute) {
            const auto varied = std::ranges::find(attributes_, attribute);
            all.push_back(varied != attributes_.end()
                              ? Column(codes_[varied - attributes_.begin()])
                              : columnAt(table_.column(attribute), table_.schema()[attribute], origins));
        }
        return all;
    }

    std::vector<Row> origins;
    std::vector<double> shares;

private:
    const std::vector<ValueShare>* choicesAt(int attribute, Row row) {
        const PartialValue* partial = partialAt(table_.column(attribute), row);
        if (partial == nullptr) return nullptr;
        const auto [entry, isNew] = choices_.try_emplace({attribute, partial});
        if (isNew) entry->second = sharesOf(*partial, table_.schema()[attribute]);
        return &entry->second;
    }

    const Table& table_;
    std::span<const int> attributes_;
    std::vector<Buffer<Code>> codes_;
    std::map<std::pair<int, const PartialValue*>, std::vector<ValueShare>> choices_;
    std::size_t cells_ = 0;
};

}  // namespace

VariantTable variantsOf(const Table& table, std::span<const Row> rows, std::span<const int> attributes) {
    VariantList list(table, attributes);
    for (const Row row : rows) list.addVariantsOf(row);
    Table varied(table.sharedSchema(), list.columns());
    return {std::move(varied), std::move(list.origins), std::move(list.shares)};
}

Table withVariants(const Table& table) {
    const std::vector<int> attributes = partialAmong(table.schema().inputs(), table);
    if (attributes.empty()) return table;
    const Row rows = table.rowCount();
    VariantList list(table, attributes);
    for (Row row = 0; row < rows; ++row) list.addAsItIs(row);
    for (Row row = 0; row < rows; ++row) {
        const auto isPartial = [&](int attribute) { return partialAt(table.column(attribute), row) != nullptr; };
        if (std::ranges::none_of(attributes, isPartial)) continue;
        list.shares[row] = 0;
        list.addVariantsOf(row);
    }

    Buffer<double> weights(list.shares.begin(), list.shares.end());
    const auto own = table.weights();
    for (std::size_t i = 0; i < weights.size() && !own.empty(); ++i) weights[i] *= own[list.origins[i]];
    std::vector<Column> columns = list.columns();
    std::optional<Column> rowWeights(std::move(weights));
    if (const auto holder = table.schema().withRole(Role::Weight)) columns[*holder] = *std::exchange(rowWeights, {});

    Variants variants{table};
    variants.origins.assign(list.origins.begin() + rows, list.origins.end());
    variants.shares.assign(list.shares.begin() + rows, list.shares.end());
    return Table(table.sharedSchema(), std::move(columns), std::move(rowWeights)).endingIn(std::move(variants));
}

Table withVariantsAlone(const Table& spread) {
    if (spread.variants() == nullptr) return spread;
    Variants variants = *spread.variants();
    variants.standAlone = true;
    return spread.endingIn(std::move(variants));
}

Cases amongVariants(const Table& spread, Cases cases) {
    const Variants* variants = spread.variants();
    if (variants == nullptr) return cases;
    Cases plain;
    Cases varied;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto own = std::ranges::equal_range(variants->origins, cases.rows[i]);
        if (own.empty()) plain.add(cases.rows[i], cases.weight(i));
        for (auto place = own.begin() - variants->origins.begin(); place < own.end() - variants->origins.begin();
             ++place)
            varied.add(variants->whole.rowCount() + static_cast<Row>(place), cases.weight(i) * variants->shares[place]);
    }
    for (std::size_t i = 0; i < varied.size(); ++i) plain.add(varied.rows[i], varied.weight(i));
    return plain;
}

Cases wholeCases(const Table& spread, const Cases& cases) {
    if (spread.variants() == nullptr) return cases;
    std::vector<double> weights(spread.whole().rowCount());
    for (std::size_t i = 0; i < cases.size(); ++i) weights[spread.wholeRow(cases.rows[i])] += cases.weight(i);
    Cases whole;
    for (Row row = 0; row < weights.size(); ++row) {
        if (weights[row] > 0) whole.add(row, weights[row]);
    }
    return whole;
}

}  // namespace coppice
