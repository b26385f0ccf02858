#include "widgets/evaluate/curves_page.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include "core/base/words.h"
#include "core/evaluate/evaluation_plots.h"
#include "widgets/charts/plot_view.h"
#include "widgets/common/controls.h"
#include "widgets/evaluate/titled.h"
#include "widgets/style/wording.h"

namespace coppice {

CurvesPage::CurvesPage(QWidget* parent)
    : QWidget(parent),
      classes_(makeComboBox(16)),
      remark_(makeParagraph({}, Look::Muted)),
      roc_(new PlotView(tr("ROC curve"))),
      lift_(new PlotView(tr("Lift curve"))),
      calibration_(new PlotView(tr("Calibration curve"))) {
    describe(*classes_, tr("Class of the curves"), tr("The class to tell from all the others"));
    auto* top = new QHBoxLayout;
    top->addWidget(makeLabel(tr("For the class"), Look::Muted));
    top->addWidget(classes_);
    top->addWidget(remark_, 1);

    auto* three = new QWidget;
    auto* grid = new QGridLayout(three);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(kPanelMargin);
    grid->setRowStretch(0, 1);
    int place = 0;
    const auto add = [&](const QString& title, PlotView* chart, const QString& help) {
        grid->setColumnStretch(place, 1);
        grid->addWidget(titled(title, chart), 0, place);
        grid->addWidget(makeParagraph(help, Look::Muted), 1, place++);
    };
    add(tr("ROC"), roc_, tr("The nearer the top left, the better the class is told from the others."));
    add(tr("Lift"), lift_, tr("How many times commoner the class is among the cases thought likeliest."));
    add(tr("Calibration"), calibration_,
        tr("Where the band covers the dashed line, the probabilities can be believed."));
    charts_ = new AdvisedPanel(three);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(kPanelMargin, 10, kPanelMargin, 10);
    column->addLayout(top);
    column->addWidget(charts_, 1);
    connect(classes_, &QComboBox::activated, this, &CurvesPage::curvesWanted);
}

void CurvesPage::setEvaluation(const Evaluation& evaluation) {
    const QString earlier = classes_->currentText();
    classes_->clear();
    for (PlotView* chart : {roc_, lift_, calibration_}) chart->setPlot({});
    const auto counts = evaluation.confusion.actualCounts();
    for (Code code = 0; code < std::ssize(counts); ++code) {
        if (counts[code] > 0)
            classes_->addItem(classDot(code), lineLabel(evaluation.table.schema().classes()[code]), code);
    }
    const int kept = classes_->findText(earlier);
    classes_->setCurrentIndex(kept >= 0 ? kept : classes_->findData(classOfInterest(evaluation)));
    Q_EMIT curvesWanted();
}

Code CurvesPage::label() const {
    return classes_->currentData().toInt();
}

void CurvesPage::setCurves(const Evaluation& evaluation, const std::optional<ClassCurves>& curves) {
    charts_->setAdvice(curves ? QString() : toQString(whyNoCurves(evaluation)));
    remark_->clear();
    if (!curves) return;
    QStringList remarks;
    if (curves->isPooled) {
        remarks << toQString(words(kPooledCurvesNote));
    } else if (evaluation.answers.size() > 1) {
        remarks << tr("ROC and lift are the mean of the models' own curves.");
    }
    remarks << tr("The baseline's Brier score is %1; lower is better.").arg(curves->baselineBrier(), 0, 'f', 3);
    remark_->setText(remarks.join(u' '));
    const Schema& schema = evaluation.table.schema();
    roc_->setPlot(rocPlot(*curves, schema, label()));
    lift_->setPlot(liftPlot(*curves, schema, label()));
    calibration_->setPlot(calibrationPlot(*curves, schema, label()));
}

}  // namespace coppice
