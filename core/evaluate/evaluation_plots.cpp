#include "core/evaluate/evaluation_plots.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/evaluate/evaluation_tables.h"

namespace coppice {
namespace {

constexpr std::size_t kMostDots = 2000;

Plot::Axis shareAxis(std::string title) {
    return {.title = std::move(title), .unit = Plot::Unit::Share, .from = 0, .to = 1};
}

Plot::Series seriesThrough(std::span<const CurvePoint> points, std::string name, Plot::Style style) {
    Plot::Series series{std::move(name), style};
    series.points.reserve(points.size());
    for (const auto& [x, y] : points) series.points.push_back({x, y});
    return series;
}

Plot::Series dashedLine(std::string name, CurvePoint from, CurvePoint to) {
    return seriesThrough(std::vector{from, to}, std::move(name), Plot::Style::Reference);
}

Plot classPlot(std::string title, Code label, std::span<const CurvePoint> points) {
    Plot plot{std::move(title)};
    plot.series.push_back(seriesThrough(points, words("model"), Plot::Style::Line));
    plot.series.back().ofClass = label;
    return plot;
}

}  // namespace

Plot rocPlot(const ClassCurves& curves, const Schema& schema, Code label) {
    Plot plot = classPlot(say("ROC for {}", schema.classes()[label]), label, curves.roc);
    plot.x = shareAxis(words("False alarms among the others"));
    plot.y = shareAxis(words("Found of the class"));
    plot.series.back().note = say("AUC {:.3f}", curves.area);
    plot.series.push_back(dashedLine(words("baseline"), {0, 0}, {1, 1}));
    return plot;
}

Plot liftPlot(const ClassCurves& curves, const Schema& schema, Code label) {
    Plot plot = classPlot(say("Lift for {}", schema.classes()[label]), label, curves.lift);
    plot.x = shareAxis(words("Cases taken, likeliest first"));
    plot.y = {.title = words("Lift"), .from = 0};
    plot.series.push_back(dashedLine(words("baseline"), {0, 1}, {1, 1}));
    return plot;
}

Plot calibrationPlot(const ClassCurves& curves, const Schema& schema, Code label) {
    Plot plot = classPlot(say("Calibration for {}", schema.classes()[label]), label, {});
    plot.x = shareAxis(words("Probability given"));
    plot.y = shareAxis(words("Really of the class"));
    Plot::Series& bins = plot.series.back();
    bins.style = Plot::Style::MarkedLine;
    bins.note = say("Brier {:.3f}", curves.brier);
    for (const auto& [probability, share, cases, interval] : curves.calibration) {
        const Plot::Range range{interval.low, interval.high};
        // A weight near one, such as 1.2, takes the plural.
        const std::size_t count = cases == 1 ? 1 : std::max(static_cast<std::size_t>(cases), std::size_t{2});
        bins.points.push_back(
            {probability, share, range, sayFor(count, "{} case", "{} cases", roundedCell(cases).text)});
    }
    plot.series.push_back(dashedLine(words("ideal"), {0, 0}, {1, 1}));
    return plot;
}

Plot fitPlot(const Evaluation& evaluation) {
    const auto actual = evaluation.table.targetNumbers();
    std::vector<CurvePoint> all;
    for (const auto& [cases, given, probabilities] : evaluation.firstRepeat()) {
        for (std::size_t i = 0; i < cases.size(); ++i) all.push_back({actual[cases.rows[i]], given[i]});
    }
    std::vector<CurvePoint> dots(std::min(all.size(), kMostDots));
    for (std::size_t i = 0; i < dots.size(); ++i) dots[i] = all[i * all.size() / dots.size()];
    const auto [least, greatest] = std::ranges::minmax(dots, {}, &CurvePoint::x);

    const Schema& schema = evaluation.table.schema();
    Plot plot{words("Predicted against actual")};
    plot.x.title = say("Actual {}", schema[schema.target()].name);
    plot.y.title = words("Predicted");
    plot.series.push_back(seriesThrough(dots, words("cases"), Plot::Style::Dots));
    if (dots.size() < all.size()) plot.series.back().note = say("{} of {}", dots.size(), all.size());
    plot.series.push_back(dashedLine(words("exact"), {least.x, least.x}, {greatest.x, greatest.x}));
    const double mean = evaluation.baselineAnswer;
    plot.series.push_back(dashedLine(words("baseline"), {least.x, mean}, {greatest.x, mean}));
    plot.series.back().style = Plot::Style::Line;
    plot.series.back().isMuted = true;
    return plot;
}

Plot reliancePlot(const Evaluation& evaluation) {
    const Costs& costs = evaluation.costs;
    Plot plot{words("Attribute importance")};
    plot.x.title = say("{} when its values are scrambled", riseTitle(costs));
    plot.x.unit = costs.isUniform() && !costs.areOfNumbers() ? Plot::Unit::Share : Plot::Unit::Number;
    plot.x.from = 0;
    Plot::Series bars{words("Importance"), Plot::Style::Bars};
    bars.points.reserve(evaluation.reliances.size());
    for (const Reliance& reliance : evaluation.reliances)
        bars.points.push_back({reliance.rise, 0, {}, evaluation.table.schema()[reliance.attribute].name});
    plot.series.push_back(std::move(bars));
    return plot;
}

}  // namespace coppice
