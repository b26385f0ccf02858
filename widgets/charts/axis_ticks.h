#pragma once

#include <QString>
#include <vector>

#include "core/data/schema.h"

namespace coppice {

struct AxisTick {
    double value = 0;
    QString text;
};

// About so many round numbers, dates or times from one value to a greater one.
std::vector<AxisTick> axisTicks(AttributeType type, double from, double to, int most);

}  // namespace coppice
