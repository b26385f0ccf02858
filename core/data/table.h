#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/buffer.h"
#include "core/data/schema.h"

namespace coppice {

using Row = std::uint32_t;
constexpr double kUnknownNumber = std::numeric_limits<double>::quiet_NaN();

struct PartialCells;
struct Variants;

// One attribute's cells: codes, numbers or sets. Copies share the cells.
class Column {
public:
    // Row r holds the items from starts[r] up to starts[r + 1], ascending. An unknown set holds kUnknownCode alone.
    struct Sets {
        Buffer<std::size_t> starts{0};
        Buffer<Code> items;

        // Adds a row, whose items may be in any order and repeat.
        void add(std::span<const Code> row);
    };

    explicit Column(Buffer<double> numbers);
    explicit Column(Buffer<Code> codes);
    explicit Column(Sets sets);
    Column(Buffer<Code> codes, PartialCells partial);

    std::size_t size() const { return sets_ != nullptr ? sets_->starts.size() - 1 : numbers_.size() + codes_.size(); }
    std::span<const double> numbers() const { return numbers_; }
    std::span<const Code> codes() const { return codes_; }
    const Sets* sets() const { return sets_; }
    std::span<const Code> items(Row row) const {
        return {sets_->items.data() + sets_->starts[row], sets_->items.data() + sets_->starts[row + 1]};
    }
    bool isUnknown(Row row) const {
        if (sets_ != nullptr) return items(row).size() == 1 && items(row)[0] == kUnknownCode;
        return codes_.empty() ? std::isnan(numbers_[row]) : codes_[row] == kUnknownCode;
    }
    std::size_t countUnknown() const;
    // Usually null. To all that does not ask for them, partial cells are unknown.
    const PartialCells* partialCells() const { return partial_.get(); }
    Column withoutPartialCells() const;

private:
    std::shared_ptr<const void> owner_;
    std::span<const double> numbers_;
    std::span<const Code> codes_;
    const Sets* sets_ = nullptr;
    std::shared_ptr<const PartialCells> partial_;
};

// An immutable data set, cheap to copy.
class Table {
public:
    Table() : Table(Schema{}, {}) {}
    // rowWeights are those that the file gives its rows, as ARFF can.
    Table(Schema schema, std::vector<Column> columns, std::optional<Column> rowWeights = {});
    Table(std::shared_ptr<const Schema> schema, std::vector<Column> columns, std::optional<Column> rowWeights = {});

    const Schema& schema() const { return *schema_; }
    const std::shared_ptr<const Schema>& sharedSchema() const { return schema_; }
    Row rowCount() const { return columns_.empty() ? 0 : static_cast<Row>(columns_.front().size()); }
    const Column& column(int attribute) const { return columns_[attribute]; }
    const std::vector<Column>& columns() const { return columns_; }
    const std::optional<Column>& rowWeights() const { return rowWeights_; }

    std::span<const Code> classes() const { return columns_[schema_->classTarget()].codes(); }
    // Empty unless the target holds numbers.
    std::span<const double> targetNumbers() const { return columns_[schema_->target()].numbers(); }
    // From the column whose role is Weight, else the file's own. Empty when every row weighs 1.
    std::span<const double> weights() const;

    // A cell as the user reads it; empty if it is unknown.
    std::string text(Row row, int attribute) const;

    bool hasPartialCells() const { return hasPartialCells_; }
    // Null unless the last rows are variants of others, as variants.h makes them.
    const Variants* variants() const { return variants_.get(); }
    Table endingIn(Variants variants) const;
    // The table without such rows, and the row there that one of this table's is, or is a variant of.
    const Table& whole() const;
    Row wholeRow(Row row) const;

private:
    std::shared_ptr<const Schema> schema_;
    std::vector<Column> columns_;
    std::optional<Column> rowWeights_;
    std::shared_ptr<const Variants> variants_;
    bool hasPartialCells_ = false;
};

}  // namespace coppice
