#include "core/evaluate/evaluation_tables.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/evaluate/shown_classes.h"
#include "core/model/answer_wording.h"
#include "core/model/wording.h"

namespace coppice {
namespace {

using ResultCell = ResultTable::Cell;
using CellMaker = ResultCell (*)(double);

ResultCell weightCell(double weight) {
    return {countText(weight), weight};
}

ResultCell ratioCell(double ratio) {
    return fixedCell(std::abs(ratio) < 1e-12 ? 0 : ratio, 3);
}

ResultCell cellOrDash(std::optional<double> score, CellMaker cellOf) {
    return score ? cellOf(*score) : ResultCell{"–", kUnknownNumber};
}

std::vector<ResultCell> measuredRow(const char* name, const Measured& score, CellMaker cellOf) {
    const ResultCell low = score.interval ? cellOf(score.interval->low) : ResultCell();
    const ResultCell high = score.interval ? cellOf(score.interval->high) : ResultCell();
    return {ResultCell{name}, cellOf(score.value), low, high, cellOf(score.baseline)};
}

std::vector<ResultCell> plainRow(const char* name, std::optional<double> score, std::optional<double> baseline) {
    return {ResultCell{name}, cellOrDash(score, ratioCell), ResultCell(), ResultCell(),
            cellOrDash(baseline, ratioCell)};
}

std::string withInterval(const Measured& score, CellMaker cellOf) {
    std::string value = cellOf(score.value).text;
    if (!score.interval) return value;
    return say("{} (95% interval {} to {})", value, cellOf(score.interval->low).text,
               cellOf(score.interval->high).text);
}

const char* sizeTitle(const Evaluation& evaluation) {
    if (evaluation.isOfRules) return words("Rules");
    return evaluation.isOfEnsembles ? words("Leaves of all trees") : words("Leaves");
}

const char* levelTitle(SplitLevel level) {
    if (level == SplitLevel::MainRules) return words("Main rules");
    return level == SplitLevel::First ? words("First split") : words("Next splits");
}

std::string lossSentence(const Costs& costs, const std::string& loss) {
    if (costs.areOfNumbers()) return say("The RMSE is {}.", loss);
    return costs.isUniform() ? say("The error is {}.", loss) : say("The mean cost is {}.", loss);
}

std::string standingSentence(Verdict verdict, const std::string& baseline, const std::string& loss) {
    if (verdict == Verdict::Unclear)
        return say("The baseline ({}) has {}, so this is not clearly better.", baseline, loss);
    return verdict == Verdict::Better ? say("The baseline ({}) has {}, so this is clearly better.", baseline, loss)
                                      : say("The baseline ({}) has {}, so this is clearly worse.", baseline, loss);
}

std::string baselineText(const Evaluation& evaluation) {
    if (const auto& fit = evaluation.baseline.fit())
        return say("always the mean, {}", roundedText(evaluation.baselineAnswer, fit->actual.spread()));
    const auto label = static_cast<Code>(evaluation.baselineAnswer);
    return say("always “{}”", oneLine(evaluation.table.schema().classes()[label]));
}

}  // namespace

std::string headingOf(const Evaluation& evaluation) {
    const auto& scheme = evaluation.scheme;
    const double weight = evaluation.cases();
    // A weight near one, such as 1.2, takes the plural.
    const std::size_t count = weight == 1 ? 1 : std::max(static_cast<std::size_t>(weight), std::size_t{2});
    const std::string cases = groupedText(weight);
    if (!scheme) return sayFor(count, "Test on {} case", "Test on {} cases", cases);
    return scheme->kind == Scheme::Kind::Holdout
               ? sayFor(count, "{}, tested on {} case", "{}, tested on {} cases", schemeText(*scheme), cases)
               : sayFor(count, "{} on {} case", "{} on {} cases", schemeText(*scheme), cases);
}

std::string findingOf(const Evaluation& evaluation, const Scorecard& card) {
    const Costs& costs = evaluation.costs;
    const bool isError = !costs.areOfNumbers() && costs.isUniform();
    const Measured& score = isError ? card.error : card.cost;
    const CellMaker cellOf = isError ? percentCell : roundedCell;
    return lossSentence(costs, withInterval(score, cellOf)) + ' ' +
           standingSentence(card.verdict, baselineText(evaluation), cellOf(score.baseline).text);
}

std::string nullsText(const Evaluation& evaluation) {
    if (evaluation.nulls.cases <= 0) return {};
    return say("{} of the cases went a way that no training case went, with {} of the errors.",
               groupedText(evaluation.nulls.cases / evaluation.repeats()),
               groupedText(evaluation.nulls.errors / evaluation.repeats()));
}

ResultTable scoresTable(const Evaluation& evaluation, const Scorecard& card) {
    ResultTable table{words("Scores")};
    table.columns = {words("Score"), words("Result"), words("95% from"), words("to"), words("Baseline")};
    auto& rows = table.rows;
    if (const auto& fit = evaluation.confusion.fit()) {
        rows.push_back(measuredRow(words("RMSE"), card.cost, roundedCell));
        rows.push_back(measuredRow(words("MAE"), card.absoluteError, roundedCell));
        rows.push_back(plainRow("R²", fit->explained(), evaluation.baseline.fit()->explained()));
    } else {
        const auto& [error, bounds, baseline] = card.error;
        rows.push_back(measuredRow(words("Accuracy"),
                                   {1 - error, Bounds{1 - bounds->high, 1 - bounds->low}, 1 - baseline}, percentCell));
        rows.push_back(measuredRow(words("Error"), card.error, percentCell));
        if (!evaluation.costs.isUniform()) rows.push_back(measuredRow(words("Mean cost"), card.cost, roundedCell));
        rows.push_back(plainRow(words("Kappa"), card.kappa, kappa(evaluation.baseline)));
        rows.push_back(plainRow(words("Mean F"), card.mean.f, meanOverClasses(classScores(evaluation.baseline)).f));
        if (card.meanArea) rows.push_back(plainRow(words("Mean AUC"), card.meanArea, 0.5));
    }
    rows.push_back(measuredRow(sizeTitle(evaluation), {evaluation.meanSize, {}, 1}, weightCell));
    return table;
}

ResultTable classesTable(const Evaluation& evaluation, const Scorecard& card) {
    ResultTable table{words("Scores by class")};
    table.columns = {words("Class"), words("Cases"), words("Precision"), words("Recall"), "F", words("AUC")};
    for (std::size_t label = 0; label < card.classes.size(); ++label) {
        const ClassScores& own = card.classes[label];
        if (!own.occurs()) continue;
        const ResultCell name{evaluation.table.schema().classes()[label]};
        table.rows.push_back({name, weightCell(own.cases / evaluation.repeats()),
                              cellOrDash(own.precision, percentCell), cellOrDash(own.recall, percentCell),
                              cellOrDash(own.f, ratioCell), cellOrDash(card.areas[label], ratioCell)});
    }
    return table;
}

ResultTable confusionTable(const Confusion& confusion, const Schema& schema) {
    const ShownClasses shown(confusion, schema);
    const bool hasRefusals = confusion.refused() > 0;
    ResultTable table{words("Confusion matrix")};
    table.columns.emplace_back(words("true \\ predicted"));
    for (Code actual = 0; actual < confusion.classCount(); ++actual) {
        if (shown.predicted[actual]) table.columns.push_back(schema.classes()[actual]);
        if (!shown.actual[actual]) continue;
        auto& row = table.rows.emplace_back(1, ResultCell{schema.classes()[actual]});
        for (Code given = 0; given < confusion.classCount(); ++given) {
            if (shown.predicted[given]) row.push_back(weightCell(confusion.at(actual, given)));
        }
        if (hasRefusals) row.push_back(weightCell(confusion.refused(actual)));
    }
    if (hasRefusals) table.columns.emplace_back(kNoAnswer);
    return table;
}

std::string riseTitle(const Costs& costs) {
    if (costs.areOfNumbers()) return words("Rise in RMSE");
    return costs.isUniform() ? words("Rise in error") : words("Rise in mean cost");
}

ResultTable relianceTable(const Evaluation& evaluation) {
    const Costs& costs = evaluation.costs;
    const CellMaker cellOf = costs.isUniform() && !costs.areOfNumbers() ? percentCell : roundedCell;
    ResultTable table{words("Attribute importance")};
    table.columns = {words("Attribute"), riseTitle(costs), words("Models using it")};
    table.rows.reserve(evaluation.reliances.size());
    for (const auto& [attribute, rise, models] : evaluation.reliances) {
        const ResultCell name{evaluation.table.schema()[attribute].name};
        table.rows.push_back({name, cellOf(rise), weightCell(models)});
    }
    return table;
}

ResultTable stabilityTable(const Evaluation& evaluation) {
    ResultTable table{words("Stability of the top splits")};
    table.columns = {words("Place"), words("Attribute"), evaluation.isOfRules ? words("Rule sets") : words("Trees"),
                     words("Test")};
    table.rows.reserve(evaluation.topSplits.size());
    for (const TopSplit& split : evaluation.topSplits) {
        const ResultCell place{levelTitle(split.level)};
        const ResultCell name{split.attribute.empty() ? words("(none)") : split.attribute};
        const ResultCell share{say("{} of {}", split.count, split.outOf),
                               static_cast<double>(split.count) / split.outOf};
        const ResultCell form{split.form};
        table.rows.push_back({place, name, share, form});
    }
    return table;
}

}  // namespace coppice
