#include "core/read/hierarchy_forms.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "core/base/words.h"
#include "core/data/hierarchy_limits.h"
#include "core/read/csv_cells.h"
#include "core/read/hierarchy_file.h"
#include "core/read/row_shapes.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

constexpr std::size_t kSampleBytes = std::size_t{16} << 10;

using Names = std::unordered_set<std::string_view>;

// The text cut into rows, without the blank ones.
class Grid {
public:
    Grid(std::string_view text, char separator) {
        block_.text = text;
        splitCsv(block_, separator);
        std::erase_if(block_.rows, [&](const Record& row) { return isBlank(block_.cellsOf(row)); });
    }

    std::size_t size() const { return block_.rows.size(); }
    Cells operator[](std::size_t row) const { return block_.cellsOf(block_.rows[row]); }
    std::size_t line(std::size_t row) const { return block_.rows[row].line; }
    std::string_view text(std::size_t row, std::size_t column) const {
        return block_.cell(block_.rows[row], column).text();
    }
    bool repeats(std::size_t row, std::size_t other) const {
        return std::ranges::equal((*this)[row], (*this)[other], {}, &Cell::text, &Cell::text);
    }

private:
    Block block_;
};

std::string_view startOf(std::string_view text) {
    return text.size() <= kSampleBytes ? text : text.substr(0, text.find_first_of("\r\n", kSampleBytes));
}

std::string_view lastText(Cells cells) {
    return std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&Cell::empty))->text();
}

// Where links stand in a table.
struct LinkLayout {
    std::size_t firstRow = 0;
    std::size_t attribute = 0;  // past the row's end if there is none
    std::size_t parent = 1;
    std::size_t child = 2;
};

std::optional<LinkLayout> findLinks(const Grid& grid, const NameIndex& columns) {
    bool isBelowCells = false;
    for (std::size_t row = 0; row < std::min(grid.size(), kMostRowsAround); ++row) {
        const Cells cells = grid[row];
        const auto place = [&](std::string_view word) {
            const auto found = std::ranges::find_if(cells, [&](Cell cell) { return isKeyword(cell.text(), word); });
            return found == cells.end() ? kMaxRowBytes : static_cast<std::size_t>(found - cells.begin());
        };
        const LinkLayout layout{row + 1, std::min(place("attribute"), place("column")), place("parent"),
                                place("child")};
        // A hierarchy of relatives can have two of these words too, but hardly in its first row.
        if (std::max(layout.parent, layout.child) < cells.size() && (layout.attribute < cells.size() || !isBelowCells))
            return layout;
        isBelowCells = isBelowCells || countFilled(cells) > 1;
    }
    const auto isLink = [&](std::size_t row) {
        return grid[row].size() == 3 && columns.find(std::string(grid.text(row, 0)));
    };
    return grid.size() >= 2 && isLink(0) && isLink(1) ? std::optional(LinkLayout{}) : std::nullopt;
}

StatedHierarchies linksOf(const Grid& grid, const LinkLayout& layout) {
    StatedHierarchies stated;
    std::unordered_map<std::string_view, std::size_t> places;
    std::string_view attribute;
    for (std::size_t row = layout.firstRow; row < grid.size(); ++row) {
        const std::string_view child = grid.text(row, layout.child);
        const bool isRemark = countFilled(grid[row]) == 1 && child.empty() &&
                              (grid.text(row, layout.parent).empty() || isComment(grid[row]));
        if (isRemark || (layout.firstRow > 0 && grid.repeats(row, layout.firstRow - 1))) continue;
        if (child.empty()) throw Fault(words("This row names no child."), grid.line(row));
        const std::size_t width = layout.firstRow > 0 ? grid[layout.firstRow - 1].size() : 3;
        if (grid[row].size() > width && !isBlank(grid[row].subspan(width)))
            throw Fault(words("This row has too many cells. A name that holds the separator must be in quotes."),
                        grid.line(row));
        if (const auto named = grid.text(row, layout.attribute); !named.empty()) attribute = withoutApostrophe(named);
        const auto [entry, isNew] = places.try_emplace(attribute, stated.columns.size());
        if (isNew) stated.columns.emplace_back(attribute, StatedLinks());
        stated.columns[entry->second].second.add(grid.text(row, layout.parent), child, grid.line(row));
    }
    return stated;
}

// "purpose level 2" is about the column "purpose". Nothing if the heading does not speak of a level.
std::optional<std::string_view> beforeLevel(std::string_view heading) {
    constexpr std::string_view kLevel = "level";
    heading = heading.substr(0, heading.find_last_not_of("0123456789 _") + 1);
    if (heading.size() < kLevel.size() || !isKeyword(heading.substr(heading.size() - kLevel.size()), kLevel))
        return std::nullopt;
    return trimmed(heading.substr(0, heading.size() - kLevel.size()));
}

// A table with a column for each level.
class Levels {
public:
    Levels(const Grid& grid, const Schema& schema, std::optional<int> attribute) : grid_(grid) {
        for (int column = 0; column < schema.size(); ++column) {
            if (schema[column].isNominal() && column == attribute.value_or(column))
                values_.insert(schema[column].values.begin(), schema[column].values.end());
        }
        std::size_t top = 0;
        while (top < std::min(grid.size(), kMostRowsAround) && countFilled(grid[top]) < 2) ++top;
        const NameIndex columns = columnIndex(schema);
        if (top < grid.size() && isHeader(top, columns)) first_ = top + 1;
        if (first_ > 0 && findValues(grid[top], schema, attribute)) return;
        const auto stem = first_ > 0 ? beforeLevel(withoutApostrophe(firstText(grid[top]))) : std::nullopt;
        if (stem && columns.find(std::string(*stem))) column_ = *stem;
        valuesComeFirst_ = !(stem && firstText(grid[top]).ends_with(" 1")) && valuesComeFirst();
    }

    StatedHierarchies read() const {
        StatedLinks links;
        std::vector<std::string_view> above;
        for (std::size_t row = first_; row < grid_.size(); ++row) {
            if (isRemark(row) || (first_ > 0 && grid_.repeats(row, first_ - 1))) continue;
            std::string_view parent;
            for (const std::string_view name : pathOf(row, above)) {
                // Filling a shallow branch out with its last name is a common way to make the rows equal.
                if (name.empty() || name == parent) continue;
                links.add(parent, name, grid_.line(row));
                parent = name;
            }
        }
        StatedHierarchies stated;
        stated.columns.emplace_back(column_, std::move(links));
        return stated;
    }

private:
    bool isHeader(std::size_t row, const NameIndex& columns) const {
        const auto isHeading = [&](Cell cell) {
            const std::string_view text = withoutApostrophe(cell.text());
            return !values_.contains(text) && (columns.find(std::string(text)) || beforeLevel(text));
        };
        if (std::ranges::any_of(grid_[row], isHeading)) return true;
        Names names;
        for (const Cell cell : grid_[row]) names.insert(cell.text());
        names.erase("");
        if (std::ranges::any_of(names, [&](std::string_view name) { return values_.contains(name); })) return false;
        for (std::size_t other = row + 1; other < grid_.size(); ++other) {
            if (std::ranges::any_of(grid_[other], [&](Cell cell) { return names.contains(cell.text()); })) return false;
        }
        return row + 1 < grid_.size() && !grid_.text(row + 1, 0).empty();
    }

    // By the heading that names the wanted column, or else the one with the most values. Any columns beyond it are no
    // levels.
    bool findValues(Cells headings, const Schema& schema, std::optional<int> attribute) {
        const NameIndex columns = columnIndex(schema);
        std::optional<std::pair<bool, std::size_t>> best;
        for (std::size_t place = 0; place < headings.size(); ++place) {
            const auto column = columns.find(std::string(withoutApostrophe(headings[place].text())));
            if (!column) continue;
            const Attribute& about = schema.attributes[*column];
            const std::pair rank(static_cast<int>(*column) == attribute,
                                 about.isNominal() ? about.values.size() : SIZE_MAX);
            if (best && rank < *best) continue;
            best = rank;
            column_ = about.name;
            valuesComeFirst_ = countFilled(headings.first(place)) == 0;
            width_ = valuesComeFirst_ ? headings.size() : place + 1;
        }
        return best.has_value();
    }

    bool isRemark(std::size_t row) const {
        const std::string_view text = firstText(grid_[row]);
        return countFilled(grid_[row]) == 1 && isComment(grid_[row]) && !values_.contains(text) &&
               (grid_[row].size() == 1 || grid_.line(row) > grid_.line(row - (row > 0 ? 1 : 0)) + 1);
    }

    // The values' side has more of the data's values, or failing that more names.
    bool valuesComeFirst() const {
        std::array<Names, 2> ends;
        for (std::size_t row = first_; row < grid_.size(); ++row) {
            if (grid_.text(row, 0).empty()) return false;
            if (countFilled(grid_[row]) < 2) continue;
            ends[0].insert(firstText(grid_[row]));
            ends[1].insert(lastText(grid_[row]));
        }
        if (ends[0].size() != ends[1].size()) return ends[0].size() > ends[1].size();
        const auto known = [&](const Names& names) {
            return std::ranges::count_if(names, [&](std::string_view name) { return values_.contains(name); });
        };
        return known(ends[0]) > known(ends[1]);
    }

    // Widest first. Blank cells at the start of a row stand for those above, as merged cells are saved.
    const std::vector<std::string_view>& pathOf(std::size_t row, std::vector<std::string_view>& above) const {
        const Cells cells = grid_[row].first(std::min(width_, grid_[row].size()));
        const auto start = std::ranges::find_if_not(cells, &Cell::empty);
        const auto end = std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&Cell::empty)).base();
        if (end - cells.begin() > kMostHierarchyLevels)
            throw Fault(say("This row is past the limit of {} levels.", kMostHierarchyLevels), grid_.line(row));
        above.resize(start < end && !valuesComeFirst_ ? start - cells.begin() : 0);
        std::transform(std::min(start, end), end, std::back_inserter(above), std::mem_fn(&Cell::text));
        if (valuesComeFirst_) std::ranges::reverse(above);
        return above;
    }

    const Grid& grid_;
    Names values_;
    std::size_t first_ = 0;
    std::size_t width_ = SIZE_MAX;
    bool valuesComeFirst_ = false;
    std::string column_;
};

}  // namespace

std::string_view withoutApostrophe(std::string_view name) {
    return name.starts_with('\'') && needsApostrophe(name.substr(1)) ? name.substr(1) : name;
}

void StatedLinks::add(std::string_view parent, std::string_view child, std::size_t line) {
    parent = withoutApostrophe(parent);
    child = withoutApostrophe(child);
    const auto [entry, isNew] = places_.try_emplace(std::string(child), links_.size());
    if (isNew) {
        if (links_.size() == kMostHierarchyNames)
            throw Fault(words("This is past the limit of 2 million names."), line);
        links_.push_back({std::string(parent), std::string(child)});
        lines_.push_back(line);
        return;
    }
    const std::string& other = links_[entry->second].parent;
    if (other == parent) return;
    const std::size_t otherLine = lines_[entry->second];
    std::string clash;
    if (parent.empty()) {
        clash = say("{} is at the top level here, and in {} on line {}.", shown(child), shown(other), otherLine);
    } else if (other.empty()) {
        clash = say("{} is in {} here, and at the top level on line {}.", shown(child), shown(parent), otherLine);
    } else {
        clash = say("{} is in {} here, and in {} on line {}.", shown(child), shown(parent), shown(other), otherLine);
    }
    throw Fault(clash + ' ' + words("A name can have only one place: if they are different things, rename one."), line);
}

std::optional<StatedHierarchies> readLinks(const std::string& text, const Schema& schema) {
    const NameIndex columns = columnIndex(schema);
    for (const char separator : {',', ';', '\t', '|'}) {
        if (startOf(text).find(separator) == std::string_view::npos) continue;
        try {
            const Grid grid(text, separator);
            if (!findLinks(grid, columns)) continue;
        } catch (const Fault&) {
            // Quotes make sense only with the right separator, so the lines before the first of them must tell.
            if (!findLinks(Grid(text.substr(0, text.find('"')), separator), columns)) continue;
        }
        const Grid grid(text, separator);
        return linksOf(grid, *findLinks(grid, columns));
    }
    return std::nullopt;
}

StatedHierarchies readLevels(const std::string& text, const Schema& schema, std::optional<int> attribute) {
    std::string_view rows = text;
    const char separator = findSeparator(startOf(text));
    if (takePrefix(rows, "sep=") && !rows.empty()) rows.remove_prefix(1);
    const Grid grid(rows, separator);
    return Levels(grid, schema, attribute).read();
}

}  // namespace coppice::reading
