#include "core/project/rule_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

bool isListed(const RuleStudy& study, int place, const RuleQuery& query) {
    const RuleSet& rules = study.rules();
    if (query.label && rules.label(place) != query.label) return false;
    if (query.onlyTroubled && !study.needsAttention(place)) return false;
    if (!query.matches) return true;
    const std::string& label = study.schema().classes()[rules.label(place)];
    if (place == rules.defaultPlace()) return query.matches(say("Otherwise default") + '\n' + label);
    const Rule& rule = rules.rules[place];
    return query.matches(fmt::format("{}\n{}\n{}\n{}", conditionsText(rule.conditions, study.schema(), "\n"), label,
                                     rule.name, rule.note));
}

double keyOf(const RuleStudy& study, int place, const RuleQuery& query) {
    using enum RuleQuery::Key;
    if (query.key == Place || !study.has(query.use)) return place;
    if (query.key == Length) return static_cast<double>(study.rules().rules[place].conditions.size());
    if (query.key == Class) return study.rules().label(place);
    const RuleRecord record = study.covered(place, query.use);
    if (query.key == Coverage) return record.cases;
    return query.key == Confidence ? record.confidence : record.lift;
}

std::vector<RuleLine> underHeadings(std::vector<RuleLine> lines) {
    std::ranges::stable_sort(lines, {}, &RuleLine::label);
    std::vector<RuleLine> headed;
    headed.reserve(lines.size());
    for (const RuleLine& line : lines) {
        const bool isFirst = headed.empty() || headed.back().label != line.label;
        if (isFirst) headed.push_back({RuleLine::kHeading, line.label});
        headed.push_back({line.place, line.label, !isFirst});
    }
    return headed;
}

}  // namespace

std::vector<RuleLine> listRules(const RuleStudy& study, const RuleQuery& query, const Job& job) {
    const RuleSet& rules = study.rules();
    std::vector<std::pair<double, int>> keyed;
    for (int place = 0; place < rules.defaultPlace(); ++place) {
        job.throwIfCancelled();
        if (!isListed(study, place, query)) continue;
        const double key = keyOf(study, place, query) * (query.descending ? -1 : 1);
        keyed.emplace_back(std::isnan(key) ? std::numeric_limits<double>::infinity() : key, place);
    }
    std::ranges::sort(keyed);
    if (study.hasDefault() && isListed(study, rules.defaultPlace(), query)) keyed.emplace_back(0, rules.defaultPlace());
    std::vector<RuleLine> lines;
    lines.reserve(keyed.size());
    for (const auto& [key, place] : keyed) lines.push_back({place, rules.label(place)});
    return query.byClass ? underHeadings(std::move(lines)) : lines;
}

}  // namespace coppice
