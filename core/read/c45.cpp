
#include <algorithm>

#include "core/base/words.h"
#include "core/model/wording.h"
#include "core/read/c45_names.h"
#include "core/read/c45_text.h"
#include "core/read/declared_values.h"
#include "core/read/formats.h"
#include "core/read/lines.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kDataBlockBytes = std::size_t{96} << 10;

class C45Source : public Source {
public:
    C45Source(const std::filesystem::path& data, C45Names names, const Settings& settings)
        : lines_(data, settings.encoding), names_(std::move(names)), values_(names_.header) {}

    const Header& header() const override { return names_.header; }
    void rewind() override { lines_.rewind(); }

    void fetch(Block& block) override {
        block.text.clear();
        std::size_t begun = 0;  // the values of a case that goes on in the next line
        for (std::size_t number = 1; (block.text.size() < kDataBlockBytes || begun > 0) && !lines_.atEnd(); ++number) {
            if (block.text.size() > 2 * kMaxRowBytes)
                throw Fault(words("This case is longer than the limit of 16 MB."), number);
            const std::string_view line = lines_.next(number);
            appendC45Line(block.text, line);
            const std::string_view values = trimmed(line.substr(0, line.find('|')));
            if (values.empty()) continue;
            begun = values.ends_with(',') ? begun + std::ranges::count(values, ',') : 0;
            if (begun >= width()) begun = 0;
        }
        block.isLast = lines_.atEnd();
        block.done = lines_.done();
    }

    void split(Block& block) const override {
        normalise(block.text);
        block.cells.clear();
        C45Text text(block.text);
        while (!text.atEnd()) readCase(text, block);
        block.lineCount = text.line() - 1;
    }

private:
    std::size_t width() const { return names_.header.columns.size(); }

    void readCase(C45Text& text, Block& block) const {
        const Record row{static_cast<std::uint32_t>(block.cells.size()), static_cast<std::uint32_t>(width()),
                         static_cast<std::uint32_t>(text.line())};
        for (std::size_t column = 0; column < width(); ++column) {
            if (column > 0 && text.lastEnd() != C45Text::End::Comma) {
                throw Fault(say("This case has {}, but the .names file calls for {}. Write ? for an unknown value.",
                                counted(column, "value", "values"), width()),
                            row.line);
            }
            block.cells.push_back(text.word(C45Text::Place::Case));
        }
        if (!text.atLineEnd()) {
            throw Fault(say("This case has more values than the {} that the .names file calls for. Put a "
                            "backslash before a comma that is part of a value.",
                            width()),
                        row.line);
        }
        for (std::size_t column = 0; column < width(); ++column)
            settle(block.cells[row.first + column], column, row.line);
        block.rows.push_back(row);
    }

    void settle(Cell& cell, std::size_t column, std::size_t line) const {
        const bool isTarget = column == names_.target;
        if (isTarget && !names_.thresholds.empty()) cell = classOf(cell);
        if (values_.allows(cell, column)) return;
        if (cell.text() != "N/A") values_.refuse(cell, column, line);
        // "Not applicable" is a value of any plain list, but is no class and has no place in an order.
        if (isTarget || names_.header.columns[column].type != AttributeType::Nominal) cell = Cell();
    }

    Cell classOf(Cell cell) const {
        const auto number = readNumber(cell.text()).value_or(WrittenNumber()).withPoint;
        const auto& classes = names_.header.columns[names_.target].values;
        if (!number || !classes) return cell;
        return Cell((*classes)[std::ranges::lower_bound(names_.thresholds, *number) - names_.thresholds.begin()]);
    }

    Lines lines_;
    C45Names names_;
    DeclaredValues values_;
};

}  // namespace

std::unique_ptr<Source> openC45(const std::filesystem::path& file, const Settings& settings) {
    const std::filesystem::path namesFile = beside(file, ".names");
    std::optional<C45Names> names;
    try {
        if (std::error_code ignored; exists(namesFile, ignored)) names = readC45Names(namesFile, settings.encoding);
    } catch (const Fault& fault) {
        throw Fault(say("In {}", messageOf(fault, namesFile.filename().string())), 0, fault.setting);
    }
    return names ? std::make_unique<C45Source>(file, std::move(*names), settings) : openCsv(file, settings);
}

}  // namespace coppice::reading
