#include "core/teach/reasons.h"

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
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
        return say("No test passes chi-square at {}%.", countText(100 * options.stopLevel));
    if (std::ranges::none_of(tests, [](const Weighed& test) { return test.gain > 1e-6; }))
        return words("No test gains anything: each leaves the classes as mixed as they were.");
    if (options.criterion == Criterion::GainRatio && !weighing.averageGain)
        return words("Only attributes with very many values offer a test, and C4.5 does not trust those alone.");
    return words("The best test gains less than the settings ask for.");
}

std::string passedOverRemark(const Classroom& room, const Visit& visit) {
    const Weighed& best = *std::ranges::max_element(visit.weighing.tests, {}, &Weighed::score);
    if (areTied(best, visit.weighing.tests[*visit.winner]) || disqualification(best).empty()) return {};
    const std::string name = room.testName(best.split);
    return ' ' + (best.isSignificant ? say("{} scores more, but its gain is below the average.", name)
                                     : say("{} scores more, but it fails the chi-square test.", name));
}

}  // namespace

std::string whyItStops(const Classroom& room, const Visit& visit) {
    const Options& options = room.options();
    const std::string cases = amount(visit.cases.totalWeight(), "case");
    switch (visit.stop) {
    case Visit::Stop::Empty:
        return words("No case comes this way, so the leaf takes its parent's class.");
    case Visit::Stop::Pure:
        return say("It holds {}, of one class, so there is nothing to separate.", cases);
    case Visit::Stop::TooDeep:
        return say("The settings allow no more than {} on a path.", amount(options.maxDepth, "test"));
    case Visit::Stop::TooFew:
        return say("It holds {}, and the settings ask for {} before a node is split.", cases,
                   countText(std::max(2 * options.minLeaf, options.minSplit)));
    case Visit::Stop::NoTest:
        return options.c45Guards ? say("No attribute offers a test with at least {} in each of two branches and, for a "
                                       "threshold, a gain above its charge.",
                                       amount(options.minLeaf, "case"))
                                 : say("No attribute offers a test with at least {} in each of two branches.",
                                       amount(options.minLeaf, "case"));
    case Visit::Stop::NoneGood:
        return whyNoneWins(options, visit.weighing);
    case Visit::Stop::No:
        break;
    }
    return {};
}

std::string searchRemark(const Classroom& room, const Split& split) {
    const Attribute& attribute = room.schema()[split.attribute()];
    if (attribute.isNumber()) return words("Of the thresholds that the settings allow, this is the best.");
    if (attribute.isSet()) return words("Of the items to ask about, this is the best.");
    const auto* groups = std::get_if<GroupTest>(&split.test);
    const bool isGrouped = groups != nullptr ? std::ssize(groups->values) > split.outcomeCount()
                                             : std::ssize(attribute.values) > split.outcomeCount();
    return isGrouped ? words("This is the best grouping of its values that the grower finds.") : "";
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
    const std::string_view score = scoreName(room.options());
    std::string text = weighing.averageGain
                           ? say("{} has the greatest {} of the tests with at least the average gain, {}.", name, score,
                                 figure(*weighing.averageGain))
                           : say("{} has the greatest {}.", name, score);
    if (visit.testsWeighed == 1) text = say("{} is the only test on offer.", name);
    if (!tied.empty()) text += ' ' + say("It ties with {}; the first column wins a tie.", joined(tied, ", "));
    if (winner.gain < 1e-9) text += ' ' + say("It gains nothing, but the settings split anyway: a later test may.");
    return text + passedOverRemark(room, visit);
}

std::string guessRemark(const Classroom& room, const Visit& visit) {
    const auto guess = room.choices.guesses.find(visit.path);
    if (guess == room.choices.guesses.end()) return {};
    const auto& tests = visit.weighing.tests;
    const auto test =
        std::ranges::find(tests, guess->second, [](const Weighed& each) { return each.split.attribute(); });
    if (test == tests.end()) return {};
    const char* outcome = words("Choose it to see the tree that follows.");
    if (visit.winner && areTied(*test, tests[*visit.winner])) outcome = words("It scores just as well.");
    if (visit.winner == test - tests.begin()) outcome = words("That is right!");
    return say("The class guessed {}.", room.nameOf(guess->second)) + ' ' + outcome;
}

std::string_view disqualification(const Weighed& test) {
    if (!test.isSignificant) return words("not significant");
    if (!test.reachesAverage) return words("low gain");
    return test.gainsEnough ? "" : words("too little");
}

std::string unknownRemark(const Classroom& room, const Split& split, const Cases& cases) {
    const double unknown = Split{split.test, split.outcomeCount()}.divide(room.table, cases).back().totalWeight();
    if (unknown <= 0) return {};
    const Missing missing = room.options().missing;
    std::string fate = words("Such a case is divided among the branches, in the shares of the known ones.");
    if (split.unknownBranch != kEveryBranch)
        fate = say("Such a case takes the branch “{}”.", room.branchName(split, split.unknownBranch));
    if (missing == Missing::RandomBranch) fate = words("In training, such a case is drawn a branch at random.");
    if (missing == Missing::BayesFill) fate = words("In training, such a case goes where most of its class went.");
    if (missing == Missing::Quinlan86) fate = words("In training, such a case is dropped.");
    return ' ' + say("{} is unknown for {}.", room.nameOf(split.attribute()), amount(unknown, "case")) + ' ' + fate;
}

}  // namespace coppice::teach
