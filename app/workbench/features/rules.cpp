#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

#include "app/workbench/features/ensembles.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/leaf_rules.h"
#include "app/workbench/features/rule_editing.h"
#include "core/model/rule_wording.h"
#include "widgets/common/controls.h"
#include "widgets/data/case_table.h"
#include "widgets/panels/rule_list.h"
#include "widgets/rules/rule_browser.h"
#include "widgets/rules/rule_editor.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

using Source = RuleStudy::Source;
using View = RuleBrowser::View;

// The Rules tab: a list of rules, with the selected one's cases under it and its editor beside it.
class Rules : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Rules)

public:
    Rules(Shell& window, Document& shown)
        : Feature(window, shown),
          menu_(*shell.menu(Menu::Model).addMenu(tr("Ru&les"))),
          editing_(shell, document, *browser_, *editor_, menu_) {
        menu_.addSeparator();
        showInTree_ = &shell.addCommand(menu_,
                                        {"rule-in-tree", tr("Show the Rule's &Place in the Tree"),
                                         tr("Light the paths to the leaves that hold its cases")},
                                        [this] { showInTree(); });
        kinds_->addWidget(makePage());
        kinds_->addWidget(new QWidget);
        leafRules_ = makeLeafRules(shell, document, *kinds_->widget(1));
        page_ = new AdvisedPanel(kinds_);
        shell.addTab(
            Area::Main, page_,
            {"rules", tr("&Rules"), tr("The model as IF-THEN rules, to read, simplify and edit"), tr("Ctrl+3")});
        shell.giveAllRoom(page_);

        connect(browser_, &RuleBrowser::viewChanged, this, [this] {
            if (!study_ || study_->source() != source()) return restudy();
            relist();
        });
        connect(browser_, &RuleBrowser::queryChanged, this, &Rules::relist);
        connect(&browser_->list(), &RuleList::ruleSelected, this, &Rules::pick);
        connect(cases_, &CaseTable::orderChanged, this, &Rules::listCases);
        connect(cases_, &CaseTable::rowPicked, this, [this](const Table& /*table*/, Row row) { row_ = row; });
        connect(cases_, &CaseTable::activated, this, [this] {
            if (study_ && study_->named().hasData()) Q_EMIT document.rowPicked(study_->named().data().table, row_);
        });
        // A failed or cancelled edit leaves the controls showing what never came to be.
        connect(
            &document.jobs(), &Jobs::activityChanged, this,
            [this] {
                if (std::exchange(wasBusy_, editing_.isBusy()) && !wasBusy_ && study_) relist();
            },
            Qt::QueuedConnection);
        connect(&document, &Document::changed, this, &Rules::followModel);
        follow(Aspect::Selection, [this] {
            if (std::exchange(hasLit_, false)) Q_EMIT document.pathsLit({});
        });
        followWhileShown(page_, Aspect::Model, [this] { restudy(); });
        followWhileShown(page_, Aspect::Selection, [this] {
            if (study_ && study_->source() == Source::Leaves && selectedLeaf() != editing_.selected()) showSelection();
        });
        showRule();
    }

private:
    QWidget* makePage() {
        cases_->setAccessibleName(tr("Cases of the selected rule"));
        casesHeading_->setAccessibleName(tr("Reach of the selected rule"));
        auto* heading = new QHBoxLayout;
        heading->setContentsMargins(kPanelMargin, 4, kPanelMargin, 4);
        heading->addWidget(casesHeading_, 1);
        heading->addWidget(makeButton(*showInTree_, tr("Show in the tree"), Look::Link));
        QVBoxLayout* below = makeColumn(new QWidget);
        below->addLayout(heading);
        below->addWidget(casesPanel_, 1);
        auto* scrolled = new QScrollArea;
        scrolled->setWidgetResizable(true);
        scrolled->setWidget(editor_);
        editorPanel_ = new AdvisedPanel(scrolled);
        editorPanel_->setMinimumWidth(280);

        const auto split = [](Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes) {
            auto* splitter = new QSplitter(orientation);
            splitter->setObjectName(orientation == Qt::Horizontal ? "rules-across" : "rules-down");
            splitter->setChildrenCollapsible(false);
            splitter->addWidget(first);
            splitter->addWidget(second);
            splitter->setStretchFactor(0, 1);
            splitter->setSizes(sizes);
            splitter->setFocusProxy(first);
            return splitter;
        };
        return split(Qt::Horizontal, split(Qt::Vertical, browser_, below->parentWidget(), {560, 160}), editorPanel_,
                     {880, 310});
    }

    Source source() const {
        const bool hasRules = document.model() && document.model()->model.rules();
        if (browser_->view() == View::Leaves) return Source::Leaves;
        if (hasRules) return Source::OwnRules;
        return browser_->view() == View::List ? Source::Simplified : Source::Leaves;
    }

    // A rule set opens on its own rules, since its tree is only where they came from.
    void followModel(Aspects changed) {
        if (!changed.testFlag(Aspect::Model)) return;
        forgetStudy();
        if (!changed.testFlag(Aspect::NewTree) || !document.model()) return;
        const bool hasRules = document.model()->model.rules() != nullptr;
        if (hasRules || hadRules_) browser_->setView(hasRules ? View::List : View::Leaves);
        hadRules_ = hasRules;
        shownSource_.reset();
        editing_.select({});
        if (hasRules && (changed.testFlag(Aspect::Opened) || shell.findChild<QWidget*>("tree")->isVisible()))
            shell.raiseTab(page_);
    }

    void forgetStudy() {
        study_.reset();
        for (JobLane* lane : {&studying_, &listing_, &reaching_}) lane->cancel();
        showInTree_->setEnabled(false);
    }

    void restudy() {
        forgetStudy();
        page_->setAdvice(adviceWithoutModel() + adviceForEnsemble(document));
        const NamedModel* named = document.model();
        const bool isOfNumbers = named && named->model.predictsNumber();
        kinds_->setCurrentIndex(isOfNumbers ? 1 : 0);
        kinds_->setFocusProxy(kinds_->currentWidget());
        if (!named || isOfNumbers || named->model.ensemble()) return;
        browser_->setModel(named->model);
        const Source wanted = source();
        if (std::exchange(shownSource_, wanted) != wanted) {
            editing_.select({});
            showRule();
            browser_->setAdvice(wanted == Source::Simplified ? tr("Simplifying the rules…") : QString(" "));
        }
        if (wanted == Source::Simplified && !named->hasData()) return browser_->setAdvice(adviceWithoutData());
        const auto work = [studied = *named, wanted](const Job& job) {
            return std::make_shared<const RuleStudy>(studied, wanted, job);
        };
        const auto take = [this](std::shared_ptr<const RuleStudy> found) {
            study_ = std::move(found);
            relist();
        };
        studying_.start({}, work, take, [this](const std::exception& error) { browser_->setAdvice(messageOf(error)); });
    }

    void relist() {
        if (!study_) return;
        listing_.start(
            {}, [study = study_, query = browser_->query()](const Job& job) { return listRules(*study, query, job); },
            [this](std::vector<RuleLine> lines) {
                browser_->setRules(study_, std::move(lines));
                if (!editing_.isBusy()) showSelection();
            });
    }

    std::optional<int> selectedLeaf() const {
        const auto& rules = study_->rules().rules;
        const auto found = std::ranges::find(rules, std::optional(document.selection()), &Rule::leaf);
        return found == rules.end() ? std::nullopt : std::optional(static_cast<int>(found - rules.begin()));
    }

    void showSelection() {
        const auto place = study_->source() == Source::Leaves ? selectedLeaf() : editing_.selected();
        editing_.select(place ? std::optional(std::min(*place, study_->rules().defaultPlace())) : place);
        browser_->list().setSelected(editing_.selected());
        showRule();
    }

    void pick(int place) {
        if (!study_ || editing_.isBusy() || listing_.running()) return editing_.selectLater(place);
        editing_.select(place);
        if (study_->source() == Source::Leaves) document.select(*study_->rules().rules[place].leaf);
        showRule();
    }

    void showRule() {
        const bool hasRule = study_ && editing_.selected();
        editorPanel_->setAdvice(hasRule ? QString()
                                        : tr("Select a rule to see its figures, its cases and its place in the tree."));
        if (hasRule) editor_->setRule(study_, *editing_.selected());
        if (study_) editing_.refreshed();
        listCases();
    }

    void listCases() {
        reaching_.cancel();
        const bool canList = study_ && editing_.selected() && study_->named().hasData();
        if (!canList) {
            showInTree_->setEnabled(false);
            casesHeading_->setText(tr("Cases"));
            return casesPanel_->setAdvice(study_ && editing_.selected() ? adviceWithoutData()
                                                                        : tr("Select a rule to see its cases."));
        }
        const int place = *editing_.selected();
        const auto work = [study = study_, place, order = cases_->orderFor(study_->schema())](const Job& job) {
            RuleStudy::Reach reach = study->reachOf(place, job);
            if (order) sortListing(reach.cases, study->named().data().table, order->attribute, order->descending);
            return reach;
        };
        reaching_.start({}, work, [this, place](RuleStudy::Reach reach) { showReach(place, std::move(reach)); });
    }

    void showReach(int place, RuleStudy::Reach reach) {
        leaves_ = std::move(reach.leaves);
        showInTree_->setEnabled(!leaves_.empty());
        const QString cases = casesLabel(static_cast<double>(reach.cases.size()));
        QString heading = place == study_->rules().defaultPlace()
                              ? tr("%1 left to the default").arg(cases)
                              : tr("%1 covered by %2").arg(cases, toQString(ruleTitle(study_->rules(), place)));
        if (leaves_.size() > 1) heading += tr(", from %1").arg(leavesLabel(static_cast<int>(leaves_.size())));
        casesHeading_->setText(heading);
        casesPanel_->setAdvice(reach.cases.empty() ? tr("No case comes here.") : QString());
        cases_->setCases(study_->named().data().table, std::move(reach.cases));
    }

    void showInTree() {
        constexpr std::size_t kMostLit = 50;
        std::vector<NodeId> lit = leaves_;
        lit.resize(std::min(lit.size(), kMostLit));
        shell.command("show-tree").trigger();
        document.select(lit.front());
        Q_EMIT document.pathsLit(lit);
        hasLit_ = true;
    }

    RuleBrowser* browser_ = new RuleBrowser;
    RuleEditor* editor_ = new RuleEditor;
    CaseTable* cases_ = new CaseTable(true);
    AdvisedPanel* casesPanel_ = new AdvisedPanel(cases_);
    QLabel* casesHeading_ = makeParagraph({}, Look::Heading);
    AdvisedPanel* editorPanel_ = nullptr;
    QStackedWidget* kinds_ = new QStackedWidget;  // for classes, then for numbers
    std::unique_ptr<Feature> leafRules_;
    AdvisedPanel* page_ = nullptr;
    QAction* showInTree_ = nullptr;
    QMenu& menu_;
    RuleEditing editing_;

    std::shared_ptr<const RuleStudy> study_;  // null while it is out of date
    std::optional<Source> shownSource_;
    std::vector<NodeId> leaves_;  // that hold the selected rule's cases
    Row row_ = 0;
    bool hasLit_ = false;
    bool hadRules_ = false;
    bool wasBusy_ = false;
    JobLane studying_{document.jobs()};
    JobLane listing_{document.jobs()};
    JobLane reaching_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeRules(Shell& shell, Document& document) {
    return std::make_unique<Rules>(shell, document);
}

}  // namespace coppice
