#include "core/teach/lessons.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/folds.h"
#include "core/learn/presets.h"
#include "core/learn/watching.h"
#include "core/teach/topics.h"

namespace coppice::teach {
namespace {

constexpr int kMostRounds = 50;

Suggestion suggested(std::string_view name) {
    const Preset& preset = presetNamed(name);
    return {std::string(preset.label), std::string(preset.name), preset.options};
}

Suggestion id3PrunedBy(Pruning pruning, std::string label) {
    Suggestion suggestion = suggested("id3");
    suggestion.label = std::move(label);
    suggestion.options.prune = pruning;
    return suggestion;
}

Suggestion boostedStumps() {
    Suggestion suggestion = suggested("id3");
    suggestion.label = words("AdaBoost on stumps");
    suggestion.options.maxDepth = 1;
    suggestion.options.ensemble = Combining::Boosting;
    suggestion.options.boosting = Boosting::Samme;
    return suggestion;
}

std::vector<Suggestion> suggestionsFor(Topic topic) {
    if (topic == Topic::Boosting) return {boostedStumps(), suggested("boosting")};
    if (topic != Topic::Pruning) return {suggested("id3"), suggested("c45"), suggested("cart")};
    return {suggested("c45"), suggested("c50"), suggested("cart"),
            id3PrunedBy(Pruning::ReducedError, words("Reduced error")),
            id3PrunedBy(Pruning::ChiSquare, words("Chi-square"))};
}

std::string_view obstacleIn(const Schema& schema) {
    if (schema.predictsNumber())
        return words("The lessons are about classes. Choose a column of categories to predict.");
    if (schema[schema.target()].hasHierarchy()) return words("The lessons need classes that have no hierarchy.");
    return schema.inputs().empty() ? words("There is no attribute to test.") : "";
}

// Why growth is not one choice at a time, by figures that can be worked out at the node.
std::string_view obstacleToReplay(const Options& options) {
    if (usesFringe(options)) return words("FRINGE grows the tree again and again, with features of its own making");
    if (options.joining != Joining::None) return words("they search for tests on several attributes at once");
    if (options.search != Search::Greedy) return words("they judge a test by searching the trees below it");
    if (options.typicalOnly) return words("they first leave out the cases that are not typical");
    if (options.missing == Missing::Surrogates) return words("they back each test with surrogates");
    const bool fills = options.missing == Missing::CommonValue || options.missing == Missing::TreeFill;
    return fills ? words("they fill in unknown values before growth starts") : "";
}

std::string obstacleTo(Topic topic, const Options& options) {
    if (topic == Topic::Boosting) return {};
    std::string_view reason = topic == Topic::Growth ? obstacleToReplay(options) : "";
    if (topic == Topic::Growth && options.windowing)
        reason = words("they grow from a window, which has a lesson of its own");
    if (topic == Topic::Unknown && options.missing == Missing::Surrogates)
        reason = words("surrogates send a case one way");
    if (options.winnow) reason = words("they first winnow the attributes");
    if (options.asRules) reason = words("they make a rule set from several trees");
    if (options.ensemble != Combining::None) reason = words("they grow many trees that vote");
    return reason.empty() ? "" : say("These settings cannot be replayed in this lesson: {}.", reason);
}

// Gives the settings what the lesson is about, if they lack it. Returns a sentence that says so.
std::string adapt(Topic topic, Options& options) {
    if (topic == Topic::Pruning && options.prune == Pruning::None) {
        options.prune = Pruning::ErrorBased;
        return ' ' + say("The settings do not prune, so this lesson prunes their tree as C4.5 would.");
    }
    if (topic == Topic::Boosting && options.ensemble != Combining::Boosting) {
        options = boostedStumps().options;
        return ' ' + say("The settings do not boost, so this lesson uses AdaBoost on trees of one test.");
    }
    if (topic == Topic::Boosting && options.trees > kMostRounds) {
        options.trees = kMostRounds;
        return ' ' + say("The lesson stops after {} trees.", kMostRounds);
    }
    if (topic == Topic::Unknown && !dividesUnknown(options)) {
        options.missing = Missing::Fractional;
        return ' ' + say("The settings send such a case down one branch, so this lesson divides it as C4.5 would.");
    }
    return {};
}

Lesson lessonOn(Topic topic, const Room& room, const Job& job) {
    switch (topic) {
    case Topic::Growth:
        return growthLesson(room, job);
    case Topic::Pruning:
        return pruningLesson(room, job);
    case Topic::Window:
        return windowLesson(room, job);
    case Topic::Boosting:
        return boostingLesson(room, job);
    case Topic::Unknown:
        return unknownLesson(room, job);
    }
    return {};
}

Lesson attempted(Topic topic, const Table& table, const Cases& cases, Options options, const Choices& choices,
                 const Job& job) {
    validate(options);
    if (const std::string obstacle = obstacleTo(topic, options); !obstacle.empty()) throw Error(obstacle);
    std::string remark = adapt(topic, options);
    Cases used = atMost(table, cases, kMostCases, options.seed);
    if (used.size() < cases.size())
        remark += ' ' + say("The lesson takes a sample of {} of the {} cases.", used.size(), cases.size());
    const auto room = std::make_shared<const Classroom>(table, std::move(used), settledFor(table, {options}), choices,
                                                        std::move(remark));
    Lesson lesson = lessonOn(topic, room, job);
    lesson.classes = table.schema().classes();
    return lesson;
}

}  // namespace

Lesson makeLesson(Topic topic, const Table& table, const Cases& cases, const Options& options, const Choices& choices,
                  const Job& job) {
    Lesson lesson;
    lesson.obstacle =
        cases.empty() ? words("There are no cases with a class to learn from.") : obstacleIn(table.schema());
    if (!lesson.obstacle.empty()) return lesson;
    try {
        lesson = attempted(topic, table, cases, options, choices, job);
    } catch (const Error& error) {
        lesson.obstacle = error.what();
    }
    lesson.suggestions = suggestionsFor(topic);
    std::erase_if(lesson.suggestions, [&](const Suggestion& each) { return each.options == options; });
    return lesson;
}

}  // namespace coppice::teach
