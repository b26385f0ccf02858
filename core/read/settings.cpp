#include "core/read/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/read/source.h"

namespace coppice {

std::span<const ReadSetting> readSettings() {
    using namespace reading;
    static const std::vector<ReadSetting> settings{
        {kEncodingSetting,
         "Encoding",
         "How the file stores its text. A byte order mark overrides this.",
         {"UTF-8", "windows-1252", "windows-1250", "windows-1251", "macintosh", "UTF-16LE", "Shift_JIS", "GB18030"},
         true},
        {kSeparatorSetting,
         "Separator",
         "What stands between the cells of a row: one of these, or any one character.",
         {"auto", "comma", "semicolon", "tab", "bar", "space"},
         true},
        {kHeaderSetting,
         "Header",
         "The number of the line that names the columns, or none if they have no names.",
         {"auto", "none", "1", "2", "3"},
         true},
        {kDecimalSetting, "Decimal mark", "Whether one and a half is 1.5 or 1,5.", {"auto", "point", "comma"}},
        {kDateOrderSetting,
         "Date order",
         "Which part comes first in a date such as 03/04/2021.",
         {"auto", "day-first", "month-first", "year-first"}},
        {kShortRowsSetting,
         "Short rows",
         "Whether a row with too few cells is refused, or filled with unknown cells at its end.",
         {"refuse", "fill"}},
        {kSheetSetting, "Sheet", "The workbook's sheet to read. By default, the first that holds a table.", {""}, true},
        {kTableSetting, "Table", "The database's table or view to read.", {""}, true},
        {kQuerySetting, "Query", "A SELECT statement whose result is read in place of a table.", {""}, true},
        {kSampleSetting,
         "Sample",
         "A number or percentage of a database's rows to draw at random, the same each time.",
         {"all", "10000", "100000", "1%", "10%"},
         true},
    };
    return settings;
}

namespace reading {
namespace {

[[noreturn]] void refuse(const ReadSetting& setting, std::string_view value) {
    throw Error(say("The \"{}\" setting cannot be \"{}\". {} Choices: {}.", setting.name, value, setting.help,
                    fmt::join(setting.choices, ", ")));
}

char separatorFrom(const ReadSetting& setting, std::string_view value) {
    if (value == "comma") return ',';
    if (value == "semicolon") return ';';
    if (value == "tab" || value == "\\t") return '\t';
    if (value == "bar") return '|';
    if (value == "space") return ' ';
    if (value.size() != 1 || value.find_first_of("\"\r\n") == 0) refuse(setting, value);
    return value.front();
}

template <typename Number>
Number positiveFrom(const ReadSetting& setting, std::string_view value, std::string_view unit, Number most) {
    Number number = 0;
    const auto [stop, failure] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (value.substr(stop - value.data()) != unit || !(number > 0 && number <= most)) refuse(setting, value);
    return number;
}

}  // namespace

Settings::Settings(const ReadOptions& options) {
    const auto known = readSettings();
    for (const auto& [name, value] : options.settings) {
        const auto setting = std::ranges::find(known, name, &ReadSetting::name);
        if (setting == known.end()) throw Error(say("There is no reading setting named \"{}\".", name));
        const auto choice = std::ranges::find(setting->choices, value);
        if (value.empty() || choice == setting->choices.begin()) continue;
        if (choice == setting->choices.end() && !setting->takesOtherText) refuse(*setting, value);

        if (name == kEncodingSetting) encoding = value;
        if (name == kSeparatorSetting) separator = separatorFrom(*setting, value);
        if (name == kHeaderSetting) hasNames = value != "none";
        if (name == kHeaderSetting && *hasNames) headerLine = positiveFrom(*setting, value, "", kMaxCells);
        if (name == kDecimalSetting) decimalMark = value == "point" ? '.' : ',';
        if (name == kDateOrderSetting) dateOrder = static_cast<DateOrder>(choice - setting->choices.begin() - 1);
        if (name == kShortRowsSetting) allowsShortRows = true;
        if (name == kSheetSetting) sheet = value;
        if (name == kTableSetting) table = value;
        if (name == kQuerySetting) query = value;
        if (name == kSampleSetting && value.ends_with('%'))
            sampleShare = positiveFrom(*setting, value, "%", 100.0) / 100;
        if (name == kSampleSetting && !sampleShare) sampleRows = positiveFrom(*setting, value, "", kMaxCells);
    }
}

}  // namespace reading
}  // namespace coppice
