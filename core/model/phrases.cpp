#include "core/model/phrases.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/data/value_text.h"

namespace coppice {
namespace {

constexpr std::size_t kValuesOnCard = 3;

enum class Last { Or, And };

// "a, b or c", of `count` words. Only those that are shown are asked for.
template <typename WordAt>
std::string listOf(std::size_t count, const WordAt& wordAt, Length length, Last last = Last::Or) {
    const bool isCut = length == Length::Short && count > kValuesOnCard;
    const std::size_t shown = isCut ? kValuesOnCard - 1 : count;
    std::string list;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0 && i + 1 == count)
            return last == Last::Or ? say("{} or {}", list, wordAt(i)) : say("{} and {}", list, wordAt(i));
        if (i > 0) list += ", ";
        list += wordAt(i);
    }
    if (!isCut) return list;
    const std::size_t rest = count - shown;
    return last == Last::Or ? sayFor(rest, "{} or {} more", "{} or {} more", list, rest)
                            : sayFor(rest, "{} and {} more", "{} and {} more", list, rest);
}

std::string listOf(std::span<const Code> codes, const Attribute& attribute, Length length, Last last = Last::Or) {
    return listOf(codes.size(), [&](std::size_t i) { return valueWord(attribute.values[codes[i]]); }, length, last);
}

std::string listOf(const Cover& cover, const Attribute& attribute, Length length) {
    const auto wordAt = [&](std::size_t i) {
        return i < cover.whole.size()
                   ? valueWord(attribute.values[cover.whole[i]])
                   : say("some {}", valueWord(attribute.values[cover.alone[i - cover.whole.size()]]));
    };
    return listOf(cover.whole.size() + cover.alone.size(), wordAt, length);
}

std::vector<Code> allBut(std::span<const Code> excluded, const Attribute& attribute) {
    std::vector<Code> rest;
    for (Code code = 0; code < std::ssize(attribute.values); ++code) {
        if (!std::ranges::binary_search(excluded, code)) rest.push_back(code);
    }
    return rest;
}

// "Young or Adult", if the interval is made of ranges that the user has named.
std::string rangeNames(const Interval& interval, const Ranges& ranges, Length length) {
    const auto isBreak = [&](std::optional<double> bound) {
        return !bound || std::ranges::binary_search(ranges.breaks, *bound);
    };
    if (ranges.names.empty() || !isBreak(interval.above) || !isBreak(interval.upTo)) return {};
    const auto after = [&](double bound) {
        return static_cast<std::size_t>(std::ranges::upper_bound(ranges.breaks, bound) - ranges.breaks.begin());
    };
    const std::size_t first = interval.above ? after(*interval.above) : 0;
    const std::size_t end = interval.upTo ? after(*interval.upTo) : ranges.names.size();
    return listOf(end - first, [&](std::size_t i) { return valueWord(ranges.names[first + i]); }, length);
}

std::string orderPhrase(const CodeRuns& some, const Attribute& attribute, Length length) {
    const auto wordAt = [&](std::size_t i) {
        const auto [from, to] = some.runs[i];
        const std::string least = valueWord(attribute.values[from]);
        std::string greatest = valueWord(attribute.values[to - 1]);
        if (from + 1 == to) return greatest;
        if (from == 0) return say("at most {}", greatest);
        return to == std::ssize(attribute.values) ? say("at least {}", least) : say("{} to {}", least, greatest);
    };
    return say("is {}", listOf(some.runs.size(), wordAt, length));
}

// A category is named as a value of its own only if some case carries it.
Cover namedCover(const CodeRuns& some, const Attribute& attribute, std::size_t most) {
    Cover cover = coverOf(some, attribute.nesting, most);
    std::erase_if(cover.alone, [&](Code code) { return !std::ranges::binary_search(attribute.vagueValues, code); });
    return cover;
}

// Names the categories that are taken, or those that are not if that is shorter.
std::string hierarchyPhrase(const CodeRuns& some, const Attribute& attribute, Length length) {
    const Nesting& nesting = attribute.nesting;
    const auto sizeOf = [](const Cover& cover) { return cover.whole.size() + cover.alone.size(); };
    // Either list can be as long as the hierarchy, so neither is finished until it is known to be the shorter.
    for (std::size_t most = 8;; most *= 8) {
        const Cover taken = namedCover(some, attribute, most);
        if (sizeOf(taken) == 0) return {};
        const Code first = std::min(taken.whole.empty() ? nesting.size() : taken.whole.front(),
                                    taken.alone.empty() ? nesting.size() : taken.alone.front());
        Code within = nesting.commonCategory(first, some.runs.back().to - 1);
        const Cover left = namedCover(allBut(some, {std::max(within, 0), nesting.end(within)}), attribute, most);
        if (std::min(sizeOf(taken), sizeOf(left)) > most) continue;

        const bool isAll = within == kTopLevel || (within == 0 && nesting.end(0) == nesting.size());
        if (sizeOf(left) == 0) return isAll ? words("is known") : say("is {}", valueWord(attribute.values[within]));
        if (sizeOf(taken) <= sizeOf(left) + (isAll ? 0 : 1))
            return say("is {}", listOf(namedCover(some, attribute, SIZE_MAX), attribute, length));
        const std::string others = listOf(left, attribute, length);
        if (!isAll) return say("is {} other than {}", valueWord(attribute.values[within]), others);
        return sizeOf(left) == 1 ? say("is not {}", others) : say("is any other than {}", others);
    }
}

}  // namespace

std::string valueWord(std::string_view value) {
    const auto holds = [&](std::string_view part) { return value.find(part) != std::string_view::npos; };
    const bool misleads = value.empty() || value == "unknown" || value == "known" || value.starts_with("any other") ||
                          value.starts_with(' ') || value.ends_with(' ') || holds(", ") || holds(" or ") ||
                          holds(" AND ") || value == words("unknown") || holds(say("{} or {}", "", "")) ||
                          holds(fmt::format(" {} ", words("AND")));
    return misleads ? fmt::format("\"{}\"", oneLine(value)) : oneLine(value);
}

std::string phraseOf(const Interval& interval, bool /*orUnknown*/, const Attribute& attribute, Length length) {
    if (interval.isEmpty()) return {};
    if (!interval.above && !interval.upTo) return words("is known");
    std::vector<std::string> sides;
    if (interval.above) sides.push_back("> " + valueText(attribute.type, *interval.above));
    if (interval.upTo) sides.push_back("≤ " + valueText(attribute.type, *interval.upTo));
    std::string bounds = sides.size() == 1 ? sides.front() : say("{} and {}", sides.front(), sides.back());
    const std::string names = rangeNames(interval, attribute.ranges, length);
    return names.empty() ? bounds : say("is {} ({})", names, bounds);
}

std::string phraseOf(const ValueSet& set, bool orUnknown, const Attribute& attribute, Length length) {
    const auto isOneOf = [&](std::span<const Code> codes) {
        if (codes.size() > 1 && codes.size() == attribute.values.size()) return std::string(words("is known"));
        return codes.empty() ? std::string() : say("is {}", listOf(codes, attribute, length));
    };
    if (!orUnknown) return isOneOf(set.values);

    // A card names the values that the node's cases had. A rule must account for the others too.
    const bool namesItsOwn = length == Length::Short && !set.values.empty();
    const std::size_t taken = namesItsOwn ? set.values.size() : attribute.values.size() - set.excluded.size();
    if (taken > kValuesOnCard && taken > set.excluded.size() && !set.excluded.empty()) {
        return say("is any other than {}", listOf(set.excluded, attribute, length));
    }
    return isOneOf(namesItsOwn ? set.values : allBut(set.excluded, attribute));
}

std::string phraseOf(const CodeRuns& some, bool /*orUnknown*/, const Attribute& attribute, Length length) {
    if (some.runs.empty()) return {};
    if (some.runs.front() == Run{0, static_cast<Code>(attribute.values.size())}) return words("is known");
    return attribute.hasHierarchy() ? hierarchyPhrase(some, attribute, length) : orderPhrase(some, attribute, length);
}

std::string phraseOf(const ItemSet& items, bool /*orUnknown*/, const Attribute& attribute, Length length) {
    if (items.isEmpty()) return {};
    const std::string included = listOf(items.included, attribute, length, Last::And);
    const std::string excluded = listOf(items.excluded, attribute, length);
    if (included.empty()) return excluded.empty() ? words("is known") : say("does not include {}", excluded);
    return excluded.empty() ? say("includes {}", included) : say("includes {} but not {}", included, excluded);
}

}  // namespace coppice
