
#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/model/wording.h"
#include "core/read/arff_line.h"
#include "core/read/date_pattern.h"
#include "core/read/declared_values.h"
#include "core/read/formats.h"
#include "core/read/lines.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kArffBlockBytes = std::size_t{96} << 10;
// A short sparse row can stand for a great many cells.
constexpr std::size_t kArffBlockCells = std::size_t{1} << 16;
constexpr std::size_t kLeastArffLines = 8;

class ArffSource : public Source {
public:
    ArffSource(const std::filesystem::path& file, const Settings& settings) : lines_(file, settings.encoding) {
        if (lines_.atEnd()) throw Fault(words("The file is empty."));
        while (!readDeclaration()) {
            if (lines_.atEnd()) throw Fault(words("The file ends before its @data line."), headerLines_);
        }
        if (header_.columns.empty()) throw Fault(words("No @attribute is declared before @data."), headerLines_);
        values_ = DeclaredValues(header_);
        omitted_.resize(header_.columns.size());
        std::ranges::transform(header_.columns, omitted_.begin(), omittedCell);
    }

    const Header& header() const override { return header_; }

    void rewind() override {
        lines_.rewind();
        for (std::size_t line = 1; line <= headerLines_; ++line) lines_.next(line);
    }

    void fetch(Block& block) override {
        block.text.clear();
        const std::size_t mostLines = std::max(kLeastArffLines, kArffBlockCells / header_.columns.size());
        for (std::size_t line = 1; line <= mostLines && block.text.size() < kArffBlockBytes && !lines_.atEnd();
             ++line) {
            block.text += nextLine(linesAbove(block) + line);
            block.text += '\n';
        }
        block.isLast = lines_.atEnd();
        block.done = lines_.done();
    }

    void split(Block& block) const override {
        block.lineCount = linesAbove(block);
        normalise(block.text, block.lineCount + 1);
        block.cells.clear();
        for (std::size_t begin = 0; begin < block.text.size();) {
            const std::size_t end = block.text.find('\n', begin);
            ArffLine line({block.text.data() + begin, end - begin}, ++block.lineCount);
            if (!line.atEnd()) readRow(line, block);
            begin = end + 1;
        }
        if (!block.weights.empty()) block.weights.resize(block.rows.size(), 1.0);
        for (const auto& [column, pattern] : datePatterns_) respellDates(block, column, DatePattern(pattern));
    }

private:
    std::size_t linesAbove(const Block& block) const { return block.isFirst ? headerLines_ : 0; }

    // A line that is all comment comes back empty, whatever bytes it has.
    std::string_view nextLine(std::size_t number) {
        const std::string_view line = trimmed(lines_.next(number));
        return line.starts_with('%') ? std::string_view() : line;
    }

    // True at @data.
    bool readDeclaration() {
        std::string text(nextLine(++headerLines_));
        normalise(text, headerLines_);
        ArffLine line(text, headerLines_);
        if (line.atEnd()) return false;
        const std::string_view keyword = line.word(forWords("@relation, @attribute or @data")).text();
        if (isKeyword(keyword, "@attribute")) {
            readAttribute(line);
        } else if (isKeyword(keyword, "@data")) {
            if (!line.atEnd()) line.fail(words("The cases must start on the line after @data."));
            return true;
        } else if (!isKeyword(keyword, "@relation")) {
            line.fail(say("{} stands where @relation, @attribute or @data was expected.", shown(keyword)));
        }
        return false;
    }

    void readAttribute(ArffLine& line) {
        if (header_.columns.size() == kMaxColumns) line.fail(say("The limit is {} columns.", kMaxColumns));
        SourceColumn column{std::string(line.word(forWords("the attribute's name")).text()), AttributeType::Nominal};
        if (line.takeBrace('{')) {
            column.values.emplace();
            while (!line.takeBrace('}')) {
                const Cell value = line.word(forWords("a value or }"));
                if (!value.empty()) column.values->emplace_back(value.text());
            }
        } else if (const std::string_view type = line.word(forWords("the attribute's type")).text();
                   isKeyword(type, "date")) {
            column.type = AttributeType::Date;
            datePatterns_.emplace(header_.columns.size(),
                                  line.atEnd() ? "yyyy-MM-dd'T'HH:mm:ss" : line.word(forWords("a date format")).text());
        } else if (isKeyword(type, "numeric") || isKeyword(type, "real") || isKeyword(type, "integer")) {
            column.type = AttributeType::Numeric;
        } else if (!isKeyword(type, "string")) {
            line.fail(
                say("The type {} cannot be read. Use numeric, string, date or a list of values in "
                    "braces, and put a name with spaces in quotes.",
                    shown(type)));
        }
        // Some files give a range after the type, which Weka too passes over.
        if (!line.atEnd() && line.word(forWords("the line's end")).text().find_first_of("[(") != 0) {
            line.fail(
                words("There is more after the attribute's type. Put a name or date format with spaces in quotes."));
        }
        header_.columns.push_back(std::move(column));
    }

    // What a sparse row means by leaving a value out: zero, which for a list of values is the first.
    static Cell omittedCell(const SourceColumn& column) {
        if (column.type == AttributeType::Numeric) return Cell("0");
        if (column.type == AttributeType::Date) return Cell(kDayZero);
        return column.values && !column.values->empty() ? Cell(column.values->front(), true) : Cell();
    }

    void readRow(ArffLine& line, Block& block) const {
        const std::size_t first = block.cells.size();
        block.cells.insert(block.cells.end(), omitted_.begin(), omitted_.end());
        const std::span cells(block.cells.data() + first, omitted_.size());
        if (line.takeBrace('{')) {
            readSparse(line, cells);
        } else {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                if (line.atEnd()) {
                    line.fail(say("This row has {}, but there are {} attributes. Write ? for an unknown value.",
                                  counted(column, "value", "values"), cells.size()));
                }
                cells[column] = readValue(line, column);
            }
        }
        if (line.takeBrace('{')) {
            block.weights.resize(block.rows.size(), 1.0);
            block.weights.push_back(readWeight(line));
        }
        if (!line.atEnd()) {
            line.fail(say("This row has more values than the {}. Put a value with spaces in quotes.",
                          counted(cells.size(), "attribute", "attributes")));
        }
        block.rows.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(cells.size()),
                              static_cast<std::uint32_t>(block.lineCount)});
    }

    void readSparse(ArffLine& line, std::span<Cell> cells) const {
        for (std::size_t least = 0; !line.takeBrace('}');) {
            const std::string_view text = line.word(forWords("an attribute's number or }")).text();
            std::size_t column = cells.size();
            const bool isWhole =
                std::from_chars(text.data(), text.data() + text.size(), column).ptr == text.data() + text.size();
            if (!isWhole || column < least || column >= cells.size()) {
                line.fail(say("{} is out of place. A sparse row numbers its attributes in order, from 0 to {}.",
                              shown(text), cells.size() - 1));
            }
            cells[column] = readValue(line, column);
            least = column + 1;
        }
    }

    Cell readValue(ArffLine& line, std::size_t column) const {
        const Cell cell = line.word(forWords("a value"));
        if (!values_.allows(cell, column)) values_.refuse(cell, column, line.number());
        return cell;
    }

    static double readWeight(ArffLine& line) {
        const auto number = readNumber(line.word(forWords("a weight")).text());
        const double weight = number ? number->withPoint.value_or(-1) : -1;
        if (weight < 0 || std::isinf(weight) || !line.takeBrace('}')) {
            line.fail(words("A weight is a number of zero or more, in braces."));
        }
        return weight;
    }

    void respellDates(Block& block, std::size_t column, const DatePattern& pattern) const {
        for (const Record& row : block.rows) {
            Cell& cell = block.cells[row.first + column];
            if (cell.isUnknown() || cell.text().data() == kDayZero.data()) continue;
            const auto seconds = pattern.read(cell.text());
            if (!seconds) {
                throw Fault(say("{} is not a date in the format declared for {}.", shown(cell.text()),
                                shown(header_.columns[column].name)),
                            row.line);
            }
            cell = Cell(block.made.emplace_back(dateText(*seconds)));
        }
    }

    static constexpr std::string_view kDayZero = "1970-01-01";

    Lines lines_;
    Header header_;
    std::size_t headerLines_ = 0;
    std::vector<Cell> omitted_;
    DeclaredValues values_;
    std::map<std::size_t, DatePattern> datePatterns_;
};

}  // namespace

std::unique_ptr<Source> openArff(const std::filesystem::path& file, const Settings& settings) {
    return std::make_unique<ArffSource>(file, settings);
}

}  // namespace coppice::reading
