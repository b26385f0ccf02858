#pragma once

#include <QWidget>

#include "core/evaluate/class_curves.h"

class QComboBox;
class QLabel;

namespace coppice {

class AdvisedPanel;
class PlotView;

// ROC, lift and calibration for a chosen class.
class CurvesPage : public QWidget {
    Q_OBJECT

public:
    explicit CurvesPage(QWidget* parent = nullptr);

    // The class stays chosen if this evaluation has it too.
    void setEvaluation(const Evaluation& evaluation);
    Code label() const;
    void setCurves(const Evaluation& evaluation, const std::optional<ClassCurves>& curves);

Q_SIGNALS:
    void curvesWanted();

private:
    QComboBox* classes_;
    QLabel* remark_;
    PlotView* roc_;
    PlotView* lift_;
    PlotView* calibration_;
    AdvisedPanel* charts_ = nullptr;
};

}  // namespace coppice
