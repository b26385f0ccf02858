#include "core/model/voting.h"

#include <algorithm>
#include <optional>

#include "core/base/parallel.h"
#include "core/model/router.h"
#include "core/model/routing.h"

namespace coppice {
namespace {

// One member, compiled for a table.
class Voter {
public:
    Voter(const Ensemble& ensemble, const Member& member, const Table& table)
        : model_(member.model), table_(table), router_(model_.tree(), table) {
        if (!ensemble.sharesVotes) return;
        const Tree& tree = model_.tree();
        ballots_ = NodeCounts(tree.size(), tree.counts().width());
        for (int place = 0; place < tree.size(); ++place) {
            if (tree[place].isLeaf()) std::ranges::copy(ensemble.ballot(member, place), ballots_[place].begin());
        }
    }

    // Calls give(place among the rows, class, share of the vote).
    template <typename Give>
    void vote(std::span<const Row> rows, const Give& give) const {
        std::vector<int> places(rows.size());
        router_.descend(rows, places);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto fromLeaf = [&](int leaf, double share) {
                if (ballots_.width() == 0) give(i, model_.label(leaf), share);
                for (Code k = 0; k < ballots_.width(); ++k) give(i, k, share * ballots_[leaf][k]);
            };
            if (router_.isLeaf(places[i])) {
                fromLeaf(places[i], 1);
                continue;
            }
            for (const LeafShare& leaf : leavesReached(model_.tree(), table_, rows[i], places[i]))
                fromLeaf(leaf.place, leaf.share);
        }
    }

private:
    const Model& model_;
    const Table& table_;
    Router router_;
    NodeCounts ballots_;  // of no width if votes are whole
};

std::vector<std::optional<Voter>> votersOf(const Ensemble& ensemble, const Table& table, const Job& job) {
    std::vector<std::optional<Voter>> voters(ensemble.members.size());
    parallelFor(voters.size(), [&](std::size_t member) {
        job.throwIfCancelled();
        voters[member].emplace(ensemble, ensemble.members[member], table);
    });
    return voters;
}

constexpr std::size_t kRowsPerBlock = 8192;

std::size_t blockCount(std::size_t rows) {
    return (rows + kRowsPerBlock - 1) / kRowsPerBlock;
}

// Calls work(first place, rows) for blocks of rows, in parallel.
void forEachBlock(std::span<const Row> rows, const std::function<void(std::size_t, std::span<const Row>)>& work) {
    parallelFor(blockCount(rows.size()), [&](std::size_t block) {
        const std::size_t first = block * kRowsPerBlock;
        work(first, rows.subspan(first, std::min(kRowsPerBlock, rows.size() - first)));
    });
}

// Calls take(place among the rows, the weight of the votes for each class), in parallel.
template <typename Take>
void countVotes(const Ensemble& ensemble, const Table& table, std::span<const Row> rows, const Job& job,
                const Take& take) {
    if (rows.empty()) return;
    const auto voters = votersOf(ensemble, table, job);
    forEachBlock(rows, [&](std::size_t first, std::span<const Row> block) {
        NodeCounts votes(static_cast<int>(block.size()), ensemble.members.front().model.schema().classCount());
        for (std::size_t member = 0; member < voters.size(); ++member) {
            job.throwIfCancelled();
            const double weight = ensemble.members[member].weight;
            voters[member]->vote(
                block, [&](std::size_t i, Code k, double share) { votes[static_cast<int>(i)][k] += weight * share; });
        }
        for (int i = 0; i < std::ssize(block); ++i) take(first + i, votes[i]);
    });
}

}  // namespace

std::vector<Code> votedLabels(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    std::vector<Code> labels(rows.size());
    countVotes(*model.ensemble(), table, rows, job,
               [&](std::size_t i, std::span<const double> votes) { labels[i] = model.costs().cheapest(votes); });
    return labels;
}

NodeCounts votedShares(const Ensemble& ensemble, const Table& table, std::span<const Row> rows, const Job& job) {
    NodeCounts shares(static_cast<int>(rows.size()), ensemble.members.front().model.schema().classCount());
    const double total = ensemble.totalWeight();
    countVotes(ensemble, table, rows, job, [&](std::size_t i, std::span<const double> votes) {
        std::ranges::transform(votes, shares[static_cast<int>(i)].begin(), [&](double vote) { return vote / total; });
    });
    return shares;
}

std::vector<double> votesForTruth(const Ensemble& ensemble, const Member& member, const Table& table,
                                  std::span<const Row> rows, const Job& job) {
    const Voter voter(ensemble, member, table);
    const auto classes = table.classes();
    std::vector<double> shares(rows.size());
    forEachBlock(rows, [&](std::size_t first, std::span<const Row> block) {
        job.throwIfCancelled();
        voter.vote(block, [&](std::size_t i, Code k, double share) {
            shares[first + i] += k == classes[block[i]] ? share : 0;
        });
    });
    return shares;
}

std::vector<double> errorsByTrees(const Model& model, const Table& table, const Cases& cases, const Job& job,
                                  const Abstentions& abstentions) {
    struct Judged {
        double cost = 0;
        double weight = 0;
    };
    const Ensemble& ensemble = *model.ensemble();
    const auto voters = votersOf(ensemble, table, job);
    const auto classes = table.classes();
    std::vector<std::vector<Judged>> byBlock(blockCount(cases.size()), std::vector<Judged>(voters.size()));
    forEachBlock(cases.rows, [&](std::size_t first, std::span<const Row> block) {
        NodeCounts votes(static_cast<int>(block.size()), model.schema().classCount());
        std::vector<Judged> ofCase(block.size());
        std::vector<int> places;
        std::vector<Row> rows;
        for (std::size_t member = 0; member < voters.size(); ++member) {
            job.throwIfCancelled();
            places.clear();
            rows.clear();
            for (int place = 0; place < std::ssize(block); ++place) {
                if (!abstentions.empty() && abstentions[member][first + place]) continue;
                places.push_back(place);
                rows.push_back(block[place]);
            }
            const double weight = ensemble.members[member].weight;
            voters[member]->vote(rows,
                                 [&](std::size_t i, Code k, double share) { votes[places[i]][k] += weight * share; });
            for (const int place : places) {
                const double own = cases.weight(first + place);
                const Code label = model.costs().cheapest(votes[place]);
                ofCase[place] = {own * model.costs().of(classes[block[place]], label), own};
            }
            Judged& sum = byBlock[first / kRowsPerBlock][member];
            for (const Judged& each : ofCase) sum = {sum.cost + each.cost, sum.weight + each.weight};
        }
    });

    std::vector<double> errors(voters.size());
    for (std::size_t member = errors.size(); member-- > 0;) {
        Judged sum;
        for (const auto& block : byBlock) sum = {sum.cost + block[member].cost, sum.weight + block[member].weight};
        if (sum.weight == 0 && member + 1 == errors.size()) return {};
        errors[member] = sum.weight > 0 ? sum.cost / sum.weight : errors[member + 1];
    }
    return errors;
}

}  // namespace coppice
