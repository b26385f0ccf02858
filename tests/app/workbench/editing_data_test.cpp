#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTextDocumentFragment>

#include "tests/app/workbench/driver.h"
#include "widgets/data/data_table.h"
#include "widgets/data/summary_header.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class EditingData : public Workbench {
protected:
    DataTable& table() { return find<DataTable>(); }
    const Table& data() { return document().project().table(); }
    int lines() { return table().model()->rowCount() - 1; }
    std::string shown(int line, int column, int role = Qt::DisplayRole) {
        return table().model()->index(line, column).data(role).toString().toStdString();
    }
    std::string remarks() { return window->findChild<QLabel*>("data-remarks")->text().toStdString(); }

    void openText(std::string_view text) {
        open(folder.write("data.csv", text));
        clickTab("Data");
    }

    void clickCell(int line, int column) {
        const QModelIndex index = table().model()->index(line, column);
        table().scrollTo(index);
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {}, table().visualRect(index).center());
        settle();
    }

    // Key by key into whatever has the focus, with no wait for the jobs that this starts.
    void typeKeys(std::string_view keys) {
        for (const char key : keys) {
            QWidget* focus = window->focusWidget();
            if (key == '\t' || key == '\n') {
                QTest::keyClick(focus, key == '\t' ? Qt::Key_Tab : Qt::Key_Return);
            } else {
                QTest::keyClick(focus, key);
            }
            QCoreApplication::processEvents();
        }
        settle();
    }

    void name(const QString& action, const QString& text) {
        window->command(action).trigger();
        type(*find<QInputDialog>().findChild<QLineEdit*>(), text);
    }

    static constexpr std::string_view kUnits =
        "unit,size,class\nMb,3,small\nMb,2,small\nMB,1,small\nGb,7,large\nGb,8,large\n";
};

TEST_F(EditingData, AnExpertTypesATableFromNothing) {
    click("Type a new table");
    name("rename-column", "legs");
    clickCell(0, 0);
    typeKeys("2\tfeathers\tbird\n4\tfur\tmammal\t2\tfur\tmammal\n2\tfeathers\tbird\n");
    EXPECT_EQ(notices(), "");
    ASSERT_EQ(data().rowCount(), 4);
    EXPECT_EQ(data().text(2, 1), "fur");
    click("Grow");
    EXPECT_EQ(tree().leafCount(), 2);

    name("add-column", "<b>wings</b>");
    EXPECT_EQ(data().schema()[2].name, "<b>wings</b>");
    clickCell(0, 0);
    pick("remove-column");
    click("Undo");
    EXPECT_EQ(data().schema()[0].name, "legs");

    click("Save");
    answerFileDialog(folder / "animals.coppice");
    clickCell(0, 0);
    typeKeys("3");
    press(QKeySequence::Save);  // while still in the cell
    EXPECT_EQ(data().text(0, 0), "3");
    const Project saved = document().project();
    restart();
    open(folder / "animals.coppice");
    EXPECT_TRUE(document().project() == saved);
    EXPECT_THAT(status(), HasSubstr("Typed table · 4 training"));
}

TEST_F(EditingData, CorrectsTheRowThatIsShownInASortedTable) {
    openText(kUnits);
    clickCell(0, 1);
    press(Qt::Key_Space);
    clickCell(0, 1);
    typeKeys("9\n");
    EXPECT_EQ(data().text(2, 1), "9");
    EXPECT_EQ(shown(0, 1), "9");  // it stays on its line
    EXPECT_THAT(shown(0, 1, Qt::ToolTipRole), HasSubstr("The file has “1”"));

    clickCell(1, 0);
    click("Remove case");
    EXPECT_EQ(named().cases.training, 4);
    EXPECT_THAT(remarks(), HasSubstr("1 cell corrected, 1 case removed"));
    click("Undo");
    click("Undo");
    EXPECT_EQ(shown(0, 1), "1");
    EXPECT_EQ(contentsOf(folder / "data.csv"), kUnits);
}

TEST_F(EditingData, TextThatDoesNotFitStaysInItsCell) {
    openText(kUnits);
    clickCell(0, 1);
    typeKeys("big\n");
    EXPECT_THAT(notices(), HasSubstr("“big” is not a number"));
    EXPECT_EQ(shown(0, 1, Qt::EditRole), "big");
    EXPECT_EQ(data().text(0, 1), "3");
    click("Make it a column of categories");
    EXPECT_EQ(data().text(0, 1), "big");
    EXPECT_FALSE(table().hasRefusedText());
}

TEST_F(EditingData, LosesNoKeyWhileALargeTableIsRecounted) {
    std::string text = "a,b,class\n";
    for (int row = 0; row < 20'000; ++row) text += row % 2 == 0 ? "1,x,p\n" : "2,y,q\n";
    openText(text);
    click("Add case");
    typeKeys("5\tz\tp\n6\tw\tq\n");
    ASSERT_EQ(data().rowCount(), 20'002);
    EXPECT_EQ(data().text(20'000, 1), "z");
    EXPECT_EQ(data().text(20'001, 0), "6");
    EXPECT_EQ(named().cases.total(), 20'002);
}

TEST_F(EditingData, ASaveHoldsTheCellStillBeingTypedInALargeTable) {
    std::string text = "a,b,class\n";
    for (int row = 0; row < 17'000; ++row) text += row % 2 == 0 ? "1,x,p\n" : "2,y,q\n";
    openText(text);
    pick("save");
    answerFileDialog(folder / "large.coppice");
    clickCell(0, 1);
    typeKeys("z");
    window->command("save").trigger();
    EXPECT_TRUE(document().isModified());
    settle();
    EXPECT_FALSE(document().isModified());
    EXPECT_EQ(openProject(folder / "large.coppice").project.table().text(0, 1), "z");

    clickCell(1, 1);
    typeKeys("w");
    EXPECT_FALSE(window->close());
}

TEST_F(EditingData, PastesCellsAsATableAndIntoOne) {
    QApplication::clipboard()->setText("day\tsize\tclass\n03/04/2021\t1\tp\n05/06/2021\t2\tq\n");
    click("Paste cells from a spreadsheet");
    choose("Date order", "day-first");
    click("Try again");
    EXPECT_EQ(shown(0, 0), "2021-04-03");
    EXPECT_TRUE(document().isModified());

    QApplication::clipboard()->setText("7\tp\n8\tr\n");
    clickCell(1, 1);
    press(QKeySequence::Paste);
    EXPECT_EQ(lines(), 3);
    EXPECT_EQ(data().text(2, 2), "r");
    press(Qt::Key_Delete);
    EXPECT_EQ(shown(1, 1), "?");

    pick("save-table");
    answerFileDialog(folder / "out.csv");
    EXPECT_THAT(contentsOf(folder / "out.csv"), HasSubstr("2021-06-05,,p\n,8,r\n"));
}

TEST_F(EditingData, MergesValuesThatLookAlike) {
    openText(kUnits);
    EXPECT_THAT(notices(), HasSubstr("In unit: “Mb”, “MB”"));
    click("Merge as “Mb”");
    EXPECT_EQ(shown(2, 0), "Mb");
    EXPECT_EQ(notices(), "");
    click("Undo");
    EXPECT_EQ(shown(2, 0), "MB");
}

TEST_F(EditingData, ListsTheCorrectionsThatAChangedFileHasNoRowFor) {
    openText(kUnits);
    clickCell(0, 1);
    typeKeys("30\n20\n");
    folder.write("data.csv", "unit,size,class\nGb,7,large\nMb,2,small\nMb,4,small\n");
    pick("reload-data");
    EXPECT_EQ(shown(1, 1), "20");
    EXPECT_THAT(notices(), HasSubstr(R"(from "3" to "30") is not made again)"));
}

TEST_F(EditingData, FiltersAndFindsIdenticalCasesWithDifferentClasses) {
    openText("<i>a</i>,b,class\n1,x,p\n2,,q\n3,y,q\n1,x,q\n");
    EXPECT_EQ(table().summaries().description(1).toStdString(),
              "b\nCategories, input\n25% unknown\nx: 1 p, 1 q\ny: 1 q");
    const QString tip = table().model()->headerData(0, Qt::Horizontal, Qt::ToolTipRole).toString();
    EXPECT_EQ(QTextDocumentFragment::fromHtml(tip).toPlainText(), "<i>a</i>");
    click("Show 2 identical cases with different classes");
    EXPECT_EQ(lines(), 2);
    click("Show all cases");
    type(find<QLineEdit>("Filter rows"), ">= 2");
    EXPECT_THAT(remarks(), HasSubstr("2 of 4 cases"));
    clickCell(0, 1);
    typeKeys("z\n");
    EXPECT_EQ(data().text(1, 1), "z");
}

TEST_F(EditingData, BringsBackAnIdentifier) {
    openText("R&D,a,class\n1,x,p\n2,x,p\n3,y,q\n4,y,q\n5,x,p\n6,x,p\n7,y,q\n8,y,q\n");
    click("Use “RD”");  // the driver drops every &
    EXPECT_EQ(named().model.schema()[0].role, Role::Input);
    EXPECT_THAT(notices(), Not(HasSubstr("row number")));
}

TEST_F(EditingData, PreviewsASettingBeforeItIsSaved) {
    openText("day;size;class\n13/04/2021;1,5;p\n03/04/2021;2,5;q\n");
    pick("read-settings");
    choose("Header", "none");
    EXPECT_EQ(find<CaseTable>("Preview").model()->rowCount(), 3);
    EXPECT_EQ(data().rowCount(), 2);
    click("Read this way");
    EXPECT_EQ(data().rowCount(), 3);
    EXPECT_EQ(document().project().source.options.settings.at("header"), "none");
}

TEST_F(EditingData, CopiedTextIsNoFormulaAndPastesBackAsItWas) {
    open(folder.write("data.csv", "x,n,class\n=1+1,-2,p\nb,3,q\nb,4,q\n"));
    clickTab("Data");
    auto& cells = find<DataTable>();
    cells.selectRow(0);
    cells.copy();
    EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(), "'=1+1\t-2\tp\n");
    cells.selectRow(1);
    pick("paste-cells");
    EXPECT_EQ(document().project().table().text(1, 0), "=1+1");
}

}  // namespace
}  // namespace coppice::test
