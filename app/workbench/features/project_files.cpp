#include "app/workbench/features/project_files.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QTimer>
#include <QToolBar>

#include "app/workbench/features/growing.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/start/ready_samples.h"
#include "core/project/consent.h"
#include "core/project/data_editing.h"
#include "core/project/exporting.h"
#include "core/read/database/address.h"
#include "widgets/common/controls.h"
#include "widgets/data/read_settings_form.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr const char* kProjectEnding = ".coppice";

bool isProjectFile(const std::filesystem::path& file) {
    return pathText(file).endsWith(kProjectEnding, Qt::CaseInsensitive);
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

}  // namespace

std::filesystem::path dataPathOf(const Project& project) {
    if (project.source.edits.isTyped()) return toPath(ProjectFiles::tr("Untitled"));
    return isSampleCopy(project.source.file) ? project.source.file.filename() : project.source.file;
}

std::filesystem::path mainFileOf(const Document& document) {
    return document.file().empty() ? dataPathOf(document.project()) : document.file();
}

void offerSetting(Shell& shell, const std::exception& error, const ReadChoices& tried,
                  const std::function<void(const ReadChoices&)>& retry, const std::filesystem::path& file) {
    const auto* curable = dynamic_cast<const NeedsSetting*>(&error);
    if (!curable) return shell.showError(messageOf(error));
    auto* form = new ReadSettingsForm(tried, file, curable->setting());
    shell.notices().post("error",
                         {.kind = Notice::Kind::Warning,
                          .text = messageOf(error),
                          .buttons = {{ProjectFiles::tr("Try again"), [retry, form] { retry(form->settings()); }}},
                          .form = form});
}

void saveExport(Shell& shell, Document& document, const QString& label, std::string_view ending,
                const std::function<std::string(const Job&)>& make) {
    const auto write = [&shell, &document, make](const std::filesystem::path& file) {
        document.jobs().write(
            ProjectFiles::tr("Exporting"),
            [project = document.project(), make, file](const Job& job) { saveText(project, make(job), file); },
            [&shell, file] { Q_EMIT shell.announced(ProjectFiles::tr("Exported %1").arg(pathText(file.filename()))); });
    };
    askFileToSave(shell, ProjectFiles::tr("Export"), QString("%1 (*.%2)").arg(label, toQString(ending)),
                  mainFileOf(document).replace_extension(ending), write);
}

QString dataFilePatterns() {
    QStringList patterns;
    for (const std::string_view ending : dataFileEndings()) patterns << "*." + toQString(ending);
    return patterns.join(' ');
}

ProjectFiles::ProjectFiles(Shell& window, Document& shown) : Feature(window, shown) {
    shell.addCommand(Menu::File, {"new-table", tr("&New Table"), tr("Type a table of examples from nothing")},
                     [this] { unlessWorkIsLost([this] { startTable(); }); });
    shell.addCommand(Menu::File,
                     {"paste-table", tr("New Table from the Clip&board"),
                      tr("Start from cells copied in a spreadsheet"), tr("Ctrl+Shift+V")},
                     [this] { pasteTable(QGuiApplication::clipboard()->text().toStdString(), {}); });
    QAction& openFile = shell.addCommand(
        Menu::File, {"open", tr("&Open…"), tr("Open a table of cases or a saved project"), QKeySequence::Open},
        [this] { chooseAndOpen(); });
    QAction& saveFile = shell.addCommand(
        Menu::File, {"save", tr("&Save"), tr("Save the models and your edits as a project"), QKeySequence::Save},
        [this] { save({}); });
    QAction& saveFileAs = shell.addCommand(
        Menu::File, {"save-as", tr("Save &As…"), tr("Save the project under another name"), tr("Ctrl+Shift+S")},
        [this] { saveAs({}); });
    for (QAction* action : {&saveFile, &saveFileAs}) enableWhen(*action, [this] { return document.isOpen(); });
    shell.toolBar().addWidget(makeButton(openFile, tr("Open")));
    shell.toolBar().addWidget(makeButton(saveFile, tr("Save")));
    shell.toolBar().addSeparator();

    shell.setAcceptDrops(true);
    shell.installEventFilter(this);
    follow(Aspect::Opened, [this] { shell.notices().dismissAll(); });
    follow(Aspect::File | Aspect::Data, [this] {
        // Qt takes [*] for the place of the modified mark, and two of them for the text itself.
        const QString name = pathText(mainFileOf(document).filename()).replace("[*]", "[*][*]");
        shell.setWindowTitle(document.isOpen() ? tr("%1[*] — Coppice").arg(name) : tr("Coppice"));
        shell.setWindowModified(document.isModified());
    });
}

bool ProjectFiles::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::DragEnter || event->type() == QEvent::Drop) {
        auto& drop = static_cast<QDropEvent&>(*event);
        const QString file = droppedFile(drop);
        drop.setDropAction(Qt::CopyAction);  // after a move, the source would delete the file
        drop.setAccepted(!file.isEmpty());
        if (drop.isAccepted() && event->type() == QEvent::Drop) open(toPath(file));
        return true;
    }
    if (event->type() != QEvent::Close || mayClose_) return false;
    shell.finishTyping();
    if (!document.isModified()) return false;
    event->ignore();
    unlessWorkIsLost([this] {
        mayClose_ = true;
        QTimer::singleShot(0, &shell, &QWidget::close);
    });
    return true;
}

void ProjectFiles::unlessWorkIsLost(const Callback& proceed) {
    shell.finishTyping();
    if (!document.isModified()) return proceed();
    // Asks again if there were more edits while it was being saved.
    const auto saveFirst = [this, proceed] { save([this, proceed] { unlessWorkIsLost(proceed); }); };
    askAboutUnsavedWork(shell, pathText(mainFileOf(document).filename()), saveFirst, proceed);
}

void ProjectFiles::chooseAndOpen() {
    askFileToOpen(shell, tr("Open"), tr("Data and projects (%1 *.coppice);;All files (*)").arg(dataFilePatterns()),
                  mainFileOf(document).parent_path(), [this](const auto& file) { open(file); });
}

void ProjectFiles::open(const std::filesystem::path& file) {
    if (holdsPassword(file))
        return shell.showError(tr("An address must not hold a password. Use File ▸ Open PostgreSQL Table."));
    unlessWorkIsLost([this, file] {
        if (!isProjectFile(file)) return openTable(file, {});
        document.editLane().start(
            tr("Opening %1").arg(pathText(file.filename())), [file](const Job& job) { return openProject(file, job); },
            [this, file](OpenedProject opened) { show(std::move(opened), std::filesystem::absolute(file)); });
    });
}

void ProjectFiles::openTable(const std::filesystem::path& file, const ReadOptions& options) {
    const auto take = [this](Project project) {
        show({std::move(project)}, {});
        startGrowing(shell, document, true);
    };
    const auto refused = [this, file, options](const std::exception& error) {
        offerSetting(
            shell, error, options.settings,
            [this, file](const ReadChoices& settings) {
                unlessWorkIsLost([this, file, settings] { openTable(file, {.settings = settings}); });
            },
            file);
    };
    document.editLane().start(
        tr("Reading %1").arg(pathText(file.filename())),
        [file, options](const Job& job) { return openData(file, options, job); }, take, refused);
}

void ProjectFiles::startTable() {
    show({newTable()}, {});
    shell.command("show-data").trigger();
}

// The cells are read before any question about unsaved work, which is not worth asking if they are no table.
void ProjectFiles::pasteTable(const std::string& text, const ReadOptions& options) {
    const auto take = [this](const Project& project) {
        unlessWorkIsLost([this, project] {
            show({project}, {}, true);
            shell.command("show-data").trigger();
            if (project.table().rowCount() > 0) startGrowing(shell, document, true);
        });
    };
    const auto refused = [this, text, options](const std::exception& error) {
        offerSetting(shell, error, options.settings,
                     [this, text](const ReadChoices& settings) { pasteTable(text, {.settings = settings}); });
    };
    document.editLane().start(
        tr("Pasting"), [text, options](const Job& job) { return pastedTable(text, options, job); }, take, refused);
}

void ProjectFiles::show(OpenedProject opened, const std::filesystem::path& file, bool isUnsaved) {
    document.open(std::move(opened.project), file, isUnsaved);
    if (opened.data == DataState::Present || awaitsConsent(document.project())) return;
    const bool isChanged = opened.data == DataState::Changed;
    QAction* remedy = &shell.command(isChanged ? "reload-data" : "other-data");
    const Notice::Button button{isChanged ? tr("Use the changed data") : tr("Find the data…"),
                                [remedy] { remedy->trigger(); }};
    shell.notices().post("data", {Notice::Kind::Warning, toQString(opened.notice), {button}});
}

void ProjectFiles::save(const Callback& then) {
    if (document.file().empty()) return saveAs(then);
    saveTo(document.file(), then);
}

void ProjectFiles::saveAs(const Callback& then) {
    askFileToSave(shell, tr("Save Project"), tr("Coppice projects (*.coppice)"),
                  mainFileOf(document).replace_extension(kProjectEnding), [this, then](const auto& file) {
                      if (isProjectFile(file)) return saveTo(file, then);
                      // The dialog takes the ".2" of "loans v1.2" for an ending, so it has not asked about this name.
                      const std::filesystem::path whole = file.string() + kProjectEnding;
                      askBeforeReplacing(shell, whole, [this, whole, then] { saveTo(whole, then); });
                  });
}

void ProjectFiles::saveTo(const std::filesystem::path& file, const Callback& then) {
    shell.finishTyping();
    document.save(file, [this, file, then] {
        Q_EMIT shell.announced(tr("Saved %1").arg(pathText(file.filename())));
        if (then) then();
    });
}

}  // namespace coppice
