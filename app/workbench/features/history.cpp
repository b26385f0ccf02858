#include <QAction>
#include <QPushButton>
#include <QToolBar>
#include <QUndoView>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "widgets/common/controls.h"
#include "widgets/style/short_label.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Undo, Redo, and the list of steps.
class History : public Feature {
    Q_DECLARE_TR_FUNCTIONS(History)

public:
    History(Shell& window, Document& shown) : Feature(window, shown) {
        QUndoStack& steps = document.history();
        QAction& undo =
            shell.addCommand(Menu::Edit, {"undo", tr("&Undo"), tr("Take back the last change"), QKeySequence::Undo},
                             [&steps] { steps.undo(); });
        QAction& redo =
            shell.addCommand(Menu::Edit, {"redo", tr("&Redo"), tr("Make the change again"), tr("Ctrl+Shift+Z")},
                             [&steps] { steps.redo(); });
        redo.setShortcuts({redo.shortcut(), tr("Ctrl+Y")});
        shell.toolBar().addWidget(makeButton(undo, tr("Undo")));
        shell.toolBar().addWidget(makeButton(redo, tr("Redo")));

        auto* list = new QUndoView(&steps);
        list->setAccessibleName(tr("History"));
        list->setEmptyLabel(tr("As opened"));
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto* panel = new AdvisedPanel(list);
        panel->setContentsMargins(8, 4, 8, 0);
        shell.addTab(Area::Below, panel,
                     {"history", tr("&History"), tr("Your changes. Select one to go back to it"), tr("Ctrl+9")});

        const auto refresh = [&steps, &undo, &redo, panel] {
            undo.setEnabled(steps.canUndo());
            redo.setEnabled(steps.canRedo());
            undo.setText(tr("&Undo %1").arg(shortened(steps.undoText())).trimmed());
            redo.setText(tr("&Redo %1").arg(shortened(steps.redoText())).trimmed());
            panel->setAdvice(steps.count() > 0
                                 ? QString()
                                 : tr("Each change will be listed here. Try selecting a node and pruning it."));
        };
        connect(&steps, &QUndoStack::indexChanged, this, refresh);
        refresh();
    }

private:
    static QString shortened(const QString& text) {
        constexpr int kLongest = 50;
        return literalCaption(shortLabel(text, kLongest));
    }
};

}  // namespace

std::unique_ptr<Feature> makeHistory(Shell& shell, Document& document) {
    return std::make_unique<History>(shell, document);
}

}  // namespace coppice
