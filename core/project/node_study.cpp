#include "core/project/node_study.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/data/targets.h"
#include "core/model/check.h"
#include "core/model/conditions.h"
#include "core/model/joint.h"
#include "core/model/routing.h"
#include "core/project/growth.h"
#include "core/prune/cost_complexity.h"
#include "core/read/typed.h"

namespace coppice {
namespace {

// From counts by outcome, whose last entry is for unknown values.
NodeCounts countsByBranch(const Split& split, const NodeCounts& byOutcome, const Schema& schema) {
    const int outcomes = split.outcomeCount();
    NodeCounts counts(split.branchCount(), byOutcome.width());
    for (int branch = 0; branch < split.branchCount(); ++branch) {
        if (branch < outcomes) addCounts(schema.predictsNumber(), counts[branch], byOutcome[branch]);
        addCounts(schema.predictsNumber(), counts[branch], byOutcome[outcomes], unknownShare(split, branch));
    }
    return counts;
}

// The outcome of each value that a test of groups or runs lists.
std::vector<int> outcomesOf(const Test& test) {
    if (const auto* runs = std::get_if<RunTest>(&test)) return outcomesByCode(*runs);
    const auto& groups = std::get<GroupTest>(test);
    std::vector<int> outcomes(groups.values.back() + 1, kUnknownOutcome);
    for (std::size_t i = 0; i < groups.values.size(); ++i) outcomes[groups.values[i]] = groups.outcomes[i];
    return outcomes;
}

Method methodHere(const NamedModel& named, int place) {
    Method method = named.method();
    method.barred = barredAt(named.model, *named.model.grown().placeOf(named.model.tree()[place].id));
    return method;
}

// The rise in the whole tree's mean cost, or for numbers in its RMSE, as some of its cases come to cost more.
double riseOf(const NamedModel& named, double costAsItIs, double before, double after) {
    const double all = named.validationCounts->weight(kRoot);
    if (!named.model.predictsNumber()) return (after - before) / all;
    const double others = std::max(scoreCounts(named.model, *named.validationCounts).errors() - costAsItIs, 0.0);
    const double earlier = std::sqrt((others + before) / all);
    const double rise = std::sqrt((others + after) / all) - earlier;
    return std::abs(rise) > 1e-10 * earlier ? rise : 0;
}

}  // namespace

NodeStudy::NodeStudy(NamedModel named, NodeId id)
    : named_(std::move(named)),
      place_(named_.placeOf(id)),
      training_(casesAt(named_.model.tree(), place_, table(), named_.data().training)),
      validation_(casesAt(named_.model.tree(), place_, table(), named_.data().validation)) {
    const Model& model = named_.model;
    forEachInOrder(model.tree(), place_, [&](int place, int /*depth*/) {
        if (model.tree()[place].isLeaf())
            costAsItIs_ += model.costs().ofPredicting(model.answer(place), named_.validationAt(place));
    });
}

NodeCounts NodeStudy::countOutcomes(const Split& split, const Cases& cases) const {
    const Split apart{split.test, split.outcomeCount()};
    std::vector<int> taken(cases.size());
    apart.branches(table(), cases.rows, taken);
    const Targets targets(table());
    NodeCounts counts(apart.branchCount(), countsWidth(table().schema()));
    for (std::size_t i = 0; i < cases.size(); ++i) targets.add(counts[taken[i]], cases.rows[i], cases.weight(i));
    return counts;
}

double NodeStudy::costWithBranches(const Split& split, const Job& job) const {
    const Model& model = named_.model;
    TreeDraft draft = model.tree().draft();
    if (place_ != kRoot) draft.raise(kRoot, place_);
    draft.nodes[kRoot].split = std::make_shared<const Split>(split);
    const Tree below = refitted(Tree(draft), table(), training_, job);
    const NodeCounts counts = countCases(below, table(), validation_, job);
    const auto answers = bestAnswers(below, model.costs());
    double cost = 0;
    for (int place = 1; place < below.size(); ++place) {
        if (below[place].isLeaf())
            cost += model.costs().ofPredicting(model.marks(below[place].id).answer().value_or(answers[place]),
                                               counts[place]);
    }
    return cost;
}

Split NodeStudy::backed(const Split& split, const Job& job) const {
    const auto hasUnknown = [&](const Cases& cases) {
        return countOutcomes(split, cases).weight(split.outcomeCount()) > 0;
    };
    if (named_.recipe.options.missing != Missing::Surrogates || !(hasUnknown(training_) || hasUnknown(validation_)))
        return split;
    return withSurrogatesOf(methodHere(named_, place_), split, table(), training_, job);
}

bool NodeStudy::holdsFor(const NamedModel& named, NodeId id) const {
    const Model& old = named_.model;
    const Model& now = named.model;
    if (id != old.tree()[place_].id || named.sample != named_.sample || named.recipe != named_.recipe ||
        now.costs() != old.costs() || !now.grown().isSameAs(old.grown()))
        return false;
    const auto agreesWith = [](const Model& other) {
        return [&other](const auto& entry) {
            const auto effect = [](const Marks& marks) {
                return std::tie(marks.pruned, marks.label, marks.number, marks.barred);
            };
            return effect(entry.second) == effect(other.marks(entry.first));
        };
    };
    return std::ranges::all_of(old.marks(), agreesWith(now)) && std::ranges::all_of(now.marks(), agreesWith(old));
}

std::vector<Trial> NodeStudy::candidates(const Job& job) const {
    if (training_.empty()) return {};
    const auto ranked = rankSplits(table(), training_, methodHere(named_, place_), job.step(0, 0.8));
    std::vector<Trial> trials(ranked.size());
    parallelFor(ranked.size(), [&](std::size_t i) {
        job.throwIfCancelled();
        trials[i] = trial(ranked[i].split, job.silent());
        trials[i].score = ranked[i].score;
    });
    return trials;
}

Trial NodeStudy::trial(const Split& split, const Job& job) const {
    const Model& model = named_.model;
    checkTest(split, model.schema());
    Trial trial{.split = Split{primaryOf(split.test), split.unknownBranch}.withSharesFrom(table(), training_)};
    const auto& present = model.tree()[place_].split;
    trial.isInUse =
        present && primaryOf(present->test) == trial.split.test && present->unknownBranch == split.unknownBranch;
    const Split routing = trial.isInUse ? *present : backed(trial.split, job);
    trial.training = countsByBranch(trial.split, countOutcomes(routing, training_), model.schema());
    trial.validation = countsByBranch(trial.split, countOutcomes(routing, validation_), model.schema());
    if (!named_.validationCounts) return trial;

    const Costs& costs = model.costs();
    int counted = place_;
    while (counted != kRoot && model.tree().weight(counted) <= 0) counted = model.tree()[counted].parent;
    const double asLeaf = costs.bestAnswer(model.tree().counts(counted));
    double cost = 0;
    for (int branch = 0; branch < split.branchCount(); ++branch) {
        const double answer = trial.training.weight(branch) > 0 ? costs.bestAnswer(trial.training[branch]) : asLeaf;
        cost += costs.ofPredicting(answer, trial.validation[branch]);
    }
    trial.errorChangeFromLeaf =
        riseOf(named_, costAsItIs_, costs.ofPredicting(asLeaf, named_.validationAt(place_)), cost);
    if (keepsBranches(model.tree()[place_], split)) cost = trial.isInUse ? costAsItIs_ : costWithBranches(routing, job);
    trial.errorChange = riseOf(named_, costAsItIs_, costAsItIs_, cost);
    return trial;
}

Split NodeStudy::splitFor(Test test) const {
    if (auto* threshold = std::get_if<ThresholdTest>(&test)) {
        auto& cuts = threshold->cuts;
        if (std::ranges::all_of(cuts, [](double cut) { return std::isfinite(cut); })) std::ranges::sort(cuts);
        cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
    }
    Split split{std::move(test)};
    const int outcomes = split.outcomeCount();
    if (outcomes == 1) split.unknownBranch = 1;
    checkTest(split, table().schema());
    if (outcomes == 1) return split;
    if (dividesUnknown(named_.recipe.options))
        return Split{split.test, kEveryBranch}.withSharesFrom(table(), training_);

    // The branch where the unknown cases add least to the cost, and of those the heaviest.
    const Costs& costs = named_.model.costs();
    const NodeCounts counts = countOutcomes(split, training_);
    const auto badness = [&](int branch) {
        std::vector<double> joined(counts[branch].begin(), counts[branch].end());
        addCounts(costs.areOfNumbers(), joined, counts[outcomes]);
        return std::pair(costs.ofBestAnswer(joined) - costs.ofBestAnswer(counts[branch]), -counts.weight(branch));
    };
    for (int branch = 1; branch < outcomes; ++branch) {
        if (badness(branch) < badness(split.unknownBranch)) split.unknownBranch = branch;
    }
    return split;
}

Distribution NodeStudy::distribution(int attribute, int mostRanges) const {
    Distribution found = distributionOf(table(), training_, attribute, mostRanges);
    if (found.targets) found.targets = Moments::in(named_.model.tree().counts(kRoot));
    return found;
}

std::optional<Split> NodeStudy::plainSplit(int attribute) const {
    const auto bars = distribution(attribute).bars;
    if (bars.empty()) return std::nullopt;
    const Attribute& about = table().schema()[attribute];
    if (about.isNumber()) return splitFor(ThresholdTest{attribute, {bars[(bars.size() - 1) / 2].upTo}});
    if (about.isSet()) return splitFor(ItemTest{attribute, bars.front().value});
    if (about.hasHierarchy()) return splitFor(categoryTest(attribute, about.nesting, bars.front().value));
    if (about.hasRuns()) {
        const auto size = static_cast<Code>(about.values.size());
        const Code start = std::min(bars.front().value + 1, size - 1);
        return splitFor(orderTest(attribute, size, {&start, 1}));
    }
    std::vector<std::vector<Code>> groups(2);
    for (const auto& bar : bars) groups[groups[0].empty() ? 0 : 1].push_back(bar.value);
    return splitFor(groupTest(attribute, groups));
}

std::vector<double> thresholdsIn(std::string_view text, AttributeType type) {
    std::vector<double> cuts;
    while (!text.empty()) {
        const auto end =
            std::min({text.find(';'), type == AttributeType::Date ? text.size() : text.find(", "), text.size()});
        const std::string_view part = text.substr(0, end);
        if (const auto first = part.find_first_not_of(' '); first != std::string_view::npos)
            cuts.push_back(typedValue(type, part.substr(first, part.find_last_not_of(' ') + 1 - first)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (!std::ranges::all_of(cuts, [](double cut) { return std::isfinite(cut); }))
        throw Error(words("A threshold must be a finite number."));
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
    return cuts;
}

int unknownBranchAfter(const Split& old, const Test& edited) {
    const int outcomes = Split{edited}.outcomeCount();
    const int branch = old.unknownBranch;
    if (outcomes == 1) return 1;
    if (outcomes == old.outcomeCount() || branch == kEveryBranch) return branch;
    if (branch == old.outcomeCount()) return outcomes;
    if (const auto* threshold = std::get_if<ThresholdTest>(&edited)) {
        const auto& before = std::get<ThresholdTest>(old.test).cuts;
        if (branch == std::ssize(before)) return outcomes - 1;
        return static_cast<int>(std::ranges::lower_bound(threshold->cuts, before[branch]) - threshold->cuts.begin());
    }
    const std::vector<int> before = outcomesOf(old.test);
    const std::vector<int> after = outcomesOf(edited);
    std::vector<int> shared(outcomes);
    for (std::size_t code = 0; code < std::min(before.size(), after.size()); ++code) {
        if (before[code] == branch && after[code] != kUnknownOutcome) ++shared[after[code]];
    }
    return static_cast<int>(std::ranges::max_element(shared) - shared.begin());
}

}  // namespace coppice
