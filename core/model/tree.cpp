#include "core/model/tree.h"

#include <algorithm>

#include "core/data/counts.h"

namespace coppice {

double NodeCounts::weight(int place) const {
    const auto counts = (*this)[place];
    return weightOf(counts);
}

TreeDraft::TreeDraft(std::span<const double> rootCounts) : nodes(1), counts(1, static_cast<int>(rootCounts.size())) {
    setCounts(kRoot, rootCounts);
}

int TreeDraft::split(int place, Split split) {
    const int first = static_cast<int>(nodes.size());
    const int branches = split.branchCount();
    nodes[place].firstChild = first;
    nodes[place].childCount = branches;
    nodes[place].split = std::make_shared<const Split>(std::move(split));
    nodes.resize(first + branches, Node{.parent = place});
    counts.resize(first + branches);
    return first;
}

void TreeDraft::makeLeaf(int place) {
    nodes[place] = Node{.id = nodes[place].id, .parent = nodes[place].parent};
}

void TreeDraft::raise(int place, int source) {
    Node& node = nodes[place];
    node.firstChild = nodes[source].firstChild;
    node.childCount = nodes[source].childCount;
    node.split = nodes[source].split;
    for (int branch = 0; branch < node.childCount; ++branch) nodes[node.firstChild + branch].parent = place;
}

int TreeDraft::graft(int place, const TreeDraft& other) {
    const int shift = static_cast<int>(nodes.size()) - 1;
    const int added = static_cast<int>(other.nodes.size());
    counts.resize(shift + added);
    for (int source = 1; source < added; ++source) {
        Node& copy = nodes.emplace_back(other.nodes[source]);
        copy.id = kNewNode;
        copy.parent = copy.parent == kRoot ? place : copy.parent + shift;
        copy.firstChild += shift;
        setCounts(shift + source, other.counts[source]);
    }
    nodes[place].firstChild = other.nodes[kRoot].firstChild + shift;
    nodes[place].childCount = other.nodes[kRoot].childCount;
    nodes[place].split = other.nodes[kRoot].split;
    return shift;
}

void TreeDraft::setCounts(int place, std::span<const double> values) {
    std::ranges::copy(values, counts[place].begin());
}

Tree::Tree(const TreeDraft& draft) : Tree(draft, [](int) { return false; }) {}

Tree::Tree(const TreeDraft& draft, const std::function<bool(int)>& isCut) {
    TreeDraft ordered(draft.counts[kRoot]);
    std::vector<int> sources{kRoot};
    auto nextId = static_cast<int>(draft.nextId);
    int leaves = 1;
    bool divides = false;
    ordered.nodes.reserve(draft.nodes.size());
    for (int place = 0; place < std::ssize(sources); ++place) {
        const Node& source = draft.nodes[sources[place]];
        Node& node = ordered.nodes[place];
        node.id = source.id == kNewNode ? NodeId{nextId++} : source.id;
        if (source.isLeaf() || isCut(sources[place])) continue;
        node.firstChild = static_cast<int>(sources.size());
        node.childCount = source.childCount;
        node.split = source.split;
        leaves += source.childCount - 1;
        divides = divides || source.split->unknownBranch == kEveryBranch || source.split->band;
        for (int branch = 0; branch < source.childCount; ++branch) sources.push_back(source.firstChild + branch);
        while (ordered.nodes.size() < sources.size()) ordered.nodes.push_back({.parent = place});
    }
    ordered.nodes.shrink_to_fit();
    ordered.nextId = NodeId{nextId};
    ordered.counts.resize(static_cast<int>(sources.size()));
    std::vector<int> placeOfId(nextId, -1);
    for (int place = 0; place < std::ssize(sources); ++place) {
        ordered.setCounts(place, draft.counts[sources[place]]);
        placeOfId.at(static_cast<std::size_t>(ordered.nodes[place].id)) = place;
    }
    data_ = std::make_shared<const Data>(Data{std::move(ordered), std::move(placeOfId), leaves, divides});
}

std::vector<int> Tree::pathTo(int place) const {
    std::vector<int> path;
    for (; place != kNoParent; place = (*this)[place].parent) path.push_back(place);
    std::ranges::reverse(path);
    return path;
}

int Tree::nonEmptyLeafCount() const {
    int leaves = 0;
    for (int place = 0; place < size(); ++place) leaves += (*this)[place].isLeaf() && weight(place) > 0 ? 1 : 0;
    return leaves;
}

int Tree::depth() const {
    return static_cast<int>(pathTo(size() - 1).size()) - 1;
}

std::vector<int> Tree::leavesBelow() const {
    std::vector<int> leaves(size());
    for (int place = size() - 1; place >= 0; --place) {
        if ((*this)[place].isLeaf()) leaves[place] = 1;
        if (place != kRoot) leaves[(*this)[place].parent] += leaves[place];
    }
    return leaves;
}

Tree Tree::cutAt(const std::function<bool(int)>& isCut) const {
    return {draft(), isCut};
}

bool Tree::operator==(const Tree& other) const {
    const auto alike = [](const Node& a, const Node& b) {
        return a.id == b.id && a.childCount == b.childCount && (a.split == b.split || *a.split == *b.split);
    };
    return isSameAs(other) ||
           (counts() == other.counts() && std::ranges::equal(draft().nodes, other.draft().nodes, alike));
}

}  // namespace coppice
