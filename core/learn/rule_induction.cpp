#include "core/learn/rule_induction.h"
#include "core/learn/grown_tree.h"

#include <algorithm>
#include <random>

#include "core/base/parallel.h"
#include "core/data/counts.h"
#include "core/data/folds.h"
#include "core/learn/rules/by_class.h"
#include "core/learn/rules/made_up.h"
#include "core/learn/rules/refine.h"
#include "core/model/joint.h"
#include "core/model/rule_index.h"

namespace coppice {
namespace {

// The work grows with rules times cases, so beyond these a random part stands for the whole.
constexpr std::size_t kMostCasesSearched = 50'000;
constexpr std::size_t kMostLeavesOffered = 5'000;
// Up to this many cases, further trees see most of them, and so know enough to give made-up cases a class.
constexpr std::size_t kFewCases = 3'000;
// Without made-up cases, more trees offer more rules that fit by chance, and each must pay more.
constexpr double kCostOfChoice = 1.5;
// Rules that err on no more than this share have found an exact pattern, which the trees' votes would only blur.
constexpr double kLittleNoise = 0.02;

// The same nodes at the same places, with each case sent one way.
Tree undivided(const Tree& tree) {
    if (!tree.dividesCases()) return tree;
    TreeDraft draft = tree.draft();
    for (Node& node : draft.nodes) {
        if (node.isLeaf() || node.split->unknownBranch != kEveryBranch) continue;
        const auto& shares = node.split->shares;
        const auto heaviest = static_cast<int>(std::ranges::max_element(shares) - shares.begin());
        node.split = std::make_shared<const Split>(Split{node.split->test, heaviest});
    }
    return Tree(draft);
}

RuleSet rulesAlong(const Tree& tree, const Model& model, const Job& job) {
    RuleSet set{.defaultLabel = model.label(kRoot), .defaultCounts = std::vector<double>(tree.counts().width())};
    set.rules.reserve(tree.leafCount());
    forEachRule(tree, [&](int leaf, const std::vector<Condition>& conditions) {
        job.throwIfCancelled();
        const std::vector counts(tree.counts(leaf).begin(), tree.counts(leaf).end());
        set.rules.push_back({.conditions = conditions,
                             .label = model.label(leaf),
                             .counts = counts,
                             .decided = counts,
                             .note = model.marks(tree[leaf].id).note,
                             .leaf = tree[leaf].id});
    });
    return set;
}

// The rules of the leaves that have cases or, if there are very many, of the heaviest.
std::vector<Rule> offeredBy(const Model& model, const Job& job) {
    if (hasJoint(model.tree())) refuseJointInRules();
    std::vector<Rule> rules = pathsOfLeaves(model, job).rules;
    const auto coverOf = [](const Rule& rule) { return weightOf(rule.counts); };
    std::erase_if(rules, [&](const Rule& rule) { return coverOf(rule) <= 0; });
    // A leaf may name a category of classes, which no case has.
    for (Rule& rule : rules) {
        if (rule.counts[rule.label] <= 0) rule.label = Costs().cheapest(rule.counts);
    }
    if (rules.size() > kMostLeavesOffered) {
        std::ranges::stable_sort(rules, std::greater{}, coverOf);
        rules.resize(kMostLeavesOffered);
    }
    return rules;
}

// A tree that sees only some of the cases and attributes finds rules that the first one's greed hid.
Model anotherTree(const Table& table, const Cases& cases, Method method, std::size_t number, const Job& job) {
    std::mt19937_64 random(static_cast<std::uint64_t>(method.options.seed) * 1000 + number);
    std::vector<int> allowed = inputsOf(table, method)->attributes();
    for (std::size_t bars = allowed.size() / 4; bars > 0; --bars) {
        std::swap(allowed[random() % allowed.size()], allowed.back());
        method.barred.push_back(allowed.back());
        allowed.pop_back();
    }
    if (number % 2 == 1) {
        method.options.criterion = Criterion::Gini;
        method.options.nominalTests = NominalTests::TwoGroups;
        method.options.c45Guards = false;
    }
    const Cases some = atMost(table, cases, std::min(cases.size() - cases.size() / 4, kFewCases), random());
    return learn(table, some.empty() ? cases : some, method, job);
}

// The cases that rules are chosen on. Weights below 1 are shares, not counts, and do not make the cases fewer.
Cases searchedCases(const Table& table, const Cases& cases, std::uint64_t seed) {
    Cases searched = atMost(table, cases, kMostCasesSearched, seed);
    const double scale = std::max(static_cast<double>(searched.size()) / searched.totalWeight(), 1.0);
    for (double& weight : searched.weights) weight *= scale;
    return searched;
}

RuleSet chosenFrom(std::span<const Rule> offered, const induction::Evidence& evidence, const Options& options,
                   const Costs& costs, const Job& job) {
    const induction::CaseSpace space(evidence.table, weightedByCost(evidence.table, evidence.cases, {.costs = costs}));
    const induction::Pool pool(space, offered, options.confidence, job);
    job.report(0.5);
    return pool.rulesOf(options.ruleSearch == RuleSearch::C45 ? chooseByClass(pool, options.ruleCost, options.seed, job)
                                                              : chooseList(pool, options.ruleCost, job));
}

double errorsOf(const RuleSet& set) {
    double errors = Costs().ofPredicting(set.defaultLabel, set.defaultCounts);
    for (const Rule& rule : set.rules) errors += Costs().ofPredicting(rule.label, rule.decided);
    return errors;
}

}  // namespace

RuleSet rulesOfLeaves(const Model& model, const Job& job) {
    if (hasJoint(model.tree())) refuseJointInRules();
    return rulesAlong(undivided(model.tree()), model, job);
}

RuleSet pathsOfLeaves(const Model& model, const Job& job) {
    return rulesAlong(model.tree(), model, job);
}

RuleSet simplifiedRules(const Model& model, const Table& table, const Cases& cases, const Options& options,
                        const Job& job) {
    const induction::Evidence evidence{table, searchedCases(table, cases, options.seed)};
    return refitted(chosenFrom(offeredBy(model, job), evidence, options, model.costs(), job), table, cases, job);
}

Model learnRules(const Table& table, const Cases& cases, const Method& method, const Job& job) {
    Method growing = method;
    growing.options.asRules = false;
    Options options = method.options;
    std::vector<std::optional<Model>> grown(options.ruleTrees);
    parallelFor(grown.size(), [&](std::size_t number) {
        grown[number] = number == 0 ? learn(table, cases, growing, job.step(0, 0.5))
                                    : anotherTree(table, cases, growing, number, job.silent());
    });
    std::vector<Model> trees;
    std::vector<Rule> offered;
    for (const auto& tree : grown) {
        for (Rule& rule : offeredBy(*tree, job)) {
            if (!trees.empty()) rule.leaf.reset();
            offered.push_back(std::move(rule));
        }
        trees.push_back(*tree);
    }
    const Cases searched = searchedCases(table, cases, options.seed);
    if (trees.size() > 1) options.ruleCost *= kCostOfChoice;
    RuleSet rules = chosenFrom(offered, {table, searched}, options, method.costs, job.step(0.5, 0.7));
    rules = refitted(std::move(rules), table, cases, job);
    if (trees.size() > 1 && cases.size() <= kFewCases && errorsOf(rules) > kLittleNoise * cases.totalWeight()) {
        // Costs weigh on the choice of rules, and would count twice if they moved the votes too.
        for (Model& tree : trees) tree = tree.withCosts({});
        const auto evidence = induction::withMadeUpCases(table, searched, trees, options.seed, job);
        rules =
            refitted(chosenFrom(offered, evidence, method.options, method.costs, job.step(0.7, 1)), table, cases, job);
    }
    return grown[0]->withRules(std::move(rules));
}

}  // namespace coppice
