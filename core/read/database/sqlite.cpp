#include <sqlite3.h>

#include <random>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/read/database/database.h"
#include "core/read/text.h"
#include "core/read/text_file.h"

namespace coppice::reading {
namespace {

constexpr int kMillisecondsToWaitForWriter = 5'000;
constexpr int kStepsBetweenChecks = 10'000;

std::string_view textAt(sqlite3_stmt* statement, int column) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
    return {text, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))};
}

class Sqlite : public Database {
public:
    Sqlite(const std::filesystem::path& file, Job job) : job_(std::move(job)) {
        checkReadable(file);
        sqlite3* opened = nullptr;
        // An absolute path cannot be taken for a URI.
        const int status =
            sqlite3_open_v2(absolute(file).c_str(), &opened, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, nullptr);
        connection_.reset(opened);
        if (status != SQLITE_OK) fail();
        sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
        sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
        sqlite3_busy_timeout(opened, kMillisecondsToWaitForWriter);
        sqlite3_progress_handler(opened, kStepsBetweenChecks, isCancelled, &job_);
        sqlite3_create_function(opened, "coppice_draw", 0, SQLITE_UTF8, &random_, drawNext, nullptr, nullptr);
    }

    std::vector<Relation> relations() override {
        const Statement statement = prepare(
            R"(SELECT name, printf('"%w"', name) FROM sqlite_master
               WHERE type IN ('table', 'view') AND substr(name, 1, 7) <> 'sqlite_' ORDER BY name)");
        std::vector<Relation> found;
        while (step(statement)) {
            found.push_back({std::string(textAt(statement.get(), 0)), std::string(textAt(statement.get(), 1))});
        }
        return found;
    }

    void select(const std::string& sql, Result& result) override {
        const Statement statement = prepare(sql);
        const int width = sqlite3_column_count(statement.get());
        for (int column = 0; column < width; ++column) result.addColumn(sqlite3_column_name(statement.get(), column));
        while (step(statement)) {
            for (int column = 0; column < width; ++column) addCell(statement.get(), column, result);
            result.endRow();
        }
    }

    std::string_view draw() const override { return "coppice_draw()"; }

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    static int isCancelled(void* job) {
        try {
            static_cast<const Job*>(job)->throwIfCancelled();
        } catch (const Cancelled&) {
            return 1;
        }
        return 0;
    }

    static void drawNext(sqlite3_context* context, int /*count*/, sqlite3_value** /*arguments*/) {
        auto& random = *static_cast<std::mt19937_64*>(sqlite3_user_data(context));
        sqlite3_result_double(context, static_cast<double>(random() >> 11) * 0x1p-53);
    }

    static void addCell(sqlite3_stmt* statement, int column, Result& result) {
        const int type = sqlite3_column_type(statement, column);
        if (type == SQLITE_NULL) return result.addNull();
        if (type == SQLITE_BLOB) return result.addBinary(column);
        // SQLite's own text for a fraction has only 15 digits.
        if (type == SQLITE_FLOAT)
            return result.addFraction(column, numberText(sqlite3_column_double(statement, column)));
        result.addText(textAt(statement, column));
    }

    Statement prepare(const std::string& sql) const {
        sqlite3_stmt* prepared = nullptr;
        const char* rest = nullptr;
        if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, &rest) != SQLITE_OK) fail();
        Statement statement(prepared, sqlite3_finalize);
        if (!trimmed(rest).empty()) throw Fault(words(kOnlySelects));
        return statement;
    }

    bool step(const Statement& statement) const {
        const int status = sqlite3_step(statement.get());
        if (status != SQLITE_ROW && status != SQLITE_DONE) fail();
        return status == SQLITE_ROW;
    }

    [[noreturn]] void fail() const {
        job_.throwIfCancelled();
        const std::string_view cause = sqlite3_errmsg(connection_.get());
        const std::string message = say("SQLite says: {}.", cause);
        throw Fault(cause.ends_with("syntax error") ? message + ' ' + words(kOnlySelects) : message);
    }

    Job job_;
    std::mt19937_64 random_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Database> connectSqlite(const std::filesystem::path& file, const Job& job) {
    return std::make_unique<Sqlite>(file, job);
}

}  // namespace coppice::reading
