#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/hierarchy_suggestions.h"

namespace coppice {
namespace {

constexpr std::size_t kMostColumnLevels = 10;
// A value that is seen once agrees with any column, so only the rows that repeat one are evidence. Chance alone must be
// expected to make this many of them disagree, and no more than this share of that number may.
constexpr double kLeastExpectedSlips = 3;
constexpr double kSlipShare = 0.05;

// The wider column's value for each value of the narrower, or nothing if it does not follow from it.
std::vector<Code> parentsIn(const Table& table, int narrow, int wide) {
    const auto children = table.column(narrow).codes();
    const auto categories = table.column(wide).codes();
    const auto forEachPair = [&](auto use) {
        for (Row row = 0; row < table.rowCount(); ++row) {
            if (children[row] != kUnknownCode && categories[row] != kUnknownCode) use(children[row], categories[row]);
        }
    };
    // Boyer and Moore's vote finds each value's majority in one pass.
    std::vector<Code> parents(table.schema()[narrow].values.size(), kUnknownCode);
    std::vector<Row> leads(parents.size());
    std::vector<double> sizes(table.schema()[wide].values.size());
    double rows = 0;
    forEachPair([&](Code child, Code category) {
        if (leads[child] == 0) parents[child] = category;
        leads[child] = parents[child] == category ? leads[child] + 1 : leads[child] - 1;
        ++sizes[category];
        ++rows;
    });
    if (rows == 0) return {};
    double slips = 0;
    forEachPair([&](Code child, Code category) { slips += parents[child] != category ? 1 : 0; });
    const auto seen = std::ssize(parents) - std::ranges::count(parents, kUnknownCode);
    const double expected = (rows - static_cast<double>(seen)) * (1 - std::ranges::max(sizes) / rows);
    const bool isWider = std::ssize(sizes) - std::ranges::count(sizes, 0.0) < seen;
    return isWider && expected >= kLeastExpectedSlips && slips <= kSlipShare * expected ? parents : std::vector<Code>();
}

}  // namespace

Suggestion suggestByColumns(const Table& table, int attribute, const Job& job) {
    const Schema& schema = table.schema();
    std::vector<int> others;
    for (int column = 0; column < schema.size(); ++column) {
        if (column != attribute && schema[column].isNominal() && schema[column].role != Role::Target)
            others.push_back(column);
    }
    std::ranges::stable_sort(others, std::greater(), [&](int column) { return schema[column].values.size(); });

    std::vector<Hierarchy::Link> links;
    std::vector<std::string> used;
    std::vector<std::string> names = schema[attribute].values;  // of the last level; empty for one that is not used
    std::unordered_set<std::string> taken(names.begin(), names.end());
    int narrow = attribute;
    for (const int wide : others) {
        job.throwIfCancelled();
        const auto parents = used.size() < kMostColumnLevels ? parentsIn(table, narrow, wide) : std::vector<Code>();
        if (parents.empty()) continue;
        std::vector<std::string> categories(schema[wide].values.size());
        for (std::size_t child = 0; child < parents.size(); ++child) {
            if (parents[child] == kUnknownCode || names[child].empty()) continue;
            std::string& category = categories[parents[child]];
            if (category.empty()) {
                category = schema[wide].values[parents[child]];
                while (!taken.insert(category).second) category += fmt::format(" ({})", schema[wide].name);
            }
            links.push_back({category, names[child]});
        }
        names = std::move(categories);
        used.push_back(fmt::format("\"{}\"", schema[wide].name));
        narrow = wide;
    }
    if (links.empty()) {
        throw Error(say(R"(No other column follows from "{}", as a region does from a city.)", schema[attribute].name));
    }
    return {Hierarchy(links),
            say("The values are grouped by {}.", fmt::join(used, fmt::format(" {} ", words("within"))))};
}

}  // namespace coppice
