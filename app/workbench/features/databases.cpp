#include <QAction>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QVBoxLayout>

#include "app/workbench/features/database_dialog.h"
#include "app/workbench/features/features.h"
#include "app/workbench/shell/dialogs.h"
#include "core/project/consent.h"
#include "core/read/database/address.h"
#include "widgets/common/controls.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Opening a table on a server, and asking before a project's own connection or query is used.
class Databases : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Databases)

public:
    Databases(Shell& window, Document& shown, ProjectFiles& files) : Feature(window, shown), files_(files) {
        QAction& open = shell.addCommand(
            Menu::File, {"open-database", tr("Open &PostgreSQL Table…"), tr("Read the cases from a database server")},
            [this] { chooseTable(); });
        shell.menu(Menu::File).insertAction(&shell.command("save"), &open);
        follow(Aspect::Opened | Aspect::Data, [this] { askForConsent(); });
        connect(&document.jobs(), &Jobs::failed, this, &Databases::askForConsent);
    }

private:
    void chooseTable() {
        if (!dialog_) dialog_ = std::make_unique<DatabaseDialog>(shell, document.jobs());
        dialog_->ask(tr("Open PostgreSQL Table"), [this](const auto& address, const ReadChoices& settings) {
            files_.unlessWorkIsLost([this, address, settings] { files_.openTable(address, {.settings = settings}); });
        });
    }

    void askForConsent() {
        if (!awaitsConsent(document.project())) return shell.notices().dismiss("database");
        const std::filesystem::path place = document.project().source.file;
        const QStringList queries = toQStrings(queriesOf(document.project()));

        auto* form = new QWidget;
        QVBoxLayout* column = makeColumn(form);
        column->setSpacing(6);
        if (!queries.isEmpty()) {
            auto* text = new QPlainTextEdit(queries.join("\n\n"));
            text->setAccessibleName(tr("Query"));
            text->setReadOnly(true);
            text->setFixedHeight(4 * text->fontMetrics().lineSpacing());
            column->addWidget(text);
        }
        QLineEdit* password = isServerAddress(place) ? makePasswordField() : nullptr;
        if (password != nullptr) {
            password->setMinimumWidth(260);
            column->addWidget(password, 0, Qt::AlignLeft);
            form->setFocusProxy(password);
        }
        const auto proceed = [this, place, password] {
            if (password != nullptr && !password->text().isEmpty())
                rememberPassword(place, password->text().toStdString());
            shell.command("reload-data").trigger();
        };
        const QString text = queries.isEmpty()
                                 ? tr("This project's cases are in %1. Connect only if you trust that server.")
                                 : tr("This project's cases come from a query on %1. Run it only if you trust it.");
        shell.notices().post("database",
                             {.text = text.arg(pathText(place)),
                              .buttons = {{queries.isEmpty() ? tr("Connect") : tr("Run the query"), proceed}},
                              .form = form});
    }

    ProjectFiles& files_;
    std::unique_ptr<DatabaseDialog> dialog_;
};

}  // namespace

std::unique_ptr<Feature> makeDatabases(Shell& shell, Document& document, ProjectFiles& files) {
    return std::make_unique<Databases>(shell, document, files);
}

}  // namespace coppice
