#include "core/learn/incremental.h"

#include <algorithm>
#include <limits>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/learn/cut_floors.h"
#include "core/learn/grow.h"
#include "core/learn/grown_tree.h"
#include "core/split/split_finder.h"
#include "core/split/tallies.h"

namespace coppice {

struct NodeFloors {
    std::vector<double> ofInput;
    std::optional<CutFloors> ofCut;
    Cases cases;  // kept so that they need not be sent down again
};

namespace {

// Fewer cases are soon searched anew.
constexpr std::size_t kFewestWithCutFloors = 32;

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

Cases joined(const Cases& old, const Cases& arrivals) {
    Cases all{{}, old.weights};
    all.rows.reserve(old.size() + arrivals.size());
    all.rows = old.rows;
    for (std::size_t i = 0; i < arrivals.size(); ++i) all.add(arrivals.rows[i], arrivals.weight(i));
    return all;
}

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
            Arrival at = std::move(pending_.back());
            pending_.pop_back();
            const auto own = std::make_shared<NodeFloors>();
            floors[draft.nodes[at.place].id] = own;
            visit(at, *own);
            own->cases = std::move(at.cases);
        }
    }

    TreeDraft draft;
    Floors::ByNode floors;  // of the nodes visited
    std::size_t cellsSearched = 0;

private:
    void visit(const Arrival& at, NodeFloors& own) {
        for (std::size_t i = at.oldCount; i < at.cases.size(); ++i)
            draft.counts[at.place][inputs_->classes()[at.cases.rows[i]]] += at.cases.weight(i);
        const Node node = draft.nodes[at.place];
        if (node.isLeaf()) return regrow(at);
        carryFloors(at, own);
        auto best = bestSplit(at, own, remainingAfter(at));
        if (!best || best->branchCount() != node.childCount) return regrow(at);
        if (*best != *node.split) {
            if (branchesOf(*best, at.oldRows()) != branchesOf(*node.split, at.oldRows())) return regrow(at);
            draft.nodes[at.place].split = std::make_shared<const Split>(std::move(*best));
        }
        passDown(at, draft.nodes[at.place]);
    }

    void passDown(const Arrival& at, const Node& node) {
        Cases fresh;
        for (std::size_t i = at.oldCount; i < at.cases.size(); ++i) fresh.add(at.cases.rows[i], at.cases.weight(i));
        const std::vector<Cases> arrived = node.split->divide(table_, fresh);
        std::vector<Cases> parts;
        for (int branch = 0; branch < node.childCount; ++branch) {
            if (arrived[branch].empty()) continue;
            const int child = node.firstChild + branch;
            if (const NodeFloors* old = floorsBefore(child)) {
                pending_.push_back({child, joined(old->cases, arrived[branch]), old->cases.size()});
                continue;
            }
            if (parts.empty()) parts = node.split->divide(table_, at.cases);
            const std::size_t oldCount = parts[branch].size() - arrived[branch].size();
            pending_.push_back({child, std::move(parts[branch]), oldCount});
        }
    }

    const NodeFloors* floorsBefore(int place) const {
        const auto found = before_.floors_.find(draft.nodes[place].id);
        return found == before_.floors_.end() ? nullptr : found->second.get();
    }

    std::vector<int> branchesOf(const Split& split, std::span<const Row> rows) const {
        std::vector<int> taken(rows.size());
        split.branches(table_, rows, taken);
        return taken;
    }

    // The impurity that a node's present test leaves, with the new cases in its branches.
    double remainingAfter(const Arrival& at) const {
        const Node& node = draft.nodes[at.place];
        const std::vector<int> taken = branchesOf(*node.split, at.newRows());
        NodeCounts counts(node.childCount, draft.counts.width());
        for (std::size_t i = at.oldCount; i < at.cases.size(); ++i)
            counts[taken[i - at.oldCount]][inputs_->classes()[at.cases.rows[i]]] += at.cases.weight(i);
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

    void carryFloors(const Arrival& at, NodeFloors& own) const {
        const NodeFloors* old = floorsBefore(at.place);
        if (old != nullptr) own.ofInput = old->ofInput;
        own.ofInput.resize(inputs_->size());
        for (int input = 0; input < inputs_->size(); ++input) {
            if (own.ofInput[input] > 0 && !keepsFloor(at, input)) own.ofInput[input] = 0;
        }

        const auto* test = std::get_if<ThresholdTest>(&draft.nodes[at.place].split->test);
        if (test == nullptr || test->cuts.empty() || !at.cases.weights.empty() ||
            at.cases.size() < kFewestWithCutFloors)
            return;
        const bool isCurrent = old != nullptr && old->ofCut && old->ofCut->attribute() == test->attribute;
        own.ofCut =
            isCurrent ? old->ofCut->with(table_, at.newRows()) : CutFloors(test->attribute).with(table_, at.cases.rows);
    }

    // `remaining` is the impurity that the node's present test leaves.
    std::optional<Split> bestSplit(const Arrival& at, NodeFloors& own, double remaining) {
        const Split& split = *draft.nodes[at.place].split;
        const auto counts = draft.counts[at.place];
        const double limit = remaining + 2 * kNearTie * weightOf(counts);
        const int tested = inputs_->inputOf(split.attribute());
        const Scoring scoring{options_, {counts.begin(), counts.end()}};
        if (own.ofCut && own.ofCut->confirm(split, inputs_->about(tested).type, scoring, limit)) {
            own.ofInput[tested] = std::numeric_limits<double>::infinity();
            if (std::ranges::min(own.ofInput) <= limit) search(at, own.ofInput, limit);
            const bool stands = std::ranges::min(own.ofInput) > limit;
            own.ofInput[tested] = 0;
            if (stands) return split;
        }
        own.ofInput[tested] = 0;
        return searchedSplit(at, own.ofInput, remaining);
    }

    struct Searched {
        NodeCases held;
        std::vector<Candidate> ranked;
    };

    // Searches the inputs whose floors are within `limit`, and raises those floors.
    Searched search(const Arrival& at, std::vector<double>& own, double limit) {
        const auto counts = draft.counts[at.place];
        const double impurity = Scoring{options_}.impurity(counts);
        std::vector<int> contenders;
        for (int input = 0; input < inputs_->size(); ++input) {
            if (own[input] > limit) continue;
            contenders.push_back(inputs_->attribute(input));
            own[input] = impurity;
        }
        cellsSearched += contenders.size() * at.cases.size();
        NodeCases held(std::make_shared<const Inputs>(table_, std::move(contenders)), at.cases, options_, 1, job_);
        held.prepare(1, job_);
        std::vector<Candidate> ranked = SplitFinder(held, options_, job_).ranked(held, counts);
        for (const Candidate& each : ranked)
            own[inputs_->inputOf(each.split.attribute())] = impurity - each.score * weightOf(counts);
        return {std::move(held), std::move(ranked)};
    }

    // Searches more inputs if none of those within `limit` does that well.
    std::optional<Split> searchedSplit(const Arrival& at, std::vector<double>& own, double limit) {
        const auto counts = draft.counts[at.place];
        const double weight = weightOf(counts);
        const double impurity = Scoring{options_}.impurity(counts);
        while (true) {
            auto [held, ranked] = search(at, own, limit + 2 * kNearTie * weight);
            const double score = ranked.empty() ? 0 : ranked.front().score;
            if (const double least = impurity - score * weight; least > limit + kNearTie * weight) {
                limit = least;
                continue;
            }
            if (score > (ranked.size() > 1 ? ranked[1].score : 0) + kNearTie) return std::move(ranked.front().split);
            return SplitFinder(held, options_, job_).best(held, counts);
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

    allowed.mixPartial = options.mixPartial;
    return options == allowed && !schema.predictsNumber() && method.costs.isUniform() && growsDirectly(schema, options);
}

IncrementalTree::IncrementalTree(Tree tree, Table table, Cases cases, Method method, const Floors* floors)
    : tree_(std::move(tree)), table_(std::move(table)), cases_(std::move(cases)), method_(std::move(method)) {
    if (!suits(table_.schema(), method_))
        throw Error(words("A tree that is grown in this way cannot be updated in place."));
    if (floors != nullptr && floors->tree == tree_) floors_ = floors->nodes;
}

void IncrementalTree::add(const Cases& arrivals, const Job& job) {
    if (arrivals.empty()) return;
    Cases all = joined(cases_, arrivals);
    Update update(*this, job);
    update.run({kRoot, all, cases_.size()});

    tree_ = Tree(update.draft);
    cases_ = std::move(all);
    cellsSearched_ = update.cellsSearched;
    for (auto& [id, floors] : update.floors) floors_[id] = std::move(floors);
    std::erase_if(floors_, [&](const auto& entry) { return !tree_.placeOf(entry.first); });
}

}  // namespace coppice
