#include "widgets/evaluate/plan_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "widgets/common/controls.h"
#include "widgets/evaluate/scheme_form.h"
#include "widgets/style/wording.h"

namespace coppice {

PlanBar::PlanBar(QAction& chooseFile, QAction& run, QWidget* parent)
    : QWidget(parent),
      subject_(makeComboBox(26)),
      scheme_(new SchemeForm),
      modelCases_(new QComboBox),
      file_(makeButton(chooseFile, {})) {
    subject_->addItems({QString(), QString()});
    describe(*subject_, tr("What to judge"),
             tr("The settings are judged by learning new models with them. The current model is judged as it stands, "
                "with your edits"));
    scheme_->offerTestFile();
    modelCases_->addItems({tr("Its validation cases"), tr("A test file")});
    describe(*modelCases_, tr("Cases to judge it on"),
             tr("A model can be judged only on cases that it did not learn from"));
    file_->setAccessibleName(tr("Test file"));
    setTestFile({});

    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(kPanelMargin, 10, kPanelMargin, 8);
    line->addWidget(makeLabel(tr("Judge"), Look::Muted));
    line->addWidget(subject_);
    line->addWidget(makeLabel(tr("by"), Look::Muted));
    line->addWidget(scheme_);
    line->addWidget(modelCases_);
    line->addWidget(file_);
    line->addWidget(makeButton(run, tr("Evaluate"), Look::Primary));
    line->addStretch();

    const auto update = [this] {
        showFields();
        Q_EMIT changed();
    };
    for (QComboBox* box : {subject_, modelCases_}) connect(box, &QComboBox::currentIndexChanged, this, update);
    connect(scheme_, &SchemeForm::changed, this, update);
    showFields();
}

void PlanBar::setSubjects(const QString& settings, const QString& model) {
    subject_->setItemText(0, settings);
    subject_->setItemText(1, model);
}

bool PlanBar::judgesModel() const {
    return subject_->currentIndex() == 1;
}

Scheme PlanBar::scheme() const {
    return scheme_->scheme();
}

bool PlanBar::wantsTestFile() const {
    return judgesModel() ? modelCases_->currentIndex() == 1 : scheme_->wantsTestFile();
}

void PlanBar::setTestFile(const QString& name) {
    const QString shown = fontMetrics().elidedText(name, Qt::ElideMiddle, 160);
    file_->setText(name.isEmpty() ? tr("Choose…") : literalCaption(shown));
    if (name.isEmpty()) return;
    scheme_->chooseTestFile();
    modelCases_->setCurrentIndex(1);
}

void PlanBar::showFields() {
    scheme_->setVisible(!judgesModel());
    modelCases_->setVisible(judgesModel());
    file_->setVisible(wantsTestFile());
}

}  // namespace coppice
