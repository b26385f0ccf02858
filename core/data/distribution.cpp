#include "core/data/distribution.h"

#include <algorithm>
#include "core/data/counts.h"
#include "core/data/targets.h"

namespace coppice {
namespace {

using Bar = Distribution::Bar;

// The bounds of at most `most` ranges, 1, 2 or 5 times a power of ten wide, in units such as days.
std::vector<double> roundBounds(double least, double greatest, int most, double unit, bool areWhole) {
    double rough = (greatest / most - least / most) / unit;
    if (areWhole || rough == 0) rough = std::max(rough, 1.0);
    constexpr int kExactPowers = 22;
    for (auto power = static_cast<int>(std::floor(std::log10(rough))); std::abs(power) <= kExactPowers; ++power) {
        const double scale = std::pow(10.0, std::abs(power));
        for (const double step : {1.0, 2.0, 5.0}) {
            // Dividing by a power of ten, not multiplying by its inverse, gives the double nearest to the decimal.
            const auto bound = [&](double index) {
                return unit * (power < 0 ? index * step / scale : index * step * scale);
            };
            double first = std::floor(least / bound(1));
            if (bound(first) >= least) --first;
            std::vector<double> bounds{bound(first)};
            while (bounds.back() < greatest && std::ssize(bounds) <= most) bounds.push_back(bound(++first));
            const bool rise = std::ranges::adjacent_find(bounds, std::greater_equal{}) == bounds.end();
            if (rise && bounds.front() < least && bounds.back() >= greatest) return bounds;
        }
    }
    return {std::nextafter(least, -HUGE_VAL), greatest};
}

// The same on a clock's round steps.
std::vector<double> clockBounds(double least, double greatest, int most) {
    std::vector<double> bounds;
    for (const double minutes : {1 / 60.0, 1 / 12.0, 0.25, 1.0, 5.0, 15.0, 30.0, 60.0, 120.0, 360.0, 1440.0}) {
        const double step = std::round(60 * minutes);
        // The first bar holds midnight too, as there is no time before it.
        bounds = {std::max(std::ceil(least / step) - 1, 0.0) * step};
        while (bounds.size() < 2 || (bounds.back() < greatest && std::ssize(bounds) <= most))
            bounds.push_back(bounds.back() + step);
        if (bounds.back() >= greatest) break;
    }
    return bounds;
}

std::vector<double> boundsFor(std::span<const double> numbers, const Cases& cases, AttributeType type, int most,
                              bool& areWhole) {
    constexpr double kDay = 86'400;
    double least = HUGE_VAL;
    double greatest = -HUGE_VAL;
    areWhole = true;
    for (const Row row : cases.rows) {
        if (!std::isfinite(numbers[row])) continue;
        least = std::min(least, numbers[row]);
        greatest = std::max(greatest, numbers[row]);
        areWhole = areWhole && numbers[row] == std::floor(numbers[row]);
    }
    if (least > greatest) least = greatest = 0;
    if (type == AttributeType::Time) return clockBounds(least, greatest, most);
    const bool inDays = type == AttributeType::Date && greatest - least >= 2 * kDay;
    return roundBounds(least, greatest, most, inDays ? kDay : 1, areWhole);
}

void countRanges(Distribution& result, const Table& table, const Cases& cases, int attribute, int most) {
    const auto numbers = table.column(attribute).numbers();
    const Targets targets(table);
    const auto bounds = boundsFor(numbers, cases, table.schema()[attribute].type, most, result.areWhole);
    for (std::size_t i = 1; i < bounds.size(); ++i)
        result.bars.push_back({bounds[i - 1], bounds[i], kUnknownCode, result.unknown});
    const auto cuts = std::span(bounds).subspan(1, bounds.size() - 2);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const double number = numbers[cases.rows[i]];
        const auto passed = std::ranges::count_if(cuts, [&](double cut) { return number > cut; });
        targets.add(std::isnan(number) ? result.unknown : result.bars[passed].counts, cases.rows[i], cases.weight(i));
    }
}

void countValues(Distribution& result, const Table& table, const Cases& cases, int attribute) {
    const Column& cells = table.column(attribute);
    const Targets targets(table);
    std::vector<std::vector<double>> ofCode(table.schema()[attribute].values.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Row row = cases.rows[i];
        for (const Code code : cells.sets() != nullptr ? cells.items(row) : cells.codes().subspan(row, 1)) {
            auto& counts = code == kUnknownCode ? result.unknown : ofCode[code];
            counts.resize(result.unknown.size());
            targets.add(counts, row, cases.weight(i));
        }
    }
    for (Code code = 0; code < std::ssize(ofCode); ++code) {
        if (!ofCode[code].empty()) result.bars.push_back({.value = code, .counts = std::move(ofCode[code])});
    }
    std::ranges::stable_sort(result.bars, std::greater{}, [](const Bar& bar) { return weightOf(bar.counts); });
}

}  // namespace

Distribution distributionOf(const Table& table, const Cases& cases, int attribute, int mostRanges) {
    Distribution result{.unknown = std::vector<double>(countsWidth(table.schema()))};
    if (table.schema().predictsNumber()) result.targets = momentsOf(table.targetNumbers(), cases.rows, cases.weights);
    if (!table.schema()[attribute].isNumber()) {
        countValues(result, table, cases, attribute);
    } else {
        countRanges(result, table, cases, attribute, std::max(mostRanges, 2));
    }
    return result;
}

}  // namespace coppice
