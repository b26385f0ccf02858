#include "core/model/flow.h"

#include <algorithm>
#include <utility>

#include "core/model/dividing.h"

namespace coppice {
namespace {

// The cases of the nodes that wait to be visited, end to end, with the next node's last.
class CaseStack {
public:
    struct Part {
        int place;
        std::size_t begin;
        std::size_t size;
        bool isWeighted;
    };

    CaseStack(int top, const Cases& cases)
        : rows_(cases.rows.begin(), cases.rows.end()),
          weights_(cases.weights.begin(), cases.weights.end()),
          parts_{{top, 0, cases.size(), !cases.weights.empty()}} {}

    bool empty() const { return parts_.empty(); }
    Part pop() {
        const Part part = parts_.back();
        parts_.pop_back();
        return part;
    }
    CaseSpan casesOf(const Part& part) const {
        return {{rows_.data() + part.begin, part.size},
                part.isWeighted ? std::span<const double>(weights_.data() + part.begin, part.size)
                                : std::span<const double>()};
    }

    // Puts the cases of a node's children where its own, just popped, were.
    void divide(const Part& part, const Node& node, const Table& table, const TakeShares& takeShares) {
        const CaseSpan cases = casesOf(part);
        taken_.resize(part.size);
        node.split->branches(table, cases.rows, taken_);
        std::span<const double> shares = node.split->shares;
        if (takeShares && !shares.empty()) {
            shares_.resize(node.childCount);
            findShares(taken_, cases.weights, shares_);
            shares = shares_;
            takeShares(part.place, shares);
        }
        const bool dividesCases = !shares.empty() && std::ranges::find(taken_, kEveryBranch) != taken_.end();
        if (node.childCount == 2 && !dividesCases) {
            const std::size_t first = partition(rows_, spareRows_, part);
            if (part.isWeighted) partition(weights_, spareWeights_, part);
            parts_.push_back({node.firstChild, part.begin, first, part.isWeighted});
            parts_.push_back({node.firstChild + 1, part.begin + first, part.size - first, part.isWeighted});
        } else {
            scatter(part, node, shares);
        }
    }

private:
    template <typename Value>
    std::size_t partition(Buffer<Value>& all, Buffer<Value>& spare, const Part& part) const {
        spare.resize(part.size);
        Value* values = all.data() + part.begin;
        const std::size_t second = divideInTwo(values, taken_, values, spare.data());
        std::copy_n(spare.begin(), second, values + part.size - second);
        return part.size - second;
    }

    void scatter(const Part& part, const Node& node, std::span<const double> shares) {
        const CaseSpan cases = casesOf(part);
        spareRows_.assign(cases.rows.begin(), cases.rows.end());
        spareWeights_.assign(cases.weights.begin(), cases.weights.end());
        const CaseSpan before{spareRows_, spareWeights_};

        scatter_.plan(taken_, node.childCount, shares);
        const bool isWeighted = part.isWeighted || scatter_.dividesCases();
        next_.resize(node.childCount);
        std::size_t end = part.begin;
        for (int branch = 0; branch < node.childCount; ++branch) {
            parts_.push_back({node.firstChild + branch, end, scatter_.size(branch), isWeighted});
            next_[branch] = std::exchange(end, end + scatter_.size(branch));
        }
        rows_.resize(end);
        if (isWeighted) weights_.resize(end);

        scatter_.run([&](int branch, std::size_t i, double share) {
            if (isWeighted) weights_[next_[branch]] = before.weight(i) * share;
            rows_[next_[branch]++] = before.rows[i];
        });
    }

    Buffer<Row> rows_;
    Buffer<double> weights_;
    std::vector<Part> parts_;

    Buffer<int> taken_;
    Buffer<Row> spareRows_;
    Buffer<double> spareWeights_;
    std::vector<double> shares_;
    std::vector<std::size_t> next_;
    Scatter scatter_;
};

}  // namespace

void CaseSpan::countClasses(std::span<const Code> classes, std::span<double> counts) const {
    std::ranges::fill(counts, 0);
    for (std::size_t i = 0; i < rows.size(); ++i) counts[classes[rows[i]]] += weight(i);
}

void flow(const std::vector<Node>& nodes, int top, const Table& table, const Cases& cases, const Job& job,
          const VisitNode& visit, const TakeShares& takeShares) {
    CaseStack stack(top, cases);
    while (!stack.empty()) {
        job.throwIfCancelled();
        const auto part = stack.pop();
        if (visit(part.place, stack.casesOf(part)) && !nodes[part.place].isLeaf()) {
            stack.divide(part, nodes[part.place], table, takeShares);
        }
    }
}

}  // namespace coppice
