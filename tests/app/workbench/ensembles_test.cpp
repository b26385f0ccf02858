#include <gmock/gmock.h>

#include <QLabel>

#include "core/model/ensemble.h"
#include "core/project/figures.h"
#include "tests/app/workbench/driver.h"
#include "widgets/charts/ensemble_chart.h"
#include "widgets/ensemble/member_view.h"
#include "widgets/ensemble/vote_list.h"
#include "widgets/panels/cost_table.h"
#include "widgets/tree/tree_canvas.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

class EnsembleTabs : public Workbench {
protected:
    void growVotes(const QString& method) {
        open(wekaExample("vote"));
        document().edit({"Set aside"},
                        [](const Project& project) { return withSetAside(project, {.validationShare = 0.3}); });
        choose("Method", method);
        click("Grow");
    }
};

TEST_F(EnsembleTabs, ShowTheTreesTheirErrorsAndTheAttributesAndThenLeave) {
    growVotes("Bagging");
    EXPECT_THAT(status(), HasSubstr("10 trees"));
    const EnsembleCurves& curves = find<EnsembleChart>().curves();
    EXPECT_EQ(curves.outOfBag.size(), 10);
    ASSERT_EQ(curves.validation.size(), 10);
    EXPECT_NEAR(curves.validation.back(), 1 - figuresOf(named()).unseen.accuracy(), 1e-12);
    EXPECT_EQ(find<BarList>("Importance of attributes").model()->index(0, 0).data().toString(), "physician-fee-freeze");

    clickRow(find<BarList>("Trees of the ensemble"), 2);
    click("Next");
    EXPECT_THAT(find<QLabel>("The tree shown").text().toStdString(), HasSubstr("Tree 4 of 10"));
    EXPECT_EQ(find<BarList>("Trees of the ensemble").currentIndex().row(), 3);

    const int nodes = named().model.ensemble()->members[3].model.tree().size();
    click("Copy as a model");
    EXPECT_EQ(tree().size(), nodes);
    EXPECT_THROW(find<MemberView>(), std::runtime_error);
    EXPECT_NE(canvas().scene(), nullptr);
    press(QKeySequence::Undo);
    EXPECT_EQ(find<MemberView>().member(), 3);
}

TEST_F(EnsembleTabs, ACasesVotesLeadToTheirTrees) {
    growVotes("Boosting");
    Q_EMIT document().rowPicked(named().data().table, 0);
    settle();
    auto& votes = find<VoteList>();
    ASSERT_EQ(votes.model()->rowCount(), 10);
    EXPECT_EQ(votes.model()->index(0, 0).data().toString(), "Tree 1: republican");
    clickRow(votes, 1);
    EXPECT_EQ(find<MemberView>().member(), 1);
    EXPECT_TRUE(find<TreeCanvas>().watched());
}

TEST_F(EnsembleTabs, WhatIsForOneTreeIsHiddenOrOff) {
    growVotes("Bagging");
    for (const char* tab : {"show-tree", "show-outline", "show-pruning", "show-node"})
        EXPECT_FALSE(window->command(tab).isVisible()) << tab;
    pick("show-rules");
    EXPECT_FALSE(window->command("export-svg").isEnabled());
    EXPECT_FALSE(window->command("convert-to-rules").isEnabled());
    EXPECT_FALSE(window->command("refit").isEnabled());
    EXPECT_EQ(notices(), "");
}

TEST_F(EnsembleTabs, KeepACostThatIsStillBeingCountedWhenTheNextIsTyped) {
    growVotes("Bagging");
    pick("show-costs");
    QAbstractItemModel& cells = *find<CostTable>().model();
    cells.setData(cells.index(0, 1), "5");
    cells.setData(cells.index(1, 0), "3");
    settle();
    EXPECT_EQ(named().model.costs().of(0, 1), 5);
    EXPECT_EQ(named().model.costs().of(1, 0), 3);
}

}  // namespace
}  // namespace coppice::test
