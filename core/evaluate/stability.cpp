#include "core/evaluate/stability.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/model/ensemble.h"
#include "core/model/joint.h"
#include "core/model/rule_set.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

constexpr std::size_t kMainRules = 3;

void addOnce(std::vector<Sighting>& seen, Sighting sighting) {
    const auto isSame = [&](const Sighting& other) {
        return other.level == sighting.level && other.attributes == sighting.attributes;
    };
    if (std::ranges::none_of(seen, isSame)) seen.push_back(std::move(sighting));
}

Sighting sightingOf(const Node& node, SplitLevel level, const Schema& schema) {
    const Split split{primaryOf(node.split->test), kEveryBranch};
    Sighting sighting{level, split.attributes()};
    if (const auto* threshold = std::get_if<ThresholdTest>(&split.test)) sighting.cuts = threshold->cuts;
    if (split.outcomeCount() > 2) {
        sighting.wording = say("{} branches", split.outcomeCount());
    } else if (sighting.cuts.empty()) {
        const Wording wording = wordingOf(branchCondition(split, 0), schema, Length::Short);
        sighting.wording = jointOf(split.test) != nullptr ? wording.text() : wording.phrase;
    }
    return sighting;
}

std::vector<Sighting> sightingsIn(const Tree& tree, const Schema& schema) {
    const Node& root = tree[kRoot];
    if (root.isLeaf()) return {Sighting{}};
    std::vector<Sighting> seen{sightingOf(root, SplitLevel::First, schema)};
    for (int branch = 0; branch < root.childCount; ++branch) {
        const Node& child = tree[root.firstChild + branch];
        if (!child.isLeaf()) addOnce(seen, sightingOf(child, SplitLevel::Second, schema));
    }
    return seen;
}

std::vector<Sighting> sightingsIn(const RuleSet& set, const Schema& schema) {
    std::vector<const Rule*> rules;
    for (const Rule& rule : set.rules) {
        if (rule.isEnabled) rules.push_back(&rule);
    }
    std::ranges::stable_sort(rules, std::greater(), [](const Rule* rule) {
        return std::accumulate(rule->decided.begin(), rule->decided.end(), 0.0);
    });
    rules.resize(std::min(rules.size(), kMainRules));
    std::vector<Sighting> seen;
    for (const Rule* rule : rules) {
        for (const Condition& condition : rule->conditions) {
            Sighting sighting{SplitLevel::MainRules, {condition.attribute}};
            if (const auto* interval = std::get_if<Interval>(&condition.known)) {
                if (interval->above) sighting.cuts.push_back(*interval->above);
                if (interval->upTo) sighting.cuts.push_back(*interval->upTo);
            }
            if (sighting.cuts.empty()) sighting.wording = wordingOf(condition, schema, Length::Short).phrase;
            addOnce(seen, std::move(sighting));
        }
    }
    if (seen.empty()) seen.push_back({SplitLevel::MainRules});
    return seen;
}

// The span of their thresholds, or else their commonest wording.
std::string formOf(std::span<const Sighting* const> alike, const Schema& schema) {
    std::vector<double> cuts;
    std::map<std::string_view, std::size_t> wordings;
    for (const Sighting* sighting : alike) {
        cuts.insert(cuts.end(), sighting->cuts.begin(), sighting->cuts.end());
        ++wordings[sighting->wording];
    }
    if (!cuts.empty()) {
        const AttributeType type = schema[alike.front()->attributes.front()].type;
        const auto [least, greatest] = std::ranges::minmax(cuts);
        if (least == greatest) return say("at {}", valueText(type, least));
        return say("at {} to {}", valueText(type, least), valueText(type, greatest));
    }
    const auto [wording, count] = *std::ranges::max_element(wordings, {}, [](const auto& each) { return each.second; });
    return count == alike.size() ? std::string(wording) : say("{} ({} of {})", wording, count, alike.size());
}

}  // namespace

Sightings topSplitsOf(const Model& model) {
    if (model.rules() != nullptr) return {1, sightingsIn(*model.rules(), model.schema())};
    if (model.ensemble() == nullptr) return {1, sightingsIn(model.tree(), model.schema())};
    Sightings all;
    for (const Member& member : model.ensemble()->members) {
        ++all.trees;
        std::ranges::move(sightingsIn(member.model.tree(), model.schema()), std::back_inserter(all.seen));
    }
    return all;
}

std::vector<TopSplit> tallied(std::span<const Sightings> models, const Schema& schema) {
    std::map<std::pair<SplitLevel, std::vector<int>>, std::vector<const Sighting*>> groups;
    int trees = 0;
    for (const Sightings& model : models) {
        trees += model.trees;
        for (const Sighting& sighting : model.seen) groups[{sighting.level, sighting.attributes}].push_back(&sighting);
    }
    std::vector<TopSplit> splits;
    splits.reserve(groups.size());
    for (const auto& [key, alike] : groups) {
        std::string names;
        for (const int attribute : key.second) (names += names.empty() ? "" : ", ") += schema[attribute].name;
        splits.push_back({key.first, std::move(names), static_cast<int>(alike.size()), trees, formOf(alike, schema)});
    }
    std::ranges::stable_sort(splits, {}, [](const TopSplit& split) { return std::pair(split.level, -split.count); });
    return splits;
}

}  // namespace coppice
