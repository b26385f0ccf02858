#include "core/teach/reasons.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/data/value_text.h"
#include "core/teach/formulas.h"
#include "core/teach/scoring.h"

namespace coppice::teach {
namespace {

bool areTied(const Weighed& one, const Weighed& other) {
    return std::abs(one.score - other.score) < 1e-9;
}

std::string whyNoneWins(const Options& options, const Weighing& weighing) {
    const auto& tests = weighing.tests;
    if (std::ranges::none_of(tests, &Weighed::isSignificant))
        return fmt::format("No test passes chi-square at {}%.", countText(100 * options.stopLevel));
    if (std::ranges::none_of(tests, [](const Weighed& test) { return test.gain > 1e-6; }))
        return "No test gains anything: each leaves the classes as mixed as they were.";
    if (options.criterion == Criterion::GainRatio && !weighing.averageGain)
        return "Only attributes with very many values offer a test, and C4.5 does not trust those alone.";
    return "The best test gains less than the settings ask for.";
}

std::string passedOverRemark(const Classroom& room, const Visit& visit) {
    const Weighed& best = *std::ranges::max_element(visit.weighing.tests, {}, &Weighed::score);
    if (areTied(best, visit.weighing.tests[*visit.winner]) || disqualification(best).empty()) return {};
    return fmt::format(" {} scores more, but {}.", room.testName(best.split),
                       best.isSignificant ? "its gain is below the average" : "it fails the chi-square test");
}

}  // namespace

std::string whyItStops(const Classroom& room, const Visit& visit) {
    const Options& options = room.options();
    const std::string cases = amount(visit.cases.totalWeight(), "case");
    switch (visit.stop) {
    case Visit::Stop::Empty:
        return "No case comes this way, so the leaf takes its parent's class.";
    case Visit::Stop::Pure:
        return fmt::format("It holds {}, of one class, so there is nothing to separate.", cases);
    case Visit::Stop::TooDeep:
        return fmt::format("The settings allow no more than {} on a path.", amount(options.maxDepth, "test"));
    case Visit::Stop::TooFew:
        return fmt::format("It holds {}, and the settings ask for {} before a node is split.", cases,
                           countText(std::max(2 * options.minLeaf, options.minSplit)));
    case Visit::Stop::NoTest:
        return fmt::format("No attribute offers a test with at least {} in each of two branches{}.",
                           amount(options.minLeaf, "case"),
                           options.c45Guards ? " and, for a threshold, a gain above its charge" : "");
    case Visit::Stop::NoneGood:
        return whyNoneWins(options, visit.weighing);
    case Visit::Stop::No:
        break;
    }
    return {};
}

std::string searchRemark(const Classroom& room, const Split& split) {
    const Attribute& attribute = room.schema()[split.attribute()];
    if (attribute.isNumber()) return "Of the thresholds that the settings allow, this is the best.";
    if (attribute.isSet()) return "Of the items to ask about, this is the best.";
    const auto* groups = std::get_if<GroupTest>(&split.test);
    const bool isGrouped = groups != nullptr ? std::ssize(groups->values) > split.outcomeCount()
                                             : std::ssize(attribute.values) > split.outcomeCount();
    return isGrouped ? "This is the best grouping of its values that the grower finds." : "";
}

std::string whyItWins(const Classroom& room, const Visit& visit) {
    const Weighing& weighing = visit.weighing;
    if (!visit.winner) return whyNoneWins(room.options(), weighing);
    const Weighed& winner = weighing.tests[*visit.winner];
    const std::string name = room.testName(winner.split);
    std::vector<std::string> tied;
    for (const Weighed& test : weighing.tests) {
        if (&test != &winner && areTied(test, winner) && disqualification(test).empty())
            tied.push_back(room.testName(test.split));
    }
    std::string text = fmt::format("{} has the greatest {}", name, scoreName(room.options()));
    if (weighing.averageGain)
        text += fmt::format(" of the tests with at least the average gain, {}", figure(*weighing.averageGain));
    text = visit.testsWeighed == 1 ? fmt::format("{} is the only test on offer.", name) : text + ".";
    if (!tied.empty()) text += fmt::format(" It ties with {}; the first column wins a tie.", joined(tied, ", "));
    if (winner.gain < 1e-9) text += " It gains nothing, but the settings split anyway: a later test may.";
    return text + passedOverRemark(room, visit);
}

std::string guessRemark(const Classroom& room, const Visit& visit) {
    const auto guess = room.choices.guesses.find(visit.path);
    if (guess == room.choices.guesses.end()) return {};
    const auto& tests = visit.weighing.tests;
    const auto test =
        std::ranges::find(tests, guess->second, [](const Weighed& each) { return each.split.attribute(); });
    if (test == tests.end()) return {};
    std::string_view outcome = "Choose it to see the tree that follows.";
    if (visit.winner && areTied(*test, tests[*visit.winner])) outcome = "It scores just as well.";
    if (visit.winner == test - tests.begin()) outcome = "That is right!";
    return fmt::format("The class guessed {}. {}", room.nameOf(guess->second), outcome);
}

std::string_view disqualification(const Weighed& test) {
    if (!test.isSignificant) return "not significant";
    if (!test.reachesAverage) return "low gain";
    return test.gainsEnough ? "" : "too little";
}

std::string unknownRemark(const Classroom& room, const Split& split, const Cases& cases) {
    const double unknown = Split{split.test, split.outcomeCount()}.divide(room.table, cases).back().totalWeight();
    if (unknown <= 0) return {};
    const Missing missing = room.options().missing;
    std::string fate = "Such a case is divided among the branches, in the shares of the known ones";
    if (split.unknownBranch != kEveryBranch)
        fate = fmt::format("Such a case takes the branch “{}”", room.branchName(split, split.unknownBranch));
    if (missing == Missing::RandomBranch) fate = "In training, such a case is drawn a branch at random";
    if (missing == Missing::BayesFill) fate = "In training, such a case goes where most of its class went";
    if (missing == Missing::Quinlan86) fate = "In training, such a case is dropped";
    return fmt::format(" {} is unknown for {}. {}.", room.nameOf(split.attribute()), amount(unknown, "case"), fate);
}

}  // namespace coppice::teach
