#include "core/learn/rules/pool.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/base/parallel.h"
#include "core/data/counts.h"
#include "core/model/condition_logic.h"

namespace coppice::induction {
namespace {

constexpr double kRateTie = 1e-9;

std::vector<Condition> termsOf(const Condition& condition) {
    const auto part = [&](auto known) { return Condition{condition.attribute, std::move(known), condition.orUnknown}; };
    if (const auto* interval = std::get_if<Interval>(&condition.known);
        interval != nullptr && interval->above && interval->upTo && !interval->isEmpty())
        return {part(Interval{interval->above, {}}), part(Interval{{}, interval->upTo})};
    const auto* items = std::get_if<ItemSet>(&condition.known);
    if (items == nullptr) return {condition};
    std::vector<Condition> terms;
    terms.reserve(items->included.size() + items->excluded.size());
    for (const Code item : items->included) terms.push_back(part(ItemSet{{item}, {}}));
    for (const Code item : items->excluded) terms.push_back(part(ItemSet{{}, {item}}));
    return terms;
}

// Equal for equal terms, and for few others.
std::pair<int, double> roughKey(const Condition& term) {
    const auto* interval = std::get_if<Interval>(&term.known);
    const auto* set = std::get_if<ValueSet>(&term.known);
    if (set != nullptr) return {term.attribute, std::accumulate(set->values.begin(), set->values.end(), 0.0)};
    return {term.attribute, interval != nullptr ? interval->above.value_or(interval->upTo.value_or(0)) : 0};
}

double entropyOf(std::span<const double> weights) {
    const double total = weightOf(weights);
    double entropy = 0;
    for (const double weight : weights) {
        if (weight > 0) entropy -= weight / total * std::log2(weight / total);
    }
    return entropy;
}

// The bits that name one value of an attribute, or one threshold and its side.
double valueBits(const CaseSpace& space, int attribute) {
    const Attribute& described = space.table().schema()[attribute];
    const Column& column = space.table().column(attribute);
    if (described.isSet()) return 1 + std::log2(static_cast<double>(described.values.size()) + 1);
    std::vector<double> found(described.isNominal() ? described.values.size() : 0);
    for (std::size_t slot = 0; slot < space.slots(); ++slot) {
        const Row row = space.row(slot);
        if (column.isUnknown(row)) continue;
        if (described.isNominal()) {
            found[column.codes()[row]] += space.weight(slot);
        } else {
            found.push_back(column.numbers()[row]);
        }
    }
    if (described.isNominal()) return entropyOf(found);
    std::ranges::sort(found);
    return 1 + std::log2(std::max(static_cast<double>(std::ranges::unique(found).begin() - found.begin()), 1.0)) / 2;
}

// A group is named by its values, by the others, or by a bit for each.
double knownBits(const Condition& term, const Attribute& attribute, double oneValue) {
    std::size_t named = 1;
    if (const auto* set = std::get_if<ValueSet>(&term.known)) {
        const std::size_t listed = (term.orUnknown ? set->excluded : set->values).size();
        named = std::min(listed, attribute.values.size() - listed);
    } else if (const auto* some = std::get_if<CodeRuns>(&term.known)) {
        named = some->runs.size();
    }
    return named <= 1 ? oneValue
                      : std::min(static_cast<double>(named) * oneValue, static_cast<double>(attribute.values.size()));
}

void measure(std::vector<Term>& terms, const CaseSpace& space, const Job& job) {
    const Schema& schema = space.table().schema();
    const auto inputs = schema.inputs();
    std::vector<double> bits(schema.size());
    parallelFor(inputs.size(), [&](std::size_t i) { bits[inputs[i]] = valueBits(space, inputs[i]); });
    const double attributeBits = entropyOf(bits);
    parallelFor(terms.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        const Condition& condition = terms[i].condition;
        terms[i].cases = space.meeting(condition);
        terms[i].length = attributeBits + knownBits(condition, schema[condition.attribute], bits[condition.attribute]);
    });
}

// The same known values, unless it would take a long list to name them.
Condition knownOnly(const Condition& condition, const Schema& schema) {
    constexpr std::size_t kShortList = 3;
    if (!condition.orUnknown) return condition;
    const auto* set = std::get_if<ValueSet>(&condition.known);
    const std::size_t values = schema[condition.attribute].values.size();
    if (set != nullptr && values - set->excluded.size() > std::max(kShortList, set->excluded.size())) return condition;
    return merged(anyKnownValue(condition.attribute, schema), condition);
}

}  // namespace

double orderBits(std::size_t count) {
    int sign = 0;
    return lgamma_r(static_cast<double>(count) + 1, &sign) / std::log(2.0);
}

Pool::Pool(const CaseSpace& space, std::span<const Rule> leaves, double confidence, const Job& job)
    : space_(space), estimate_(confidence) {
    std::map<std::pair<int, double>, std::vector<int>> alike;
    const auto numberOf = [&](const Condition& term) {
        auto& numbers = alike[roughKey(term)];
        const auto found = std::ranges::find_if(numbers, [&](int number) { return terms_[number].condition == term; });
        if (found != numbers.end()) return *found;
        terms_.push_back({term});
        return numbers.emplace_back(static_cast<int>(terms_.size()) - 1);
    };
    std::vector<Draft> drafts;
    drafts.reserve(leaves.size());
    for (const Rule& leaf : leaves) {
        Draft& draft = drafts.emplace_back(Draft{.label = leaf.label, .leaf = leaf.leaf});
        for (const Condition& condition : leaf.conditions) {
            for (const Condition& term : termsOf(condition)) draft.terms.push_back(numberOf(term));
        }
    }
    measure(terms_, space, job);
    parallelFor(drafts.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        drafts[i] = shortened(std::move(drafts[i]));
    });

    std::set<std::pair<Code, std::vector<int>>> seen;
    for (Draft& draft : drafts) {
        std::vector<int> sorted = draft.terms;
        std::ranges::sort(sorted);
        const double guessing = 1 - (space.total(draft.label) + 1) / (space.total() + 2);
        if (!sorted.empty() && draft.errorRate < guessing && seen.emplace(draft.label, std::move(sorted)).second)
            drafts_.push_back(std::move(draft));
    }
}

double Pool::rateOf(const Tally& tally) const {
    return tally.total() < 1e-6 ? 1 : estimate_.of(tally.total(), tally.wrong) / tally.total();
}

Draft Pool::completed(Draft draft) const {
    const std::size_t count = draft.terms.size();
    draft.cover = space_.all();
    draft.length = count == 0 ? 0 : std::log2(static_cast<double>(count)) - orderBits(count);
    for (const int term : draft.terms) {
        intersect(draft.cover, terms_[term].cases);
        draft.length += terms_[term].length;
    }
    draft.length = std::max(draft.length, 1.0);
    draft.errorRate = rateOf(space_.tally(draft.cover, draft.cover, draft.label));
    return draft;
}

// The cover without a term is what the terms before it and the terms after it share.
Draft Pool::shortened(Draft draft) const {
    std::vector<int>& terms = draft.terms;
    std::vector<Bits> from(terms.size() + 1);
    while (!terms.empty()) {
        from[terms.size()] = space_.all();
        for (std::size_t i = terms.size(); i-- > 0;) intersect(from[i] = from[i + 1], terms_[terms[i]].cases);
        const Tally now = space_.tally(from[0], from[0], draft.label);
        const double rateNow = rateOf(now);
        Bits before = space_.all();
        std::size_t best = 0;
        double lowest = 2;
        bool canDrop = false;
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const Tally without = space_.tally(before, from[i + 1], draft.label);
            const double rate = rateOf(without);
            canDrop |= rate <= rateNow + kRateTie || without.wrong * now.total() <= now.wrong * without.total();
            if (rate <= lowest + kRateTie) std::tie(best, lowest) = std::pair(i, rate);
            intersect(before, terms_[terms[i]].cases);
        }
        if (!canDrop) break;
        terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(best));
    }
    return completed(std::move(draft));
}

// A condition says "or unknown" only if the rule has such cases to show for it.
std::vector<Condition> Pool::conditionsOf(const Draft& draft) const {
    std::vector<Condition> conditions;
    for (const int term : draft.terms) addCondition(conditions, terms_[term].condition);
    for (Condition& condition : conditions) {
        Condition plain = knownOnly(condition, space_.table().schema());
        if (plain == condition) continue;
        Bits cover = space_.meeting(plain);
        intersect(cover, draft.cover);
        if (cover == draft.cover) condition = std::move(plain);
    }
    return conditions;
}

RuleSet Pool::rulesOf(const DraftList& list) const {
    RuleSet set{.defaultLabel = list.defaultLabel};
    set.rules.reserve(list.rules.size());
    for (const Draft& draft : list.rules)
        set.rules.push_back({.conditions = conditionsOf(draft), .label = draft.label, .leaf = draft.leaf});
    return set;
}

}  // namespace coppice::induction
