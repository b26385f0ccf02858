#include "core/read/csv_cells.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/base/buffer.h"
#include "core/base/words.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool isLineEnd(char byte) {
    return byte == '\n' || byte == '\r';
}

bool isPadding(char byte, char separator) {
    return (byte == ' ' || byte == '\t') && byte != separator;
}

// Elsewhere than at the start of a cell, a quote is an ordinary character: 5" pipe.
bool opensCell(std::string_view text, std::size_t quote, char separator) {
    while (quote > 0 && isPadding(text[quote - 1], separator)) --quote;
    return quote == 0 || text[quote - 1] == separator || isLineEnd(text[quote - 1]);
}

std::size_t closingQuote(std::string_view text, std::size_t opening) {
    std::size_t quote = text.find('"', opening + 1);
    while (quote != kNowhere && quote + 1 < text.size() && text[quote + 1] == '"') quote = text.find('"', quote + 2);
    return quote;
}

constexpr std::size_t kStride = 64;

std::array<char, kStride> padded(std::string_view tail) {
    std::array<char, kStride> bytes{};
    std::ranges::copy(tail, bytes.begin());
    return bytes;
}

// One bit for each of the next 64 bytes that is a separator or a line end.
std::uint64_t stopBits(const char* text, char separator) {
    static_assert(std::endian::native == std::endian::little);
    using Bytes [[gnu::vector_size(16)]] = char;
    constexpr std::uint64_t kLowBits = 0x0101010101010101;
    constexpr std::uint64_t kGather = 0x0102040810204080;  // multiplying moves each byte's low bit to the top byte
    std::uint64_t bits = 0;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kStride; at += sizeof(Bytes)) {
        Bytes bytes;
        std::memcpy(&bytes, text + at, sizeof bytes);
        const auto [low, high] =
            std::bit_cast<std::array<std::uint64_t, 2>>((bytes == separator) | (bytes == '\n') | (bytes == '\r'));
        bits |= ((low & kLowBits) * kGather >> 56 | (high & kLowBits) * kGather >> 56 << 8) << at;
    }
    return bits;
}

// The places of all separators and line ends, in quotes or not. Found in bulk, they cost far less than a search from
// cell to cell, which the processor mispredicts at each one.
Buffer<std::uint32_t> findStops(std::string_view text, char separator) {
    constexpr int kBurst = 8;
    Buffer<std::uint32_t> stops(text.size() + kBurst);
    std::uint32_t* next = stops.data();
    for (std::size_t at = 0; at < text.size(); at += kStride) {
        const bool isWhole = at + kStride <= text.size();
        std::uint64_t bits = stopBits(isWhole ? &text[at] : padded(text.substr(at)).data(), separator);
        // A burst may write past the last stop, which saves a test for each.
        std::uint32_t* const end = next + std::popcount(bits);
        for (; next < end; next += kBurst) {
#pragma GCC unroll 8
            for (int i = 0; i < kBurst; ++i) {
                next[i] = static_cast<std::uint32_t>(at + std::countr_zero(bits | std::uint64_t{1} << 63));
                bits &= bits - 1;
            }
        }
        next = end;
    }
    stops.resize(next - stops.data());
    return stops;
}

class Splitter {
public:
    Splitter(Block& block, char separator)
        : block_(block), text_(block.text), separator_(separator), stops_(findStops(text_, separator)) {}

    void run() {
        block_.cells.resize(stops_.size());
        Cell* const cells = block_.cells.data();
        const char* const text = text_.data();
        const std::uint32_t* stop = stops_.data();
        std::uint32_t count = 0;
        for (std::size_t begin = 0; begin < text_.size(); ++line_) {
            Record row{count, 0, line_};
            std::size_t end = 0;
            do {
                end = *stop;
                if (begin == end || (isBare(text[begin]) && isBare(text[end - 1]) && end - begin <= kMaxCellBytes)) {
                    cells[count++] = Cell(std::string_view(text + begin, end - begin));
                } else {
                    stop = takeCell(begin, stop, cells[count++]);
                    end = *stop;
                }
                begin = end + 1;
                ++stop;
            } while (text[end] == separator_);
            if (text[end] == '\r' && text[begin] == '\n') {
                ++begin;
                ++stop;
            }
            row.count = count - row.first;
            if (separator_ == ' ') dropGaps(row);
            block_.rows.push_back(row);
        }
        block_.lineCount = line_ - 1;
    }

private:
    static bool isBare(char byte) { return static_cast<signed char>(byte) > '"'; }

    // Spaces line columns up, so a run of them is one separator. An empty cell in quotes points nowhere, and stays.
    void dropGaps(Record& row) {
        const std::span cells(block_.cells.data() + row.first, row.count);
        const auto isGap = [](Cell cell) { return cell.empty() && cell.text().data() != nullptr; };
        row.count -= static_cast<std::uint32_t>(std::ranges::remove_if(cells, isGap).size());
    }

    // Returns the stop that ends the cell.
    const std::uint32_t* takeCell(std::size_t begin, const std::uint32_t* stop, Cell& cell) {
        while (isPadding(text_[begin], separator_)) ++begin;
        const std::uint32_t line = line_;
        if (text_[begin] == '"') {
            stop = takeQuoted(begin, stop, cell);
        } else {
            cell = Cell(trimmed(text_.substr(begin, *stop - begin)));
        }
        if (cell.text().size() > kMaxCellBytes) throw Fault(words("A cell is longer than the limit of 1 MB."), line);
        return stop;
    }

    const std::uint32_t* takeQuoted(std::size_t opening, const std::uint32_t* stop, Cell& cell) {
        const std::size_t closing = closingQuote(text_, opening);
        if (closing == kNowhere) throw Fault(words("A quote opens a cell here and is never closed."), line_);
        const bool holdsStops = *stop < closing;
        while (*stop < closing) ++stop;

        if (*stop != closing + 1 && !trimmed(text_.substr(closing + 1, *stop - closing - 1)).empty()) {
            if (holdsStops) {
                throw Fault(
                    words("A quote opens a cell here and is not closed at its end. Write a quote inside it twice."),
                    line_);
            }
            cell = Cell(trimmed(text_.substr(opening, *stop - opening)));  // "Big" Joe
            return stop;
        }
        std::string_view inside = text_.substr(opening + 1, closing - opening - 1);
        if (holdsStops) line_ += static_cast<std::uint32_t>(countLineEnds(inside));
        if (holdsStops || inside.find('"') != kNowhere) inside = unescaped(opening + 1, closing);
        inside = trimmed(inside);
        cell = inside.empty() ? Cell() : Cell(inside, true);
        return stop;
    }

    // Undoubles quotes and makes each line end a LF, in place.
    std::string_view unescaped(std::size_t begin, std::size_t end) {
        char* const text = block_.text.data();
        std::size_t to = begin;
        for (std::size_t from = begin; from < end; ++from) {
            const char byte = text[from];
            if (byte == '"' || (byte == '\r' && text[from + 1] == '\n')) ++from;
            text[to++] = byte == '\r' ? '\n' : byte;
        }
        return text_.substr(begin, to - begin);
    }

    Block& block_;
    std::string_view text_;
    char separator_;
    Buffer<std::uint32_t> stops_;
    std::uint32_t line_ = 1;
};

}  // namespace

void splitCsv(Block& block, char separator) {
    block.rows.clear();
    if (!block.text.empty() && !isLineEnd(block.text.back())) block.text += '\n';
    Splitter(block, separator).run();
}

std::size_t lastRowEnd(std::string_view text, std::size_t limit, char separator) {
    std::size_t rowEnd = 0;
    for (std::size_t from = 0; from < limit;) {
        std::size_t quote = text.find('"', from);
        while (quote < limit && !opensCell(text, quote, separator)) quote = text.find('"', quote + 1);
        for (std::size_t at = std::min(quote, limit); at > from; --at) {
            if (!isLineEnd(text[at - 1])) continue;
            rowEnd = at;
            break;
        }
        if (quote >= limit) break;
        from = std::min(closingQuote(text, quote), limit) + 1;
    }
    if (rowEnd > 0 && text.substr(rowEnd - 1).starts_with("\r\n")) ++rowEnd;
    return rowEnd;
}

}  // namespace coppice::reading
