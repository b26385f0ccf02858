#pragma once

#include "core/project/ensemble_study.h"
#include "widgets/charts/plot_view.h"

namespace coppice {

// Error against the number of trees, with a key that gives the figures for all the trees.
class EnsembleChart : public PlotView {
    Q_OBJECT

public:
    explicit EnsembleChart(QWidget* parent = nullptr) : PlotView(tr("Error against the number of trees"), parent) {}

    void setCurves(EnsembleCurves curves);
    const EnsembleCurves& curves() const { return curves_; }

private:
    EnsembleCurves curves_;
};

}  // namespace coppice
