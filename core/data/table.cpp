#include "core/data/table.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/partial.h"
#include "core/data/value_text.h"
#include "core/data/variants.h"

namespace coppice {

Column::Column(Buffer<double> numbers) {
    const auto cells = std::make_shared<const Buffer<double>>(std::move(numbers));
    numbers_ = *cells;
    owner_ = cells;
}

Column::Column(Buffer<Code> codes) {
    const auto cells = std::make_shared<const Buffer<Code>>(std::move(codes));
    codes_ = *cells;
    owner_ = cells;
}

Column::Column(Sets sets) {
    const auto cells = std::make_shared<const Sets>(std::move(sets));
    sets_ = cells.get();
    owner_ = cells;
}

Column::Column(Buffer<Code> codes, PartialCells partial) : Column(std::move(codes)) {
    partial_ = std::make_shared<const PartialCells>(std::move(partial));
}

Column Column::withoutPartialCells() const {
    Column plain = *this;
    plain.partial_.reset();
    return plain;
}

void Column::Sets::add(std::span<const Code> row) {
    const auto first = items.insert(items.end(), row.begin(), row.end());
    std::sort(first, items.end());
    items.erase(std::unique(first, items.end()), items.end());
    starts.push_back(items.size());
}

std::size_t Column::countUnknown() const {
    if (sets_ != nullptr) return std::ranges::count(sets_->items, kUnknownCode);
    return std::ranges::count(codes_, kUnknownCode) +
           std::ranges::count_if(numbers_, [](double number) { return std::isnan(number); });
}

Table::Table(Schema schema, std::vector<Column> columns, std::optional<Column> rowWeights)
    : Table(std::make_shared<const Schema>(std::move(schema)), std::move(columns), std::move(rowWeights)) {}

Table::Table(std::shared_ptr<const Schema> schema, std::vector<Column> columns, std::optional<Column> rowWeights)
    : schema_(std::move(schema)), columns_(std::move(columns)), rowWeights_(std::move(rowWeights)) {
    bool fits =
        columns_.size() == schema_->attributes.size() && (!rowWeights_ || rowWeights_->numbers().size() == rowCount());
    for (int attribute = 0; fits && attribute < schema_->size(); ++attribute) {
        const Column& cells = columns_[attribute];
        const Attribute& about = (*schema_)[attribute];
        const std::size_t plain = about.isNominal() ? cells.codes().size() : cells.numbers().size();
        fits = about.isSet() ? cells.sets() != nullptr && cells.size() == rowCount() : plain == rowCount();
        hasPartialCells_ = hasPartialCells_ || cells.partialCells() != nullptr;
    }
    if (!fits) throw std::invalid_argument("A table's columns must match its schema and be of one length.");
}

std::span<const double> Table::weights() const {
    if (const auto attribute = schema_->withRole(Role::Weight)) {
        if (schema()[*attribute].type != AttributeType::Numeric) {
            throw Error(say("\"{}\" cannot give the weights: it is not numeric.", schema()[*attribute].name));
        }
        return columns_[*attribute].numbers();
    }
    return rowWeights_ ? rowWeights_->numbers() : std::span<const double>{};
}

Table Table::endingIn(Variants variants) const {
    Table spread = *this;
    spread.variants_ = std::make_shared<const Variants>(std::move(variants));
    return spread;
}

const Table& Table::whole() const {
    return variants_ ? variants_->whole : *this;
}

Row Table::wholeRow(Row row) const {
    const Row rows = whole().rowCount();
    return row < rows || !variants_ ? row : variants_->origins[row - rows];
}

std::string Table::text(Row row, int attribute) const {
    const Column& cells = columns_[attribute];
    const Attribute& about = schema()[attribute];
    if (const PartialValue* partial = partialAt(cells, row)) return partialText(*partial, about);
    if (cells.isUnknown(row)) return {};
    if (about.isNumber()) return valueText(about.type, cells.numbers()[row]);
    if (about.isNominal()) return about.values[cells.codes()[row]];
    std::string list;
    for (const Code item : cells.items(row)) (list += about.values[item]) += about.separator;
    if (!list.empty()) list.pop_back();
    return list;
}

}  // namespace coppice
