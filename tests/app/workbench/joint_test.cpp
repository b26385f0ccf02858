#include <gmock/gmock.h>

#include <QLabel>
#include <QPlainTextEdit>

#include "core/model/joint.h"
#include "tests/app/workbench/driver.h"
#include "tests/support/joint_tables.h"
#include "tests/support/projects.h"
#include "widgets/node/candidate_list.h"

namespace coppice::test {
namespace {

using JointSplits = Workbench;

TEST_F(JointSplits, ASumIsShownReplacedAndUsedAgain) {
    open(folder.write("points.csv", csvOf(obliqueTable(300))));
    choose("Method", "OC1");
    click("Grow");
    ASSERT_EQ(tree().leafCount(), 2);
    clickNode(tree()[kRoot].id);
    EXPECT_THAT(find<QLabel>("Test on several attributes").text().toStdString(), testing::HasSubstr(" × x ≤ "));

    clickRow(find<CandidateList>(), 1);
    click("Use this split");
    EXPECT_EQ(jointOf(tree()[kRoot].split->test), nullptr);
    clickRow(find<CandidateList>(), 0);
    click("Use this split");
    EXPECT_NE(jointOf(tree()[kRoot].split->test), nullptr);
}

TEST_F(JointSplits, AFormatThatRefusesThemOffersAnotherOrAPlainTree) {
    open(folder.write("points.csv", csvOf(obliqueTable(100))));
    choose("Method", "OC1");
    click("Grow");
    const auto preview = [this] { return find<QPlainTextEdit>("Preview").toPlainText().toStdString(); };
    pick("export-dmn");
    click("Export as SQL");
    EXPECT_THAT(preview(), testing::HasSubstr("SELECT"));
    pick("export-dmn");
    click("Grow a plain tree beside it");
    EXPECT_THAT(preview(), testing::HasSubstr("<decisionTable"));
    EXPECT_TRUE(hasJoint(document().project().models.front().model.tree()));
}

}  // namespace
}  // namespace coppice::test
