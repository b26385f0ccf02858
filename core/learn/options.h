#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/smoothing.h"
#include "core/split/options.h"

namespace coppice {

enum class Pruning { None, ErrorBased, CostComplexity, ReducedError, ChiSquare };

enum class Search { Greedy, Lookahead, Cls, Smallest };

enum class Joining { None, CartLinear, Oc1, Conjunctions, Fringe, SymmetricFringe };

enum class Discretising { None, Mdl, Quantiles };

enum class RuleSearch { C45, Refined };

enum class Combining { None, Bagging, Boosting };

enum class Boosting { M1, Samme, Arcing };

// Everything that the grower can be told. The defaults are the preset `auto`.
struct Options : SplitOptions {
    int maxDepth = 0;  // 0 is no limit
    Search search = Search::Greedy;
    int lookahead = 2;
    Joining joining = Joining::None;
    int starts = 20;
    double partShare = 0.05;
    bool softThresholds = false;
    bool windowing = false;
    bool typicalOnly = false;
    bool winnow = false;
    Pruning prune = Pruning::CostComplexity;
    double confidence = 0.25;
    bool raise = true;
    bool globalPruning = false;
    double pruneShare = 0.33;
    double pruneLevel = 0.95;
    int pruneFolds = 10;
    double standardErrors = 0.5;
    bool bestOfFolds = true;
    int validateFrom = 30;
    int holdoutAbove = 50'000;  // 0 is never
    Discretising discretise = Discretising::None;
    int ranges = 4;
    double classShare = 0.6;
    Smoothing smoothing = Smoothing::None;
    bool nullLeaves = false;
    bool mixPartial = true;
    bool asRules = false;
    RuleSearch ruleSearch = RuleSearch::Refined;
    int ruleTrees = 10;
    double ruleCost = 0.5;
    Combining ensemble = Combining::None;
    int trees = 10;
    Boosting boosting = Boosting::Samme;
    bool sharedVotes = false;
    double attributeShare = 1;
    int seed = 1;

    bool operator==(const Options&) const = default;
};

// The one declaration of an option, from which come the flags, the settings form, validation and the saved project.
struct OptionInfo {
    enum class Kind { Choice, Switch, Integer, Number };
    struct Choice {
        std::string_view name;
        std::string_view label;
    };

    std::string_view name;   // in a project file, and after "--"
    std::string_view label;  // in the window
    std::string_view help;
    Kind kind = Kind::Number;
    std::vector<Choice> choices;  // a Switch has "no" and "yes"
    double least = 0;
    double greatest = 0;
    bool advanced = false;
    // Whether it has any effect, given the other options.
    std::function<bool(const Options&)> applies = [](const Options&) { return true; };

    // The value as a number: for a Choice or Switch, its place in `choices`.
    std::function<double(const Options&)> value;
    std::function<void(Options&, double)> assign;

    // The value as it is typed and saved. `set` throws Error, with what is allowed, for any other text.
    std::string text(const Options& options) const;
    void set(Options& options, std::string_view typed) const;
};

std::span<const OptionInfo> optionInfos();
// Throws Error if there is none of that name.
const OptionInfo& optionNamed(std::string_view name);
// Why these options cannot work together, in a sentence. Empty if they can.
std::string_view conflictIn(const Options& options);
// Whether training cases with unknown values go other ways than the finished splits send them.
bool reroutesTraining(const Options& options);
bool usesFringe(const Options& options);
// Throws Error if an option is out of its range, or in conflict with another.
void validate(const Options& options);

}  // namespace coppice
