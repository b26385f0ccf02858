#include "widgets/panels/settings_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>
#include <QStandardItemModel>

#include "core/learn/number_options.h"
#include "widgets/common/controls.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kMostPercentSetAside = 90;

// Shows 0.25 and 2, not 0.2500 and 2.0000.
class NumberBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }
};

// A choice that cannot work with the other options says why.
void disableConflicts(QComboBox& choices, const OptionInfo& info, Options options, bool isForNumbers) {
    const auto& items = static_cast<QStandardItemModel&>(*choices.model());
    for (int choice = 0; choice < choices.count(); ++choice) {
        info.assign(options, choice);
        std::string conflict(conflictIn(options));
        if (isForNumbers && !suitsNumbers(info, choice)) conflict = obstacleForNumbers(options);
        items.item(choice)->setEnabled(conflict.empty());
        items.item(choice)->setToolTip(toQString(conflict));
    }
}

}  // namespace

SettingsForm::SettingsForm(QWidget* parent)
    : QScrollArea(parent),
      // A label that wraps makes Qt 6.4 overlap the rows beside a hidden one.
      forNumbers_(makeLabel(tr("Numbers are split by the fall in variance.\nSettings that need classes are left out."),
                            Look::Muted)),
      form_(new QFormLayout),
      validation_(new QSpinBox),
      test_(new QSpinBox),
      advanced_(new QCheckBox(tr("Show advanced settings"))) {
    auto* page = new QWidget;
    page->setLayout(form_);
    form_->setContentsMargins(14, 12, 14, 12);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form_->addRow(makeLabel(tr("These take effect when you press Grow."), Look::Muted));
    form_->addRow(forNumbers_);

    addShare(validation_, tr("Set aside for validation"),
             tr("The share of cases that the tree does not learn from, and is scored on. With none, the score is "
                "estimated by cross-validation."),
             &SettingsForm::validationShareRequested);
    addShare(test_, tr("Hide for a final test"),
             tr("Steering by the validation cases flatters their score. These cases play no part until you ask for "
                "theirs."),
             &SettingsForm::testShareRequested);

    for (const OptionInfo& info : optionInfos()) {
        if (!info.advanced) addField(info);
    }
    describe(*advanced_, advanced_->text(), tr("Settings that few trees need."));
    form_->addRow(advanced_);
    connect(advanced_, &QCheckBox::toggled, this, &SettingsForm::refresh);
    for (const OptionInfo& info : optionInfos()) {
        if (info.advanced) addField(info);
    }

    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusProxy(validation_);
    refresh();
}

void SettingsForm::addShare(QSpinBox* box, const QString& name, const QString& help,
                            void (SettingsForm::*requested)(double)) {
    box->setRange(0, kMostPercentSetAside);
    box->setSingleStep(5);
    box->setSuffix(tr("%"));
    box->setSpecialValueText(tr("None"));
    box->setKeyboardTracking(false);
    describe(*box, name, help);
    form_->addRow(name, box);
    connect(box, &QSpinBox::valueChanged, this,
            [this, requested](int percent) { (this->*requested)(percent / 100.0); });
}

void SettingsForm::setValues(const Options& options, double validationShare, double testShare) {
    options_ = options;
    for (const auto& [box, share] : {std::pair(validation_, validationShare), std::pair(test_, testShare)}) {
        const QSignalBlocker quiet(box);
        box->setValue(qRound(share * 100));
    }
    refresh();
}

void SettingsForm::addField(const OptionInfo& info) {
    QWidget* editor = makeEditor(info);
    describe(*editor, declaredText(info.label), declaredText(info.help));
    form_->addRow(declaredText(info.label), editor);
    form_->labelForField(editor)->setToolTip(editor->toolTip());
    fields_.push_back({&info, editor});
}

QWidget* SettingsForm::makeEditor(const OptionInfo& info) {
    if (!info.choices.empty()) {
        QComboBox* choices = makeComboBox();
        for (const auto& choice : info.choices) choices->addItem(declaredText(choice.label));
        connect(choices, &QComboBox::activated, this, [this, &info](int choice) { request(info, choice); });
        return choices;
    }
    auto* number = new NumberBox;
    number->setDecimals(info.kind == OptionInfo::Kind::Integer ? 0 : 6);
    number->setRange(info.least, info.greatest);
    if (info.kind == OptionInfo::Kind::Number && info.greatest <= 10) number->setSingleStep(info.greatest / 20);
    if (info.name == "max-depth" || info.name == "min-leaf") number->setSpecialValueText(tr("No limit"));
    number->setKeyboardTracking(false);
    number->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(number, &QDoubleSpinBox::valueChanged, this, [this, &info](double value) { request(info, value); });
    return number;
}

void SettingsForm::request(const OptionInfo& info, double value) {
    Options changed = options_;
    info.assign(changed, value);
    if (changed != options_) Q_EMIT optionsRequested(changed);
}

void SettingsForm::refresh() {
    form_->setRowVisible(forNumbers_, isForNumbers_);
    for (const auto& [info, editor] : fields_) {
        const QSignalBlocker quiet(editor);
        const double value = info->value(options_);
        if (auto* choices = qobject_cast<QComboBox*>(editor)) {
            choices->setCurrentIndex(static_cast<int>(value));
            disableConflicts(*choices, *info, options_, isForNumbers_);
        }
        if (auto* number = qobject_cast<QDoubleSpinBox*>(editor)) number->setValue(value);
        form_->setRowVisible(editor, info->applies(options_) && (!isForNumbers_ || suitsNumbers(*info)) &&
                                         (!info->advanced || advanced_->isChecked()));
    }
}

}  // namespace coppice
