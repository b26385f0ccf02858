#include "core/read/names.h"

#include <fmt/core.h>

#include <unordered_set>

#include "core/base/words.h"
#include "core/read/text.h"

namespace coppice::reading {

std::vector<std::string> distinctNames(const Header& header, std::vector<std::string>& notes) {
    std::unordered_set<std::string> written;
    for (const SourceColumn& column : header.columns) written.insert(column.name);

    std::unordered_map<std::string, int> uses;
    std::vector<std::string> names;
    std::vector<std::string> renamed;
    for (const SourceColumn& column : header.columns) {
        const std::string stem =
            column.name.empty() ? fmt::format("{}{}", kUnnamedColumn, names.size() + 1) : column.name;
        int use = column.name.empty() ? 0 : uses[stem];
        std::string name;
        do {
            ++use;
            name = use == 1 ? stem : fmt::format("{} ({})", stem, use);
        } while (name != column.name && !written.insert(name).second);
        uses[column.name] = use;
        if (!column.name.empty() && name != column.name) renamed.push_back(name);
        names.push_back(std::move(name));
    }
    if (!renamed.empty()) notes.push_back(say("Repeated column names are numbered: {}.", listed(renamed)));
    return names;
}

NameIndex::NameIndex(std::span<const std::string> names) {
    for (std::size_t place = 0; place < names.size(); ++place) {
        exact_.emplace(names[place], place);
        const auto [entry, isNew] = loose_.emplace(folded(names[place]), place);
        if (!isNew) entry->second.reset();
    }
}

std::optional<std::size_t> NameIndex::findExact(const std::string& name) const {
    const auto found = exact_.find(name);
    return found == exact_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> NameIndex::find(const std::string& name) const {
    if (const auto place = findExact(name)) return place;
    const auto found = loose_.find(folded(name));
    return found == loose_.end() ? std::nullopt : found->second;
}

NameIndex columnIndex(const Schema& schema) {
    std::vector<std::string> names;
    names.reserve(schema.attributes.size());
    for (const Attribute& attribute : schema.attributes) names.push_back(attribute.name);
    return NameIndex(names);
}

std::string listed(std::span<const std::string> texts, bool hasMore) {
    constexpr std::size_t kMostShown = 10;
    std::string list;
    for (std::size_t i = 0; i < std::min(texts.size(), kMostShown); ++i) list += (i > 0 ? ", " : "") + shown(texts[i]);
    if (hasMore) return say("{} and others", list);
    if (texts.size() <= kMostShown) return list;
    const std::size_t rest = texts.size() - kMostShown;
    return sayFor(rest, "{} and {} more", "{} and {} more", list, rest);
}

}  // namespace coppice::reading
