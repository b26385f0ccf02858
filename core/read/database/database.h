#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/base/words.h"
#include "core/read/spool.h"

namespace coppice::reading {

// Follows a syntax error, which is how a statement that would write is refused.
constexpr const char* kOnlySelects = forWords("A query must be one SELECT statement.");

// What a query gave.
class Result {
public:
    void addColumn(std::string_view name);
    std::size_t width() const { return header_.columns.size(); }

    void addText(std::string_view text) { spool_.addCell(text); }
    void addFraction(std::size_t column, std::string_view text);
    void addNull() { spool_.addCell("?"); }  // an empty cell could be an empty set
    void addBinary(std::size_t column);
    // Throws Fault past the limits of a table.
    void endRow();

    // The same `selection` gives the same start to the header's checksum.
    std::unique_ptr<Source> source(std::string_view selection, std::vector<std::string> notes) &&;

private:
    Header header_;
    std::vector<bool> hasBinary_;
    Spool spool_;
};

// A connection that cannot write. Everything here throws Fault.
class Database {
public:
    struct Relation {
        std::string name;
        std::string inSql;
    };

    virtual ~Database() = default;

    // Its tables and views, in order of name.
    virtual std::vector<Relation> relations() = 0;
    // Runs one statement.
    virtual void select(const std::string& sql, Result& result) = 0;
    // SQL for a number from 0 up to 1, in the same series on every connection.
    virtual std::string_view draw() const = 0;
};

std::unique_ptr<Database> connectSqlite(const std::filesystem::path& file, const Job& job);
std::unique_ptr<Database> connectPostgres(const std::filesystem::path& address, const Job& job);

}  // namespace coppice::reading
