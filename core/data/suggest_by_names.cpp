#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/hierarchy_suggestions.h"

namespace coppice {
namespace {

// The surest first.
constexpr std::array<std::string_view, 10> kSeparators{"/", "\\", ">", "::", ":", "|", ".", "_", "-", " "};
constexpr std::size_t kMostNameLevels = 16;
constexpr std::string_view kAndMore = "…";

bool isCode(std::string_view value) {
    const auto isPlain = [](char byte) { return byte > ' ' && byte <= '~'; };
    return value.size() <= kMostNameLevels && std::ranges::all_of(value, isPlain) &&
           value.find_first_of("0123456789") != std::string_view::npos;
}

// The categories that a value's name puts it in, widest first.
std::vector<std::string> prefixesOf(std::string_view value, std::string_view separator, bool byCharacter) {
    std::vector<std::string> prefixes;
    std::size_t cut = separator.empty() ? std::string_view::npos : value.find(separator, 1);
    if (byCharacter && isCode(value)) {
        const std::size_t longest = separator.empty() ? value.size() : std::min(cut, value.size()) - 1;
        for (std::size_t size = 1; size <= longest; ++size)
            prefixes.push_back(fmt::format("{}{}", value.substr(0, size), kAndMore));
    }
    for (; cut != std::string_view::npos && prefixes.size() < kMostNameLevels;
         cut = value.find(separator, cut + separator.size())) {
        const std::string_view prefix = value.substr(0, value.find_last_not_of(' ', cut - 1) + 1);
        if (!prefix.empty() && (prefixes.empty() || prefix != prefixes.back())) prefixes.emplace_back(prefix);
    }
    return prefixes;
}

// Without the categories that add nothing: those with one member, and one that holds everything.
std::vector<Hierarchy::Link> linksBy(std::span<const std::string> values, std::string_view separator,
                                     bool byCharacter) {
    struct Entry {
        std::string parent;
        int members = 0;
        bool isValue = false;
    };
    std::map<std::string, Entry> entries{{"", {}}};
    for (const std::string& value : values) {
        if (value.empty()) continue;
        std::vector<std::string> path = prefixesOf(value, separator, byCharacter);
        path.push_back(value);
        auto above = entries.begin();
        for (const std::string& name : path) {
            const auto [entry, isNew] = entries.try_emplace(name, Entry{above->first});
            if (isNew) ++above->second.members;
            above = entry;
        }
        above->second.isValue = true;
    }
    const auto addsNothing = [&](const Entry& entry) {
        if (entry.isValue) return false;
        const Entry* above = &entries.at(entry.parent);
        while (above->members == 1 && !above->isValue && above != &entries.begin()->second)
            above = &entries.at(above->parent);
        return entry.members == 1 || (above == &entries.begin()->second && above->members == 1);
    };
    std::vector<Hierarchy::Link> links;
    for (const auto& [name, entry] : entries) {
        if (name.empty() || addsNothing(entry)) continue;
        std::string parent = entry.parent;
        while (!parent.empty() && addsNothing(entries.at(parent))) parent = entries.at(parent).parent;
        if (!parent.empty()) links.push_back({std::move(parent), name});
    }
    return links;
}

}  // namespace

Suggestion suggestByNames(const Attribute& attribute, const Job& job) {
    const auto& values = attribute.values;
    const bool areCodes = 2 * std::ranges::count_if(values, isCode) > std::ssize(values);
    for (const std::string_view separator : kSeparators) {
        job.throwIfCancelled();
        const auto hasIt = [&](const std::string& value) { return value.find(separator, 1) != std::string::npos; };
        if (3 * std::ranges::count_if(values, hasIt) < std::ssize(values)) continue;
        const auto links = linksBy(values, separator, areCodes && (separator == "." || separator == "-"));
        if (!links.empty())
            return {Hierarchy(links), say(R"(The values are grouped by what comes before "{}".)", separator)};
    }
    if (const auto links = areCodes ? linksBy(values, {}, true) : std::vector<Hierarchy::Link>(); !links.empty())
        return {Hierarchy(links), words("The codes are grouped by their first characters.")};
    throw Error(say(R"(The values of "{}" are not paths or codes that start alike, as a/b/c or J45.9 would be.)",
                    attribute.name));
}

}  // namespace coppice
