#include "core/project/growth.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/learn/rule_induction.h"
#include "core/model/check.h"
#include "core/model/joint_wording.h"
#include "core/model/routing.h"
#include "core/model/wording.h"
#include "core/project/figures.h"
#include "core/project/obstacle.h"
#include "core/project/remarks.h"
#include "core/project/revision.h"

namespace coppice {
namespace {

int grownPlaceOf(const NamedModel& named, NodeId id) {
    named.placeOf(id);
    return *named.model.grown().placeOf(id);
}

Cases trainingAt(const NamedModel& named, int grownPlace) {
    return casesAt(named.model.grown(), grownPlace, named.data().table, named.data().training);
}

// For each node of grown(), whether regrowing must leave its split, or its being a leaf, as it is.
// Splits made by hand stay too if `growingBelow` is given, and so do classes set by hand at any other node.
std::vector<bool> pinnedNodes(const Model& model, std::optional<NodeId> growingBelow = {}) {
    const Tree& grown = model.grown();
    std::vector<bool> isPinned(grown.size());
    for (const auto& [id, mark] : model.marks()) {
        const auto shown = model.tree().placeOf(id);
        if (!shown) continue;
        const bool isByHand = model.tree()[*shown].isLeaf() ? mark.answer() && id != growingBelow : mark.splitByHand;
        const bool stays = mark.locked || (growingBelow && isByHand);
        if (!stays && mark.barred.empty()) continue;
        const int place = *grown.placeOf(id);
        int step = stays ? place : grown[place].parent;
        for (; step != kNoParent && !isPinned[step]; step = grown[step].parent) isPinned[step] = true;
    }
    return isPinned;
}

void learnAt(Revision& revision, const NamedModel& named, int place, const Cases& cases, const Job& job) {
    Method method = named.method();
    method.options.asRules = false;
    method.options.ensemble = Combining::None;
    method.barred = barredAt(named.model, place);
    const bool hasDepthLimit = method.options.maxDepth > 0;
    if (hasDepthLimit) method.options.maxDepth -= static_cast<int>(named.model.grown().pathTo(place).size()) - 1;
    Marks& marks = revision.marksAt(place);
    marks = {.barred = marks.barred, .note = marks.note};
    if (cases.empty() || (hasDepthLimit && method.options.maxDepth <= 0) ||
        method.barred.size() >= named.model.schema().inputs().size()) {
        revision.draft().makeLeaf(place);
    } else {
        revision.graft(place, learn(named.data().table, cases, method, job));
    }
}

// Walks down from a node, and learns anew at each one that is not pinned and that `isStale` picks.
NamedModel relearned(const NamedModel& named, int start, const std::vector<bool>& isPinned,
                     const std::function<bool(int)>& isStale, const Job& job) {
    const Model& model = named.model;
    const Tree& grown = model.grown();
    Revision revision(named);
    std::vector<std::pair<int, Cases>> pending;
    pending.emplace_back(start, trainingAt(named, start));
    double done = 0;
    while (!pending.empty()) {
        job.throwIfCancelled();
        const auto [place, cases] = std::move(pending.back());
        pending.pop_back();
        const Node& node = grown[place];
        const auto shown = model.tree().placeOf(node.id);
        if (!isPinned[place] && isStale(place)) {
            const double share = grown.weight(start) > 0 ? 0.9 * grown.weight(place) / grown.weight(start) : 0;
            learnAt(revision, named, place, cases, job.step(done, done + share));
            done += share;
        } else if (!model.tree()[*shown].isLeaf()) {
            int child = node.firstChild;
            for (Cases& part : node.split->divide(named.data().table, cases))
                pending.emplace_back(child++, std::move(part));
        }
    }
    return std::move(revision).finish(job.step(0.9, 1));
}

// Drops the pruned splits at and below a node that test an attribute, so that Restore cannot bring them back.
NamedModel withoutPrunedTests(const NamedModel& named, int start, int attribute, const Job& job) {
    const Model& model = named.model;
    Revision revision(named);
    forEachInOrder(model.grown(), start, [&](int place, int /*depth*/) {
        const Node& node = model.grown()[place];
        const auto shown = model.tree().placeOf(node.id);
        if (node.isLeaf() || !node.split->reads(attribute) || (shown && !model.tree()[*shown].isLeaf())) return;
        revision.draft().makeLeaf(place);
        revision.marksAt(place).pruned = Pruned::No;
    });
    return std::move(revision).finish(job);
}

NamedModel asGrown(NamedModel named, bool keptNodes) {
    named.editedByHand = named.editedSinceEstimate = keptNodes;
    named.splitsPredateSample &= keptNodes;
    named.estimate.reset();
    named.history.push_back(growthLine(named));
    return named;
}

// Of the expert's decisions, only bars at the root can hold for every tree.
NamedModel asEnsemble(NamedModel named, const Job& job) {
    Method method = named.method();
    method.barred = barredAt(named.model, kRoot);
    const Model learned = learn(named.data().table, named.data().training, method, job.step(0, 0.9));
    const NodeMarks marks{{learned.tree()[kRoot].id, Marks{.barred = method.barred}}};
    return withLearned(std::move(named), learned.withMarks(marks), job.step(0.9, 1));
}

NamedModel onAllCases(NamedModel named, const Job& job) {
    named.setAside = {.seed = named.setAside.seed};
    named.sample = drawSample(named.data().table, named.setAside);
    const Model model = named.model;
    named.model = Model(model.sharedSchema(), refitted(model.grown(), named.data().table, named.data().training, job),
                        model.marks(), model.costs());
    if (model.rules() != nullptr) named.model = named.model.withRules(*model.rules());
    return named;
}

}  // namespace

std::vector<int> barredAt(const Model& model, int grownPlace) {
    std::vector<int> barred;
    for (const int step : model.grown().pathTo(grownPlace)) {
        const auto& here = model.marks(model.grown()[step].id).barred;
        barred.insert(barred.end(), here.begin(), here.end());
    }
    std::ranges::sort(barred);
    barred.erase(std::ranges::unique(barred).begin(), barred.end());
    return barred;
}

std::optional<NodeId> barredFrom(const Model& model, int place, int attribute) {
    for (; place != kNoParent; place = model.tree()[place].parent) {
        const NodeId id = model.tree()[place].id;
        if (std::ranges::binary_search(model.marks(id).barred, attribute)) return id;
    }
    return std::nullopt;
}

NamedModel regrow(NamedModel named, const Job& job) {
    if (named.recipe.options.ensemble != Combining::None) return asEnsemble(std::move(named), job);
    const auto isPinned = pinnedNodes(named.model);
    if (isPinned[kRoot] || !barredAt(named.model, kRoot).empty()) {
        named = relearned(named, kRoot, isPinned, [](int) { return true; }, job);
        return asGrown(named.recipe.options.asRules ? withSimplifiedRules(named, job.silent()) : named, true);
    }
    const Model learned = learn(named.data().table, named.data().training, named.method(), job.step(0, 0.9));
    return withLearned(std::move(named), learned, job.step(0.9, 1));
}

NamedModel withLearned(NamedModel named, const Model& learned, const Job& job) {
    NodeMarks marks = learned.marks();
    rehomeNotes(named.model, learned.grown(), false, marks);
    named.model = learned.withMarks(std::move(marks)).withSchema(named.model.sharedSchema());
    return asGrown(recounted(std::move(named), job), false);
}

NamedModel withSimplifiedRules(NamedModel named, const Job& job) {
    const Sample& sample = named.data();
    named.model =
        named.model.withRules(simplifiedRules(named.model, sample.table, sample.training, named.recipe.options, job));
    return recounted(std::move(named), job.silent());
}

NamedModel growBelow(NamedModel named, NodeId id, const Job& job) {
    const int place = named.placeOf(id);
    requirePossible(NodeEdit::GrowBelow, named, id);
    const std::string where = nodeText(named.model, place);
    named = relearned(named, grownPlaceOf(named, id), pinnedNodes(named.model, id), [](int) { return true; }, job);
    const bool isLeaf = named.model.tree()[named.placeOf(id)].isLeaf();
    recordEdit(named, isLeaf ? say("Grow below {}: no split was worth keeping", where) : say("Grow below {}", where));
    return named;
}

NamedModel withEstimate(NamedModel named, const Job& job) {
    constexpr std::size_t kManyCases = 20'000;
    const Sample& sample = named.data();
    const std::size_t cases = sample.training.size();
    named.estimate.reset();
    named.editedSinceEstimate = named.editedByHand;
    if (sample.validation.empty() && cases > 1) {
        const int folds = cases > kManyCases ? 3 : std::min(10, static_cast<int>(cases));
        named.estimate = crossValidate(sample.table, sample.training, folds, named.method(), job);
    }
    return named;
}

bool keepsBranches(const Node& node, const Split& split) {
    const auto tested = [](const Split& each) { return Split{primaryOf(each.test)}.attributes(); };
    return node.split && tested(*node.split) == tested(split) && node.childCount == split.branchCount();
}

NamedModel useSplit(NamedModel named, NodeId id, const Split& split, const Job& job) {
    const Model model = named.model;
    const int place = grownPlaceOf(named, id);
    requirePossible(NodeEdit::UseSplit, named, id);
    checkTest(split, model.schema());
    Method method = named.method();
    method.barred = barredAt(model, place);
    for (const int barred : method.barred) {
        if (Split{primaryOf(split.test)}.reads(barred))
            throw Error(say("\"{}\" is barred here.", oneLine(model.schema()[barred].name)));
    }

    const Cases cases = trainingAt(named, place);
    Split fitted = withSurrogatesOf(method, {split.test, split.unknownBranch}, named.data().table, cases, job.silent())
                       .withSharesFrom(named.data().table, cases);
    Revision revision(named);
    if (keepsBranches(model.tree()[named.placeOf(id)], split)) {
        revision.draft().nodes[place].split = std::make_shared<const Split>(std::move(fitted));
    } else {
        revision.draft().split(place, std::move(fitted));
    }
    refitBelow(revision.draft(), place, named.data().table, cases, job.step(0, 0.7));
    Marks& marks = revision.marksAt(place);
    marks = {.splitByHand = true, .barred = marks.barred, .note = marks.note};
    named = std::move(revision).finish(job.step(0.7, 1));
    recordEdit(named,
               say("Split {} on {}", nodeText(named.model, named.placeOf(id)), testedNames(split, model.schema())));
    return named;
}

NamedModel splitOnce(NamedModel named, NodeId id, const Job& job) {
    const int place = grownPlaceOf(named, id);
    Method method = named.method();
    method.barred = barredAt(named.model, place);
    requirePossible(NodeEdit::SplitOnce, named, id);
    const auto ranked = rankSplits(named.data().table, trainingAt(named, place), method, job.step(0, 0.7));
    if (ranked.empty()) throw Error(words("No attribute separates these cases."));
    return useSplit(std::move(named), id, ranked.front().split, job.step(0.7, 1));
}

NamedModel raiseBranch(NamedModel named, NodeId id, const Job& job) {
    const Model model = named.model;
    requirePossible(NodeEdit::Raise, named, id);
    const int source = grownPlaceOf(named, id);
    const int place = model.grown()[source].parent;
    std::string description = say("Raise the branch {}", nodeText(model, named.placeOf(id)));

    Revision revision(named);
    revision.draft().raise(place, source);
    revision.marksAt(place).splitByHand = true;
    refitBelow(revision.draft(), place, named.data().table, trainingAt(named, place), job.step(0, 0.7));
    named = std::move(revision).finish(job.step(0.7, 1));
    recordEdit(named, std::move(description));
    return named;
}

NamedModel setBarred(NamedModel named, NodeId id, int attribute, bool barred, const Job& job) {
    const Model model = named.model;
    const int place = grownPlaceOf(named, id);
    requirePossible(NodeEdit::Bar, named, id);
    checkInput(attribute, model.schema());
    NodeMarks marks = model.marks();
    auto& list = marks[id].barred;
    if (std::ranges::binary_search(list, attribute) == barred) return named;
    if (std::erase(list, attribute) == 0) list.insert(std::ranges::lower_bound(list, attribute), attribute);
    named.model = model.withMarks(std::move(marks));

    const std::string name = oneLine(model.schema()[attribute].name);
    const std::string where = nodeText(model, named.placeOf(id));
    if (!barred) {
        named.history.push_back(say("Allow {} from {} down", name, where));
        return named;
    }
    const auto testsIt = [&](int at) {
        const Node& shown = model.tree()[*model.tree().placeOf(model.grown()[at].id)];
        return shown.split && shown.split->reads(attribute);
    };
    const auto isPinned = pinnedNodes(named.model);
    forEachInOrder(model.grown(), place, [&](int at, int /*depth*/) {
        if (isPinned[at] && testsIt(at)) {
            throw Error(say("A split on \"{}\" is kept here by a lock or a bar below it. Lift that first.", name));
        }
    });
    named = relearned(named, place, isPinned, testsIt, job.step(0, 0.9));
    named = withoutPrunedTests(named, grownPlaceOf(named, id), attribute, job.step(0.9, 1));
    recordEdit(named, say("Bar {} from {} down", name, where));
    return named;
}

NamedModel toggleBar(NamedModel named, NodeId id, int attribute, const Job& job) {
    auto from = barredFrom(named.model, named.placeOf(id), attribute);
    if (!from) return setBarred(std::move(named), id, attribute, true, job);
    for (; from; from = barredFrom(named.model, named.placeOf(id), attribute))
        named = setBarred(named, *from, attribute, false, job);
    return named;
}

NamedModel refitOnAllCases(NamedModel named, const Job& job) {
    if (named.cases.training == named.cases.total()) return named;
    if (named.model.ensemble() != nullptr)
        throw Error(
            words("Each tree of an ensemble has the counts of its own sample. Learn it again from all cases instead."));
    named = withExactScores(std::move(named), job.step(0, 0.2));
    if (const Figures before = figuresOf(named); before.source == Unseen::Validation && !before.mayFlatter) {
        named.estimate = Estimate{.confusion = before.unseen, .meanLeaves = static_cast<double>(before.leaves)};
        named.editedSinceEstimate = false;
    }
    named = recounted(onAllCases(std::move(named), job.step(0.2, 0.8)), job.step(0.8, 1));
    named.history.push_back(say("Refit the counts on all {} cases", groupedText(named.cases.training)));
    return named;
}

NamedModel relearnOnAllCases(NamedModel named, const Job& job) {
    named = regrow(onAllCases(std::move(named), job.step(0, 0.02)), job.step(0.02, 0.25));
    return withEstimate(std::move(named), job.step(0.25, 1));
}

}  // namespace coppice
