#include "core/read/costs.h"

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/read/formats.h"
#include "core/read/names.h"
#include "core/read/numbers.h"
#include "core/read/scan.h"
#include "core/read/text.h"

namespace coppice {
namespace reading {
namespace {

// The classes along one side of the matrix.
class Side {
public:
    enum class Kind { Rows, Columns };

    Side(std::span<const std::string> classes, Kind kind)
        : classes_(classes), index_(classes), kind_(kind), isSeen_(classes.size()) {}

    std::size_t add(const std::string& text, std::size_t line) {
        const auto place = index_.find(text);
        if (!place) {
            throw Fault(say("{} is not a class. The classes are {}.", shown(text), listed(classes_)), line);
        }
        if (isSeen_[*place]) {
            throw Fault(kind_ == Kind::Rows ? say("The class {} has a second row.", shown(text))
                                            : say("The class {} has a second column.", shown(text)),
                        line);
        }
        isSeen_[*place] = true;
        return *place;
    }

    void checkComplete() const {
        const auto absent = std::find(isSeen_.begin(), isSeen_.end(), false);
        if (absent == isSeen_.end()) return;
        const std::string name = shown(classes_[absent - isSeen_.begin()]);
        const std::string cause =
            kind_ == Kind::Rows ? say("The class {} has no row.", name) : say("The class {} has no column.", name);
        throw Fault(cause + ' ' +
                    words("True classes go down the first column, and predicted ones across the first row, after a "
                          "corner cell."));
    }

private:
    std::span<const std::string> classes_;
    NameIndex index_;
    Kind kind_;
    std::vector<bool> isSeen_;
};

double readCost(std::string_view text, bool isRightAnswer, char separator, std::size_t line) {
    if (isRightAnswer && (text.empty() || text == "-")) return 0;
    const auto number = readNumber(text);
    if (number && number->isAmbiguous() && (separator != ',' || text.find(',') != std::string_view::npos)) {
        throw Fault(say("{} could hold decimals or thousands. Write it another way.", shown(text)), line);
    }
    const double cost = !number ? -1 : number->value();
    if (cost < 0 || std::isinf(cost)) {
        throw Fault(say("{} is not a cost, which is a number of zero or more.", shown(text)), line);
    }
    return cost;
}

Costs readMatrix(Source& source, std::span<const std::string> classes) {
    const Header& header = source.header();
    Side across(classes, Side::Kind::Columns);
    std::vector<std::pair<std::size_t, std::size_t>> predictedByColumn;
    for (std::size_t column = 1; column < header.columns.size(); ++column) {
        const std::string& name = header.columns[column].name;
        if (!name.empty()) predictedByColumn.emplace_back(column, across.add(name, 0));
    }
    across.checkComplete();

    Side down(classes, Side::Kind::Rows);
    std::vector matrix(classes.size(), std::vector<double>(classes.size()));
    scan(source, {}, {}, [&](const Block& block, std::size_t /*slot*/) {
        for (std::size_t row = 0; row < block.rows.size(); ++row) {
            const auto textAt = [&](std::size_t column) { return block.cell(block.rows[row], column).text(); };
            const std::size_t line = block.lineOf(row);
            const std::size_t actual = down.add(std::string(textAt(0)), line);
            for (const auto& [column, predicted] : predictedByColumn) {
                matrix[actual][predicted] = readCost(textAt(column), actual == predicted, header.separator, line);
            }
        }
    });
    down.checkComplete();
    return Costs(std::move(matrix));
}

}  // namespace
}  // namespace reading

Costs readCosts(const std::filesystem::path& file, std::span<const std::string> classes) {
    reading::Settings settings;
    settings.hasNames = true;  // classes may be numbers
    Costs costs;
    reading::withSource(file, settings, [&](reading::Source& source) { costs = reading::readMatrix(source, classes); });
    return costs;
}

}  // namespace coppice
