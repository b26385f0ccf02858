#include "app/workbench/start/ready_samples.h"

#include <QCoreApplication>

namespace coppice {
namespace {

// Each tip is carried out in sample_tips_test.cpp.
class Catalogue {
    Q_DECLARE_TR_FUNCTIONS(Catalogue)

public:
    static std::vector<ReadySample> all() {
        return {weather(), creditCard(), identifierTrap(), shapes(), parity(), hobbies(),
                noise(),   slant(),      iris(),           credit(), voting(), soybean()};
    }

private:
    static QString wekaFile(const QString& name) {
        return qEnvironmentVariable("WEKA_EXAMPLES", "/usr/share/doc/weka/examples") + u'/' + name + ".arff";
    }

    static QString afterAlmuallim() { return tr("After Almuallim, Kaneda and Akiba, 2002"); }

    static ReadySample weather() {
        return {
            .name = "weather",
            .title = tr("Weather"),
            .summary = tr("Fourteen mornings, and the tree that ID3 is known by."),
            .credit = tr("J. R. Quinlan, 1986"),
            .tips = {tr("The Node tab ranks the splits for the root. Outlook gains the most, so ID3 tests it first."),
                     tr("Click Temperature there, and press Use this split and Grow below: the same cases need a "
                        "larger tree."),
                     tr("Open Teach to grow ID3's tree a step at a time, with each entropy and gain worked out.")},
            .original = ":/samples/weather.csv",
            .preset = "id3"};
    }

    static ReadySample creditCard() {
        return {.name = "credit-card",
                .title = tr("Credit card"),
                .summary = tr("Whom should a bank invite? Categories and numbers."),
                .credit = afterAlmuallim(),
                .tips = {tr("Open Rules to read the six leaves as rules. Employees are judged by Income, and students "
                            "by Age and GPA."),
                         tr("Click a row in Data, and open Why this case? for its class, the reason and the smallest "
                            "change that alters it."),
                         tr("Click “Status is Employee” and Prune it: two cases are now wrong. Restore brings the test "
                            "back.")},
                .original = ":/samples/credit-card.csv",
                .preset = "c45",
                .roles = {{"Name", Role::Identifier}, {"SSN", Role::Identifier}}};
    }

    static ReadySample identifierTrap() {
        return {.name = "identifier-trap",
                .title = tr("The identifier trap"),
                .summary = tr("A tree that is right on every case, and has learned nothing."),
                .credit = afterAlmuallim(),
                .tips = {tr("SSN has been made an input, and ID3 gives each person a leaf. The status bar shows that "
                            "unseen cases gain nothing from it."),
                         tr("Choose C4.5 and press Grow. It wants two cases in a branch, so it passes over SSN and "
                            "tests Status."),
                         tr("Or go back to ID3, right-click SSN under Attributes and choose Identifier, as Coppice "
                            "would have done by itself.")},
                .original = ":/samples/credit-card.csv",
                .preset = "id3",
                .roles = {{"Name", Role::Identifier}, {"SSN", Role::Input}}};
    }

    static ReadySample shapes() {
        return {
            .name = "shapes",
            .title = tr("Shapes"),
            .summary = tr("Hierarchies let a tree say “polygon” in place of a list."),
            .credit = afterAlmuallim(),
            .tips = {tr("The tree tests Polygon and Chromatic, which are nowhere in Data. Open Hierarchy to see "
                        "where they come from."),
                     tr("There, choose Remove the Hierarchy for both attributes and press Grow: ID3 needs 36 leaves "
                        "in place of 4."),
                     tr("Undo brings the hierarchies and the small tree back.")},
            .original = ":/samples/shapes.csv",
            .hierarchies = ":/samples/shapes.hierarchy.csv",
            .preset = "id3"};
    }

    static ReadySample parity() {
        return {.name = "xor",
                .title = tr("Exclusive or"),
                .summary = tr("Two attributes decide together, and neither helps alone."),
                .credit = tr("Every case of six yes-or-no attributes"),
                .tips = {tr("The class is yes when C and E differ. No single test gains anything, so ID3 tries A and B "
                            "first, and needs 16 leaves."),
                         tr("Choose C4.5 and press Grow: it finds no test worth making, and stops at the root."),
                         tr("Choose CLS, which looks two tests ahead, and press Grow: four leaves, on C and E alone.")},
                .original = ":/samples/xor.csv",
                .preset = "id3"};
    }

    static ReadySample hobbies() {
        return {.name = "hobbies",
                .title = tr("Hobbies"),
                .summary = tr("A cell can hold a set, and a test can ask what it includes."),
                .credit = tr("16 invented cases"),
                .tips = {tr("Open Data: each person has any number of hobbies, and the last has none."),
                         tr("The tree asks about one hobby at a time: soccer, then skiing, then chess. Town plays no "
                            "part."),
                         tr("In Data, change the last person's Hobbies to soccer. The counts follow at once, and that "
                            "case is now a mistake.")},
                .original = ":/samples/hobbies.csv"};
    }

    static ReadySample noise() {
        return {
            .name = "noise",
            .title = tr("Overfitting"),
            .summary = tr("An unpruned tree learns the noise, and pruning undoes it."),
            .credit = tr("800 invented cases, about 15% mislabelled"),
            .tips = {tr("A plant thrives if Light > 40 and Water > 30, but some labels are wrong. Open Regions to "
                        "see ID3 fence in each of them."),
                     tr("Drag the handle in Pruning to the left. Training errors rise, yet validation errors fall."),
                     tr("Stop at three leaves: the tree is now close to the true rule.")},
            .original = ":/samples/noise.csv",
            .preset = "id3"};
    }

    static ReadySample slant() {
        return {.name = "slant",
                .title = tr("A slanting boundary"),
                .summary = tr("A staircase of thresholds, or one test on a sum."),
                .credit = tr("400 invented cases"),
                .tips = {tr("A student passes if the two marks add up to more than 100. Open Regions: tests on one "
                            "mark can only make a staircase."),
                         tr("Choose OC1 and press Grow. One test on the sum gets every case right.")},
                .original = ":/samples/slant.csv"};
    }

    static ReadySample iris() {
        return {.name = "iris",
                .title = tr("Irises"),
                .summary = tr("Three species, from four measurements of 150 flowers."),
                .credit = tr("Created by R. A. Fisher; donated by Michael Marshall"),
                .tips = {tr("Open Regions: two tests on the petals part the three species. Click a region to select "
                            "its leaf."),
                         tr("Open Confusion: every setosa is right, and the mistakes are between the other two."),
                         tr("Choose OC1 and press Grow: a slanting test leaves fewer mistakes on these cases.")},
                .original = wekaFile("iris")};
    }

    static ReadySample credit() {
        return {
            .name = "credit-g",
            .title = tr("German credit"),
            .summary = tr("1,000 loans, where one mistake costs more than the other."),
            .credit = tr("Hans Hofmann, Universität Hamburg"),
            .tips = {tr("Compare the validation score in the status bar with always saying “good”, which is right "
                        "70% of the time."),
                     tr("The data's notes say that taking a bad risk for good costs five times as much. In Costs, "
                        "type 5 for that mistake and press Grow."),
                     tr("Open Confusion: the tree now lets fewer bad risks through, and turns more good ones away.")},
            .original = wekaFile("credit-g")};
    }

    static ReadySample voting() {
        return {.name = "vote",
                .title = tr("Votes in Congress"),
                .summary = tr("The party of 435 members in 1984, with some votes unknown."),
                .credit = tr("Congressional Quarterly Almanac; donated by Jeff Schlimmer"),
                .tips = {tr("Some counts are not whole: C4.5 divides a member whose vote is unknown among the "
                            "branches."),
                         tr("Prune “physician-fee-freeze is y”. That one vote still gets more than 95% right."),
                         tr("At the root, bar that attribute with Node ▸ Bar an Attribute and press Grow, to see which "
                            "votes stand in for it.")},
                .original = wekaFile("vote"),
                .preset = "c45"};
    }

    static ReadySample soybean() {
        return {.name = "soybean",
                .title = tr("Soybean diseases"),
                .summary = tr("Nineteen diagnoses from 35 symptoms of 683 plants."),
                .credit = tr("R. S. Michalski and R. L. Chilausky; donated by Ming Tan and Jeff Schlimmer"),
                .tips = {tr("In Why this case?, press Ask me questions. The tree asks only for the symptoms that it "
                            "needs."),
                         tr("Type “rot” in Find in tree, and press F3 to go from one match to the next."),
                         tr("Choose Rules and press Grow for a list that has fewer rules than this tree has leaves.")},
                .original = wekaFile("soybean"),
                .preset = "c45"};
    }
};

}  // namespace

std::vector<ReadySample> readySamples() {
    return Catalogue::all();
}

}  // namespace coppice
