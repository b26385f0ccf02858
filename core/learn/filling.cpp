#include "core/learn/filling.h"

#include "core/data/align.h"
#include "core/data/limits.h"
#include "core/learn/discretise.h"
#include "core/learn/presets.h"
#include "core/model/predict.h"

namespace coppice {
namespace {

constexpr int kRangesPredicted = 10;

double medianOf(std::span<const double> numbers, const Cases& known) {
    std::vector<std::pair<double, double>> points(known.size());
    for (std::size_t i = 0; i < known.size(); ++i) points[i] = {numbers[known.rows[i]], known.weight(i)};
    std::ranges::sort(points);
    double rest = known.totalWeight() / 2;
    for (const auto& [number, weight] : points) {
        rest -= weight;
        if (rest <= 0) return number;
    }
    return kUnknownNumber;
}

Code modeOf(const Attribute& about, std::span<const Code> codes, const Cases& known) {
    if (known.empty()) return kUnknownCode;
    std::vector<double> weights(about.values.size());
    for (std::size_t i = 0; i < known.size(); ++i) weights[codes[known.rows[i]]] += known.weight(i);
    return static_cast<Code>(std::ranges::max_element(weights) - weights.begin());
}

template <typename Cell, typename Fill>
Column filledAt(std::span<const Cell> cells, std::span<const Row> rows, const Fill& fill) {
    Buffer<Cell> copy(cells.begin(), cells.end());
    for (std::size_t i = 0; i < rows.size(); ++i) copy[rows[i]] = fill(i);
    return Column(std::move(copy));
}

// What a tree that has the class among its inputs predicts of one attribute's unknown cases.
std::vector<Code> predicted(const Table& table, int attribute, Attribute about, Column column,
                            const std::vector<Cases>& parts, const Job& job) {
    Schema schema = table.schema();
    std::vector<Column> columns = table.columns();
    schema.attributes[schema.target()].role = Role::Input;
    schema.attributes[attribute] = {about.name, AttributeType::Nominal, Role::Target, std::move(about.values)};
    columns[attribute] = std::move(column);
    const Table turned(std::move(schema), std::move(columns));
    Options options;
    options.minLeaf = 2;
    options.prune = Pruning::ErrorBased;
    options.raise = false;
    return predictLabels(learn(turned, parts[0], {options}, job), turned, parts[1].rows, job);
}

Column numbersFilledByTree(const Table& table, int attribute, const std::vector<Cases>& parts, const Job& job) {
    const auto numbers = table.column(attribute).numbers();
    const auto breaks = learnedRanges(table, parts[0], attribute, Discretising::Quantiles, kRangesPredicted).breaks;
    std::vector<double> medians;
    for (const Cases& range : Split{ThresholdTest{attribute, breaks}}.divide(table, parts[0]))
        medians.push_back(medianOf(numbers, range));
    const auto ranges = predicted(table, attribute, {.values = std::vector<std::string>(medians.size())},
                                  rangeCodes(numbers, breaks), parts, job);
    return filledAt(numbers, parts[1].rows, [&](std::size_t i) { return medians[ranges[i]]; });
}

}  // namespace

std::vector<Cases> byKnowing(const Column& column, const Cases& cases) {
    std::vector<Cases> parts(2);
    for (std::size_t i = 0; i < cases.size(); ++i)
        parts[column.isUnknown(cases.rows[i]) ? 1 : 0].add(cases.rows[i], cases.weight(i));
    return parts;
}

double commonValue(const Table& table, int input, const Cases& known) {
    const Attribute& about = table.schema()[input];
    const Column& column = table.column(input);
    return about.isNumber() ? medianOf(column.numbers(), known) : modeOf(about, column.codes(), known);
}

CommonValues::CommonValues(const Table& table, const Cases& cases) {
    std::vector<Column> common;
    for (const Attribute& about : table.schema().attributes) common.push_back(unknownColumn(about, 1));
    std::vector<Column> columns = table.columns();
    for (const int input : table.schema().inputs()) {
        const Attribute& about = table.schema()[input];
        const Column& column = table.column(input);
        if (about.isSet()) continue;
        const auto parts = byKnowing(column, cases);
        if (about.isNumber()) {
            const double median = medianOf(column.numbers(), parts[0]);
            common[input] = Column(Buffer<double>{median});
            if (!parts[1].empty())
                columns[input] = filledAt(column.numbers(), parts[1].rows, [&](std::size_t) { return median; });
        } else {
            const Code mode = modeOf(about, column.codes(), parts[0]);
            common[input] = Column(Buffer<Code>{mode});
            if (!parts[1].empty())
                columns[input] = filledAt(column.codes(), parts[1].rows, [&](std::size_t) { return mode; });
        }
    }
    common_ = Table(table.sharedSchema(), std::move(common));
    filled_ = Table(table.sharedSchema(), std::move(columns), table.rowWeights());
}

Split CommonValues::restored(Split split) const {
    split.unknownBranch = split.branch(common_, 0);
    return split;
}

bool canFillByTree(const Attribute& about) {
    return !about.isSet() && std::ssize(about.values) <= kMostClasses;
}

Column filledByTree(const Table& table, int input, const std::vector<Cases>& parts, const Job& job) {
    const Attribute& about = table.schema()[input];
    if (about.isNumber()) return numbersFilledByTree(table, input, parts, job);
    const Column& column = table.column(input);
    const auto codes = predicted(table, input, about, column, parts, job);
    return filledAt(column.codes(), parts[1].rows, [&](std::size_t i) { return codes[i]; });
}

Table filledByTrees(const Table& table, const Cases& cases, const Job& job) {
    std::vector<Column> columns = table.columns();
    for (const int input : table.schema().inputs()) {
        if (!canFillByTree(table.schema()[input])) continue;
        const auto parts = byKnowing(table.column(input), cases);
        if (!parts[0].empty() && !parts[1].empty()) columns[input] = filledByTree(table, input, parts, job);
    }
    return {table.sharedSchema(), std::move(columns), table.rowWeights()};
}

}  // namespace coppice
