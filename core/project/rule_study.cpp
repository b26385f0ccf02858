#include "core/project/rule_study.h"

#include <algorithm>
#include <numeric>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "core/learn/rule_induction.h"
#include "core/model/predict.h"
#include "core/model/routing.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"
#include "core/project/conversion.h"
#include "core/project/figures.h"

namespace coppice {
namespace {

RuleRecord recordOf(std::span<const double> counts, Code label, std::span<const double> totals) {
    const auto share = [](double part, double whole) { return whole > 0 ? part / whole : kUnknownNumber; };
    const double cases = weightOf(counts);
    const double confidence = share(counts[label], cases);
    return {cases, share(cases, weightOf(totals)), confidence,
            share(confidence, share(totals[label], weightOf(totals)))};
}

RuleCounts ownCounts(const RuleSet& rules) {
    const NodeCounts none(rules.defaultPlace() + 1, static_cast<int>(rules.defaultCounts.size()));
    RuleCounts counts{none, none};
    for (int place = 0; place <= rules.defaultPlace(); ++place) {
        const bool isDefault = place == rules.defaultPlace();
        std::ranges::copy(isDefault ? rules.defaultCounts : rules.rules[place].counts, counts.covered[place].begin());
        std::ranges::copy(isDefault ? rules.defaultCounts : rules.rules[place].decided, counts.decided[place].begin());
    }
    return counts;
}

RuleCounts countsAtLeaves(const RuleSet& rules, const Tree& grown, const NodeCounts& byNode) {
    NodeCounts counts(rules.defaultPlace() + 1, byNode.width());
    for (int place = 0; place < rules.defaultPlace(); ++place)
        std::ranges::copy(byNode[*grown.placeOf(*rules.rules[place].leaf)], counts[place].begin());
    return {counts, counts};
}

Cases casesFor(const RuleSet& rules, int place, const Table& table, const Cases& cases, const Job& job) {
    Positions positions(cases.size());
    std::iota(positions.begin(), positions.end(), 0);
    if (place == rules.defaultPlace()) {
        const auto places = RuleIndex(rules).placesFor(table, cases.rows, job);
        std::erase_if(positions, [&](std::uint32_t i) { return places[i] != place; });
    } else {
        for (const Condition& condition : rules.rules[place].conditions)
            keepMeeting(condition, table, cases.rows, positions);
    }
    Cases found;
    for (const std::uint32_t i : positions) found.add(cases.rows[i], cases.weight(i));
    return found;
}

std::vector<NodeId> leavesHolding(const Tree& tree, const Table& table, const Cases& cases, const Job& job) {
    const NodeCounts counts = countCases(tree, table, cases, job);
    std::vector<int> places = leavesInOrder(tree);
    std::erase_if(places, [&](int place) { return counts.weight(place) <= 0; });
    std::ranges::stable_sort(places, std::greater{}, [&](int place) { return counts.weight(place); });
    std::vector<NodeId> leaves(places.size());
    std::ranges::transform(places, leaves.begin(), [&](int place) { return tree[place].id; });
    return leaves;
}

}  // namespace

RuleStudy::RuleStudy(NamedModel named, Source source, const Job& job)
    : named_(source == Source::Simplified ? simplified(std::move(named), job) : std::move(named)),
      source_(source),
      holder_(source == Source::Leaves ? named_.model.withRules(pathsOfLeaves(named_.model, job)) : named_.model) {
    training_ = figuresFrom(ownCounts(rules()));
    if (source == Source::Leaves) {
        if (named_.validationCounts)
            validation_ = figuresFrom(countsAtLeaves(rules(), holder_.grown(), *named_.validationCounts));
        findings_.resize(rules().rules.size());
    } else {
        findings_ = reviewRules(rules(), schema(), job);
        if (named_.hasData()) {
            const Sample& sample = named_.data();
            countConflicts(findings_, rules(), sample.table, sample.training, job);
            if (!sample.validation.empty())
                validation_ = figuresFrom(countCases(rules(), sample.table, sample.validation, job));
        }
    }
    findings_.emplace_back();  // the default's
    summary_ = summarised();
}

RuleStudy::Counted RuleStudy::figuresFrom(RuleCounts counts) const {
    const int classes = schema().classCount();
    Counted figures{std::move(counts), std::vector<double>(classes), NodeCounts(classes, classes)};
    for (int place = 0; place <= rules().defaultPlace(); ++place) {
        for (Code actual = 0; actual < classes; ++actual) {
            const double weight = figures.counts.decided[place][actual];
            figures.totals[actual] += weight;
            figures.byClassGiven[rules().label(place)][actual] += weight;
        }
    }
    return figures;
}

RuleRecord RuleStudy::covered(int place, CaseUse use) const {
    return recordOf(on(use).counts.covered[place], rules().label(place), on(use).totals);
}

RuleRecord RuleStudy::decided(int place, CaseUse use) const {
    return recordOf(on(use).counts.decided[place], rules().label(place), on(use).totals);
}

RuleRecord RuleStudy::ofClass(Code label, CaseUse use) const {
    return recordOf(on(use).byClassGiven[label], label, on(use).totals);
}

bool RuleStudy::needsAttention(int place) const {
    if (place == rules().defaultPlace() || !rules().rules[place].isEnabled) return false;
    return findings_[place].conflictsOnCases() || training_.counts.decided.weight(place) <= 0;
}

bool RuleStudy::isHarmless(int place) const {
    return !findings_[place].isHarmed() && training_.counts.decided.weight(place) > 0;
}

std::string RuleStudy::warningText(int place) const {
    if (!needsAttention(place)) return {};
    if (!findings_[place].canFire()) return firingText(findings_[place]);
    if (findings_[place].conflictsOnCases()) return conflictText(findings_[place]);
    return training_.counts.covered.weight(place) > 0 ? words("Earlier rules take all its training cases.")
                                                      : words("No training case meets it.");
}

std::string RuleStudy::summarised() const {
    if (source_ == Source::Leaves) {
        const std::string size = counted(rules().rules.size(), "rule", "rules");
        if (!named_.model.treePredicts())
            return say("{}, one for each leaf of the tree that the model came from. These do not predict.", size);
        return holder_.tree().dividesCases()
                   ? say("{}, one for each leaf. A case with an unknown value is shared among them.", size)
                   : say("{}, one for each leaf.", size);
    }
    const auto scores = figuresOf(named_);
    const std::string training = scoreText(scores.training, holder_.costs());
    std::string text = scores.source == Unseen::Validation
                           ? say("{}; the first that holds decides. Training {}, validation {}.", sizeText(holder_),
                                 training, scoreText(scores.unseen, holder_.costs()))
                           : say("{}; the first that holds decides. Training {}.", sizeText(holder_), training);
    const auto dead = std::ranges::count_if(findings_, [](const RuleFindings& found) { return !found.canFire(); });
    const auto conflicting = std::ranges::count_if(
        findings_, [](const RuleFindings& found) { return found.canFire() && found.conflictsOnCases(); });
    if (dead > 0) text += ' ' + sayFor(dead, "{} can never fire.", "{} can never fire.", groupedText(dead));
    if (conflicting > 0) {
        text += ' ' + sayFor(conflicting, "{} conflicts with an earlier rule.", "{} conflict with an earlier rule.",
                             groupedText(conflicting));
    }
    const RuleRecord left = covered(rules().defaultPlace(), CaseUse::Training);
    if (left.cases <= 0) return text + ' ' + words("No training case is left to the default.");
    // A weight with a fraction takes a plural.
    const auto count = left.cases == 1 ? 1 : std::max<std::size_t>(static_cast<std::size_t>(left.cases), 2);
    return text + ' ' +
           sayFor(count, "{} of {} training cases is left to the default.",
                  "{} of {} training cases are left to the default.", groupedText(left.cases),
                  groupedText(weightOf(training_.totals)));
}

RuleStudy::Reach RuleStudy::reachOf(int place, const Job& job) const {
    const Sample& sample = named_.data();
    const Model& model = named_.model;
    if (source_ == Source::Leaves) {
        const NodeId leaf = *rules().rules[place].leaf;
        return {listCasesAt(model, named_.placeOf(leaf), sample.table, sample.training, sample.validation, job),
                {leaf}};
    }
    const Cases training = casesFor(rules(), place, sample.table, sample.training, job);
    const Cases validation = casesFor(rules(), place, sample.table, sample.validation, job);
    return {listCasesAt(model, kRoot, sample.table, training, validation, job),
            leavesHolding(model.tree(), sample.table, training, job)};
}

}  // namespace coppice
