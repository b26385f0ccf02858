#include "core/split/offers.h"

#include "core/split/binned_threshold_search.h"
#include "core/split/criteria.h"
#include "core/split/gini_ceiling.h"
#include "core/split/item_search.h"
#include "core/split/nominal_search.h"
#include "core/split/sorted_threshold_search.h"
#include "core/split/variance_search.h"

namespace coppice {
namespace {

// This thread's searches. They hold only working memory, which is kept from node to node.
template <typename Measure>
struct Searches {
    static Searches& ofThisThread() {
        static thread_local Searches searches;
        return searches;
    }

    template <typename Held>
    std::optional<Offer> best(const NodeSearch<Measure>& node, const Held& cases, int input, double floor) {
        const Attribute& about = node.inputs.about(input);
        auto offer = about.isNumber() ? threshold(node, cases, input, floor)
                     : about.isSet()  ? item(node, cases, input, floor)
                                      : nominal.best(node, cases, input, floor);
        if (offer) offer->input = input;
        return offer;
    }

    std::optional<Offer> threshold(const NodeSearch<Measure>& node, const SortedCases& cases, int input, double floor) {
        if (!allowsBounds(node.options)) return judged(node, cases, input, floor);
        if (node.targets == nullptr) return sorted.best(node, cases, input, floor);
        const CutRules rules{static_cast<double>(node.atLeast(node.options.minLeaf)), node.tie,
                             node.options.missing == Missing::Learned};
        return bestVarianceCut(cases, input, *node.targets, rules, floor);
    }
    std::optional<Offer> threshold(const NodeSearch<Measure>& node, const BinnedCases& cases, int input, double floor) {
        return binned.best(node, cases, input, floor);
    }

    template <typename Held>
    std::optional<Offer> item(const NodeSearch<Measure>& node, const Held& cases, int input, double floor) {
        const Column& column = node.inputs.column(input);
        const auto classes = node.inputs.classes();
        items.start(node.inputs.about(input).values.size(), node.classes);
        if (const ScaledTargets* targets = node.targets) {
            Slot slot = targets->firstSlot;
            cases.forEach([&](Row row, double weight) {
                const auto counts = targets->counts(weight, targets->offsets[slot++]);
                for (const int label : {0, 1}) items.add(column.items(row), label, counts[label]);
            });
        } else {
            cases.forEach(
                [&](Row row, double weight) { items.add(column.items(row), node.placeOfLabel[classes[row]], weight); });
        }
        return items.best(node.scoring(), node.inputs.attribute(input), floor);
    }

    // Every cut is judged in full, with each distinct number as a value.
    std::optional<Offer> judged(const NodeSearch<Measure>& node, const SortedCases& cases, int input, double floor) {
        numbers.tally(node, cases, input);
        if (numbers.size() < 2) return std::nullopt;
        auto prefix = bestPrefix(node.scoring(), numbers.plain(), floor);
        if (!prefix) return std::nullopt;
        if (prefix->last + 1 < numbers.knownSize()) {
            const SortedList list = cases.list(input);
            const auto firstAbove = firstOfRank(list, node.format, numbers.code(prefix->last + 1), 0, list.size);
            prefix->offer.gap = gapBefore(firstAbove, cases, input);
        }
        return std::move(prefix->offer);
    }

    ValueCounts<Measure> numbers;
    ItemSearch items;
    NominalSearch<Measure> nominal;
    SortedThresholdSearch<Measure> sorted;
    BinnedThresholdSearch<Measure> binned;
};

template <typename Measure>
class NodeOffers {
public:
    NodeOffers(const NodeCases& cases, std::span<const double> classCounts, const SplitOptions& options, Wanted wanted,
               const Job& job, const std::vector<bool>& isTried, const ScaledTargets* targets = nullptr)
        : node_(cases.inputs(), classCounts, options, targets),
          size_(cases.size()),
          wanted_(wanted),
          job_(job),
          isTried_(isTried),
          floor_(wanted == Wanted::FromEveryInput || options.zeroGain ? -2 * node_.tie : 0) {}

    std::vector<Offer> operator()(const SortedCases& cases) {
        if (!repaysCeilings()) return searchAll(cases);
        const GiniCeiling ceiling(cases, node_.labels, std::vector<double>(node_.counts.begin(), node_.counts.end()),
                                  static_cast<double>(node_.atLeast(node_.options.minLeaf)),
                                  node_.options.missing == Missing::Learned);
        std::vector<Glance> glances(node_.inputs.size());
        const auto isNumber = [&](int input) { return node_.inputs.about(input).isNumber(); };
        forEachInput([&](Searches<Measure>&, int, int input) {
            glances[input].mostGain = isNumber(input) ? ceiling.of(cases.list(input)) : node_.mostGain;
        });
        // The likeliest winner goes first, to set the others a floor.
        int first = -1;
        for (int input = 0; input < node_.inputs.size(); ++input) {
            if (isNumber(input) && glances[input].mostGain > (first < 0 ? floor_ : glances[first].mostGain))
                first = input;
        }
        if (first >= 0) glances[first] = settled(Searches<Measure>::ofThisThread().best(node_, cases, first, floor_));
        return searchAfter(glances, cases);
    }

    std::vector<Offer> operator()(const BinnedCases& here) {
        if (wanted_ == Wanted::FromEveryInput) return searchAll(here);
        // Counts alone rule out most inputs, so that none of their bins need be sorted.
        std::vector<Glance> glances(node_.inputs.size());
        forEachInput(
            [&](Searches<Measure>& searches, int, int input) { glances[input] = glance(searches, here, input); });
        return searchAfter(glances, here);
    }

private:
    struct Glance {
        double leastGain = -1;
        double mostGain = -std::numeric_limits<double>::infinity();
        std::optional<Offer> offer;  // if counts settle it, as they do for a nominal input
    };

    Glance glance(Searches<Measure>& searches, const BinnedCases& here, int input) const {
        if (node_.inputs.about(input).isNumber()) {
            const auto [least, most] = searches.binned.gainRange(node_, here, input, floor_);
            return {least, most};
        }
        return settled(searches.best(node_, here, input, floor_));
    }

    static Glance settled(std::optional<Offer> offer) {
        return offer ? Glance{offer->gain, offer->gain, std::move(offer)} : Glance{};
    }

    // The blocks of a long list are counted faster than its cuts are scored, the more so without weights.
    bool repaysCeilings() const {
        constexpr std::size_t kMostUnweighted = 1000;
        return Measure::kIsSumOfSquares && wanted_ == Wanted::MostGain && node_.targets == nullptr &&
               allowsBounds(node_.options) && !node_.options.c45Guards && node_.classes >= 2 &&
               node_.classes <= GiniCeiling::kMostClasses &&
               size_ <= (NodeSearch<Measure>::kWeighted ? GiniCeiling::kMostCases : kMostUnweighted);
    }

    template <typename Held>
    std::vector<Offer> searchAll(const Held& cases) const {
        return collect([&](Searches<Measure>& searches, int input, double floor) {
            return searches.best(node_, cases, input, floor);
        });
    }

    template <typename Held>
    std::vector<Offer> searchAfter(std::vector<Glance>& glances, const Held& cases) {
        for (const Glance& each : glances) floor_ = std::max(floor_, each.leastGain - 4 * node_.tie);
        return collect([&](Searches<Measure>& searches, int input, double floor) -> std::optional<Offer> {
            if (glances[input].mostGain <= floor + node_.tie) return std::nullopt;
            return glances[input].offer ? std::move(glances[input].offer) : searches.best(node_, cases, input, floor);
        });
    }

    template <typename Work>
    void forEachInput(const Work& work) const {
        node_.inputs.forGroups(size_, [&](int group, int first, int end) {
            job_.throwIfCancelled();
            auto& searches = Searches<Measure>::ofThisThread();
            for (int input = first; input < end; ++input) {
                if (isTried_.empty() || isTried_[input]) work(searches, group, input);
            }
        });
    }

    // Each group of inputs has a floor of its own, so that no result depends on which thread got there first.
    template <typename Search>
    std::vector<Offer> collect(const Search& search) const {
        std::vector<std::vector<Offer>> groups(node_.inputs.groupCount(size_));
        forEachInput([&](Searches<Measure>& searches, int group, int input) {
            auto& offers = groups[group];
            const double floor = wanted_ == Wanted::MostGain && !offers.empty() ? offers.front().gain : floor_;
            // Nothing can beat a split that leaves no impurity.
            if (floor + node_.tie >= node_.mostGain) return;
            if (auto offer = search(searches, input, floor)) keep(offers, std::move(*offer));
        });
        for (auto& group : std::span(groups).subspan(1)) {
            for (Offer& offer : group) keep(groups.front(), std::move(offer));
        }
        return std::move(groups.front());
    }

    void keep(std::vector<Offer>& offers, Offer offer) const {
        if (wanted_ == Wanted::FromEveryInput || offers.empty()) {
            offers.push_back(std::move(offer));
        } else if (offer.gain > offers.front().gain + node_.tie) {
            offers.front() = std::move(offer);
        }
    }

    NodeSearch<Measure> node_;
    const std::size_t size_;
    const Wanted wanted_;
    const Job& job_;
    const std::vector<bool>& isTried_;
    double floor_;
};

std::vector<Offer> offersForNumbers(const NodeCases& cases, const Moments& moments, const SplitOptions& options,
                                    Wanted wanted, const Job& job, const std::vector<bool>& isTried) {
    if (!std::isnormal(moments.greatest - moments.least)) return {};
    const auto& sorted = std::get<SortedCases>(cases.held());
    const ScaledTargets targets(sorted, moments);
    const auto counts = targets.counts(targets.weight, 0);
    if (counts[0] <= 0 || counts[1] <= 0) return {};
    auto offers = NodeOffers<Gini<double>>(cases, counts, options, wanted, job, isTried, &targets)(sorted);
    for (Offer& offer : offers) offer.gain = targets.squaredErrorFor(offer.gain);
    return offers;
}

}  // namespace

std::vector<Offer> findOffers(const NodeCases& cases, std::span<const double> classCounts, const SplitOptions& options,
                              Wanted wanted, const Job& job, const std::vector<bool>& isTried) {
    if (cases.inputs().predictsNumber())
        return offersForNumbers(cases, Moments::in(classCounts), options, wanted, job, isTried);
    const auto by = [&]<typename Measure>(Measure) {
        return std::visit(NodeOffers<Measure>(cases, classCounts, options, wanted, job, isTried), cases.held());
    };
    const bool isGini = options.criterion == Criterion::Gini;
    if (cases.isWeighted()) return isGini ? by(Gini<double>()) : by(Entropy<double>());
    return isGini ? by(Gini<std::int64_t>()) : by(Entropy<std::int64_t>());
}

}  // namespace coppice
