#include "widgets/experiments/experiment_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>

#include "widgets/common/controls.h"
#include "widgets/evaluate/scheme_form.h"
#include "widgets/style/wording.h"

namespace coppice {

using Kind = ExperimentPlan::Kind;

ExperimentBar::ExperimentBar(QAction& run, QWidget* parent)
    : QWidget(parent),
      kind_(new QComboBox),
      attribute_(makeComboBox(10)),
      with_(makeLabel(tr("with"), Look::Muted)),
      method_(makeComboBox(10)),
      scheme_(new SchemeForm),
      runs_(new QSpinBox),
      tested_(new QComboBox),
      seed_(new QSpinBox) {
    // In the order of Kind.
    kind_->addItems({tr("Compare methods"), tr("Learning curve"), tr("Noise"), tr("Unknown values"), tr("Filling in")});
    for (int item = 0; item < kind_->count(); ++item)
        kind_->setItemData(item, literalTooltip(helpFor(static_cast<Kind>(item))), Qt::ToolTipRole);
    tested_->addItems({tr("on unseen cases"), tr("on the same cases")});
    runs_->setRange(1, kMostRepeats);
    runs_->setValue(usualRuns(0).repeats);
    seed_->setRange(0, 99'999);
    seed_->setValue(Scheme().seed);
    seed_->setPrefix(tr("seed "));
    describe(*kind_, tr("Experiment"), tr("What to find out"));
    describe(*attribute_, tr("Columns to spoil"), tr("Whose values are spoiled"));
    describe(*method_, tr("Method to test"), tr("The settings that each model is learned with"));
    describe(*runs_, tr("Runs"), tr("Each level is the average of this many runs, spoiled afresh"));
    describe(
        *tested_, tr("Cases to test on"),
        tr("Each run holds out 30% of the cases. Testing on another spoiled copy of the same cases, as Quinlan did, "
           "suits only a table that lists every possible case"));
    describe(*seed_, tr("Seed of the experiment"), tr("The same seed gives the same result"));

    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(kPanelMargin, 10, kPanelMargin, 8);
    for (QWidget* field :
         std::initializer_list<QWidget*>{kind_, attribute_, with_, method_, scheme_, runs_, tested_, seed_})
        line->addWidget(field);
    line->addWidget(makeButton(run, tr("Run"), Look::Primary));
    line->addStretch();
    setFocusProxy(kind_);

    const auto update = [this] {
        showFields();
        Q_EMIT changed();
    };
    connect(kind_, &QComboBox::currentIndexChanged, this, &ExperimentBar::listAttributes);
    connect(attribute_, &QComboBox::currentTextChanged, this, [this](const QString& text) { spoiled_ = text; });
    for (QComboBox* box : {kind_, attribute_, method_, tested_})
        connect(box, &QComboBox::currentIndexChanged, this, update);
    for (QSpinBox* box : {runs_, seed_}) connect(box, &QSpinBox::valueChanged, this, update);
    connect(scheme_, &SchemeForm::changed, this, update);
    showFields();
}

QString ExperimentBar::helpFor(Kind kind) {
    switch (kind) {
    case Kind::Comparison:
        return tr("Which method suits this data? Each is tested on the same cases, and shown by accuracy and size.");
    case Kind::LearningCurve:
        return tr("Would more cases help? Models learn from ever more of them, and are tested on others.");
    case Kind::Noise:
        return tr(
            "How much do wrong values matter? Ever more values are replaced at random. Your data stays as it is.");
    case Kind::Unknowns:
        return tr("How much do gaps matter? Ever more values are hidden at random. Your data stays as it is.");
    case Kind::Fills:
        break;
    }
    return tr("Can a missing value be guessed? Each is hidden in turn, and filled in by three methods.");
}

void ExperimentBar::setOffers(const std::vector<MethodOffer>& offers) {
    std::vector<Entrant> entrants(offers.size());
    std::ranges::transform(offers, entrants.begin(), &MethodOffer::entrant);
    enter(entrants, quinlansMethod());
    if (entrants == entrants_) return;
    const std::string chosen = method_->currentIndex() > 0 ? entrants_[method_->currentIndex()].name : std::string();
    entrants_ = std::move(entrants);
    const QSignalBlocker quiet(method_);
    method_->clear();
    for (const Entrant& entrant : entrants_) {
        method_->addItem(lineLabel(entrant.name));
        if (entrant.name == chosen) method_->setCurrentIndex(method_->count() - 1);
    }
}

void ExperimentBar::setSchema(std::shared_ptr<const Schema> schema) {
    if (schema == schema_) return;
    schema_ = std::move(schema);
    listAttributes();
}

void ExperimentBar::listAttributes() {
    const QSignalBlocker quiet(attribute_);
    attribute_->clear();
    attribute_->addItem(tr("in all attributes"));
    if (!schema_) return;
    if (const auto target = schema_->withRole(Role::Target); target && kind() == Kind::Noise)
        attribute_->addItem(schema_->predictsNumber() ? tr("in the target") : tr("in the class"), *target);
    for (const int input : schema_->inputs())
        attribute_->addItem(tr("in %1").arg(lineLabel((*schema_)[input].name)), input);
    attribute_->setCurrentIndex(std::max(attribute_->findText(spoiled_), 0));
}

void ExperimentBar::setRuns(int runs) {
    runs_->setValue(runs);
}

void ExperimentBar::setKind(Kind kind) {
    kind_->setCurrentIndex(static_cast<int>(kind));
}

Kind ExperimentBar::kind() const {
    return static_cast<Kind>(kind_->currentIndex());
}

ExperimentPlan ExperimentBar::plan() const {
    ExperimentPlan plan{kind()};
    if (plan.kind != Kind::Comparison && plan.kind != Kind::Fills && method_->currentIndex() >= 0)
        plan.entrants.push_back(entrants_[method_->currentIndex()]);
    plan.scheme = scheme_->scheme();
    if (plan.spoils()) {
        plan.scheme = {.kind = Scheme::Kind::Holdout, .repeats = runs_->value()};
        plan.spoiling.kind = plan.kind == Kind::Noise ? Spoiling::Kind::Noise : Spoiling::Kind::Unknowns;
        if (attribute_->currentIndex() > 0) plan.spoiling.attribute = attribute_->currentData().toInt();
        plan.spoiling.testsSameCases = tested_->currentIndex() == 1;
    }
    plan.scheme.seed = seed_->value();
    return plan;
}

void ExperimentBar::showFields() {
    const bool spoils = ExperimentPlan{kind()}.spoils();
    for (QWidget* field : std::initializer_list<QWidget*>{attribute_, runs_, tested_}) field->setVisible(spoils);
    for (QWidget* field : std::initializer_list<QWidget*>{with_, method_})
        field->setVisible(spoils || kind() == Kind::LearningCurve);
    scheme_->setVisible(!spoils);
    runs_->setSuffix(runs_->value() == 1 ? tr(" run") : tr(" runs"));
}

}  // namespace coppice
