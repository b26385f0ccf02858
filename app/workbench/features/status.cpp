#include <QAction>
#include <QLabel>

#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>
#include <QTimer>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/shell/dialogs.h"
#include "core/project/figures.h"
#include "core/project/remarks.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kProgressSteps = 1000;
constexpr std::chrono::milliseconds kProgressInterval(100);
constexpr std::chrono::seconds kAnnouncementTime(6);

// The status bar, and the messages of jobs.
class Status : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Status)

public:
    Status(Shell& window, Document& shown) : Feature(window, shown) {
        cancel_ = &shell.addCommand(Menu::Edit, {"cancel", tr("&Cancel"), tr("Stop the work in progress"), tr("Esc")},
                                    [this] { cancel(); });
        cancelButton_ = makeButton(*cancel_, tr("Cancel"), Look::Link);
        addReveal();
        layOut();

        connect(&document.jobs(), &Jobs::activityChanged, this, &Status::followActivity);
        connect(&document.jobs(), &Jobs::failed, &shell, &Shell::showError);
        connect(&document, &Document::superseded, this,
                [this](const QString& title) { announce(tr("%1 was stopped by your newer change").arg(title)); });
        connect(&shell, &Shell::announced, this, &Status::announce);
        connect(&document.history(), &QUndoStack::indexChanged, this, [this] {
            if (document.history().canRedo()) announce({});  // it may tell of the edit just undone
        });
        connect(&ticks_, &QTimer::timeout, this, &Status::showActivity);
        connect(&announcementEnd_, &QTimer::timeout, this, [this] { announce({}); });
        announcementEnd_.setSingleShot(true);
        follow(Aspect::Project, [this] { scoreTest(); });
        follow(Aspect::Model | Aspect::Data, [this] { shell.notices().dismiss("error"); });
        followActivity();
    }

private:
    void addReveal() {
        const ActionInfo info{"reveal-test", tr("Re&veal the Test Score"),
                              tr("Score the model on the hidden cases. Do it once, when it is final")};
        QAction& reveal = shell.addCommand(
            Menu::Model, info, [this] { document.edit({.text = tr("Reveal the test score")}, revealTest); });
        revealButton_ = makeButton(reveal, tr("Reveal test score"), Look::Link);
        enableWhen(reveal, [this] { return hasTestCases() && !document.project().testRevealed; });
    }

    bool hasTestCases() const {
        return document.model() && document.model()->hasData() && document.model()->cases.test > 0;
    }

    void scoreTest() {
        testing_.cancel();
        revealButton_->setVisible(hasTestCases() && !document.project().testRevealed);
        if (!hasTestCases() || !document.project().testRevealed) return showFigures({});
        showFigures(tr("test …"));
        testing_.start(
            {}, [named = *document.model()](const Job& job) { return testText(named, job); },
            [this](const std::string& text) { showFigures(toQString(text)); });
    }

    void layOut() {
        QStatusBar& bar = *shell.statusBar();
        bar.setSizeGripEnabled(false);
        bar.setContentsMargins(kPanelMargin - 2, 0, kPanelMargin - 4, 0);
        progress_->setAccessibleName(tr("Progress"));
        progress_->setRange(0, kProgressSteps);
        progress_->setFixedWidth(140);
        figures_->setObjectName("figures");
        figures_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        source_->setObjectName("source");
        // Permanent, or else pointing at any menu item would hide them.
        for (QWidget* part : std::initializer_list<QWidget*>{source_, progress_, cancelButton_})
            bar.addPermanentWidget(part);
        bar.addPermanentWidget(figures_, 1);
        bar.addPermanentWidget(revealButton_);
    }

    void cancel() {
        document.jobs().cancel();
        announce(tr("Cancelled"));
    }

    void announce(const QString& text) {
        announcement_ = text;
        if (!text.isEmpty()) announcementEnd_.start(kAnnouncementTime);
        showActivity();
    }

    // Progress is first shown on a tick, so that a quick job causes no flicker.
    void followActivity() {
        const auto activity = document.jobs().activity();
        cancel_->setEnabled(activity && activity->canCancel);
        if (!activity) {
            ticks_.stop();
            showActivity();
        } else if (!ticks_.isActive()) {
            ticks_.start(kProgressInterval);
        }
    }

    void showActivity() {
        const auto activity = document.jobs().activity();
        progress_->setVisible(activity.has_value());
        cancelButton_->setVisible(activity && activity->canCancel);
        if (activity) {
            progress_->setValue(qRound(activity->done * kProgressSteps));
            source_->setText(activity->title + "…");
        } else {
            source_->setText(announcement_.isEmpty() ? sourceText() : announcement_);
        }
    }

    QString sourceText() const {
        const Project& project = document.project();
        if (!document.isOpen()) return {};
        QString name = project.source.edits.isTyped() ? tr("Typed table") : pathText(project.source.file.filename());
        if (!project.hasData()) name = tr("%1 (missing or changed)").arg(name);
        if (!project.hasModel()) return name;
        const CaseTally& cases = project.model().cases;
        QStringList uses{tr("%1 training").arg(countLabel(static_cast<double>(cases.training)))};
        if (cases.validation > 0) uses << tr("%1 validation").arg(countLabel(static_cast<double>(cases.validation)));
        if (cases.test > 0) uses << tr("%1 test").arg(countLabel(static_cast<double>(cases.test)));
        return name + " · " + uses.join(", ");
    }

    void showFigures(const QString& test) {
        QStringList parts;
        if (document.model()) {
            for (const std::string& text : statusTexts(*document.model())) parts << toQString(text);
        }
        if (!test.isEmpty()) parts.insert(2, test);
        if (document.model() && !baselineWarning(*document.model()).empty())
            parts.back() = tr("no better than %1").arg(parts.back());
        if (!document.lastChange().isEmpty()) parts << tr("last edit: %1").arg(document.lastChange());
        figures_->setText(parts.join("   ·   "));
        const QString help =
            tr("The model's size, its accuracy or mean cost on cases that it did not learn from, and that "
               "of always giving the same answer:");
        figures_->setToolTip(literalTooltip(help + '\n' + parts.join('\n')));
        if (!ticks_.isActive()) showActivity();
    }

    QLabel* source_ = makeLine({}, Look::Muted);
    QLabel* figures_ = makeLine({}, Look::Heading);  // the most important come first, as it may lose its end
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancelButton_ = nullptr;
    QPushButton* revealButton_ = nullptr;
    JobLane testing_{document.jobs()};
    QAction* cancel_ = nullptr;
    QString announcement_;
    QTimer ticks_;
    QTimer announcementEnd_;
};

}  // namespace

std::unique_ptr<Feature> makeStatus(Shell& shell, Document& document) {
    return std::make_unique<Status>(shell, document);
}

}  // namespace coppice
