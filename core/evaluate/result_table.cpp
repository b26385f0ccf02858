#include "core/evaluate/result_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice {

bool ResultTable::holdsNumbers(std::size_t column) const {
    return std::ranges::any_of(rows, [&](const std::vector<Cell>& row) { return row[column].number.has_value(); });
}

ResultTable::Cell fixedCell(double number, int decimals) {
    return {fmt::format("{:.{}f}", number, decimals), number};
}

ResultTable::Cell percentCell(double share) {
    return {fmt::format("{:.1f}%", std::abs(share) < 0.0005 ? 0 : 100 * share), share};
}

ResultTable::Cell roundedCell(double number) {
    const bool isLong = std::abs(number) >= 1000 && std::abs(number) < 1e12;
    return isLong ? fixedCell(number, 0) : ResultTable::Cell{fmt::format("{:.4g}", number), number};
}

}  // namespace coppice
