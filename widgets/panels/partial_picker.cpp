#include "widgets/panels/partial_picker.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

#include "core/base/error.h"
#include "core/read/partial_values.h"
#include "core/read/typed.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kNameColumn = 0;
constexpr int kChanceColumn = 1;

}  // namespace

PartialPicker::PartialPicker(const Attribute& attribute, const PartialValue& present, QWidget* parent)
    : QDialog(parent),
      values_(new QTableWidget(static_cast<int>(attribute.values.size()), 2)),
      complaint_(makeParagraph({}, Look::Muted)),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("One of Several Values"));
    describe(*values_, tr("Possible values"), tr("Tick each value that the case may have"));
    values_->setHorizontalHeaderLabels({tr("Value"), tr("Chance in %")});
    values_->horizontalHeader()->setSectionResizeMode(kNameColumn, QHeaderView::Stretch);
    values_->verticalHeader()->hide();
    values_->setTabKeyNavigation(false);
    for (Code code = 0; code < values_->rowCount(); ++code) {
        auto* name = new QTableWidgetItem(lineLabel(attribute.values[code]));
        name->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable);
        name->setCheckState(Qt::Unchecked);
        values_->setItem(code, kNameColumn, name);
        values_->setItem(code, kChanceColumn, new QTableWidgetItem);
    }
    for (const Mass& mass : present) {
        for (const Code code : mass.values) {
            if (code == kUnknownCode) continue;
            values_->item(code, kNameColumn)->setCheckState(Qt::Checked);
            if (present.size() > 1 && mass.values.size() == 1)
                values_->item(code, kChanceColumn)->setText(QString::number(100 * mass.mass));
        }
    }

    auto* column = new QVBoxLayout(this);
    column->addWidget(makeParagraph(tr("What may %1 be?").arg(lineLabel(attribute.name)), Look::Heading));
    column->addWidget(values_, 1);
    column->addWidget(complaint_);
    column->addWidget(buttons_);
    connect(values_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        if (item->column() == kChanceColumn && !item->text().isEmpty())
            values_->item(item->row(), kNameColumn)->setCheckState(Qt::Checked);
        showState();
    });
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(this, &QDialog::accepted, this, [this] { Q_EMIT picked(partial()); });
    resize(340, 340);
    showState();
}

PartialValue PartialPicker::partial() const {
    PartialValue given;
    std::vector<Code> rest;
    for (Code code = 0; code < values_->rowCount(); ++code) {
        if (values_->item(code, kNameColumn)->checkState() != Qt::Checked) continue;
        const QString chance = values_->item(code, kChanceColumn)->text().remove('%').trimmed();
        if (chance.isEmpty()) {
            rest.push_back(code);
        } else {
            given.push_back({{code}, typedValue(AttributeType::Numeric, chance.toStdString()) / 100});
        }
    }
    if (given.empty() && rest.empty()) throw Error(tr("Tick each value that it may be.").toStdString());
    auto whole = reading::completed(std::move(given), std::move(rest));
    if (!whole) throw Error(tr("The chances must be from 0 to 100, and add up to at most 100.").toStdString());
    return std::move(*whole);
}

void PartialPicker::showState() {
    bool isValid = true;
    try {
        partial();
        complaint_->setText(
            tr("Chances are optional. The other ticked values share the rest of 100%, or else it is unknown."));
    } catch (const Error& error) {
        complaint_->setText(QString::fromUtf8(error.what()));
        isValid = false;
    }
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(isValid);
}

}  // namespace coppice
