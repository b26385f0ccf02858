#include "core/teach/picture.h"

#include <algorithm>
#include <deque>

#include "core/base/words.h"
#include "core/model/flow.h"
#include "core/model/predict.h"

namespace coppice::teach {
namespace {

// The most that a picture shows: leaves or folded nodes, and levels below its top.
struct Extent {
    int ends;
    int levels;
};
constexpr Extent kUsualExtent{9, 3};
constexpr Extent kFinalExtent{16, 5};

// The nodes whose children are shown: those down to the focus, then the nearest to the top while there is room.
std::vector<bool> openNodes(const Tree& tree, std::span<const int> path, Extent extent) {
    std::vector<bool> isOpen(tree.size());
    int ends = 1;
    const auto open = [&](int place) {
        isOpen[place] = !tree[place].isLeaf();
        ends += std::max(tree[place].childCount - 1, 0);
    };
    for (const int place : path) open(place);
    for (std::deque<std::pair<int, int>> pending{{path.front(), 0}}; !pending.empty(); pending.pop_front()) {
        const auto [place, depth] = pending.front();
        const Node& node = tree[place];
        if (!isOpen[place] && depth < extent.levels && ends + node.childCount - 1 <= extent.ends) open(place);
        for (int branch = 0; isOpen[place] && branch < node.childCount; ++branch)
            pending.emplace_back(node.firstChild + branch, depth + 1);
    }
    return isOpen;
}

// The focus, and as many of its ancestors as leave room for their children.
std::vector<int> shownPath(const Tree& tree, int focus, Extent extent) {
    std::vector<int> path{focus};
    int ends = std::max(tree[focus].childCount, 1);
    int used = tree[focus].isLeaf() ? 0 : 1;
    for (int above = tree[focus].parent; above != kNoParent && used < extent.levels;
         above = tree[above].parent, ++used) {
        ends += tree[above].childCount - 1;
        if (ends > extent.ends) break;
        path.insert(path.begin(), above);
    }
    return path;
}

Picture pictureWithin(Extent extent, const Classroom& room, const Tree& tree, const Cases& cases, int focus,
                      const Dress& dress) {
    const std::vector<int> path = shownPath(tree, focus, extent);
    const std::vector<bool> isOpen = openNodes(tree, path, extent);
    const std::vector<int> wholePath = tree.pathTo(focus);

    std::map<int, std::vector<Dot>> dots;
    flow(tree.draft().nodes, kRoot, room.table, cases, {}, [&](int place, const CaseSpan& here) {
        if (isOpen[place]) return true;
        if (place != focus && std::ranges::binary_search(wholePath, place)) return true;
        dots[place] = room.dotsOf(here.copy());
        return false;
    });

    const std::vector<Code> labels = cheapestLabels(tree, {});
    const std::vector<int> leaves = tree.leavesBelow();
    Picture picture;
    for (std::deque<int> pending{path.front()}; !pending.empty(); pending.pop_front()) {
        const int place = pending.front();
        const Node& node = tree[place];
        Card& card = picture.cards.emplace_back();
        card.id = node.id;
        card.branch =
            place == kRoot ? words("All cases") : room.branchPhrase(*tree[node.parent].split, tree.branchTo(place));
        if (!node.isLeaf()) card.test = room.branchWording(*node.split, 0).attribute;
        card.counts.assign(tree.counts(place).begin(), tree.counts(place).end());
        card.dots = std::move(dots[place]);
        if (node.isLeaf()) card.label = labels[place];
        if (!node.isLeaf() && !isOpen[place]) card.foldedLeaves = leaves[place];
        card.childCount = isOpen[place] ? node.childCount : 0;
        for (int branch = 0; branch < card.childCount; ++branch) pending.push_back(node.firstChild + branch);
        if (dress) dress(place, card);
    }
    return picture;
}

}  // namespace

Picture pictureOf(const Classroom& room, const Tree& tree, const Cases& cases, int focus, const Dress& dress) {
    Extent extent = kUsualExtent;
    if (tree.leafCount() <= extent.ends && tree.depth() == extent.levels + 1) ++extent.levels;  // to show it whole
    return pictureWithin(extent, room, tree, cases, focus, dress);
}

Picture finalPictureOf(const Classroom& room, const Tree& tree) {
    Picture picture = pictureWithin(kFinalExtent, room, tree, room.cases, kRoot, {});
    markMistakes(picture, room, tree);
    return picture;
}

void markMistakes(Picture& picture, const Classroom& room, const Tree& tree) {
    const Model model = room.modelOf(tree);
    for (Card& card : picture.cards) {
        for (Dot& dot : card.dots) dot.isWrong = predict(model, room.table, dot.row).label != dot.label;
    }
}

}  // namespace coppice::teach
