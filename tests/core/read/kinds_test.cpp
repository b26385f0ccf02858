#include <gmock/gmock.h>

#include <algorithm>

#include "core/read/natural_order.h"
#include "core/read/typed.h"
#include "tests/core/read/reading.h"
#include "tests/support/files.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Reading readColumn(const Texts& cells, const ColumnChoice& choice = {}) {
    return readText(columnFile(cells), {{{"x", choice}}, {{"separator", "tab"}}});
}

AttributeType typeOf(const Texts& cells) {
    return readColumn(cells).table.schema()[0].type;
}

Reading readFor(const Reading& training, const Texts& cells) {
    const ScratchFolder folder;
    return readAs(folder.write("new.tsv", columnFile(cells)), training.table.sharedSchema(), std::vector{0},
                  with("separator", "tab"));
}

const Texts kLists{"ski;chess", "chess", "golf; ski ;ski;", "", "?", "chess;golf;ski", "golf"};

TEST(Sets, PaddingAndRepeatsAreIgnoredAndEmptyIsNotUnknown) {
    const Reading reading = readColumn(kLists);
    const Table& table = reading.table;
    EXPECT_EQ(table.schema()[0].values, (Texts{"ski", "chess", "golf"}));
    EXPECT_EQ(cellsOf(table, 0), (Texts{"ski;chess", "chess", "ski;golf", "", "", "ski;chess;golf", "golf"}));
    EXPECT_FALSE(table.column(0).isUnknown(3));
    EXPECT_TRUE(table.column(0).isUnknown(4));
    EXPECT_THAT(notesOf(reading), HasSubstr("\"x\" is read as sets"));
}

TEST(Sets, BarsCommasAndBracketsMakeListsToo) {
    for (const Texts& cells : {Texts{"a|b", "b", "c|a", "b|c|a"}, Texts{"a, b", "b", "c, a", "b, c, a"},
                               Texts{"['a', 'b']", "['b']", "['c', 'a']", "['b', 'c', 'a']", "[]"}}) {
        const Attribute read = readColumn(cells).table.schema()[0];
        EXPECT_EQ(read.type, AttributeType::Set) << cells[0];
        EXPECT_EQ(read.values, (Texts{"a", "b", "c"}));
    }
}

TEST(Sets, OtherUsesOfTheSeparatorsAreNotLists) {
    for (const Texts& cells :
         {Texts{"Late; will call back", "No answer", "Paid; thanks; closed", "Moved away; no address"},
          Texts{"Leeds, UK", "York, UK", "Mill Lane, Leeds, UK", "Mill Lane, York, UK", "UK"},
          Texts{"James, Thomas", "Thomas, James", "Lee, James", "Thomas, Lee"},
          Texts{"food|fruit", "food|fruit|pear", "food", "food|meat", "food|meat|ham"},
          Texts{"1,2", "2,1", "1", "2", "2,2"}})
        EXPECT_NE(typeOf(cells), AttributeType::Set) << cells[0];
}

TEST(Sets, AreNeverIdentifiersThoughEveryRowDiffers) {
    const Table table = readTable(sourceFile("resources/samples/hobbies.csv")).table;
    EXPECT_EQ(table.schema()[0].type, AttributeType::Set);
    EXPECT_EQ(table.schema()[0].role, Role::Input);
    EXPECT_EQ(table.schema()[0].values.size(), 7U);
    EXPECT_EQ(table.column(0).countUnknown(), 0U);
}

TEST(Sets, TheUserChoosesTheTypeAndTheSeparator) {
    EXPECT_EQ(readColumn({"a/b;c", "b"}, {.type = AttributeType::Set, .separator = '/'}).table.schema()[0].values,
              (Texts{"a", "b;c", "b"}));
    EXPECT_EQ(readColumn({"1|2", "3|4"}, {AttributeType::Set}).table.schema()[0].values, (Texts{"1", "2", "3", "4"}));
    EXPECT_EQ(readColumn(kLists, {AttributeType::Nominal}).table.column(0).countUnknown(), 2U);
}

TEST(Sets, NewCasesUseTheModelsItems) {
    const Reading reading = readFor(readColumn(kLists), {"golf;polo;ski", "", "?", "polo", "NA"});
    EXPECT_EQ(cellsOf(reading.table, 0), (Texts{"ski;golf", "", "", "", ""}));
    EXPECT_EQ(reading.table.column(0).countUnknown(), 2U);
    EXPECT_EQ(notesOf(reading), "New items in \"x\" play no part: \"polo\".");
}

TEST(Times, AreReadAsPeopleWriteThem) {
    const Reading reading = readColumn({"08:30", "8:30 pm", "08:30:15.25", "12:05 AM", "9pm", "24:00", "NA"});
    EXPECT_EQ(reading.table.schema()[0].type, AttributeType::Time);
    EXPECT_EQ(cellsOf(reading.table, 0), (Texts{"08:30", "20:30", "08:30:15.250", "00:05", "21:00", "24:00", ""}));
    EXPECT_EQ(readFor(reading, {"1:15 p.m."}).table.column(0).numbers()[0], 13.25 * 3600);
    EXPECT_THAT([&] { readFor(reading, {"830", "915"}); }, ThrowsMessage<Error>(HasSubstr("needs times")));
    EXPECT_EQ(typedValue(AttributeType::Time, "0:01"), 60);
    EXPECT_THROW(typedValue(AttributeType::Time, "25:00"), Error);
}

TEST(Times, ScoresAndDurationsAreNotTimes) {
    EXPECT_EQ(typeOf({"2:1", "0:0", "3:2"}), AttributeType::Nominal);
    EXPECT_EQ(typeOf({"12:10", "45:10", "31:05", "08:00"}), AttributeType::Nominal);
}

TEST(Kinds, ASetOrATimeCannotBePredictedOrWeigh) {
    const auto classesOf = [](const Texts& cells, AttributeType type) {
        return readColumn(cells, {type, Role::Target}).table.schema().classCount();
    };
    EXPECT_THAT([&] { classesOf(kLists, AttributeType::Set); }, ThrowsMessage<Error>(HasSubstr("sets of items")));
    EXPECT_THAT([&] { classesOf({"08:30"}, AttributeType::Time); }, ThrowsMessage<Error>(HasSubstr("times of day")));
    EXPECT_THAT([] { readColumn(kLists, {{}, Role::Weight}).table.weights(); },
                ThrowsMessage<Error>(HasSubstr("not numeric")));
}

TEST(Ordered, OnlyByChoice) {
    const Texts cells{"high", "low", "", "medium"};
    EXPECT_EQ(typeOf(cells), AttributeType::Nominal);
    const Reading reading = readColumn(cells, {AttributeType::Ordered});
    EXPECT_EQ(reading.table.schema()[0].values, (Texts{"low", "medium", "high"}));
    EXPECT_EQ(cellsOf(reading.table, 0), cells);
    EXPECT_EQ(readFor(reading, {"high"}).table.column(0).codes()[0], 2);
}

TEST(Ordered, TheFirstOrderFollowsTheNames) {
    for (const Texts& order :
         {Texts{"-3", "2", "2.5", "10"}, Texts{"Very_Low", "Medium", "HIGH", "other"}, Texts{"Mon", "Wed", "Sun"},
          Texts{"March", "May", "December"}, Texts{"S", "M", "XL"}, Texts{"under 18", "18-25", "26-100", "over 100"},
          Texts{"<0", "0<=X<200", ">=200", "no checking"}, Texts{"Q-2", "Q-10"}, Texts{"9 am", "1 pm"}})
        EXPECT_EQ(naturalOrder({order.rbegin(), order.rend()}), order);
    EXPECT_EQ(naturalOrder({"pear", "apple", "fig"}), (Texts{"pear", "apple", "fig"}));
}

TEST(Units, AModelRefusesAnotherThanItLearned) {
    const Reading training = readColumn({"5 kg", "7 kg", "9 kg"});
    EXPECT_EQ(cellsOf(readFor(training, {"6", "8", "3 kg"}).table, 0), (Texts{"6", "8", "3"}));
    EXPECT_THAT([&] { readFor(training, {"6 lb", "8 lb"}); }, ThrowsMessage<Error>(HasSubstr("has it in \"lb\"")));
    EXPECT_EQ(typedValue(training.table.schema()[0], "6 kg"), 6);
    EXPECT_THROW(typedValue(training.table.schema()[0], "6 lb"), Error);
    const Attribute age = readColumn({"1 year", "7 years", "9 years"}).table.schema()[0];
    EXPECT_EQ(typedValue(age, "6 years"), 6);
    EXPECT_THROW(typedValue(age, "6 months"), Error);
}

}  // namespace
}  // namespace coppice::test
