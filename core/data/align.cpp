#include "core/data/align.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/data/partial.h"
#include "core/data/value_text.h"

namespace coppice {
namespace {

constexpr std::size_t kFewClasses = 20;
// More than a few are still classes if each has several rows.
constexpr std::size_t kMostNumberedClasses = 100;
constexpr std::size_t kRowsPerClass = 10;

std::vector<std::string> respelt(std::vector<std::string> values, const Attribute& wanted) {
    for (const auto& [spelling, value] : wanted.merged) std::ranges::replace(values, spelling, value);
    return values;
}

}  // namespace

Column recoded(const Column& column, std::span<const std::string> from, std::span<const std::string> to) {
    if (std::ranges::equal(from, to)) return column;
    std::unordered_map<std::string_view, Code> codeOf;
    for (Code code = 0; code < std::ssize(to); ++code) codeOf.emplace(to[code], code);
    std::vector<Code> newCodes{kUnknownCode};
    for (const std::string& value : from) {
        const auto found = codeOf.find(value);
        newCodes.push_back(found == codeOf.end() ? kUnknownCode : found->second);
    }
    if (column.sets() == nullptr) {
        Buffer<Code> codes(column.size());
        std::ranges::transform(column.codes(), codes.begin(), [&](Code code) { return newCodes[code + 1]; });
        if (column.partialCells() == nullptr) return Column(std::move(codes));
        PartialCells cells = *column.partialCells();
        for (PartialValue& partial : cells.kinds) {
            for (Mass& mass : partial) {
                for (Code& value : mass.values) value = newCodes[value + 1];
            }
        }
        return {std::move(codes), std::move(cells)};
    }
    Column::Sets sets;
    std::vector<Code> items;
    for (Row row = 0; row < column.size(); ++row) {
        items.clear();
        for (const Code item : column.items(row)) {
            if (item == kUnknownCode || newCodes[item + 1] != kUnknownCode) items.push_back(newCodes[item + 1]);
        }
        sets.add(items);
    }
    return Column(std::move(sets));
}

Column unknownColumn(const Attribute& attribute, std::size_t rows) {
    if (attribute.isNumber()) return Column(Buffer<double>(rows, kUnknownNumber));
    if (attribute.isNominal()) return Column(Buffer<Code>(rows, kUnknownCode));
    Column::Sets sets{Buffer<std::size_t>(rows + 1), Buffer<Code>(rows, kUnknownCode)};
    std::iota(sets.starts.begin(), sets.starts.end(), 0);
    return Column(std::move(sets));
}

Table alignedTo(const Table& table, const std::shared_ptr<const Schema>& schema) {
    if (table.sharedSchema() == schema) return table;
    std::unordered_map<std::string_view, int> placeOf;
    for (int place = 0; place < table.schema().size(); ++place) placeOf.emplace(table.schema()[place].name, place);

    std::vector<Column> columns;
    for (const Attribute& wanted : schema->attributes) {
        const auto found = placeOf.find(wanted.name);
        const Attribute* had = found == placeOf.end() ? nullptr : &table.schema()[found->second];
        if (had == nullptr || (had->type != wanted.type && !(had->isNominal() && wanted.isNominal()))) {
            columns.push_back(unknownColumn(wanted, table.rowCount()));
        } else {
            columns.push_back(recoded(table.column(found->second), respelt(had->values, wanted), wanted.values));
        }
    }
    return {schema, std::move(columns), table.rowWeights()};
}

void makeClassesIfFew(Attribute& attribute, Column& column) {
    if (attribute.type != AttributeType::Numeric) return;
    const std::size_t most = std::clamp(column.size() / kRowsPerClass, kFewClasses, kMostNumberedClasses);
    std::unordered_map<double, Code> codeOf;
    std::vector<std::string> values;
    Buffer<Code> codes(column.size(), kUnknownCode);
    for (std::size_t row = 0; row < codes.size(); ++row) {
        const double number = column.numbers()[row];
        if (std::isnan(number)) continue;
        const auto [entry, isNew] = codeOf.try_emplace(number, static_cast<Code>(values.size()));
        if (isNew && (values.size() == most || number != std::floor(number) || std::isinf(number))) return;
        if (isNew) values.push_back(numberText(number));
        codes[row] = entry->second;
    }
    attribute.type = AttributeType::Nominal;
    attribute.unit.clear();
    attribute.values = std::move(values);
    column = Column(std::move(codes));
}

}  // namespace coppice
