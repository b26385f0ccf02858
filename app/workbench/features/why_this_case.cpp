#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "core/data/value_text.h"
#include "core/model/explain.h"
#include "core/model/wording.h"
#include "widgets/common/controls.h"
#include "widgets/ensemble/member_view.h"
#include "widgets/ensemble/vote_list.h"
#include "widgets/panels/case_form.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The tab that explains one case: a row of the data, a form that was filled in, or the answers of a consultation.
class WhyThisCase : public Feature {
    Q_DECLARE_TR_FUNCTIONS(WhyThisCase)

public:
    WhyThisCase(Shell& window, Document& shown) : Feature(window, shown) {
        auto* scrolled = new QScrollArea;
        scrolled->setWidgetResizable(true);
        scrolled->setWidget(makePage());
        scrolled->setFocusProxy(form_);
        panel_ = new AdvisedPanel(scrolled);
        shell.addTab(Area::Side, panel_,
                     {"why", tr("&Why this case?"), tr("The reason for one case's class, and what would change it"),
                      tr("Ctrl+Shift+W")});
        panel_->installEventFilter(this);

        connect(&document, &Document::rowPicked, this, &WhyThisCase::takeRow);
        connect(form_, &CaseForm::answered, this, [this](int attribute, const Answer& answer) {
            answers_[attribute] = answer;
            isChanged_ = true;
            refresh();
        });
        connect(votes_, &VoteList::memberPicked, this, [this](int member) {
            if (auto* view = shell.findChild<MemberView*>()) view->showMember(member);
        });
        follow(Aspect::Opened, [this] { forget(); });
        follow(Aspect::Data, [this] { row_.reset(); });  // which may now be another case
        follow(Aspect::Model | Aspect::Data, [this] { refresh(); });
        // Picking a row brought this tab forward, and picking a node sends it back.
        connect(&document, &Document::changed, this, [this](Aspects changed) {
            if (changed == Aspects(Aspect::Selection) && row_ && !isChanged_ && panel_->isVisible())
                shell.raiseTab(shell.findChild<QWidget*>("node"));
        });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show || event->type() == QEvent::Hide) refresh();
        return false;
    }

private:
    QWidget* makePage() {
        auto* ways = new QHBoxLayout;
        ways->addWidget(
            addWay({"fill-in", tr("&Fill In a Case"), tr("Describe a new case in a form")}, tr("New case"), false));
        ways->addWidget(
            addWay({"consult", tr("Cons&ult the Tree"), tr("Answer only the questions that the model needs")},
                   tr("Ask me questions"), true));
        auto* verdict = new QHBoxLayout;
        verdict->setSpacing(2);
        verdict->addWidget(dot_);
        verdict->addWidget(verdict_, 1);
        for (const auto& [label, name] :
             {std::pair(origin_, "origin"), {verdict_, "verdict"}, {reason_, "reason"}, {change_, "change"}}) {
            label->setObjectName(name);
            label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        }

        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        column->setContentsMargins(kPanelMargin, 12, kPanelMargin, 12);
        column->setSpacing(8);
        column->addLayout(ways);
        column->addWidget(origin_);
        column->addLayout(verdict);
        for (QWidget* part : std::initializer_list<QWidget*>{reason_, votes_, changeHeading_, change_})
            column->addWidget(part);
        column->addSpacing(4);
        column->addWidget(form_);
        column->addStretch();
        return page;
    }

    QPushButton* addWay(const ActionInfo& info, const QString& caption, bool asks) {
        QAction& action = shell.addCommand(Menu::Data, info, [this, asks] {
            forget();
            isConsulting_ = asks;
            shell.command(document.model()->model.ensemble() ? "show-ensemble" : "show-tree").trigger();
            shell.raiseTab(panel_);
            refresh();
            form_->setFocus();
        });
        enableWhen(action, [this] { return document.model(); });
        return makeButton(action, caption);
    }

    void forget() {
        answers_.clear();
        row_.reset();
        isConsulting_ = isChanged_ = false;
    }

    void takeRow(const Table& table, Row row) {
        if (!document.model()) return;
        forget();
        model_ = document.model()->model;
        answers_ = answersFrom(table, row, model_->schema());
        row_ = table.wholeRow(row);
        shell.raiseTab(panel_);
        refresh();
    }

    void followModel(const Model& model) {
        if (model_ && !answers_.empty() && model_->sharedSchema() != model.sharedSchema() &&
            model_->schema() != model.schema()) {
            answers_ = isConsulting_ ? Answers() : answersFrom(caseOf(*model_, answers_), 0, model.schema());
        }
        model_ = model;
    }

    void refresh() {
        explaining_.cancel();
        showVotes({});
        panel_->setAdvice(adviceWithoutModel());
        if (!document.model() || !panel_->isVisible()) return light({});
        followModel(document.model()->model);
        origin_->setText(originText());
        if (isConsulting_) return showConsultation();
        form_->setCase(model_->sharedSchema(), model_->attributesUsed(), answers_);
        if (!answers_.empty()) return explainCase(answers_, {});
        showVerdict(false);
        light({});
    }

    void showConsultation() {
        const Consultation state = consult(*model_, answers_);
        form_->setCase(model_->sharedSchema(), state.asked, state.answers, state.next);
        if (!state.next) return explainCase(state.answers, state.waitsAt);
        showVerdict(false);
        light(state.waitsAt ? std::vector{model_->tree()[*state.waitsAt].id} : std::vector<NodeId>());
    }

    QString originText() const {
        if (isConsulting_) return tr("Only what the model needs is asked.");
        if (answers_.empty()) return tr("Click a row in the Data or Cases tab, or fill in what you know.");
        if (!row_) return tr("Your case");
        if (isChanged_) return tr("Row %1, with your changes").arg(*row_ + 1);
        if (const auto* number = std::get_if<double>(&answers_.at(model_->schema().target())))
            return tr("Row %1, whose true number is %2").arg(*row_ + 1).arg(toQString(numberText(*number)));
        const auto* actual = std::get_if<Code>(&answers_.at(model_->schema().target()));
        if (!actual) return tr("Row %1").arg(*row_ + 1);
        return tr("Row %1, whose true class is %2").arg(*row_ + 1).arg(lineLabel(model_->schema().classes()[*actual]));
    }

    // `settledAt` is a node at which the class is certain though the answers do not reach a leaf.
    void explainCase(const Answers& answers, std::optional<int> settledAt) {
        const Table one = caseOf(*model_, answers);
        const auto work = [model = *model_, one](const Job& job) {
            return std::pair(explain(model, one, 0, Groups::OwnValue), smallestChange(model, one, 0, job));
        };
        explaining_.start(
            {}, work, [this, settledAt, one](const std::pair<Explanation, std::optional<Alternative>>& found) {
                const auto& [why, change] = found;
                dot_->setPixmap(classDot(why.label));
                verdict_->setText(
                    lineLabel(model_->predictsNumber() ? why.number : model_->schema().classes()[why.label]));
                reason_->setText(settledAt ? tr("These answers settle it, whatever else is true of the case.")
                                           : toQString(why.reason));
                change_->setText(change ? toQString(change->sentence)
                                 : model_->treePredicts()
                                     ? tr("None: no leaf that a case can reach gives another answer.")
                                     : tr("None was found."));
                showVerdict(true);
                if (why.isRefused) verdict_->setText(tr("No answer"));
                if (model_->predictsNumber() || why.isRefused) dot_->hide();
                if (model_->ensemble()) showVotes(one);
                std::vector<NodeId> ends;
                ends.reserve(why.leaves.size());
                for (const LeafShare& leaf : why.leaves)
                    ends.push_back(model_->tree()[settledAt.value_or(leaf.place)].id);
                light(ends);
            });
    }

    void showVerdict(bool isShown) {
        for (QLabel* label : {dot_, verdict_, reason_, changeHeading_, change_}) label->setVisible(isShown);
    }

    // They take the place of the smallest change.
    void showVotes(const std::optional<Table>& one) {
        if (auto* view = shell.findChild<MemberView*>()) view->setCase(one);
        votes_->setVisible(one.has_value());
        if (!one) return;
        votes_->setCase(*model_, *one);
        for (QLabel* label : {changeHeading_, change_}) label->hide();
    }

    void light(const std::vector<NodeId>& ends) { Q_EMIT document.pathsLit(ends); }

    AdvisedPanel* panel_ = nullptr;
    CaseForm* form_ = new CaseForm;
    QLabel* origin_ = makeParagraph({}, Look::Muted);
    QLabel* dot_ = new QLabel;
    QLabel* verdict_ = makeParagraph({}, Look::Heading);
    QLabel* reason_ = makeParagraph();
    VoteList* votes_ = new VoteList;
    QLabel* changeHeading_ = makeLabel(tr("The smallest change that alters it"), Look::Heading);
    QLabel* change_ = makeParagraph();

    std::optional<Model> model_;  // whose codes the answers are in
    Answers answers_;
    std::optional<Row> row_;
    bool isChanged_ = false;  // from what the row holds
    bool isConsulting_ = false;
    JobLane explaining_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeWhyThisCase(Shell& shell, Document& document) {
    return std::make_unique<WhyThisCase>(shell, document);
}

}  // namespace coppice
