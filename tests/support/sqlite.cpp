#include "tests/support/sqlite.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "core/data/value_text.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"

namespace coppice::test {
namespace {

class Statement {
public:
    Statement(sqlite3* connection, const std::string& text) : connection_(connection) {
        sqlite3_stmt* prepared = nullptr;
        const char* rest = nullptr;
        if (sqlite3_prepare_v2(connection, text.c_str(), -1, &prepared, &rest) != SQLITE_OK) fail();
        statement_.reset(prepared, sqlite3_finalize);
        if (std::string_view(rest).find_first_not_of(" \n") != std::string_view::npos) {
            throw std::runtime_error("There is more than one statement.");
        }
    }

    sqlite3_stmt* get() const { return statement_.get(); }

    bool step() const {
        const int result = sqlite3_step(get());
        if (result != SQLITE_ROW && result != SQLITE_DONE) fail();
        return result == SQLITE_ROW;
    }

private:
    [[noreturn]] void fail() const { throw std::runtime_error(sqlite3_errmsg(connection_)); }

    sqlite3* connection_;
    std::shared_ptr<sqlite3_stmt> statement_;
};

std::string identifier(const std::string& name) {
    std::ostringstream out;
    out << std::quoted(name, '"', '"');
    return out.str();
}

void bindCell(sqlite3_stmt* insert, const Table& table, Row row, int attribute, bool asText) {
    if (!asText && table.column(attribute).isUnknown(row)) {
        sqlite3_bind_null(insert, attribute + 1);
    } else if (!asText && table.schema()[attribute].type == AttributeType::Numeric) {
        sqlite3_bind_double(insert, attribute + 1, table.column(attribute).numbers()[row]);
    } else {
        const std::string text = table.text(row, attribute);
        sqlite3_bind_text(insert, attribute + 1, text.data(), static_cast<int>(text.size()), SQLITE_TRANSIENT);
    }
}

}  // namespace

Database::Database() {
    sqlite3* opened = nullptr;
    sqlite3_open(":memory:", &opened);
    connection_.reset(opened, sqlite3_close);
}

void Database::store(const Table& table, const std::string& name, bool asText) {
    std::string columns;
    std::string slots;
    for (const Attribute& attribute : table.schema().attributes) {
        columns += (columns.empty() ? "" : ", ") + identifier(attribute.name) + (asText ? " TEXT" : "");
        slots += slots.empty() ? "?" : ", ?";
    }
    lastColumn(fmt::format("CREATE TABLE {} ({})", identifier(name), columns));
    const Statement insert(connection_.get(), fmt::format("INSERT INTO {} VALUES ({})", identifier(name), slots));
    for (Row row = 0; row < table.rowCount(); ++row) {
        for (int attribute = 0; attribute < table.schema().size(); ++attribute)
            bindCell(insert.get(), table, row, attribute, asText);
        insert.step();
        sqlite3_reset(insert.get());
    }
}

std::vector<std::string> Database::lastColumn(const std::string& statement) {
    const Statement query(connection_.get(), statement);
    const int last = sqlite3_column_count(query.get()) - 1;
    std::vector<std::string> cells;
    while (query.step()) {
        const auto* text = sqlite3_column_text(query.get(), last);
        cells.emplace_back(text, text + sqlite3_column_bytes(query.get(), last));
    }
    return cells;
}

double Database::number(const std::string& expression) {
    const Statement query(connection_.get(), "SELECT " + expression);
    query.step();
    return sqlite3_column_double(query.get(), 0);
}

std::vector<std::string> sqlPredictions(const std::string& statement, const Table& table) {
    Database database;
    database.store(table);
    return database.lastColumn(statement);
}

std::vector<std::string> modelPredictions(const Model& model, const Table& table) {
    std::vector<std::string> names;
    if (model.predictsNumber()) {
        std::ranges::transform(predictNumbers(model, table), std::back_inserter(names), numberText);
        return names;
    }
    const std::vector<Code> labels = predictLabels(model, table);
    for (Row row = 0; row < labels.size(); ++row)
        names.emplace_back(refuses(model, table, row) ? kNoAnswer : model.schema().classes()[labels[row]]);
    return names;
}

}  // namespace coppice::test
