#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "core/data/partial.h"

// Cells such as "sunny|rain" or "sunny:0.7|overcast|rain:0.3". A mass belongs to the values since the one before it,
// and what the masses leave of 1 goes to any values after the last, or else is unknown.
namespace coppice::reading {

bool isPartialText(std::string_view text);

// These masses, and what they leave of 1 on the values `rest`, or else on unknown. Nothing if one is negative, or they
// add up to more than 1.
std::optional<PartialValue> completed(PartialValue masses, std::vector<Code> rest);

// Throws Error, naming the column, unless the masses are shares that add up to at most 1.
PartialValue partialValueOf(std::string_view text, std::string_view column,
                            const std::function<Code(std::string_view)>& codeOf);

// A nominal attribute's values that are partial texts give way to the values that they name.
void readPartialValues(Attribute& attribute, Column& column);

// Gathers a column's partial cells. While it is read, each has a code below kUnknownCode.
class PartialKinds {
public:
    Code add(PartialValue partial);
    // Leaves this empty.
    Column take(Buffer<Code> codes);

private:
    std::vector<PartialValue> kinds_;
};

}  // namespace coppice::reading
