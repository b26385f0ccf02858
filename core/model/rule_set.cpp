#include "core/model/rule_set.h"

#include <algorithm>

#include "core/data/counts.h"

namespace coppice {

bool Rule::holdsFor(const Table& table, Row row) const {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return condition.holdsFor(table, row); });
}

std::vector<double> RuleSet::probabilities(int place) const {
    const bool isDefault = place == defaultPlace();
    for (std::vector<double> shares :
         {isDefault ? defaultCounts : rules[place].decided, isDefault ? defaultCounts : rules[place].counts}) {
        const double weight = weightOf(shares);
        if (weight <= 0) continue;
        for (double& share : shares) share /= weight;
        return shares;
    }
    std::vector<double> certain(defaultCounts.size());
    certain[label(place)] = 1;
    return certain;
}

int RuleSet::placeFor(const Table& table, Row row) const {
    const auto fires = [&](const Rule& rule) { return rule.isEnabled && rule.holdsFor(table, row); };
    return static_cast<int>(std::ranges::find_if(rules, fires) - rules.begin());
}

}  // namespace coppice
