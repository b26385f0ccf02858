#include "core/base/words.h"
#include "core/learn/options.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/data/value_text.h"

// Which values of the options are allowed, alone and together.
namespace coppice {
namespace {

using Kind = OptionInfo::Kind;

std::string_view conflictOfJoints(const Options& options, bool hasManyBranches) {
    const bool joins = options.joining != Joining::None;
    const bool hasSurrogates = options.missing == Missing::Surrogates;
    if (hasManyBranches && (options.joining == Joining::Conjunctions || usesFringe(options)))
        return words("Conjunctions are made of tests with two branches.");
    if (hasManyBranches && hasSurrogates) return words("Surrogates stand in only for tests with two branches.");
    if (joins && options.search != Search::Greedy)
        return words("A test on several attributes is chosen only by its own score.");
    if (hasSurrogates && options.search == Search::Smallest)
        return words("The search for the smallest tree finds no surrogates.");
    if (options.softThresholds && (hasSurrogates || options.asRules))
        return words("A soft threshold divides a case, and rules and surrogates send it one way.");
    if ((joins || hasSurrogates) && options.asRules)
        return words(
            "A rule set has one condition for each attribute, so it cannot hold sums, conjunctions or surrogates.");
    return {};
}

void requireAllowed(const OptionInfo& info, double value, std::string_view typed) {
    if (value >= info.least && value <= info.greatest && (info.kind == Kind::Number || value == std::floor(value)))
        return;
    if (!info.choices.empty()) {
        std::string names;
        for (const auto& choice : info.choices) names += fmt::format("{}{}", names.empty() ? "" : " ", choice.name);
        throw Error(say("{} cannot be \"{}\". It is one of: {}.", info.name, typed, names));
    }
    const std::string least = numberText(info.least);
    const std::string greatest = numberText(info.greatest);
    throw Error(info.kind == Kind::Integer
                    ? say("{} cannot be \"{}\". It is a whole number from {} to {}.", info.name, typed, least, greatest)
                    : say("{} cannot be \"{}\". It is a number from {} to {}.", info.name, typed, least, greatest));
}

}  // namespace

std::string OptionInfo::text(const Options& options) const {
    const double number = value(options);
    return choices.empty() ? numberText(number) : std::string(choices.at(static_cast<std::size_t>(number)).name);
}

void OptionInfo::set(Options& options, std::string_view typed) const {
    double number = NAN;
    if (choices.empty()) {
        const char* end = std::to_address(typed.end());
        if (fast_float::from_chars(std::to_address(typed.begin()), end, number).ptr != end) number = NAN;
    } else {
        number = static_cast<double>(std::ranges::find(choices, typed, &Choice::name) - choices.begin());
    }
    requireAllowed(*this, number, typed);
    assign(options, number);
}

const OptionInfo& optionNamed(std::string_view name) {
    const auto all = optionInfos();
    const auto found = std::ranges::find(all, name, &OptionInfo::name);
    if (found == all.end()) throw Error(say("There is no option named \"{}\".", name));
    return *found;
}

std::string_view conflictIn(const Options& options) {
    const bool hasManyBranches =
        groupsInMany(options) || cutsHierarchies(options) || options.missing == Missing::OwnBranch;
    if (options.criterion == Criterion::Twoing && hasManyBranches)
        return words("Twoing scores only tests with two branches.");
    if (const auto conflict = conflictOfJoints(options, hasManyBranches); !conflict.empty()) return conflict;
    if (options.search == Search::Lookahead && !measuresImpurity(options))
        return words("Looking ahead adds up gains, so it needs information gain, gain ratio or Gini.");
    const bool isEnsemble = options.ensemble != Combining::None;
    if (isEnsemble && options.asRules) return words("Rules are simplified from one tree, not from an ensemble.");
    if (isEnsemble && options.attributeShare < 1 && options.search != Search::Greedy)
        return words("Attributes are drawn at random only when each test is chosen by its own score.");
    if (options.search == Search::Smallest && options.maxDepth != 0)
        return words("The search for the smallest tree takes no limit on depth.");
    return {};
}

bool reroutesTraining(const Options& options) {
    return options.missing == Missing::RandomBranch || options.missing == Missing::BayesFill ||
           options.missing == Missing::BayesShares || options.missing == Missing::Quinlan86;
}

bool usesFringe(const Options& options) {
    return options.joining == Joining::Fringe || options.joining == Joining::SymmetricFringe;
}

void validate(const Options& options) {
    if (const auto conflict = conflictIn(options); !conflict.empty()) throw Error(std::string(conflict));
    for (const OptionInfo& info : optionInfos())
        requireAllowed(info, info.value(options), numberText(info.value(options)));
}

}  // namespace coppice
