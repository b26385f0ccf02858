#include "widgets/data/attribute_editor.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/error.h"
#include "core/data/value_text.h"
#include "core/read/measurement_cost.h"
#include "widgets/common/controls.h"
#include "widgets/data/attribute_list.h"
#include "widgets/data/order_list.h"
#include "widgets/data/range_editor.h"
#include "widgets/node/split_editor.h"
#include "widgets/style/wording.h"

namespace coppice {

AttributeEditor::AttributeEditor()
    : title_(makeParagraph({}, Look::Heading)),
      type_(makeComboBox()),
      role_(makeComboBox()),
      separator_(makeComboBox()),
      separatorLabel_(makeLabel(tr("Between items"), Look::Muted)),
      cost_(new QLineEdit),
      costLabel_(makeLabel(tr("Cost to measure"), Look::Muted)),
      partial_(new QCheckBox(tr("a|b means “a or b”"))),
      advice_(makeParagraph({}, Look::Muted)),
      ranges_(new RangeEditor),
      values_(new OrderList),
      orderTools_(makeOrderTools()),
      state_(makeParagraph()),
      apply_(new QPushButton(tr("Apply"))),
      revert_(new QPushButton(tr("Revert"))) {
    setLook(apply_, Look::Primary);
    describe(*apply_, apply_->text(), tr("Give the column this order or these ranges, and grow the tree again"));
    describe(*revert_, revert_->text(), tr("Drop the changes that are not applied"));
    state_->setAccessibleName(tr("State of the attribute"));
    connect(apply_, &QPushButton::clicked, this, &AttributeEditor::applied);
    connect(revert_, &QPushButton::clicked, this, &AttributeEditor::revert);
    connect(ranges_, &RangeEditor::edited, this, &AttributeEditor::showState);
    connect(values_, &OrderList::reordered, this, &AttributeEditor::showState);

    auto* scrolled = new QScrollArea;
    scrolled->setWidgetResizable(true);
    QVBoxLayout* page = makeColumn(new QWidget);
    for (QWidget* part : std::initializer_list<QWidget*>{makeChoices(), ranges_, values_, orderTools_})
        page->addWidget(part, part == values_ ? 1 : 0);
    page->addStretch();
    scrolled->setWidget(page->parentWidget());
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(scrolled, 1);
    column->addWidget(makePanelRow({state_}, 0));
    column->addWidget(makePanelRow({apply_, revert_, new QWidget}, 2));
    column->addSpacing(6);
    setFocusProxy(type_);
}

QWidget* AttributeEditor::makeChoices() {
    describe(*type_, tr("Type"), tr("How the column's cells are read"));
    describe(*role_, tr("Role"), tr("What the column is used for"));
    describe(*separator_, separatorLabel_->text(), tr("The mark that separates the items in a cell"));
    for (const AttributeType type : kTypesOffered) type_->addItem(typeLabel(type), static_cast<int>(type));
    for (const Role role : {Role::Input, Role::Target, Role::Weight, Role::Identifier, Role::Ignored})
        role_->addItem(roleLabel(role), static_cast<int>(role));
    const std::initializer_list<std::pair<int, QString>> marks{
        {';', tr("Semicolon ;")}, {',', tr("Comma ,")}, {'|', tr("Bar |")}, {'/', tr("Slash /")},
        {'+', tr("Plus +")},      {':', tr("Colon :")}, {' ', tr("Space")}, {'\n', tr("Line break")}};
    for (const auto& [mark, name] : marks) separator_->addItem(name, mark);
    connect(type_, &QComboBox::activated, this,
            [this] { Q_EMIT typeChosen(static_cast<AttributeType>(type_->currentData().toInt())); });
    connect(role_, &QComboBox::activated, this,
            [this] { Q_EMIT roleChosen(static_cast<Role>(role_->currentData().toInt())); });
    connect(separator_, &QComboBox::activated, this,
            [this] { Q_EMIT separatorChosen(static_cast<char>(separator_->currentData().toInt())); });

    describe(*cost_, costLabel_->text(),
             tr("What it costs to find this out for one case, in the units of the costs of mistakes. Only the method "
                "CLS weighs it."));
    cost_->setPlaceholderText(tr("None (for CLS)"));
    connect(cost_, &QLineEdit::editingFinished, this, &AttributeEditor::takeCost);

    describe(
        *partial_, tr("Partial values"),
        tr("A cell such as a|b, or a:0.7|b:0.3, says that the value is one of those, and is not a value of its own"));
    connect(partial_, &QCheckBox::clicked, this, &AttributeEditor::partialChosen);

    auto* form = new QFormLayout(new QWidget);
    form->setContentsMargins(kPanelMargin, 12, kPanelMargin, 8);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(title_);
    form->addRow(makeLabel(tr("Type"), Look::Muted), type_);
    form->addRow(makeLabel(tr("Role"), Look::Muted), role_);
    form->addRow(separatorLabel_, separator_);
    form->addRow(costLabel_, cost_);
    form->addRow(partial_);
    form->addRow(advice_);
    return form->parentWidget();
}

QWidget* AttributeEditor::makeOrderTools() {
    const auto button = [this](const QString& text, const QString& help, const std::function<void()>& act) {
        auto* made = new QPushButton(text);
        describe(*made, text, help);
        connect(made, &QPushButton::clicked, this, act);
        return made;
    };
    return makePanelRow(
        {button(tr("Up"), tr("Move the selected value up (Alt+Up)"), [this] { values_->moveCurrentBy(-1); }),
         button(tr("Down"), tr("Move the selected value down (Alt+Down)"), [this] { values_->moveCurrentBy(1); }),
         button(tr("Reverse"), tr("Turn the order round"), [this] { values_->reverse(); }),
         button(tr("Sort"), tr("Order the values by their names"), [this] { values_->sortByName(); }), new QWidget},
        4);
}

void AttributeEditor::start(std::shared_ptr<const Schema> schema, int attribute,
                            std::optional<Distribution> distribution) {
    schema_ = std::move(schema);
    attribute_ = attribute;
    distribution_ = std::move(distribution);
    const bool hasRanges = distribution_ && about().isNumber() && about().role == Role::Input;
    const bool hasOrder = distribution_ && about().type == AttributeType::Ordered;
    title_->setText(lineLabel(about().name));
    showChoices();
    separator_->setVisible(about().isSet());
    separatorLabel_->setVisible(about().isSet());
    cost_->setVisible(about().role == Role::Input);
    costLabel_->setVisible(about().role == Role::Input);
    partial_->setVisible(about().isPartial || (!about().isNumber() && about().role != Role::Target));
    ranges_->setVisible(hasRanges);
    values_->setVisible(distribution_ && !about().isNumber());
    orderTools_->setVisible(hasOrder);
    apply_->parentWidget()->setVisible(hasRanges || hasOrder);
    advice_->setText(advice());
    revert();
}

void AttributeEditor::showChoices() {
    if (!schema_) return;
    type_->setCurrentIndex(type_->findData(static_cast<int>(about().type)));
    role_->setCurrentIndex(role_->findData(static_cast<int>(about().role)));
    const int mark = static_cast<unsigned char>(about().separator);
    if (separator_->findData(mark) < 0) separator_->addItem(QChar(mark), mark);
    separator_->setCurrentIndex(separator_->findData(mark));
    partial_->setChecked(about().isPartial);
    cost_->setText(about().cost > 0 ? toQString(numberText(about().cost)) : QString());
}

void AttributeEditor::takeCost() {
    if (!schema_ || !isEnabled() || !cost_->isModified()) return;
    try {
        const double cost = typedMeasurementCost(cost_->text().toStdString(), about().name);
        cost_->setModified(false);
        showState();
        if (cost != about().cost) Q_EMIT costChosen(cost);
    } catch (const Error& error) {
        say(QString::fromUtf8(error.what()));
        setLook(state_, Look::Warning);
    }
}

QString AttributeEditor::advice() const {
    if (!distribution_) return tr("Choose a column to predict, to see this one's cases.");
    if (about().isSet()) return tr("The training cases that include each item. An empty cell has no items.");
    if (about().type == AttributeType::Ordered) return tr("Drag the values into their order, lowest at the top.");
    if (about().isNominal()) return tr("The training cases with each value.");
    if (ranges_->isHidden()) return {};
    return tr("With break points, the tree cuts this column only there, and calls the ranges by their names.");
}

void AttributeEditor::revert() {
    if (!ranges_->isHidden()) ranges_->start(about(), *distribution_);
    if (!values_->isHidden()) values_->setValues(schema_, attribute_, *distribution_);
    showState();
}

void AttributeEditor::showState() {
    try {
        const bool isChanged = (!ranges_->isHidden() && ranges_->ranges() != about().ranges) ||
                               (!orderTools_->isHidden() && values_->order() != about().values);
        apply_->setEnabled(isChanged);
        revert_->setEnabled(isChanged);
        say(isChanged ? tr("Not applied yet.") : QString());
    } catch (const Error& error) {
        apply_->setEnabled(false);
        revert_->setEnabled(true);
        say(QString::fromUtf8(error.what()));
        setLook(state_, Look::Warning);
    }
}

void AttributeEditor::say(const QString& remark) {
    state_->setText(remark);
    setLook(state_, Look::Plain);
}

}  // namespace coppice
