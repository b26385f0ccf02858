#include "core/learn/number_options.h"

#include <algorithm>
#include <map>

#include "core/base/words.h"

namespace coppice {
namespace {

// Each with the choices that suit numbers, or with none if all its values do. Any other option must keep its default.
const std::map<std::string_view, std::vector<std::string_view>>& optionsForNumbers() {
    static const std::map<std::string_view, std::vector<std::string_view>> kSuited{
        {"best-of-folds", {}},
        {"categories", {"each", "binary", "ordering", "one-value"}},
        {"discretise", {"none", "quantiles"}},
        {"hierarchy-tests", {}},
        {"holdout-above", {}},
        {"lookahead", {}},
        {"max-depth", {}},
        {"min-gain", {}},
        {"min-gain-share", {}},
        {"min-leaf", {}},
        {"min-split", {}},
        {"mix-partial", {}},
        {"missing", {"learned", "fractional", "common-branch", "common-value", "own-branch"}},
        {"prune", {"none", "cost-complexity", "reduced-error"}},
        {"prune-folds", {}},
        {"prune-share", {}},
        {"ranges", {}},
        {"search", {"greedy", "lookahead"}},
        {"seed", {}},
        {"standard-errors", {}},
        {"thresholds", {}},
        {"validate-from", {}},
        {"zero-gain", {}}};
    return kSuited;
}

}  // namespace

bool suitsNumbers(const OptionInfo& info) {
    return optionsForNumbers().contains(info.name);
}

bool suitsNumbers(const OptionInfo& info, double value) {
    if (!suitsNumbers(info)) return value == info.value(Options{});
    const auto& choices = optionsForNumbers().at(info.name);
    return choices.empty() || std::ranges::count(choices, info.choices[static_cast<std::size_t>(value)].name) > 0;
}

std::string obstacleForNumbers(const Options& options) {
    for (const OptionInfo& info : optionInfos()) {
        const double value = info.value(options);
        if (!info.applies(options) || suitsNumbers(info, value)) continue;
        const std::string chosen = info.choices.empty()
                                       ? info.text(options)
                                       : std::string(info.choices[static_cast<std::size_t>(value)].label);
        return say("“{}: {}” works only with classes, and the column to predict holds numbers.", info.label, chosen);
    }
    return {};
}

}  // namespace coppice
