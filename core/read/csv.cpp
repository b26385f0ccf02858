
#include <algorithm>
#include <map>

#include "core/base/words.h"
#include "core/read/csv_cells.h"
#include "core/read/formats.h"
#include "core/read/row_filter.h"
#include "core/read/text.h"
#include "core/read/text_file.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{96} << 10;
// The last block has at least this much, so that it holds all the notes below the table.
constexpr std::size_t kTailBytes = std::size_t{4} << 10;
constexpr std::size_t kLeastBlockLines = 24;
constexpr std::size_t kSeparatorSampleBytes = std::size_t{16} << 10;

// How well a separator explains the text: the most rows that it cuts into the same number of cells.
std::size_t agreeingRows(std::string_view text, char separator) {
    if (text.find(separator) == std::string_view::npos) return 0;
    Block block;
    block.text = text;
    try {
        splitCsv(block, separator);
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): a wrong separator misplaces quotes, and scores less
    }
    std::map<std::size_t, std::size_t> rowsByWidth;
    std::size_t most = 0;
    std::size_t uncut = 0;
    for (const Record& row : block.rows) {
        if (row.count > 1) most = std::max(most, ++rowsByWidth[row.count]);
        if (row.count == 1 && !block.cell(row, 0).empty()) ++uncut;
    }
    return uncut > 3 * most ? 0 : most;
}

}  // namespace

char findSeparator(std::string_view text) {
    std::string_view hint = text;
    if (takePrefix(hint, "sep=") && hint.find_first_of("\r\n") == 1 && hint[0] != '"') return hint[0];

    char best = ',';
    std::size_t most = 0;
    // On a tie the comma loses, as it is the likeliest to be part of a cell.
    for (const char separator : {'\t', ';', '|', ','}) {
        const std::size_t rows = agreeingRows(text, separator);
        if (rows <= most) continue;
        most = rows;
        best = separator;
    }
    return best;
}

namespace {

class CsvRows : public Source {
public:
    CsvRows(const std::filesystem::path& file, const Settings& settings) : file_(file, settings.encoding) {
        const std::string_view start = firstLines(kLeastBlockLines + settings.headerLine.value_or(0));
        blockBytes_ = std::max(kBlockBytes, start.size());
        header_.separator = settings.separator ? *settings.separator : findSeparator(start);
    }

    const Header& header() const override { return header_; }

    void rewind() override {
        file_.rewind();
        rest_.clear();
    }

    void fetch(Block& block) override {
        block.text = rest_;
        std::size_t end = 0;
        for (std::size_t size = blockBytes_; end == 0; size *= 2) {
            file_.fill(block.text, size + kTailBytes);
            block.isLast = file_.atEnd();
            if (block.isLast) {
                end = block.text.size();
                break;
            }
            end = lastRowEnd(block.text, block.text.size() - kTailBytes, header_.separator);
            if (end == 0 && size >= kMaxRowBytes) {
                throw Fault(words("This row is longer than the limit of 16 MB. A quote in it may never be closed."), 1);
            }
        }
        rest_.assign(block.text, end);
        block.text.resize(end);
        block.done = file_.done(rest_.size());
    }

    void split(Block& block) const override {
        normalise(block.text);
        splitCsv(block, header_.separator);
    }

private:
    std::string_view firstLines(std::size_t wanted) {
        for (std::size_t size = kSeparatorSampleBytes; size <= kMaxRowBytes; size *= 2) {
            file_.fill(rest_, size);
            if (file_.atEnd()) return rest_;
            if (countLineEnds(rest_) >= (size < kMaxCellBytes ? wanted : wanted - kLeastBlockLines + 2)) break;
        }
        return std::string_view(rest_).substr(0, rest_.find_last_of("\r\n") + 1);
    }

    TextFile file_;
    std::string rest_;  // read from the file, and not yet in a block
    std::size_t blockBytes_ = 0;

    Header header_;
};

}  // namespace

std::unique_ptr<Source> openCsv(const std::filesystem::path& file, const Settings& settings) {
    return tableAmong(std::make_unique<CsvRows>(file, settings), settings, formatOf(file) == Format::Orange);
}

}  // namespace coppice::reading
