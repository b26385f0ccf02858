#include "core/model/mixing.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/data/partial.h"
#include "core/data/variants.h"
#include "core/model/answer_wording.h"
#include "core/model/null_leaves.h"
#include "core/model/probabilities.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

constexpr std::size_t kCasesMixedAtOnce = 64;
constexpr std::size_t kMostValuesNamed = 6;

std::vector<int> mixedAttributes(const Model& model, const Table& table) {
    return model.mixesPartial() ? partialAmong(model.attributesUsed(), table) : std::vector<int>();
}

// The same cells, of which the partial ones are just unknown.
Table withoutPartialCells(const Table& table) {
    std::vector<Column> columns;
    columns.reserve(table.columns().size());
    for (const Column& column : table.columns()) columns.push_back(column.withoutPartialCells());
    return {table.sharedSchema(), std::move(columns)};
}

std::vector<double> votesFor(const Model& model, const Table& table, Row row, const Prediction& own) {
    if (!model.treePredicts() || model.predictsNumber()) return own.probabilities;
    return mixedVotes(model, leavesReached(model.tree(), table, row));
}

// The mix of the variants from `first` up to `end`.
Prediction mixOf(const Model& model, const VariantTable& variants, Row first, Row end) {
    Prediction mix = predict(model, variants.table, first);
    std::vector<double> votes(mix.probabilities.size());
    std::ranges::fill(mix.probabilities, 0);
    double number = 0;
    bool agree = true;
    for (Row variant = first; variant < end; ++variant) {
        const double share = variants.shares[variant];
        const Prediction own = predict(model, variants.table, variant);
        const std::vector<double> ownVotes = votesFor(model, variants.table, variant, own);
        for (std::size_t k = 0; k < votes.size(); ++k) {
            votes[k] += share * ownVotes[k];
            mix.probabilities[k] += share * own.probabilities[k];
        }
        number += share * own.number;
        agree = agree && (model.predictsNumber() ? own.number == mix.number : own.label == mix.label);
        mix.isRefused = mix.isRefused && own.isRefused;
    }
    if (agree) return mix;
    mix.number = number;
    if (!model.predictsNumber()) mix.label = model.costs().cheapest(votes);
    return mix;
}

Prediction mixOf(const Model& model, const VariantTable& variants) {
    return mixOf(model, variants, 0, variants.table.rowCount());
}

template <typename Answer, typename Plain>
std::vector<Answer> mixedAnswers(const Model& model, const Table& spread, std::span<const Row> asked, const Job& job,
                                 Answer Prediction::* answer, const Plain& plainAnswers) {
    const Table& table = spread.whole();
    std::vector<Row> rows(asked.size());
    std::ranges::transform(asked, rows.begin(), [&](Row row) { return spread.wholeRow(row); });
    std::vector<Answer> answers = plainAnswers(withoutPartialCells(table), rows);

    const std::vector<int> attributes = mixedAttributes(model, table);
    std::vector<Row> partial;
    for (const Row row : rows) {
        const auto isPartial = [&](int attribute) { return partialAt(table.column(attribute), row) != nullptr; };
        if (std::ranges::any_of(attributes, isPartial)) partial.push_back(row);
    }
    std::ranges::sort(partial);
    partial.erase(std::ranges::unique(partial).begin(), partial.end());
    std::vector<Answer> mixes(partial.size());
    parallelFor((partial.size() + kCasesMixedAtOnce - 1) / kCasesMixedAtOnce, [&](std::size_t task) {
        job.throwIfCancelled();
        std::size_t place = task * kCasesMixedAtOnce;
        const auto some = std::span(partial).subspan(place, std::min(kCasesMixedAtOnce, partial.size() - place));
        const VariantTable variants = variantsOf(table, some, attributes);
        for (Row first = 0; first < variants.origins.size(); ++place) {
            const auto end =
                static_cast<Row>(std::ranges::upper_bound(variants.origins, partial[place]) - variants.origins.begin());
            mixes[place] = mixOf(model, variants, std::exchange(first, end), end).*answer;
        }
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto found = std::ranges::lower_bound(partial, rows[i]);
        if (found != partial.end() && *found == rows[i]) answers[i] = mixes[found - partial.begin()];
    }
    return answers;
}

// "Outlook may be sunny (70%) or rain (30%)"
std::string possibilitiesText(const PartialValue& partial, const Attribute& attribute) {
    const std::vector<ValueShare> shares = sharesOf(partial, attribute);
    const std::string name = oneLine(attribute.name);
    if (shares.size() > kMostValuesNamed)
        return sayFor(shares.size(), "{} may be any of {} value", "{} may be any of {} values", name, shares.size());
    std::string parts;
    for (const auto& [value, share] : shares) {
        const std::string part = fmt::format(
            "{} ({:.0f}%)", value == kUnknownCode ? words("unknown") : oneLine(attribute.values[value]), 100 * share);
        parts = parts.empty() ? part : say("{} or {}", parts, part);
    }
    return say("{} may be {}", name, parts);
}

}  // namespace

bool needsMixing(const Table& table) {
    if (table.variants() != nullptr) return !table.variants()->standAlone;
    return table.hasPartialCells();
}

std::vector<int> mixedAttributes(const Model& model, const Table& table, Row row) {
    const auto isPartial = [&](const Column& column) { return partialAt(column, row) != nullptr; };
    // Finding what the model uses takes a pass over it, which most rows have no need of.
    if (!table.hasPartialCells() || std::ranges::none_of(table.columns(), isPartial)) return {};
    return partialAmong(mixedAttributes(model, table), table, row);
}

Prediction mixedPrediction(const Model& model, const Table& table, Row row) {
    row = table.wholeRow(row);
    return mixOf(model, variantsOf(table.whole(), {&row, 1}, mixedAttributes(model, table.whole(), row)));
}

std::vector<Code> mixedLabels(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    return mixedAnswers(model, table, rows, job, &Prediction::label, [&](const Table& plain, std::span<const Row> own) {
        return predictLabels(model, plain, own, job);
    });
}

std::vector<double> mixedNumbers(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    return mixedAnswers(
        model, table, rows, job, &Prediction::number,
        [&](const Table& plain, std::span<const Row> own) { return predictNumbers(model, plain, own, job); });
}

std::vector<std::vector<double>> mixedProbabilities(const Model& model, const Table& table, std::span<const Row> rows,
                                                    const Job& job) {
    const auto ofPlain = [&](const Table& plain, std::span<const Row> own) {
        const Probabilities given = predictProbabilities(model, plain, own, job);
        std::vector<std::vector<double>> lines(own.size());
        for (std::size_t i = 0; i < own.size(); ++i) lines[i].assign(given.of(i).begin(), given.of(i).end());
        return lines;
    };
    return mixedAnswers(model, table, rows, job, &Prediction::probabilities, ofPlain);
}

Explanation mixedExplanation(const Model& model, const Table& table, Row row, Groups groups) {
    row = table.wholeRow(row);
    const std::vector<int> attributes = mixedAttributes(model, table.whole(), row);
    const VariantTable variants = variantsOf(table.whole(), {&row, 1}, attributes);
    Explanation first = explain(model, variants.table, 0, groups);
    std::map<int, double> ofLeaf;
    bool isAlike = true;
    for (Row variant = 0; variant < variants.table.rowCount(); ++variant) {
        const Explanation own = variant == 0 ? first : explain(model, variants.table, variant, groups);
        isAlike = isAlike && own.reason == first.reason;
        for (const LeafShare& leaf : own.leaves) ofLeaf[leaf.place] += variants.shares[variant] * leaf.share;
    }
    if (isAlike) return first;

    std::string causes;
    for (const int attribute : attributes) {
        const std::string cause =
            possibilitiesText(*partialAt(table.whole().column(attribute), row), model.schema()[attribute]);
        causes = causes.empty() ? cause : say("{}, and {}", causes, cause);
    }
    const Prediction mix = mixOf(model, variants);
    Explanation explanation{.label = mix.label, .isRefused = mix.isRefused};
    for (const auto& [place, share] : ofLeaf) explanation.leaves.push_back({place, share});
    explanation.reason = mix.isRefused ? say("The case is known in part: {}. Together the possibilities give no "
                                             "answer, since no training case came any of those ways.",
                                             causes)
                                       : say("The case is known in part: {}. Together the possibilities give {}.",
                                             causes, mixtureText(model, mix));
    if (model.predictsNumber()) explanation.number = roundedText(model, mix.number);
    return explanation;
}

}  // namespace coppice
