#include <QBoxLayout>
#include <QLabel>
#include <QMenu>

#include "app/workbench/features/ensembles.h"
#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "core/project/edits.h"
#include "core/project/remarks.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"
#include "widgets/tree/picture.h"
#include "widgets/tree/tree_outline.h"
#include "widgets/tree/tree_panel.h"
#include "widgets/tree/tree_search.h"

namespace coppice {
namespace {

// The Tree and Outline tabs, the Tree menu, and pictures.
class TreeViews : public Feature {
    Q_DECLARE_TR_FUNCTIONS(TreeViews)

public:
    TreeViews(Shell& window, Document& shown) : Feature(window, shown) {
        addCanvas();
        addOutline();
        addViewCommands();
        addPicture("svg", PictureFormat::Svg);
        addPicture("png", PictureFormat::Png);
        addPicture("pdf", PictureFormat::Pdf);
    }

private:
    QLabel* makeOriginNote() {
        QLabel* note = makeParagraph(tr("This tree shows where the rules came from. It does not predict, and its "
                                        "figures are its own: see the Rules tab."),
                                     Look::Warning);
        note->setAccessibleName(tr("Origin of the rules"));
        note->setContentsMargins(kPanelMargin, 8, kPanelMargin, 4);
        follow(Aspect::Model, [this, note] { note->setHidden(!document.model() || !document.model()->model.rules()); });
        return note;
    }

    QLabel* makeRemark() {
        QLabel* remark = makeParagraph();
        remark->setObjectName("remark");
        remark->setContentsMargins(kPanelMargin, 0, kPanelMargin, 6);
        follow(Aspect::Model, [this, remark] {
            const NamedModel* named = document.model();
            const QString warning = named ? toQString(baselineWarning(*named)) : QString();
            const QString choice = named ? toQString(choiceText(*named)) : QString();
            setLook(remark, warning.isEmpty() ? Look::Muted : Look::Warning);
            remark->setText((choice + ' ' + warning).trimmed());
            remark->setHidden(remark->text().isEmpty());
        });
        return remark;
    }

    void addCanvas() {
        panel_->setFocusProxy(canvas_);
        static_cast<QBoxLayout*>(panel_->layout())->insertWidget(0, makeOriginNote());
        panel_->layout()->addWidget(makeRemark());
        shell.addTab(Area::Main, panel_, {"tree", tr("&Tree"), tr("The picture of the tree"), tr("Ctrl+1")});
        search_->setFixedWidth(150);
        panel_->addControl(search_);
        follow(Aspect::Model, [this] { search_->setEnabled(document.model() != nullptr); });
        connect(canvas_, &TreeCanvas::nodeSelected, &document, &Document::select);
        connect(canvas_, &TreeCanvas::contextMenuRequested, this, &TreeViews::showNodeMenu);
        connect(canvas_, &TreeCanvas::restoreRequested, this, [this](NodeId id) {
            document.editModel([id](const NamedModel& named) { return restore(named, id); });
        });
        connect(&document, &Document::changed, this, &TreeViews::refreshCanvas);
        connect(&document, &Document::pathsLit, canvas_, &TreeCanvas::setLitPaths);
        connect(&document, &Document::reshaped, canvas_, &TreeCanvas::resetView);
        connect(&document.jobs(), &Jobs::activityChanged, this, [this] {
            if (!document.model())
                canvas_->clear(document.editLane().running() ? tr("Growing the first tree…") : adviceWithoutModel());
        });
    }

    void refreshCanvas(Aspects changed) {
        const NamedModel* named = document.model();
        if (changed.testFlag(Aspect::Opened)) shell.showTab(panel_);
        if (!named) return canvas_->clear(adviceWithoutModel());
        if (named->model.ensemble()) return canvas_->clear(adviceForEnsemble(document));
        if (changed.testFlag(Aspect::NewTree)) canvas_->clear();
        if (changed.testFlag(Aspect::Model)) canvas_->setModel(named->model, validationOf(*named));
        if (changed.testAnyFlags(Aspect::Model | Aspect::Selection)) canvas_->setSelected(document.selection());
    }

    void addOutline() {
        auto* outline = new TreeOutline;
        auto* panel = new AdvisedPanel(outline);
        auto* page = new QWidget;
        page->setFocusProxy(panel);
        QVBoxLayout* column = makeColumn(page);
        column->addWidget(makeOriginNote());
        column->addWidget(panel, 1);
        shell.addTab(Area::Main, page, {"outline", tr("&Outline"), tr("The tree as an indented list"), tr("Ctrl+2")});
        connect(outline, &TreeOutline::nodeSelected, &document, &Document::select);
        connect(outline, &TreeOutline::contextMenuRequested, this, &TreeViews::showNodeMenu);
        follow(Aspect::NewTree, [outline] { outline->clear(); });
        followWhileShown(panel, Aspect::Model, [this, outline, panel] {
            panel->setAdvice(adviceWithoutModel() + adviceForEnsemble(document));
            if (!document.model()) return;
            outline->showModel(document.model()->model, validationOf(*document.model()));
            outline->setSelected(document.selection());
        });
        followWhileShown(panel, Aspect::Selection, [this, outline] { outline->setSelected(document.selection()); });
    }

    void showNodeMenu(NodeId id, const QPoint& at) {
        document.select(id);
        shell.menu(Menu::Node).popup(at);
    }

    // These all act on the picture, so they bring it into view.
    QAction& addView(const ActionInfo& info, const Callback& act) {
        QAction& action = shell.addCommand(Menu::Tree, info, [this, act] {
            shell.showTab(panel_);
            act();
        });
        enableWhen(action, [this] { return document.model() && !document.model()->model.ensemble(); });
        return action;
    }

    void addViewCommands() {
        addView({"find", tr("&Find"), tr("Find an attribute, value or class in the tree"), QKeySequence::Find}, [this] {
            search_->setFocus();
            search_->selectAll();
        });
        addView({"find-next", tr("Find &Next"), tr("Go to the next node found"), tr("F3")},
                [this] { search_->findNext(); });
        addView({"find-previous", tr("Find &Previous"), tr("Go to the node found before"), tr("Shift+F3")},
                [this] { search_->findPrevious(); });
        shell.menu(Menu::Tree).addSeparator();
        addView({"fold", tr("F&old or Unfold"),
                 tr("Hide or show what is below the selected node. The model stays as it is"), tr("Ctrl+.")},
                [this] { canvas_->setFolded(document.selection(), !canvas_->isFolded(document.selection())); });
        addView({"unfold-all", tr("&Unfold All"), tr("Show every node"), tr("Ctrl+U")},
                [this] { canvas_->unfoldAll(); });
        shell.menu(Menu::Tree).addSeparator();
        addView({"zoom-in", tr("Zoom &In"), tr("Make the picture larger"), QKeySequence::ZoomIn},
                [this] { canvas_->zoomIn(); });
        addView({"zoom-out", tr("Zoom Ou&t"), tr("Make the picture smaller"), QKeySequence::ZoomOut},
                [this] { canvas_->zoomOut(); });
        addView({"zoom-fit", tr("Fit in &Window"), tr("Show all that is unfolded"), tr("Ctrl+0")},
                [this] { canvas_->zoomToFit(); });
        addView({"zoom-actual", tr("&Actual Size"), tr("Show cards at their ordinary size")},
                [this] { canvas_->zoomToActualSize(); });
        addView({"top-down", tr("Top to &Bottom"), tr("Put the root at the top, in place of the left")}, [this] {
            canvas_->setTopDown(!canvas_->isTopDown());
        }).setCheckable(true);
    }

    void addPicture(const char* ending, PictureFormat format) {
        const QString kind = QString(ending).toUpper();
        const ActionInfo info{QString("export-") + ending, tr("Picture as %1…").arg(kind),
                              tr("Save the tree, folded as it is now")};
        QAction& action = shell.addCommand(Menu::Export, info, [this, ending, format, kind] {
            saveExport(shell, document, kind, ending, [scene = canvas_->scene(), format](const Job&) {
                return pictureOf(*scene, format).toStdString();
            });
        });
        enableWhen(action, [this] { return document.model() && !document.model()->model.ensemble(); });
    }

    TreePanel* panel_ = new TreePanel;
    TreeCanvas* canvas_ = panel_->canvas();
    TreeSearch* search_ = new TreeSearch(canvas_);
};

}  // namespace

std::unique_ptr<Feature> makeTreeViews(Shell& shell, Document& document) {
    return std::make_unique<TreeViews>(shell, document);
}

}  // namespace coppice
