#pragma once

#include <QWidget>

#include "core/evaluate/contest.h"

class QAction;
class QLabel;
class QSplitter;

namespace coppice {

class PlotView;
class ResultView;

// The result of an experiment or a comparison: in words, as a chart and as a table.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    // The actions are for the chosen row of a comparison.
    FindingsView(QAction& refer, QAction& adopt, QWidget* parent = nullptr);

    void setFindings(const Findings& findings);
    // It keeps the chosen row, if there still is one.
    void setContest(Contest contest, std::optional<int> reference);
    // Why the result no longer holds, or is not whole. Empty if all is well.
    void setWarning(const QString& warning);
    // The row of a comparison that is chosen.
    std::optional<int> standing() const;

Q_SIGNALS:
    void standingChosen();

private:
    void fill(const Findings& findings);
    void showStanding();
    std::vector<int> plottedStandings() const;

    QLabel* basis_;
    QLabel* warning_;
    QLabel* summary_;
    QSplitter* parts_;
    PlotView* chart_;
    ResultView* table_;
    QWidget* foot_;
    QLabel* margin_;

    std::optional<Contest> contest_;
    std::optional<int> reference_;
    std::pair<Qt::Orientation, int> arrangement_{Qt::Vertical, 0};  // with the chart's share, until the user drags it
};

}  // namespace coppice
