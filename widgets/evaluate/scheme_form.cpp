#include "widgets/evaluate/scheme_form.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QSpinBox>

#include "widgets/common/controls.h"

namespace coppice {
namespace {

constexpr int kTestFileChoice = 3;

QSpinBox* makeCounter(int least, int most, int value, const QString& suffix) {
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

}  // namespace

SchemeForm::SchemeForm(QWidget* parent)
    : QWidget(parent),
      kind_(new QComboBox),
      folds_(makeCounter(2, 100, Scheme().folds, tr(" folds"))),
      share_(makeCounter(1, 90, qRound(100 * Scheme().testShare), tr("% to test"))),
      repeats_(makeCounter(1, kMostRepeats, Scheme().repeats, {})) {
    // In the order of Scheme::Kind.
    kind_->addItems({tr("Cross-validation"), tr("Holdout"), tr("Leave-one-out")});
    describe(*kind_, tr("Way of testing"), tr("How cases are kept from a model so that they can test it"));
    describe(*folds_, tr("Folds"), tr("Each of this many parts is tested by a model that learned from the others"));
    describe(*share_, tr("Share held out"), tr("The share of each class that is tested, and not learned from"));
    describe(*repeats_, tr("Repeats"), tr("Dealing the cases afresh several times takes out the luck of one deal"));

    auto* line = new QHBoxLayout(this);
    line->setContentsMargins({});
    line->addWidget(kind_);
    for (QSpinBox* box : {folds_, share_, repeats_}) line->addWidget(box);
    const auto update = [this] {
        showFields();
        Q_EMIT changed();
    };
    connect(kind_, &QComboBox::currentIndexChanged, this, update);
    for (QSpinBox* box : {folds_, share_, repeats_}) connect(box, &QSpinBox::valueChanged, this, update);
    showFields();
}

Scheme SchemeForm::scheme() const {
    if (wantsTestFile()) return {};
    Scheme scheme{static_cast<Scheme::Kind>(kind_->currentIndex())};
    if (scheme.kind == Scheme::Kind::Folds) scheme.folds = folds_->value();
    if (scheme.kind == Scheme::Kind::Holdout) scheme.testShare = share_->value() / 100.0;
    if (scheme.kind != Scheme::Kind::LeaveOneOut) scheme.repeats = repeats_->value();
    return scheme;
}

void SchemeForm::offerTestFile() {
    kind_->addItem(tr("A test file"));
}

void SchemeForm::chooseTestFile() {
    kind_->setCurrentIndex(kTestFileChoice);
}

bool SchemeForm::wantsTestFile() const {
    return kind_->currentIndex() == kTestFileChoice;
}

void SchemeForm::showFields() {
    const auto is = [this](Scheme::Kind kind) { return kind_->currentIndex() == static_cast<int>(kind); };
    folds_->setVisible(is(Scheme::Kind::Folds));
    share_->setVisible(is(Scheme::Kind::Holdout));
    repeats_->setVisible(is(Scheme::Kind::Folds) || is(Scheme::Kind::Holdout));
    repeats_->setSuffix(repeats_->value() == 1 ? tr(" time") : tr(" times"));
}

}  // namespace coppice
