#include "core/evaluate/fill_trial.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/learn/discretise.h"
#include "core/learn/each_fold.h"
#include "core/learn/filling.h"

namespace coppice {
namespace {

constexpr std::array kFillNames{forWords("Commonest value"), forWords("Commonest in the class"), forWords("Tree")};

// Sorts a column's values into kinds: each category is one, and so is each quarter of the numbers.
class ValueKinds {
public:
    ValueKinds(const Table& table, int attribute, const Cases& known)
        : isNumber_(table.schema()[attribute].isNumber()) {
        if (isNumber_) breaks_ = learnedRanges(table, known, attribute, Discretising::Quantiles, 4).breaks;
    }

    Code of(double value) const {
        return static_cast<Code>(
            isNumber_ ? static_cast<double>(std::ranges::lower_bound(breaks_, value) - breaks_.begin()) : value);
    }
    Code of(const Column& column, Row row) const { return isNumber_ ? of(column.numbers()[row]) : column.codes()[row]; }

private:
    bool isNumber_;
    std::vector<double> breaks_;
};

// With the weights of the wrong guesses as its errors.
FillTrial::Line wrongFills(const Table& table, int input, const Division& division, const Job& job) {
    const Column& column = table.column(input);
    const Cases known = byKnowing(column, division.kept)[0];
    const Cases hidden = byKnowing(column, division.heldOut)[0];
    if (known.empty() || hidden.empty()) return {};
    const ValueKinds kinds(table, input, known);
    const Column& target = table.column(table.schema().target());
    const ValueKinds classes(table, table.schema().target(), known);

    std::map<Code, Cases> ofClass;
    for (std::size_t i = 0; i < known.size(); ++i)
        ofClass[classes.of(target, known.rows[i])].add(known.rows[i], known.weight(i));
    std::map<Code, Code> commonInClass;
    for (const auto& [label, cases] : ofClass) commonInClass[label] = kinds.of(commonValue(table, input, cases));
    const Code common = kinds.of(commonValue(table, input, known));
    const Column byTree = filledByTree(table, input, {known, hidden}, job);

    FillTrial::Line line{.hidden = hidden.totalWeight()};
    for (std::size_t i = 0; i < hidden.size(); ++i) {
        const Row row = hidden.rows[i];
        const auto inClass = commonInClass.find(classes.of(target, row));
        const std::array guesses{common, inClass == commonInClass.end() ? common : inClass->second,
                                 kinds.of(byTree, row)};
        for (std::size_t fill = 0; fill < guesses.size(); ++fill)
            line.errors[fill] += guesses[fill] == kinds.of(column, row) ? 0 : hidden.weight(i);
    }
    return line;
}

void addFills(FillTrial::Line& sum, const FillTrial::Line& part) {
    sum.hidden += part.hidden;
    for (std::size_t fill = 0; fill < sum.errors.size(); ++fill) sum.errors[fill] += part.errors[fill];
}

}  // namespace

FillTrial tryFills(const Table& table, const Divisions& divisions, const Job& job) {
    FillTrial trial;
    trial.basis = basisText(divisions.scheme(), divisions.cases().size());
    std::vector<int> inputs = table.schema().inputs();
    std::erase_if(inputs, [&](int input) { return !canFillByTree(table.schema()[input]); });
    const double share = 1.0 / static_cast<double>(std::max<std::size_t>(inputs.size(), 1));
    double done = 0;
    FillTrial::Line all;
    for (const int input : inputs) {
        std::vector<FillTrial::Line> parts(divisions.size());
        forEachFold(
            table, divisions.cases(), divisions.size(), job.step(done, done + share),
            [&](int index, const Job& part) { parts[index] = wrongFills(table, input, divisions[index], part); });
        done += share;
        FillTrial::Line line{table.schema()[input].name};
        for (const FillTrial::Line& part : parts) addFills(line, part);
        if (line.hidden == 0) continue;
        addFills(all, line);
        for (double& errors : line.errors) errors /= line.hidden;
        trial.lines.push_back(std::move(line));
    }
    if (trial.lines.empty()) throw Error(words("No attribute has known categories or numbers to hide."));
    std::ranges::transform(all.errors, trial.overall.begin(), [&](double errors) { return errors / all.hidden; });
    return trial;
}

Findings findingsOf(const FillTrial& trial) {
    Findings findings;
    findings.basis = trial.basis;
    findings.summary = say(
        "A hidden value is guessed wrongly {} of the time by the commonest value, {} by the commonest in the case's "
        "class (the Bayesian fill), and {} by a tree. A number counts as right in the right quarter of its values.",
        percentCell(trial.overall[0]).text, percentCell(trial.overall[1]).text, percentCell(trial.overall[2]).text);
    findings.plot.title = findings.table.title = words("Filling in hidden values");
    findings.plot.x = {words("Values guessed wrongly"), Plot::Unit::Share};
    findings.plot.series.push_back({words("all attributes"), Plot::Style::Bars});
    findings.table.columns = {words("Attribute")};
    for (std::size_t fill = 0; fill < kFillNames.size(); ++fill) {
        findings.plot.series[0].points.push_back({.x = trial.overall[fill], .label = words(kFillNames[fill])});
        findings.table.columns.emplace_back(words(kFillNames[fill]));
    }
    for (const FillTrial::Line& line : trial.lines) {
        auto& row = findings.table.rows.emplace_back(1, ResultTable::Cell{line.attribute});
        for (const double errors : line.errors) row.push_back(percentCell(errors));
    }
    return findings;
}

}  // namespace coppice
