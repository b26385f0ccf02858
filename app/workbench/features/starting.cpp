#include <QFile>
#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/start/ready_samples.h"
#include "app/workbench/start/recent_files.h"
#include "widgets/common/controls.h"
#include "widgets/start/start_page.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The start page, the recent files and the samples.
class Starting : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Starting)

public:
    Starting(Shell& window, Document& shown, ProjectFiles& files, const QString& dataFolder)
        : Feature(window, shown), files_(files), dataFolder_(dataFolder), recent_(dataFolder + "/recent.ini") {
        shell.setStartPage(page_);
        addRecent();
        addSamples();
        addWays();
        follow(Aspect::Opened, [this] { showPage(!document.isOpen()); });
        follow(Aspect::Opened, [this] { offerSampleData(); });
        // No command may act out of sight.
        connect(&document.history(), &QUndoStack::indexChanged, this, [this] { showPage(!document.isOpen()); });
    }

private:
    void placeBefore(const QString& name, QAction* action) {
        shell.menu(Menu::File).removeAction(action);
        shell.menu(Menu::File).insertAction(&shell.command(name), action);
    }

    QMenu& addSubmenu(const QString& title) {
        QMenu* menu = shell.menu(Menu::File).addMenu(title);
        placeBefore("save", menu->menuAction());
        return *menu;
    }

    void addWays() {
        toggle_ = &shell.addCommand(
            Menu::File,
            {"start-page", tr("S&tart Page"), tr("Show or leave the page of recent files and samples"), tr("Alt+Home")},
            [this] { showPage(toggle_->isChecked()); });
        toggle_->setCheckable(true);
        placeBefore("new-table", toggle_);
        enableWhen(*toggle_, [this] { return document.isOpen(); });

        QPushButton* open = makeButton(shell.command("open"), tr("Open a file…"), Look::Primary);
        QPushButton* back = makeButton(*toggle_, tr("Back to your work"));
        follow(Aspect::Opened, [this, back] { back->setVisible(document.isOpen()); });
        page_->addButton(open);
        page_->addButton(back);
        page_->addButton(makeButton(shell.command("new-table"), tr("Type a new table"), Look::Link));
        page_->addButton(makeButton(shell.command("paste-table"), tr("Paste cells from a spreadsheet"), Look::Link));
        page_->setFocusProxy(open);
    }

    void showPage(bool isShown) {
        toggle_->setChecked(isShown);
        shell.showStartPage(isShown);
        if (!isShown) return;
        page_->setRecent(recent_.present());
        const bool hasAll =
            std::ranges::all_of(samples_, [](const auto& each) { return QFile::exists(each.original); });
        realRemark_->setText(hasAll ? tr("Public data sets, as the weka package has them.") : adviceWithoutWeka());
        setLook(realRemark_, hasAll ? Look::Muted : Look::Warning);
        page_->setFocus();
    }

    void addRecent() {
        QMenu& menu = addSubmenu(tr("Open &Recent"));
        QAction& clear = shell.addCommand(
            menu, {"clear-recent", tr("&Clear the List"), tr("Forget these names. The files stay")}, [this] {
                recent_.clear();
                page_->setRecent({});
            });
        connect(&menu, &QMenu::aboutToShow, this, [this, &menu, &clear] { listRecent(menu, clear); });
        connect(page_, &StartPage::fileRequested, this, [this](const QString& file) { files_.open(toPath(file)); });
        follow(Aspect::File, [this] {
            const std::filesystem::path file =
                document.file().empty() ? document.project().source.file : document.file();
            if (file != std::exchange(noted_, file) && !isSampleCopy(file)) recent_.add(pathText(file));
        });
    }

    void listRecent(QMenu& menu, QAction& clear) {
        menu.clear();
        const QStringList files = recent_.present();
        for (const QString& file : files) {
            const QString name = tr("%1  —  %2").arg(QFileInfo(file).fileName(), folderLabel(file));
            QAction* item = menu.addAction(
                literalCaption(menu.fontMetrics().elidedText(lineLabel(name.toStdString()), Qt::ElideMiddle, 560)));
            item->setToolTip(literalTooltip(file));
            connect(item, &QAction::triggered, this, [this, file] { files_.open(toPath(file)); });
        }
        menu.addSeparator();
        menu.addAction(&clear);
        clear.setEnabled(!files.empty());
    }

    void addSamples() {
        QMenu& menu = addSubmenu(tr("Open a Sa&mple"));
        std::vector<StartPage::Card> own;
        std::vector<StartPage::Card> real;
        for (const ReadySample& sample : samples_) {
            if (!sample.isBuiltIn() && real.empty()) menu.addSeparator();
            const auto pressed = [this, &sample] { open(sample); };
            shell.addCommand(menu, {"sample-" + sample.name, sample.title, sample.summary}, pressed);
            (sample.isBuiltIn() ? own : real)
                .push_back({sample.title, sample.summary, sample.credit, sample.tips.join("\n\n"), pressed});
        }
        page_->addCards(tr("Samples"), own)->setText(tr("Each makes one point, and opens with a few things to try."));
        realRemark_ = page_->addCards(tr("Real data"), real);

        QAction& tips = shell.addCommand(
            Menu::Help, {"tips", tr("&What to Try"), tr("Show again what to try with this sample"), tr("Shift+F1")},
            [this] { showTips(); });
        enableWhen(tips, [this] { return openedSample() != nullptr; });
    }

    const ReadySample* openedSample() const {
        const std::filesystem::path& file = document.project().source.file;
        const auto found = std::ranges::find(samples_, pathText(file.stem()), &ReadySample::name);
        return isSampleCopy(file) && found != samples_.end() ? &*found : nullptr;
    }

    void open(const ReadySample& sample) {
        if (!QFile::exists(sample.original)) return shell.showError(adviceWithoutWeka());
        files_.unlessWorkIsLost([this, &sample] {
            document.editLane().start(
                tr("Opening %1").arg(sample.title),
                [sample, folder = dataFolder_](const Job& job) { return openSample(sample, folder, job); },
                [this](Project project) {
                    files_.show({std::move(project)}, {});
                    shell.notices().dismiss("notes");  // the tips say what matters of them
                    showTips();
                });
        });
    }

    void showTips() {
        const ReadySample* sample = openedSample();
        if (!sample) return;
        Notice notice{.text = tr("What to try  ·  %1  ·  %2").arg(sample->title, sample->credit)};
        for (const QString& tip : sample->tips) notice.details << tr("%1.  %2").arg(notice.details.size() + 1).arg(tip);
        shell.notices().post("tips", notice);
    }

    // A project that has come from another user or folder has lost the way to its copy of the sample.
    void offerSampleData() {
        const ReadySample* sample = openedSample();
        if (!sample || document.project().hasData()) return;
        const auto lost = std::make_shared<QStringList>();
        const auto work = [sample = *sample, folder = dataFolder_, lost](const Project& project, const Job& job) {
            Renewal renewal = withData(project, copyOfSample(sample, folder), job);
            for (const std::string& sentence : renewal.lost) *lost << toQString(sentence);
            return std::move(renewal.project);
        };
        const auto report = [this, lost] {
            shell.notices().dismiss("data");
            if (!lost->empty()) shell.notices().post("data", {.kind = Notice::Kind::Warning, .details = *lost});
        };
        const QString use = tr("Use the sample");
        const Notice::Button button{
            use, [this, use, work, report] { document.startEdit(tr("Reading the sample"), {use}, work, report); }};
        shell.notices().post("tips", {.text = tr("This project was made from the sample “%1”.").arg(sample->title),
                                      .buttons = {button}});
    }

    ProjectFiles& files_;
    QString dataFolder_;
    RecentFiles recent_;
    std::filesystem::path noted_;  // among the recent ones
    const std::vector<ReadySample> samples_ = readySamples();
    StartPage* page_ = new StartPage;
    QLabel* realRemark_ = nullptr;
    QAction* toggle_ = nullptr;
};

}  // namespace

std::unique_ptr<Feature> makeStarting(Shell& shell, Document& document, ProjectFiles& files,
                                      const QString& dataFolder) {
    return std::make_unique<Starting>(shell, document, files, dataFolder);
}

}  // namespace coppice
