#include "core/read/hierarchy_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/base/words.h"
#include "core/data/hierarchy_limits.h"
#include "core/read/hierarchy_forms.h"
#include "core/read/text.h"
#include "core/read/text_file.h"

namespace coppice {
namespace reading {
namespace {

constexpr std::size_t kMostBytes = std::size_t{128} << 20;

using Links = std::vector<Hierarchy::Link>;
using Names = std::unordered_set<std::string_view>;

// The column that has the most of the names.
int columnFor(const Links& links, const Schema& schema) {
    std::unordered_set<std::string> names;
    for (const Hierarchy::Link& link : links) names.insert(folded(link.child));
    std::multimap<std::ptrdiff_t, int, std::greater<>> columns;
    for (int column = 0; column < schema.size(); ++column) {
        if (!schema[column].isNominal() || schema[column].role == Role::Identifier) continue;
        const auto isNamed = [&](const std::string& value) { return names.contains(folded(value)); };
        columns.emplace(std::ranges::count_if(schema[column].values, isNamed), column);
    }
    const auto best = columns.begin();
    if (columns.empty() || best->first == 0)
        throw Fault(words("The file names no column of the data, and no column has its values."));
    if (columns.count(best->first) == 1) return best->second;
    throw Fault(say("The file names no column, and its values fit both {} and {}. Put the column's name above them.",
                    shown(schema[best->second].name), shown(schema[std::next(best)->second].name)));
}

// A name that differs only in case or padding from a value of the data, or from a category, is taken to mean it.
void respell(Links& links, const Attribute& attribute) {
    std::unordered_set<std::string> children;
    std::unordered_set<std::string> parents;
    for (const Hierarchy::Link& link : links) {
        children.insert(link.child);
        parents.insert(link.parent);
    }
    const Names values(attribute.values.begin(), attribute.values.end());
    std::vector<std::string> unnamed;
    std::ranges::copy_if(attribute.values, std::back_inserter(unnamed), [&](const std::string& value) {
        return !children.contains(value) && !parents.contains(value);
    });
    std::vector<std::string> categories;
    for (const Hierarchy::Link& link : links) {
        if (!values.contains(link.child)) categories.push_back(link.child);
    }
    const NameIndex categoryIndex(categories);
    for (Hierarchy::Link& link : links) {
        if (link.parent.empty() || children.contains(link.parent)) continue;
        const auto meant = categoryIndex.find(link.parent);
        if (meant && categories[*meant] != link.child) parents.insert(link.parent = categories[*meant]);
    }
    const NameIndex valueIndex(unnamed);
    for (Hierarchy::Link& link : links) {
        if (unnamed.empty() || values.contains(link.child) || parents.contains(link.child)) continue;
        if (const auto meant = valueIndex.find(link.child)) link.child = unnamed[*meant];
    }
}

void noteUnplaced(const Hierarchy& hierarchy, const Attribute& attribute, std::vector<std::string>& notes) {
    const Names names(hierarchy.names().begin(), hierarchy.names().end());
    std::vector<std::string> unplaced;
    std::ranges::copy_if(attribute.values, std::back_inserter(unplaced),
                         [&](const std::string& value) { return !names.contains(value); });
    if (!unplaced.empty())
        notes.push_back(say("The hierarchy of {} does not place {}.", shown(attribute.name), listed(unplaced)));
}

StatedHierarchies statedIn(const std::string& text, const Schema& schema, std::optional<int> attribute, bool isTable) {
    if (auto links = readLinks(text, schema)) return std::move(*links);
    if (auto outline = readOutline(text, schema, isTable)) return std::move(*outline);
    return readLevels(text, schema, attribute);
}

}  // namespace
}  // namespace reading

HierarchyFile parseHierarchies(std::string text, const Schema& schema, std::optional<int> attribute, bool isTable) {
    using namespace reading;
    normalise(text);
    StatedHierarchies stated = statedIn(text, schema, attribute, isTable);
    const NameIndex columns = columnIndex(schema);
    std::map<int, Links> linksByColumn;
    std::vector<std::string> absent;
    for (auto& [name, links] : stated.columns) {
        if (links.links().empty()) continue;
        const auto named = columns.find(name);
        if (!name.empty() && !named) {
            absent.push_back(name);
            continue;
        }
        const int column = named ? static_cast<int>(*named) : attribute ? *attribute : columnFor(links.links(), schema);
        std::ranges::move(links.links(), std::back_inserter(linksByColumn[column]));
    }
    if (!absent.empty()) {
        stated.notes.push_back(say("The data has no column named {}.", listed(absent)));
        if (linksByColumn.empty()) throw Fault(stated.notes.back());
    }
    HierarchyFile file{.notes = std::move(stated.notes)};
    for (auto& [column, links] : linksByColumn) {
        respell(links, schema[column]);
        file.columns.push_back({column, withinLimits(Hierarchy(links))});
        noteUnplaced(file.columns.back().hierarchy, schema[column], file.notes);
    }
    if (file.columns.empty()) throw Fault(words("The file holds no hierarchy."));
    return file;
}

HierarchyFile readHierarchies(const std::filesystem::path& file, const Schema& schema, std::optional<int> attribute) {
    using namespace reading;
    const std::string name = file.filename().string();
    try {
        std::error_code noSize;
        const bool isLarge = std::filesystem::file_size(file, noSize) > kMostBytes && !noSize;
        std::string text;
        if (!isLarge) TextFile(file, "UTF-8").fill(text, kMostBytes + 1);
        if (isLarge || text.size() > kMostBytes) throw Fault(words("The file is larger than the limit of 128 MB."));
        const std::string ending = folded(file.extension().string());
        return parseHierarchies(std::move(text), schema, attribute, ending == ".csv" || ending == ".tsv");
    } catch (const Error& error) {
        const auto* fault = dynamic_cast<const Fault*>(&error);
        if (fault == nullptr || fault->line == 0) throw Error(fmt::format("{}: {}", name, error.what()));
        const char* cause =
            fault->setting.empty() ? error.what() : words("This is not UTF-8 text. Save the file as UTF-8.");
        throw Error(say("{}, line {}: {}", name, fault->line, cause));
    }
}

bool needsApostrophe(std::string_view name) {
    const std::size_t start = name.find_first_not_of('\'');
    return start != std::string_view::npos && name.find_first_of("=+-@\t\r") == start;
}

}  // namespace coppice
