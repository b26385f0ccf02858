#include "core/learn/presets.h"

#include <fmt/core.h>

#include <array>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/learn/incremental.h"

namespace coppice {
namespace {

Options id3() {
    Options options;
    options.criterion = Criterion::Gain;
    options.nominalTests = NominalTests::EachValue;
    options.thresholds = Thresholds::Midpoint;
    options.minLeaf = 1;
    options.zeroGain = true;
    options.prune = Pruning::None;
    return options;
}

Options acls() {
    Options options = id3();
    options.thresholds = Thresholds::Floored;
    return options;
}

Options assistant() {
    Options options;
    options.criterion = Criterion::Gain;
    options.missing = Missing::BayesFill;
    options.thresholds = Thresholds::Midpoint;
    options.minLeaf = 1;
    options.prune = Pruning::ErrorBased;
    options.raise = false;
    return options;
}

Options cls() {
    Options options = id3();
    options.nominalTests = NominalTests::OneValue;
    options.search = Search::Cls;
    return options;
}

Options gid3() {
    Options options = id3();
    options.criterion = Criterion::GainRatio;
    options.nominalTests = NominalTests::Gid3;
    return options;
}

Options c45() {
    Options options;
    options.criterion = Criterion::GainRatio;
    options.nominalTests = NominalTests::EachValue;
    options.missing = Missing::Fractional;
    options.thresholds = Thresholds::TrainingValue;
    options.minLeaf = 2;
    options.c45Guards = true;
    options.prune = Pruning::ErrorBased;
    return options;
}

Options c50() {
    Options options = c45();
    options.nominalTests = NominalTests::Subsets;
    options.globalPruning = true;
    return options;
}

Options cart() {
    Options options;
    options.criterion = Criterion::Gini;
    options.thresholds = Thresholds::Midpoint;
    options.minLeaf = 1;
    options.standardErrors = 1;
    options.bestOfFolds = false;
    options.validateFrom = 0;
    options.holdoutAbove = 0;
    return options;
}

Options oc1() {
    Options options;
    options.criterion = Criterion::Twoing;
    options.joining = Joining::Oc1;
    options.bestOfFolds = false;
    options.holdoutAbove = 500;
    return options;
}

Options fringe() {
    Options options;
    options.criterion = Criterion::Gain;
    options.joining = Joining::Fringe;
    options.zeroGain = true;
    options.bestOfFolds = false;
    options.holdoutAbove = 5000;
    return options;
}

Options rules() {
    Options options = c45();
    options.missing = Missing::Learned;
    options.thresholds = Thresholds::Shortest;
    options.asRules = true;
    options.ruleTrees = 15;
    return options;
}

Options bagging() {
    Options options;
    options.prune = Pruning::None;
    options.ensemble = Combining::Bagging;
    return options;
}

Options boosting() {
    Options options = c45();
    options.missing = Missing::Learned;
    options.thresholds = Thresholds::Shortest;
    options.nominalTests = NominalTests::Subsets;
    options.confidence = 0.05;
    options.softThresholds = true;
    options.ensemble = Combining::Boosting;
    options.boosting = Boosting::Arcing;
    options.sharedVotes = true;
    options.attributeShare = 0.35;
    return options;
}

}  // namespace

std::span<const Preset> presets() {
    static const std::array kAll{
        Preset{"auto", "Automatic", "Two-way tests, with the size chosen by cross-validation.", Options{}},
        Preset{"id3", "ID3", "Information gain and a branch for each value, with no pruning.", id3()},
        Preset{"acls", "ACLS", "ID3 with whole thresholds on whole numbers.", acls()},
        Preset{"assistant", "ASSISTANT",
               "Two-way tests by information gain, with unknown values filled in from the class.", assistant()},
        Preset{"cls", "CLS", "Looks two tests ahead for the least cost of measurements and mistakes.", cls()},
        Preset{"gid3", "GID3*", "A branch for each telling value and one for the rest, with no pruning.", gid3()},
        Preset{"c45", "C4.5", "Gain ratio, fractional cases and error-based pruning, as Weka's J48.", c45()},
        Preset{"c50", "C5.0", "C4.5 with subsets of values and a last, global pruning.", c50()},
        Preset{"cart", "CART", "Gini, two-way tests and cost-complexity pruning with the 1-SE rule.", cart()},
        Preset{"oc1", "OC1", "Tests on weighted sums of numbers, for boundaries that run at a slant.", oc1()},
        Preset{"fringe", "FRINGE", "Builds yes-or-no features from the ends of its own paths, and grows again.",
               fringe()},
        Preset{"iti", "ITI", "An unpruned tree that updates itself as you add or change cases.", incrementalOptions()},
        Preset{"rules", "Rules", "A short list of rules that you can edit, simplified from trees.", rules()},
        Preset{"bagging", "Bagging", "Ten unpruned trees that vote, each grown from a random sample.", bagging()},
        Preset{"boosting", "Boosting",
               "Ten trees that vote, each attending to earlier mistakes. Accurate, but hard to read.", boosting()},
    };
    return kAll;
}

const Preset& presetNamed(std::string_view name) {
    std::string names;
    for (const Preset& preset : presets()) {
        if (preset.name == name) return preset;
        names += fmt::format("{}{}", names.empty() ? "" : " ", preset.name);
    }
    throw Error(say("There is no preset named \"{}\". There are: {}.", name, names));
}

}  // namespace coppice
