#include "core/export/sql_dialects.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

std::string nameBetween(char quote, std::string_view name) {
    requireNoZeroByte(name, words("A name in SQL"));
    return replaced(doubled(name, quote), "\n", {&kBreakInName, 1});
}

// PostgreSQL cuts names at 63 bytes, so this leaves room for a number that tells them apart.
std::string shortName(std::string_view name) {
    std::size_t length = std::min<std::size_t>(name.size(), 54);
    while (length < name.size() && (name[length] & 0xc0) == 0x80) --length;
    return oneLine(name.substr(0, length));
}

Syntax standardSyntax() {
    return {.number = numberText,
            .nameFor = shortName,
            .quotedName = [](std::string_view name) { return nameBetween('"', name); },
            .reserved = "true false cases cells node child share decided reached here step branch branches votes own",
            .always = "1 = 1",
            .never = "1 = 0",
            .both = " AND ",
            .either = " OR ",
            .unknown = "{cell} IS NULL",
            .known = "{cell} IS NOT NULL",
            .above = "{cell} > {value}",
            .upTo = "{cell} <= {value}",
            .is = "{cell} = {value}",
            .isNot = "{cell} <> {value}",
            .among = "{cell} IN ({value})",
            .notAmong = "{cell} NOT IN ({value})",
            .within = "{flag}",
            .notWithin = "NOT {flag}",
            .factor = "{cell}",
            .sumAbove = "{sum} > {value}",
            .sumUpTo = "{sum} <= {value}",
            .sumUnknown = "({sum}) IS NULL"};
}

std::string sqliteString(std::string_view text) {
    std::string quoted;
    for (const char byte : doubled(text, '\'')) {
        // A line break written as itself would not survive an editor or a change of line ends.
        const bool isSpelledOut = byte == '\0' || byte == '\n' || byte == '\r';
        isSpelledOut ? quoted += fmt::format("' || char({}) || '", static_cast<int>(byte)) : quoted += byte;
    }
    return quoted;
}

// SQLite rounds a decimal twice, so it can misread one that lies almost halfway between two doubles.
bool isNearlyHalfway(const std::string& decimal, double number) {
    long double precise = 0;
    std::from_chars(decimal.data(), decimal.data() + decimal.size(), precise);
    const double neighbour = std::nextafter(number, precise > number ? HUGE_VAL : -HUGE_VAL);
    return std::abs(precise - number) > 0.48L * std::abs(static_cast<long double>(neighbour) - number);
}

std::string sqliteNumber(double number) {
    // SQLite loses digits of the very smallest numbers, which an exact product avoids.
    constexpr double kSmallest = 1e-280;
    constexpr int kShift = 600;
    if (number != 0 && std::abs(number) < kSmallest) {
        return fmt::format("({:.17e} * {:.17e})", std::ldexp(number, kShift), std::ldexp(1.0, -kShift));
    }
    std::string shortest = numberText(number);
    return isNearlyHalfway(shortest, number) ? fmt::format("{:.17e}", number) : shortest;
}

// Coppice reads spellings such as 1,5 and 30/04/2021, which databases do not. To take them for unknown would give wrong
// classes without a word, so in every dialect they stop the statement.
Dialect sqlite() {
    Syntax syntax = standardSyntax();
    syntax.text = sqliteString;
    syntax.number = sqliteNumber;
    syntax.moment = [](AttributeType type, double cut) { return doubled(momentText(type, cut), '\''); };
    syntax.has = "instr({cell}, {separator} || {value} || {separator}) > 0";
    syntax.lacks = "instr({cell}, {separator} || {value} || {separator}) = 0";
    // A SELECT has no RAISE, but the error for a bad JSON path quotes it. Without the LIKEs, a bare number would be
    // taken for a Julian day.
    return {.title = {"sqlite", "SQLite"},
            .syntax = std::move(syntax),
            .mostLevels = 7,  // the parser overflows at 19, and this leaves room to use the statement inside another
            .asText = "{column} || ''",
            .wholeCode = R"(CASE
  WHEN typeof({column}) = 'real' AND {column} = round({column}) OR {text} = printf('%d.0', {column})
  THEN printf('%d', {column})
  ELSE {text}
END)",
            .number = R"(CASE
  WHEN CAST({column} AS NUMERIC) = {column} THEN CAST({column} AS REAL)
  WHEN lower(trim({column}, ' +-')) IN ('inf', 'infinity') THEN iif({column} GLOB '*-*', -9e999, 9e999)
  WHEN {column} GLOB '*[0-9]*' AND {text} NOT GLOB '[#<>~]*' THEN json_extract('0', {complaint} || {column})
END)",
            .date = R"(CASE
  WHEN {text} LIKE '____-%' AND date({text}) IS NOT NULL THEN strftime('%Y-%m-%d %H:%M:%f', {text})
  WHEN {column} GLOB '*[0-9]*' AND {text} NOT GLOB '[#<>~]*' THEN json_extract('0', {complaint} || {column})
END)",
            .time = R"(CASE
  WHEN {text} LIKE '__:%' AND time({text}) IS NOT NULL THEN strftime('%H:%M:%f', {text})
  WHEN {text} LIKE '_:%' AND time('0' || {text}) IS NOT NULL THEN strftime('%H:%M:%f', '0' || {text})
  WHEN {column} GLOB '*[0-9]*' AND {text} NOT GLOB '[#<>~]*' THEN json_extract('0', {complaint} || {column})
END)",
            .set = R"(CASE WHEN {text} <> '?' THEN (
  SELECT {separator} || group_concat(trim(value, iif({text} GLOB '[[{]*[]}]', ' []{}"''', ' ')), {separator})
    || {separator}
  FROM json_each('[' || replace(json_quote({text}), {separator}, '","') || ']')
) END)"};
}

std::string postgresString(std::string_view text) {
    requireNoZeroByte(text, "PostgreSQL");
    if (text.find_first_of("\\\n\r") == std::string_view::npos) return doubled(text, '\'');
    // A plain string's backslashes depend on a setting, and \' on another.
    const auto control = [](int code) { return fmt::format("\\x{:02x}", code); };
    const std::string escaped = backslashed(text, '"', control);
    return 'E' + doubled(std::string_view(escaped).substr(1, escaped.size() - 2), '\'');
}

Dialect postgres() {
    Syntax syntax = standardSyntax();
    syntax.text = postgresString;
    syntax.moment = [](AttributeType type, double cut) {
        return fmt::format("{} '{}'", type == AttributeType::Date ? "TIMESTAMP" : "TIME", momentText(type, cut));
    };
    syntax.sum = "nullif({parts}, 'NaN')";  // which would be above every number
    syntax.has = "{value} = ANY({cell})";
    syntax.lacks = "{value} <> ALL({cell})";
    return {.title = {"postgresql", "PostgreSQL"},
            .syntax = std::move(syntax),
            .comparedName = [](std::string_view name) { return std::string(name.substr(0, 63)); },
            .mostLevels = 30,
            .asText = "{column}::text",
            .wholeCode = "regexp_replace({text}, '^(-?[0-9]+)[.]0+$', E'\\\\1')",
            .number = R"(CASE
  WHEN {text} ~* '^(?![#<>~]).*[0-9]|^[-+]?inf(inity)?$' THEN {text}::float8
END)",
            .date = R"(CASE
  WHEN {text} ~ '^[0-9]{4}-.*:.*(Z|[-+][0-9:]+)$' THEN {text}::timestamptz AT TIME ZONE 'UTC'
  WHEN {text} ~ '^[0-9]{4}-' THEN {text}::timestamp
  WHEN {text} ~ '^(?![#<>~]).*[0-9]' THEN ({complaint} || {text})::timestamp
END)",
            .time = R"(CASE
  WHEN {text} ~ '^[0-9]+:' THEN {text}::time
  WHEN {text} ~ '^(?![#<>~]).*[0-9]' THEN ({complaint} || {text})::time
END)",
            .set = R"(CASE
  WHEN {text} <> '?' THEN ARRAY(
    SELECT btrim(item, CASE WHEN {text} ~ '^[[{].*[]}]$' THEN ' []{}"''' ELSE ' ' END)
    FROM unnest(string_to_array({text}, {separator})) AS item
  )
END)",
            .fence = "OFFSET 0"};
}

// Spark substitutes ${variables} before it parses, and so inside quotes too.
std::string sparkString(std::string_view text) {
    return replaced(backslashed(text, '\'', [](int code) { return fmt::format("\\u{:04x}", code); }), "${", "\\u0024{");
}

std::string sparkName(std::string_view name) {
    if (name.find("${") != std::string_view::npos)
        throw Error(say("Spark would take part of \"{}\" for a variable. Rename it.", oneLine(name)));
    return nameBetween('`', name);
}

Dialect spark() {
    Syntax syntax = standardSyntax();
    syntax.text = sparkString;
    syntax.number = [](double number) { return numberText(number) + 'D'; };
    syntax.moment = [](AttributeType type, double cut) {
        return fmt::format("TIMESTAMP '{}{}Z'", type == AttributeType::Date ? "" : "1970-01-01 ",
                           momentText(type, cut));
    };
    syntax.nameFor = [](std::string_view name) { return replaced(shortName(name), "${", "$ {"); };
    syntax.quotedName = sparkName;
    syntax.sum = "nanvl({parts}, CAST(NULL AS DOUBLE))";
    syntax.has = "array_contains({cell}, {value})";
    syntax.lacks = "NOT array_contains({cell}, {value})";
    // Moments are read in UTC, so that the session's time zone changes nothing. A zone must follow seconds.
    return {.title = {"spark", "Spark SQL"},
            .syntax = std::move(syntax),
            .mostLevels = 7,
            .asText = "string({column})",
            .wholeCode = R"(CASE
  WHEN {text} RLIKE '^-?[0-9]+[.](0+|[0-9]+E[0-9]+)$' THEN string(try_cast(double({text}) AS BIGINT))
  ELSE {text}
END)",
            .number = R"(CASE
  WHEN {text} RLIKE '(?i)^(?![#<>~]).*[0-9]|^[-+]?inf(inity)?$'
  THEN coalesce(try_cast({text} AS DOUBLE), raise_error({complaint} || {text}))
END)",
            .date = R"(CASE WHEN {text} RLIKE '^(?![#<>~]).*[0-9]' THEN coalesce(try_cast(CASE
  WHEN {text} RLIKE ':.*(Z|[-+][0-9:]+)$' THEN regexp_replace({text}, '([ T][0-9]+:[0-9]+)([-+Z])', '$1:00$2')
  WHEN {text} LIKE '%:%' THEN {text} || if({text} LIKE '%:%:%', 'Z', ':00Z')
  ELSE {text} || ' 00:00:00Z'
END AS TIMESTAMP), raise_error({complaint} || {text})) END)",
            .time = R"(CASE
  WHEN {text} RLIKE '^(?![#<>~]).*[0-9]'
  THEN coalesce(try_cast('1970-01-01 ' || {text} || if({text} LIKE '%:%:%', 'Z', ':00Z') AS TIMESTAMP),
    raise_error({complaint} || {text}))
END)",
            .set = R"(transform(split(nullif({text}, '?'), {splitter}),
  item -> btrim(item, if({text} LIKE '[%]' OR {text} LIKE '{%}', ' []{}"\'', ' '))))",
            .hasSubqueries = false};
}

std::vector<Dialect> allDialects() {
    return {sqlite(), postgres(), spark()};
}

}  // namespace

Dialect dialectNamed(std::string_view name) {
    std::string names;
    for (Dialect& dialect : allDialects()) {
        if (dialect.title.name == name) return std::move(dialect);
        names += fmt::format(" {}", dialect.title.name);
    }
    throw Error(say("There is no SQL dialect named \"{}\". There are:{}.", name, names));
}

}  // namespace coppice::exporting

std::vector<coppice::SqlDialect> coppice::sqlDialects() {
    const auto dialects = exporting::allDialects();
    std::vector<SqlDialect> titles;
    titles.reserve(dialects.size());
    for (const exporting::Dialect& dialect : dialects) titles.push_back(dialect.title);
    return titles;
}
