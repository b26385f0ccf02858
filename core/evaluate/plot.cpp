#include "core/evaluate/plot.h"

#include <algorithm>
#include <cmath>

#include "core/base/words.h"

namespace coppice {

ResultTable::Cell Plot::Axis::cellOf(double value) const {
    if (unit == Unit::Share) return percentCell(value);
    return unit == Unit::Whole ? fixedCell(value, value == std::round(value) ? 0 : 1) : roundedCell(value);
}

bool Plot::empty() const {
    return std::ranges::all_of(series, [](const Series& one) { return one.points.empty(); });
}

ResultTable tableOf(const Plot& plot) {
    bool hasLabels = false;
    bool hasRanges = false;
    for (const Plot::Series& series : plot.series) {
        for (const Plot::Point& point : series.points) {
            hasLabels = hasLabels || !point.label.empty();
            hasRanges = hasRanges || point.range.has_value();
        }
    }
    ResultTable table{.title = plot.title, .columns = {words("Series")}};
    if (hasLabels) table.columns.emplace_back(words("Label"));
    table.columns.push_back(plot.x.title);
    if (!plot.hasBars()) table.columns.push_back(plot.y.title);
    if (hasRanges) table.columns.insert(table.columns.end(), {words("Low"), words("High")});

    const Plot::Axis& ranged = plot.hasBars() ? plot.x : plot.y;
    for (const Plot::Series& series : plot.series) {
        const bool isLevel = series.style == Plot::Style::Reference && series.points.size() == 1;
        for (const Plot::Point& point : series.points) {
            auto& row = table.rows.emplace_back();
            row.push_back({series.name});
            if (hasLabels) row.push_back({point.label});
            row.push_back(isLevel ? ResultTable::Cell{} : plot.x.cellOf(point.x));
            if (!plot.hasBars()) row.push_back(plot.y.cellOf(point.y));
            if (point.range) {
                row.push_back(ranged.cellOf(point.range->low));
                row.push_back(ranged.cellOf(point.range->high));
            }
            row.resize(table.columns.size());
        }
    }
    return table;
}

}  // namespace coppice
