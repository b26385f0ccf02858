#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolBar>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/growing.h"
#include "core/learn/discretise.h"
#include "widgets/common/controls.h"
#include "widgets/data/attribute_editor.h"
#include "widgets/data/attribute_list.h"
#include "widgets/data/order_list.h"
#include "widgets/data/range_editor.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kHistogramBars = 10;

// The attribute list, the choice of what to predict, and the editor of one attribute.
class Attributes : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Attributes)

public:
    Attributes(Shell& window, Document& shown) : Feature(window, shown) {
        shell.addSection(list_, {"attributes", tr("&Attributes"), tr("The columns of the data"), tr("Ctrl+Shift+A")},
                         3);
        addTargetChoice();
        addColumnMenu();
        follow(Aspect::Data | Aspect::NewTree, [this] { refresh(); });
        addEditor();
        connect(&document.jobs(), &Jobs::activityChanged, this, [this] {
            if (document.editLane().running() != busyTitle()) abandonChanges();
        });
    }

private:
    static QString busyTitle() { return tr("Changing columns"); }

    void addTargetChoice() {
        describe(*target_, tr("Column to predict"), tr("The column whose classes or numbers the tree predicts"));
        connect(target_, &QComboBox::activated, this, [this](int attribute) { setRole(attribute, Role::Target); });
        shell.toolBar().addWidget(makeLabel(tr("Predict"), Look::Muted));
        shell.toolBar().addWidget(target_);
        QAction& choose = shell.addCommand(
            Menu::Data, {"choose-target", tr("Choose What to &Predict"), target_->accessibleDescription()},
            [this] { target_->showPopup(); });
        enableWhen(choose, [this] { return document.project().hasData(); });
    }

    void addColumnMenu() {
        menu_ = shell.menu(Menu::Data).addMenu(tr("Selected &Attribute"));
        const std::initializer_list<std::pair<Role, QString>> roles = {
            {Role::Input, tr("The tree may test this column")},
            {Role::Target, tr("The tree predicts this column")},
            {Role::Weight, tr("This column says how much each case counts")},
            {Role::Identifier, tr("This column names the cases, and is never tested")},
            {Role::Ignored, tr("The tree does not use this column")}};
        for (const auto& [role, help] : roles) {
            roles_[role] = &shell.addCommand(*menu_, {"role-" + toQString(nameOf(role)), roleLabel(role), help},
                                             [this, chosen = role] { setRole(list_->currentRow(), chosen); });
        }
        menu_->addSeparator();
        for (const AttributeType type : kTypesOffered) {
            const QString help = tr("Read this column as %1").arg(typeLabel(type).toLower());
            types_[type] = &shell.addCommand(*menu_, {"type-" + toQString(nameOf(type)), typeLabel(type), help},
                                             [this, type] { setType(list_->currentRow(), type); });
        }
        for (QAction* action : menu_->actions()) action->setCheckable(true);
        menu_->addSeparator();
        shell.addCommand(
            *menu_, {"edit-attribute", tr("&Order, Ranges or Separator"), tr("Show this column in the Attribute tab")},
            [this] { shell.showTab(panel_); });
        connect(menu_, &QMenu::aboutToShow, this, &Attributes::tickCurrent);
        connect(list_, &AttributeList::menuRequested, this, [this](const QPoint& at) { menu_->popup(at); });
    }

    void addEditor() {
        shell.addTab(Area::Side, panel_,
                     {"attribute", tr("Attri&bute"), tr("The selected column's type, role, order and ranges")});
        panel_->setFocusProxy(editor_);
        connect(editor_, &AttributeEditor::roleChosen, this, [this](Role role) { setRole(edited_, role); });
        connect(editor_, &AttributeEditor::typeChosen, this, [this](AttributeType type) { setType(edited_, type); });
        connect(editor_, &AttributeEditor::separatorChosen, this, [this](char separator) {
            changeChoice(edited_, tr("Change the separator of %1"), [&](ColumnChoice& choice) {
                choice.type = AttributeType::Set;
                choice.separator = separator;
            });
        });
        connect(editor_, &AttributeEditor::costChosen, this, [this](double cost) {
            changeChoice(edited_, tr("Set the cost of measuring %1"),
                         [cost](ColumnChoice& choice) { choice.cost = cost; });
        });
        connect(editor_, &AttributeEditor::partialChosen, this, [this](bool isPartial) {
            changeChoice(edited_, isPartial ? tr("Read partial values in %1") : tr("Read only whole values in %1"),
                         [isPartial](ColumnChoice& choice) {
                             choice.isPartial = isPartial;
                             if (choice.type == AttributeType::Set) choice.type = AttributeType::Nominal;
                         });
        });
        connect(editor_, &AttributeEditor::applied, this, &Attributes::applyDraft);
        connect(&editor_->ranges(), &RangeEditor::byClassRequested, this, [this] { findBreaks(Discretising::Mdl, 0); });
        connect(&editor_->ranges(), &RangeEditor::equalSharesRequested, this,
                [this](int ranges) { findBreaks(Discretising::Quantiles, ranges); });
        connect(list_, &AttributeList::currentRowChanged, this, [this] {
            if (panel_->isVisible()) refreshEditor();
        });
        panel_->installEventFilter(this);
        followWhileShown(panel_, Aspect::Project, [this] { refreshEditor(); });
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show) refreshEditor();
        return false;
    }

    // What is being edited is kept for as long as the column and its training cases stay the same.
    void refreshEditor() {
        const Project& project = document.project();
        const int place = list_->currentRow();
        const bool isThere = project.hasData() && place >= 0 && place < project.schema().size();
        panel_->setAdvice(isThere             ? QString()
                          : project.hasData() ? tr("Select a column in the list of attributes.")
                                              : adviceWithoutData());
        if (isThere && place == edited_ && project.reading == editedIn_.lock() && project.setAside == setAside_) return;
        edited_ = isThere ? place : -1;
        editedIn_ = project.reading;
        setAside_ = project.setAside;
        editor_->setEnabled(false);
        studying_.cancel();
        if (!isThere) return;
        const auto show = [this, place, schema = project.table().sharedSchema()](std::optional<Distribution> found) {
            editor_->start(schema, place, std::move(found));
            editor_->setEnabled(true);
        };
        studying_.start(
            {},
            [table = project.table(), setAside = setAside_, place](const Job& /*job*/) {
                const auto sample = drawSample(table, setAside);
                return distributionOf(sample->table, sample->training, place);
            },
            show, [show](const std::exception& /*noClasses*/) { show({}); });
    }

    void findBreaks(Discretising method, int ranges) {
        const auto work = [table = document.project().table(), setAside = setAside_, place = edited_, method,
                           ranges](const Job& /*job*/) {
            const auto sample = drawSample(table, setAside);
            return learnedRanges(sample->table, sample->training, place, method, ranges).breaks;
        };
        studying_.start(tr("Finding break points"), work, [this](std::vector<double> breaks) {
            if (breaks.empty()) return editor_->say(tr("The training cases give no ground for a break point."));
            editor_->ranges().setBreaks(std::move(breaks));
        });
    }

    void applyDraft() {
        if (document.project().schema()[edited_].isNumber()) {
            return changeChoice(edited_, tr("Set the ranges of %1"),
                                [this](ColumnChoice& choice) { choice.ranges = editor_->ranges().ranges(); });
        }
        changeChoice(edited_, tr("Order the values of %1"), [this](ColumnChoice& choice) {
            choice.type = AttributeType::Ordered;
            choice.order = editor_->values().order();
        });
    }

    void tickCurrent() {
        const bool canChange = document.project().hasData() && list_->currentRow() >= 0;
        for (QAction* action : menu_->actions()) action->setEnabled(canChange);
        if (list_->currentRow() < 0) return;
        const Attribute& attribute = document.project().schema()[list_->currentRow()];
        for (const auto& [role, action] : roles_) action->setChecked(role == attribute.role);
        for (const auto& [type, action] : types_) action->setChecked(type == attribute.type);
    }

    void refresh() {
        const Project& project = document.project();
        std::shared_ptr<const Schema> schema;
        if (project.hasModel()) schema = project.model().model.sharedSchema();
        if (project.hasData()) schema = project.table().sharedSchema();
        target_->setEnabled(project.hasData());
        if (schema == schema_ && project.reading == reading_.lock()) return;
        schema_ = schema;
        reading_ = project.reading;

        target_->clear();
        for (const Attribute& attribute : project.schema().attributes) target_->addItem(lineLabel(attribute.name));
        showTarget();
        list_->setAttributes(schema);
        profiling_.cancel();
        if (!project.hasData()) return;
        profiling_.start(
            {}, [table = project.table()](const Job& job) { return profiles(table, kHistogramBars, job); },
            [this](std::vector<Profile> made) { list_->setAttributes(schema_, std::move(made)); });
    }

    void showTarget() { target_->setCurrentIndex(document.project().schema().withRole(Role::Target).value_or(-1)); }

    void refuse(const QString& reason) {
        showTarget();
        editor_->showChoices();
        shell.showError(reason);
    }

    void abandonChanges() {
        if (!std::exchange(wanted_, std::nullopt)) return;
        showTarget();
        editor_->showChoices();
    }

    void setRole(int place, Role role) {
        const Attribute& attribute = document.project().schema()[place];
        if (attribute.role == role && !wanted_) return;
        const QString name = lineLabel(attribute.name);
        if (attribute.role == Role::Target && role != Role::Target) {
            return refuse(tr("The tree predicts “%1”. Choose another column to predict first.").arg(name));
        }
        if (role == Role::Target && (attribute.isSet() || attribute.type == AttributeType::Time)) {
            return refuse(tr("“%1” holds %2, not classes or numbers. To predict it, read it as categories first.")
                              .arg(name, typeLabel(attribute.type).toLower()));
        }
        change(role == Role::Target ? tr("Predict %1").arg(name)
                                    : tr("Use %1 as: %2").arg(name, roleLabel(role).toLower()),
               withRole(wanted_.value_or(document.project().source.options), attribute.name, role));
    }

    void setType(int place, AttributeType type) {
        const Attribute& attribute = document.project().schema()[place];
        if (attribute.type == type && !wanted_) return;
        if (attribute.hasHierarchy() && type != AttributeType::Nominal) {
            return refuse(tr("“%1” has a hierarchy, which needs plain categories. Remove the hierarchy first.")
                              .arg(lineLabel(attribute.name)));
        }
        changeChoice(place, tr("Read %1 as %2").replace("%2", typeLabel(type).toLower()), [&](ColumnChoice& choice) {
            choice.type = type;
            // Break points for numbers mean nothing among dates.
            if (attribute.isNumber() && type != attribute.type) choice.ranges = {};
        });
        if (type == AttributeType::Ordered || type == AttributeType::Set) shell.raiseTab(panel_);
    }

    // %1 in the text is the column's name.
    void changeChoice(int place, const QString& text, const std::function<void(ColumnChoice&)>& edit) {
        const std::string& name = document.project().schema()[place].name;
        ReadOptions options = wanted_.value_or(document.project().source.options);
        edit(options.columns[name]);
        change(text.arg(lineLabel(name)), options);
    }

    void change(const QString& text, const ReadOptions& options) {
        const auto reread = [options](const Project& old, const Job& job) {
            Project project = withReadOptions(old, options, job);
            // These throw for a target or weights that cannot serve, so that such a choice is refused whole.
            if (old.hasModel()) project.schema().target();
            project.table().weights();
            return project;
        };
        document.startEdit(busyTitle(), {.text = text, .carriesOn = true}, reread,
                           [this] { startGrowing(shell, document, true); });
        wanted_ = options;
    }

    AttributeList* list_ = new AttributeList;
    QComboBox* target_ = makeComboBox(14);
    QMenu* menu_ = nullptr;
    std::map<Role, QAction*> roles_;
    std::map<AttributeType, QAction*> types_;
    std::shared_ptr<const Schema> schema_;
    std::weak_ptr<const Reading> reading_;
    // The options that are being applied, so that a second change made meanwhile adds to the first.
    std::optional<ReadOptions> wanted_;
    JobLane profiling_{document.jobs()};

    AttributeEditor* editor_ = new AttributeEditor;
    AdvisedPanel* panel_ = new AdvisedPanel(editor_);
    // What the editor shows.
    int edited_ = -1;
    std::weak_ptr<const Reading> editedIn_;
    SetAside setAside_;
    JobLane studying_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeAttributes(Shell& shell, Document& document) {
    return std::make_unique<Attributes>(shell, document);
}

}  // namespace coppice
