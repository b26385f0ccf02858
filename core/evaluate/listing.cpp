#include "core/evaluate/listing.h"

#include <algorithm>
#include <numeric>

#include "core/model/null_leaves.h"
#include "core/model/predict.h"
#include "core/model/routing.h"

namespace coppice {
namespace {

// Values go by their text, unless they have an order or a hierarchy.
std::vector<double> ranksOf(const Attribute& attribute) {
    const auto& values = attribute.values;
    std::vector<Code> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    if (!attribute.hasRuns())
        std::ranges::sort(order, [&](Code left, Code right) { return values[left] < values[right]; });
    std::vector<double> ranks(values.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = static_cast<double>(rank);
    return ranks;
}

}  // namespace

Listing listRows(const Table& table) {
    Listing listing(table.rowCount());
    for (Row row = 0; row < table.rowCount(); ++row) listing[row].row = row;
    return listing;
}

Listing listCasesAt(const Model& model, int place, const Table& table, const Cases& training, const Cases& heldOut,
                    const Job& job) {
    Listing byRow = listRows(table);
    for (const bool isHeldOut : {false, true}) {
        const Cases here = casesAt(model.tree(), place, table, isHeldOut ? heldOut : training);
        if (model.predictsNumber()) {
            const auto numbers = predictNumbers(model, table, here.rows, job);
            for (std::size_t i = 0; i < here.size(); ++i)
                byRow[here.rows[i]] = {here.rows[i], 0, isHeldOut, numbers[i]};
            continue;
        }
        const auto labels = predictLabels(model, table, here.rows, job);
        for (std::size_t i = 0; i < here.size(); ++i)
            byRow[here.rows[i]] = {here.rows[i], labels[i], isHeldOut, kUnknownNumber,
                                   refuses(model, table, here.rows[i])};
    }
    std::erase_if(byRow, [](const ListedCase& listed) { return listed.predicted == kUnknownCode; });
    if (table.variants() != nullptr)
        std::ranges::stable_sort(byRow, {}, [&](const ListedCase& listed) { return table.wholeRow(listed.row); });
    return byRow;
}

void sortListing(Listing& listing, const Table& table, int attribute, bool descending) {
    const Column& cells = table.column(attribute);
    const auto ranks = ranksOf(table.schema()[attribute]);
    const auto key = [&](const ListedCase& listed) {
        const double value = cells.codes().empty() ? cells.numbers()[listed.row] : ranks[cells.codes()[listed.row]];
        return descending ? -value : value;
    };
    const auto unknown =
        std::ranges::stable_partition(listing, [&](const ListedCase& listed) { return !cells.isUnknown(listed.row); });
    if (cells.sets() == nullptr) {
        std::ranges::stable_sort(listing.begin(), unknown.begin(), {}, key);
        return;
    }
    const auto rankOf = [&](Code item) { return ranks[item]; };
    std::ranges::stable_sort(listing.begin(), unknown.begin(), [&](const ListedCase& left, const ListedCase& right) {
        return std::ranges::lexicographical_compare(cells.items((descending ? right : left).row),
                                                    cells.items((descending ? left : right).row), {}, rankOf, rankOf);
    });
}

}  // namespace coppice
