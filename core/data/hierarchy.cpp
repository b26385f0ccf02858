#include "core/data/hierarchy.h"

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/words.h"

namespace coppice {
namespace {

// Links between names that are numbered as they appear. Number 0 is the top level.
struct Graph {
    std::vector<std::string_view> names{""};
    std::vector<int> parents{0};
    std::unordered_map<std::string_view, int> numbers{{"", 0}};

    int number(std::string_view name) {
        const auto [entry, isNew] = numbers.try_emplace(name, static_cast<int>(names.size()));
        if (isNew) {
            names.push_back(name);
            parents.push_back(0);
        }
        return entry->second;
    }

    void add(const Hierarchy::Link& link) {
        if (link.child.empty()) throw Error(words("A value or category in a hierarchy needs a name."));
        const int parent = number(link.parent);
        const int child = number(link.child);
        if (parent == 0) return;
        if (parents[child] != 0 && parents[child] != parent) {
            throw Error(say(R"("{}" is in both "{}" and "{}". It can be in only one category.)", link.child,
                            names[parents[child]], link.parent));
        }
        parents[child] = parent;
    }

    [[noreturn]] void reportCycleAbove(int member) const {
        for (std::size_t step = 0; step < names.size(); ++step) member = parents[member];
        constexpr std::size_t kLongestShown = 200;
        std::string chain = say("\"{}\" is in \"{}\"", names[member], names[parents[member]]);
        for (int next = parents[member]; next != member && chain.size() < kLongestShown; next = parents[next])
            chain = say("{}, which is in \"{}\"", chain, names[parents[next]]);
        throw Error(say("A category cannot be inside itself: {}.", chain));
    }
};

}  // namespace

Hierarchy::Hierarchy() {
    static const auto kEmpty = std::make_shared<const Data>();
    data_ = kEmpty;
}

Hierarchy::Hierarchy(std::vector<std::string> names, Nesting nesting)
    : data_(std::make_shared<const Data>(Data{std::move(names), std::move(nesting)})) {}

Hierarchy::Hierarchy(std::span<const Link> links) {
    Graph graph;
    for (const Link& link : links) graph.add(link);
    const auto count = static_cast<int>(graph.names.size());
    std::vector<std::vector<int>> members(count);
    for (int member = count - 1; member > 0; --member) members[graph.parents[member]].push_back(member);

    std::vector<std::string> names;
    std::vector<Code> parents;
    std::vector<Code> codes(count, kTopLevel);
    for (std::vector<int> pending = members[0]; !pending.empty();) {
        const int next = pending.back();
        pending.pop_back();
        codes[next] = static_cast<Code>(names.size());
        names.emplace_back(graph.names[next]);
        parents.push_back(codes[graph.parents[next]]);
        pending.insert(pending.end(), members[next].begin(), members[next].end());
    }
    for (int member = 1; member < count; ++member) {
        if (codes[member] == kTopLevel) graph.reportCycleAbove(member);
    }
    *this = Hierarchy(std::move(names), Nesting(std::move(parents)));
}

}  // namespace coppice
