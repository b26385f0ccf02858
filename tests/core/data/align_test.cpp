#include "core/data/align.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/core/read/reading.h"

namespace coppice::test {
namespace {

TEST(Align, ColumnsMatchByNameAndValuesByText) {
    const Table model = readText("x,town,gone,changed,class\n1,Ayr,p,1,a\n2,Rye,q,2,b\n").table;
    const Table cases = readText("changed,town,x,class\nu,Rye,5,a\nv,Ely,6,b\nu,Ayr,7,a\n").table;
    const Table aligned = alignedTo(cases, model.sharedSchema());

    EXPECT_EQ(aligned.sharedSchema(), model.sharedSchema());
    EXPECT_EQ(textOf(aligned),
              "x:numeric|town:nominal|gone:nominal|changed:numeric|class:nominal\n5|Rye|||a\n6||||b\n7|Ayr|||a\n");
    EXPECT_EQ(aligned.column(0).numbers().data(), cases.column(2).numbers().data());
    EXPECT_EQ(aligned.classes().data(), cases.classes().data());
}

TEST(Align, AnAttributeWhoseValuesWereDroppedIsUnknown) {
    const Table table = readText("name,class\nAnn,a\nBob,b\n").table;
    Schema schema = table.schema();
    schema.attributes[0] = {"name", AttributeType::Nominal, Role::Identifier, {}};
    EXPECT_EQ(alignedTo(table, std::make_shared<const Schema>(schema)).column(0).countUnknown(), 2);
}

TEST(Align, FewWholeNumbersBecomeClasses) {
    const Table table = readText("grade,size,class\n3,1.5,a\n,2,b\n1,3,a\n").table;
    Schema schema = table.schema();
    std::vector<Column> columns = table.columns();
    for (const int column : {0, 1}) makeClassesIfFew(schema.attributes[column], columns[column]);
    const Table changed(schema, columns);
    EXPECT_EQ(schema[0].values, (Texts{"3", "1"}));
    EXPECT_EQ(cellsOf(changed, 0), (Texts{"3", "", "1"}));
    EXPECT_EQ(schema[1].type, AttributeType::Numeric);
    EXPECT_EQ(changed.column(1).numbers().data(), table.column(1).numbers().data());
}

}  // namespace
}  // namespace coppice::test
