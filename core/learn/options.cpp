#include "core/learn/options.h"

#include <type_traits>

// The declaration of every option.
namespace coppice {
namespace {

using Kind = OptionInfo::Kind;

// Completes a declaration with what follows from the member's type.
template <typename Value, typename Owner>
OptionInfo declare(Value Owner::* member, OptionInfo info) {
    if constexpr (std::is_same_v<Value, bool>) {
        info.kind = Kind::Switch;
        info.choices = {{"no", "No"}, {"yes", "Yes"}};
    } else if constexpr (std::is_enum_v<Value>) {
        info.kind = Kind::Choice;
    } else if constexpr (std::is_integral_v<Value>) {
        info.kind = Kind::Integer;
    }
    if (!info.choices.empty()) info.greatest = static_cast<double>(info.choices.size() - 1);
    info.value = [member](const Options& options) { return static_cast<double>(options.*member); };
    info.assign = [member](Options& options, double value) {
        using Number = std::conditional_t<std::is_floating_point_v<Value>, double, int>;
        options.*member = static_cast<Value>(static_cast<Number>(value));
    };
    return info;
}

bool prunesByError(const Options& options) {
    return options.prune == Pruning::ErrorBased;
}

bool makesRules(const Options& options) {
    return options.asRules;
}

bool makesEnsemble(const Options& options) {
    return options.ensemble != Combining::None;
}

bool prunesByComplexity(const Options& options) {
    return options.prune == Pruning::CostComplexity;
}

bool isGreedy(const Options& options) {
    return options.search == Search::Greedy;
}

bool stopsByGain(const Options& options) {
    return isGreedy(options) && measuresImpurity(options);
}

std::vector<OptionInfo> declareAll() {
    return {
        declare(&Options::criterion, {.name = "criterion",
                                      .label = "Score splits by",
                                      .help = "How the best split is chosen.",
                                      .choices = {{"gain", "Information gain"},
                                                  {"gain-ratio", "Gain ratio"},
                                                  {"gini", "Gini"},
                                                  {"twoing", "Twoing"},
                                                  {"chi-square", "Chi-square"}}}),
        declare(&Options::nominalTests,
                {.name = "categories",
                 .label = "Split categories into",
                 .help = "How the values of an attribute with no order or hierarchy are gathered into branches.",
                 .choices = {{"each", "One branch per value"},
                             {"binary", "The best two groups"},
                             {"ordering", "Two groups, by CART's ordering"},
                             {"merged", "Groups merged as in C4.5"},
                             {"merged-to-two", "Groups merged until two remain"},
                             {"gid3", "Telling values, and the rest (GID3*)"},
                             {"subsets", "Subsets as in C5.0"},
                             {"one-value", "One value, and the rest"}}}),
        declare(&Options::hierarchyTests,
                {.name = "hierarchy-tests",
                 .label = "Split hierarchies by",
                 .help = "Whether a test on a hierarchy asks about one category or has a branch for each of several.",
                 .choices = {{"like-categories", "Like other categories"},
                             {"category", "One category"},
                             {"cut", "The best cut"}},
                 .advanced = true}),
        declare(&Options::missing, {.name = "missing",
                                    .label = "Unknown values",
                                    .help = "Where a case goes when the tested value is unknown.",
                                    .choices = {{"learned", "Take a learned branch"},
                                                {"fractional", "Divide among branches"},
                                                {"common-branch", "Take the largest branch"},
                                                {"random-branch", "Take a random branch in training"},
                                                {"common-value", "Count as the commonest value"},
                                                {"own-branch", "Count as a value of their own"},
                                                {"bayes-fill", "Fill in from the class (ASSISTANT)"},
                                                {"bayes-shares", "Divide by the class (ASSISTANT)"},
                                                {"tree-fill", "Fill in by another tree"},
                                                {"quinlan-86", "Spread, then drop (Quinlan 1986)"},
                                                {"surrogates", "Follow a similar test (CART)"}}}),
        declare(&Options::minLeaf,
                {.name = "min-leaf",
                 .label = "Fewest cases in a leaf",
                 .help = "A split needs at least two branches with this many cases; 0 is one case of any weight.",
                 .greatest = 1e9}),
        declare(&Options::maxDepth, {.name = "max-depth",
                                     .label = "Most tests on a path",
                                     .help = "The greatest depth of the tree; 0 is no limit.",
                                     .greatest = 1e6}),
        declare(&Options::prune, {.name = "prune",
                                  .label = "Prune",
                                  .help = "How the grown tree is cut back.",
                                  .choices = {{"none", "Not at all"},
                                              {"error-based", "By estimated error"},
                                              {"cost-complexity", "By cross-validation"},
                                              {"reduced-error", "By held-out cases"},
                                              {"chi-square", "By chi-square"}}}),
        declare(&Options::confidence,
                {.name = "confidence",
                 .label = "Confidence",
                 .help = "For error-based pruning and rules: the lower, the more is pruned.",
                 .least = 0.0001,
                 .greatest = 1,
                 .applies = [](const Options& of) { return prunesByError(of) || makesRules(of); }}),
        declare(&Options::raise, {.name = "raise",
                                  .label = "Raise subtrees",
                                  .help = "For error-based pruning: a node may be replaced by its largest branch.",
                                  .advanced = true,
                                  .applies = prunesByError}),
        declare(&Options::globalPruning, {.name = "global-pruning",
                                          .label = "Prune globally too",
                                          .help = "For error-based pruning: then give up one standard error of "
                                                  "training accuracy for a smaller tree, as C5.0 does.",
                                          .advanced = true,
                                          .applies = prunesByError}),
        declare(&Options::pruneShare,
                {.name = "prune-share",
                 .label = "Share held out",
                 .help = "For pruning by held-out cases: the share of the training cases that growth does not see.",
                 .least = 0.05,
                 .greatest = 0.9,
                 .applies = [](const Options& options) { return options.prune == Pruning::ReducedError; }}),
        declare(&Options::pruneLevel,
                {.name = "prune-level",
                 .label = "Significance level",
                 .help = "For chi-square pruning: the higher, the more is pruned.",
                 .least = 0.5,
                 .greatest = 0.999999,
                 .applies = [](const Options& options) { return options.prune == Pruning::ChiSquare; }}),
        declare(&Options::standardErrors,
                {.name = "standard-errors",
                 .label = "Standard errors allowed",
                 .help = "For cost-complexity pruning: take the smallest tree this near the lowest error.",
                 .greatest = 10,
                 .applies = prunesByComplexity}),
        declare(&Options::bestOfFolds, {.name = "best-of-folds",
                                        .label = "Let the folds' trees compete",
                                        .help = "For cost-complexity pruning: keep whichever tree, of all those grown, "
                                                "fits the cases best for its size.",
                                        .advanced = true,
                                        .applies = prunesByComplexity}),
        declare(&Options::pruneFolds, {.name = "prune-folds",
                                       .label = "Folds",
                                       .help = "For cost-complexity pruning: the folds that choose the size.",
                                       .least = 2,
                                       .greatest = 100,
                                       .advanced = true,
                                       .applies = prunesByComplexity}),
        declare(&Options::validateFrom,
                {.name = "validate-from",
                 .label = "Cross-validate from",
                 .help = "For cost-complexity pruning: with fewer cases, keep every split that saves an error.",
                 .greatest = 1e9,
                 .advanced = true,
                 .applies = prunesByComplexity}),
        declare(
            &Options::holdoutAbove,
            {.name = "holdout-above",
             .label = "One holdout above",
             .help = "For cost-complexity pruning: with more cases than this, one fold chooses the size; 0 is never.",
             .greatest = 1e9,
             .advanced = true,
             .applies = prunesByComplexity}),
        declare(&Options::thresholds, {.name = "thresholds",
                                       .label = "Thresholds",
                                       .help = "Where a threshold lies in the gap between two training values.",
                                       .choices = {{"shortest", "Shortest number"},
                                                   {"midpoint", "Midpoint"},
                                                   {"value", "A training value"},
                                                   {"floored", "Midpoint, floored for whole numbers"}},
                                       .advanced = true}),
        declare(
            &Options::search,
            {.name = "search",
             .label = "Choose each test",
             .help = "By its own score, by the best few levels that it heads, or by trying every tree of a tiny table.",
             .choices = {{"greedy", "By its own score"},
                         {"lookahead", "By looking ahead"},
                         {"cls", "By costs, looking ahead (CLS)"},
                         {"smallest", "For the smallest tree"}},
             .advanced = true}),
        declare(&Options::lookahead,
                {.name = "lookahead",
                 .label = "Levels ahead",
                 .help = "The depth of the trees that are tried at each node. Each level takes many times as long.",
                 .least = 1,
                 .greatest = 4,
                 .advanced = true,
                 .applies =
                     [](const Options& options) {
                         return options.search == Search::Lookahead || options.search == Search::Cls;
                     }}),
        declare(&Options::joining, {.name = "join",
                                    .label = "Join attributes",
                                    .help = "Whether one test may read several attributes: as a weighted sum of "
                                            "numbers, or as conditions that must all hold.",
                                    .choices = {{"none", "No"},
                                                {"cart-lc", "In sums (CART-LC)"},
                                                {"oc1", "In sums (OC1)"},
                                                {"conjunctions", "In conjunctions (Breiman)"},
                                                {"fringe", "In features (FRINGE)"},
                                                {"symmetric-fringe", "In features, from all leaves"}},
                                    .advanced = true}),
        declare(&Options::starts, {.name = "starts",
                                   .label = "Starts of the search",
                                   .help = "For OC1: how many times the search for a sum begins afresh.",
                                   .least = 1,
                                   .greatest = 1000,
                                   .advanced = true,
                                   .applies = [](const Options& options) { return options.joining == Joining::Oc1; }}),
        declare(&Options::partShare,
                {.name = "part-share",
                 .label = "Gain needed from a part",
                 .help = "For sums and conjunctions: the share of a test's gain that each of its parts must bring.",
                 .greatest = 1,
                 .advanced = true,
                 .applies = [](const Options& of) { return of.joining != Joining::None && !usesFringe(of); }}),
        declare(&Options::softThresholds,
                {.name = "soft-thresholds",
                 .label = "Soft thresholds",
                 .help = "In prediction, a case near a threshold goes partly down each branch, as in C5.0.",
                 .advanced = true}),
        declare(&Options::minSplit, {.name = "min-split",
                                     .label = "Fewest cases to split",
                                     .help = "A node with fewer cases stays a leaf.",
                                     .greatest = 1e9,
                                     .advanced = true}),
        declare(&Options::minGain, {.name = "min-gain",
                                    .label = "Least gain",
                                    .help = "A node stays a leaf if its best test gains less for each case.",
                                    .greatest = 10,
                                    .advanced = true,
                                    .applies = stopsByGain}),
        declare(&Options::minGainShare,
                {.name = "min-gain-share",
                 .label = "Least share gained",
                 .help = "A node stays a leaf if its best test removes less than this share of its impurity.",
                 .greatest = 1,
                 .advanced = true,
                 .applies = stopsByGain}),
        declare(&Options::stopLevel,
                {.name = "stop-level",
                 .label = "Significance needed",
                 .help = "A test must pass chi-square at this level, such as 0.99; 0 asks nothing.",
                 .greatest = 0.999999,
                 .advanced = true,
                 .applies = isGreedy}),
        declare(&Options::winnow, {.name = "winnow",
                                   .label = "Winnow attributes",
                                   .help = "First leave out the attributes that do not help a trial tree, as C5.0 can.",
                                   .advanced = true}),
        declare(&Options::windowing,
                {.name = "windowing",
                 .label = "Grow from a window",
                 .help = "Grow from some cases, add those that the tree gets wrong, and repeat, as ID3 did.",
                 .advanced = true}),
        declare(&Options::typicalOnly,
                {.name = "typical-only",
                 .label = "Grow from typical cases",
                 .help = "Choose the tests from only the cases that naive Bayes gets right, as ASSISTANT can.",
                 .advanced = true}),
        declare(&Options::smoothing,
                {.name = "probabilities",
                 .label = "Probabilities",
                 .help = "How a leaf's class probabilities are estimated. It changes no predicted class.",
                 .choices = {{"plain", "Its own shares"},
                             {"laplace", "Laplace's correction"},
                             {"smoothed", "Smoothed along its path"}},
                 .advanced = true,
                 .applies = std::not_fn(makesEnsemble)}),
        declare(&Options::nullLeaves,
                {.name = "null-leaves",
                 .label = "Refuse unseen paths",
                 .help = "Give no answer for a case that goes a way that no training case went, as ID3 did.",
                 .advanced = true,
                 .applies = [](const Options& options) { return !makesEnsemble(options) && !makesRules(options); }}),
        declare(&Options::mixPartial,
                {.name = "mix-partial",
                 .label = "Mix partial values",
                 .help = "In a prediction, a value such as a|b mixes the answers for a and b. If not, it counts as "
                         "unknown, as it must in an exported program.",
                 .advanced = true}),
        declare(&Options::discretise, {.name = "discretise",
                                       .label = "Put numbers into ranges",
                                       .help = "Learn break points before growing, and test numbers only at those.",
                                       .choices = {{"none", "No"},
                                                   {"mdl", "Where classes change (MDL)"},
                                                   {"quantiles", "With equal numbers of cases"}},
                                       .advanced = true}),
        declare(&Options::ranges,
                {.name = "ranges",
                 .label = "Ranges",
                 .help = "For quantiles: how many ranges each attribute gets.",
                 .least = 2,
                 .greatest = 1000,
                 .advanced = true,
                 .applies = [](const Options& options) { return options.discretise == Discretising::Quantiles; }}),
        declare(&Options::classShare, {.name = "class-share",
                                       .label = "Share for a specific class",
                                       .help = "With a hierarchy of classes: a leaf names the most specific class that "
                                               "has more than this share of its cases.",
                                       .greatest = 1,
                                       .advanced = true}),
        declare(&Options::zeroGain, {.name = "zero-gain",
                                     .label = "Split without gain",
                                     .help = "Split an impure node even if no single test improves it.",
                                     .advanced = true}),
        declare(&Options::c45Guards,
                {.name = "c45-guards",
                 .label = "C4.5's guards",
                 .help = "Charge for thresholds, distrust many-valued attributes, and drop splits that save no error.",
                 .advanced = true}),
        declare(&Options::asRules, {.name = "rules",
                                    .label = "Simplify into rules",
                                    .help = "Make a short list of rules from the tree, and let the rules predict."}),
        declare(
            &Options::ruleSearch,
            {.name = "rule-search",
             .label = "Choose rules",
             .help =
                 "For rules: whether each class gets its rules alone, as in C4.5rules, or the list is judged whole.",
             .choices = {{"c45", "Class by class (C4.5)"}, {"list", "As one list"}},
             .applies = makesRules}),
        declare(&Options::ruleTrees, {.name = "rule-trees",
                                      .label = "Trees that offer rules",
                                      .help = "For rules: each tree after the first grows from a part of the data.",
                                      .least = 1,
                                      .greatest = 100,
                                      .advanced = true,
                                      .applies = makesRules}),
        declare(&Options::ruleCost,
                {.name = "rule-cost",
                 .label = "Cost of a rule",
                 .help = "For rules: what their length counts against mistakes. The higher, the fewer.",
                 .greatest = 100,
                 .applies = makesRules}),
        declare(
            &Options::ensemble,
            {.name = "ensemble",
             .label = "Combine trees",
             .help =
                 "Grow several trees that vote: each from a random sample, or each with an eye to the mistakes so far.",
             .choices = {{"none", "No"}, {"bagging", "By bagging"}, {"boosting", "By boosting"}}}),
        declare(&Options::trees, {.name = "trees",
                                  .label = "Trees",
                                  .help = "For an ensemble: how many trees vote. AdaBoost may stop sooner.",
                                  .least = 1,
                                  .greatest = 1000,
                                  .applies = makesEnsemble}),
        declare(
            &Options::boosting,
            {.name = "boosting",
             .label = "Boost by",
             .help = "For boosting: how cases are reweighted. AdaBoost.M1 needs trees that are right half of the time.",
             .choices = {{"m1", "AdaBoost.M1"}, {"samme", "SAMME"}, {"arcing", "Arcing, with equal votes"}},
             .applies = [](const Options& options) { return options.ensemble == Combining::Boosting; }}),
        declare(&Options::attributeShare,
                {.name = "attribute-share",
                 .label = "Share of attributes tried",
                 .help = "For an ensemble: each node chooses among this share of the attributes, drawn at random.",
                 .least = 0.001,
                 .greatest = 1,
                 .applies = makesEnsemble}),
        declare(&Options::sharedVotes,
                {.name = "shared-votes",
                 .label = "Vote by confidence",
                 .help = "For an ensemble: a tree shares its vote among the classes by how sure its leaf is.",
                 .advanced = true,
                 .applies = makesEnsemble}),
        declare(&Options::seed,
                {.name = "seed",
                 .label = "Seed",
                 .help = "Decides which cases fall in which fold, and what an ensemble draws at random.",
                 .greatest = 2e9,
                 .advanced = true}),
    };
}

}  // namespace

std::span<const OptionInfo> optionInfos() {
    static const std::vector<OptionInfo> kAll = declareAll();
    return kAll;
}

}  // namespace coppice
