#include <gmock/gmock.h>

#include <QCheckBox>
#include <QLabel>
#include <QTableWidget>

#include "core/data/counts.h"
#include "tests/app/workbench/driver.h"
#include "tests/support/projects.h"
#include "widgets/data/attribute_list.h"
#include "widgets/data/data_table.h"
#include "widgets/hierarchy/hierarchy_view.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

class UnsureCases : public Workbench {
protected:
    std::string shown(const char* label) { return window->findChild<QLabel*>(label)->text().toStdString(); }
};

TEST_F(UnsureCases, AColumnHoldsPartialValuesOnceTheUserSaysSo) {
    open(folder.write("data.csv", "x,class\na,p\na,p\na,p\nb,n\nb,n\nb,n\nc,n\nc,n\na|b,p\n"));
    choose("Method", "ID3");
    click("Grow");
    clickRow(find<AttributeList>(), 0);
    pick("show-attribute");
    find<QCheckBox>("Partial values").click();
    settle();
    EXPECT_EQ(tree().leafCount(), 3);
    EXPECT_EQ(tree().weight(1), 3.5);
    clickTab("Data");
    EXPECT_EQ(find<DataTable>().model()->index(8, 0).data().toString(), "a|b");
    click("Undo");
    EXPECT_FALSE(document().project().table().hasPartialCells());
}

TEST_F(UnsureCases, AConsultationTakesOneOfSeveralValues) {
    open(sourceFile("resources/samples/weather.csv"));
    choose("Method", "ID3");
    click("Grow");
    pick("consult");
    click("One of several…");
    auto& values = find<QTableWidget>("Possible values");
    values.item(0, 1)->setText("70");
    values.item(1, 0)->setCheckState(Qt::Checked);
    click("OK");
    click("high");
    EXPECT_THAT(shown("reason"), HasSubstr("sunny (70%) or overcast (30%)"));
    EXPECT_EQ(shown("verdict"), "N");
}

TEST_F(UnsureCases, ATreeWithNullLeavesGivesNoAnswer) {
    open(folder.write("data.csv",
                      "size,shape,class\nsmall,star,n\nsmall,round,n\nsmall,round,n\nsmall,round,n\nsmall,square,"
                      "n\nbig,round,p\nbig,round,p\nbig,square,n\n"));
    document().edit({"Grow"}, [](const Project& project) {
        Recipe recipe = recipeNamed("id3");
        recipe.options.nullLeaves = true;
        return grow(project, recipe);
    });
    settle();
    pick("consult");
    click("big");
    click("star");
    EXPECT_EQ(shown("verdict"), "No answer");
    EXPECT_THAT(shown("reason"), HasSubstr("shape is star, there is no answer"));
}

TEST_F(UnsureCases, AHierarchyCountsWholeCasesAfterASwitchOfTarget) {
    open(folder.write("data.csv", "x,y,class\na,u,p\na,u,p\na,v,p\nb,v,n\nb,v,n\nb,u,n\na|b,u,p\na|b,u,n\n"));
    document().edit({"Switch back"}, [](const Project& project) {
        ReadOptions options = project.source.options;
        options.columns["x"].isPartial = true;
        const Project partial = grow(withReadOptions(project, options), {});
        return selectModel(grow(withReadOptions(partial, withRole(options, "y", Role::Target)), {}), 0);
    });
    settle();
    clickTab("Hierarchy");
    choose("Column to group", "y");
    const HierarchyView& view = find<HierarchyView>();
    EXPECT_EQ(weightOf(view.rows().countsOf(view.find("u").value())), 5);
    EXPECT_EQ(weightOf(view.rows().countsOf(view.find("v").value())), 3);
}

}  // namespace
}  // namespace coppice::test
