#include "app/cli/evaluation_report.h"

#include <array>

namespace coppice::cli {
namespace {

Report orNull(std::optional<double> score) {
    return score ? Report(*score) : Report();
}

Report boundsReport(const Measured& score) {
    return score.interval ? Report{score.interval->low, score.interval->high} : Report();
}

Report pointsReport(std::span<const CurvePoint> points) {
    Report report = Report::array();
    for (const auto& [x, y] : points) report.push_back({x, y});
    return report;
}

void addNumberScores(Report& report, const Evaluation& evaluation, const Scorecard& card) {
    addFit(report, "", *evaluation.confusion.fit());
    report["rmse_interval"] = boundsReport(card.cost);
    report["mae"] = card.absoluteError.value;
    report["mae_interval"] = boundsReport(card.absoluteError);
    addFit(report, "baseline_", *evaluation.baseline.fit());
    report["baseline_mae"] = card.absoluteError.baseline;
}

void addClassScores(Report& report, const Evaluation& evaluation, const Scorecard& card) {
    const auto perRepeat = [&](double sum) { return weightReport(sum / evaluation.repeats()); };
    const Confusion& confusion = evaluation.confusion;
    report["accuracy"] = confusion.accuracy();
    report["errors"] = perRepeat(confusion.errors());
    report["error_interval"] = boundsReport(card.error);
    report["baseline_accuracy"] = evaluation.baseline.accuracy();
    if (!evaluation.costs.isUniform()) {
        report["cost"] = confusion.cost(evaluation.costs) / evaluation.repeats();
        report["mean_cost_interval"] = boundsReport(card.cost);
        report["baseline_cost"] = evaluation.baseline.cost(evaluation.costs) / evaluation.repeats();
    }
    if (evaluation.nulls.cases > 0) {
        report["null_cases"] = perRepeat(evaluation.nulls.cases);
        report["null_errors"] = perRepeat(evaluation.nulls.errors);
    }
    if (confusion.refused() > 0) report["refused"] = perRepeat(confusion.refused());
    report["kappa"] = orNull(card.kappa);
    report["mean_f"] = orNull(card.mean.f);
    report["mean_auc"] = orNull(card.meanArea);
    report["classes"] = evaluation.table.schema().classes();
    for (Code actual = 0; actual < confusion.classCount(); ++actual) {
        report["precision"].push_back(orNull(card.classes[actual].precision));
        report["recall"].push_back(orNull(card.classes[actual].recall));
        report["f"].push_back(orNull(card.classes[actual].f));
        report["auc"].push_back(orNull(card.areas[actual]));
        Report& row = report["confusion"][actual];
        for (Code given = 0; given < confusion.classCount(); ++given)
            row.push_back(perRepeat(confusion.at(actual, given)));
    }
}

}  // namespace

Report scoresReport(const Evaluation& evaluation, const Scorecard& card) {
    constexpr std::array kVerdicts{"better", "unclear", "worse"};
    Report report{{"size", evaluation.meanSize}, {"cases", weightReport(evaluation.cases())}};
    if (const auto& scheme = evaluation.scheme) {
        if (scheme->kind != Scheme::Kind::Holdout) report["folds"] = scheme->folds;
        report["repeats"] = scheme->repeats;
    }
    report["against_baseline"] = kVerdicts.at(static_cast<std::size_t>(card.verdict));
    (evaluation.costs.areOfNumbers() ? addNumberScores : addClassScores)(report, evaluation, card);
    return report;
}

Report attributesReport(const Evaluation& evaluation) {
    constexpr std::array kLevels{"first", "next", "main rules"};
    Report report{{"importance", Report::array()}, {"top_splits", Report::array()}};
    for (const auto& [attribute, rise, models] : evaluation.reliances) {
        report["importance"].push_back(
            {{"attribute", evaluation.table.schema()[attribute].name}, {"rise", rise}, {"models", models}});
    }
    for (const TopSplit& split : evaluation.topSplits) {
        report["top_splits"].push_back({{"place", kLevels.at(static_cast<std::size_t>(split.level))},
                                        {"attribute", split.attribute},
                                        {"count", split.count},
                                        {"of", split.outOf},
                                        {"test", split.form}});
    }
    return report;
}

Report curvesReport(const ClassCurves& curves) {
    Report report{{"auc", curves.area},
                  {"brier", curves.brier},
                  {"baseline_brier", curves.baselineBrier()},
                  {"pooled", curves.isPooled}};
    report["roc"] = pointsReport(curves.roc);
    report["lift"] = pointsReport(curves.lift);
    for (const auto& [probability, share, cases, interval] : curves.calibration)
        report["calibration"].push_back({probability, share, cases});
    return report;
}

}  // namespace coppice::cli
