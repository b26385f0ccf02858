#include <gmock/gmock.h>

#include "core/evaluate/cross_validation.h"
#include "core/learn/presets.h"
#include "core/model/predict.h"
#include "core/read/read.h"
#include "tests/support/files.h"
#include "tests/support/worked.h"

// The figures that the literature works out by hand, and those that Weka 3.6.14's J48 prints.
namespace coppice {
namespace {

using test::creditCard;
using test::learnFromAll;
using test::outlineOf;
using test::sampleTable;
using test::weatherWithOneUnknown;
using testing::DoubleNear;
using testing::Pointwise;

constexpr const char* kWeatherTree =
    "Outlook(sunny: Humidity(high: N 3, normal: P 2), overcast: P 4, rain: Windy(false: P 3, true: N 2))";

Options preset(std::string_view name) {
    return presetNamed(name).options;
}

// The score of each input, in the order of the columns.
std::vector<double> scores(const Table& table, Criterion criterion, Missing missing = Missing::Learned) {
    Options options = preset("id3");
    options.criterion = criterion;
    options.missing = missing;
    std::vector<double> found(table.schema().size() - 1);
    for (const Candidate& each : rankSplits(table, labelledCases(table), {options}))
        found[each.split.attribute()] = each.score;
    return found;
}

Table creditCard() {
    return creditCard(Role::Ignored, Role::Ignored);
}

std::string rootTest(const Table& table, const Options& options) {
    return table.schema()[learnFromAll(table, options).tree()[kRoot].split->attribute()].name;
}

double leaveOneOutCorrect(const Table& table, const Options& options) {
    const Confusion confusion =
        crossValidate(table, labelledCases(table), static_cast<int>(table.rowCount()), {options}).confusion;
    return confusion.total() - confusion.errors();
}

TEST(Criteria, MatchTheWeatherTable) {
    const Table weather = sampleTable("weather");
    EXPECT_THAT(scores(weather, Criterion::Gain), Pointwise(DoubleNear(5e-5), {0.2467, 0.0292, 0.1518, 0.0481}));
    EXPECT_THAT(scores(weather, Criterion::GainRatio), Pointwise(DoubleNear(5e-5), {0.1564, 0.0188, 0.1518, 0.0488}));
    EXPECT_THAT(scores(weather, Criterion::Gini), Pointwise(DoubleNear(5e-5), {0.1163, 0.0187, 0.0918, 0.0306}));
}

TEST(Criteria, MatchTheCreditCardCases) {
    const Table table = creditCard(Role::Input, Role::Ignored);
    const auto gains = scores(table, Criterion::Gain);
    const auto ratios = scores(table, Criterion::GainRatio);
    EXPECT_NEAR(gains[4], 0.1919, 5e-5);
    EXPECT_NEAR(ratios[4], 0.1254, 5e-5);
    EXPECT_NEAR(gains[0], 0.9183, 5e-5);
    EXPECT_NEAR(ratios[0], 0.2350, 5e-5);
    EXPECT_NEAR(ratios[5], 0.3190, 5e-5);
}

TEST(Criteria, ScaleGainByTheKnownShare) {
    EXPECT_NEAR(scores(weatherWithOneUnknown(), Criterion::Gain, Missing::Fractional)[0], 0.1990, 5e-5);
    EXPECT_NEAR(scores(weatherWithOneUnknown(), Criterion::GainRatio, Missing::Fractional)[0], 0.1100, 5e-5);
}

TEST(Criteria, GainRatioDoesNotStopAnIdentifierButAMinimumLeafDoes) {
    Options options = preset("id3");
    options.criterion = Criterion::GainRatio;
    EXPECT_EQ(rootTest(creditCard(Role::Input, Role::Ignored), options), "Name");
    EXPECT_THAT(outlineOf(learnFromAll(creditCard(), options)), testing::StartsWith("Income(<=52000:"));
    options.minLeaf = 2;
    EXPECT_NE(rootTest(creditCard(Role::Input, Role::Ignored), options), "Name");
}

TEST(Id3, GrowsTheWeatherAndCreditTrees) {
    EXPECT_EQ(outlineOf(learnFromAll(sampleTable("weather"), preset("id3"))), kWeatherTree);
    EXPECT_EQ(outlineOf(learnFromAll(creditCard(), preset("id3"))),
              "Status(Student: Age(<=20.5: Dont 2, else: GPA(<=3: Dont 2, else: Invite 3)), "
              "Employee: Income(<=30500: Dont 2, else: Invite 2), Unemployed: Dont 4)");
    EXPECT_EQ(leaveOneOutCorrect(sampleTable("weather"), preset("id3")), 11);
}

TEST(Automatic, SolvesXorThoughNoTestGainsAtTheRoot) {
    const Table table = sampleTable("xor");
    EXPECT_TRUE(std::ranges::equal(predictLabels(learnFromAll(table, preset("auto")), table), table.classes()));
}

TEST(Id3, SplitsWithoutGainUntilXorIsSolved) {
    const Table table = sampleTable("xor");
    EXPECT_EQ(score(learnFromAll(table, preset("id3")), table, labelledCases(table)).errors(), 0);
}

TEST(C45, GrowsTheWeatherTree) {
    EXPECT_EQ(outlineOf(learnFromAll(sampleTable("weather"), preset("c45"))), kWeatherTree);
    EXPECT_EQ(leaveOneOutCorrect(sampleTable("weather"), preset("c45")), 7);
}

TEST(C45, GrowsTheCreditTreeWithOrWithoutIdentifiers) {
    for (const Role role : {Role::Input, Role::Ignored}) {
        EXPECT_EQ(outlineOf(learnFromAll(creditCard(role, role), preset("c45"))),
                  "Status(Student: Age(<=20: Dont 2, else: GPA(<=2.9: Dont 2, else: Invite 3)), "
                  "Employee: Income(<=29000: Dont 2, else: Invite 2), Unemployed: Dont 4)");
    }
}

TEST(C45, PrunesASplitOnAnIdentifierToOneLeaf) {
    Options options = preset("c45");
    options.minLeaf = 1;
    EXPECT_EQ(outlineOf(learnFromAll(creditCard(Role::Input, Role::Input), options)), "Dont 15/5");
    options.prune = Pruning::None;
    EXPECT_EQ(rootTest(creditCard(Role::Input, Role::Input), options), "Name");
}

TEST(C45, UsesShapeAloneAndGivesUpOnXor) {
    const Table shapes = sampleTable("shapes");
    const Model model = learnFromAll(shapes, preset("c45"));
    EXPECT_EQ(model.attributesUsed(), std::vector{0});
    EXPECT_EQ(score(model, shapes, labelledCases(shapes)).errors(), 9);
    EXPECT_EQ(learnFromAll(sampleTable("xor"), preset("c45")).tree().size(), 1);
}

TEST(C45, DividesACaseWithAnUnknownValue) {
    const Table table = weatherWithOneUnknown();
    Options options = preset("c45");
    EXPECT_EQ(outlineOf(learnFromAll(table, options)), "P 14/5");
    options.prune = Pruning::None;
    const Model model = learnFromAll(table, options);
    EXPECT_EQ(outlineOf(model),
              "Humidity(high: Outlook(sunny: N 3.5/0.5, overcast: P 1.17, rain: P 2.33/1), normal: P 7/1)");
    // Mixing the three leaves by their shares gives back the counts of their parent.
    EXPECT_THAT(predict(model, table, 11).probabilities, Pointwise(DoubleNear(1e-12), {4.0 / 7, 3.0 / 7}));
}

TEST(C45, GrowsTreesOfTheSizeThatJ48Does) {
    const std::vector<std::tuple<const char*, int, int>> leavesAndNodes{
        {"breast-cancer", 4, 6}, {"contact-lenses", 4, 7}, {"credit-g", 103, 140}, {"diabetes", 20, 39},
        {"ionosphere", 18, 35},  {"iris", 5, 9},           {"labor", 3, 5},        {"segment-challenge", 34, 67},
        {"soybean", 61, 93},     {"vote", 6, 11}};
    for (const auto& [name, leaves, nodes] : leavesAndNodes) {
        const Tree tree = learnFromAll(readTable(test::wekaExample(name)).table, preset("c45")).tree();
        EXPECT_EQ(std::pair(tree.leafCount(), tree.size()), std::pair(leaves, nodes)) << name;
    }
}

}  // namespace
}  // namespace coppice
