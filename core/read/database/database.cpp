#include "core/read/database/database.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <numeric>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/read/database/address.h"
#include "core/read/formats.h"
#include "core/read/names.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

std::unique_ptr<Database> connect(const std::filesystem::path& place, const Job& job) {
    return isServerAddress(place) ? connectPostgres(place, job) : connectSqlite(place, job);
}

std::vector<std::string> namesOf(const std::vector<Database::Relation>& relations) {
    std::vector<std::string> names(relations.size());
    std::ranges::transform(relations, names.begin(), &Database::Relation::name);
    return names;
}

std::string tableQuery(Database& database, const std::string& table, std::vector<std::string>& notes) {
    const auto relations = database.relations();
    const auto names = namesOf(relations);
    if (names.empty()) throw Fault(words("The database has no tables."));
    const bool isOnlyOne = table.empty() && names.size() == 1;
    const auto found = isOnlyOne ? std::optional<std::size_t>(0) : NameIndex(names).find(table);
    if (!found) {
        const std::string cause = table.empty() ? words("The database has several tables.")
                                                : say("There is no table named {}.", shown(table));
        throw Fault(say("{} The \"table\" setting can be {}.", cause, listed(names)), 0, kTableSetting);
    }
    if (isOnlyOne) notes.push_back(say("Read the table {}.", shown(names.front())));
    return "SELECT * FROM " + relations[*found].inSql;
}

// Inside another SELECT, only a query is valid. The LIMIT keeps the draws from being moved into it, before a join.
std::string statementFor(std::string_view query, const Settings& settings, std::string_view draw) {
    query = trimmed(query);
    while (takeSuffix(query, ";")) query = trimmed(query);
    std::string all = fmt::format("SELECT * FROM (\n{}\n) AS cases", query);
    if (!settings.sampleRows && !settings.sampleShare) return all;
    const std::string fenced = fmt::format("SELECT * FROM ({} LIMIT 9223372036854775807 OFFSET 0) AS cases", all);
    return settings.sampleRows ? fmt::format("{} ORDER BY {} LIMIT {}", fenced, draw, *settings.sampleRows)
                               : fmt::format("{} WHERE {} < {}", fenced, draw, numberText(*settings.sampleShare));
}

}  // namespace

void Result::addColumn(std::string_view name) {
    SourceColumn column{std::string(trimmed(name))};
    normalise(column.name, 0);
    header_.columns.push_back(std::move(column));
    hasBinary_.push_back(false);
}

void Result::addFraction(std::size_t column, std::string_view text) {
    header_.columns[column].hasDecimalPoints = true;
    spool_.addCell(text);
}

void Result::addBinary(std::size_t column) {
    hasBinary_[column] = true;
    addNull();
}

void Result::endRow() {
    spool_.endRow();
    if (spool_.bytes() <= kMaxFileBytes && spool_.rows() * width() <= kMaxCells) return;
    throw Fault(
        words("The result is larger than the limit of 32 GB or 2 billion cells. Read part of it with \"sample\"."), 0,
        kSampleSetting);
}

std::unique_ptr<Source> Result::source(std::string_view selection, std::vector<std::string> notes) && {
    if (width() == 0 || spool_.rows() == 0) throw Fault(words("The table, query or sample has no rows."));
    header_.notes = std::move(notes);
    std::uint64_t contents = spool_.checksum();
    for (std::size_t column = 0; column < width(); ++column) {
        const std::string& name = header_.columns[column].name;
        contents = XXH3_64bits_withSeed(name.data(), name.size(), contents);
        if (hasBinary_[column]) header_.notes.push_back(say("Binary cells in {} are unknown.", shown(name)));
    }
    header_.checksum = fmt::format("query-{:016x}:{:016x}", XXH3_64bits(selection.data(), selection.size()), contents);
    std::vector<std::size_t> columns(width());
    std::iota(columns.begin(), columns.end(), 0);
    return sourceOf(std::move(spool_), std::move(header_), std::move(columns));
}

std::vector<std::string> tablesOf(const std::filesystem::path& place, const Job& job) {
    return namesOf(connect(place, job)->relations());
}

std::unique_ptr<Source> openDatabase(const std::filesystem::path& place, const Settings& settings, const Job& job) {
    const auto database = connect(place, job);
    std::vector<std::string> notes;
    const std::string query = settings.query.empty() ? tableQuery(*database, settings.table, notes) : settings.query;
    const std::string statement = statementFor(query, settings, database->draw());
    Result result;
    database->select(statement, result);
    if (settings.sampleRows || settings.sampleShare)
        notes.emplace_back(words("These cases are a random sample of the rows."));
    return std::move(result).source(statement, std::move(notes));
}

}  // namespace coppice::reading
