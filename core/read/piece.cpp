#include "core/read/piece.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>

#include "core/base/words.h"
#include "core/model/wording.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

std::optional<double> spelledNumber(std::string_view text, const Spelling& spelling, bool& isAmbiguous) {
    const auto number = readNumber(text);
    if (!number) return readInfinity(text);
    if (number->isCode && !spelling.takesCodes) return std::nullopt;
    if (!number->unit.empty() && number->unit != spelling.unit) return std::nullopt;
    if (!number->isAmbiguous()) return number->value();
    if (spelling.decimalMark) return spelling.decimalMark == '.' ? number->withPoint : number->withComma;
    isAmbiguous = true;
    return std::nullopt;
}

std::optional<double> spelledDate(std::string_view text, const Spelling& spelling, bool& isAmbiguous) {
    const auto date = readDate(text);
    if (!date) return std::nullopt;
    const auto seconds =
        spelling.dateOrder ? date->readings[static_cast<std::size_t>(*spelling.dateOrder)] : date->onlyReading();
    isAmbiguous = isAmbiguous || !seconds;
    return seconds;
}

std::optional<double> spelled(std::string_view text, const Spelling& spelling, bool& isAmbiguous) {
    if (spelling.type == AttributeType::Time) return readTimeOfDay(text);
    return (spelling.type == AttributeType::Date ? spelledDate : spelledNumber)(text, spelling, isAmbiguous);
}

[[gnu::noinline]] double readSlowly(Piece& piece, std::size_t row, std::string_view text, const Spelling& spelling) {
    if (piece.unknownWords.find(text) != kUnknownCode) return kUnknownNumber;
    if (const auto value = spelled(text, spelling, piece.hasAmbiguousCell)) return *value;
    if (isUnknownWord(text)) {
        piece.unknownWords.add(text);
    } else {
        piece.misfitRows.push_back(row);
    }
    return kUnknownNumber;
}

// Reads the usual kind of number, which needs no second look: no code, no word, and not 1.234 while the mark is open.
bool readPlain(std::string_view text, const fast_float::parse_options& options, bool knowsMark, double& value) {
    // Signs come in no order, so a branch on them would be mispredicted half of the time.
    const std::uint64_t isNegative = text.front() == '-' ? 1 : 0;
    const char* const first = text.data() + isNegative;
    const char* const end = text.data() + text.size();
    if (first == end || !isDigit(*first)) return false;
    if (fast_float::from_chars_advanced(first, end, value, options).ptr != end || value >= 0x1p53) return false;
    value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) | isNegative << 63);

    // So do zeros: this is one test for a zero followed by a digit.
    if (end - first > 1 && static_cast<unsigned>((first[0] << 8 | first[1]) - ('0' << 8 | '0')) < 10) return false;
    return knowsMark || text.size() < 5 || end[-4] != '.';
}

[[gnu::flatten]] void readNumbers(Piece& piece, const Block& block, std::size_t column, const Spelling& spelling) {
    const fast_float::parse_options options(fast_float::chars_format::general, spelling.decimalMark.value_or('.'));
    const bool isNumeric = spelling.type == AttributeType::Numeric;
    const bool knowsMark = spelling.decimalMark.has_value();
    piece.numbers.resize(block.rows.size());
    for (std::size_t row = 0; row < block.rows.size(); ++row) {
        const Cell cell = block.cell(block.rows[row], column);
        double value = kUnknownNumber;
        if (!cell.isUnknown() && !(isNumeric && readPlain(cell.text(), options, knowsMark, value))) {
            value = readSlowly(piece, row, cell.text(), spelling);
        }
        piece.numbers[row] = value;
    }
}

void readCodes(Piece& piece, const Block& block, std::size_t column) {
    piece.codes.resize(block.rows.size());
    for (std::size_t row = 0; row < block.rows.size(); ++row) {
        const Cell cell = block.cell(block.rows[row], column);
        if (cell.isUnknown()) {
            piece.codes[row] = cell.empty() ? kBlankCode : kUnknownCode;
        } else {
            piece.codes[row] = piece.values.add(cell.text());
        }
    }
}

}  // namespace

void Piece::read(const Block& block, std::size_t column, const Spelling& spelling) {
    values.clear();
    unknownWords.clear();
    misfitRows.clear();
    hasAmbiguousCell = false;
    if (takesAnyText(spelling.type)) {
        readCodes(*this, block, column);
    } else {
        readNumbers(*this, block, column, spelling);
    }
}

void Misfits::add(const Piece& piece, const Block& block, std::size_t column) {
    if (count == 0 && !piece.misfitRows.empty()) {
        const std::size_t row = piece.misfitRows.front();
        first = {std::string(block.cell(block.rows[row], column).text()), block.lineOf(row)};
    }
    count += piece.misfitRows.size();
}

std::string Misfits::note(std::string_view name, AttributeType type) const {
    if (count > 1) {
        return say("In {}, {} on line {} is not {}, so it counts as unknown, like {} there.", shown(name),
                   shown(first.text), first.line, nounFor(type), counted(count - 1, "other cell", "other cells"));
    }
    return say("In {}, {} on line {} is not {}, so it counts as unknown.", shown(name), shown(first.text), first.line,
               nounFor(type));
}

void appendCodes(Buffer<Code>& column, const Piece& piece, const std::function<Code(std::string_view)>& codeOf,
                 Code blank) {
    std::vector<Code> recoded{blank, kUnknownCode};
    recoded.reserve(piece.values.values().size() + 2);
    for (const std::string_view value : piece.values.values()) recoded.push_back(codeOf(value));
    const std::size_t before = column.size();
    column.resize(before + piece.codes.size());
    std::ranges::transform(piece.codes, column.data() + before, [&](Code code) { return recoded[code - kBlankCode]; });
}

void appendNumbers(Buffer<double>& column, std::span<const double> numbers) {
    const std::size_t before = column.size();
    column.resize(before + numbers.size());
    std::copy_n(numbers.data(), numbers.size(), column.data() + before);
}

void appendWeights(Buffer<double>& weights, std::size_t rowsBefore, const Block& block) {
    if (weights.empty() && block.weights.empty()) return;
    weights.resize(rowsBefore, 1.0);
    appendNumbers(weights, block.weights);
    weights.resize(rowsBefore + block.rows.size(), 1.0);
}

std::optional<Column> weightColumn(Buffer<double> weights) {
    if (weights.empty()) return std::nullopt;
    return Column(std::move(weights));
}

void checkDeclaredType(const Piece& piece, const Block& block, std::size_t column, const SourceColumn& declared) {
    if (piece.misfitRows.empty()) return;
    Misfits misfits;
    misfits.add(piece, block, column);
    throw Fault(say("{} is not {}, as {} is declared to be.", shown(misfits.first.text), nounFor(*declared.type),
                    shown(declared.name)),
                misfits.first.line);
}

}  // namespace coppice::reading
