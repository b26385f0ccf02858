#include "core/project/table_csv.h"

#include "core/data/value_text.h"
#include "core/export/csv_text.h"
#include "core/project/output_file.h"

namespace coppice {

std::size_t saveTable(const Project& project, const std::filesystem::path& file, const Job& job) {
    constexpr std::size_t kPieceBytes = std::size_t{1} << 18;
    const Table& table = project.table();
    OutputFile output(file, {project.source.file});
    std::size_t guarded = 0;
    std::string text = "\xEF\xBB\xBF";  // without this mark, Excel does not take the file for UTF-8
    const auto addText = [&](const std::string& cell) {
        guarded += looksLikeFormula(cell) ? 1 : 0;
        if (!cell.empty()) text += guardedCsvCell(cell);
    };

    for (const Attribute& attribute : table.schema().attributes) {
        addText(attribute.name);
        text += ',';
    }
    if (table.rowWeights()) text += "case weight,";
    text.back() = '\n';
    for (Row row = 0; row < table.rowCount(); ++row) {
        for (int attribute = 0; attribute < table.schema().size(); ++attribute) {
            const Attribute& about = table.schema()[attribute];
            if (about.isSet() && table.column(attribute).isUnknown(row)) text += '?';  // a blank one is empty
            if (about.isNumber()) {
                text += table.text(row, attribute);
            } else {
                addText(table.text(row, attribute));
            }
            text += ',';
        }
        if (table.rowWeights()) (text += numberText(table.rowWeights()->numbers()[row])) += ',';
        text.back() = '\n';
        if (text.size() < kPieceBytes) continue;
        output.write(text);
        text.clear();
        job.report(static_cast<double>(row) / table.rowCount());
    }
    output.write(text);
    output.commit();
    return guarded;
}

}  // namespace coppice
