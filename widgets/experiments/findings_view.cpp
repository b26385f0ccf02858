#include "widgets/experiments/findings_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <algorithm>

#include "widgets/charts/plot_view.h"
#include "widgets/common/controls.h"
#include "widgets/panels/result_view.h"
#include "widgets/style/wording.h"

namespace coppice {

FindingsView::FindingsView(QAction& refer, QAction& adopt, QWidget* parent)
    : QWidget(parent),
      basis_(makeLine({}, Look::Muted)),
      warning_(makeParagraph({}, Look::Warning)),
      summary_(makeParagraph()),
      parts_(new QSplitter(Qt::Vertical)),
      chart_(new PlotView(tr("Chart of the experiment"))),
      table_(new ResultView(tr("Figures of the experiment"))),
      foot_(new QWidget),
      margin_(makeParagraph()) {
    basis_->setAccessibleName(tr("What was tested"));
    warning_->setAccessibleName(tr("Warning about the experiment"));
    summary_->setAccessibleName(tr("What was found"));
    margin_->setAccessibleName(tr("The chosen method against the reference"));
    warning_->hide();
    QVBoxLayout* column = makeColumn(this);
    for (QLabel* label : {warning_, basis_, summary_}) {
        label->setContentsMargins(kPanelMargin, 0, kPanelMargin, 4);
        column->addWidget(label);
    }
    parts_->setChildrenCollapsible(false);
    parts_->addWidget(chart_);
    parts_->addWidget(table_);
    column->addWidget(parts_, 1);
    column->addWidget(foot_);
    auto* line = new QHBoxLayout(foot_);
    line->setContentsMargins(kPanelMargin, 6, kPanelMargin, 6);
    line->addWidget(margin_, 1);
    line->addWidget(makeButton(refer, tr("Make reference")));
    line->addWidget(makeButton(adopt, tr("Use these settings")));

    connect(table_, &ResultView::rowPicked, this, &FindingsView::showStanding);
    connect(chart_, &PlotView::picked, this, [this](PlotSpot spot) {
        if (contest_) table_->selectRow(plottedStandings()[spot.point]);
    });
}

void FindingsView::fill(const Findings& findings) {
    basis_->setText(QString("%1 · %2").arg(lineLabel(findings.plot.title), toQString(findings.basis)));
    summary_->setText(toQString(findings.summary));
    chart_->setPlot(findings.plot);
    table_->setTable(findings.table);
    foot_->setVisible(contest_.has_value());
    // A comparison's table is wide and a curve's is long, and bars need little room.
    const bool hasBars = findings.plot.hasBars();
    const std::pair arrangement(contest_ || hasBars ? Qt::Vertical : Qt::Horizontal, hasBars ? 3000 : 5500);
    if (std::exchange(arrangement_, arrangement) == arrangement) return;
    parts_->setOrientation(arrangement.first);
    parts_->setSizes({arrangement.second, 10'000 - arrangement.second});
}

void FindingsView::setFindings(const Findings& findings) {
    contest_.reset();
    fill(findings);
    Q_EMIT standingChosen();
}

void FindingsView::setContest(Contest contest, std::optional<int> reference) {
    const std::optional<int> chosen = standing();
    contest_ = std::move(contest);
    reference_ = reference;
    fill(findingsOf(*contest_, reference));
    if (chosen && *chosen < std::ssize(contest_->standings)) table_->selectRow(*chosen);
    showStanding();
}

void FindingsView::setWarning(const QString& warning) {
    warning_->setText(warning);
    warning_->setVisible(!warning.isEmpty());
}

std::optional<int> FindingsView::standing() const {
    const QModelIndex current = table_->currentIndex();
    return contest_ && current.isValid() ? std::optional(current.row()) : std::nullopt;
}

std::vector<int> FindingsView::plottedStandings() const {
    std::vector<int> plotted;
    for (int place = 0; place < std::ssize(contest_->standings); ++place) {
        if (contest_->standings[place].ran()) plotted.push_back(place);
    }
    return plotted;
}

void FindingsView::showStanding() {
    if (!contest_) return;
    const std::optional<int> chosen = standing();
    margin_->setText(chosen ? toQString(marginText(*contest_, *chosen, reference_))
                            : tr("Choose a method to read how it did against the reference."));
    const std::vector<int> plotted = plottedStandings();
    const auto found = std::ranges::find(plotted, chosen.value_or(-1));
    chart_->select(found == plotted.end() ? std::nullopt
                                          : std::optional(PlotSpot{0, static_cast<int>(found - plotted.begin())}));
    Q_EMIT standingChosen();
}

}  // namespace coppice
