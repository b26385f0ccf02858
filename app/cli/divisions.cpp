#include <fmt/core.h>

#include <charconv>

#include "app/cli/request.h"

namespace coppice::cli {
namespace {

std::vector<int> foldOfEachRow(const std::string& file) {
    const Table table = readTable(file).table;
    if (table.schema().size() != 1) throw Error(fmt::format("{} should have one number on each line.", file));
    std::vector<int> folds;
    for (Row row = 0; row < table.rowCount(); ++row) {
        const std::string word = table.text(row, 0);
        const char* end = word.data() + word.size();
        const auto [stop, failure] = std::from_chars(word.data(), end, folds.emplace_back());
        if (stop != end || failure != std::errc())
            throw Error(fmt::format("{}: The fold of row {} is not a whole number.", file, row + 1));
    }
    return folds;
}

std::vector<int> foldOfEachCase(const std::string& file, const Table& table, const Cases& cases) {
    const auto ofRow = foldOfEachRow(file);
    if (ofRow.size() != table.rowCount()) {
        throw Error(
            fmt::format("{} gives the folds of {} rows, but the data has {}.", file, ofRow.size(), table.rowCount()));
    }
    std::vector<int> folds;
    folds.reserve(cases.size());
    for (const Row row : cases.rows) folds.push_back(ofRow[row]);
    return folds;
}

}  // namespace

Divisions divisionsOf(const Request& request, const Table& table, const Cases& cases, int seed) {
    if (!request.foldFile.empty()) return {cases, foldOfEachCase(request.foldFile, table, cases)};
    Scheme scheme{.folds = request.folds, .repeats = request.repeats, .seed = seed};
    if (request.leaveOneOut) scheme.kind = Scheme::Kind::LeaveOneOut;
    if (request.holdout) {
        scheme.kind = Scheme::Kind::Holdout;
        scheme.testShare = *request.holdout;
    }
    return {table, cases, scheme};
}

}  // namespace coppice::cli
