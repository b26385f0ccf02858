#include "core/read/infer.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/read/numbers.h"
#include "core/read/scan.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

// More different numbers than this are measurements, not grades or codes.
constexpr std::size_t kFewMeasures = 12;
constexpr std::size_t kFewWords = 3;
constexpr std::size_t kMostUnits = 16;
// Up to one cell in this many is a slip.
constexpr std::size_t kCellsPerSlip = 50;

void remember(std::set<std::size_t>& distinct, std::string_view text) {
    if (distinct.size() <= kFewMeasures) distinct.insert(std::hash<std::string_view>{}(text));
}

}  // namespace

std::string_view nounFor(AttributeType type) {
    if (type == AttributeType::Numeric) return words("a number");
    return type == AttributeType::Date ? words("a date") : words("a time");
}

std::string unitNote(std::string_view name, const Spelling& spelling) {
    return say("{} is read as numbers, without the {}.", shown(name), shown(spelling.unit));
}

void Evidence::add(const Block& block, std::size_t column) {
    for (std::size_t row = 0; row < block.rows.size(); ++row) {
        const Cell cell = block.cell(block.rows[row], column);
        if (!cell.isUnknown()) addCell(cell.text(), block.lineOf(row));
    }
}

void Evidence::addCell(std::string_view text, std::size_t line) {
    if (addTime(text) || addNumber(text, line) || addDate(text, line)) {
        remember(distinctMeasures_, text);
    } else if (isUnknownWord(text)) {
        hasUnknownWords_ = true;
    } else if (!readInfinity(text)) {
        ++words_;
        remember(distinctWords_, text);
    }
}

bool Evidence::addNumber(std::string_view text, std::size_t line) {
    const auto number = readNumber(text);
    if (!number) return false;
    if (!number->unit.empty()) {
        if (numbersByUnit_.size() == kMostUnits && !numbersByUnit_.contains(number->unit)) return false;
        ++numbersByUnit_[std::string(number->unit)];
        if (number->hasSymbol && symbol_.empty()) symbol_ = number->unit;
    }
    ++numbers_;
    hasCodes_ = hasCodes_ || number->isCode;
    if (!number->withComma) ++withPoint_;
    if (!number->withPoint) ++withComma_;
    if (number->isAmbiguous() && !unclearNumber_) unclearNumber_ = {std::string(text), line};
    return true;
}

bool Evidence::addDate(std::string_view text, std::size_t line) {
    const auto date = readDate(text);
    if (!date) return false;
    ++dates_;
    if (!date->needsOrder) return true;
    ++datesNeedingOrder_;
    for (std::size_t order = 0; order < kDateOrders; ++order) datesByOrder_[order] += date->isLikely(order) ? 1 : 0;
    if (!unclearDate_ && !date->onlyReading()) unclearDate_ = {std::string(text), line};
    return true;
}

bool Evidence::addTime(std::string_view text) {
    if (!readTimeOfDay(text)) return false;
    ++times_;
    return true;
}

std::string Evidence::unit() const {
    for (const auto& [name, count] : numbersByUnit_) {
        if (2 * count > numbers_) return name;
    }
    return symbol_;
}

std::size_t Evidence::countOf(AttributeType type) const {
    if (takesAnyText(type)) return countKnown();
    if (type == AttributeType::Time) return times_;
    if (type == AttributeType::Date) return dates_;
    const std::string usual = unit();
    std::size_t count = numbers_;
    for (const auto& [name, withUnit] : numbersByUnit_) count -= name == usual ? 0 : withUnit;
    return count;
}

AttributeType Evidence::likelyType(bool isTarget) const {
    AttributeType type = dates_ > numbers_ ? AttributeType::Date : AttributeType::Numeric;
    if (times_ > std::max(dates_, numbers_)) type = AttributeType::Time;
    const bool isTime = type == AttributeType::Time;
    // With no number among them, NA and "none" are values.
    if (countKnown() == 0 && hasUnknownWords_) return AttributeType::Nominal;
    if (type == AttributeType::Numeric && hasCodes_) return AttributeType::Nominal;
    const std::size_t fitting = countOf(type);
    const std::size_t strays = countKnown() - fitting;
    const bool isVaried = distinctMeasures_.size() > kFewMeasures;
    // A rare class must not be lost as a slip, and "3 years" is a better name for one than "3".
    if (isTarget && !isVaried && (strays > 0 || isTime || !numbersByUnit_.empty())) return AttributeType::Nominal;
    if (strays == 0) return type;

    const bool areSlips = (strays == 1 && fitting >= 3) || strays * kCellsPerSlip <= countKnown();
    const bool areRemarks = strays == words_ && distinctWords_.size() <= kFewWords;
    // Many strays among times, such as 31:05, show that they are durations or codes.
    const bool areFew = !isTime && 4 * strays <= fitting;
    return areSlips || (isVaried && (areRemarks || areFew)) ? type : AttributeType::Nominal;
}

std::optional<char> Evidence::decimalMark() const {
    if (withPoint_ > withComma_ * kCellsPerSlip) return '.';
    if (withComma_ > withPoint_ * kCellsPerSlip) return ',';
    return std::nullopt;
}

std::optional<DateOrder> Evidence::dateOrder() const {
    const auto* const best = std::ranges::max_element(datesByOrder_);
    if (std::ranges::count(datesByOrder_, *best) > 1 || mixesDateOrders()) return std::nullopt;
    return static_cast<DateOrder>(best - datesByOrder_.begin());
}

bool Evidence::mixesDateOrders() const {
    return (datesNeedingOrder_ - std::ranges::max(datesByOrder_)) * kCellsPerSlip > datesNeedingOrder_;
}

Inference::Inference(Source& source, const Settings& settings, const Job& job)
    : source_(source), settings_(settings), evidence_(source.header().columns.size()) {
    Block first;
    readFirstBlock(source, first);
    isWhole_ = first.isLast;
    sampledRows_ = first.rows.size();
    for (std::size_t column = 0; column < evidence_.size(); ++column) {
        job.throwIfCancelled();
        evidence_[column].add(first, column);
    }
    gatherHabits();
}

void Inference::survey(std::span<const std::size_t> columns, const Job& job) {
    if (isWhole_ || columns.empty()) return;
    for (const std::size_t column : columns) evidence_[column] = {};
    scan(source_, job, {}, [&](const Block& block, std::size_t /*slot*/) {
        for (const std::size_t column : columns) evidence_[column].add(block, column);
    });
    gatherHabits();
}

void Inference::gatherHabits() {
    for (const Evidence& column : evidence_) {
        const AttributeType type = column.likelyType(false);
        if (type == AttributeType::Numeric && column.decimalMark()) fileMarks_.insert(*column.decimalMark());
        if (type == AttributeType::Date && column.dateOrder()) fileOrders_.insert(*column.dateOrder());
    }
}

Spelling Inference::guess(std::size_t column, AttributeType type) const {
    const Evidence& cells = evidence_[column];
    Spelling spelling{type};
    if (source_.header().columns[column].type == type) {
        spelling.decimalMark = '.';
        spelling.takesCodes = true;
    } else if (type == AttributeType::Numeric) {
        spelling.decimalMark = settings_.decimalMark ? settings_.decimalMark : cells.decimalMark();
        if (source_.header().columns[column].hasDecimalPoints) spelling.decimalMark = '.';
        spelling.unit = cells.unit();
    } else if (type == AttributeType::Date) {
        spelling.dateOrder = settings_.dateOrder ? settings_.dateOrder : cells.dateOrder();
    }
    return spelling;
}

char Inference::decimalMarkFor(const Example& unclear, std::string_view name) const {
    // Semicolons between the cells are the sign of a country that writes decimal commas.
    const char separator = source_.header().separator;
    const bool hasPoint = unclear.text.find('.') != std::string::npos;
    const bool suggestsPoint = hasPoint ? separator != ';' : separator == ',';
    if (fileMarks_.size() == 1 && (fileMarks_.contains('.') || !hasPoint || separator != ','))
        return *fileMarks_.begin();
    if (const auto mark = settings_.trainingMark; mark && fileMarks_.empty()) {
        // Both the cell and the separator can speak for the other mark.
        const bool isOpposed = mark == ',' ? hasPoint && separator == ',' : !hasPoint && separator == ';';
        if (!isOpposed) return *mark;
    } else if (suggestsPoint && !fileMarks_.contains(',')) {
        return '.';
    }
    throw Fault(hasPoint
                    ? say("In {}, the point in {} could mark decimals or thousands. Set \"decimal\" to point or comma.",
                          shown(name), shown(unclear.text))
                    : say("In {}, the comma in {} could mark decimals or thousands. Set \"decimal\" to point or comma.",
                          shown(name), shown(unclear.text)),
                unclear.line, kDecimalSetting);
}

Spelling Inference::settle(std::size_t column, AttributeType type, std::string_view name,
                           std::vector<std::string>& notes) const {
    const Evidence& cells = evidence_[column];
    Spelling spelling = guess(column, type);
    if (type == AttributeType::Numeric && !spelling.decimalMark && cells.unclearNumber()) {
        const std::string& text = cells.unclearNumber()->text;
        spelling.decimalMark = decimalMarkFor(*cells.unclearNumber(), name);
        if (text.find(*spelling.decimalMark) == std::string::npos) {
            notes.push_back(
                say("In {}, {} is read as thousands. The \"decimal\" setting changes this.", shown(name), shown(text)));
        }
    }
    if (type == AttributeType::Date && !spelling.dateOrder && cells.unclearDate()) {
        const Example& unclear = *cells.unclearDate();
        const bool followsFile = fileOrders_.size() == 1;
        const bool followsTraining = fileOrders_.empty() && settings_.trainingOrder;
        if ((!followsFile && !followsTraining) || cells.mixesDateOrders()) {
            throw Fault(say("In {}, the date {} can be read in more than one way. Set \"date-order\" to "
                            "day-first, month-first or year-first.",
                            shown(name), shown(unclear.text)),
                        unclear.line, kDateOrderSetting);
        }
        spelling.dateOrder = followsFile ? *fileOrders_.begin() : settings_.trainingOrder;
        notes.push_back(followsFile
                            ? say("The dates in {} are read in the same order as the file's others.", shown(name))
                            : say("The dates in {} are read in the same order as the training data's.", shown(name)));
    }
    return spelling;
}

}  // namespace coppice::reading
