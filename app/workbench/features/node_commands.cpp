#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <algorithm>

#include <QInputDialog>
#include "app/workbench/features/node_parts.h"
#include "core/model/answer_wording.h"
#include "core/project/carry_over.h"
#include "core/project/edits.h"
#include "core/project/growth.h"
#include "core/project/obstacle.h"
#include "core/read/typed.h"
#include "widgets/common/controls.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// What can be done at the selected node: the Node menu, and the buttons of the Node tab.
class NodeCommands : public Feature {
    Q_DECLARE_TR_FUNCTIONS(NodeCommands)

public:
    NodeCommands(Shell& window, Document& shown, QGridLayout& buttons, const Callback& writeNote)
        : Feature(window, shown), buttons_(buttons) {
        addGrowth({"split-once", tr("&Split Once"), tr("Give this node its best split"), tr("Ctrl+T")},
                  tr("Split once"), NodeEdit::SplitOnce, splitOnce);
        addGrowth(
            {"grow-below", tr("&Grow Below"),
             tr("Let the method grow all below this node. Locked nodes, and splits and classes chosen by hand, stay"),
             tr("Ctrl+B")},
            tr("Grow below"), NodeEdit::GrowBelow, growBelow);
        addEdit({"prune", tr("&Prune"), tr("Make this node a leaf. Restore brings its branches back"), tr("Ctrl+P")},
                tr("Prune"), NodeEdit::Prune, prune);
        addEdit({"restore", tr("&Restore"), tr("Bring back the branches that were pruned here"), tr("Ctrl+R")},
                tr("Restore"), NodeEdit::Restore, restore);
        addGrowth({"raise", tr("R&aise the Branch"), tr("Put this node's split and branches in place of its parent's"),
                   tr("Ctrl+Shift+R")},
                  tr("Raise"), NodeEdit::Raise, raiseBranch);
        shell.menu(Menu::Node).addSeparator();
        QAction& classes =
            addChoices({"set-class", tr("Set the &Class"), tr("Choose the class or number that this leaf gives")},
                       NodeEdit::SetClass, &NodeCommands::listClasses);
        QPushButton* answer = addButton(classes, new QPushButton);
        answer->setMenu(classes.menu());
        follow(Aspect::Model, [this, &classes, answer] {
            classes.setText(predictsNumber() ? tr("Set the N&umber") : tr("Set the &Class"));
            answer->setText(predictsNumber() ? tr("Number") : tr("Class"));
        });
        addChoices({"bar", tr("&Bar an Attribute"), tr("Keep an attribute from being tested here or below")},
                   NodeEdit::Bar, &NodeCommands::listBars);
        addLock();
        QAction& note = shell.addCommand(
            Menu::Node, {"note", tr("Write a &Note"), tr("Say why this node is as it is"), tr("Ctrl+M")}, writeNote);
        enableWhen(note, [this] { return document.model(); });
        addButton(note, makeButton(note, tr("Note")));

        shell.menu(Menu::Tree).addMenu(tr("&Selected Node"))->addActions(shell.menu(Menu::Node).actions());
        shell.menu(Menu::Tree).addSeparator();
        connect(&document.history(), &QUndoStack::indexChanged, this, [this] { shell.notices().dismiss("replaced"); });
    }

protected:
    // A click on a button that is off says why.
    bool eventFilter(QObject* watched, QEvent* event) override {
        const auto* button = static_cast<QWidget*>(watched);
        if (event->type() == QEvent::MouseButtonPress && !button->isEnabled())
            Q_EMIT shell.announced(button->accessibleDescription());
        return false;
    }

private:
    using Lister = void (NodeCommands::*)(QMenu&);

    const Marks& marks() const { return document.model()->model.marks(document.selection()); }

    bool predictsNumber() const { return document.model() && document.model()->model.predictsNumber(); }

    QString obstacle(NodeEdit edit) const {
        const NamedModel* named = document.model();
        return named ? toQString(obstacleTo(edit, *named, document.selectedPlace())) : tr("There is no tree yet.");
    }

    // An action that cannot be done is off, and both its tooltip and its keys give the reason.
    void guard(QAction& action, NodeEdit edit) {
        auto* refused = new QShortcut(action.shortcut(), &shell);
        connect(refused, &QShortcut::activated, this, [this, edit] { Q_EMIT shell.announced(obstacle(edit)); });
        follow(Aspect::Model | Aspect::Selection, [this, &action, edit, refused, help = action.toolTip()] {
            const QString reason = obstacle(edit);
            action.setWhatsThis(reason);
            action.setToolTip(reason.isEmpty() ? help : literalTooltip(reason));
            action.setEnabled(reason.isEmpty());
            refused->setEnabled(!reason.isEmpty());
        });
    }

    QPushButton* addButton(QAction& action, QPushButton* button) {
        constexpr int kAcross = 4;
        button->setStyleSheet("QPushButton { padding: 4px 3px }");
        button->installEventFilter(this);
        const auto refresh = [&action, button] {
            button->setEnabled(action.isEnabled());
            button->setToolTip(action.toolTip());
            button->setAccessibleDescription(action.whatsThis());
        };
        connect(&action, &QAction::changed, button, refresh);
        refresh();
        buttons_.addWidget(button, buttons_.count() / kAcross, buttons_.count() % kAcross);
        return button;
    }

    void addAction(const ActionInfo& info, const QString& caption, NodeEdit edit, const Callback& act) {
        QAction& action = shell.addCommand(Menu::Node, info, act);
        guard(action, edit);
        addButton(action, makeButton(action, caption));
    }

    void addEdit(const ActionInfo& info, const QString& caption, NodeEdit edit,
                 NamedModel (*change)(NamedModel, NodeId)) {
        addAction(info, caption, edit, [this, change] {
            document.editModel([&](const NamedModel& named) { return change(named, document.selection()); });
        });
    }

    void addGrowth(const ActionInfo& info, const QString& caption, NodeEdit edit,
                   NamedModel (*change)(NamedModel, NodeId, const Job&)) {
        addAction(info, caption, edit, [this, caption, change] { startNodeEdit(shell, document, caption, change); });
    }

    QAction& addChoices(const ActionInfo& info, NodeEdit edit, Lister list) {
        QMenu* menu = shell.menu(Menu::Node).addMenu(info.text);
        menu->setStyleSheet("QMenu { menu-scrollable: 1 }");
        QAction& action = *menu->menuAction();
        action.setObjectName(info.name);
        action.setToolTip(literalTooltip(info.help));
        guard(action, edit);
        connect(menu, &QMenu::aboutToShow, this, [this, menu, list] {
            menu->clear();
            if (document.model()) (this->*list)(*menu);
        });
        return action;
    }

    void addChoice(QMenu& menu, const QString& text, bool isChosen, const Callback& act) {
        QAction* choice = menu.addAction(literalCaption(text), this, act);
        choice->setCheckable(true);
        choice->setChecked(isChosen);
    }

    void askForNumber() {
        auto* dialog = new QInputDialog(&shell);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Set the Number"));
        dialog->setLabelText(tr("The number that this leaf gives:"));
        dialog->setTextValue(toQString(answerText(document.model()->model, document.selectedPlace())));
        connect(dialog, &QInputDialog::textValueSelected, this, [this, id = document.selection()](const QString& text) {
            document.editModel([&](const NamedModel& named) {
                const Schema& schema = named.model.schema();
                return setNumber(named, id, typedValue(schema[schema.target()], text.trimmed().toStdString()));
            });
        });
        dialog->open();
    }

    void listNumbers(QMenu& menu) {
        addChoice(menu, tr("The Mean of Its Cases"), !marks().number, [this] {
            document.editModel([this](const NamedModel& named) { return setNumber(named, document.selection(), {}); });
        });
        addChoice(menu, tr("Another Number…"), marks().number.has_value(), [this] { askForNumber(); });
    }

    void listClasses(QMenu& menu) {
        if (predictsNumber()) return listNumbers(menu);
        const auto add = [&](const QString& text, std::optional<Code> label) {
            addChoice(menu, text, marks().label == label, [this, label] {
                document.editModel(
                    [&](const NamedModel& named) { return setClass(named, document.selection(), label); });
            });
        };
        add(tr("As Its Cases Say"), std::nullopt);
        menu.addSeparator();
        const auto& classes = document.model()->model.schema().classes();
        for (Code code = 0; code < std::ssize(classes); ++code) add(toQString(classes[code]), code);
    }

    // Of very many attributes, only those tested or barred are listed. The candidate splits have them all.
    void listBars(QMenu& menu) {
        constexpr std::size_t kMostListed = 100;
        const Model& model = document.model()->model;
        const auto inputs = model.schema().inputs();
        const auto used = model.attributesUsed();
        const auto barred = barredAt(model, *model.grown().placeOf(document.selection()));
        for (const int input : inputs) {
            const bool isBarred = std::ranges::binary_search(barred, input);
            if (inputs.size() <= kMostListed || isBarred || std::ranges::binary_search(used, input))
                addChoice(menu, toQString(model.schema()[input].name), isBarred,
                          [this, input] { startTogglingBar(shell, document, input); });
        }
    }

    void addLock() {
        const ActionInfo info{"lock", tr("&Lock"),
                              tr("Keep this node, and the path to it, through growing and pruning"), tr("Ctrl+L")};
        QAction& lock = shell.addCommand(Menu::Node, info, [this] {
            document.editModel(
                [this](const NamedModel& named) { return setLocked(named, document.selection(), !marks().locked); });
        });
        QPushButton* button = addButton(lock, makeButton(lock, {}));
        follow(Aspect::Model | Aspect::Selection, [this, &lock, button] {
            const bool isLocked = document.model() && marks().locked;
            lock.setEnabled(document.model());
            lock.setText(isLocked ? tr("Un&lock") : tr("&Lock"));
            button->setText(isLocked ? tr("Unlock") : tr("Lock"));
        });
    }

    QGridLayout& buttons_;
};

}  // namespace

void startNodeEdit(Shell& shell, Document& document, const QString& title, const NodeChange& change) {
    const auto replaced = std::make_shared<QStringList>();
    const auto work = [change, replaced, id = document.selection()](const Project& old, const Job& job) {
        NamedModel named = change(old.model(), id, job);
        *replaced = toQStrings(decisionsReplaced(old.model().model, named.model, id));
        return old.with(std::move(named));
    };
    document.startEdit(title, {}, work, [&shell, &document, replaced] {
        Q_EMIT shell.announced(document.history().undoText());
        if (replaced->empty()) return;
        shell.notices().post("replaced",
                             {.text = NodeCommands::tr("This edit replaced decisions that you had made:"),
                              .buttons = {{NodeCommands::tr("Undo it"), [&document] { document.history().undo(); }}},
                              .details = *replaced});
    });
}

void startTogglingBar(Shell& shell, Document& document, int attribute) {
    startNodeEdit(shell, document, NodeCommands::tr("Barring"),
                  [attribute](const NamedModel& named, NodeId id, const Job& job) {
                      return toggleBar(named, id, attribute, job);
                  });
}

std::unique_ptr<Feature> makeNodeCommands(Shell& shell, Document& document, QGridLayout& buttons,
                                          const std::function<void()>& writeNote) {
    return std::make_unique<NodeCommands>(shell, document, buttons, writeNote);
}

}  // namespace coppice
