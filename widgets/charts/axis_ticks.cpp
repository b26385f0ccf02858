#include "widgets/charts/axis_ticks.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "core/data/value_text.h"
#include "widgets/charts/chart_parts.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr double kSecondsInDay = 86'400;
constexpr double kSecondsInMonth = 30.436875 * kSecondsInDay;

double clockStep(double least) {
    constexpr std::array<double, 13> kSteps{1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10'800, 21'600, 43'200};
    if (least < kSteps.front()) return roundStep(least);
    const auto* const step = std::ranges::lower_bound(kSteps, least);
    return step != kSteps.end() ? *step : kSecondsInDay * roundStep(std::max(least / kSecondsInDay, 1.0));
}

std::vector<AxisTick> monthTicks(double from, double to, double leastMonths) {
    using namespace std::chrono;
    int step = 12 * static_cast<int>(roundStep(std::max(leastMonths / 12, 1.0)));
    for (const int shorter : {6, 3, 2, 1}) step = shorter >= leastMonths ? shorter : step;
    const year_month_day first(sys_days(days(static_cast<int>(std::floor(from / kSecondsInDay)))));
    const int firstYear = static_cast<int>(first.year());
    std::vector<AxisTick> ticks;
    for (year_month at = year(firstYear - firstYear % std::max(step / 12, 1)) / January;; at += months(step)) {
        const double value = kSecondsInDay * static_cast<double>(sys_days(at / 1).time_since_epoch().count());
        if (value > to) return ticks;
        if (value >= from) ticks.push_back({value, toQString(dateText(value)).chopped(step < 12 ? 3 : 6)});
    }
}

}  // namespace

std::vector<AxisTick> axisTicks(AttributeType type, double from, double to, int most) {
    const double least = (to - from) / std::max(most, 2);
    if (type == AttributeType::Date && least > 20 * kSecondsInDay) return monthTicks(from, to, least / kSecondsInMonth);
    const bool isNumeric = type == AttributeType::Numeric;
    const double step = isNumeric ? roundStep(least) : clockStep(least);
    const double first = std::ceil(from / step);
    std::vector<AxisTick> ticks;
    for (int tick = 0; tick <= most + 2; ++tick) {
        // Fifteen digits drop the error of the product, and adding zero the sign of a zero.
        const double value = QString::number((first + tick) * step + 0.0, 'g', 15).toDouble();
        if (value > to) break;
        if (type == AttributeType::Time && (value < 0 || value >= kSecondsInDay)) continue;
        ticks.push_back({value, toQString(valueText(type, value))});
    }
    return ticks;
}

}  // namespace coppice
