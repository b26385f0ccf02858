#include "core/model/split.h"

#include <algorithm>
#include <numeric>

#include "core/model/dividing.h"
#include "core/model/joint.h"

namespace coppice {
namespace {

int outcomeOf(const ThresholdTest& test, const Column& column, Row row) {
    const double number = column.numbers()[row];
    int passed = 0;
    for (const double cut : test.cuts) passed += number > cut ? 1 : 0;
    return std::isnan(number) ? kUnknownOutcome : passed;
}

int outcomeOf(const GroupTest& test, const Column& column, Row row) {
    const Code code = column.codes()[row];
    const auto found = std::ranges::lower_bound(test.values, code);
    return found != test.values.end() && *found == code ? test.outcomes[found - test.values.begin()] : kUnknownOutcome;
}

int outcomeOf(const RunTest& test, const Column& column, Row row) {
    const Code code = column.codes()[row];
    if (code == kUnknownCode) return kUnknownOutcome;
    return test.outcomes[std::ranges::upper_bound(test.bounds, code) - test.bounds.begin() - 1];
}

int outcomeOf(const ItemTest& test, const Column& column, Row row) {
    if (column.isUnknown(row)) return kUnknownOutcome;
    return std::ranges::binary_search(column.items(row), test.item) ? 0 : 1;
}

// What gives a row its outcome.
auto askerOf(const JointTest& test, const Table& table) {
    return [&test, &table](Row row) { return test.joint->outcome(table, row); };
}

auto askerOf(const auto& test, const Table& table) {
    return [&test, &column = table.column(test.attribute)](Row row) { return outcomeOf(test, column, row); };
}

int outcomesIn(const ThresholdTest& test) {
    return static_cast<int>(test.cuts.size()) + 1;
}

int outcomesIn(const ItemTest& /*test*/) {
    return 2;
}

int outcomesIn(const JointTest& /*test*/) {
    return 2;
}

int outcomesIn(const auto& listing) {
    return listing.outcomes.empty() ? 0 : std::ranges::max(listing.outcomes) + 1;
}

// The branch of each code + 1, so that unknown comes first.
std::vector<int> branchTable(const Split& split, std::size_t valueCount) {
    std::vector<int> table(valueCount + 1, split.unknownBranch);
    if (const auto* groups = std::get_if<GroupTest>(&split.test)) {
        for (std::size_t i = 0; i < groups->values.size(); ++i) table[groups->values[i] + 1] = groups->outcomes[i];
        return table;
    }
    const auto& [attribute, bounds, outcomes] = std::get<RunTest>(split.test);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        if (outcomes[i] != kUnknownOutcome) std::fill_n(&table[bounds[i] + 1], bounds[i + 1] - bounds[i], outcomes[i]);
    }
    return table;
}

std::vector<Cases> halves(std::span<const Row> rows, std::span<const int> taken) {
    const std::size_t secondSize = std::reduce(taken.begin(), taken.end());
    std::vector<Cases> parts(2);

    parts[0].rows.resize(rows.size() - secondSize + 1);
    parts[1].rows.resize(secondSize + 1);
    divideInTwo(rows.data(), taken, parts[0].rows.data(), parts[1].rows.data());
    for (Cases& part : parts) part.rows.pop_back();
    return parts;
}

}  // namespace

int Split::attribute() const {
    return std::visit([](const auto& kind) { return kind.attribute; }, test);
}

std::vector<int> Split::attributes() const {
    const Joint* joint = jointOf(test);
    if (joint == nullptr) return {attribute()};
    std::vector<int> all(joint->addends.size());
    std::ranges::transform(joint->addends, all.begin(), &Addend::attribute);
    for (const Clause& clause : joint->clauses)
        std::ranges::copy(clause.question.attributes(), std::back_inserter(all));
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
}

bool Split::reads(int tested) const {
    return std::ranges::binary_search(attributes(), tested);
}

std::optional<double> Split::softShare(const Table& table, Row row) const {
    if (!band) return std::nullopt;
    const double number = table.column(attribute()).numbers()[row];
    if (std::isnan(number) || number <= band->lower || number > band->upper) return std::nullopt;
    const double cut = std::get<ThresholdTest>(test).cuts.front();
    return 0.5 + (cut - number) / (2 * (number <= cut ? cut - band->lower : band->upper - cut));
}

int Split::outcomeCount() const {
    return std::visit([](const auto& kind) { return outcomesIn(kind); }, test);
}

int Split::outcome(const Table& table, Row row) const {
    return std::visit([&](const auto& kind) { return askerOf(kind, table)(row); }, test);
}

void Split::branches(const Table& table, std::span<const Row> rows, std::span<int> result) const {
    const auto branchOf = [unknown = unknownBranch](int answer) {
        return answer == kUnknownOutcome ? unknown : answer;
    };
    const Attribute& about = table.schema()[attribute()];
    const Column& column = table.column(attribute());
    if (jointOf(test) == nullptr && about.isNominal() && about.values.size() < 4 * rows.size()) {
        // Enough rows to repay a table of every value's branch.
        const std::vector<int> ofCode = branchTable(*this, about.values.size());
        const auto codes = column.codes();
        for (std::size_t i = 0; i < rows.size(); ++i) result[i] = ofCode[codes[rows[i]] + 1];
        return;
    }
    if (const auto* threshold = std::get_if<ThresholdTest>(&test);
        threshold != nullptr && threshold->cuts.size() == 1) {
        // Free of branches, so that the processor fetches many cells at once.
        const auto numbers = column.numbers();
        const double cut = threshold->cuts[0];
        const int unknown = unknownBranch;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double number = numbers[rows[i]];
            result[i] = static_cast<int>(number > cut) + static_cast<int>(std::isnan(number)) * unknown;
        }
        return;
    }
    std::visit(
        [&](const auto& kind) {
            const auto ask = askerOf(kind, table);
            for (std::size_t i = 0; i < rows.size(); ++i) result[i] = branchOf(ask(rows[i]));
        },
        test);
}

std::vector<Cases> Split::divide(const Table& table, const Cases& cases) const {
    Buffer<int> taken(cases.size());
    branches(table, cases.rows, taken);
    return divide(cases, taken);
}

std::vector<Cases> Split::divide(const Cases& cases, std::span<const int> taken) const {
    if (shares.empty() && cases.weights.empty() && branchCount() == 2) return halves(cases.rows, taken);

    Scatter scatter;
    scatter.plan(taken, branchCount(), shares);
    const bool isWeighted = scatter.dividesCases() || !cases.weights.empty();
    std::vector<Cases> parts(branchCount());
    for (int branch = 0; branch < std::ssize(parts); ++branch) {
        parts[branch].rows.reserve(scatter.size(branch));
        if (isWeighted) parts[branch].weights.reserve(scatter.size(branch));
    }
    scatter.run([&](int branch, std::size_t i, double share) {
        parts[branch].rows.push_back(cases.rows[i]);
        if (isWeighted) parts[branch].weights.push_back(cases.weight(i) * share);
    });
    return parts;
}

Split Split::withSharesFrom(const Table& table, const Cases& cases) const {
    Split fitted = *this;
    if (unknownBranch != kEveryBranch) return fitted;
    std::vector<int> taken(cases.size());
    branches(table, cases.rows, taken);
    fitted.shares.resize(branchCount());
    findShares(taken, cases.weights, fitted.shares);
    return fitted;
}

}  // namespace coppice
