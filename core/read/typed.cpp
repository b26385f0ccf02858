#include "core/read/typed.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/read/dates.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice {
namespace {

double clearValue(const reading::WrittenNumber& number, std::string_view text) {
    if (number.isAmbiguous() && text.find(',') != std::string_view::npos)
        throw Error(say("“{}” can be read in two ways. Leave out the comma, or use a point for decimals.", text));
    return number.value();
}

}  // namespace

double typedValue(AttributeType type, std::string_view text) {
    if (type == AttributeType::Date) {
        const auto date = reading::readDate(text);
        if (const auto seconds = date ? date->onlyReading() : std::nullopt) return *seconds;
        throw Error(say("“{}” is not clear as a date. Type it as 2024-12-31.", text));
    }
    if (type == AttributeType::Time) {
        if (const auto seconds = reading::readTimeOfDay(text)) return *seconds;
        throw Error(say("“{}” is not a time of day. Type it as 14:30 or 2:30 pm.", text));
    }
    if (const auto infinity = reading::readInfinity(text)) return *infinity;
    const auto number = reading::readNumber(text);
    if (!number || !(number->unit.empty() || number->hasSymbol)) throw Error(say("“{}” is not a number.", text));
    return clearValue(*number, text);
}

double typedValue(const Attribute& attribute, std::string_view text) {
    const auto number = attribute.unit.empty() ? std::nullopt : reading::readNumber(text);
    if (!number || number->unit.empty()) return typedValue(attribute.type, reading::trimmed(text));
    if (reading::folded(number->unit) != reading::folded(attribute.unit))
        throw Error(say("Give it in “{}”, not in “{}”.", attribute.unit, number->unit));
    return clearValue(*number, text);
}

}  // namespace coppice
