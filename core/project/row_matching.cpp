#include "core/project/row_matching.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

#include "core/base/words.h"
#include "core/read/settings.h"
#include "core/read/text.h"

namespace coppice {
namespace {

using reading::shown;
using RowsByFingerprint = std::unordered_map<std::uint64_t, std::vector<Row>>;

constexpr std::uint64_t kUnknownPrint = ~std::uint64_t{0};

// Each bit of either number changes about half of the result's.
std::uint64_t mixed(std::uint64_t print, std::uint64_t cell) {
    print = (print ^ cell) + 0x9e3779b97f4a7c15;
    print = (print ^ print >> 30) * 0xbf58476d1ce4e5b9;
    print = (print ^ print >> 27) * 0x94d049bb133111eb;
    return print ^ print >> 31;
}

void mixIn(std::span<std::uint64_t> prints, const Attribute& attribute, const Column& column) {
    std::vector<std::uint64_t> ofCode{kUnknownPrint};
    ofCode.reserve(attribute.values.size() + 1);
    for (const std::string& value : attribute.values) ofCode.push_back(XXH3_64bits(value.data(), value.size()));
    for (Row row = 0; row < prints.size(); ++row) {
        std::uint64_t cell = 0;
        if (attribute.isNominal()) {
            cell = ofCode[column.codes()[row] + 1];
        } else if (attribute.isNumber()) {
            const double number = column.numbers()[row] + 0.0;
            cell = std::isnan(number) ? kUnknownPrint : std::bit_cast<std::uint64_t>(number);
        } else {
            for (const Code item : column.items(row)) cell += ofCode[item + 1];
        }
        prints[row] = mixed(prints[row], cell);
    }
}

RowsByFingerprint rowsLikeTheCorrected(const TableEdits& edits, std::span<const std::uint64_t> prints) {
    RowsByFingerprint rows;
    for (const auto& [row, correction] : edits.corrections) rows.try_emplace(correction.fingerprint);
    for (Row row = 0; row < prints.size(); ++row) {
        if (const auto found = rows.find(prints[row]); found != rows.end()) found->second.push_back(row);
    }
    return rows;
}

std::string lossOf(Row row, const Correction& correction, std::string_view cause) {
    if (correction.removes) return say("The removal of case {} is not made again: {}.", row + 1, cause);
    std::vector<std::string> changes;
    changes.reserve(correction.cells.size());
    const auto cell = [](const std::string& text) { return text.empty() ? words("unknown") : shown(text); };
    for (const auto& [column, text] : correction.cells) {
        const auto before = correction.before.find(column);
        changes.push_back(say("{} from {} to {}", shown(column),
                              cell(before == correction.before.end() ? "" : before->second), cell(text)));
    }
    return say("The correction of case {} ({}) is not made again: {}.", row + 1, fmt::join(changes, ", "), cause);
}

void dropAbsentColumns(TableEdits& edits, const Schema& schema, std::vector<std::string>& lost) {
    for (NamedCells& cells : edits.added) {
        std::vector<std::string> gone;
        std::erase_if(cells, [&](const auto& cell) {
            if (schema.find(cell.first)) return false;
            gone.push_back(say("{} in {}", shown(cell.second), shown(cell.first)));
            return true;
        });
        if (gone.empty()) continue;
        lost.push_back(say("An added case loses {}: the data has no such column.", fmt::join(gone, ", ")));
    }
    std::erase(edits.added, NamedCells{});
}

}  // namespace

std::vector<std::uint64_t> fingerprints(const Table& table, std::span<const int> attributes) {
    std::vector<std::uint64_t> prints(table.rowCount());
    for (const int attribute : attributes) mixIn(prints, table.schema()[attribute], table.column(attribute));
    return prints;
}

std::string basisOf(const DataSource& source) {
    std::string basis = source.checksum;
    for (const auto& [name, value] : source.options.settings) {
        const bool movesNoRow = name == reading::kDecimalSetting || name == reading::kDateOrderSetting;
        if (!movesNoRow) fmt::format_to(std::back_inserter(basis), " {}={}", name, value);
    }
    return basis;
}

void takeFingerprints(TableEdits& edits, const Table& file, std::string basis) {
    edits.basis = std::move(basis);
    edits.keyColumns.clear();
    if (edits.corrections.empty()) return;
    for (const Attribute& attribute : file.schema().attributes) edits.keyColumns.push_back(attribute.name);
    std::vector<int> all(edits.keyColumns.size());
    std::iota(all.begin(), all.end(), 0);
    const auto prints = fingerprints(file, all);
    for (auto& [row, correction] : edits.corrections) correction.fingerprint = prints.at(row);
    const RowsByFingerprint rows = rowsLikeTheCorrected(edits, prints);
    for (auto& [row, correction] : edits.corrections)
        correction.twins = static_cast<Row>(rows.at(correction.fingerprint).size());
}

void matchRows(TableEdits& edits, const Table& file, std::string basis, std::vector<std::string>& lost) {
    std::vector<int> keys;
    for (const std::string& name : edits.keyColumns) {
        if (const auto attribute = file.schema().find(name)) keys.push_back(*attribute);
    }
    const bool lacksColumns = keys.size() < edits.keyColumns.size();
    const bool hasNewColumns = std::ssize(keys) < file.schema().size();
    const RowsByFingerprint rows = rowsLikeTheCorrected(edits, fingerprints(file, keys));

    // Rows that are the same in every cell can stand for each other, as long as there are still as many.
    std::map<Row, Correction> matched;
    std::unordered_map<std::uint64_t, std::size_t> taken;
    for (auto& [row, correction] : edits.corrections) {
        const std::vector<Row>& same = rows.at(correction.fingerprint);
        std::size_t& next = taken[correction.fingerprint];
        if (lacksColumns) {
            lost.push_back(lossOf(row, correction, words("the data lacks a column that its row was known by")));
        } else if (same.empty()) {
            lost.push_back(lossOf(row, correction, words("its row has changed or is gone")));
        } else if (same.size() != correction.twins || next == same.size() || (same.size() > 1 && hasNewColumns)) {
            lost.push_back(lossOf(row, correction, words("its row cannot be told from others like it")));
        } else {
            matched.emplace(same[next++], std::move(correction));
        }
    }
    edits.corrections = std::move(matched);
    dropAbsentColumns(edits, file.schema(), lost);
    takeFingerprints(edits, file, std::move(basis));
}

RowOrigins::RowOrigins(const TableEdits& edits, Row editedRows)
    : firstAdded_(editedRows - static_cast<Row>(edits.added.size())) {
    for (const auto& [row, correction] : edits.corrections) {
        if (correction.removes) keptBefore_.push_back(row - static_cast<Row>(keptBefore_.size()));
    }
}

Row RowOrigins::inFile(Row row) const {
    return row + static_cast<Row>(std::ranges::upper_bound(keptBefore_, row) - keptBefore_.begin());
}

}  // namespace coppice
