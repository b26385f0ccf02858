#include "core/learn/soften.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/model/flow.h"
#include "core/model/routing.h"

namespace coppice {
namespace {

constexpr std::size_t kMostCasesHeld = 4'000'000;

struct CaseByCut {
    double number;
    Row row;
    double weight;
};

class BandFinder {
public:
    BandFinder(const Model& model, const Table& table)
        : model_(model), tree_(model.tree()), table_(table), errorsBelow_(tree_.size()) {
        for (int place = tree_.size() - 1; place > kRoot; --place) {
            if (tree_[place].isLeaf())
                errorsBelow_[place] = tree_.weight(place) - tree_.counts(place)[model.label(place)];
            errorsBelow_[tree_[place].parent] += errorsBelow_[place];
        }
    }

    std::optional<Band> at(int place, const Cases& here) const {
        const auto* test = std::get_if<ThresholdTest>(&tree_[place].split->test);
        if (test == nullptr || test->cuts.size() != 1 || tree_[place].childCount != 2 ||
            table_.schema()[test->attribute].type != AttributeType::Numeric)
            return std::nullopt;
        const double cut = test->cuts.front();
        const auto numbers = table_.column(test->attribute).numbers();
        std::array<std::vector<CaseByCut>, 2> sides;
        for (std::size_t i = 0; i < here.rows.size(); ++i) {
            const double number = numbers[here.rows[i]];
            if (std::isfinite(4 * (number - cut)))
                sides[number > cut ? 1 : 0].push_back({number, here.rows[i], here.weight(i)});
        }
        const Band band{boundOf(place, 0, sides[0], cut), boundOf(place, 1, sides[1], cut)};
        return band.lower < band.upper ? std::optional(band) : std::nullopt;
    }

private:
    double errorOf(const CaseByCut& one, int top) const {
        double wrong = 0;
        for (const auto& [leaf, share] : leavesReached(tree_, table_, one.row, top))
            wrong += model_.label(leaf) == table_.classes()[one.row] ? 0 : share;
        return wrong * one.weight;
    }

    // Few cases are passed, so they come off a heap and the rest are never sorted.
    double boundOf(int place, int branch, std::vector<CaseByCut>& cases, double cut) const {
        const auto isFarther = [branch](const CaseByCut& a, const CaseByCut& b) {
            return branch == 0 ? a.number < b.number : a.number > b.number;
        };
        const double errors = errorsBelow_[place];
        const double allowed = std::sqrt(std::max(errors * (1 - errors / tree_.weight(place)), 0.0));
        const int first = tree_[place].firstChild;
        double bound = cut;
        double proper = 0;
        double other = 0;
        std::ranges::make_heap(cases, isFarther);
        while (!cases.empty() && other <= 2 * proper + 1 && other - proper <= allowed) {
            for (bound = cases.front().number; !cases.empty() && cases.front().number == bound; cases.pop_back()) {
                proper += errorOf(cases.front(), first + branch);
                other += errorOf(cases.front(), first + 1 - branch);
                std::ranges::pop_heap(cases, isFarther);
            }
        }
        return bound;
    }

    const Model& model_;
    const Tree& tree_;
    const Table& table_;
    std::vector<double> errorsBelow_;
};

}  // namespace

Model softened(const Model& model, const Table& table, const Cases& cases, const Job& job) {
    const Tree& tree = model.tree();
    const BandFinder finder(model, table);
    TreeDraft draft = model.grown().draft();
    std::vector<std::pair<int, Cases>> waiting;
    std::size_t held = 0;
    const auto findBands = [&] {
        parallelFor(waiting.size(), [&](std::size_t i) {
            job.throwIfCancelled();
            const auto& [place, here] = waiting[i];
            Split split = *tree[place].split;
            split.band = finder.at(place, here);
            draft.nodes[*model.grown().placeOf(tree[place].id)].split = std::make_shared<const Split>(std::move(split));
        });
        waiting.clear();
        held = 0;
    };
    flow(tree.draft().nodes, kRoot, table, cases, job, [&](int place, const CaseSpan& here) {
        if (tree[place].isLeaf() || here.rows.empty()) return false;
        if (!std::holds_alternative<ThresholdTest>(tree[place].split->test)) return true;
        waiting.emplace_back(place, here.copy());
        held += here.rows.size();
        if (held > kMostCasesHeld) findBands();
        return true;
    });
    findBands();
    return {model.sharedSchema(), Tree(draft), model.marks(), model.costs()};
}

}  // namespace coppice
