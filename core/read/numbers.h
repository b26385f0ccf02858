#pragma once

#include <optional>
#include <string_view>

namespace coppice::reading {

// A number as people write it. 1.5 has one reading, 12 has two that agree and 1,234 has two that differ.
struct WrittenNumber {
    std::optional<double> withPoint;  // if the decimal mark is a point
    std::optional<double> withComma;
    std::string_view unit;   // $, %, kg
    bool hasSymbol = false;  // the unit is a currency, % or degrees
    bool isCode = false;     // as a number it would lose a leading zero or its last digits

    bool isAmbiguous() const { return withPoint && withComma && *withPoint != *withComma; }
    // With a point as the decimal mark, if it can be read so.
    double value() const { return withPoint ? *withPoint : *withComma; }
};

std::optional<WrittenNumber> readNumber(std::string_view text);

// A number with no unit in letters, a date or a time.
bool isMeasure(std::string_view text);

// inf, -Infinity and the like.
std::optional<double> readInfinity(std::string_view text);

// NA, null, #DIV/0!, a dash and the like, which stand for an unknown number or date.
bool isUnknownWord(std::string_view text);

}  // namespace coppice::reading
