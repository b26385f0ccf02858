#include "tests/support/brute_force.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace coppice::test {
namespace {

using ClassWeights = std::vector<double>;

double sum(const ClassWeights& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

void add(ClassWeights& to, const ClassWeights& more) {
    std::ranges::transform(to, more, to.begin(), std::plus());
}

double impurity(const ClassWeights& counts, Criterion criterion) {
    const double total = sum(counts);
    double result = 0;
    for (const double count : counts) {
        const double share = count / total;
        if (count > 0) result += criterion == Criterion::Gini ? share * (1 - share) : -share * std::log2(share);
    }
    return result;
}

std::optional<double> gainOf(const std::vector<ClassWeights>& branches, double nodeWeight,
                             const SplitOptions& options) {
    ClassWeights known(branches.front().size());
    double after = 0;
    int large = 0;
    for (const ClassWeights& branch : branches) {
        add(known, branch);
        after += sum(branch) * impurity(branch, options.criterion);
        large += sum(branch) > 0 && sum(branch) >= options.minLeaf - 1e-6 ? 1 : 0;
    }
    if (large < 2) return std::nullopt;
    return (sum(known) * impurity(known, options.criterion) - after) / nodeWeight;
}

}  // namespace

std::optional<double> gainOf(const Split& split, const Table& table, const Cases& cases, const SplitOptions& options) {
    std::vector<ClassWeights> branches(split.branchCount(), ClassWeights(table.schema().classCount()));
    const auto classes = table.classes();
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const int branch = split.branch(table, cases.rows[i]);
        if (branch != kEveryBranch) branches[branch][classes[cases.rows[i]]] += cases.weight(i);
    }
    return gainOf(branches, cases.totalWeight(), options);
}

std::optional<double> bestGain(int attribute, const Table& table, const Cases& cases, const SplitOptions& options) {
    const Column& column = table.column(attribute);
    const bool isNominal = table.schema()[attribute].isNominal();
    const auto classes = table.classes();
    const ClassWeights none(table.schema().classCount());
    ClassWeights unknown = none;
    std::map<double, ClassWeights> byValue;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Row row = cases.rows[i];
        const double value = isNominal ? column.codes()[row] : column.numbers()[row];
        (column.isUnknown(row) ? unknown : byValue.try_emplace(value, none).first->second)[classes[row]] +=
            cases.weight(i);
    }
    std::vector<ClassWeights> values;
    values.reserve(byValue.size());
    for (const auto& [value, counts] : byValue) values.push_back(counts);

    const double weight = cases.totalWeight();
    std::optional<double> best;
    const auto tryBranches = [&](const std::vector<ClassWeights>& branches) {
        if (options.missing == Missing::Fractional && !branches.empty())
            best = std::max(best, gainOf(branches, weight, options));
        for (std::size_t taker = 0; options.missing == Missing::Learned && taker < branches.size(); ++taker) {
            auto with = branches;
            add(with[taker], unknown);
            best = std::max(best, gainOf(with, weight, options));
        }
    };

    if (!isNominal) {
        std::vector<ClassWeights> from(values.size() + 1, none);
        for (std::size_t i = values.size(); i-- > 0;) add(from[i] = from[i + 1], values[i]);
        ClassWeights left = none;
        for (std::size_t i = 0; i < values.size(); ++i) {
            add(left, values[i]);
            tryBranches({left, from[i + 1]});
        }
    } else if (options.nominalTests == NominalTests::EachValue) {
        tryBranches(values);
    } else {
        for (std::size_t subset = 0; subset < std::size_t{1} << values.size(); subset += 2) {
            std::vector<ClassWeights> sides(2, none);
            for (std::size_t i = 0; i < values.size(); ++i) add(sides[subset >> i & 1], values[i]);
            tryBranches(sides);
        }
    }
    return best;
}

}  // namespace coppice::test
