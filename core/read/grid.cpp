#include "core/read/grid.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/data/align.h"
#include "core/read/choices.h"
#include "core/read/csv_cells.h"
#include "core/read/formats.h"
#include "core/read/names.h"
#include "core/read/sheet.h"
#include "core/read/text.h"

namespace coppice {
namespace {

using namespace reading;

class GridSource : public Source {
public:
    explicit GridSource(const Grid& grid) : grid_(grid) {
        for (const std::string& name : grid.names) header_.columns.push_back({name});
        header_.separator = '\t';  // no hint at the decimal mark
    }

    const Header& header() const override { return header_; }
    void rewind() override {}

    void fetch(reading::Block& block) override {
        block.done = 1;
        block.isLast = true;
    }

    void split(reading::Block& block) const override {
        block.cells.clear();
        for (const auto& row : grid_.rows) {
            block.rows.push_back({static_cast<std::uint32_t>(block.cells.size()),
                                  static_cast<std::uint32_t>(row.size()),
                                  static_cast<std::uint32_t>(block.rows.size() + 1)});
            for (const std::string& text : row) block.cells.emplace_back(text);
        }
        block.lineCount = block.rows.size();
    }

private:
    const Grid& grid_;
    Header header_;
};

void checkSize(std::size_t rows, std::size_t columns) {
    if (columns <= kMaxColumns && rows * columns <= kMostGridCells) return;
    throw Error(
        words("A typed or pasted table holds at most 1,000,000 cells. Save a larger one as a file, and open that."));
}

// The reader wants a case, so the columns are those of a blank one.
Reading withoutCases(const Grid& grid, const ReadOptions& options) {
    const Grid blank{grid.names, {std::vector<std::string>(grid.names.size())}};
    return {alignedTo(Table(), readGrid(blank, options).table.sharedSchema())};
}

[[noreturn]] void refusePasted(const Fault& fault) {
    if (fault.line == 0) throw Error(say("The cells cannot be pasted. {}", fault.what()));
    throw Error(say("Row {} cannot be pasted. {}", fault.line, fault.what()));
}

void splitPasted(reading::Block& block, std::string text, bool findsSeparator) {
    if (text.size() > kMostPastedBytes)
        throw Error(words("At most 64 MB can be pasted. Save the table as a file, and open that."));
    if (text.empty())
        throw Error(words("There are no cells on the clipboard. Select some in a spreadsheet, and copy them."));
    block.text = std::move(text);
    block.isFirst = block.isLast = true;
    normalise(block.text);
    const bool hasTabs = block.text.find('\t') != std::string::npos;
    splitCsv(block, findsSeparator && !hasTabs ? findSeparator(block.text) : '\t');
}

TextRows textsOf(const reading::Block& block, std::size_t width) {
    checkSize(block.rows.size(), width);
    TextRows rows;
    rows.reserve(block.rows.size());
    for (const Record& row : block.rows) {
        auto& texts = rows.emplace_back(width);
        for (std::size_t column = 0; column < width; ++column) texts[column] = block.cell(row, column).text();
    }
    return rows;
}

}  // namespace

Reading readGrid(const Grid& grid, const ReadOptions& options, const Job& job) {
    checkSize(grid.rows.size(), grid.names.size());
    if (grid.rows.empty()) return withoutCases(grid, options);
    GridSource source(grid);
    try {
        return readFrom(source, Settings(options), options, job);
    } catch (const Fault& fault) {
        if (fault.setting.empty()) throw Error(fault.what());
        throw NeedsSetting(fault.what(), fault.setting);
    }
}

std::string asCell(std::string text) {
    if (text.size() > kMaxCellBytes) throw Error(words("A cell holds at most 1 MB of text."));
    normalise(text);
    return std::string(trimmed(text));
}

TextRows pastedCells(std::string text) {
    reading::Block block;
    try {
        splitPasted(block, std::move(text), false);
    } catch (const Fault& fault) {
        refusePasted(fault);
    }
    return textsOf(block, std::ranges::max(block.rows, {}, &Record::count).count);
}

std::string copiedText(const TextRows& rows) {
    std::string text;
    for (const auto& row : rows) {
        for (const std::string& cell : row) {
            if (cell.find_first_of("\t\r\n") == std::string::npos && !cell.starts_with('"')) {
                text += cell;
            } else {
                text += '"';
                for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
                text += '"';
            }
            text += &cell == &row.back() ? '\n' : '\t';
        }
    }
    return text;
}

Grid pastedGrid(std::string text, std::vector<std::string>& notes) {
    reading::Block block;
    Header header;
    try {
        splitPasted(block, std::move(text), true);
        Settings settings;
        settings.allowsShortRows = true;  // some programs leave out the blank cells that end a row
        const Sheet sheet(block, settings);
        sheet.keepCases(block);
        header = sheet.header();
    } catch (const Fault& fault) {
        refusePasted(fault);
    }
    // The reader's advice on the first row is about a setting that only a file has.
    for (std::string note : header.notes) {
        for (const char* finding : {words("The first row looks like a case, so the columns are numbered."),
                                    words("Some column names are numbers or dates.")}) {
            if (note.starts_with(finding)) note = finding;
        }
        notes.push_back(std::move(note));
    }
    notes.insert(notes.end(), block.notes.begin(), block.notes.end());
    Grid grid{distinctNames(header, notes), textsOf(block, header.columns.size())};
    for (auto column = std::ssize(grid.names) - 1; column >= 0 && grid.names.size() > 1; --column) {
        const auto isBlank = [&](const auto& row) { return row[column].empty(); };
        if (!header.columns[column].name.empty() || !std::ranges::all_of(grid.rows, isBlank)) continue;
        grid.names.erase(grid.names.begin() + column);
        for (auto& row : grid.rows) row.erase(row.begin() + column);
    }
    return grid;
}

}  // namespace coppice
