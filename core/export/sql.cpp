#include <fmt/core.h>

#include "core/base/words.h"
#include "core/export/sql_parts.h"
#include "core/export/writers.h"

namespace coppice::exporting {
namespace {

// Each flag is a column, of which PostgreSQL allows 1,664 and SQLite 2,000.
constexpr std::size_t kMostFlags = 500;

constexpr std::string_view kWithSubquery = R"(SELECT cases.*, (
  SELECT CASE
{whens}  END
  FROM (
    {cells}
  ) AS cells
) AS prediction
FROM {table};
)";

constexpr std::string_view kWithStruct = R"(SELECT cases.*,
  CASE
{whens}  END AS prediction
FROM (
    {cells}
) AS cells;
)";

std::string decidingStatement(const ExportSubject& subject, Speller& speller, const Dialect& dialect,
                              const std::string& table, const Job& job) {
    std::string whens;
    std::string constant;
    forEachStep(subject, dialect.mostLevels, job, [&](const Step& step) {
        if (whens.empty() && step.guard.empty()) constant = speller.answer(step.answer);
        const std::string margin(2 * step.level + 4, ' ');
        whens += margin;
        if (!step.guard.empty())
            whens += fmt::format("WHEN {} THEN ", speller.all(step.guard, '\n' + margin + "  AND "));
        if (step.kind == Step::Kind::Give) {
            whens += fmt::format("{}{}  -- {}\n", step.guard.empty() ? "ELSE " : "", speller.answer(step.answer),
                                 remarkOn(step.answer));
        } else {
            whens += step.kind == Step::Kind::Open ? "CASE\n" : "END\n";
        }
    });
    if (!constant.empty()) return fmt::format("SELECT cases.*, {} AS prediction\nFROM {};\n", constant, table);
    return filled(dialect.hasSubqueries ? kWithSubquery : kWithStruct,
                  {{"whens", whens}, {"cells", indented(cellsQuery(speller, dialect, table), 4)}, {"table", table}});
}

// Dots part a table's name from those of its schema and catalogue.
std::string tableOf(const std::string& name, const Syntax& syntax) {
    if (name == "cases") return name;
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= name.size();) {
        const std::size_t end = std::min(name.find('.', start), name.size());
        if (end == start) throw Error(words("SQL needs the name of a table to select from."));
        parts.push_back(syntax.quotedName(name.substr(start, end - start)));
        start = end + 1;
    }
    return joined(parts, ".") + " AS cases";
}

}  // namespace

std::string writeSql(const ExportSubject& subject, const Job& job) {
    Dialect dialect = dialectNamed(subject.options.dialect);
    const std::string table = tableOf(subject.options.table, dialect.syntax);
    for (;;) {
        Speller speller(dialect.syntax, subject.model);
        const std::string statement = reasonToVote(subject.model)
                                          ? votingStatement(graphOf(subject, job), speller, dialect, table)
                                          : decidingStatement(subject, speller, dialect, table, job);
        if (speller.flags().size() <= kMostFlags)
            return commentLines(subject.about, "--") + replaced(statement, {&kBreakInName, 1}, "\n");
        dialect.syntax.within = {};
    }
}

}  // namespace coppice::exporting
