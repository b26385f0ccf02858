#include "core/model/null_leaves.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/model/mixing.h"
#include "core/model/predict.h"
#include "core/model/wording.h"

namespace coppice {

std::optional<int> nullNodeFor(const Model& model, const Table& table, Row row) {
    if (!model.treePredicts()) return std::nullopt;
    const Tree& tree = model.tree();
    int place = kRoot;
    while (!tree[place].isLeaf()) {
        const Split& split = *tree[place].split;
        const int outcome = split.outcome(table, row);
        if (outcome == kUnknownOutcome && std::holds_alternative<GroupTest>(split.test) &&
            !table.column(split.attribute()).isUnknown(row))
            return place;
        const int branch = outcome == kUnknownOutcome ? split.unknownBranch : outcome;
        if (branch == kEveryBranch) return std::nullopt;
        place = tree[place].firstChild + branch;
    }
    return tree.weight(place) > 0 ? std::nullopt : std::optional(place);
}

bool refusesAt(const Model& model, int place) {
    const Node& node = model.tree()[place];
    return model.refusesNulls() && node.isLeaf() && model.tree().weight(place) <= 0 && !model.marks(node.id).answer();
}

bool refuses(const Model& model, const Table& table, Row row) {
    if (!model.refusesNulls()) return false;
    if (needsMixing(table)) return mixedPrediction(model, table, row).isRefused;
    const auto place = nullNodeFor(model, table, row);
    return place && (!model.tree()[*place].isLeaf() || refusesAt(model, *place));
}

std::string nullRemark(const Model& model, const Table& table, Row row) {
    const auto place = nullNodeFor(model, table, row);
    if (!place) return {};
    const Node& node = model.tree()[*place];
    if (node.isLeaf()) {
        return ' ' + (model.marks(node.id).answer() || model.refusesNulls()
                          ? say("No training case came this way.")
                          : say("No training case came this way, so the answer is that of the node above."));
    }
    const int attribute = node.split->attribute();
    const std::string name = oneLine(model.schema()[attribute].name);
    const std::string value = oneLine(table.text(row, attribute));
    return ' ' + (model.refusesNulls()
                      ? say("No training case came this way with {} {}.", name, value)
                      : say("No training case came this way with {} {}, so that counts as unknown.", name, value));
}

NullTally tallyNulls(const Model& model, const Table& table, const Cases& cases) {
    const Tree& tree = model.tree();
    const auto testsGroups = [](const Node& node) {
        return node.split && std::holds_alternative<GroupTest>(node.split->test);
    };
    NullTally tally;
    if (model.predictsNumber() ||
        (tree.nonEmptyLeafCount() == tree.leafCount() && std::ranges::none_of(tree.draft().nodes, testsGroups)))
        return tally;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Row row = cases.rows[i];
        if (!nullNodeFor(model, table, row)) continue;
        tally.cases += cases.weight(i);
        if (predict(model, table, row).label != table.classes()[row]) tally.errors += cases.weight(i);
    }
    return tally;
}

}  // namespace coppice
