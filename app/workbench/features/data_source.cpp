#include <QFileSystemWatcher>
#include <QMenu>
#include <QTimer>
#include <algorithm>

#include <unordered_set>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/growing.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/project/assumptions.h"
#include "core/project/open_cases.h"
#include "core/project/row_filter.h"
#include "core/read/database/address.h"
#include "core/read/file_settings.h"
#include "core/read/lookalikes.h"
#include "widgets/data/read_dialog.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// A sentence for each tested attribute that has values which the old schema lacked. A respelt value is one.
QStringList newValuesOf(const Model& model, const Schema& old) {
    QStringList sentences;
    for (const int tested : model.attributesUsed()) {
        const Attribute& attribute = model.schema()[tested];
        const auto before = old.find(attribute.name);
        if (!before) continue;
        const std::unordered_set<std::string_view> known(old[*before].values.begin(), old[*before].values.end());
        const auto isNew = [&](const std::string& value) { return !known.contains(value); };
        const auto first = std::ranges::find_if(attribute.values, isNew);
        if (first == attribute.values.end()) continue;
        sentences << QCoreApplication::translate(
                         "DataSourceCommands",
                         "The tree has no branch for new values of \"%1\", such as \"%2\". Such cases go where unknown "
                         "values do.")
                         .arg(lineLabel(attribute.name), lineLabel(*first));
    }
    return sentences;
}

// What the reader assumed, how to tell it otherwise, and taking up moved or changed data.
class DataSourceCommands : public Feature {
    Q_DECLARE_TR_FUNCTIONS(DataSourceCommands)

public:
    DataSourceCommands(Shell& window, Document& shown) : Feature(window, shown) {
        shell.menu(Menu::Data).addSeparator();
        QAction& reading = shell.addCommand(
            Menu::Data,
            {"read-settings", tr("&How the File Is Read…"), tr("See what was assumed about the file, and change it")},
            [this] { showSettings(); });
        QAction& reload = shell.addCommand(Menu::Data,
                                           {"reload-data", tr("&Reload Data"),
                                            tr("Keep the trees, and count the file's cases as they are now"), tr("F5")},
                                           [this] { useData(document.project().source.file); });
        QAction& other = shell.addCommand(
            Menu::Data,
            {"other-data", tr("Use &Other Data…"), tr("Keep the trees, and take the cases from another file")},
            [this] { chooseData(); });
        enableWhen(reading, [this] { return document.project().hasData(); });
        enableWhen(reload, [this] { return !document.project().source.file.empty(); });
        enableWhen(other, [this] { return document.isOpen(); });

        follow(Aspect::Opened, [this] { told_ = {}; });
        follow(Aspect::Data, [this] { showNewNotes(); });

        constexpr int kMillisecondsToFinishWriting = 400;
        quiet_.setSingleShot(true);
        quiet_.setInterval(kMillisecondsToFinishWriting);
        connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
        connect(&quiet_, &QTimer::timeout, this, &DataSourceCommands::checkFile);
        follow(Aspect::Data, [this] { watchFile(); });
    }

private:
    void watchFile() {
        checking_.cancel();
        if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
        const std::filesystem::path& file = document.project().source.file;
        if (!document.project().hasData() || file.empty()) return;
        for (const auto& part : filesBehind(file)) watcher_.addPath(pathText(part));
    }

    void checkFile() {
        watchFile();  // a file that is saved by renaming another is no longer watched
        if (!document.project().hasData()) return;
        const auto work = [project = document.project()](const Job& job) { return checkData(project, job).data; };
        checking_.start({}, work, [this](DataState state) {
            if (state != DataState::Changed) return;
            const std::filesystem::path file = document.project().source.file;
            shell.notices().post(
                "data",
                {.text = tr("%1 has changed on disk. The trees and your decisions can be kept, with fresh counts.")
                             .arg(pathText(file.filename())),
                 .buttons = {{tr("Use the changed data"), [this, file] { useData(file); }}}});
        });
    }

    // Values that look alike have a notice of their own.
    QStringList notes() const {
        QStringList all = document.project().hasData() ? toQStrings(document.project().reading->notes) : QStringList();
        all.removeIf([](const QString& note) { return note.endsWith(toQString(kLookalikesEnding)); });
        return all;
    }

    void showNewNotes() {
        const DataSource& source = document.project().source;
        const Told now{notes(), identifiersLeftOut(document.project()), source.checksum, source.options, true};
        const Told old = std::exchange(told_, now);
        if (old.notes == now.notes) return;
        // A case that is half typed has no class yet. The Data tab says so without moving the table under the typist.
        const bool isEdit = old.isSet && old.checksum == now.checksum && old.options == now.options &&
                            old.identifiers == now.identifiers;
        if (isEdit || now.notes.empty()) return shell.notices().dismiss("notes");

        constexpr std::size_t kMostButtons = 3;
        Notice notice{.text = now.notes.size() > 1 ? tr("Notes on reading the data:") : QString(),
                      .details = now.notes};
        for (const std::string& name : now.identifiers) {
            if (notice.buttons.size() == kMostButtons) break;
            const QString shown = shell.fontMetrics().elidedText(lineLabel(name), Qt::ElideRight, 140);
            notice.buttons.push_back({tr("Use “%1”").arg(literalCaption(shown)), [this, name] { useAsInput(name); }});
        }
        notice.buttons.push_back({tr("Change…"), [this] { showSettings(); }});
        shell.notices().post("notes", notice);
    }

    void useAsInput(const std::string& column) {
        const auto work = [column](const Project& project, const Job& job) {
            return withReadOptions(project, withRole(project.source.options, column, Role::Input), job);
        };
        change(tr("Use %1 as an input").arg(lineLabel(column)), work);
    }

    void showSettings() {
        const DataSource& source = document.project().source;
        auto* dialog = new ReadDialog(source.options.settings, source.file, &shell);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &ReadDialog::settingsChanged, this, [this, dialog] { preview(dialog); });
        connect(dialog, &QDialog::finished, this, [this, dialog](int answer) {
            previewing_.cancel();
            listingParts_.cancel();
            if (answer != QDialog::Accepted || dialog->settings() == document.project().source.options.settings) return;
            change(tr("Change how the file is read"),
                   [settings = dialog->settings()](const Project& project, const Job& job) {
                       return withSettings(project, settings, job);
                   });
        });
        dialog->open();
        preview(dialog);
        const std::string part(settingApplies(source.file, "sheet") ? "sheet" : "table");
        listingParts_.start(
            {}, [file = source.file, part](const Job&) { return settingChoices(file, part); },
            [dialog, part](const std::vector<std::string>& choices) { dialog->form().addChoices(part, choices); });
    }

    void preview(ReadDialog* dialog) {
        if (const DataSource& now = document.project().source;
            isServerAddress(now.file) && dialog->settings() != now.options.settings) {
            previewing_.cancel();
            return dialog->setAdvice(tr("The server is asked only when you press Read this way."), true);
        }
        const NamedModel* named = document.model();
        const auto sample = named && !document.project().testRevealed ? named->sample : nullptr;
        const auto work = [project = document.project(), sample, settings = dialog->settings()](const Job& job) {
            const DataSource& source = project.source;
            ReadDialog::Preview result{
                settings == source.options.settings ? project.reading : withSettings(project, settings, job).reading};
            if (std::filesystem::is_regular_file(source.file))
                result.assumed = assumedSettings(source.file, settings, job);
            result.rows = listRowsBut(result.reading->table, sample ? testRows(*sample) : std::vector<Row>());
            return result;
        };
        previewing_.start(
            tr("Reading"), work, [dialog](ReadDialog::Preview result) { dialog->setPreview(std::move(result)); },
            [dialog](const std::exception& error) { dialog->setAdvice(messageOf(error), false); });
    }

    void change(const QString& text, const Document::ProjectEdit& work) {
        document.startEdit(tr("Reading"), {text}, work, [this] {
            if (document.model() || !document.project().source.edits.isTyped()) startGrowing(shell, document, true);
        });
    }

    void chooseData() {
        askFileToOpen(shell, tr("Use Other Data"), tr("Data (%1);;All files (*)").arg(dataFilePatterns()),
                      mainFileOf(document).parent_path(), [this](const auto& file) { useData(file); });
    }

    void useData(const std::filesystem::path& file) {
        const QString name = pathText(file.filename());
        const auto work = [project = document.project(), file](const Job& job) { return withData(project, file, job); };
        document.editLane().start(tr("Reading %1").arg(name), work, [this, name](const Renewal& renewal) {
            QStringList lost = toQStrings(renewal.lost);
            if (document.model() && renewal.project.hasModel())
                lost << newValuesOf(renewal.project.model().model, document.model()->model.schema());
            document.edit({tr("Use the data in %1").arg(name)}, [&](const Project&) { return renewal.project; });
            shell.notices().dismiss("data");
            Q_EMIT shell.announced(tr("The counts are now those of %1").arg(name));
            if (lost.isEmpty()) return;
            shell.notices().post("data", {.kind = Notice::Kind::Warning,
                                          .text = tr("With this data, some of the work no longer applies:"),
                                          .details = lost});
        });
    }

    struct Told {
        QStringList notes;
        std::vector<std::string> identifiers;
        std::string checksum;
        ReadOptions options;
        bool isSet = false;
    };

    Told told_;
    JobLane previewing_{document.jobs()};
    JobLane listingParts_{document.jobs()};
    QFileSystemWatcher watcher_;
    QTimer quiet_;
    JobLane checking_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeDataSource(Shell& shell, Document& document) {
    return std::make_unique<DataSourceCommands>(shell, document);
}

}  // namespace coppice
