#include <dlfcn.h>
#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>

#include "core/base/words.h"
#include "core/read/database/address.h"
#include "core/read/database/database.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr auto kLongestToConnect = std::chrono::seconds(15);
constexpr int kMillisecondsBetweenChecks = 100;

// The same rows in the same order, spelt in full and in one way.
constexpr const char* kPreparation =
    "BEGIN READ ONLY; SET LOCAL DateStyle = 'ISO'; SET LOCAL TimeZone = 'UTC'; SET LOCAL extra_float_digits = 3;"
    "SET LOCAL synchronize_seqscans = off; SET LOCAL max_parallel_workers_per_gather = 0; SELECT setseed(0.5)";

constexpr const char* kRelations = R"(
    SELECT CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || relname END,
           format('%I.%I', nspname, relname)
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
      AND has_table_privilege(c.oid, 'SELECT')
    ORDER BY 1)";

// The numbers of built-in types, which never change.
constexpr Oid kBoolean = 16;
constexpr Oid kBinary = 17;
constexpr Oid kMoment = 1184;
constexpr std::array<Oid, 3> kFractions{700, 701, 1700};

// libpq brings some twenty libraries with it, which would slow every start of the program if it were linked.
void* libpqFunction(const char* name) {
    static void* const library = dlopen("libpq.so.5", RTLD_NOW | RTLD_LOCAL);
    void* function = library == nullptr ? nullptr : dlsym(library, name);
    if (function == nullptr)
        throw Fault(words("Reading from PostgreSQL needs its client library, libpq, to be installed."));
    return function;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name that is declared
#define COPPICE_LIBPQ(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(libpqFunction(#name))
struct Libpq {
    COPPICE_LIBPQ(PQcancel);
    COPPICE_LIBPQ(PQclear);
    COPPICE_LIBPQ(PQconnectPoll);
    COPPICE_LIBPQ(PQconnectStartParams);
    COPPICE_LIBPQ(PQconnectionNeedsPassword);
    COPPICE_LIBPQ(PQconninfoFree);
    COPPICE_LIBPQ(PQconninfoParse);
    COPPICE_LIBPQ(PQconsumeInput);
    COPPICE_LIBPQ(PQerrorMessage);
    COPPICE_LIBPQ(PQfinish);
    COPPICE_LIBPQ(PQfname);
    COPPICE_LIBPQ(PQfreeCancel);
    COPPICE_LIBPQ(PQftype);
    COPPICE_LIBPQ(PQgetCancel);
    COPPICE_LIBPQ(PQgetResult);
    COPPICE_LIBPQ(PQgetisnull);
    COPPICE_LIBPQ(PQgetvalue);
    COPPICE_LIBPQ(PQisBusy);
    COPPICE_LIBPQ(PQnfields);
    COPPICE_LIBPQ(PQresultErrorField);
    COPPICE_LIBPQ(PQresultStatus);
    COPPICE_LIBPQ(PQsendQuery);
    COPPICE_LIBPQ(PQsendQueryParams);
    COPPICE_LIBPQ(PQsetSingleRowMode);
    COPPICE_LIBPQ(PQsocket);
    COPPICE_LIBPQ(PQstatus);
    COPPICE_LIBPQ(PQtransactionStatus);
};
#undef COPPICE_LIBPQ

class Postgres : public Database {
public:
    Postgres(const std::filesystem::path& address, Job job) : job_(std::move(job)) {
        checkAddress(address);
        const std::string password = rememberedPassword(address);
        const std::array<const char*, 5> keys{"dbname", "password", "client_encoding", "fallback_application_name"};
        const std::array<const char*, 5> values{address.c_str(), password.c_str(), "UTF8", "Coppice"};
        connection_.reset(pq_.PQconnectStartParams(keys.data(), values.data(), 1));
        if (!connection_) throw std::bad_alloc();
        finishConnecting();
        if (pq_.PQsendQuery(server(), kPreparation) == 0) fail();
        takeRows({});
    }

    // Else the server would go on with a query that nobody waits for.
    ~Postgres() override {
        if (pq_.PQtransactionStatus(server()) != PQTRANS_ACTIVE) return;
        const std::unique_ptr<PGcancel, void (*)(PGcancel*)> request(pq_.PQgetCancel(server()), pq_.PQfreeCancel);
        std::array<char, 256> ignored{};
        pq_.PQcancel(request.get(), ignored.data(), static_cast<int>(ignored.size()));
    }

    std::vector<Relation> relations() override {
        std::vector<Relation> found;
        query(kRelations,
              [&](const PGresult* row) { found.push_back({pq_.PQgetvalue(row, 0, 0), pq_.PQgetvalue(row, 0, 1)}); });
        return found;
    }

    void select(const std::string& sql, Result& result) override {
        query(sql.c_str(), [&](const PGresult* row) {
            const int width = pq_.PQnfields(row);
            for (auto column = static_cast<int>(result.width()); column < width; ++column) {
                result.addColumn(pq_.PQfname(row, column));
            }
            for (int column = 0; column < width; ++column) addCell(row, column, result);
            result.endRow();
        });
    }

    std::string_view draw() const override { return "random()"; }

private:
    using RowTaker = std::function<void(const PGresult*)>;

    PGconn* server() const { return connection_.get(); }

    // libpq's own message would repeat the address, which may be a password that is badly placed.
    void checkAddress(const std::filesystem::path& address) const {
        const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
            pq_.PQconninfoParse(address.c_str(), nullptr), pq_.PQconninfoFree);
        if (!options) throw Fault(words("An address has the form postgresql://user@host:port/database."));
        bool hasPassword = holdsPassword(address);
        for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
            hasPassword =
                hasPassword || (option->val != nullptr && std::string_view(option->keyword).ends_with("password"));
        }
        if (hasPassword) throw Fault(say("The address must not hold a password. {}", words(kWhereToGivePassword)));
    }

    void finishConnecting() const {
        const auto deadline = std::chrono::steady_clock::now() + kLongestToConnect;
        auto state = pq_.PQstatus(server()) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
        while (state != PGRES_POLLING_OK) {
            if (state == PGRES_POLLING_FAILED) fail();
            if (std::chrono::steady_clock::now() > deadline)
                throw Fault(words("The server did not answer within 15 seconds."));
            if (waitFor(state == PGRES_POLLING_READING ? POLLIN : POLLOUT)) state = pq_.PQconnectPoll(server());
        }
    }

    // False if it is still not ready after a moment.
    bool waitFor(int event) const {
        job_.throwIfCancelled();
        pollfd socket{pq_.PQsocket(server()), static_cast<short>(event), 0};
        return poll(&socket, 1, kMillisecondsBetweenChecks) > 0;
    }

    // Sent this way, the text can be only one statement.
    void query(const char* sql, const RowTaker& take) const {
        if (pq_.PQsendQueryParams(server(), sql, 0, nullptr, nullptr, nullptr, nullptr, 0) == 0) fail();
        pq_.PQsetSingleRowMode(server());
        takeRows(take);
    }

    void takeRows(const RowTaker& take) const {
        while (true) {
            while (pq_.PQisBusy(server()) != 0) {
                if (waitFor(POLLIN) && pq_.PQconsumeInput(server()) == 0) fail();
            }
            const std::unique_ptr<PGresult, void (*)(PGresult*)> reply(pq_.PQgetResult(server()), pq_.PQclear);
            if (!reply) return;
            const ExecStatusType status = pq_.PQresultStatus(reply.get());
            if (status == PGRES_SINGLE_TUPLE) {
                take(reply.get());
            } else if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
                fail(pq_.PQresultErrorField(reply.get(), PG_DIAG_MESSAGE_PRIMARY));
            }
        }
    }

    void addCell(const PGresult* row, int column, Result& result) const {
        if (pq_.PQgetisnull(row, 0, column) != 0) return result.addNull();
        std::string_view text = pq_.PQgetvalue(row, 0, column);
        const Oid type = pq_.PQftype(row, column);
        if (type == kBinary) return result.addBinary(column);
        if (std::ranges::count(kFractions, type) > 0) return result.addFraction(column, text);
        if (type == kBoolean) text = text == "t" ? "true" : "false";
        if (type == kMoment) takeSuffix(text, "+00");
        result.addText(text);
    }

    [[noreturn]] void fail(const char* cause = nullptr) const {
        if (pq_.PQconnectionNeedsPassword(server()) != 0) {
            throw Fault(say("The server needs a password. {}", words(kWhereToGivePassword)));
        }
        std::string_view text = cause != nullptr ? cause : pq_.PQerrorMessage(server());
        text = text.substr(0, text.find('\n'));
        if (text.starts_with("syntax error")) throw Fault(fmt::format("{}. {}", text, words(kOnlySelects)));
        throw Fault(fmt::format("{}.", text));
    }

    static constexpr const char* kWhereToGivePassword =
        forWords("Give it in the window's Password box, in ~/.pgpass or in the PGPASSWORD variable.");

    Libpq pq_;
    Job job_;
    std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, pq_.PQfinish};
};

}  // namespace

std::unique_ptr<Database> connectPostgres(const std::filesystem::path& address, const Job& job) {
    return std::make_unique<Postgres>(address, job);
}

}  // namespace coppice::reading
