#include "core/learn/rules/refine.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"

namespace coppice::induction {
namespace {

constexpr double kTieInBits = 1e-6;
constexpr int kMostRounds = 6;
constexpr std::size_t kDefaultsTried = 2;
// With more rules on offer times cases than this, the whole pool cannot be tried at every step.
constexpr std::size_t kMostPairsTried = 20'000'000;

class ListSearch {
public:
    ListSearch(const Pool& pool, DraftList start, double ruleCost, const Job& job)
        : pool_(pool), space_(pool.space()), list_(std::move(start)), ruleCost_(ruleCost), job_(job) {
        for (Code label = 0; label < space_.classCount(); ++label)
            classes_ += static_cast<int>(space_.total(label) > 0);
        apply();
    }

    const DraftList& list() const { return list_; }
    double bits() const { return ruleCost_ * length_ + bitsForErrors(errors_); }

    void run() {
        for (int round = 0; round < kMostRounds; ++round) {
            const double before = bits();
            savings_.assign(pool_.drafts().size(), HUGE_VAL);
            while (addBest()) job_.throwIfCancelled();
            for (std::size_t place = list_.rules.size(); place-- > 0;) reconsider(place);
            reconsiderDefault();
            if (bits() > before - kTieInBits) break;
        }
    }

private:
    struct Move {
        double bits = 0;
        std::size_t place = 0;
        std::optional<Draft> draft;
    };

    // Which cases are wrong, and what their classes are. The cost of a mistake falls as mistakes become common.
    double bitsForErrors(double errors) const {
        const double total = space_.total();
        const double rate = std::clamp((errors + 1) / (total + 2), 0.0, 0.4);
        const double odds = std::log2((1 - rate) / rate);
        return (errors + 1) * odds - (total + 2) * std::log2(1 - rate) + errors * std::log2(std::max(classes_ - 1, 1));
    }

    // Finds what the list does with each case.
    void apply() {
        const std::size_t words = space_.all().size();
        placeOf_.assign(space_.slots(), static_cast<int>(list_.rules.size()));
        isRight_.assign(words, 0);
        left_ = space_.all();
        length_ = 0;
        for (int place = 0; const Draft& rule : list_.rules) {
            for (std::size_t word = 0; word < words; ++word) {
                const std::uint64_t taken = left_[word] & rule.cover[word];
                if (taken == 0) continue;
                forEachBit(word, taken, [&](std::size_t slot) { placeOf_[slot] = place; });
                if (space_.isOf(rule.label, word)) isRight_[word] |= taken;
                left_[word] &= ~taken;
            }
            length_ += rule.length;
            ++place;
        }
        for (std::size_t word = 0; word < words; ++word) {
            if (space_.isOf(list_.defaultLabel, word)) isRight_[word] |= left_[word];
        }
        subtract(isWrong_ = space_.all(), isRight_);
        errors_ = space_.tally(isWrong_, isWrong_, 0).total();
    }

    double bitsWith(double length, double gain) const {
        return ruleCost_ * (length_ + length) + bitsForErrors(errors_ - gain);
    }

    bool isLarge() const { return pool_.drafts().size() * space_.slots() > kMostPairsTried; }

    // Makes a rule the best move if, at its best place, it beats the best so far. Returns bits that it cannot go below.
    double consider(const Draft& draft, Move& best) {
        const double mended = space_.weigh(draft.cover, isWrong_, draft.label);
        double least = bitsWith(draft.length, mended);
        if (mended <= 0 || least >= best.bits - kTieInBits) return least;
        // Wherever it stands, it spoils the cases that the default has right.
        const double spoiled =
            draft.label == list_.defaultLabel ? 0 : space_.weigh(draft.cover, left_, list_.defaultLabel);
        least = bitsWith(draft.length, std::max(mended - spoiled, 0.0));
        if (mended <= spoiled || least >= best.bits - kTieInBits) return least;
        gains_.assign(list_.rules.size() + 1, 0);
        for (std::size_t word = 0; word < draft.cover.size(); ++word) {
            const bool mends = space_.isOf(draft.label, word);
            const double sign = mends ? 1 : -1;
            forEachBit(word, draft.cover[word] & (mends ? isWrong_ : isRight_)[word],
                       [&](std::size_t slot) { gains_[placeOf_[slot]] += sign * space_.weight(slot); });
        }
        // Of places that are as good, it takes the one that keeps the surer rules first.
        std::size_t place = list_.rules.size();
        for (std::size_t at = place; at-- > 0;) {
            gains_[at] += gains_[at + 1];
            const bool isSurer = draft.errorRate < list_.rules[at].errorRate;
            if (gains_[at] > gains_[place] + (isSurer ? -kTieInBits : kTieInBits)) place = at;
        }
        const double after = bitsWith(draft.length, gains_[place]);
        if (after < best.bits - kTieInBits) best = {after, place, draft};
        return after;
    }

    void considerWithoutATerm(const Draft& draft, Move& best) {
        for (std::size_t i = 0; draft.terms.size() > 1 && i < draft.terms.size(); ++i) {
            Draft shorter{draft.terms, draft.label, draft.leaf};
            shorter.terms.erase(shorter.terms.begin() + static_cast<std::ptrdiff_t>(i));
            consider(pool_.completed(std::move(shorter)), best);
        }
    }

    // Tries the term that helps a rule most where it stands.
    void considerWithATerm(const Draft& draft, std::size_t place, Move& best) {
        Bits atStake = draft.cover;
        for (std::size_t before = 0; before < place; ++before) subtract(atStake, list_.rules[before].cover);
        for (std::size_t word = 0; word < atStake.size(); ++word)
            atStake[word] &= (space_.isOf(draft.label, word) ? isWrong_ : isRight_)[word];
        if (space_.tally(atStake, atStake, draft.label).wrong <= 0) return;
        std::pair<double, int> least{std::numeric_limits<double>::infinity(), 0};
        for (int term = 0; term < std::ssize(pool_.terms()); ++term) {
            const auto& added = pool_.terms()[term];
            // Most terms lose so many of the rule's own class that the other classes need not be counted.
            if (bitsWith(added.length, space_.weigh(atStake, added.cases, draft.label)) > least.first) continue;
            const Tally kept = space_.tally(atStake, added.cases, draft.label);
            least = std::min(least, {bitsWith(added.length, kept.right - kept.wrong), term});
        }
        Draft longer{draft.terms, draft.label};
        longer.terms.push_back(least.second);
        consider(pool_.completed(std::move(longer)), best);
    }

    bool make(Move move) {
        if (!move.draft) return false;
        list_.rules.insert(list_.rules.begin() + static_cast<std::ptrdiff_t>(move.place), std::move(*move.draft));
        apply();
        return true;
    }

    // A rule seldom saves more as others are added, so in a large pool one is passed over if what it last saved is too
    // little.
    bool addBest() {
        const double now = bits();
        Move best{now};
        std::vector<std::size_t> order(savings_.size());
        std::iota(order.begin(), order.end(), 0);
        if (isLarge()) std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return savings_[i]; });
        for (const std::size_t i : order) {
            if (isLarge() && savings_[i] <= now - best.bits) break;
            savings_[i] = now - consider(pool_.drafts()[i], best);
        }
        return make(std::move(best));
    }

    // Takes a rule out, and puts back the best of nothing, itself, its near kin and a pool that is not large.
    void reconsider(std::size_t place) {
        job_.throwIfCancelled();
        const Draft old = std::move(list_.rules[place]);
        list_.rules.erase(list_.rules.begin() + static_cast<std::ptrdiff_t>(place));
        apply();
        Move best{bits()};
        consider(old, best);
        considerWithoutATerm(old, best);
        considerWithATerm(old, place, best);
        if (!isLarge()) {
            for (const Draft& draft : pool_.drafts()) consider(draft, best);
        }
        make(std::move(best));
    }

    void reconsiderDefault() {
        const Code label = space_.heaviest(left_);
        if (space_.weigh(left_, left_, label) <= space_.weigh(left_, left_, list_.defaultLabel)) return;
        list_.defaultLabel = label;
        apply();
    }

    const Pool& pool_;
    const CaseSpace& space_;
    DraftList list_;
    double ruleCost_;
    const Job& job_;
    int classes_ = 0;

    std::vector<int> placeOf_;  // that decides each case
    Bits isRight_;
    Bits isWrong_;
    Bits left_;  // to the default
    double errors_ = 0;
    double length_ = 0;
    std::vector<double> gains_;
    std::vector<double> savings_;  // the most bits that each rule of the pool could save when last tried
};

}  // namespace

DraftList chooseList(const Pool& pool, double ruleCost, const Job& job) {
    const CaseSpace& space = pool.space();
    // The class left to the default needs no rules, and the search seldom changes it, so the commonest are each tried.
    std::vector<Code> labels(space.classCount());
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, std::greater{}, [&](Code label) { return space.total(label); });
    labels.resize(std::min(labels.size(), kDefaultsTried));
    std::vector<std::pair<double, DraftList>> found(labels.size());
    parallelFor(labels.size(), [&](std::size_t i) {
        ListSearch search(pool, {.defaultLabel = labels[i]}, ruleCost, job);
        search.run();
        found[i] = {search.bits(), search.list()};
    });
    return std::ranges::min_element(found, {}, &std::pair<double, DraftList>::first)->second;
}

}  // namespace coppice::induction
