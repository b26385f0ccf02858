#include "app/workbench/features/growing.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QToolBar>

#include <QStandardItemModel>
#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "core/learn/number_options.h"
#include "core/learn/presets.h"
#include "core/project/carry_over.h"
#include "widgets/common/controls.h"
#include "widgets/panels/settings_form.h"
#include "widgets/style/declared.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The choice of method, its settings, and Grow.
class Growing : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Growing)

public:
    Growing(Shell& window, Document& shown) : Feature(window, shown) {
        QAction& grow = shell.addCommand(
            Menu::Model,
            {"grow", tr("&Grow"),
             tr("Grow the tree again with the present settings. Locked nodes, bars and notes stay"), tr("Ctrl+G")},
            [this] { startGrowing(shell, document); });
        QAction& growNew = shell.addCommand(
            Menu::Model,
            {"grow-new", tr("Grow as a &New Model"), tr("Grow another tree, and keep this one"), tr("Ctrl+Shift+G")},
            [this] { growNewTree(); });
        QAction& empty = shell.addCommand(
            Menu::Model,
            {"empty-model", tr("Start from an &Empty Root"), tr("Add a model to build by hand, split by split"),
             tr("Ctrl+N")},
            [this] {
                document.edit({}, [this](const Project& project) { return addEmptyModel(project, document.recipe()); });
                shell.raiseTab(shell.findChild<QWidget*>("node"));
            });
        for (QAction* action : {&grow, &growNew, &empty})
            enableWhen(*action, [this] { return document.project().hasData(); });

        addPresets();
        shell.toolBar().addWidget(makeButton(grow, tr("Grow"), Look::Primary));
        shell.toolBar().addSeparator();
        addSettings();
        follow(Aspect::Recipe | Aspect::Project, [this] { refresh(); });
        follow(Aspect::NewTree, [this] { shell.notices().dismiss("kept"); });
    }

private:
    void addPresets() {
        describe(*presets_, tr("Method"), tr("The method that grows the tree. The Settings tab has its details."));
        for (const Preset& preset : presets()) {
            presets_->addItem(declaredText(preset.label), toQString(preset.name));
        }
        connect(presets_, &QComboBox::activated, this, [this](int choice) {
            document.setRecipe({std::string(presets()[choice].name), presets()[choice].options});
        });
        shell.toolBar().addWidget(makeLabel(tr(" with"), Look::Muted));
        shell.toolBar().addWidget(presets_);
        shell.addCommand(Menu::Model, {"choose-method", tr("Choose the &Method"), presets_->accessibleDescription()},
                         [this] { presets_->showPopup(); });
        enableWhen(shell.command("choose-method"), [this] { return document.project().hasData(); });
    }

    void addSettings() {
        shell.addTab(Area::Side, settings_,
                     {"settings", tr("&Settings"), tr("How the next tree is grown"), tr("Ctrl+,")});
        connect(settings_, &SettingsForm::optionsRequested, this,
                [this](const Options& options) { document.setRecipe({document.recipe().preset, options}); });
        connect(settings_, &SettingsForm::validationShareRequested, this, [this](double share) {
            setShare(&SetAside::validationShare, share, tr("Set aside %1 for validation"));
        });
        connect(settings_, &SettingsForm::testShareRequested, this,
                [this](double share) { setShare(&SetAside::testShare, share, tr("Hide %1 for a final test")); });
    }

    void setShare(double SetAside::* which, double share, const QString& text) {
        document.edit({.text = text.arg(percentLabel(share)), .run = text}, [&](const Project& project) {
            SetAside setAside = project.setAside;
            setAside.*which = share;
            return withSetAside(project, setAside);
        });
        refresh();
    }

    void refresh() {
        const Recipe& recipe = document.recipe();
        const bool forNumbers = document.project().schema().predictsNumber();
        for (int choice = 0; choice < presets_->count(); ++choice) {
            const Preset& preset = presets()[choice];
            const std::string obstacle = forNumbers ? obstacleForNumbers(preset.options) : "";
            QStandardItem& item = *static_cast<QStandardItemModel*>(presets_->model())->item(choice);
            item.setEnabled(obstacle.empty());
            item.setToolTip(literalTooltip(obstacle.empty() ? declaredText(preset.help) : toQString(obstacle)));
            const bool isAdjusted = preset.name == recipe.preset && preset.options != recipe.options;
            presets_->setItemText(choice, (isAdjusted ? tr("%1, adjusted") : "%1").arg(declaredText(preset.label)));
        }
        presets_->setCurrentIndex(presets_->findData(toQString(recipe.preset)));
        presets_->setEnabled(document.project().hasData());
        const SetAside& setAside = document.project().setAside;
        settings_->setForNumbers(forNumbers);
        settings_->setValues(recipe.options, setAside.validationShare, setAside.testShare);
    }

    void growNewTree() {
        document.startEdit(tr("Growing"), {}, [recipe = document.recipe()](const Project& project, const Job& job) {
            return growNewModel(project, recipe, job);
        });
    }

    QComboBox* presets_ = makeComboBox(13);
    SettingsForm* settings_ = new SettingsForm;
};

// If growing replaces decisions made by hand, they are listed, and the tree as it was stays as another model.
Project growKeepingWork(const Project& old, const Recipe& recipe, std::vector<std::string>& replaced, const Job& job) {
    Project project = grow(old, recipe, job);
    if (project.models.size() != old.models.size()) return project;
    replaced = decisionsReplaced(old.model().model, project.model().model);
    if (old.model().model.rules() && old.model().editedByHand && old.model().model != project.model().model)
        replaced.push_back(Growing::tr("The rules as you had made them.").toStdString());
    if (replaced.empty()) return project;
    NamedModel earlier = old.model();
    earlier.name = Growing::tr("%1, before regrowing").arg(toQString(earlier.name)).toStdString();
    project = addModel(std::move(project), std::move(earlier));
    project.current = old.current;
    return project;
}

void sayWhatWasReplaced(Shell& shell, const Project& project, const std::vector<std::string>& replaced) {
    Notice notice{.text =
                      Growing::tr("Growing keeps locked nodes, bars and notes. These decisions were replaced, so the "
                                  "model as it was is kept as “%1”:")
                          .arg(toQString(project.models.back().name))};
    notice.details = toQStrings(replaced);
    shell.notices().post("kept", notice);
}

}  // namespace

void startGrowing(Shell& shell, Document& document, bool completesLastStep) {
    if (document.project().schema().predictsNumber() && !obstacleForNumbers(document.recipe().options).empty()) {
        document.setRecipe({});
        Q_EMIT shell.announced(Growing::tr("The chosen method needs classes, so the automatic one is used"));
    }
    const auto replaced = std::make_shared<std::vector<std::string>>();
    const auto work = [replaced, recipe = document.recipe()](const Project& project, const Job& job) {
        return growKeepingWork(project, recipe, *replaced, job);
    };
    document.startEdit(Growing::tr("Growing"), {.startsTree = true, .completesLast = completesLastStep}, work,
                       [&shell, &document, replaced] {
                           if (!replaced->empty()) sayWhatWasReplaced(shell, document.project(), *replaced);
                       });
}

std::unique_ptr<Feature> makeGrowing(Shell& shell, Document& document) {
    return std::make_unique<Growing>(shell, document);
}

}  // namespace coppice
