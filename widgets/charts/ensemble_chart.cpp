#include "widgets/charts/ensemble_chart.h"

namespace coppice {

void EnsembleChart::setCurves(EnsembleCurves curves) {
    curves_ = std::move(curves);
    Plot shown{.title = accessibleName().toStdString()};
    shown.x = {tr("Trees").toStdString(), Plot::Unit::Whole};
    shown.y = {(curves_.isCost ? tr("Mean cost") : tr("Error")).toStdString(),
               curves_.isCost ? Plot::Unit::Number : Plot::Unit::Share};
    const auto add = [&](const QString& name, const std::vector<double>& errors) {
        if (errors.empty()) return;
        Plot::Series line{.name = name.toStdString(),
                          .note = shown.y.cellOf(errors.back()).text,
                          .isMuted = &errors == &curves_.training};
        line.points.reserve(errors.size());
        for (const double error : errors) line.points.push_back({static_cast<double>(line.points.size() + 1), error});
        shown.series.push_back(std::move(line));
    };
    add(tr("validation"), curves_.validation);
    add(tr("out of bag"), curves_.outOfBag);
    add(tr("training"), curves_.training);
    setPlot(std::move(shown));
}

}  // namespace coppice
