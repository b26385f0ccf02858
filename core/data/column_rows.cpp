#include "core/data/column_rows.h"

#include <algorithm>

#include "core/data/partial.h"

namespace coppice {
namespace {

template <typename Cell>
Buffer<Cell> cellsAt(std::span<const Cell> cells, std::span<const Row> rows, Cell unknown) {
    Buffer<Cell> copy(rows.size());
    std::ranges::transform(rows, copy.begin(), [&](Row row) { return row == kUnknownRow ? unknown : cells[row]; });
    return copy;
}

}  // namespace

Column columnAt(const Column& column, const Attribute& about, std::span<const Row> rows) {
    if (about.isNumber()) return Column(cellsAt(column.numbers(), rows, kUnknownNumber));
    if (about.isNominal()) return Column(cellsAt(column.codes(), rows, kUnknownCode));
    Column::Sets sets;
    for (const Row row : rows)
        sets.add(row == kUnknownRow ? std::span<const Code>(&kUnknownCode, 1) : column.items(row));
    return Column(std::move(sets));
}

Column columnAt(const Table& table, int attribute, std::span<const Row> rows) {
    const Column& column = table.column(attribute);
    const PartialCells* partial = column.partialCells();
    if (partial == nullptr) return columnAt(column, table.schema()[attribute], rows);
    PartialCells taken;
    taken.kinds = partial->kinds;
    taken.kindOfRow = cellsAt<Code>(partial->kindOfRow, rows, kUnknownCode);
    return {cellsAt(column.codes(), rows, kUnknownCode), std::move(taken)};
}

}  // namespace coppice
