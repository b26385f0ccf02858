#include "app/workbench/features/rule_editing.h"

#include <QMenu>
#include <QPushButton>

#include "core/project/conversion.h"
#include "core/project/rule_edits.h"
#include "widgets/common/controls.h"
#include "widgets/panels/rule_list.h"
#include "widgets/rules/rule_browser.h"
#include "widgets/rules/rule_editor.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

QString jobTitle() {
    return RuleEditing::tr("Editing the rules");
}

}  // namespace

RuleEditing::RuleEditing(Shell& window, Document& shown, RuleBrowser& browser, RuleEditor& editor, QMenu& menu)
    : Feature(window, shown), browser_(browser), editor_(editor) {
    addConversions(menu);
    addCommands(menu);
    connectEditor();
    connect(&browser, &RuleBrowser::viewChanged, this, &RuleEditing::enableCommands);
    follow(Aspect::Model, [this] {
        // After an undo, the selected place may hold another rule than the editor shows.
        if (pending_.empty() || document.history().canRedo()) editorIsCurrent_ = placesHold_ = false;
        pending_.clear();
        select(selected_);
    });
}

void RuleEditing::addConversions(QMenu& menu) {
    const auto add = [&](const ActionInfo& info, const QString& caption, bool simplifies) {
        QAction& action = shell.addCommand(menu, info, [this, simplifies] {
            const auto said = std::make_shared<std::string>();
            const auto work = [said, simplifies](const Project& project, const Job& job) {
                Conversion made = simplifies ? convertToSimplifiedRules(project, job) : convertToRules(project, job);
                *said = made.changeText();
                return std::move(made.project);
            };
            document.startEdit(tr("Making rules"), {}, work, [this, said] {
                shell.command("show-rules").trigger();
                Q_EMIT shell.announced(tr("The rules are a new model. %1").arg(toQString(*said)));
            });
        });
        QPushButton* button = makeButton(action, caption, Look::Primary);
        button->setObjectName(info.name);
        browser_.addButton(button);
    };
    add({"convert-to-rules", tr("Make a Rule Set of the &Leaves"),
         tr("Add a model with one rule for each leaf, which you can edit. The tree stays")},
        tr("Edit as a rule set"), false);
    add({"simplify-rules", tr("Make a &Simplified Rule Set"),
         tr("Add a model with a few short rules from this tree, which you can edit. The tree stays")},
        tr("Keep as a model"), true);
    menu.addSeparator();
}

void RuleEditing::addCommands(QMenu& menu) {
    const auto offer = [&](const ActionInfo& info, const QString& caption, const Callback& act) {
        QAction& action = shell.addCommand(menu, info, [this, act] {
            shell.command("show-rules").trigger();
            act();
        });
        browser_.list().addAction(&action);
        if (caption.isEmpty()) return;
        QPushButton* button = makeButton(action, caption);
        button->setObjectName(info.name);
        browser_.addButton(button);
    };
    offer({"new-rule", tr("&New Rule"), tr("Write a rule. It starts last, with the cases left to the default")},
          tr("New rule"), [this] { add(false); });
    offer({"copy-rule", tr("D&uplicate the Rule"), tr("Put a copy of the selected rule after it")}, {},
          [this] { add(true); });
    offer(
        {"rule-up", tr("Move the Rule &Earlier"), tr("Try the selected rule before the one ahead of it"), tr("Alt+Up")},
        tr("Earlier"), [this] { move(-1); });
    offer(
        {"rule-down", tr("Move the Rule La&ter"), tr("Try the selected rule after the one behind it"), tr("Alt+Down")},
        tr("Later"), [this] { move(1); });
    offer({"rule-first", tr("Move the Rule to the &Front"), tr("Try the selected rule before all others")}, {},
          [this] { move(-*selected_); });
    offer({"delete-rule", tr("&Delete the Rule"), tr("Remove the selected rule")}, tr("Delete"), [this] {
        start([](const NamedModel& named, int place, const Job& job) { return removeRule(named, place, job); });
        editorIsCurrent_ = placesHold_ = false;
        --ruleCount_;
        enableCommands();
    });
    browser_.list().setContextMenuPolicy(Qt::ActionsContextMenu);
}

void RuleEditing::connectEditor() {
    connect(&editor_, &RuleEditor::conditionRequested, this, [this](const Condition& condition) {
        startFromEditor([condition](const NamedModel& named, int place, const Job& job) {
            return setCondition(named, place, condition, job);
        });
    });
    connect(&editor_, &RuleEditor::dropRequested, this, [this](int attribute) {
        startFromEditor([attribute](const NamedModel& named, int place, const Job& job) {
            return dropCondition(named, place, attribute, job);
        });
    });
    connect(&editor_, &RuleEditor::classRequested, this, [this](Code label) {
        startFromEditor([label](const NamedModel& named, int place, const Job& job) {
            return setRuleClass(named, place, label, job);
        });
    });
    connect(&editor_, &RuleEditor::enablingRequested, this, [this](bool isEnabled) {
        startFromEditor([isEnabled](const NamedModel& named, int place, const Job& job) {
            return setRuleEnabled(named, place, isEnabled, job);
        });
    });
    const auto follower = [this](NamedModel (*set)(NamedModel, int, std::string), const char* run) {
        return [this, set, run](const QString& typed) {
            startFromEditor([set, words = typed.toStdString()](const NamedModel& named, int place,
                                                               const Job&) { return set(named, place, words); },
                            QString("%1 %2").arg(run).arg(selected_.value_or(-1)));
        };
    };
    connect(&editor_, &RuleEditor::nameRequested, this, follower(setRuleName, "rule name"));
    connect(&editor_, &RuleEditor::noteRequested, this, follower(setRuleNote, "rule note"));
}

void RuleEditing::select(std::optional<int> place) {
    selected_ = place;
    const RuleSet* rules = document.model() ? document.model()->model.rules() : nullptr;
    if (!isBusy()) ruleCount_ = rules ? rules->defaultPlace() : 0;
    enableCommands();
}

bool RuleEditing::isBusy() const {
    return document.editLane().running() == jobTitle();
}

void RuleEditing::selectLater(int place) {
    if (!placesHold_) return;
    editorIsCurrent_ = false;
    select(place);
}

void RuleEditing::refreshed() {
    editorIsCurrent_ = placesHold_ = true;
    if (std::exchange(startsWriting_, false)) editor_.startWriting();
}

void RuleEditing::enableCommands() {
    const NamedModel* named = document.model();
    const bool canEdit = named && named->hasData() && !named->model.predictsNumber();
    const bool isTree = named && named->model.treePredicts();
    const bool showsOwn = named && named->model.rules() && browser_.view() != RuleBrowser::View::Leaves;
    const bool showsTrial = browser_.view() == RuleBrowser::View::List;
    const int place = selected_.value_or(ruleCount_);
    const auto set = [&](const char* name, bool isOffered, bool isPossible) {
        shell.command(name).setEnabled(canEdit && isPossible);
        if (auto* button = browser_.findChild<QPushButton*>(name)) button->setVisible(isOffered);
    };
    set("convert-to-rules", isTree && !showsTrial, isTree);
    set("simplify-rules", isTree && showsTrial, isTree);
    set("new-rule", showsOwn, showsOwn);
    for (const char* name : {"copy-rule", "delete-rule"}) set(name, showsOwn, showsOwn && place < ruleCount_);
    for (const char* name : {"rule-up", "rule-first"}) set(name, showsOwn, showsOwn && place > 0 && place < ruleCount_);
    set("rule-down", showsOwn, showsOwn && place + 1 < ruleCount_);
}

// A newer edit stops the job of the last, so it makes that one again before its own.
void RuleEditing::start(const Change& change, const QString& run) {
    if (!isBusy()) pending_.clear();
    pending_.emplace_back(
        [change, place = *selected_](const NamedModel& named, const Job& job) { return change(named, place, job); });
    document.startEdit(jobTitle(), {.run = run, .carriesOn = true},
                       [edits = pending_](const Project& project, const Job& job) {
                           NamedModel named = project.model();
                           for (const auto& edit : edits) named = edit(named, job);
                           return project.with(std::move(named));
                       });
}

void RuleEditing::startFromEditor(const Change& change, const QString& run) {
    if (editorIsCurrent_ && selected_) start(change, run);
}

void RuleEditing::add(bool isCopy) {
    browser_.clearFilters();
    selected_ = isCopy ? *selected_ + 1 : ruleCount_;
    start([isCopy](const NamedModel& named, int place, const Job& job) {
        const RuleSet& rules = *named.model.rules();
        return addRule(named, place, isCopy ? rules.rules.at(place - 1) : Rule{.label = rules.defaultLabel}, job);
    });
    editorIsCurrent_ = placesHold_ = false;
    startsWriting_ = true;
    ++ruleCount_;
    enableCommands();
}

void RuleEditing::move(int steps) {
    start([steps](const NamedModel& named, int place, const Job& job) {
        return moveRule(named, place, place + steps, job);
    });
    placesHold_ = false;
    select(*selected_ + steps);
}

}  // namespace coppice
