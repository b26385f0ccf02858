#include "widgets/charts/plot_scale.h"

#include <QFontMetricsF>
#include <QLocale>
#include <algorithm>
#include <cmath>
#include <limits>

#include "widgets/charts/chart_parts.h"
#include "widgets/style/theme.h"

namespace coppice {
namespace {

QString tickText(double value, double step, Plot::Unit unit) {
    const double factor = unit == Plot::Unit::Share ? 100 : 1;
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step * factor) - 1e-9)));
    const bool isExtreme = decimals > 6 || std::abs(value) >= 1e12;
    const QString text = isExtreme ? QString::number(value * factor, 'g', 10)
                                   : QLocale(QLocale::English).toString(value * factor, 'f', decimals);
    return unit == Plot::Unit::Share ? text + u'%' : text;
}

}  // namespace

PlotScale::PlotScale(const Plot& plot, Qt::Orientation orientation, double pixels) {
    const bool isAcross = orientation == Qt::Horizontal;
    const Plot::Axis& axis = isAcross ? plot.x : plot.y;
    isLogarithmic_ = axis.isLogarithmic;
    findExtent(plot, isAcross);
    const auto mark = [&](double gap) {
        const double most = std::clamp(pixels / gap, 2.0, 12.0);
        ticks_.clear();
        if (isLogarithmic_) return markByFactors(axis.unit, most);
        markEvenly(axis.unit, most, !isAcross || plot.hasBars());
    };
    mark(isAcross ? 56 : 32);
    if (isAcross && widestTick() > 40) mark(widestTick() + 16);
}

double PlotScale::stretched(double value) const {
    return isLogarithmic_ ? std::log10(value) : value;
}

double PlotScale::widestTick() const {
    const QFontMetricsF metrics(uiFont(11));
    double widest = 0;
    for (const Tick& tick : ticks_) widest = std::max(widest, metrics.horizontalAdvance(tick.text));
    return widest;
}

void PlotScale::findExtent(const Plot& plot, bool isAcross) {
    const Plot::Axis& axis = isAcross ? plot.x : plot.y;
    from_ = std::numeric_limits<double>::infinity();
    to_ = -from_;
    const auto span = [&](double value) {
        if (!std::isfinite(stretched(value))) return;
        from_ = std::min(from_, stretched(value));
        to_ = std::max(to_, stretched(value));
    };

    for (const Plot::Series& series : plot.series) {
        if (isAcross && series.style == Plot::Style::Reference && series.points.size() == 1) continue;

        for (const Plot::Point& point : series.points) {
            span(isAcross ? point.x : point.y);
            if (!point.range || isAcross != plot.hasBars()) continue;
            span(point.range->low);
            span(point.range->high);
        }
    }
    if (plot.hasBars()) span(0);
    if (axis.from) span(*axis.from);
    if (axis.to) span(*axis.to);
    if (from_ > to_) from_ = to_ = 0;

    // Room for dots at the ends, and some length for an axis whose values are all alike.
    const double size = std::max(std::abs(from_), std::abs(to_));
    const bool hasDots = isAcross && !plot.series.empty() && plot.series.front().style == Plot::Style::Dots;
    double margin = hasDots ? (to_ - from_) / 16 : 0;
    if (to_ - from_ <= size * 1e-9) {
        margin = size > 1e-300 ? size / 10 : 1;
        if (axis.unit == Plot::Unit::Whole) margin = std::max(margin, 1.0);
        if (axis.unit == Plot::Unit::Share) margin = 0.05;
        if (isLogarithmic_) margin = 0.4;
    }
    const bool staysAboveZero = from_ >= 0 && !isLogarithmic_ && !hasDots;
    const bool staysWithinAll = axis.unit == Plot::Unit::Share && to_ <= 1 && !hasDots;
    from_ = staysAboveZero ? std::max(from_ - margin, 0.0) : from_ - margin;
    to_ = staysWithinAll ? std::min(to_ + margin, 1.0) : to_ + margin;
}

void PlotScale::markEvenly(Plot::Unit unit, double most, bool endsOnTicks) {
    constexpr double kSlack = 1e-6;
    const double step = roundStep(std::max((to_ - from_) / most, unit == Plot::Unit::Whole ? 1.0 : 0.0));
    if (endsOnTicks) {
        from_ = std::floor(from_ / step + kSlack) * step;
        to_ = std::ceil(to_ / step - kSlack) * step;
    }
    const auto last = static_cast<long long>(std::floor(to_ / step + kSlack));
    for (auto line = static_cast<long long>(std::ceil(from_ / step - kSlack)); line <= last; ++line) {
        const double value = static_cast<double>(line) * step;
        ticks_.push_back({value, tickText(value, step, unit)});
    }
}

void PlotScale::markByFactors(Plot::Unit unit, double most) {
    // A narrower range might hold only one round number.
    const double lacking = std::max(0.0, 0.8 - (to_ - from_)) / 2;
    from_ -= lacking;
    to_ += lacking;
    const bool hasRoomForAll = to_ - from_ <= std::max(2.0, most / 2.6);
    const int stride = static_cast<int>(std::ceil((to_ - from_) / most));
    for (int power = static_cast<int>(std::floor(from_)); power <= to_; power += stride) {
        for (const int factor : {1, 2, 5}) {
            const double value = factor * std::pow(10.0, power);
            const bool isWanted = (factor == 1 || hasRoomForAll) && (unit != Plot::Unit::Whole || power >= 0);
            if (isWanted && shareOf(value) >= -1e-9 && shareOf(value) <= 1 + 1e-9)
                ticks_.push_back({value, tickText(value, value, unit)});
        }
    }
}

}  // namespace coppice
