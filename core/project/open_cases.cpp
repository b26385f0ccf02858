#include "core/project/open_cases.h"

#include "core/base/words.h"
#include "core/data/variants.h"

namespace coppice {

std::vector<Row> testRows(const Sample& sample) {
    return wholeCases(sample.table, sample.test).rows;
}

Cases openCases(const Project& project) {
    const Table& table = project.table();
    std::vector<bool> isHidden(table.rowCount());
    const auto hide = [&](const Sample& sample) {
        if (sample.table.whole().rowCount() != table.rowCount()) return;
        for (const Row row : testRows(sample)) isHidden[row] = true;
    };
    if (project.setAside.testShare > 0) hide(*drawSample(table, project.setAside));
    for (const NamedModel& named : project.models) {
        if (named.hasData()) hide(named.data());
    }
    const Cases labelled = labelledCases(table);
    Cases open;
    for (std::size_t i = 0; i < labelled.size(); ++i) {
        if (!isHidden[labelled.rows[i]]) open.add(labelled.rows[i], labelled.weight(i));
    }
    requireCases(table, labelled);
    if (open.empty()) throw Error(words("There is no case to learn from, apart from the test cases."));
    return open;
}

}  // namespace coppice
