#include "core/export/walk.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/export/quoting.h"
#include "core/model/ensemble.h"
#include "core/model/ensemble_wording.h"

#include "core/model/answer_wording.h"
#include "core/model/node_conditions.h"
#include "core/model/null_leaves.h"
#include "core/model/rule_set.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

using StepVisit = std::function<void(const Step&)>;

void forEachOfRuleSet(const ExportSubject& subject, const Job& job,
                      const std::function<void(const ListedRule&)>& visit) {
    const RuleSet& set = *subject.model.rules();
    const Schema* schema = &subject.model.schema();
    const auto validationAt = [&](int place) {
        return subject.validationCounts ? (*subject.validationCounts)[place] : std::span<const double>();
    };
    const int last = set.defaultPlace();
    for (int place = 0; place < last; ++place) {
        job.throwIfCancelled();
        const Rule& rule = set.rules[place];
        if (rule.isEnabled)
            visit({place + 1,
                   rule.conditions,
                   {schema, rule.label, rule.counts, validationAt(place), rule.name, rule.note}});
    }
    visit({last + 1, {}, {schema, set.defaultLabel, set.defaultCounts, validationAt(last)}, true});
}

void forEachRuleStep(const ExportSubject& subject, const Job& job, const StepVisit& visit) {
    bool isOver = false;
    forEachOfRuleSet(subject, job, [&](const ListedRule& rule) {
        if (!isOver) visit({.guard = {rule.conditions.begin(), rule.conditions.end()}, .answer = rule.answer});
        isOver = isOver || rule.conditions.empty();
    });
}

// For each split, the child whose subtree needs the most levels.
std::vector<int> deepestChildren(const Tree& tree) {
    std::vector<int> deepest(tree.size());
    std::vector<int> levels(tree.size());
    for (int place = tree.size() - 1; place >= 0; --place) {
        const Node& node = tree[place];
        if (node.isLeaf()) continue;
        // On a tie it is the branch for unknown values, which is then taken without a word.
        int last = node.firstChild + node.split->unknownBranch;
        const int end = node.firstChild + node.childCount;
        for (int child = node.firstChild; child < end; ++child) last = levels[child] > levels[last] ? child : last;
        deepest[place] = last;
        for (int child = node.firstChild; child < end; ++child)
            levels[place] = std::max(levels[place], levels[child] + (child == last ? 0 : 1));
    }
    return deepest;
}

// `lastChildren` gives the child that carries on in each node's block. With none, every child has its own guard.
void forEachTreeStep(const ExportSubject& subject, std::span<const int> lastChildren, int mostLevels, const Job& job,
                     const StepVisit& visit) {
    constexpr int kClose = -1;
    struct Pending {
        int place = kRoot;
        int level = 0;
        std::vector<Condition> guard;
        bool opens = false;
    };
    const Tree& tree = subject.model.tree();
    const NodeConditions conditions(tree);
    std::vector<Pending> pending(1);
    while (!pending.empty()) {
        job.throwIfCancelled();
        auto [place, level, guard, opens] = std::move(pending.back());
        pending.pop_back();
        if (place == kClose) {
            visit({Step::Kind::Close, level});
        } else if (tree[place].isLeaf()) {
            visit({Step::Kind::Give, level, std::move(guard), answerAt(subject, place)});
        } else if (opens) {
            visit({Step::Kind::Open, level, std::move(guard), answerAt(subject, place)});
            pending.push_back({kClose, level});
            pending.push_back({place, level + 1});
        } else {
            const int last = lastChildren.empty() ? kClose : lastChildren[place];
            if (last != kClose) pending.push_back({last, level, guard});
            for (int child = tree[place].firstChild + tree[place].childCount; child-- > tree[place].firstChild;) {
                if (child == last) continue;
                pending.push_back({child, level, guard, level < mostLevels});
                pending.back().guard.push_back(conditions.into(child));
            }
        }
    }
}

std::vector<double> scoresFor(const Model& model, std::vector<double> shares) {
    if (model.costs().isUniform()) return shares;
    std::vector<double> votes(shares.size());
    for (Code code = 0; code < std::ssize(votes); ++code) votes[code] = -model.costs().ofPredicting(code, shares);
    return votes;
}

std::string ballotText(std::span<const double> ballot, const Schema& schema) {
    std::vector<std::string> parts;
    for (Code label = 0; label < std::ssize(ballot); ++label) {
        if (ballot[label] >= 0.0005)
            parts.push_back(fmt::format("{} {:.1f}%", oneLine(schema.classes()[label]), 100 * ballot[label]));
    }
    return say("Its vote goes to {}", joined(parts, ", "));
}

void forEachOfEnsemble(const Ensemble& ensemble, const Job& job, const std::function<void(const ListedRule&)>& visit) {
    int number = 0;
    for (int place = 0; place < std::ssize(ensemble.members); ++place) {
        const Member& member = ensemble.members[place];
        const ExportSubject alone{.model = member.model};
        const std::string title = memberTitle(ensemble, place);
        forEachRule(member.model.tree(), [&](int leaf, const std::vector<Condition>& conditions) {
            job.throwIfCancelled();
            const std::string note =
                ensemble.sharesVotes ? ballotText(ensemble.ballot(member, leaf), member.model.schema()) : "";
            Answer answer = answerAt(alone, leaf);
            answer.name = title;
            answer.note = note;
            visit({++number, conditions, answer});
        });
    }
}

Graph graphOfEnsemble(const Model& model, const Job& job) {
    const Ensemble& ensemble = *model.ensemble();
    const double total = ensemble.totalWeight();
    Graph graph;
    for (const Member& member : ensemble.members) {
        const auto first = static_cast<int>(graph.nodes.size());
        Graph own = graphOf({.model = member.model}, job);
        graph.starts.push_back({first, member.weight / total});
        graph.depth = std::max(graph.depth, own.depth);
        for (int place = 0; place < std::ssize(own.nodes); ++place) {
            Graph::Vertex& vertex = graph.nodes.emplace_back(std::move(own.nodes[place]));
            for (Graph::Branch& branch : vertex.branches) branch.node += first;
            if (!vertex.branches.empty()) continue;
            const std::vector<double> ballot = ensemble.ballot(member, place);
            vertex.votes = scoresFor(model, ballot);
            // A case that reaches only one leaf gets its answer.
            if (ensemble.members.size() == 1) vertex.answer.label = model.costs().cheapest(ballot);
        }
    }
    return graph;
}

void soften(Graph::Vertex& vertex, const Split& split) {
    const auto& [attribute, cuts] = std::get<ThresholdTest>(split.test);
    vertex.soft = Graph::Soft{attribute, cuts.front(), *split.band};
    for (const int branch : {0, 1}) {
        const double bound = branch == 0 ? split.band->lower : split.band->upper;
        vertex.branches[branch].beyondBand = {
            branchCondition({ThresholdTest{attribute, {bound}}, split.unknownBranch}, branch)};
    }
}

bool hasSoftThresholds(const Model& model) {
    if (const Ensemble* ensemble = model.ensemble())
        return std::ranges::any_of(ensemble->members, [](const Member& each) { return hasSoftThresholds(each.model); });
    return model.treePredicts() && std::ranges::any_of(model.tree().draft().nodes,
                                                       [](const Node& node) { return node.split && node.split->band; });
}

}  // namespace

Answer answerAt(const ExportSubject& subject, int place) {
    const Model& model = subject.model;
    const NodeId id = model.tree()[place].id;
    const Marks& marks = model.marks(id);
    Answer answer{&model.schema(), model.label(place),        model.tree().counts(place), {}, {},
                  marks.note,      marks.answer().has_value()};
    if (marks.label && model.schema().classes()[*marks.label] == kNoAnswer) answer.isByHand = false;
    if (subject.validationCounts) answer.validation = (*subject.validationCounts)[*model.grown().placeOf(id)];
    if (model.predictsNumber()) {
        answer.number = model.answer(place);
        answer.shownNumber = coppice::answerText(model, place);
    }
    return answer;
}

std::string supportOf(const Answer& answer, std::span<const double> counts) {
    return answer.number ? supportText(Moments::in(counts), *answer.number)
                         : supportText(counts, answer.label, *answer.schema);
}

std::string answerText(const Answer& answer, const Schema& schema) {
    return answer.number ? answer.shownNumber : oneLine(schema.classes()[answer.label]);
}

std::string conclusionOf(const Answer& answer, const Schema& schema) {
    if (answer.number) {
        const std::string name = oneLine(schema[schema.target()].name);
        return answer.isByHand ? say("{} is {}", name, answer.shownNumber)
                               : say("{} is about {}", name, answer.shownNumber);
    }
    return verdictText(schema, answer.label);
}

std::string remarkOn(const Answer& answer) {
    return commentText(fmt::format("{}{}{}{}{}", answer.name, answer.name.empty() ? "" : ": ",
                                   supportOf(answer, answer.counts), answer.note.empty() ? "" : ". ", answer.note));
}

void forEachListedRule(const ExportSubject& subject, const Job& job,
                       const std::function<void(const ListedRule&)>& visit) {
    if (subject.model.ensemble() != nullptr) return forEachOfEnsemble(*subject.model.ensemble(), job, visit);
    if (subject.model.rules() != nullptr) return forEachOfRuleSet(subject, job, visit);
    int number = 0;
    forEachRule(subject.model.tree(), [&](int leaf, const std::vector<Condition>& conditions) {
        job.throwIfCancelled();
        visit({++number, conditions, answerAt(subject, leaf)});
    });
}

void forEachStep(const ExportSubject& subject, int mostLevels, const Job& job, const StepVisit& visit) {
    if (subject.model.rules() != nullptr) return forEachRuleStep(subject, job, visit);
    forEachTreeStep(subject, deepestChildren(subject.model.tree()), mostLevels, job, visit);
}

void forEachStepAsGrown(const ExportSubject& subject, const Job& job, const StepVisit& visit) {
    if (subject.model.rules() != nullptr) return forEachRuleStep(subject, job, visit);
    forEachTreeStep(subject, {}, subject.model.tree().size(), job, visit);
}

std::optional<std::string_view> reasonToVote(const Model& model) {
    if (model.ensemble() != nullptr) return words("it adds up the votes of several trees");
    if (model.rules() != nullptr || !model.tree().dividesCases()) return std::nullopt;
    if (hasSoftThresholds(model))
        return words("it divides a case near a threshold between two branches and adds up their votes");
    return words("it divides a case with an unknown value among several branches and adds up their votes");
}

Graph graphOf(const ExportSubject& subject, const Job& job) {
    const Model& model = subject.model;
    if (model.ensemble() != nullptr) return graphOfEnsemble(model, job);
    const Tree& tree = model.tree();
    Graph graph{.starts = {{kRoot, 1}}, .depth = 1};
    if (model.rules() != nullptr) {
        graph.nodes.push_back({.answer = {&model.schema(), model.label(kRoot), tree.counts(kRoot)}});
        forEachOfRuleSet(subject, job, [&](const ListedRule& rule) {
            const auto node = static_cast<int>(graph.nodes.size());
            graph.nodes.front().branches.push_back({node, 0, {rule.conditions.begin(), rule.conditions.end()}});
            graph.nodes.push_back({.answer = rule.answer});
        });
        return graph;
    }
    graph.depth = tree.depth();
    graph.nodes.resize(tree.size());
    const NodeConditions conditions(tree);
    for (int place = 0; place < tree.size(); ++place) {
        job.throwIfCancelled();
        const Node& node = tree[place];
        Graph::Vertex& vertex = graph.nodes[place];
        vertex.answer = answerAt(subject, place);
        if (node.isLeaf())
            vertex.votes =
                model.predictsNumber() ? std::vector{model.answer(place)} : scoresFor(model, model.votes(place));
        for (int branch = 0; branch < node.childCount; ++branch) {
            vertex.branches.push_back({node.firstChild + branch,
                                       unknownShare(*node.split, branch),
                                       {conditions.into(node.firstChild + branch)}});
        }
        if (!node.isLeaf() && node.split->band) soften(vertex, *node.split);
    }
    return graph;
}

std::string inputText(const Attribute& attribute) {
    if (attribute.type == AttributeType::Date) return attribute.name + ", in seconds since 1970-01-01 00:00";
    if (attribute.type == AttributeType::Time) return attribute.name + ", in seconds since midnight";
    if (attribute.isSet()) return fmt::format("{}, as items with {} between them", attribute.name, attribute.separator);
    return attribute.unit.empty() ? attribute.name : fmt::format("{}, in {}", attribute.name, attribute.unit);
}

const Attribute* mixedInput(const Model& model) {
    for (const int attribute : model.attributesUsed()) {
        if (model.mixesPartial() && model.schema()[attribute].isPartial) return &model.schema()[attribute];
    }
    return nullptr;
}

std::vector<std::string> readingAdvice(const Model& model) {
    std::vector<std::string> advice;
    if (model.attributesUsed().empty()) return advice;
    advice.emplace_back(words("A value that the model has never seen counts as unknown."));
    if (mixedInput(model) != nullptr)
        advice.emplace_back(words("A case with a partial value gets a mix of the answers for its possible values."));
    if (hasSoftThresholds(model))
        advice.emplace_back(words(
            "The thresholds are soft: a case near one is shared between the rules on either side, and may get another "
            "class than the rule that it meets."));
    if (model.rules() != nullptr) advice.emplace_back(words("The first rule that a case meets gives its class."));
    if (const Ensemble* ensemble = model.ensemble()) {
        advice.push_back(votingText(model));
        if (std::ranges::any_of(ensemble->members, [](const Member& each) { return each.model.tree().dividesCases(); }))
            advice.emplace_back(
                words("A tree that cannot place a case, for want of a value, shares its vote among its rules."));
    } else if (reasonToVote(model)) {
        advice.emplace_back(
            model.predictsNumber()
                ? words("A case that meets no rule, because a value is unknown or was not seen at that point, is "
                        "shared among the rules that it could meet, and gets the mean of their numbers, by its shares.")
                : words(
                      "A case that meets no rule, because a value is unknown or was not seen at that point, is shared "
                      "among the rules that it could meet, and gets the class that suits their training cases best."));
    }
    return advice;
}

}  // namespace coppice::exporting
