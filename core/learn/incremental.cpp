#include "core/learn/incremental.h"

#include <algorithm>
#include <limits>

#include "core/base/error.h"
#include "core/learn/grow.h"
#include "core/learn/grown_tree.h"
#include "core/split/split_finder.h"
#include "core/split/tallies.h"

namespace coppice {
namespace {

// Scores for each case that are this close may be a tie to the split search, which then decides.
constexpr double kNearTie = 1e-8;

// A node that new cases reach. They are the last of its cases.
struct Arrival {
    int place;
    Cases cases;
    std::size_t oldCount;

    std::span<const Row> oldRows() const { return std::span(cases.rows).first(oldCount); }
    std::span<const Row> newRows() const { return std::span(cases.rows).subspan(oldCount); }
};

bool bringsNewValue(const Arrival& at, std::span<const Code> codes) {
    std::vector<Code> unseen;
    unseen.reserve(at.newRows().size());
    for (const Row row : at.newRows()) unseen.push_back(codes[row]);
    std::ranges::sort(unseen);
    unseen.erase(std::ranges::unique(unseen).begin(), unseen.end());
    for (const Row row : at.oldRows()) {
        const auto found = std::ranges::lower_bound(unseen, codes[row]);
        if (found != unseen.end() && *found == codes[row]) unseen.erase(found);
        if (unseen.empty()) return false;
    }
    return true;
}

}  // namespace

// One pass down the paths of the new cases.
class IncrementalTree::Update {
public:
    Update(const IncrementalTree& before, const Job& job)
        : draft(before.tree_.draft()),
          before_(before),
          table_(before.table_),
          options_(before.method_.options),
          inputs_(inputsOf(table_, before.method_)),
          job_(job) {}

    void run(Arrival root) {
        pending_.push_back(std::move(root));
        while (!pending_.empty()) {
            job_.throwIfCancelled();
            const Arrival at = std::move(pending_.back());
            pending_.pop_back();
            visit(at);
        }
    }

    TreeDraft draft;
    NodeFloors floors;  // of the nodes visited
    std::size_t cellsSearched = 0;

private:
    void visit(const Arrival& at) {
        for (std::size_t i = at.oldCount; i < at.cases.size(); ++i)
            draft.counts[at.place][inputs_->classes()[at.cases.rows[i]]] += at.cases.weight(i);
        const Node node = draft.nodes[at.place];
        if (node.isLeaf()) return regrow(at);
        std::vector<int> taken = branchesOf(*node.split, at.cases.rows);
        auto best = bestSplit(at, remainingAfter(at, taken));
        if (!best || best->branchCount() != node.childCount) return regrow(at);
        if (*best != *node.split) {
            const std::vector<int> before = std::exchange(taken, branchesOf(*best, at.cases.rows));
            if (!std::ranges::equal(std::span(before).first(at.oldCount), std::span(taken).first(at.oldCount)))
                return regrow(at);
            draft.nodes[at.place].split = std::make_shared<const Split>(std::move(*best));
        }
        std::vector<Cases> parts = draft.nodes[at.place].split->divide(at.cases, taken);
        std::vector<std::size_t> arrived(parts.size());
        for (const int branch : std::span(taken).subspan(at.oldCount)) ++arrived[branch];
        for (int branch = 0; branch < node.childCount; ++branch) {
            const std::size_t oldCount = parts[branch].size() - arrived[branch];
            if (arrived[branch] > 0) pending_.push_back({node.firstChild + branch, std::move(parts[branch]), oldCount});
        }
    }

    std::vector<int> branchesOf(const Split& split, std::span<const Row> rows) const {
        std::vector<int> taken(rows.size());
        split.branches(table_, rows, taken);
        return taken;
    }

    // The impurity that a node's present test leaves, with the new cases in its branches.
    double remainingAfter(const Arrival& at, std::span<const int> taken) const {
        const Node& node = draft.nodes[at.place];
        NodeCounts counts(node.childCount, draft.counts.width());
        for (std::size_t i = at.oldCount; i < at.cases.size(); ++i)
            counts[taken[i]][inputs_->classes()[at.cases.rows[i]]] += at.cases.weight(i);
        double remaining = 0;
        for (int branch = 0; branch < node.childCount; ++branch) {
            addTo(counts[branch], draft.counts[node.firstChild + branch]);
            remaining += Scoring{options_}.impurity(counts[branch]);
        }
        return remaining;
    }

    // A floor holds while the search tries every test of a family, and each divides the old cases as an old test did.
    bool keepsFloor(const Arrival& at, int input) const {
        const Attribute& about = inputs_->about(input);
        if (about.isNumber()) return true;
        if (about.isSet() || (about.hasHierarchy() && cutsHierarchies(options_))) return false;
        return !bringsNewValue(at, inputs_->column(input).codes());
    }

    std::vector<double>& floorsAt(const Arrival& at) {
        const Node& node = draft.nodes[at.place];
        std::vector<double>& own = floors[node.id];
        if (const auto found = before_.floors_.find(node.id); found != before_.floors_.end()) own = found->second;
        own.resize(inputs_->size());
        for (int input = 0; input < inputs_->size(); ++input) {
            if (own[input] > 0 && !keepsFloor(at, input)) own[input] = 0;
        }
        own[inputs_->inputOf(node.split->attribute())] = 0;
        return own;
    }

    // Searches the inputs whose floors are within `limit`, and more if none of them does that well.
    std::optional<Split> bestSplit(const Arrival& at, double limit) {
        std::vector<double>& own = floorsAt(at);
        const auto counts = draft.counts[at.place];
        const double weight = weightOf(counts);
        const double impurity = Scoring{options_}.impurity(counts);
        while (true) {
            std::vector<int> contenders;
            for (int input = 0; input < inputs_->size(); ++input) {
                if (own[input] > limit + 2 * kNearTie * weight) continue;
                contenders.push_back(inputs_->attribute(input));
                own[input] = impurity;
            }
            cellsSearched += contenders.size() * at.cases.size();
            NodeCases held(std::make_shared<const Inputs>(table_, std::move(contenders)), at.cases, options_, 1, job_);
            held.prepare(1, job_);
            const SplitFinder finder(held, options_, job_);
            std::vector<Candidate> ranked = finder.ranked(held, counts);
            for (const Candidate& each : ranked)
                own[inputs_->inputOf(each.split.attribute())] = impurity - each.score * weight;

            const double score = ranked.empty() ? 0 : ranked.front().score;
            if (const double least = impurity - score * weight; least > limit + kNearTie * weight) {
                limit = least;
                continue;
            }
            if (score > (ranked.size() > 1 ? ranked[1].score : 0) + kNearTie) return std::move(ranked.front().split);
            return finder.best(held, counts);
        }
    }

    void regrow(const Arrival& at) {
        draft.makeLeaf(at.place);
        if (std::ranges::count_if(draft.counts[at.place], [](double count) { return count > 0; }) < 2) return;
        cellsSearched += inputs_->size() * at.cases.size();
        const TreeDraft subtree = grow(NodeCases(inputs_, at.cases, options_, levelsBelow(0, options_), job_),
                                       before_.method_, job_.silent());
        if (!subtree.nodes[kRoot].isLeaf()) draft.graft(at.place, subtree);
    }

    const IncrementalTree& before_;
    const Table& table_;
    const Options& options_;
    const std::shared_ptr<const Inputs> inputs_;
    const Job& job_;
    std::vector<Arrival> pending_;
};

Options incrementalOptions() {
    Options options;
    options.criterion = Criterion::Gain;
    options.nominalTests = NominalTests::OneValue;
    options.thresholds = Thresholds::Midpoint;
    options.zeroGain = true;
    options.prune = Pruning::None;
    return options;
}

bool IncrementalTree::suits(const Schema& schema, const Method& method) {
    const Options& options = method.options;
    Options allowed = incrementalOptions();
    if (options.criterion == Criterion::Gini) allowed.criterion = Criterion::Gini;
    if (options.nominalTests == NominalTests::EachValue) allowed.nominalTests = NominalTests::EachValue;
    allowed.smoothing = options.smoothing;
    allowed.seed = options.seed;
    return options == allowed && !schema.predictsNumber() && method.costs.isUniform() && growsDirectly(schema, options);
}

IncrementalTree::IncrementalTree(Tree tree, Table table, Cases cases, Method method)
    : tree_(std::move(tree)), table_(std::move(table)), cases_(std::move(cases)), method_(std::move(method)) {
    if (!suits(table_.schema(), method_)) throw Error("A tree that is grown in this way cannot be updated in place.");
}

void IncrementalTree::add(const Cases& arrivals, const Job& job) {
    if (arrivals.empty()) return;
    Cases all = cases_;
    for (std::size_t i = 0; i < arrivals.size(); ++i) all.add(arrivals.rows[i], arrivals.weight(i));
    Update update(*this, job);
    update.run({kRoot, all, cases_.size()});

    tree_ = Tree(update.draft);
    cases_ = std::move(all);
    cellsSearched_ = update.cellsSearched;
    for (auto& [id, floors] : update.floors) floors_[id] = std::move(floors);
    std::erase_if(floors_, [&](const auto& entry) { return !tree_.placeOf(entry.first); });
}

}  // namespace coppice
