#include "core/project/patch.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/read/dictionary.h"
#include "core/read/lists.h"
#include "core/read/roles.h"
#include "core/read/text.h"
#include "core/read/typed.h"

namespace coppice {
namespace {

using reading::shown;
using Values = reading::Dictionary<std::string>;
using NewCells = std::vector<std::pair<Row, std::string_view>>;  // by ascending row of the edited table

struct RowChanges {
    std::vector<Row> removed;  // ascending rows of the file
    Row count = 0;             // in the edited table
    bool any = false;
};

template <typename Cell>
Buffer<Cell> rearranged(std::span<const Cell> cells, const RowChanges& rows, Cell blank) {
    Buffer<Cell> kept(rows.count);
    Cell* next = kept.data();
    std::size_t from = 0;
    for (const Row gap : rows.removed) {
        next = std::copy(cells.data() + from, cells.data() + gap, next);
        from = gap + 1;
    }
    next = std::copy(cells.data() + from, cells.data() + cells.size(), next);
    std::fill(next, kept.data() + kept.size(), blank);
    return kept;
}

Column patchedNumbers(const Attribute& attribute, const Column& column, const RowChanges& rows, const NewCells& cells,
                      std::vector<std::string>& notes) {
    Buffer<double> numbers = rearranged(column.numbers(), rows, kUnknownNumber);
    for (const auto& [row, text] : cells) {
        try {
            numbers[row] = text.empty() || text == "?" ? kUnknownNumber : typedValue(attribute.type, text);
        } catch (const Error&) {  // the column had another type when it was typed
            numbers[row] = kUnknownNumber;
            notes.push_back(say("In {}, the {} typed in row {} does not fit the column, so it counts as unknown.",
                                shown(attribute.name), shown(text), row + 1));
        }
    }
    return Column(std::move(numbers));
}

// Drops the values that the edits took from their last case. Those that the file only declares stay.
void dropVanished(Attribute& attribute, std::span<const Code> before, Buffer<Code>& after) {
    std::vector<char> hasVanished(attribute.values.size() + 1);
    for (const Code code : before) hasVanished[code + 1] = 1;
    for (const Code code : after) hasVanished[code + 1] = 0;
    std::vector<std::string> kept;
    std::vector<Code> recoded{kUnknownCode};
    recoded.reserve(hasVanished.size());
    for (std::size_t code = 0; code < attribute.values.size(); ++code) {
        recoded.push_back(static_cast<Code>(kept.size()));
        if (hasVanished[code + 1] == 0) kept.push_back(std::move(attribute.values[code]));
    }
    attribute.values = std::move(kept);
    for (Code& code : after) code = recoded[code + 1];
}

// Finds values by their text, and adds those that are new.
class Coder {
public:
    Coder(std::vector<std::string>& values, std::size_t lookups) : values_(values), isIndexed_(lookups > kFewLookups) {
        if (!isIndexed_) return;
        for (const std::string& value : values) index_.add(value);
    }

    Code operator()(std::string_view text) {
        const auto code =
            isIndexed_ ? index_.add(text) : static_cast<Code>(std::ranges::find(values_, text) - values_.begin());
        if (code == std::ssize(values_)) values_.emplace_back(text);
        return code;
    }

private:
    static constexpr std::size_t kFewLookups = 16;

    std::vector<std::string>& values_;
    bool isIndexed_;
    Values index_;
};

Column patchedCodes(Attribute& attribute, const Column& column, const RowChanges& rows, const NewCells& cells) {
    Buffer<Code> codes = rearranged(column.codes(), rows, kUnknownCode);
    Coder codeOf(attribute.values, cells.size());
    for (const auto& [row, text] : cells) codes[row] = text.empty() || text == "?" ? kUnknownCode : codeOf(text);
    dropVanished(attribute, column.codes(), codes);
    return Column(std::move(codes));
}

Column patchedSets(Attribute& attribute, const Column& column, const RowChanges& rows, const NewCells& cells) {
    Column::Sets sets;
    Coder codeOf(attribute.values, cells.size());
    auto cell = cells.begin();
    auto gap = rows.removed.begin();
    std::vector<Code> items;
    for (Row row = 0, old = 0; row < rows.count; ++row, ++old) {
        for (; gap != rows.removed.end() && *gap == old; ++gap) ++old;
        const bool isTyped = cell != cells.end() && cell->first == row;
        const std::string_view text = isTyped ? (cell++)->second : "?";
        items.clear();
        if (!isTyped && old < column.size()) {
            items.assign(column.items(old).begin(), column.items(old).end());
        } else if (text == "?") {
            items.push_back(kUnknownCode);
        } else {
            for (const std::string_view item : reading::itemsOf(text, attribute.separator))
                items.push_back(codeOf(item));
        }
        sets.add(items);
    }
    dropVanished(attribute, column.sets()->items, sets.items);
    return Column(std::move(sets));
}

void merge(Attribute& attribute, Column& column, const Merges& merges) {
    Values values;
    std::vector<Code> recoded{kUnknownCode};
    recoded.reserve(attribute.values.size() + 1);
    for (const std::string& value : attribute.values) {
        const auto found = merges.find(value);
        recoded.push_back(values.add(found == merges.end() ? value : found->second));
    }
    for (const auto& [spelling, value] : merges) {
        if (values.find(value) != kUnknownCode) attribute.merged.emplace_back(spelling, value);
    }
    attribute.values = std::move(values).takeValues();
    Buffer<Code> codes(column.size());
    std::ranges::transform(column.codes(), codes.begin(), [&](Code code) { return recoded[code + 1]; });
    column = Column(std::move(codes));
}

std::map<std::string_view, NewCells> newCellsOf(const TableEdits& edits, Row fileRows, RowChanges& rows) {
    std::map<std::string_view, NewCells> byColumn;
    for (const auto& [row, correction] : edits.corrections) {
        if (row >= fileRows) throw Error(say("The project corrects case {}, which the data lacks.", row + 1));
        if (correction.removes) {
            rows.removed.push_back(row);
            continue;
        }
        for (const auto& [column, text] : correction.cells)
            byColumn[column].emplace_back(row - static_cast<Row>(rows.removed.size()), text);
    }
    rows.count = fileRows - static_cast<Row>(rows.removed.size());
    for (const NamedCells& cells : edits.added) {
        for (const auto& [column, text] : cells) byColumn[column].emplace_back(rows.count, text);
        ++rows.count;
    }
    rows.any = !rows.removed.empty() || !edits.added.empty();
    return byColumn;
}

}  // namespace

Reading patched(const Reading& plain, const TableEdits& edits, const Job& job) {
    const Table& old = plain.table;
    RowChanges rows;
    auto newCells = newCellsOf(edits, old.rowCount(), rows);
    std::vector<std::string> notes = plain.notes;
    std::vector<std::string> outdated;
    reading::addRemarks(old, outdated);
    for (const std::string& remark : outdated) std::erase(notes, remark);

    Schema schema = old.schema();
    std::vector<Column> columns = old.columns();
    for (int place = 0; place < schema.size(); ++place) {
        job.report(static_cast<double>(place) / schema.size());
        Attribute& attribute = schema.attributes[place];
        Column& column = columns[place];
        if (const NewCells& cells = newCells[attribute.name]; rows.any || !cells.empty()) {
            if (attribute.isNumber()) column = patchedNumbers(attribute, column, rows, cells, notes);
            if (attribute.isNominal()) column = patchedCodes(attribute, column, rows, cells);
            if (attribute.isSet()) column = patchedSets(attribute, column, rows, cells);
        }
        const auto merges = edits.merges.find(attribute.name);
        if (merges != edits.merges.end() && attribute.isNominal()) merge(attribute, column, merges->second);
    }
    std::optional<Column> weights = old.rowWeights();
    if (weights && rows.any) weights = Column(rearranged(weights->numbers(), rows, 1.0));

    Table table(std::move(schema), std::move(columns), std::move(weights));
    reading::addRemarks(table, notes);
    return {std::move(table), std::move(notes)};
}

}  // namespace coppice
