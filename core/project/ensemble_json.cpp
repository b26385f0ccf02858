#include "core/project/ensemble_json.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/nodes_json.h"

namespace coppice {

std::string jsonOf(const Ensemble& ensemble, int depth, const Job& job) {
    json::Lines trees(depth + 1, "[]");
    for (const auto& [model, weight] : ensemble.members) {
        json::Lines tree(depth + 2, "{}");
        tree.add("weight", fmt::format("{}", weight));
        tree.add("next_id", std::to_string(static_cast<int>(model.grown().draft().nextId)));
        trees.add(tree.add("nodes", nodesJson(model, nullptr, depth + 3, job)).close());
    }
    json::Lines block(depth, "{}");
    if (ensemble.sharesVotes) block.add("shares_votes", "true");
    if (!ensemble.outOfBag.empty()) block.add("out_of_bag", json::listOf(ensemble.outOfBag));
    return block.add("trees", trees.close()).close();
}

Ensemble ensembleFrom(const json::Field& field, const std::shared_ptr<const Schema>& schema, const Job& job) {
    constexpr double kHeaviest = 1e6;
    if (schema->predictsNumber()) throw Error(words("An ensemble needs a target of classes."));
    Ensemble ensemble{.sharesVotes = field.flag("shares_votes")};
    const auto trees = field["trees"].items();
    if (trees.empty()) field["trees"].reject(words("a list of at least one tree"));
    for (const json::Field& tree : trees) {
        try {
            const double weight = tree["weight"].number();
            if (weight <= 0 || weight > kHeaviest) tree["weight"].reject(words("above 0, and at most a million"));
            const NodeId nextId{static_cast<int>(tree["next_id"].integer(1, kMostNodeIds))};
            ensemble.add(schema, nodesFrom(tree["nodes"], nextId, *schema, job).tree, weight);
        } catch (const Error& error) {
            throw Error(say("Tree {}: {}", ensemble.members.size() + 1, error.what()));
        }
    }
    if (field.has("out_of_bag")) ensemble.outOfBag = field["out_of_bag"].counts(static_cast<int>(trees.size()));
    return ensemble;
}

}  // namespace coppice
