#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QSlider>
#include <QTabBar>
#include <algorithm>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "core/project/lesson_model.h"
#include "core/teach/lessons.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"
#include "widgets/teach/projector.h"
#include "widgets/teach/slide_view.h"

namespace coppice {
namespace {

constexpr const char* kTypeSetting = "teach/type";
constexpr int kSmallestStep = -3;
constexpr int kLargestStep = 8;

// The Teach tab: lessons on the open data, with the present settings.
class Teaching : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Teaching)

public:
    Teaching(Shell& window, Document& shown) : Feature(window, shown) {
        shell.addTab(
            Area::Main, panel_,
            {"teach", tr("Teac&h"), tr("Growing, pruning and boosting, one step at a time"), tr("Ctrl+Shift+T")});
        shell.giveAllRoom(panel_);
        addTopics();
        addMoves();
        addViewCommands();
        QVBoxLayout* column = makeColumn(page_);
        column->addWidget(view_, 1);
        column->addWidget(makeBar());
        page_->setFocusPolicy(Qt::ClickFocus);
        page_->setFocusProxy(view_);
        setType(QSettings().value(kTypeSetting, 0).toInt());

        connect(view_, &SlideView::linkChosen, this,
                [this](const teach::Link& link) { prepare(link.choices, link.slide); });
        connect(view_, &SlideView::suggestionChosen, this, [this](const teach::Suggestion& suggestion) {
            document.setRecipe({suggestion.preset, suggestion.options});
        });
        connect(projector_, &Projector::shown, this, [this] { takeFocus(); });
        connect(projector_, &Projector::changed, this, [this] { updateCommands(); });
        // The page can be on the projector while its tab is out of sight.
        for (QWidget* seen : std::initializer_list<QWidget*>{panel_, page_})
            followWhileShown(seen, Aspect::Project | Aspect::Recipe, [this] { refresh(); });
        follow(Aspect::Project, [this] { updateCommands(); });
    }

private:
    // All that a lesson is made from, but for what the class chooses.
    struct Basis {
        std::shared_ptr<const Reading> reading;
        SetAside setAside;
        Recipe recipe;
        teach::Topic topic = teach::Topic::Growth;

        bool operator==(const Basis&) const = default;
    };

    void addTopics() {
        describe(*topics_, tr("Lesson"), tr("What to step through"));
        const std::initializer_list<ActionInfo> topics = {
            {"teach-growth", tr("&Growing a tree"), tr("How each split is chosen")},
            {"teach-pruning", tr("&Pruning"), tr("Each estimate and decision of the pruner")},
            {"teach-window", tr("ID3's &window"), tr("Growing from a few cases, and adding the exceptions")},
            {"teach-boosting", tr("&Boosting"), tr("How the cases' weights change from tree to tree")},
            {"teach-unknown", tr("An &unknown value"), tr("A case that divides among the branches")}};
        for (const ActionInfo& info : topics) {
            QAction& action = shell.addCommand(*menu_, info, [this, topic = topics_->count()] {
                topics_->setCurrentIndex(topic);
                shell.showTab(panel_);
            });
            enableWhen(action, [this] { return document.isOpen(); });
            topics_->addItem(QString(info.text).remove('&'));
        }
        connect(topics_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        connect(topics_, &QComboBox::activated, this, [this] { view_->setFocus(); });
        menu_->addSeparator();
    }

    // Its keys work while the focus is in the lesson.
    QAction* addKeyed(const ActionInfo& info, const QStringList& moreKeys, const Callback& triggered) {
        QAction& action = shell.addCommand(*menu_, info, triggered);
        QList<QKeySequence> keys = action.shortcuts();
        for (const QString& key : moreKeys) keys << QKeySequence(key);
        action.setShortcuts(keys);
        action.setShortcutContext(Qt::WidgetWithChildrenShortcut);
        page_->addAction(&action);
        return &action;
    }

    void addMoves() {
        const auto by = [this](int slides) { return [this, slides] { goTo(at_ + slides); }; };
        forwards_ = {
            addKeyed({"teach-next", tr("&Next Step"), tr("Go on one step"), tr("Right")}, {tr("PgDown")}, by(1)),
            addKeyed({"teach-next-node", tr("Next No&de or Round"), tr("Skip the rest of this one"), tr("Shift+Right")},
                     {},
                     [this] {
                         const auto next = std::ranges::upper_bound(lesson_->chapters, at_);
                         goTo(next == lesson_->chapters.end() ? lesson_->size() : *next);
                     }),
            addKeyed({"teach-last", tr("Las&t Step"), tr("Go to the end of the lesson"), tr("End")}, {},
                     [this] { goTo(lesson_->size()); })};
        backwards_ = {
            addKeyed({"teach-back", tr("Pre&vious Step"), tr("Go back one step"), tr("Left")}, {tr("PgUp")}, by(-1)),
            addKeyed({"teach-back-node", tr("Previous Node or &Round"), tr("Go back to its start"), tr("Shift+Left")},
                     {},
                     [this] {
                         const auto next = std::ranges::lower_bound(lesson_->chapters, at_);
                         goTo(next == lesson_->chapters.begin() ? 0 : *std::prev(next));
                     }),
            addKeyed({"teach-first", tr("F&irst Step"), tr("Go to the start of the lesson"), tr("Home")}, {},
                     [this] { goTo(0); })};
        // Home and End have their own uses in the bar's list of lessons.
        for (QAction* action : {forwards_.back(), backwards_.back()}) {
            page_->removeAction(action);
            view_->addAction(action);
        }
        menu_->addSeparator();
        forget_ = addKeyed({"teach-forget", tr("F&orget the Class's Choices"),
                            tr("Start again, with no guesses and the grower's own splits")},
                           {}, [this] { prepare({}, 0); });
        keep_ = addKeyed({"teach-keep", tr("&Keep This Tree"), tr("Add the tree that this lesson grows to the models")},
                         {}, [this] { keep(); });
        menu_->addSeparator();
    }

    void addViewCommands() {
        smaller_ = addKeyed({"teach-smaller", tr("&Smaller Type"), tr("Make the lesson's type smaller"), tr("-")}, {},
                            [this] { setType(type_ - 1); });
        larger_ = addKeyed({"teach-larger", tr("&Larger Type"), tr("Make the lesson's type larger"), tr("+")},
                           {tr("=")}, [this] { setType(type_ + 1); });
        showsCases_ = addKeyed(
            {"teach-cases", tr("Table of &Cases"), tr("List the cases under the tree, where a step has few"), tr("C")},
            {}, [this] { goTo(at_); });
        fullScreen_ = addKeyed(
            {"teach-full-screen", tr("&Full Screen"), tr("Give the lesson the whole screen. Esc ends that"), tr("F11")},
            {}, [this] { projector_->setFullScreen(!projector_->isProjecting()); });
        for (QAction* action : {showsCases_, fullScreen_}) action->setCheckable(true);
        showsCases_->setChecked(true);
        fullScreen_->setShortcutContext(Qt::WindowShortcut);
    }

    QWidget* makeBar() {
        describe(*slider_, tr("Step"), tr("Drag to any step of the lesson"));
        connect(slider_, &QSlider::valueChanged, this, [this](int slide) { goTo(slide); });
        count_->setAlignment(Qt::AlignCenter);
        count_->setMinimumWidth(count_->fontMetrics().horizontalAdvance("000 / 000"));
        const auto button = [](QAction* action, const QString& text, Look look = Look::Plain) {
            QPushButton* made = makeButton(*action, text, look);
            made->setAccessibleName(action->text().remove('&'));
            made->setFocusPolicy(Qt::TabFocus);  // so that the keys still work after a click has disabled it
            return made;
        };
        auto* bar = new QWidget;
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins(kPanelMargin, 4, kPanelMargin, 8);
        row->addWidget(topics_);
        row->addWidget(button(backwards_.front(), tr("‹ Back")));
        row->addWidget(button(forwards_.front(), tr("Next ›"), Look::Primary));
        row->addWidget(slider_, 1);
        row->addWidget(count_);
        row->addWidget(button(keep_, tr("Keep Tree")));
        row->addWidget(button(smaller_, tr("A−")));
        row->addWidget(button(larger_, tr("A+")));
        row->addWidget(button(fullScreen_, tr("Full Screen")));
        setLook(bar, Look::Panel);
        return bar;
    }

    // A clicker's keys must reach the lesson, but not at the cost of arrowing along the tabs.
    void takeFocus() {
        if (qobject_cast<QTabBar*>(QApplication::focusWidget()) == nullptr) view_->setFocus();
    }

    void setType(int type) {
        type_ = std::clamp(type, kSmallestStep, kLargestStep);
        QSettings().setValue(kTypeSetting, type_);
        view_->setTypeScale(1 + type_ / 10.0);
        updateCommands();
    }

    void refresh() {
        const Project& project = document.project();
        panel_->setAdvice(adviceWithoutData());
        Basis basis{project.reading, project.setAside, document.recipe(),
                    static_cast<teach::Topic>(topics_->currentIndex())};
        if (basis == basis_) return;
        if (basis.recipe != basis_.recipe) takeFocus();
        basis_ = std::move(basis);
        lesson_ = std::make_shared<const teach::Lesson>();
        making_.cancel();
        drawing_.cancel();
        if (!project.hasData()) projector_->setFullScreen(false);
        showWords(tr("Preparing the lesson…"), {});
        if (project.hasData()) prepare({}, 0);
    }

    void prepare(const teach::Choices& choices, int slide) {
        const auto make = [basis = basis_, project = document.project(), choices](const Job& job) {
            const auto sample = drawSample(project.table(), basis.setAside);
            return std::make_shared<const teach::Lesson>(
                teach::makeLesson(basis.topic, sample->table, sample->training, basis.recipe.options, choices, job));
        };
        const auto take = [this, choices, slide](std::shared_ptr<const teach::Lesson> lesson) {
            lesson_ = std::move(lesson);
            choices_ = choices;
            if (lesson_->obstacle.empty()) return goTo(slide);
            showWords(tr("This lesson needs something else"), toQString(lesson_->obstacle));
        };
        making_.start({}, make, take,
                      [this](const std::exception& error) { showWords(tr("There is no lesson"), messageOf(error)); });
    }

    void showWords(const QString& title, const QString& text) {
        at_ = 0;
        view_->setSuggestions(lesson_->suggestions);
        view_->setSlide({.title = title.toStdString(), .text = text.toStdString()}, {});
        updateCommands();
    }

    void goTo(int slide) {
        if (lesson_->size() == 0) return;
        at_ = std::clamp(slide, 0, lesson_->size() - 1);
        updateCommands();
        drawing_.start(
            {}, [make = lesson_->slides[at_]](const Job& /*job*/) { return make(); },
            [this](teach::Slide made) {
                if (!showsCases_->isChecked()) made.cases = {};
                view_->setSuggestions(at_ == 0 ? lesson_->suggestions : std::vector<teach::Suggestion>());
                view_->setSlide(std::move(made), lesson_->classes);
            });
    }

    void updateCommands() {
        const bool isShown = page_->isVisible();
        const int size = isShown ? lesson_->size() : 0;
        for (QAction* action : forwards_) action->setEnabled(at_ + 1 < size);
        for (QAction* action : backwards_) action->setEnabled(size > 0 && at_ > 0);
        forget_->setEnabled(size > 0 && choices_ != teach::Choices());
        keep_->setEnabled(size > 0 && basis_.topic == teach::Topic::Growth);
        smaller_->setEnabled(isShown && type_ > kSmallestStep);
        larger_->setEnabled(isShown && type_ < kLargestStep);
        for (QAction* action : {showsCases_, fullScreen_}) action->setEnabled(isShown);
        fullScreen_->setChecked(projector_->isProjecting());
        const QSignalBlocker quiet(slider_);
        slider_->setEnabled(size > 1);
        slider_->setRange(0, std::max(size - 1, 0));
        slider_->setValue(at_);
        count_->setText(size > 0 ? QString("%1 / %2").arg(at_ + 1).arg(size) : QString());
    }

    void keep() {
        const auto add = [tree = *lesson_->tree, recipe = basis_.recipe, byHand = !choices_.splits.empty()](
                             const Project& project, const Job& job) {
            return addLessonModel(project, recipe, tree, byHand, job);
        };
        document.startEdit(tr("Keeping the tree"), {tr("Keep the lesson's tree"), true}, add, [this] {
            Q_EMIT shell.announced(tr("Kept as the model “%1”").arg(lineLabel(document.model()->name)));
        });
    }

    QMenu* menu_ = shell.menu(Menu::View).addMenu(tr("L&essons"));
    SlideView* view_ = new SlideView;
    QWidget* page_ = new QWidget;
    Projector* projector_ = new Projector(page_);
    AdvisedPanel* panel_ = new AdvisedPanel(projector_);
    QComboBox* topics_ = makeComboBox(13);
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QLabel* count_ = makeLabel({}, Look::Muted);
    std::vector<QAction*> forwards_, backwards_;
    QAction *forget_ = nullptr, *keep_ = nullptr, *smaller_ = nullptr, *larger_ = nullptr;
    QAction *showsCases_ = nullptr, *fullScreen_ = nullptr;

    Basis basis_;
    teach::Choices choices_;
    std::shared_ptr<const teach::Lesson> lesson_ = std::make_shared<const teach::Lesson>();
    int at_ = 0;
    int type_ = 0;
    JobLane making_{document.jobs()};
    JobLane drawing_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeTeaching(Shell& shell, Document& document) {
    return std::make_unique<Teaching>(shell, document);
}

}  // namespace coppice
