#include "core/split/clause_search.h"

#include <map>

#include "core/model/check.h"
#include "core/split/threshold.h"

namespace coppice {

using CountsByCode = std::map<Code, std::vector<double>>;

// The best merit so far, and which outcome of its test the clause means.
class ClauseSearch::Best {
public:
    Best(const Measure& measure, std::vector<double> known, double floor)
        : measure_(measure), known_(std::move(known)), second_(known_), merit_(floor) {}

    // Given the counts of a test's first outcome.
    bool improves(Counts first) {
        for (std::size_t k = 0; k < first.size(); ++k) second_[k] = known_[k] - first[k];
        const double asItIs = measure_(first, second_);
        const double reversed = measure_(second_, first);
        if (std::max(asItIs, reversed) <= merit_ + 1e-11 * std::abs(merit_)) return false;
        merit_ = std::max(asItIs, reversed);
        outcome_ = reversed > asItIs ? 1 : 0;
        return true;
    }
    std::optional<Code> bestOf(const CountsByCode& choices) {
        std::optional<Code> chosen;
        for (const auto& [code, counts] : choices) {
            if (improves(counts)) chosen = code;
        }
        return chosen;
    }
    Found found(Test test) const { return {{std::move(test), outcome_}, merit_}; }

private:
    const Measure& measure_;
    std::vector<double> known_;
    std::vector<double> second_;
    double merit_;
    int outcome_ = 0;
};

SortedCases sortedOf(const NodeCases& cases, const Job& job) {
    const auto* sorted = std::get_if<SortedCases>(&cases.held());
    return sorted != nullptr ? *sorted : SortedCases(cases.sharedInputs(), cases.cases(), job);
}

ClauseSearch::ClauseSearch(const SortedCases& cases, std::span<const int> labels, int width, Measure measure)
    : cases_(cases), labels_(labels), width_(width), measure_(std::move(measure)) {
    weights_.reserve(cases.size());
    cases.forEach([&](Row /*row*/, double weight) { weights_.push_back(weight); });
}

template <typename Visit>
void ClauseSearch::forEachKnown(const SortedList& list, const Visit& visit) const {
    const KeyFormat format = cases_.inputs().format();
    const Slot first = cases_.firstSlot();
    for (std::uint32_t i = 0, known = knownCount(list, format); i < known; ++i) {
        const Slot place = list.slots[i] - first;
        if (labels_[place] != kLeftOut) visit(format.rank(list.keys[i]), place);
    }
}

std::optional<ClauseSearch::Found> ClauseSearch::best(int input, double floor) const {
    const Attribute& about = cases_.inputs().about(input);
    if (about.isSet()) return amongItems(input, floor);
    const SortedList list = cases_.list(input);
    if (isConstant(list, cases_.inputs().format())) return std::nullopt;
    return about.type == AttributeType::Nominal ? amongValues(input, list, floor) : along(input, list, floor);
}

std::optional<ClauseSearch::Found> ClauseSearch::along(int input, const SortedList& list, double floor) const {
    std::vector<double> known(width_);
    forEachKnown(list, [&](Key /*rank*/, Slot place) { known[labels_[place]] += weights_[place]; });
    Best best(measure_, std::move(known), floor);
    std::vector<double> passed(width_);
    std::optional<std::pair<Key, Slot>> last;
    std::optional<std::pair<Slot, Slot>> gap;
    forEachKnown(list, [&](Key rank, Slot place) {
        if (last && last->first != rank && best.improves(passed)) gap.emplace(last->second, place);
        passed[labels_[place]] += weights_[place];
        last.emplace(rank, place);
    });
    if (!gap) return std::nullopt;

    const Inputs& inputs = cases_.inputs();
    const Attribute& about = inputs.about(input);
    const Column& column = inputs.column(input);
    const Row upper = cases_.rows()[gap->second];
    if (about.isNominal()) {
        const auto count = static_cast<Code>(about.values.size());
        return best.found(orderTest(inputs.attribute(input), count, column.codes().subspan(upper, 1)));
    }
    const double below = column.numbers()[cases_.rows()[gap->first]];
    const double above = column.numbers()[upper];
    const double cut = about.type == AttributeType::Numeric
                           ? shortestThreshold(below, above, std::floor(below) == below)
                           : dateThreshold(below, above);
    return best.found(ThresholdTest{inputs.attribute(input), {cut}});
}

std::optional<ClauseSearch::Found> ClauseSearch::amongValues(int input, const SortedList& list, double floor) const {
    const int attribute = cases_.inputs().attribute(input);
    const Nesting& nesting = cases_.inputs().about(input).nesting;
    std::vector<double> known(width_);
    std::vector<std::pair<Code, std::vector<double>>> values;
    forEachKnown(list, [&](Key rank, Slot place) {
        const auto code = static_cast<Code>(rank);
        if (values.empty() || values.back().first != code) values.emplace_back(code, std::vector<double>(width_));
        values.back().second[labels_[place]] += weights_[place];
        known[labels_[place]] += weights_[place];
    });
    Best best(measure_, known, floor);

    if (!nesting.empty()) {
        CountsByCode within;
        for (const auto& [code, counts] : values) {
            for (Code at = code; at != kTopLevel; at = nesting.parent(at))
                addTo(within.try_emplace(at, width_).first->second, counts);
        }
        std::erase_if(within,
                      [&](const auto& entry) { return weightOf(entry.second) >= weightOf(known) * (1 - 1e-12); });
        const auto category = best.bestOf(within);
        return category ? std::optional(best.found(categoryTest(attribute, nesting, *category))) : std::nullopt;
    }

    // The values are cut in the order of each label's share, which with two labels misses nothing.
    std::vector<std::vector<Code>> groups;
    for (int label = width_ == 2 ? 1 : 0; label < width_; ++label) {
        if (known[label] <= 0) continue;
        std::ranges::stable_sort(values, {},
                                 [&](const auto& value) { return value.second[label] / weightOf(value.second); });
        std::vector<double> passed(width_);
        std::size_t size = 0;
        for (std::size_t i = 0; i + 1 < values.size(); ++i) {
            addTo(passed, values[i].second);
            if (best.improves(passed)) size = i + 1;
        }
        if (size == 0) continue;
        groups.assign(2, {});
        for (std::size_t i = 0; i < values.size(); ++i) groups[i < size ? 0 : 1].push_back(values[i].first);
    }
    return groups.empty() ? std::nullopt : std::optional(best.found(groupTest(attribute, groups)));
}

std::optional<ClauseSearch::Found> ClauseSearch::amongItems(int input, double floor) const {
    const Column& column = cases_.inputs().column(input);
    std::vector<double> known(width_);
    CountsByCode having;
    for (std::size_t place = 0; place < cases_.size(); ++place) {
        const Row row = cases_.rows()[place];
        if (labels_[place] == kLeftOut || column.isUnknown(row)) continue;
        known[labels_[place]] += weights_[place];
        for (const Code item : column.items(row))
            having.try_emplace(item, width_).first->second[labels_[place]] += weights_[place];
    }
    Best best(measure_, std::move(known), floor);
    const auto item = best.bestOf(having);
    return item ? std::optional(best.found(ItemTest{cases_.inputs().attribute(input), *item})) : std::nullopt;
}

}  // namespace coppice
