#include "widgets/rules/rule_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

#include "core/model/condition_logic.h"
#include "core/model/wording.h"
#include "widgets/common/controls.h"
#include "widgets/rules/condition_form.h"
#include "widgets/rules/rule_rows.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kMostConditionsShown = 8;

// A condition that the user has yet to fill in.
Condition blankCondition(int attribute, const Schema& schema) {
    if (schema[attribute].hasRuns()) return {attribute, CodeRuns{}};
    return schema[attribute].isNominal() ? Condition{attribute, ValueSet{}} : anyKnownValue(attribute, schema);
}

QString tableRow(const QString& title, const QStringList& cells) {
    return QString("<tr><td style='color:%1'>%2</td><td align=right>%3</td></tr>")
        .arg(currentTheme().muted.name(), title, cells.join("</td><td align=right>"));
}

}  // namespace

RuleEditor::RuleEditor(QWidget* parent)
    : QWidget(parent),
      title_(makeLabel({}, Look::Heading)),
      enabled_(new QCheckBox(tr("Enabled"))),
      name_(new QLineEdit),
      conditions_(new QListWidget),
      adding_(makeComboBox()),
      form_(new ConditionForm),
      then_(makeParagraph()),
      class_(makeComboBox()),
      figures_(new QLabel),
      warning_(makeParagraph({}, Look::Warning)),
      remark_(makeParagraph({}, Look::Muted)),
      note_(new QPlainTextEdit) {
    describe(*enabled_, tr("Enabled"), tr("A disabled rule is kept, but decides nothing and is not exported"));
    describe(*name_, tr("Rule's name"), tr("What you call this rule"));
    describe(*conditions_, tr("Conditions"), tr("All must hold. Select one to change it"));
    describe(*adding_, tr("Add a condition"), tr("Choose an attribute for another condition"));
    describe(*class_, tr("Rule's class"), tr("The class that it gives"));
    describe(*note_, tr("Rule's note"), tr("Your note on this rule. It is saved with the project"));
    describe(*figures_, tr("Rule's figures"),
             tr("A rule covers the cases that meet its conditions, and decides those that no earlier rule takes"));
    warning_->setAccessibleName(tr("Rule's warning"));
    name_->setPlaceholderText(tr("Name this rule"));
    adding_->setPlaceholderText(tr("Add a condition…"));
    note_->setPlaceholderText(tr("Why is this rule as it is?"));
    note_->setTabChangesFocus(true);
    note_->setFixedHeight(3 * note_->fontMetrics().lineSpacing() + 14);
    conditions_->setTextElideMode(Qt::ElideMiddle);
    conditions_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    figures_->setTextFormat(Qt::RichText);
    layOut();
    connectParts();
}

void RuleEditor::layOut() {
    auto* top = new QHBoxLayout;
    top->addWidget(title_, 1);
    top->addWidget(enabled_);
    auto* verdict = new QHBoxLayout;
    verdict->addWidget(then_, 1);
    verdict->addWidget(class_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(kPanelMargin, 10, kPanelMargin, 12);
    column->setSpacing(8);
    column->addLayout(top);
    for (QWidget* part : std::initializer_list<QWidget*>{name_, conditions_, form_, adding_}) column->addWidget(part);
    column->addLayout(verdict);
    for (QWidget* part : std::initializer_list<QWidget*>{figures_, warning_, remark_, note_}) column->addWidget(part);
    column->addStretch();
}

void RuleEditor::connectParts() {
    connect(enabled_, &QCheckBox::clicked, this, &RuleEditor::enablingRequested);
    connect(name_, &QLineEdit::textEdited, this, &RuleEditor::nameRequested);
    connect(note_, &QPlainTextEdit::textChanged, this, [this] { Q_EMIT noteRequested(note_->toPlainText()); });
    connect(class_, &QComboBox::activated, this, &RuleEditor::classRequested);
    connect(form_, &ConditionForm::conditionEdited, this, &RuleEditor::conditionRequested);
    connect(form_, &ConditionForm::dropRequested, this, [this](int attribute) {
        attribute_.reset();
        showForm();
        Q_EMIT dropRequested(attribute);
    });
    connect(conditions_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) attribute_ = rule()->conditions[row].attribute;
        showForm();
    });
    connect(adding_, &QComboBox::activated, this, [this](int choice) {
        attribute_ = adding_->itemData(choice).toInt();
        adding_->setCurrentIndex(-1);
        showConditions();
        form_->setFocus();
    });
}

const Rule* RuleEditor::rule() const {
    return place_ < study_->rules().defaultPlace() ? &study_->rules().rules[place_] : nullptr;
}

bool RuleEditor::canChange() const {
    return study_->source() == RuleStudy::Source::OwnRules && study_->named().hasData();
}

void RuleEditor::setRule(std::shared_ptr<const RuleStudy> study, int place) {
    if (!study_ || place != place_ || study->named().model.sharedSchema() != study_->named().model.sharedSchema())
        attribute_.reset();
    study_ = std::move(study);
    place_ = place;
    const bool isOwn = rule() && study_->source() == RuleStudy::Source::OwnRules;
    title_->setText(rule() ? tr("Rule %1").arg(place + 1) : tr("The default"));
    for (QWidget* part : std::initializer_list<QWidget*>{enabled_, name_, note_}) part->setVisible(isOwn);
    enabled_->setEnabled(canChange());
    if (isOwn) {
        const QSignalBlocker quiet(note_);
        enabled_->setChecked(rule()->isEnabled);
        if (const QString name = toQString(rule()->name); name != name_->text()) name_->setText(name);
        if (const QString note = toQString(rule()->note); note != note_->toPlainText()) note_->setPlainText(note);
    }
    showConditions();
    showChoices();
    showFigures();
}

void RuleEditor::startWriting() {
    adding_->setFocus();
}

void RuleEditor::showConditions() {
    const QSignalBlocker quiet(conditions_);
    conditions_->clear();
    for (const Condition& condition : rule() ? rule()->conditions : std::vector<Condition>()) {
        const QString text = toQString(wordingOf(condition, study_->schema()).text());
        auto* item =
            new QListWidgetItem((conditions_->count() == 0 ? tr("IF  %1") : tr("AND  %1")).arg(text), conditions_);
        item->setToolTip(literalTooltip(text));
        if (condition.attribute == attribute_) conditions_->setCurrentItem(item);
    }
    conditions_->setVisible(conditions_->count() > 0);
    conditions_->setSelectionMode(canChange() ? QListWidget::SingleSelection : QListWidget::NoSelection);
    conditions_->setFixedHeight(
        std::clamp(conditions_->count(), 1, kMostConditionsShown) * std::max(conditions_->sizeHintForRow(0), 1) + 6);
    showForm();
}

void RuleEditor::showForm() {
    const bool isShown = attribute_ && rule() && canChange();
    if (isShown) {
        const Condition* condition = conditionOn(*attribute_, rule()->conditions);
        form_->setCondition(study_->named().model.sharedSchema(),
                            condition ? *condition : blankCondition(*attribute_, study_->schema()));
    }
    form_->setVisible(isShown);
}

void RuleEditor::showChoices() {
    const Schema& schema = study_->schema();
    adding_->clear();
    for (const int attribute : schema.inputs()) {
        if (rule() && canChange() && !conditionOn(attribute, rule()->conditions))
            adding_->addItem(lineLabel(schema[attribute].name), attribute);
    }
    adding_->setVisible(adding_->count() > 0);
    then_->setText(
        (rule() ? tr("THEN %1 is") : tr("If no rule holds, %1 is")).arg(lineLabel(schema[schema.target()].name)));
    class_->clear();
    for (Code label = 0; label < schema.classCount(); ++label)
        class_->addItem(classDot(label), lineLabel(schema.classes()[label]));
    class_->setCurrentIndex(study_->rules().label(place_));
    class_->setEnabled(canChange());
}

void RuleEditor::showFigures() {
    QStringList titles, covers, right, lift, decides, decidesRight;
    for (const auto& [use, title] :
         {std::pair(CaseUse::Training, tr("Training")), {CaseUse::Validation, tr("Validation")}}) {
        if (!study_->has(use)) continue;
        const RuleRecord covered = study_->covered(place_, use);
        titles << "<b>" + title + "</b>";
        covers << literalHtml(
            covered.cases > 0 ? tr("%1 (%2)").arg(countLabel(covered.cases), percentLabel(covered.coverage)) : "0");
        right << literalHtml(confidenceLabel(covered));
        lift << liftLabel(covered);
        decides << countLabel(study_->decided(place_, use).cases);
        decidesRight << literalHtml(confidenceLabel(study_->decided(place_, use)));
    }
    QString rows = tableRow({}, titles) + tableRow(tr("Coverage"), covers) + tableRow(tr("Confidence"), right) +
                   tableRow(tr("Lift"), lift);
    if (rule() && study_->hasDefault())
        rows += tableRow(tr("Cases it decides"), decides) + tableRow(tr("Right among those"), decidesRight);
    figures_->setText("<table width=100% cellpadding=2>" + rows + "</table>");

    warning_->setText(toQString(study_->warningText(place_)));
    const Look alarm = study_->findings(place_).canFire() ? Look::Warning : Look::Danger;
    setLook(warning_, study_->isHarmless(place_) ? Look::Muted : alarm);
    remark_->setText(study_->needsAttention(place_) ? QString() : toQString(conflictText(study_->findings(place_))));
    for (QLabel* label : {warning_, remark_}) label->setVisible(!label->text().isEmpty());
}

}  // namespace coppice
