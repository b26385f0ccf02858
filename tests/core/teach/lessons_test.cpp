#include "core/teach/lessons.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/learn/presets.h"
#include "core/prune/error_based.h"
#include "core/read/read.h"
#include "tests/support/files.h"
#include "tests/support/random_table.h"
#include "tests/support/worked.h"

namespace coppice::teach {
namespace {

using testing::HasSubstr;
using testing::Not;

Options preset(std::string_view name) {
    return presetNamed(name).options;
}

Options adjusted(std::string_view name, const std::map<std::string, std::string>& changes) {
    Options options = preset(name);
    for (const auto& [option, value] : changes) optionNamed(option).set(options, value);
    return options;
}

Lesson lessonOf(Topic topic, const Table& table, const Options& options, const Choices& choices = {}) {
    return makeLesson(topic, table, labelledCases(table), options, choices);
}

// With a line for each formula and each line of the figures.
std::string textOf(const Slide& slide) {
    std::string text = slide.title + '\n' + slide.text + '\n' + slide.conclusion + '\n';
    for (const Formula& formula : slide.formulas)
        text.append(formula.name).append(" = ").append(formula.working).append(" = ").append(formula.result) += '\n';
    for (const Sheet::Line& line : slide.figures.lines) {
        for (const Cell& cell : line.cells) text.append(cell.text) += '|';
        text += '\n';
    }
    for (std::size_t at = 0; (at = text.find("\u00a0", at)) != std::string::npos;) text.replace(at, 2, " ");
    return text;
}

std::string textOf(const Lesson& lesson) {
    std::string text;
    for (const auto& make : lesson.slides) text += textOf(make());
    return text;
}

Slide titled(const Lesson& lesson, std::string_view title) {
    for (const auto& make : lesson.slides) {
        if (Slide slide = make(); slide.title.find(title) != std::string::npos) return slide;
    }
    throw std::runtime_error("No slide is titled " + std::string(title));
}

void expectAll(const std::string& text, std::initializer_list<const char*> parts) {
    for (const char* part : parts) EXPECT_THAT(text, HasSubstr(part));
}

void expectSameTree(const Tree& actual, const Tree& expected) {
    ASSERT_EQ(actual.size(), expected.size());
    for (int place = 0; place < actual.size(); ++place) {
        ASSERT_EQ(actual[place].childCount, expected[place].childCount);
        EXPECT_NEAR(actual.weight(place), expected.weight(place), 1e-9);
        EXPECT_TRUE(actual[place].isLeaf() || actual[place].split->test == expected[place].split->test);
    }
}

Table mixedTable(std::uint64_t seed, int rows = 60) {
    return test::randomTable(test::everyKind(rows, seed % 2 == 0 ? 0.1 : 0, seed));
}

TEST(GrowthLesson, EndsInTheTreeThatGrowGives) {
    std::vector<Options> settings;
    for (const char* name : {"auto", "id3", "assistant", "gid3", "c45", "c50", "cart"})
        settings.push_back(preset(name));
    for (const Criterion criterion : {Criterion::Twoing, Criterion::ChiSquare})
        settings.emplace_back().criterion = criterion;
    for (const Missing missing : {Missing::RandomBranch, Missing::OwnBranch, Missing::Quinlan86})
        settings.emplace_back().missing = missing;
    settings.emplace_back().discretise = Discretising::Quantiles;
    settings.emplace_back().stopLevel = 0.95;
    settings.emplace_back().minGain = 0.05;
    settings.emplace_back().maxDepth = 2;
    for (std::uint64_t number = 0; number < 2 * settings.size(); ++number) {
        SCOPED_TRACE(number);
        Options options = settings[number / 2];
        options.prune = Pruning::None;
        const Table table = mixedTable(number, 40);
        const Lesson lesson = lessonOf(Topic::Growth, table, options);
        ASSERT_EQ(lesson.obstacle, "");
        expectSameTree(options.c45Guards ? collapsed(*lesson.tree) : *lesson.tree,
                       test::learnFromAll(table, options).tree());
        // Any gap between the working and the split finder's gain would be shown as a charge.
        const std::string text = textOf(lesson);
        EXPECT_TRUE(options.c45Guards || text.find("the charge") == std::string::npos);
        EXPECT_THAT(text, Not(HasSubstr("nan")));
    }
}

TEST(GrowthLesson, WorksOutTheWeather) {
    const Table weather = test::sampleTable("weather");
    expectAll(
        textOf(lessonOf(Topic::Growth, weather, preset("c45"))),
        {"H = −5/14 log₂ 5/14 − 9/14 log₂ 9/14 = 0.9403", "H(sunny) = −3/5 log₂ 3/5 − 2/5 log₂ 2/5 = 0.9710",
         "H after = 5/14 × 0.9710 + 4/14 × 0 + 5/14 × 0.9710 = 0.6935", "Gain = 0.9403 − 0.6935 = 0.2467",
         "Ratio = 0.2467 / 1.5774 = 0.1564", "Temperature|0.0292|1.5567|0.0188|low gain", "Humidity|0.1518|1|0.1518|",
         "Windy|0.0481|0.9852|0.0488|", "Outlook wins", "5 leaves and 0 training errors"});
    Options options = preset("id3");
    options.criterion = Criterion::Gini;
    expectAll(textOf(lessonOf(Topic::Growth, weather, options)), {"|0.1163|", "|0.0187|", "|0.0918|", "|0.0306|"});
    options.criterion = Criterion::ChiSquare;
    expectAll(textOf(titled(lessonOf(Topic::Growth, weather, options), "wins")),
              {"Humidity wins", "Outlook|3.5467|2|0.1698|", "Humidity|2.8000|1|0.0943|"});
    expectAll(textOf(lessonOf(Topic::Growth, test::weatherWithOneUnknown(), preset("c45"))),
              {"Gain = 13/14 × (0.9612 − 0.7469) = 0.1990", "Ratio = 0.1990 / 1.8092 = 0.1100"});
}

TEST(GrowthLesson, SaysWhyATestWinsAndWhyANodeStops) {
    const Table cards = test::sampleTable("credit-card");
    expectAll(textOf(lessonOf(Topic::Growth, cards, preset("id3"))),
              {"0.9183", "|0.1919|", "the first column wins a tie"});
    const Table parity = test::sampleTable("xor");
    EXPECT_THAT(textOf(lessonOf(Topic::Growth, parity, preset("c45"))), HasSubstr("No test gains anything"));
    EXPECT_THAT(textOf(lessonOf(Topic::Growth, parity, preset("id3"))), HasSubstr("split anyway"));
    const Table weather = test::sampleTable("weather");
    EXPECT_THAT(textOf(lessonOf(Topic::Growth, weather, adjusted("id3", {{"max-depth", "1"}}))),
                HasSubstr("no more than 1 test"));
    EXPECT_THAT(textOf(lessonOf(Topic::Growth, weather, adjusted("id3", {{"min-leaf", "3"}}))),
                HasSubstr("It holds 5 cases, and the settings ask for 6"));
}

TEST(GrowthLesson, MovesEveryCaseToAChild) {
    const Slide slide =
        titled(lessonOf(Topic::Growth, test::sampleTable("weather"), preset("id3")), "Split on Outlook");
    std::map<std::string, std::vector<Row>> rows;
    for (const Card& card : slide.picture.cards) {
        for (const Dot& dot : card.dots) rows[card.branch].push_back(dot.row + 1);
    }
    const decltype(rows) expected{
        {"sunny", {1, 2, 8, 9, 11}}, {"overcast", {3, 7, 12, 13}}, {"rain", {6, 14, 4, 5, 10}}};
    EXPECT_EQ(rows, expected);
}

TEST(GrowthLesson, FollowsTheClassesGuessAndChoice) {
    const Table weather = test::sampleTable("weather");
    const Link guess =
        *titled(lessonOf(Topic::Growth, weather, preset("id3")), "Which attribute").figures.lines[1].link;
    const Slide verdict = titled(lessonOf(Topic::Growth, weather, preset("id3"), guess.choices), "wins");
    EXPECT_THAT(verdict.conclusion, HasSubstr("guessed Temperature. Choose it"));

    const Link worst = *verdict.figures.lines.back().link;
    const Lesson lesson = lessonOf(Topic::Growth, weather, preset("id3"), worst.choices);
    EXPECT_EQ(lesson.slides[worst.slide]().title, "Split on Temperature");
    EXPECT_EQ((*lesson.tree)[kRoot].split->attribute(), 1);
    EXPECT_GT(lesson.tree->leafCount(), 5);
    EXPECT_THAT(lesson.slides.back()().conclusion, HasSubstr("Left to itself, the grower makes one with 5 leaves"));
}

TEST(Lessons, OfferOtherSettingsForThoseThatCannotBeReplayed) {
    const Table weather = test::sampleTable("weather");
    for (const char* name : {"fringe", "cls", "oc1", "rules", "bagging"}) {
        const Lesson lesson = lessonOf(Topic::Growth, weather, preset(name));
        EXPECT_THAT(lesson.obstacle, HasSubstr("cannot be replayed"));
        ASSERT_FALSE(lesson.suggestions.empty());
        for (const Suggestion& each : lesson.suggestions)
            EXPECT_GT(lessonOf(Topic::Growth, weather, each.options).size(), 0);
    }
}

TEST(Lessons, GiveSlidesOrAReasonForEveryPreset) {
    for (const Table& table : {mixedTable(2, 24), test::sampleTable("hobbies"), mixedTable(3, 1)}) {
        for (const Preset& each : presets()) {
            for (const Topic topic : {Topic::Growth, Topic::Pruning, Topic::Window, Topic::Boosting, Topic::Unknown}) {
                SCOPED_TRACE(std::string(each.name) + std::to_string(static_cast<int>(topic)));
                const Lesson lesson = lessonOf(topic, table, each.options);
                EXPECT_NE(lesson.obstacle.empty(), lesson.slides.empty());
                EXPECT_THAT(textOf(lesson), Not(HasSubstr("nan")));
            }
        }
    }
}

TEST(Lessons, TakeASampleOfALargeTableAndShowPartOfALargeTree) {
    const Lesson lesson =
        lessonOf(Topic::Growth, test::randomTable({.rows = 6000}), adjusted("cart", {{"max-depth", "6"}}));
    EXPECT_THAT(lesson.slides.front()().text, HasSubstr("of the 6000 cases"));
    EXPECT_NEAR(lesson.tree->weight(kRoot), kMostCases, 2);
    ASSERT_GT(lesson.tree->size(), 40);
    for (int slide = 1; slide + 1 < lesson.size(); slide += 17) {
        const auto cards = lesson.slides[slide]().picture.cards;
        EXPECT_LT(cards.size(), 20);
        EXPECT_EQ(std::ranges::count(cards, Card::Look::Current, &Card::look), 1);
    }
}

TEST(Lessons, RefuseATestWithThousandsOfBranches) {
    const Table table = test::randomTable({.rows = 1000, .nominal = {kMostNodes + 1}});
    Options options = preset("c45");
    options.minLeaf = 1;
    EXPECT_THAT(lessonOf(Topic::Growth, table, options).obstacle, HasSubstr("too many to step through"));
}

TEST(PruningLesson, EndsInTheTreeThatGrowGives) {
    std::vector<Options> settings{preset("c45"), preset("c50"), preset("assistant"), preset("cart"), preset("auto")};
    for (const Pruning pruning : {Pruning::ReducedError, Pruning::ChiSquare}) {
        for (const char* name : {"id3", "c45"}) settings.emplace_back(preset(name)).prune = pruning;
    }
    for (std::uint64_t number = 0; number < 2 * settings.size(); ++number) {
        SCOPED_TRACE(number);
        const Table table = mixedTable(number);
        const Lesson lesson = lessonOf(Topic::Pruning, table, settings[number / 2]);
        ASSERT_EQ(lesson.obstacle, "");
        expectSameTree(*lesson.tree, test::learnFromAll(table, settings[number / 2]).tree());
        EXPECT_THAT(textOf(lesson), Not(HasSubstr("nan")));
    }
}

TEST(PruningLesson, WorksOutTheWeather) {
    const Table weather = test::sampleTable("weather");
    expectAll(textOf(lessonOf(Topic::Pruning, weather, preset("c45"))),
              {"Keep the test on Outlook", "As a leaf = U(14, 5) = 6.7611", "f = (5 + ½) / 14 = 0.3929",
               "14 × (0.3929 + 0.6745²/28"});
    Options options = preset("id3");
    options.prune = Pruning::ChiSquare;
    expectAll(textOf(lessonOf(Topic::Pruning, weather, options)), {"p =  = 0.0253", "Now it has 5 leaves"});
    options.prune = Pruning::CostComplexity;
    expectAll(textOf(lessonOf(Topic::Pruning, weather, options)),
              {"(5 − 0) / (5 − 1) = 1.2500", "α = 1.2500 / 14 cases = 0.0893", "1 leaf in place of 5"});
}

TEST(PruningLesson, ShowsRaisingAndGlobalPruning) {
    const Table table = readTable(test::wekaExample("credit-g")).table;
    const Lesson lesson = lessonOf(Topic::Pruning, table, preset("c50"));
    expectAll(textOf(lesson), {"Raise the test on", "has moved up", "Global pruning"});
    expectSameTree(*lesson.tree, test::learnFromAll(table, preset("c50")).tree());
}

TEST(WindowLesson, EndsInTheTreeThatGrowGives) {
    Options options = preset("id3");
    options.windowing = true;
    const Table shapes = test::sampleTable("shapes");
    const Lesson lesson = lessonOf(Topic::Window, shapes, options);
    expectSameTree(*lesson.tree, test::learnFromAll(shapes, options).tree());
    EXPECT_EQ(lesson.slides.back()().title, "No exceptions are left");
}

TEST(WindowLesson, StartsWithPartOfEvenATinyTable) {
    const Lesson lesson = lessonOf(Topic::Window, test::sampleTable("weather"), preset("id3"));
    const Picture first = lesson.slides.front()().picture;
    EXPECT_EQ(first.cards.front().dots.size(), 5);
    EXPECT_EQ(first.tray.size(), 9);
    EXPECT_THAT(textOf(lesson), HasSubstr("The window grows"));
}

TEST(BoostingLesson, WorksOutTheWeather) {
    const Lesson lesson = lessonOf(Topic::Boosting, test::sampleTable("weather"), preset("id3"));
    expectAll(textOf(lesson.slides[1]()),
              {"Error ε = 4/14 = 0.2857", "ln((1 − 0.2857) / 0.2857) = 0.9163", "1|Outlook|0.2857|0.9163|"});
    expectAll(textOf(lesson.slides[2]()), {"wrong|1|1.7500|0.1250|", "right|1|0.7000|0.0500|", "50% of the weight"});
}

TEST(UnknownLesson, DividesACaseByTheKnownShares) {
    const Table weather = test::sampleTable("weather");
    // The first day is hot, humid and calm: N if it is sunny, and else P.
    const Lesson lesson = lessonOf(Topic::Unknown, weather, preset("c45"));
    expectAll(textOf(lesson), {"sunny = 1 × 5/14 = 0.3571", "overcast = 1 × 4/14 = 0.2857", "N = 0.3571 × 3/3 = 0.3571",
                               "P = 0.2857 × 4/4 + 0.3571 × 3/3 = 0.6429", "The tree says P"});
    const Link shown = *lesson.slides.front()().figures.lines.front().link;
    expectAll(textOf(lessonOf(Topic::Unknown, weather, preset("c45"), shown.choices)),
              {"Outlook is sunny", "The tree says N"});
    EXPECT_EQ(lessonOf(Topic::Unknown, test::weatherWithOneUnknown(), preset("c45")).slides.front()().where, "Case 12");
}

}  // namespace
}  // namespace coppice::teach
