#include "app/workbench/features/database_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QIntValidator>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <algorithm>

#include "core/read/database/address.h"
#include "core/read/file_settings.h"
#include "core/read/settings.h"
#include "widgets/common/controls.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

QLineEdit* makeField(const QString& placeholder = {}) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    return field;
}

std::string typedIn(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

}  // namespace

QLineEdit* makePasswordField() {
    QLineEdit* field = makeField(DatabaseDialog::tr("Password, if one is needed"));
    field->setEchoMode(QLineEdit::Password);
    describe(*field, DatabaseDialog::tr("Password"), DatabaseDialog::tr("Kept until Coppice closes, and never saved"));
    return field;
}

DatabaseDialog::DatabaseDialog(QWidget& parent, Jobs& jobs)
    : QDialog(&parent),
      host_(makeField(tr("This computer"))),
      port_(makeField("5432")),
      database_(makeField()),
      user_(makeField(tr("Your login name"))),
      password_(makePasswordField()),
      connect_(new QPushButton(tr("Connect"))),
      state_(makeParagraph(tr("Coppice only reads, and never saves the password."), Look::Muted)),
      table_(makeComboBox()),
      query_(new QPlainTextEdit),
      sample_(makeComboBox()),
      listing_(jobs) {
    port_->setValidator(new QIntValidator(1, 65535, this));
    // An address pasted here whole would put its password into the project.
    host_->setValidator(new QRegularExpressionValidator(QRegularExpression("[^@=]*"), this));
    query_->setPlaceholderText(tr("SELECT …, to read in place of a table"));
    state_->setFixedHeight(4 * fontMetrics().lineSpacing());
    query_->setTabChangesFocus(true);
    query_->setMaximumHeight(6 * fontMetrics().lineSpacing());
    const ReadSetting& sampling = *std::ranges::find(readSettings(), reading::kSampleSetting, &ReadSetting::name);
    sample_->setEditable(true);
    for (const std::string_view choice : sampling.choices) sample_->addItem(toQString(choice));

    auto* form = new QFormLayout(this);
    const auto add = [&](const QString& label, QWidget* field, const QString& help) {
        describe(*field, label, help);
        form->addRow(label, field);
    };
    add(tr("Host"), host_, tr("The server's name, or the folder of its socket"));
    add(tr("Port"), port_, tr("The port that the server listens on"));
    add(tr("Database"), database_, tr("The name of the database"));
    add(tr("User"), user_, tr("Who to connect as"));
    form->addRow(tr("Password"), password_);
    form->addRow(QString(), connect_);
    form->addRow(QString(), state_);
    add(tr("Table"), table_, tr("The table or view to read. Connect to list them."));
    add(tr("Query"), query_, tr("One SELECT statement"));
    add(tr("Sample"), sample_, declaredText(sampling.help));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    read_ = buttons->addButton(tr("Read"), QDialogButtonBox::AcceptRole);
    form->addRow(buttons);
    setMinimumWidth(480);

    connect(connect_, &QPushButton::clicked, this, &DatabaseDialog::listTables);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, this, [this] { listing_.cancel(); });
    connect(this, &QDialog::accepted, this, [this] { chosen_(takeAddress(), settings()); });
    connect(query_, &QPlainTextEdit::textChanged, this, &DatabaseDialog::refresh);
    for (QLineEdit* field : {host_, port_, database_, user_}) {
        connect(field, &QLineEdit::textChanged, this, [this] {
            listing_.cancel();
            table_->clear();
            refresh();
        });
    }
    refresh();
}

void DatabaseDialog::ask(const QString& title, Taker chosen) {
    setWindowTitle(title);
    chosen_ = std::move(chosen);
    open();
}

std::filesystem::path DatabaseDialog::takeAddress() const {
    auto address = ServerAddress{typedIn(host_), typedIn(port_), typedIn(database_), typedIn(user_)}.text();
    rememberPassword(address, password_->text().toStdString());
    return address;
}

ReadChoices DatabaseDialog::settings() const {
    ReadChoices choices;
    const QString query = query_->toPlainText().trimmed();
    choices.emplace(query.isEmpty() ? reading::kTableSetting : reading::kQuerySetting,
                    (query.isEmpty() ? table_->currentText() : query).toStdString());
    if (sample_->currentText() != sample_->itemText(0))
        choices.emplace(reading::kSampleSetting, typedIn(sample_->lineEdit()));
    return choices;
}

void DatabaseDialog::listTables() {
    table_->clear();
    say(tr("Connecting…"));
    const auto take = [this](const std::vector<std::string>& tables) {
        for (const std::string& table : tables) table_->addItem(toQString(table));
        say(tables.empty() ? tr("Connected, but there is no table that you may read.")
                           : tr("Connected. Choose a table, or write a query."));
        table_->setFocus();
    };
    listing_.start(
        {}, [address = takeAddress()](const Job& job) { return databaseTables(address, job); }, take,
        [this](const std::exception& error) { say(messageOf(error)); });
}

void DatabaseDialog::say(const QString& text) {
    state_->setText(text);
    refresh();
}

void DatabaseDialog::refresh() {
    const bool isNamed = !typedIn(database_).empty();
    const bool hasQuery = !query_->toPlainText().trimmed().isEmpty();
    connect_->setEnabled(isNamed);
    table_->setEnabled(table_->count() > 0 && !hasQuery);
    read_->setEnabled(isNamed && (hasQuery || table_->count() > 0));
    (read_->isEnabled() ? read_ : connect_)->setDefault(true);
}

}  // namespace coppice
