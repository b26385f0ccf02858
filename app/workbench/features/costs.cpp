#include "core/read/costs.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/project/edits.h"
#include "core/read/typed.h"
#include "widgets/common/controls.h"
#include "widgets/panels/cost_table.h"

namespace coppice {
namespace {

// The Costs tab.
class CostsTab : public Feature {
    Q_DECLARE_TR_FUNCTIONS(CostsTab)

public:
    CostsTab(Shell& window, Document& shown) : Feature(window, shown) {
        auto* page = new QWidget;
        auto* table = new CostTable;
        page->setFocusProxy(table);
        QLabel* help = makeParagraph(
            tr("Type what each mistake costs. Leaf classes follow at once, and the rest at Grow."), Look::Muted);
        help->setContentsMargins(kPanelMargin, 4, kPanelMargin, 6);
        QVBoxLayout* column = makeColumn(page);
        column->addWidget(table, 1);
        column->addWidget(help);
        auto* panel = new AdvisedPanel(page);
        shell.addTab(Area::Below, panel,
                     {"costs", tr("Cost&s"), tr("What each kind of mistake costs"), tr("Ctrl+Shift+O")});
        shell.setTabCorner(panel, makeControls(panel));

        connect(table, &CostTable::costTyped, this, &CostsTab::setCost);
        followWhileShown(panel, Aspect::Model, [this, panel, table] {
            if (document.model() && document.model()->model.predictsNumber())
                return panel->setAdvice(
                    tr("This tree predicts a number, so a mistake costs its square. Other costs need classes."));
            panel->setAdvice(adviceWithoutModel());
            if (const NamedModel* named = document.model())
                table->setCosts(named->model.sharedSchema(), named->model.costs());
        });
    }

private:
    QWidget* makeControls(QWidget* panel) {
        const ActionInfo info{"read-costs", tr("Read C&osts…"),
                              tr("Read costs from a CSV file: true classes down, predicted across")};
        QAction& read = shell.addCommand(Menu::Model, info, [this, panel] {
            askFileToOpen(shell, tr("Read Costs"), tr("Tables (*.csv *.tsv *.txt);;All files (*)"),
                          mainFileOf(document).parent_path(), [this, panel](const std::filesystem::path& file) {
                              shell.showTab(panel);
                              document.startModelEdit(tr("Reading costs"), [file](const NamedModel& named, const Job&) {
                                  return setCosts(named, readCosts(file, named.model.schema().classes()));
                              });
                          });
        });
        enableWhen(read, [this] { return document.model() && !document.model()->model.predictsNumber(); });
        QAction& reset =
            shell.addCommand(Menu::Model, {"reset-costs", tr("Make Costs &Equal"), tr("Let every mistake cost 1")},
                             [this] { change([](const NamedModel& named) { return setCosts(named, {}); }); });
        enableWhen(reset, [this] { return document.model() && !document.model()->model.costs().isUniform(); });

        auto* controls = new QWidget;
        auto* row = new QHBoxLayout(controls);
        row->setContentsMargins({});
        row->addWidget(makeButton(read, tr("Read from CSV…"), Look::Link));
        row->addWidget(makeButton(reset, tr("Make equal"), Look::Link));
        return controls;
    }

    // An ensemble must be scored again, which takes a pass over the data.
    void change(const std::function<NamedModel(const NamedModel&)>& edit) {
        if (!document.model()->model.ensemble()) return document.editModel(edit);
        // A newer edit stops the job of the last, so it makes that one again before its own.
        const QString title = tr("Counting votes");
        if (document.editLane().running() != title) pending_.clear();
        pending_.push_back(edit);
        document.startEdit(title, {.carriesOn = true}, [edits = pending_](const Project& project, const Job& job) {
            NamedModel named = project.model();
            for (const auto& each : edits) {
                job.throwIfCancelled();
                named = each(named);
            }
            return project.with(std::move(named));
        });
    }

    void setCost(Code actual, Code predicted, const QString& text) {
        change([actual, predicted, text](const NamedModel& named) {
            const int classes = named.model.schema().classCount();
            std::vector matrix(classes, std::vector<double>(classes));
            for (Code row = 0; row < classes; ++row) {
                for (Code column = 0; column < classes; ++column)
                    matrix[row][column] = named.model.costs().of(row, column);
            }
            matrix[actual][predicted] = typedValue(AttributeType::Numeric, text.trimmed().toStdString());
            return setCosts(named, Costs(std::move(matrix)));
        });
    }

    std::vector<std::function<NamedModel(const NamedModel&)>> pending_;  // the edits of an ensemble that are under way
};

}  // namespace

std::unique_ptr<Feature> makeCosts(Shell& shell, Document& document) {
    return std::make_unique<CostsTab>(shell, document);
}

}  // namespace coppice
