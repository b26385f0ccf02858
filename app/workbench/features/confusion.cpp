#include <QComboBox>

#include <QTabWidget>
#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "core/project/figures.h"
#include "widgets/common/controls.h"
#include "widgets/panels/confusion_view.h"
#include "widgets/panels/fit_view.h"

namespace coppice {
namespace {

class ConfusionTab : public Feature {
    Q_DECLARE_TR_FUNCTIONS(ConfusionTab)

public:
    ConfusionTab(Shell& window, Document& shown) : Feature(window, shown) {
        views_->addWidget(view_);
        views_->addWidget(fit_);
        shell.addTab(Area::Below, panel_,
                     {"confusion", tr("Con&fusion"),
                      tr("Which classes are taken for which, or how near the numbers come"), tr("Ctrl+8")});
        describe(*cases_, tr("Cases counted"),
                 tr("Unseen cases show how well the model will do; training cases flatter it"));
        cases_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        shell.setTabCorner(panel_, cases_);
        connect(cases_, &QComboBox::activated, this, [this] {
            prefersTraining_ = cases_->currentIndex() > 0;
            refresh();
        });
        follow(Aspect::Model, [this] { retitle(); });
        followWhileShown(panel_, Aspect::Project, [this] { refresh(); });
    }

private:
    static QString unseenLabel(const Figures& figures) {
        if (figures.source == Unseen::ValidationBeforeRefit) return tr("Validation cases, before using all");
        if (figures.source == Unseen::Validation) return tr("Validation cases");
        return figures.predatesEdits ? tr("Cross-validated, before edits") : tr("Cross-validated");
    }

    void retitle() {
        const bool isOfNumbers = document.model() && document.model()->model.predictsNumber();
        for (QTabWidget* tabs : shell.findChildren<QTabWidget*>())
            tabs->setTabText(tabs->indexOf(panel_), isOfNumbers ? tr("Fit") : tr("Confusion"));
        shell.command("show-confusion").setText(isOfNumbers ? tr("&Fit") : tr("Con&fusion"));
        views_->setCurrentIndex(isOfNumbers ? 1 : 0);
        views_->setFocusProxy(views_->currentWidget());
    }

    void showFit(const NamedModel& named, const Fit& fit, bool showsTraining) {
        if (showsTraining || !named.validationCounts)
            return fit_->setFit(named.model, fit, named.model.grown().counts(), tr("training cases"));
        fit_->setFit(named.model, fit, *named.validationCounts, tr("validation cases"));
    }

    void refresh() {
        panel_->setAdvice(adviceWithoutModel());
        cases_->clear();
        cases_->setEnabled(document.model() != nullptr);
        if (!document.model()) return cases_->addItem(tr("Training cases"));
        Figures figures = figuresOf(*document.model());
        if (figures.source != Unseen::None) cases_->addItem(unseenLabel(figures));
        cases_->addItem(tr("Training cases"));
        const bool showsTraining = prefersTraining_ || figures.source == Unseen::None;
        cases_->setCurrentIndex(showsTraining ? cases_->count() - 1 : 0);
        if (const auto& fit = (showsTraining ? figures.training : figures.unseen).fit())
            return showFit(*document.model(), *fit, showsTraining);
        view_->setConfusion(document.model()->model.sharedSchema(),
                            std::move(showsTraining ? figures.training : figures.unseen));
    }

    ConfusionView* view_ = new ConfusionView;
    FitView* fit_ = new FitView;
    QStackedWidget* views_ = new QStackedWidget;
    AdvisedPanel* panel_ = new AdvisedPanel(views_);
    QComboBox* cases_ = new QComboBox;
    bool prefersTraining_ = false;
};

}  // namespace

std::unique_ptr<Feature> makeConfusion(Shell& shell, Document& document) {
    return std::make_unique<ConfusionTab>(shell, document);
}

}  // namespace coppice
