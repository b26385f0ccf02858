#pragma once

#include <QString>
#include <vector>

#include "core/evaluate/plot.h"

namespace coppice {

// One axis of a plot, fitted to its values and to the room that it has.
class PlotScale {
public:
    struct Tick {
        double value;
        QString text;
    };

    PlotScale() = default;
    PlotScale(const Plot& plot, Qt::Orientation orientation, double pixels);

    // From 0 at the axis's start to 1 at its end. It is not finite for a value that the axis cannot show.
    double shareOf(double value) const { return (stretched(value) - from_) / (to_ - from_); }
    const std::vector<Tick>& ticks() const { return ticks_; }
    double widestTick() const;

private:
    double stretched(double value) const;
    void findExtent(const Plot& plot, bool isAcross);
    void markEvenly(Plot::Unit unit, double most, bool endsOnTicks);
    void markByFactors(Plot::Unit unit, double most);

    bool isLogarithmic_ = false;
    double from_ = 0;  // these two are stretched
    double to_ = 1;
    std::vector<Tick> ticks_;
};

}  // namespace coppice
