#pragma once

#include <QWidget>

#include "core/evaluate/plot.h"
#include "core/project/evaluating.h"

class QLabel;
class QTabWidget;

namespace coppice {

class AdvisedPanel;
class CurvesPage;
class MistakesPage;
class PlotView;
class ResultView;

// An evaluation's finding, above its pages of tables and charts.
class EvaluationView : public QWidget {
    Q_OBJECT

public:
    explicit EvaluationView(QWidget* parent = nullptr);

    // `fit` is for a target of numbers. The pages then ask for their cases and curves.
    void setResult(const ProjectEvaluation& result, const Plot& fit);
    // What has changed since, in a sentence. Empty if nothing has.
    void setStale(const QString& change);

    MistakesPage& mistakes() const { return *mistakes_; }
    CurvesPage& curves() const { return *curves_; }

private:
    QWidget* makeScoresPage();
    QWidget* makeAttributesPage();
    void showAttributes(const Evaluation& evaluation);

    QLabel* stale_;
    QLabel* heading_;
    QLabel* finding_;
    QLabel* notes_;
    QTabWidget* pages_;
    ResultView* scores_;
    ResultView* classes_;
    PlotView* fit_;
    MistakesPage* mistakes_;
    CurvesPage* curves_;
    PlotView* importance_;
    AdvisedPanel* importancePanel_;
    ResultView* stability_;
    AdvisedPanel* stabilityPanel_ = nullptr;
};

}  // namespace coppice
