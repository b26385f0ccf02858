#include "core/export/test_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>

#include "core/base/words.h"
#include "core/data/align.h"
#include "core/data/value_text.h"
#include "core/export/csv_text.h"
#include "core/export/quoting.h"
#include "core/export/walk.h"
#include "core/model/joint.h"
#include "core/model/predict.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

using namespace exporting;

// A larger model has an even sample of its rules tried.
constexpr std::size_t kMostRules = 2500;

class CaseMaker {
public:
    explicit CaseMaker(const Model& model) : schema_(model.schema()), cells_(schema_.size()), columns_(schema_.size()) {
        for (const int attribute : used_ = model.attributesUsed()) {
            Attribute& about = schema_.attributes[attribute];
            if (!about.isNominal()) continue;
            std::string novel = "never seen";
            while (std::ranges::count(about.values, novel) > 0) novel += " either";
            about = {about.name, AttributeType::Nominal, about.role, about.values};
            about.values.push_back(std::move(novel));
        }
    }

    void addFor(std::span<const Condition> conditions) {
        for (const bool isHigh : {true, false}) {
            for (const Condition& condition : conditions) meet(condition, isHigh);
            addRow();
        }
        if (conditions.empty()) return;
        const int blanked = conditions[random_() % conditions.size()].attribute;
        Cell kept = std::exchange(cells_[blanked], {});
        addRow();
        cells_[blanked] = std::move(kept);
        const auto isNominal = [&](const Condition& condition) { return schema_[condition.attribute].isNominal(); };
        const auto last = std::find_if(conditions.rbegin(), conditions.rend(), isNominal);
        if (last == conditions.rend()) return;
        cells_[last->attribute].codes = {static_cast<Code>(schema_[last->attribute].values.size() - 1)};
        addRow();
    }

    Table table() && {
        cells_.assign(cells_.size(), {});
        addRow();
        std::vector<Column> columns;
        for (int attribute = 0; attribute < schema_.size(); ++attribute) {
            auto& [numbers, sets] = columns_[attribute];
            const Attribute& about = schema_[attribute];
            if (!std::ranges::binary_search(used_, attribute)) {
                columns.push_back(unknownColumn(about, rows_));
            } else if (about.isNumber()) {
                columns.emplace_back(std::move(numbers));
            } else {
                columns.push_back(about.isSet() ? Column(std::move(sets)) : Column(std::move(sets.items)));
            }
        }
        return {std::move(schema_), std::move(columns)};
    }

private:
    struct Cell {
        double number = kUnknownNumber;
        std::vector<Code> codes{kUnknownCode};
    };

    void meet(const Interval& interval, int attribute, bool isHigh) {
        double number = interval.upTo.value_or(0);
        const bool isAbove = interval.above && (!isHigh || !interval.upTo);
        if (schema_[attribute].type == AttributeType::Numeric) {
            // Close, yet of few enough digits for any engine to read it exactly.
            if (isAbove) number = *interval.above + std::max(std::abs(*interval.above), 1e-3) * 1e-9;
            if (isAbove)
                number = std::min(std::strtod(fmt::format("{:.12g}", number).c_str(), nullptr),
                                  interval.upTo.value_or(HUGE_VAL));
        } else {
            number = std::floor(isAbove ? *interval.above + 1 : number);
            if (schema_[attribute].type == AttributeType::Time) number = std::clamp(number, 0.0, 86'399.0);
        }
        cells_[attribute].number = interval.isEmpty() || !std::isfinite(number) ? kUnknownNumber : number;
    }

    void meet(const ValueSet& set, int attribute, bool /*isHigh*/) {
        cells_[attribute].codes = {set.values.empty() ? kUnknownCode : set.values[random_() % set.values.size()]};
    }

    void meet(const CodeRuns& some, int attribute, bool isHigh) {
        cells_[attribute] = {};
        if (some.runs.empty()) return;
        const Run run = some.runs[random_() % some.runs.size()];
        cells_[attribute].codes = {isHigh ? run.to - 1 : run.from};
    }

    void meet(const ItemSet& items, int attribute, bool /*isHigh*/) {
        cells_[attribute].codes = items.isEmpty() ? std::vector{kUnknownCode} : items.included;
    }

    void meet(const Condition& condition, bool isHigh) {
        std::visit([&](const auto& known) { meet(known, condition.attribute, isHigh); }, condition.known);
    }

    void meet(const JointOutcome& known, int attribute, bool isHigh) {
        const Joint& joint = *known.test.joint;
        if (joint.kind == Joint::Kind::Sum && known.outcome != Clause::kUndecided) {
            // The first attribute makes up what the others leave, to just one side of the cut.
            double rest = joint.cut;
            for (const auto& [other, coefficient] : std::span(joint.addends).subspan(1)) {
                if (!std::isfinite(cells_[other].number)) cells_[other].number = 1;
                rest -= coefficient * cells_[other].number;
            }
            rest += (known.outcome == 0 ? -1e-6 : 1e-6) * (std::abs(rest) + std::abs(joint.cut) + 1e-3);
            cells_[attribute].number =
                std::strtod(fmt::format("{:.12g}", rest / joint.addends[0].coefficient).c_str(), nullptr);
        } else if (joint.kind == Joint::Kind::Sum) {
            cells_[attribute] = {};
        } else {
            // One clause decides. Those before a surrogate are unknown, and the rest of a conjunction is true.
            const bool takesFirst = joint.kind == Joint::Kind::FirstKnown;
            const std::size_t deciding = isHigh ? 0 : random_() % joint.clauses.size();
            for (std::size_t i = 0; i < (takesFirst ? deciding : joint.clauses.size()); ++i)
                meet(joint.clauses[i].condition(takesFirst ? Clause::kUndecided : 0), isHigh);
            meet(joint.clauses[deciding].condition(known.outcome), isHigh);
        }
    }

    // Cells that a rule does not test keep what they held for earlier rules.
    void addRow() {
        for (const int attribute : used_) {
            auto& [numbers, sets] = columns_[attribute];
            schema_[attribute].isNumber() ? numbers.push_back(cells_[attribute].number)
                                          : sets.add(cells_[attribute].codes);
        }
        ++rows_;
    }

    Schema schema_;
    std::vector<int> used_;
    std::vector<Cell> cells_;
    std::vector<std::pair<Buffer<double>, Column::Sets>> columns_;
    std::size_t rows_ = 0;
    std::mt19937_64 random_{1};
};

std::string csvText(std::string_view text) {
    if (looksLikeFormula(text)) {
        throw Error(
            say("A spreadsheet would take \"{}\" for a formula, so save these test cases in a file that ends in .json.",
                oneLine(text)));
    }
    return csvCell(text);
}

std::string cellOf(const Table& cases, Row row, int place, const ExportFormat& format, CaseFile file) {
    const Attribute& attribute = cases.schema()[place];
    const Column& column = cases.column(place);
    if (column.isUnknown(row)) return file == CaseFile::Json ? "null" : (attribute.isSet() ? "?" : "");
    if (attribute.type == AttributeType::Numeric || (attribute.isNumber() && format.takesSeconds)) {
        const double number = column.numbers()[row];
        return std::isinf(number) ? (number > 0 ? "1e999" : "-1e999") : numberText(number);
    }
    std::string text = cases.text(row, place);
    // Many tools read an empty cell as NULL, and a lone separator is an empty set too.
    if (attribute.isSet() && text.empty()) text = attribute.separator;
    return file == CaseFile::Json ? jsonString(text) : csvText(text);
}

}  // namespace

Table testCasesFor(const Model& model, const Job& job) {
    CaseMaker maker(model);
    const std::size_t stride = static_cast<std::size_t>(model.size()) / kMostRules + 1;
    std::size_t seen = 0;
    forEachListedRule({model}, job, [&](const ListedRule& rule) {
        if (seen++ % stride == 0) maker.addFor(rule.conditions);
    });
    return std::move(maker).table();
}

std::string testCasesText(const Model& model, const Table& cases, const ExportFormat& format, CaseFile file,
                          const Job& job) {
    const bool isJson = file == CaseFile::Json;
    const auto quoted = isJson ? jsonString : csvText;
    const std::vector<int> attributes = model.attributesUsed();
    Names taken;
    std::vector<std::string> names;
    for (const int attribute : attributes) {
        names.push_back(quoted(model.schema()[attribute].name));
        taken.take(model.schema()[attribute].name);
    }
    names.push_back(quoted(taken.take("expected")));

    const Table aligned = alignedTo(cases, model.sharedSchema());
    const auto numbers = model.predictsNumber() ? predictNumbers(model, aligned, job) : std::vector<double>();
    const auto labels = model.predictsNumber() ? std::vector<Code>() : predictLabels(model, aligned, job);
    std::string text = isJson ? "[" : joined(names, ",") + '\n';
    for (Row row = 0; row < cases.rowCount(); ++row) {
        job.throwIfCancelled();
        std::vector<std::string> cells;
        cells.reserve(names.size());
        for (const int attribute : attributes) cells.push_back(cellOf(cases, row, attribute, format, file));
        cells.push_back(model.predictsNumber() ? numberText(numbers[row])
                                               : quoted(model.schema().classes()[labels[row]]));
        for (std::size_t i = 0; isJson && i < cells.size(); ++i) cells[i].insert(0, names[i] + ": ");
        text +=
            isJson ? fmt::format("{}\n  {{{}}}", row == 0 ? "" : ",", joined(cells, ", ")) : joined(cells, ",") + '\n';
    }
    return isJson ? text + "\n]\n" : text;
}

}  // namespace coppice
