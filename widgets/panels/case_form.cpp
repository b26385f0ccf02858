#include "widgets/panels/case_form.h"

#include <QApplication>
#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>

#include "core/base/error.h"
#include "core/data/value_text.h"
#include "core/read/numbers.h"
#include "core/read/typed.h"
#include "widgets/common/controls.h"
#include "widgets/panels/item_picker.h"
#include "widgets/panels/partial_picker.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kWidestName = 140;
constexpr std::size_t kMostButtons = 12;
// Among more values than this, the user can type to search.
constexpr std::size_t kMostBrowsed = 40;

// Text that names no value is dropped, so that the box never shows what was not answered.
void makeSearchable(QComboBox& box) {
    box.setEditable(true);
    box.setInsertPolicy(QComboBox::NoInsert);
    box.completer()->setCompletionMode(QCompleter::PopupCompletion);
    box.completer()->setFilterMode(Qt::MatchContains);
    box.lineEdit()->setPlaceholderText(box.itemText(0));
    box.setItemText(0, {});
    QObject::connect(box.lineEdit(), &QLineEdit::editingFinished, &box, [&box] {
        const QString typed = box.currentText().trimmed();
        if (typed == box.itemText(box.currentIndex()).trimmed()) return;
        int item = 0;
        while (item < box.count() && box.itemText(item).trimmed() != typed) ++item;
        if (item == box.count()) return box.setEditText(box.itemText(box.currentIndex()));
        box.setCurrentIndex(item);
        Q_EMIT box.activated(item);
    });
}

// Item n + 1 is value n, and the last asks for several. A hierarchy is an outline, whose categories can be chosen too.
QComboBox* makeValueBox(const Attribute& attribute) {
    constexpr int kDeepestShown = 8;
    QStringList names{CaseForm::tr("(not known)")};
    std::vector<int> depths(attribute.values.size());
    for (Code code = 0; code < std::ssize(depths); ++code) {
        const Code parent = attribute.hasHierarchy() ? attribute.nesting.parent(code) : kTopLevel;
        if (parent != kTopLevel) depths[code] = std::min(depths[parent] + 1, kDeepestShown);
        names << QString(depths[code], u'\u2003') + lineLabel(attribute.values[code]);
    }
    QComboBox* box = makeComboBox();
    box->setAccessibleName(lineLabel(attribute.name));
    if (auto* list = qobject_cast<QListView*>(box->view())) list->setUniformItemSizes(true);
    box->addItems(names << CaseForm::tr("One of several…"));
    if (attribute.values.size() > kMostBrowsed) makeSearchable(*box);
    return box;
}

QString promptFor(const Attribute& attribute) {
    if (attribute.type == AttributeType::Date) return CaseForm::tr("Type a date and press Enter");
    if (attribute.type == AttributeType::Time) return CaseForm::tr("Type a time and press Enter");
    return attribute.isNominal() ? CaseForm::tr("Choose") : CaseForm::tr("Type a number and press Enter");
}

}  // namespace

CaseForm::CaseForm(QWidget* parent)
    : QWidget(parent), column_(makeColumn(this)), complaint_(makeParagraph({}, Look::Danger)) {
    complaint_->setContentsMargins(0, 0, 0, 6);
    complaint_->hide();
    column_->addWidget(complaint_);
}

void CaseForm::setCase(const std::shared_ptr<const Schema>& schema, const std::vector<int>& attributes,
                       const Answers& answers, std::optional<int> question) {
    complaint_->hide();
    answers_ = answers;
    if (std::tie(schema, attributes, question) != std::tie(schema_, attributes_, question_)) {
        std::tie(schema_, attributes_, question_) = std::tie(schema, attributes, question);
        rebuild();
    }
    for (std::size_t at = 0; at < fields_.size(); ++at) {
        const auto answer = answers.find(attributes_[at]);
        showAnswer(fields_[at], attributes_[at], answer == answers.end() ? Answer() : answer->second);
    }
}

void CaseForm::rebuild() {
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    if (page_) {
        // One of its fields may be what asked for this, and none may answer again as it loses the focus.
        for (QWidget* part : page_->findChildren<QWidget*>()) part->disconnect(this);
        page_->hide();
        page_->deleteLater();
    }
    page_ = new QWidget;
    auto* form = new QFormLayout(page_);
    form->setContentsMargins({});
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    fields_.clear();
    for (const int attribute : attributes_) {
        const QString name = lineLabel((*schema_)[attribute].name);
        QLabel* label = makeLabel(fontMetrics().elidedText(name, Qt::ElideMiddle, kWidestName));
        label->setToolTip(literalTooltip(name));
        form->addRow(label, fields_.emplace_back(makeField(attribute)));
    }
    QWidget* question = question_ ? makeQuestion(*question_) : nullptr;
    if (question) form->addRow(question);
    setFocusProxy(question || fields_.empty() ? question : fields_.front());
    column_->addWidget(page_);
    page_->show();
    if (hadFocus) setFocus();
}

QWidget* CaseForm::makeField(int attribute) {
    const Attribute& described = (*schema_)[attribute];
    if (described.isSet()) {
        auto* items = new ItemPicker(described);
        connect(items, &ItemPicker::ticked, this,
                [this, attribute, items] { Q_EMIT answered(attribute, items->answer()); });
        return items;
    }
    if (described.isNominal()) {
        QComboBox* values = makeValueBox(described);
        connect(values, &QComboBox::activated, this, [this, attribute, values](int item) {
            if (item == values->count() - 1) return askPartial(attribute);
            Q_EMIT answered(attribute, item > 0 ? Answer(Code{item - 1}) : Answer());
        });
        return values;
    }
    auto* typed = new QLineEdit;
    typed->setAccessibleName(lineLabel(described.name));
    typed->setPlaceholderText(tr("(not known)"));
    connect(typed, &QLineEdit::editingFinished, this, [this, attribute, typed] {
        if (typed->isModified()) takeTyped(attribute, typed->text());
    });
    return typed;
}

QWidget* CaseForm::makeQuestion(int attribute) {
    const Attribute& described = (*schema_)[attribute];
    auto* question = new QWidget;
    auto* column = new QVBoxLayout(question);
    column->setContentsMargins(0, attributes_.empty() ? 0 : 10, 0, 0);
    column->addWidget(makeParagraph(
        (described.isSet() ? tr("What does %1 include?") : tr("What is %1?")).arg(lineLabel(described.name)),
        Look::Heading));
    const auto addButton = [&](const QString& text, const std::function<Answer()>& answer) {
        auto* button = new QPushButton(literalCaption(text));
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setAutoDefault(true);  // so that Enter presses it
        button->setToolTip(literalTooltip(text));
        connect(button, &QPushButton::clicked, this,
                [this, attribute, answer] { Q_EMIT answered(attribute, answer()); });
        column->addWidget(button);
        return button;
    };
    if (described.isSet()) {
        auto* items = new ItemPicker(described);
        column->addWidget(items);
        addButton(tr("Just these"), [items] { return items->answer(); });
    } else if (described.isNominal() && !described.hasHierarchy() && described.values.size() <= kMostButtons) {
        for (Code value = 0; value < std::ssize(described.values); ++value)
            addButton(lineLabel(described.values[value]), [value] { return value; });
        auto* several = new QPushButton(tr("One of several…"));
        describe(*several, several->text(), tr("Say which values it may be, and how likely each is"));
        several->setAutoDefault(true);
        setLook(several, Look::Link);
        connect(several, &QPushButton::clicked, this, [this, attribute] { askPartial(attribute); });
        column->addWidget(several);
    } else {
        QWidget* field = makeField(attribute);
        field->setProperty("placeholderText", promptFor(described));
        if (auto* values = qobject_cast<QComboBox*>(field)) values->setCurrentIndex(-1);
        column->addWidget(field);
    }
    setLook(addButton(tr("Don't know"), [] { return DontKnow{}; }), Look::Link);
    question->setFocusProxy(column->itemAt(1)->widget());
    return question;
}

void CaseForm::askPartial(int attribute) {
    const auto answer = answers_.find(attribute);
    const auto* present = answer == answers_.end() ? nullptr : std::get_if<PartialValue>(&answer->second);
    auto* picker = new PartialPicker((*schema_)[attribute], present ? *present : PartialValue(), this);
    connect(picker, &PartialPicker::picked, this, [this, attribute, schema = schema_](const PartialValue& partial) {
        if (schema != schema_) return;  // whose codes those are not
        const bool isOne = partial.size() == 1 && partial[0].values.size() == 1;
        Q_EMIT answered(attribute, isOne ? Answer(partial[0].values[0]) : Answer(partial));
    });
    connect(picker, &QDialog::rejected, this, [this] { setCase(schema_, attributes_, answers_, question_); });
    picker->open();
}

void CaseForm::takeTyped(int attribute, const QString& text) {
    const std::string typed = text.trimmed().toStdString();
    try {
        const bool isUnknown = typed.empty() || typed == "?" || reading::isUnknownWord(typed);
        Q_EMIT answered(attribute, isUnknown ? Answer() : typedValue((*schema_)[attribute], typed));
    } catch (const Error& error) {
        complaint_->setText(QString("%1: %2").arg(lineLabel((*schema_)[attribute].name), error.what()));
        complaint_->show();
    }
}

void CaseForm::showAnswer(QWidget* field, int attribute, const Answer& answer) const {
    if (auto* items = qobject_cast<ItemPicker*>(field)) return items->setAnswer(answer);
    if (auto* values = qobject_cast<QComboBox*>(field)) {
        const auto* code = std::get_if<Code>(&answer);
        const auto* partial = std::get_if<PartialValue>(&answer);
        const int last = values->count() - 1;
        values->setItemText(
            last, partial ? lineLabel(partialText(*partial, (*schema_)[attribute])) + "…" : tr("One of several…"));
        return values->setCurrentIndex(partial ? last : code ? *code + 1 : 0);
    }
    const auto* number = std::get_if<double>(&answer);
    static_cast<QLineEdit*>(field)->setText(number ? toQString(valueText((*schema_)[attribute].type, *number))
                                                   : QString());
}

}  // namespace coppice
