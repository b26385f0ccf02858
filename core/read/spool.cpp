#include "core/read/spool.h"

#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/base/words.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kStretchBytes = std::size_t{64} << 10;
constexpr std::size_t kBlockCells = std::size_t{1} << 14;
// Enough for the first block to show where a table starts, and the last where it ends.
constexpr std::size_t kLeastBlockRows = 100;

[[noreturn]] void refuseStorage() {
    throw Fault(say("The rows cannot be kept in a temporary file: {}.", std::generic_category().message(errno)));
}

class SpoolSource : public Source {
public:
    SpoolSource(Spool spool, Header header, std::vector<std::size_t> taken, std::size_t firstLine)
        : spool_(std::move(spool)), header_(std::move(header)), taken_(std::move(taken)), firstLine_(firstLine) {}

    const Header& header() const override { return header_; }

    void rewind() override {
        spool_.rewind();
        line_ = 0;
        left_ = spool_.rowsWithCells();
    }

    void fetch(Block& block) override {
        block.text.clear();
        const std::size_t wanted = std::max(kLeastBlockRows, kBlockCells / taken_.size());
        std::size_t rows = 0;
        while (left_ > 0 && (rows < wanted || left_ < kLeastBlockRows) && block.text.size() < 4 * kMaxRowBytes) {
            const std::string_view row = spool_.nextRow();
            block.text.append(row).push_back(Spool::kRowEnd);
            ++line_;
            if (row.empty()) continue;
            --left_;
            if (line_ >= firstLine_) ++rows;
        }
        block.isLast = left_ == 0;
        block.done = block.isLast ? 1 : static_cast<double>(line_) / static_cast<double>(spool_.rows());
    }

    void split(Block& block) const override {
        block.cells.clear();
        std::uint32_t line = 0;
        for (std::string_view rest = block.text; !rest.empty();) {
            const std::string_view row = rest.substr(0, rest.find(Spool::kRowEnd));
            rest.remove_prefix(row.size() + 1);
            ++line;
            const auto first = static_cast<std::uint32_t>(block.cells.size());
            if (!row.empty()) addCells(row, block.cells);
            const bool lengthensGap = row.empty() && !block.rows.empty() && block.rows.back().count == 0;
            if (!lengthensGap)
                block.rows.push_back({first, static_cast<std::uint32_t>(block.cells.size()) - first, line});
        }
        block.lineCount = line;
    }

private:
    void addCells(std::string_view row, std::vector<Cell>& cells) const {
        std::size_t next = 0;
        for (const std::size_t column : taken_) {
            for (; next < column && !row.empty(); ++next) takeCell(row);
            cells.emplace_back(takeCell(row));
            ++next;
        }
    }

    Spool spool_;
    Header header_;
    std::vector<std::size_t> taken_;
    std::size_t firstLine_;
    std::size_t line_ = 0;
    std::size_t left_ = 0;  // rows with cells
};

}  // namespace

Spool::Spool() : file_(std::tmpfile(), std::fclose) {
    if (!file_) refuseStorage();
}

void Spool::addCell(std::string_view text) {
    if (text.size() > kMaxCellBytes) throw Fault(words("A cell is longer than the limit of 1 MB."), rows_ + 1);
    text = trimmed(text);
    if (std::ranges::any_of(text, [](char byte) { return static_cast<signed char>(byte) <= 0; })) {
        try {
            normalise(cell_.assign(text));
        } catch (const Fault&) {
            throw Fault(words("A cell holds bytes that are not text in UTF-8."), rows_ + 1);
        }
        text = cell_;
    }
    row_.append(text).push_back(kCellEnd);
    if (row_.size() > kMaxRowBytes) throw Fault(words("This row is longer than the limit of 16 MB."), rows_ + 1);
}

void Spool::endRow() {
    ++rows_;
    if (!row_.empty()) ++rowsWithCells_;
    row_ += kRowEnd;
    bytes_ += row_.size();
    checksum_ = XXH3_64bits_withSeed(row_.data(), row_.size(), checksum_);
    if (std::fwrite(row_.data(), 1, row_.size(), file_.get()) != row_.size()) refuseStorage();
    row_.clear();
}

void Spool::rewind() {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) refuseStorage();
    ahead_.clear();
    at_ = 0;
}

std::string_view Spool::nextRow() {
    std::size_t end = ahead_.find(kRowEnd, at_);
    while (end == std::string::npos) {
        ahead_.erase(0, std::exchange(at_, 0));
        const std::size_t kept = ahead_.size();
        ahead_.resize(kept + kStretchBytes);
        ahead_.resize(kept + std::fread(ahead_.data() + kept, 1, kStretchBytes, file_.get()));
        if (ahead_.size() == kept) refuseStorage();
        end = ahead_.find(kRowEnd, kept);
    }
    const std::size_t begin = std::exchange(at_, end + 1);
    return std::string_view(ahead_).substr(begin, end - begin);
}

std::string_view takeCell(std::string_view& row) {
    const std::string_view cell = row.substr(0, row.find(Spool::kCellEnd));
    row.remove_prefix(std::min(cell.size() + 1, row.size()));
    return cell;
}

std::unique_ptr<Source> sourceOf(Spool spool, Header header, std::vector<std::size_t> taken, std::size_t firstLine) {
    return std::make_unique<SpoolSource>(std::move(spool), std::move(header), std::move(taken), firstLine);
}

}  // namespace coppice::reading
