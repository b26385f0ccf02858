#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>

#include "core/model/predict.h"
#include "core/model/wording.h"
#include "core/project/figures.h"
#include "tests/app/workbench/driver.h"
#include "widgets/charts/pruning_chart.h"
#include "widgets/data/attribute_list.h"
#include "widgets/data/data_table.h"
#include "widgets/node/candidate_list.h"
#include "widgets/panels/cost_table.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Does what each sample says to try, and checks what it promises.
class Tips : public Workbench {
protected:
    double accuracy() { return figuresOf(named()).training.accuracy(); }
    double unseenAccuracy() { return figuresOf(named()).unseen.accuracy(); }
    std::string testedAt(int place) { return named().model.schema()[tree()[place].split->attribute()].name; }
    std::string verdict() { return window->findChild<QLabel*>("verdict")->text().toStdString(); }

    std::vector<std::string> tested() {
        std::vector<std::string> names;
        for (const int used : named().model.attributesUsed()) names.push_back(named().model.schema()[used].name);
        return names;
    }

    int placeCalled(const std::string& start) {
        for (int place = 0; place < tree().size(); ++place) {
            if (nodeText(named().model, place).starts_with(start)) return place;
        }
        throw std::runtime_error("No node: " + start);
    }

    void growWith(const QString& method) {
        choose("Method", method);
        click("Grow");
    }

    void clickItem(QAbstractItemView& view, const QString& start) {
        clickRow(view, view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, start).value(0).row());
    }

    void typeInCell(QTableView& table, int row, int column, const QString& text) {
        table.setCurrentIndex(table.model()->index(row, column));
        table.edit(table.currentIndex());
        type(*table.findChild<QLineEdit*>(), text);
    }

    int mistakes(const Cases& cases, Code actual) {
        const Table& table = named().data().table;
        return static_cast<int>(std::ranges::count_if(cases.rows, [&](Row row) {
            return table.classes()[row] == actual && predict(named().model, table, row).label != actual;
        }));
    }
};

TEST_F(Tips, Weather) {
    click("Weather");
    EXPECT_EQ(testedAt(kRoot), "Outlook");
    EXPECT_TRUE(find<CandidateList>().model()->index(0, 0).data().toString().startsWith("Outlook"));
    const int leaves = tree().leafCount();
    clickItem(find<CandidateList>(), "Temperature");
    click("Use this split");
    click("Grow below");
    EXPECT_EQ(testedAt(kRoot), "Temperature");
    EXPECT_GT(tree().leafCount(), leaves);
    EXPECT_EQ(accuracy(), 1);
}

TEST_F(Tips, CreditCard) {
    click("Credit card");
    EXPECT_EQ(tree().leafCount(), 6);
    EXPECT_THAT(tested(), ElementsAre("Age", "Status", "Income", "GPA"));
    const int employees = placeCalled("Status is Employee");
    EXPECT_EQ(testedAt(employees), "Income");
    clickNode(tree()[employees].id);
    click("Prune");
    EXPECT_DOUBLE_EQ(accuracy(), 13.0 / 15);
    click("Restore");
    EXPECT_EQ(accuracy(), 1);
    pick("show-data");
    clickRow(find<DataTable>(), 0);
    pick("show-why");
    EXPECT_EQ(verdict(), "Invite");
}

TEST_F(Tips, IdentifierTrap) {
    click("The identifier trap");
    EXPECT_EQ(tree().leafCount(), 15);
    EXPECT_EQ(accuracy(), 1);
    EXPECT_LE(unseenAccuracy(), figuresOf(named()).baseline.accuracy());
    growWith("C4.5");
    EXPECT_EQ(testedAt(kRoot), "Status");
    press(QKeySequence::Undo);
    clickItem(find<AttributeList>(), "SSN");
    pick("role-identifier");
    EXPECT_EQ(testedAt(kRoot), "Status");
}

TEST_F(Tips, Shapes) {
    click("Shapes");
    EXPECT_EQ(tree().leafCount(), 4);
    EXPECT_EQ(tree()[placeCalled("Color is Chromatic")].parent, placeCalled("Shape is Polygon"));
    pick("show-hierarchy");
    for (const char* column : {"Shape", "Color"}) {
        choose("Column to group", column);
        pick("remove-hierarchy");
    }
    click("Grow");
    EXPECT_EQ(tree().leafCount(), 36);
    while (document().history().canUndo()) click("Undo");
    EXPECT_EQ(tree().leafCount(), 4);
}

TEST_F(Tips, ExclusiveOr) {
    click("Exclusive or");
    EXPECT_EQ(tree().leafCount(), 16);
    EXPECT_EQ(testedAt(kRoot) + testedAt(1), "AB");
    growWith("C4.5");
    EXPECT_EQ(tree().size(), 1);
    growWith("CLS");
    EXPECT_EQ(tree().leafCount(), 4);
    EXPECT_THAT(tested(), ElementsAre("C", "E"));
    EXPECT_EQ(accuracy(), 1);
}

TEST_F(Tips, Hobbies) {
    click("Hobbies");
    EXPECT_THAT(tested(), ElementsAre("Hobbies"));
    EXPECT_LT(placeCalled("Hobbies includes soccer"), placeCalled("Hobbies includes skiing"));
    EXPECT_LT(placeCalled("Hobbies includes skiing"), placeCalled("Hobbies includes chess"));
    pick("show-data");
    typeInCell(find<DataTable>(), 15, 0, "soccer");
    EXPECT_DOUBLE_EQ(accuracy(), 15.0 / 16);
}

TEST_F(Tips, Overfitting) {
    click("Overfitting");
    EXPECT_EQ(accuracy(), 1);
    const double unpruned = unseenAccuracy();
    for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Right, Qt::Key_Right}) {
        QTest::keyClick(&find<PruningChart>(), key);
        settle();
    }
    ASSERT_EQ(tree().leafCount(), 3);
    EXPECT_LT(accuracy(), 0.9);
    EXPECT_GT(unseenAccuracy(), unpruned + 0.05);
    for (int place = 0; place < tree().size(); ++place) {
        if (tree()[place].isLeaf()) continue;
        EXPECT_NEAR(std::get<ThresholdTest>(tree()[place].split->test).cuts[0], testedAt(place) == "Light" ? 40 : 30,
                    3);
    }
}

TEST_F(Tips, SlantingBoundary) {
    click("A slanting boundary");
    EXPECT_GT(tree().leafCount(), 5);
    growWith("OC1");
    EXPECT_EQ(tree().leafCount(), 2);
    EXPECT_EQ(accuracy(), 1);
}

TEST_F(Tips, Irises) {
    click("Irises");
    EXPECT_EQ(tree().leafCount(), 3);
    EXPECT_THAT(tested(), ElementsAre("petallength", "petalwidth"));
    EXPECT_EQ(mistakes(named().data().training, 0), 0);
    const double upright = accuracy();
    growWith("OC1");
    EXPECT_GT(accuracy(), upright);
}

TEST_F(Tips, GermanCredit) {
    click("German credit");
    EXPECT_THAT(status(), HasSubstr("always “good” 70.0%"));
    const int turnedAway = mistakes(named().data().validation, 0);
    const int letThrough = mistakes(named().data().validation, 1);
    pick("show-costs");
    typeInCell(find<CostTable>(), 1, 0, "5");
    click("Grow");
    EXPECT_GT(tree().leafCount(), 1);
    EXPECT_GT(mistakes(named().data().validation, 0), turnedAway);
    EXPECT_LT(mistakes(named().data().validation, 1), letThrough);
}

TEST_F(Tips, Votes) {
    click("Votes in Congress");
    const int ayes = placeCalled("physician-fee-freeze is y");
    EXPECT_NE(tree().weight(ayes), std::round(tree().weight(ayes)));
    clickNode(tree()[ayes].id);
    click("Prune");
    EXPECT_EQ(tree().leafCount(), 2);
    EXPECT_GT(accuracy(), 0.95);
    clickNode(tree()[kRoot].id);
    click("Bar this attribute");
    click("Grow");
    EXPECT_THAT(tested(), testing::AllOf(Not(testing::IsEmpty()), Not(testing::Contains("physician-fee-freeze"))));
}

TEST_F(Tips, Soybean) {
    click("Soybean diseases");
    pick("find");
    type(*window->focusWidget(), "rot");
    const NodeId first = document().selection();
    press(Qt::Key_F3);
    EXPECT_NE(document().selection(), first);
    pick("show-why");
    click("Ask me questions");
    const int leaves = named().model.size();
    growWith("Rules");
    EXPECT_LT(named().model.size(), leaves);
}

}  // namespace
}  // namespace coppice::test
