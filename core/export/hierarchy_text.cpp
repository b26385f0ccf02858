#include "core/export/hierarchy_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/hierarchy_limits.h"
#include "core/export/csv_text.h"
#include "core/read/hierarchy_file.h"
#include "core/read/text.h"

namespace coppice {
namespace {

std::string guarded(std::string_view name) {
    return fmt::format("{}{}", needsApostrophe(name) ? "'" : "", name);
}

std::string cellOf(std::string_view name) {
    return csvCell(guarded(name));
}

std::string linksText(const Hierarchy& hierarchy, std::string_view attribute) {
    const auto& names = hierarchy.names();
    const std::string column = cellOf(attribute);
    std::string text = "attribute,parent,child\n";
    for (Code code = 0; code < std::ssize(names); ++code) {
        const Code parent = hierarchy.nesting().parent(code);
        text +=
            fmt::format("{},{},{}\n", column, parent == kTopLevel ? "" : cellOf(names[parent]), cellOf(names[code]));
    }
    return text;
}

std::string levelsText(const Hierarchy& hierarchy, std::string_view attribute) {
    const std::vector<int> depths = depthsOf(hierarchy.nesting());
    std::vector<std::string> row(depths.empty() ? 2 : std::max(std::ranges::max(depths) + 1, 2));
    for (std::size_t level = 0; level < row.size(); ++level)
        row[level] = cellOf(fmt::format("{} level {}", attribute, level + 1));
    std::string text = fmt::format("{}\n", fmt::join(row, ","));
    for (Code code = 0; code < std::ssize(depths); ++code) {
        std::fill(row.begin() + depths[code], row.end(), "");
        row[depths[code]] = cellOf(hierarchy.names()[code]);
        if (!hierarchy.nesting().isCategory(code)) text += fmt::format("{}\n", fmt::join(row, ","));
    }
    return text;
}

std::string outlineText(const Hierarchy& hierarchy, std::string_view attribute) {
    std::string text;
    const auto addLine = [&](std::string_view name, int depth) {
        if (name.find_first_of("\t\r\n") != std::string_view::npos) {
            throw Error(say("{} holds a tab or a line break, which indented text cannot. Export CSV instead.",
                            reading::shown(name)));
        }
        text.append(2 * static_cast<std::size_t>(depth), ' ').append(guarded(name)) += '\n';
    };
    addLine(attribute, 0);
    const std::vector<int> depths = depthsOf(hierarchy.nesting());
    for (std::size_t code = 0; code < depths.size(); ++code) addLine(hierarchy.names()[code], depths[code] + 1);
    return text;
}

}  // namespace

std::string hierarchyText(const Hierarchy& hierarchy, std::string_view attribute, HierarchyForm form) {
    if (form == HierarchyForm::Links) return linksText(hierarchy, attribute);
    return form == HierarchyForm::Levels ? levelsText(hierarchy, attribute) : outlineText(hierarchy, attribute);
}

}  // namespace coppice
