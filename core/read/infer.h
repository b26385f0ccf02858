#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/read/settings.h"
#include "core/read/source.h"

namespace coppice::reading {

// How a column's cells are written. Without a mark or an order, only the cells that need none can be read.
struct Spelling {
    AttributeType type = AttributeType::Numeric;
    std::optional<char> decimalMark;
    std::optional<DateOrder> dateOrder;
    std::string unit;
    bool takesCodes = false;  // 007 is 7

    bool operator==(const Spelling&) const = default;
};

// Whether any text is a cell of this type.
inline bool takesAnyText(AttributeType type) {
    return type == AttributeType::Nominal || type == AttributeType::Ordered || type == AttributeType::Set;
}

// "a number", "a date" or "a time", in the user's language.
std::string_view nounFor(AttributeType type);

// Says that a column's unit is dropped.
std::string unitNote(std::string_view name, const Spelling& spelling);

// A cell to show in a message.
struct Example {
    std::string text;
    std::size_t line = 0;
};

// What a column's cells say of its type and spelling.
class Evidence {
public:
    void add(const Block& block, std::size_t column);

    std::size_t countKnown() const { return numbers_ + dates_ + times_ + words_; }
    std::size_t countOf(AttributeType type) const;
    bool hasCodes() const { return hasCodes_; }

    AttributeType likelyType(bool isTarget) const;
    std::string unit() const;
    // These are absent unless the cells prove them.
    std::optional<char> decimalMark() const;
    std::optional<DateOrder> dateOrder() const;
    bool mixesDateOrders() const;
    // The first cell that can be read in two ways.
    const std::optional<Example>& unclearNumber() const { return unclearNumber_; }
    const std::optional<Example>& unclearDate() const { return unclearDate_; }

private:
    void addCell(std::string_view text, std::size_t line);
    bool addNumber(std::string_view text, std::size_t line);
    bool addDate(std::string_view text, std::size_t line);
    bool addTime(std::string_view text);

    std::size_t numbers_ = 0;
    std::size_t dates_ = 0;
    std::size_t times_ = 0;
    std::size_t words_ = 0;
    std::set<std::size_t> distinctMeasures_;  // hashes, and only the first few
    std::set<std::size_t> distinctWords_;
    std::map<std::string, std::size_t, std::less<>> numbersByUnit_;
    std::string symbol_;
    bool hasCodes_ = false;
    bool hasUnknownWords_ = false;
    std::size_t withPoint_ = 0;
    std::size_t withComma_ = 0;
    std::size_t datesNeedingOrder_ = 0;
    std::array<std::size_t, kDateOrders> datesByOrder_{};
    std::optional<Example> unclearNumber_;
    std::optional<Example> unclearDate_;
};

// Works out how a source's columns are written: from its first block, and from all of it only where that fails.
class Inference {
public:
    Inference(Source& source, const Settings& settings, const Job& job);

    const Evidence& evidence(std::size_t column) const { return evidence_[column]; }
    std::size_t sampledRows() const { return sampledRows_; }
    // Looks at every cell of these columns.
    void survey(std::span<const std::size_t> columns, const Job& job);

    // As far as the settings and the column's own cells decide it.
    Spelling guess(std::size_t column, AttributeType type) const;
    // With what the rest of the file suggests, which is noted. Throws Fault if that leaves a cell ambiguous.
    Spelling settle(std::size_t column, AttributeType type, std::string_view name,
                    std::vector<std::string>& notes) const;

private:
    void gatherHabits();
    char decimalMarkFor(const Example& unclear, std::string_view name) const;

    Source& source_;
    Settings settings_;
    std::vector<Evidence> evidence_;
    std::set<char> fileMarks_;  // those that some column proves
    std::set<DateOrder> fileOrders_;
    std::size_t sampledRows_ = 0;
    bool isWhole_ = false;  // the first block is the whole source
};

}  // namespace coppice::reading
