#include "core/project/scoring.h"

#include <QAction>

#include "app/workbench/features/database_dialog.h"
#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/read/file_settings.h"
#include "core/read/settings.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Writes the model's prediction for each case of another file.
class Scoring : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Scoring)

public:
    Scoring(Shell& window, Document& shown) : Feature(window, shown) {
        shell.menu(Menu::Data).addSeparator();
        addCommand({"score", tr("&Score a File…"),
                    tr("Write each case's predicted number, or class and probabilities, as CSV")},
                   false);
        addCommand(
            {"score-explained", tr("Score a File &with Reasons…"), tr("The same, with the reason for each prediction")},
            true);
        QAction& server = shell.addCommand(
            Menu::Data,
            {"score-database", tr("Score a &PostgreSQL Table…"), tr("Write a prediction for each of its rows as CSV")},
            [this] { chooseTable(); });
        enableWhen(server, [this] { return document.model(); });
    }

private:
    using Path = std::filesystem::path;

    void addCommand(const ActionInfo& info, bool explains) {
        QAction& action = shell.addCommand(Menu::Data, info, [this, explains] {
            askFileToOpen(shell, tr("Cases to Score"), tr("Data (%1);;All files (*)").arg(dataFilePatterns()),
                          mainFileOf(document).parent_path(),
                          [this, explains](const Path& cases) { askWhere(cases, explains); });
        });
        enableWhen(action, [this] { return document.model(); });
    }

    void chooseTable() {
        if (!dialog_) dialog_ = std::make_unique<DatabaseDialog>(shell, document.jobs());
        dialog_->ask(tr("Cases to Score"),
                     [this](const Path& address, const ReadChoices& settings) { askWhere(address, false, settings); });
    }

    void askWhere(const Path& cases, bool explains, const ReadChoices& settings = {}) {
        const Path suggestion = cases.parent_path() / (cases.stem() += "-scored.csv");
        askFileToSave(shell, tr("Save the Predictions"), tr("CSV (*.csv)"), suggestion,
                      [this, cases, explains, settings](const Path& output) {
                          score(cases,
                                {.read = {.settings = settings},
                                 .probabilities = !document.project().model().model.predictsNumber(),
                                 .explain = explains,
                                 .forSpreadsheet = true},
                                output);
                      });
    }

    // There is no preview here from which to pick another afterwards.
    static void requireSheet(const Path& cases, const ReadChoices& settings) {
        constexpr std::string_view kSheet = reading::kSheetSetting;
        if (settings.contains(std::string(kSheet)) || settingChoices(cases, kSheet).size() < 2) return;
        throw NeedsSetting(
            tr("%1 has several sheets. Choose the one to score.").arg(pathText(cases.filename())).toStdString(),
            kSheet);
    }

    void score(const Path& cases, const ScoringOptions& options, const Path& output) {
        if (lane_.running())
            return shell.showError(tr("Another file is still being scored. Wait for it, or cancel it."));
        const auto work = [project = document.project(), cases, options, output](const Job& job) {
            requireSheet(cases, options.read.settings);
            return scoreToFile(project, cases, options, output, job);
        };
        const auto report = [this, output](const Scored& scored) {
            Notice notice{.text = tr("Wrote predictions for %1 to %2.")
                                      .arg(casesLabel(static_cast<double>(scored.cases)), pathText(output.filename()))};
            notice.details = toQStrings(scored.notes);
            shell.notices().post("scored", notice);
        };
        const auto refused = [this, cases, options, output](const std::exception& error) {
            offerSetting(
                shell, error, options.read.settings,
                [=, this](const ReadChoices& settings) {
                    ScoringOptions changed = options;
                    changed.read.settings = settings;
                    score(cases, changed, output);
                },
                cases);
        };
        lane_.start(tr("Scoring %1").arg(pathText(cases.filename())), work, report, refused);
    }

    JobLane lane_{document.jobs()};
    std::unique_ptr<DatabaseDialog> dialog_;
};

}  // namespace

std::unique_ptr<Feature> makeScoring(Shell& shell, Document& document) {
    return std::make_unique<Scoring>(shell, document);
}

}  // namespace coppice
