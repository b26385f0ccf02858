#include "core/read/measurement_cost.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/read/typed.h"

namespace coppice {

void checkMeasurementCost(double cost, std::string_view column) {
    if (cost >= 0 && cost <= 1e12) return;
    throw Error(say("The cost of measuring \"{}\" must be a number from 0 to 10¹².", column));
}

double typedMeasurementCost(std::string_view text, std::string_view column) {
    const bool isBlank = text.find_first_not_of(' ') == std::string_view::npos;
    const double cost = isBlank ? 0 : typedValue(AttributeType::Numeric, text);
    checkMeasurementCost(cost, column);
    return cost;
}

}  // namespace coppice
