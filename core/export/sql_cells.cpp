#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/export/sql_parts.h"

namespace coppice::exporting {
namespace {

void requireDistinctNames(const Speller& speller, const Dialect& dialect) {
    const Schema& schema = speller.schema();
    std::multimap<std::string, int> attributes;
    for (int attribute = 0; attribute < schema.size(); ++attribute)
        attributes.emplace(dialect.comparedName(schema[attribute].name), attribute);
    for (const int attribute : speller.attributes()) {
        const auto [first, end] = attributes.equal_range(dialect.comparedName(schema[attribute].name));
        if (std::next(first) == end) continue;
        throw Error(say(R"({} cannot tell the columns "{}" and "{}" apart. Rename one in the data.)",
                        dialect.title.label, schema[first->second].name, schema[std::next(first)->second].name));
    }
}

bool isWholeNumber(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// A cell as the model spells its values. A spreadsheet swaps TRUE for true at will, and codes often arrive as reals.
std::string categoryOf(const Attribute& attribute, const std::string& column, const Dialect& dialect) {
    const std::vector<std::string> values = textsWithin(attribute);
    const auto any = [&](auto is) { return std::ranges::any_of(values, is); };
    std::string text = filled(dialect.asText, {{"column", column}});
    if (!any([](const std::string& value) { return value.starts_with(' ') || value.ends_with(' '); }))
        text = fmt::format("trim({})", text);
    std::string truths;
    for (const std::string_view truth : {"true", "false"}) {
        const auto spellsIt = [&](const std::string& value) { return lowerCase(value) == truth; };
        if (std::ranges::count_if(values, spellsIt) == 1)
            truths += fmt::format(" WHEN '{}' THEN '{}'", truth, *std::ranges::find_if(values, spellsIt));
    }
    if (!truths.empty()) text = fmt::format("CASE lower({0}){1} ELSE {0} END", text, truths);
    const auto endsInZeros = [](std::string_view value) {
        const std::size_t last = value.find_last_not_of('0');
        return value.ends_with('0') && last != std::string_view::npos && value[last] == '.';
    };
    if (!any(isWholeNumber) || any(endsInZeros)) return text;
    return filled(dialect.wholeCode, {{"column", column}, {"text", text}});
}

std::string cellOf(const Attribute& attribute, const Dialect& dialect) {
    const Syntax& syntax = dialect.syntax;
    const std::string column = "cases." + syntax.quotedName(attribute.name);
    if (attribute.isNominal()) return categoryOf(attribute, column, dialect);
    std::pair<std::string_view, std::string_view> kind{dialect.number, "numbers such as 1234.5"};
    if (attribute.type == AttributeType::Date) kind = {dialect.date, "dates such as 2021-04-30"};
    if (attribute.type == AttributeType::Time) kind = {dialect.time, "times such as 08:30"};
    const std::string separator(1, attribute.separator);
    return filled(attribute.isSet() ? dialect.set : kind.first,
                  {{"column", column},
                   {"text", fmt::format("trim({})", filled(dialect.asText, {{"column", column}}))},
                   {"complaint", syntax.text(fmt::format("\"{}\" needs {}, but holds ", attribute.name, kind.second))},
                   {"separator", syntax.text(separator)},
                   {"splitter", syntax.text(regexFor(separator))}});
}

std::string listOf(const Speller& speller, int attribute, Code category) {
    return flowed(speller.strings(textsWithin(speller.schema()[attribute], category)), "\n    ");
}

}  // namespace

std::string indented(std::string_view text, int spaces) {
    return replaced(text, "\n", '\n' + std::string(spaces, ' '));
}

std::string cellsQuery(const Speller& speller, const Dialect& dialect, const std::string& table) {
    requireDistinctNames(speller, dialect);
    std::vector<std::string> columns;
    if (!dialect.hasSubqueries) columns.emplace_back("struct(cases.*) AS cases");
    for (const int attribute : speller.attributes()) {
        std::string cell = cellOf(speller.schema()[attribute], dialect);
        if (speller.tabled().contains(attribute)) {
            cell =
                fmt::format("CASE WHEN {0} IN (\n    {1}\n) THEN {0} END", cell, listOf(speller, attribute, kTopLevel));
        }
        columns.push_back(fmt::format("{} AS {}", cell, speller.cell(attribute)));
    }
    std::string query =
        "-- The tested cells. A word among numbers or dates is unknown, and a spelling that cannot be read is an "
        "error.\nSELECT\n  " +
        indented(joined(columns, ",\n"), 2);
    if (!dialect.hasSubqueries) query += "\nFROM " + table;
    if (!dialect.fence.empty()) (query += '\n') += dialect.fence;
    if (speller.flags().empty()) return query;

    std::string flags;
    for (const auto& [key, name] : speller.flags()) {
        flags +=
            fmt::format(",\n  {} IN ({}) AS {}", speller.cell(key.first), listOf(speller, key.first, key.second), name);
    }
    return fmt::format("-- The tested categories.\nSELECT *{}\nFROM (\n  {}\n) AS cells", flags, indented(query, 2));
}

}  // namespace coppice::exporting
