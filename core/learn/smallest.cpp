#include "core/learn/smallest.h"

#include <bit>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/model/routing.h"
#include "core/split/all_tests.h"

namespace coppice {
namespace {

using Subset = std::uint64_t;  // a bit for each case

constexpr std::size_t kMostTests = 2000;
constexpr std::size_t kMostSubsets = 2'000'000;
constexpr std::int64_t kMostSteps = 200'000'000;

[[noreturn]] void refuse() {
    throw Error(
        words("There are too many trees to find the smallest. Leave out some cases or attributes, or use lookahead."));
}

class SmallestSearch {
public:
    SmallestSearch(const Table& table, const Cases& cases, std::vector<Split> tests, const Job& job)
        : tests_(std::move(tests)), classes_(table.schema().classCount()), job_(job) {
        for (std::size_t i = 0; i < cases.size(); ++i) classes_[table.classes()[cases.rows[i]]] |= Subset{1} << i;
        std::erase(classes_, 0);
        for (const Split& test : tests_) {
            auto& branches = branches_.emplace_back(test.branchCount());
            for (std::size_t i = 0; i < cases.size(); ++i)
                branches[test.branch(table, cases.rows[i])] |= Subset{1} << i;
        }
    }

    void growInto(TreeDraft& draft, Subset all) {
        for (int allowed = 1; leaves(all, allowed) > allowed;) ++allowed;
        for (std::vector<std::pair<int, Subset>> pending{{kRoot, all}}; !pending.empty();) {
            const auto [place, subset] = pending.back();
            pending.pop_back();
            const int test = known_[subset].test;
            if (test < 0) continue;
            int child = draft.split(place, tests_[test]);
            for (const Subset branch : branches_[test]) pending.emplace_back(child++, subset & branch);
        }
    }

private:
    struct Known {
        int leaves = 0;  // the fewest, or until that is found a number that it is not below
        bool isExact = false;
        int test = -1;
    };

    // The fewest leaves for a subset if that is at most `allowed`, else some greater number. It recurses no deeper than
    // there are cases.
    int leaves(Subset subset, int allowed) {
        if (subset == 0) return 0;
        if (std::ranges::any_of(classes_, [&](Subset label) { return (subset & ~label) == 0; })) return 1;
        if (known_.size() > kMostSubsets || steps_ > kMostSteps) refuse();
        Known& known = known_[subset];
        if (known.isExact || known.leaves > allowed) return known.leaves;
        job_.throwIfCancelled();
        bool canSplit = false;
        for (int test = 0; test < std::ssize(tests_); ++test) {
            ++steps_;
            const auto parts = static_cast<int>(
                std::ranges::count_if(branches_[test], [&](Subset branch) { return (branch & subset) != 0; }));
            if (parts < 2) continue;
            canSplit = true;
            int sum = parts;
            for (const Subset branch : branches_[test]) {
                if ((branch & subset) != 0 && sum <= allowed) sum += leaves(branch & subset, allowed - sum + 1) - 1;
            }
            if (sum > allowed) continue;
            known = {sum, true, test};
            allowed = sum - 1;
        }
        if (!canSplit) known = {1, true};
        if (!known.isExact) known.leaves = allowed + 1;
        return known.leaves;
    }

    std::vector<Split> tests_;
    std::vector<std::vector<Subset>> branches_;  // of each test
    std::vector<Subset> classes_;
    std::unordered_map<Subset, Known> known_;
    std::int64_t steps_ = 0;
    const Job& job_;
};

}  // namespace

Tree smallestTree(const Table& table, const Cases& cases, std::span<const int> attributes, const SplitOptions& options,
                  const Job& job) {
    if (cases.size() > kMostCasesForSmallest) {
        throw Error(say("The smallest tree can be found for at most {} cases, and there are {}. Try lookahead.",
                        kMostCasesForSmallest, cases.size()));
    }
    auto tests = allTests(table, cases, attributes, options, kMostTests);
    if (!tests) refuse();
    TreeDraft draft(classCounts(table, cases));
    SmallestSearch(table, cases, std::move(*tests), job)
        .growInto(draft, ~Subset{0} >> (kMostCasesForSmallest - cases.size()));
    return refitted(Tree(draft), table, cases, job);
}

}  // namespace coppice
