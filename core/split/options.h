#pragma once

namespace coppice {

enum class Criterion { Gain, GainRatio, Gini, Twoing, ChiSquare };
enum class NominalTests { EachValue, TwoGroups, Ordering, Merged, MergedToTwo, Gid3, Subsets, OneValue };
enum class HierarchyTests { LikeCategories, OneCategory, Cut };
enum class Missing {
    Learned,
    Fractional,
    CommonBranch,
    RandomBranch,
    CommonValue,
    OwnBranch,
    BayesFill,
    BayesShares,
    TreeFill,
    Quinlan86,
    Surrogates
};
enum class Thresholds { Shortest, Midpoint, TrainingValue, Floored };

// The options that decide which split is best. learn/options.cpp declares their names, ranges and help.
struct SplitOptions {
    Criterion criterion = Criterion::Gini;
    NominalTests nominalTests = NominalTests::TwoGroups;
    HierarchyTests hierarchyTests = HierarchyTests::LikeCategories;
    Missing missing = Missing::Learned;
    Thresholds thresholds = Thresholds::Shortest;
    double minLeaf = 0;  // 0 is one case, whatever it weighs
    double minSplit = 0;
    double minGain = 0;
    double minGainShare = 0;
    double stopLevel = 0;  // of chi-square; 0 is no test
    bool zeroGain = false;
    bool c45Guards = false;

    bool operator==(const SplitOptions&) const = default;
};

// Whether the criterion is a fall in entropy or Gini impurity.
bool measuresImpurity(const SplitOptions& options);
// Whether a test is scored on the cases whose value is known, and on no others.
bool scoresKnownOnly(const SplitOptions& options);
// Whether the bounds of the quick searches hold. Otherwise every test is judged in full.
bool allowsBounds(const SplitOptions& options);
// Whether a finished split divides a case with an unknown value among its branches.
bool dividesUnknown(const SplitOptions& options);
// Whether a plain nominal attribute's test can have more than two outcomes, and a hierarchy's.
bool groupsInMany(const SplitOptions& options);
bool cutsHierarchies(const SplitOptions& options);

}  // namespace coppice
