#include "core/project/test_file.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/project/reread.h"
#include "core/read/read_as.h"

namespace coppice {
namespace {

// Reading for a model makes a new class unknown, so only a plain reading tells it from a missing one.
Table withNewClasses(const Table& test, const std::filesystem::path& file, ReadOptions options, const Job& job) {
    const int target = test.schema().target();
    if (test.schema().predictsNumber() || test.column(target).countUnknown() == 0) return test;
    options.columns[test.schema()[target].name] = {AttributeType::Nominal, Role::Target};
    const Table plain = readTable(file, options, job).table;
    const auto written = plain.classes();
    const Code added = test.schema().classCount();
    Buffer<Code> classes(test.classes().begin(), test.classes().end());
    for (Row row = 0; row < std::min(test.rowCount(), plain.rowCount()); ++row) {
        if (classes[row] == kUnknownCode && written[row] != kUnknownCode) classes[row] = added;
    }
    if (std::ranges::find(classes, added) == classes.end()) return test;
    Schema schema = test.schema();
    schema.attributes[target].values.emplace_back(words("(a new class)"));
    std::vector<Column> columns = test.columns();
    columns[target] = Column(std::move(classes));
    return {std::move(schema), std::move(columns), test.rowWeights()};
}

}  // namespace

TestCases readTestCases(const std::filesystem::path& file, const ReadOptions& options, const Model& model,
                        const ReadOptions& training, const Job& job) {
    const Schema& schema = model.schema();
    std::vector<int> needed = model.attributesUsed();
    needed.push_back(schema.target());
    if (const auto weight = schema.withRole(Role::Weight)) needed.push_back(*weight);
    Reading read = readAsLike(training, file, model.sharedSchema(), needed, options, job);
    if (labelledCases(read.table).empty()) {
        throw Error(model.predictsNumber() ? say("{} has no case with a number to predict.", file.string())
                                           : say("{} has no case of any of the model's classes.", file.string()));
    }
    TestCases test;
    test.table = withNewClasses(read.table, file, options, job.silent());
    test.cases = labelledCases(test.table);
    test.notes = std::move(read.notes);
    if (test.table.sharedSchema() != read.table.sharedSchema()) {
        test.notes.push_back(say("{} of the errors are cases of classes that the training data lacks.",
                                 countText(classCounts(test.table, test.cases).back())));
    }
    return test;
}

bool repeatTable(const TestCases& test, const Table& table) {
    std::vector<int> compared = table.schema().inputs();
    compared.push_back(table.schema().target());
    return test.table.rowCount() == table.rowCount() && std::ranges::all_of(compared, [&](int attribute) {
               return haveSameCells(test.table.column(attribute).withoutPartialCells(),
                                    table.column(attribute).withoutPartialCells());
           });
}

}  // namespace coppice
