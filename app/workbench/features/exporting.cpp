#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>
#include <QToolBar>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/learn/presets.h"
#include "core/project/conversion.h"
#include "core/project/exporting.h"
#include "core/project/figures.h"
#include "core/project/growth.h"
#include "widgets/common/controls.h"
#include "widgets/panels/export_panel.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The Export tab, and the ways to it.
class Exporting : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Exporting)

public:
    Exporting(Shell& window, Document& shown) : Feature(window, shown) {
        QMenu& menu = shell.menu(Menu::Export);
        shell.menu(Menu::File).addSeparator();
        shell.menu(Menu::File).addMenu(&menu);
        const QList<QAction*> pictures = menu.actions();
        addFormats();
        menu.addSeparator();
        menu.addActions(pictures);
        menu.addSeparator();
        QAction& copy = shell.addCommand(
            menu,
            {"copy-export", tr("&Copy the Export"), tr("Put the whole export on the clipboard"), tr("Ctrl+Shift+C")},
            [this] { copyText(); });
        QAction& save = shell.addCommand(
            menu, {"save-export", tr("&Save the Export…"), tr("Write the export to a file"), tr("Ctrl+Shift+E")},
            [this] { saveAsFile(); });
        QAction& tests =
            shell.addCommand(menu,
                             {"save-test-cases", tr("Save &Test Cases…"),
                              tr("Write cases with the model's answers, to prove the export where it runs")},
                             [this] { saveTestCases(); });
        for (QAction* action : {&copy, &save, &tests}) enableWhen(*action, [this] { return document.model(); });

        QAction& refit = addRefit();
        panel_ = new ExportPanel({copy, save, tests, addConvert(), addGrowPlain(), refit, addRelearn()});
        page_ = new AdvisedPanel(panel_);
        shell.addTab(Area::Main, page_,
                     {"export", tr("&Export"), tr("The model as text for people or programs"), tr("Ctrl+E")});
        shell.giveAllRoom(page_);
        connect(panel_, &ExportPanel::choiceChanged, this, &Exporting::preview);
        followWhileShown(page_, Aspect::Project, [this] { preview(); });
        addToolButton();
    }

private:
    void addFormats() {
        for (int place = 0; place < std::ssize(exportFormats()); ++place) {
            const ExportFormat& format = exportFormats()[place];
            const QString label = declaredText(format.label);
            const ActionInfo info{"export-" + toQString(format.name), label,
                                  tr("Preview, copy or save the model as: %1").arg(label)};
            QAction& action = shell.addCommand(Menu::Export, info, [this, place] {
                panel_->setFormat(place);
                shell.showTab(page_);
            });
            enableWhen(action, [this] { return document.model(); });
        }
    }

    QAction& addConvert() {
        auto* action = new QAction(this);
        action->setToolTip(tr("Add a rule set with a rule for each leaf, and export that. The tree is kept"));
        connect(action, &QAction::triggered, this, [this] {
            document.startEdit(tr("Making rules"), {}, [](const Project& project, const Job& job) {
                return convertToRules(project, job).project;
            });
        });
        enableWhen(*action, [this] { return document.model() && document.model()->hasData(); });
        return *action;
    }

    QAction& addGrowPlain() {
        auto* action = new QAction(this);
        action->setToolTip(tr("Add a tree that any format can hold, by the automatic method. This model is kept"));
        connect(action, &QAction::triggered, this, [this] {
            const Recipe plain{std::string(presets().front().name), presets().front().options};
            document.startEdit(tr("Growing"), {}, [plain](const Project& project, const Job& job) {
                return growNewModel(project, plain, job);
            });
        });
        enableWhen(*action, [this] { return document.project().hasData(); });
        return *action;
    }

    QAction& addRefit() {
        shell.menu(Menu::Model).addSeparator();
        const ActionInfo info{
            "refit", tr("Refit the Counts on &All Cases"),
            tr("Keep the tree's tests and your edits, and take its counts and classes from every case")};
        QAction& action =
            shell.addCommand(Menu::Model, info, [this] { document.startModelEdit(tr("Counting"), refitOnAllCases); });
        enableWhen(action, [this] { return canUseMoreCases() && !document.model()->model.ensemble(); });
        return action;
    }

    QAction& addRelearn() {
        const ActionInfo info{"relearn", tr("&Learn Again from All Cases"),
                              tr("Grow the tree anew from every case. A tree with edits by hand is kept beside it")};
        const auto relearn = [](const Project& project, const Job& job) {
            const Project target = project.model().editedByHand ? duplicateModel(project) : project;
            return target.with(relearnOnAllCases(target.model(), job));
        };
        QAction& action = shell.addCommand(
            Menu::Model, info, [this, relearn] { document.startEdit(tr("Growing"), {.startsTree = true}, relearn); });
        enableWhen(action, [this] { return canUseMoreCases(); });
        return action;
    }

    void addToolButton() {
        auto* gap = new QWidget;
        gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        shell.toolBar().addWidget(gap);
        auto* button = new QPushButton(tr("Export") + "    ");
        describe(*button, tr("Export"), tr("Take the model out as rules, a query or a picture"));
        button->setMenu(&shell.menu(Menu::Export));
        shell.toolBar().addWidget(button);
        follow(Aspect::Model, [this, button] { button->setEnabled(document.model() != nullptr); });
    }

    bool canUseMoreCases() const {
        const NamedModel* named = document.model();
        return named && named->hasData() && named->cases.training < named->cases.total();
    }

    const ExportFormat& format() const { return panel_->format(); }

    std::function<std::string(const Job&)> writer() const {
        return [named = *document.model(), &chosen = format(), options = panel_->options()](const Job& job) {
            return exportText(named, chosen, options, job);
        };
    }

    void preview() {
        previewing_.cancel();
        counting_.cancel();
        page_->setAdvice(adviceWithoutModel());
        if (!document.model()) return;
        panel_->setBasis(toQString(learnedFromText(*document.model())), canUseMoreCases());
        panel_->setMessage(tr("Writing…"));
        previewing_.start(
            {}, writer(), [this](const std::string& text) { panel_->setPreview(text); },
            [this](const std::exception& error) {
                if (dynamic_cast<const NeedsRules*>(&error) != nullptr) return offerConversion(messageOf(error));
                panel_->showRefusal(messageOf(error), false);
            });
    }

    void offerConversion(const QString& reason) {
        const auto offer = [this, reason](const std::string& changes) {
            panel_->showRefusal(tr("%1\n\nA rule set with a rule for each leaf can be written in any format. It sends "
                                   "such a case down the heaviest branch. %2")
                                    .arg(reason, toQString(changes)),
                                true);
        };
        if (!document.model()->hasData()) return offer(tr("Converting needs the data.").toStdString());
        offer({});
        counting_.start(
            {}, [project = document.project()](const Job& job) { return convertToRules(project, job).changeText(); },
            offer);
    }

    void saveTestCases() {
        const auto write = [this, project = document.project(), &chosen = format()](const std::filesystem::path& file) {
            document.jobs().write(
                tr("Exporting"),
                [project, &chosen, file](const Job& job) {
                    saveText(project, testCasesText(project.model(), chosen, file, job), file);
                },
                [this, file] { Q_EMIT shell.announced(tr("Exported %1").arg(pathText(file.filename()))); });
        };
        askFileToSave(shell, tr("Save Test Cases"), tr("CSV or JSON (*.csv *.json)"),
                      mainFileOf(document).replace_extension("tests.csv"), write);
    }

    void copyText() {
        const auto work = [write = writer()](const Job& job) { return toQString(write(job)); };
        copying_.start(tr("Exporting"), work, [this](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            Q_EMIT shell.announced(tr("Copied to the clipboard"));
        });
    }

    void saveAsFile() {
        shell.showTab(page_);
        saveExport(shell, document, declaredText(format().label), format().ending, writer());
    }

    ExportPanel* panel_ = nullptr;
    AdvisedPanel* page_ = nullptr;
    JobLane previewing_{document.jobs()};
    JobLane counting_{document.jobs()};
    JobLane copying_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeExporting(Shell& shell, Document& document) {
    return std::make_unique<Exporting>(shell, document);
}

}  // namespace coppice
