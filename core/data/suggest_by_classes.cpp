#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/counts.h"
#include "core/data/hierarchy_suggestions.h"
#include "core/data/tally.h"

namespace coppice {
namespace {

constexpr int kLevels = 3;
// Rarer classes are counted as one, which bounds the time and memory.
constexpr std::size_t kMostClassesCompared = 32;
// Below the top level, a division must gain as much as passes a G-test at 5% with one degree of freedom.
constexpr double kLeastGain = 3.84 / 2;

using ClassSums = std::vector<double>;

// Entropy in nats, times the weight.
double disorderOf(std::span<const double> counts) {
    const double total = weightOf(counts);
    double disorder = 0;
    for (const double count : counts) disorder += count > 0 ? count * std::log(total / count) : 0;
    return disorder;
}

class Clustering {
public:
    Clustering(const Table& table, const Cases& cases, int attribute)
        : values_(table.schema()[attribute].values), taken_(values_.begin(), values_.end()) {
        const ClassSums weights = classCounts(table, cases);
        std::vector<Code> commonest(weights.size());
        std::iota(commonest.begin(), commonest.end(), 0);
        std::ranges::stable_sort(commonest, std::greater(), [&](Code label) { return weights[label]; });
        std::vector<std::size_t> slots(weights.size());
        for (std::size_t rank = 0; rank < commonest.size(); ++rank) {
            slots[commonest[rank]] = std::min(rank, kMostClassesCompared);
            if (rank <= kMostClassesCompared)
                classes_.push_back(rank < kMostClassesCompared ? table.schema().classes()[commonest[rank]]
                                                               : words("rare classes"));
        }
        const auto codes = table.column(attribute).codes();
        const auto labels = table.classes();
        counts_ = weightsByCell(cases, (values_.size() + 1) * classes_.size(), [&](std::size_t i) {
            return (codes[cases.rows[i]] + 1) * classes_.size() + slots[labels[cases.rows[i]]];
        });
    }

    std::vector<Hierarchy::Link> links(const Job& job) {
        std::vector<Group> pending(1);
        for (Code code = 0; code < std::ssize(values_); ++code) {
            if (weightOf(countsOf(code)) > 0) pending[0].values.push_back(code);
        }
        std::vector<Hierarchy::Link> links;
        for (std::size_t at = 0; at < pending.size(); ++at) {
            job.throwIfCancelled();
            Group group = std::move(pending[at]);
            const std::size_t cut = group.level < kLevels ? divide(group) : 0;
            if (cut == 0 && group.level == 0) return {};
            if (cut == 0) {
                for (const Code code : group.values) links.push_back({group.name, values_[code]});
                continue;
            }
            const std::span<const Code> all = group.values;
            for (const auto part : {all.first(cut), all.subspan(cut)}) {
                links.push_back({group.name, part.size() == 1 ? values_[part[0]] : nameFor(part, all)});
                if (part.size() > 1)
                    pending.push_back({links.back().child, {part.begin(), part.end()}, group.level + 1});
            }
        }
        return links;
    }

private:
    struct Group {
        std::string name;
        std::vector<Code> values;
        int level = 0;
    };

    std::span<const double> countsOf(Code code) const {
        return std::span(counts_).subspan((code + 1) * classes_.size(), classes_.size());
    }

    ClassSums countsOf(std::span<const Code> codes) const {
        ClassSums sums(classes_.size());
        for (const Code code : codes) std::ranges::transform(sums, countsOf(code), sums.begin(), std::plus());
        return sums;
    }

    // Sorts the values by each class's share in turn and tries every cut, which is exact for two classes. Leaves them
    // in the best order, and returns how many go first: 0 if no cut is worth making.
    std::size_t divide(Group& group) const {
        if (group.values.size() < 3) return 0;
        const ClassSums all = countsOf(group.values);
        double least = disorderOf(all) - (group.level == 0 ? 1e-9 * weightOf(all) : kLeastGain);
        std::size_t best = 0;
        std::vector<std::pair<double, Code>> sorted(group.values.size());
        for (std::size_t label = 0; label < (all.size() == 2 ? 1 : all.size()); ++label) {
            std::ranges::transform(group.values, sorted.begin(), [&](Code code) {
                return std::pair(-countsOf(code)[label] / weightOf(countsOf(code)), code);
            });
            std::ranges::sort(sorted);
            ClassSums first(all.size());
            ClassSums rest = all;
            const double before = least;
            for (std::size_t cut = 1; cut < sorted.size(); ++cut) {
                std::ranges::transform(first, countsOf(sorted[cut - 1].second), first.begin(), std::plus());
                if (sorted[cut - 1].first == sorted[cut].first) continue;
                std::ranges::transform(all, first, rest.begin(), std::minus());
                if (const double disorder = disorderOf(first) + disorderOf(rest); disorder < least) {
                    least = disorder;
                    best = cut;
                }
            }
            if (least < before) std::ranges::transform(sorted, group.values.begin(), &std::pair<double, Code>::second);
        }
        return best;
    }

    // After the class that it has most in excess of the values around it.
    std::string nameFor(std::span<const Code> part, std::span<const Code> whole) {
        const ClassSums own = countsOf(part);
        ClassSums excess = countsOf(whole);
        const double scale = weightOf(own) / weightOf(excess);
        std::ranges::transform(own, excess, excess.begin(),
                               [&](double has, double around) { return has - scale * around; });
        const auto label = std::ranges::max_element(excess) - excess.begin();
        const std::string stem = say("More often {} ({:.0f}%)", classes_[label], 100 * own[label] / weightOf(own));
        std::string name = stem;
        for (int number = 2; !taken_.insert(name).second; ++number) name = fmt::format("{} {}", stem, number);
        return name;
    }

    const std::vector<std::string>& values_;
    std::unordered_set<std::string> taken_;
    std::vector<std::string> classes_;
    ClassSums counts_;  // by value, with unknown first, and then by class
};

}  // namespace

Suggestion suggestByClasses(const Table& table, const Cases& cases, int attribute, const Job& job) {
    const std::string& name = table.schema()[attribute].name;
    if (attribute == table.schema().target())
        throw Error(say(R"("{}" holds the classes, so its values cannot be clustered by class.)", name));
    const auto links = Clustering(table, cases, attribute).links(job);
    if (links.empty()) throw Error(say(R"("{}" has no three values whose training cases differ in class.)", name));
    return {Hierarchy(links),
            say("The values are clustered by the classes of the {} training cases.", groupedText(cases.size()))};
}

}  // namespace coppice
