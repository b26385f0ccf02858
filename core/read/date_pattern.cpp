#include "core/read/date_pattern.h"

#include <unicode/gregocal.h>
#include <unicode/smpdtfmt.h>

#include <limits>

#include "core/base/words.h"
#include "core/read/source.h"
#include "core/read/text.h"

namespace coppice::reading {

struct DatePattern::Format {
    icu::SimpleDateFormat dates;
};

DatePattern::DatePattern(std::string_view pattern) {
    UErrorCode status = U_ZERO_ERROR;
    format_ = std::make_unique<Format>(
        Format{icu::SimpleDateFormat(icu::UnicodeString::fromUTF8(pattern), icu::Locale::getUS(), status)});
    icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), status);
    calendar.setGregorianChange(std::numeric_limits<double>::lowest(), status);  // as dateText() counts
    calendar.setLenient(0);
    if (U_FAILURE(status)) throw Fault(say("{} is not a date format.", shown(pattern)));
    format_->dates.setCalendar(calendar);
    // By default the century of a two-digit year would depend on today's date.
    constexpr double kStartOf1969 = -365 * 86'400'000.0;
    format_->dates.set2DigitYearStart(kStartOf1969, status);
}

DatePattern::DatePattern(const DatePattern& other) : format_(std::make_unique<Format>(*other.format_)) {}

DatePattern::~DatePattern() = default;

std::optional<double> DatePattern::read(std::string_view text) const {
    const auto letters = icu::UnicodeString::fromUTF8(text);
    icu::ParsePosition position;
    const UDate milliseconds = format_->dates.parse(letters, position);
    constexpr double kStartOfYear0 = -62'167'219'200'000.0;
    constexpr double kStartOfYear10000 = 253'402'300'800'000.0;
    if (position.getIndex() != letters.length() || milliseconds < kStartOfYear0 || milliseconds >= kStartOfYear10000) {
        return std::nullopt;
    }
    return milliseconds / 1000;
}

}  // namespace coppice::reading
