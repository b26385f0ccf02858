#pragma once

#include <memory>
#include <unordered_map>

#include "core/learn/learn.h"

namespace coppice {

// The options of the preset `iti`.
Options incrementalOptions();

struct NodeFloors;

// What has been learned of one tree's nodes in updating it. It saves time, and changes no result.
struct Floors {
    using ByNode = std::unordered_map<NodeId, std::shared_ptr<const NodeFloors>>;

    Tree tree;
    ByNode nodes;
};

// A tree that takes in more cases, and is always the one that learn() would grow from them all.
//
// One more case never lowers the impurity that a test leaves. So the least that an input's tests once left at a node is
// a floor from then on, and the input is searched there again only when the node's own test has risen to that floor.
// The same holds for each other cut of the number that the node tests.
class IncrementalTree {
public:
    // Whether each subtree depends on its own cases alone, and the floors hold.
    static bool suits(const Schema& schema, const Method& method);

    // `tree` is what learn() grew from the cases. Any floors must be from those cases, and are used if they are that
    // tree's. Throws Error unless the method suits().
    IncrementalTree(Tree tree, Table table, Cases cases, Method method, const Floors* floors = nullptr);

    // Takes in more rows of the table. A node keeps its id unless a test above it now divides the old cases otherwise.
    // If it throws, nothing has changed.
    void add(const Cases& arrivals, const Job& job = {});

    const Tree& tree() const { return tree_; }
    Floors floors() const { return {tree_, floors_}; }
    // The cells that the last add() searched for tests, or regrew subtrees from.
    std::size_t cellsSearched() const { return cellsSearched_; }

private:
    class Update;

    Tree tree_;
    Table table_;
    Cases cases_;
    Method method_;
    Floors::ByNode floors_;
    std::size_t cellsSearched_ = 0;
};

}  // namespace coppice
