#include "core/data/hierarchy_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/hierarchy_limits.h"

namespace coppice {
namespace {

// A hierarchy taken apart, in which codes stay as they are until it is finished.
struct Draft {
    explicit Draft(const Hierarchy& hierarchy)
        : names(hierarchy.names()), parents(hierarchy.nesting().parents()), order(names.size()) {
        std::iota(order.begin(), order.end(), 0);
    }

    // The new name comes before the code `before` among its category's members.
    Code add(const std::string& name, Code parent, Code before) {
        const auto code = static_cast<Code>(names.size());
        names.push_back(name);
        parents.push_back(parent);
        order.insert(order.begin() + before, code);
        return code;
    }

    Hierarchy finish() && {
        // Lists of members, threaded through two arrays. The first place is the top level's.
        constexpr Code kEnd = -1;
        std::vector<Code> first(names.size() + 1, kEnd);
        std::vector<Code> next(names.size(), kEnd);
        for (std::size_t place = order.size(); place-- > 0;) {
            const Code code = order[place];
            next[code] = std::exchange(first[parents[code] + 1], code);
        }

        std::vector<std::string> outline;
        std::vector<Code> newParents;
        std::vector<Code> newCodes(names.size() + 1, kTopLevel);
        for (std::vector<Code> pending{first[0]}; !pending.empty();) {
            const Code code = pending.back();
            pending.pop_back();
            if (code == kEnd) continue;
            newCodes[code + 1] = static_cast<Code>(outline.size());
            outline.push_back(std::move(names[code]));
            newParents.push_back(newCodes[parents[code] + 1]);
            pending.push_back(next[code]);
            pending.push_back(first[code + 1]);
        }
        return withinLimits({std::move(outline), Nesting(std::move(newParents))});
    }

    std::vector<std::string> names;
    std::vector<Code> parents;
    std::vector<Code> order;  // of the codes that stay; members keep it
};

// Ascending, and without those that another covers.
std::vector<Code> outermost(const Nesting& nesting, std::span<const Code> chosen) {
    std::vector<Code> sorted(chosen.begin(), chosen.end());
    std::ranges::sort(sorted);
    std::vector<Code> found;
    for (const Code code : sorted) {
        if (found.empty() || !nesting.covers(found.back(), code)) found.push_back(code);
    }
    return found;
}

void requireFree(const Hierarchy& hierarchy, const std::string& name) {
    if (name.empty()) throw Error(words("A value or category needs a name."));
    const auto found = std::ranges::find(hierarchy.names(), name);
    if (found == hierarchy.names().end()) return;
    const auto code = static_cast<Code>(found - hierarchy.names().begin());
    const Code parent = hierarchy.nesting().parent(code);
    const bool isCategory = hierarchy.nesting().isCategory(code);
    if (parent == kTopLevel) {
        throw Error(isCategory ? say(R"(There is already a category named "{}". Each name can be used once.)", name)
                               : say(R"(There is already a value named "{}". Each name can be used once.)", name));
    }
    const std::string& above = hierarchy.names()[parent];
    throw Error(
        isCategory ? say(R"(There is already a category named "{}", in "{}". Each name can be used once.)", name, above)
                   : say(R"(There is already a value named "{}", in "{}". Each name can be used once.)", name, above));
}

}  // namespace

Hierarchy wholeHierarchy(const Attribute& attribute) {
    if (attribute.hasHierarchy()) return {attribute.values, attribute.nesting};
    return {attribute.values, Nesting(std::vector(attribute.values.size(), kTopLevel))};
}

Hierarchy withoutUnplaced(const Hierarchy& hierarchy, std::span<const std::string> dataValues) {
    const Nesting& nesting = hierarchy.nesting();
    std::vector<Code> loose = nesting.members(kTopLevel);
    std::erase_if(loose, [&](Code code) { return nesting.isCategory(code); });
    if (loose.empty()) return hierarchy;
    const std::unordered_set<std::string_view> values(dataValues.begin(), dataValues.end());
    std::erase_if(loose, [&](Code code) { return !values.contains(hierarchy.names()[code]); });
    return dissolved(hierarchy, loose);
}

std::string freeName(const Hierarchy& hierarchy, const std::string& stem) {
    std::unordered_set<std::string_view> taken;
    for (const std::string& name : hierarchy.names()) {
        if (name.starts_with(stem)) taken.insert(name);
    }
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", stem, number);
    return name;
}

Hierarchy grouped(const Hierarchy& hierarchy, std::span<const Code> chosen, const std::string& name) {
    if (chosen.empty()) return added(hierarchy, kTopLevel, name);
    requireFree(hierarchy, name);
    const Nesting& nesting = hierarchy.nesting();
    const std::vector<Code> members = outermost(nesting, chosen);
    Draft draft(hierarchy);
    const Code category =
        draft.add(name, nesting.commonCategory(nesting.parent(members.front()), members.back()), members.front());
    for (const Code member : members) draft.parents[member] = category;
    return std::move(draft).finish();
}

Hierarchy added(const Hierarchy& hierarchy, Code category, const std::string& name) {
    requireFree(hierarchy, name);
    Draft draft(hierarchy);
    draft.add(name, category, hierarchy.nesting().size());
    return std::move(draft).finish();
}

Hierarchy renamed(const Hierarchy& hierarchy, Code code, const std::string& name) {
    if (hierarchy.names()[code] == name) return hierarchy;
    requireFree(hierarchy, name);
    std::vector<std::string> names = hierarchy.names();
    names[code] = name;
    return {std::move(names), hierarchy.nesting()};
}

Hierarchy moved(const Hierarchy& hierarchy, std::span<const Code> chosen, Code category) {
    Draft draft(hierarchy);
    for (const Code code : outermost(hierarchy.nesting(), chosen)) {
        if (hierarchy.nesting().covers(code, category))
            throw Error(say(R"("{}" cannot be moved inside itself.)", hierarchy.names()[code]));
        draft.parents[code] = category;
    }
    std::ranges::stable_partition(draft.order,
                                  [&](Code code) { return draft.parents[code] == hierarchy.nesting().parent(code); });
    return std::move(draft).finish();
}

Hierarchy movedOut(const Hierarchy& hierarchy, std::span<const Code> chosen) {
    const Nesting& nesting = hierarchy.nesting();
    Draft draft(hierarchy);
    for (const Code code : outermost(nesting, chosen)) {
        if (nesting.parent(code) != kTopLevel) draft.parents[code] = nesting.parent(nesting.parent(code));
    }
    return std::move(draft).finish();
}

Hierarchy dissolved(const Hierarchy& hierarchy, std::span<const Code> chosen) {
    Draft draft(hierarchy);
    std::vector<char> goes(draft.names.size() + 1);
    for (const Code code : chosen) goes[code + 1] = 1;
    // A category comes before its members, so its own parent is settled by then.
    for (Code& parent : draft.parents) {
        if (goes[parent + 1] != 0) parent = draft.parents[parent];
    }
    std::erase_if(draft.order, [&](Code code) { return goes[code + 1] != 0; });
    return std::move(draft).finish();
}

Hierarchy namedAfter(const Hierarchy& hierarchy, Code category, Code value) {
    if (hierarchy.nesting().isCategory(value) || value == category) requireFree(hierarchy, hierarchy.names()[value]);
    Draft draft(hierarchy);
    draft.names[category] = draft.names[value];
    std::erase(draft.order, value);
    return std::move(draft).finish();
}

}  // namespace coppice
