#include "widgets/panels/export_panel.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <array>

#include "widgets/common/controls.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr std::size_t kPreviewBytes = 60'000;

}  // namespace

ExportPanel::ExportPanel(const Actions& actions, QWidget* parent)
    : QWidget(parent),
      formats_(makeComboBox(16)),
      dialects_(makeComboBox(10)),
      table_(new QLineEdit),
      basis_(makeParagraph({}, Look::Muted)),
      refit_(makeButton(actions.refit, tr("Refit the counts on all"), Look::Link)),
      relearn_(makeButton(actions.relearn, tr("Learn again from all"), Look::Link)),
      convert_(makeButton(actions.convert, tr("Convert to a rule set"), Look::Primary)),
      growPlain_(makeButton(actions.growPlain, tr("Grow a plain tree beside it"), Look::Primary)),
      offer_(new QWidget),
      reason_(makeParagraph()),
      preview_(new QPlainTextEdit) {
    for (const ExportFormat& each : exportFormats()) formats_->addItem(declaredText(each.label));
    formats_->setMaxVisibleItems(formats_->count());
    for (const SqlDialect& each : sqlDialects()) dialects_->addItem(toQString(each.label), toQString(each.name));
    describe(*formats_, tr("Format"), tr("The language in which the model is written"));
    describe(*dialects_, tr("Database"), tr("The database that will run the statement"));
    describe(*table_, tr("Table"), tr("The table that holds the cases to classify"));
    table_->setPlaceholderText(tr("Table: %1").arg(toQString(ExportOptions().table)));
    table_->setMaximumWidth(180);
    const auto showChoices = [this] {
        for (QWidget* choice : std::array<QWidget*, 2>{dialects_, table_}) choice->setVisible(format().name == "sql");
    };
    connect(formats_, &QComboBox::currentIndexChanged, this, showChoices);
    for (QComboBox* box : {formats_, dialects_})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportPanel::choiceChanged);
    connect(table_, &QLineEdit::textChanged, this, &ExportPanel::choiceChanged);
    setFocusProxy(formats_);

    preview_->setAccessibleName(tr("Preview"));
    preview_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    preview_->setUndoRedoEnabled(false);
    preview_->setLineWrapMode(QPlainTextEdit::NoWrap);
    QFont fixed("monospace", 9);
    fixed.setStyleHint(QFont::Monospace);
    preview_->setFont(fixed);

    auto* choices = new QHBoxLayout;
    choices->addWidget(formats_);
    choices->addWidget(dialects_);
    choices->addWidget(table_);
    choices->addStretch();
    choices->addWidget(makeButton(actions.saveTestCases, tr("Test cases…")));
    choices->addWidget(makeButton(actions.copy, tr("Copy")));
    choices->addWidget(makeButton(actions.save, tr("Save…"), Look::Primary));
    auto* offer = new QVBoxLayout(offer_);
    offer->setContentsMargins(0, kPanelMargin, 0, 0);
    offer->setSpacing(kPanelMargin);
    offer->addWidget(reason_);
    auto* ways = new QHBoxLayout;
    ways->setSpacing(6);
    ways->addWidget(convert_);
    ways->addWidget(growPlain_);
    for (const char* name : {"sql", "python"}) {
        const ExportFormat& able = exportFormatNamed(name);
        const auto place = static_cast<int>(&able - exportFormats().data());
        auto* button = new QPushButton(tr("Export as %1").arg(declaredText(able.label)));
        connect(button, &QPushButton::clicked, this, [this, place] { setFormat(place); });
        connect(formats_, &QComboBox::currentIndexChanged, button,
                [button, place](int now) { button->setHidden(now == place); });
        ways->addWidget(button);
    }
    ways->addStretch();
    offer->addLayout(ways);
    offer->addStretch();
    reason_->setAccessibleName(tr("Why not"));
    auto* basis = new QHBoxLayout;
    basis->addWidget(basis_, 1);
    basis->addWidget(refit_);
    basis->addWidget(relearn_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(kPanelMargin, 10, kPanelMargin, 10);
    column->addLayout(choices);
    column->addLayout(basis);
    column->addWidget(offer_, 1);
    column->addWidget(preview_, 1);
    offer_->hide();
    showChoices();
}

const ExportFormat& ExportPanel::format() const {
    return exportFormats()[formats_->currentIndex()];
}

ExportOptions ExportPanel::options() const {
    ExportOptions chosen{.dialect = dialects_->currentData().toString().toStdString()};
    if (const QString table = table_->text().trimmed(); !table.isEmpty()) chosen.table = table.toStdString();
    return chosen;
}

void ExportPanel::setFormat(int format) {
    formats_->setCurrentIndex(format);
}

void ExportPanel::setPreview(std::string_view text) {
    QString shown = toQString(text.substr(0, kPreviewBytes));
    if (text.size() > kPreviewBytes) {
        shown.chop(1);  // which may be half a character
        shown += "…\n\n" + tr("The preview ends here. Copy and Save give the whole export.");
    }
    preview_->setPlaceholderText({});
    preview_->setPlainText(shown);
}

void ExportPanel::setMessage(const QString& message) {
    offer_->hide();
    preview_->show();
    preview_->clear();
    preview_->setPlaceholderText(message);
}

void ExportPanel::showRefusal(const QString& reason, bool rulesWouldDo) {
    convert_->setVisible(rulesWouldDo);
    growPlain_->setVisible(!rulesWouldDo);
    reason_->setText(reason);
    preview_->hide();
    offer_->show();
}

void ExportPanel::setBasis(const QString& sentence, bool offerAllCases) {
    basis_->setText(sentence);
    for (QPushButton* offer : {refit_, relearn_}) offer->setVisible(offerAllCases);
}

}  // namespace coppice
