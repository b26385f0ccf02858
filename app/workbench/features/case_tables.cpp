#include <QAction>

#include <QCheckBox>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "widgets/common/controls.h"
#include "widgets/data/case_table.h"

namespace coppice {
namespace {

// Nearly every predicted number is a little off, so a mistake is a miss of more than twice the tree's training RMSE.
void keepMistakes(Listing& listing, const Model& model, const Table& table) {
    const Column& actual = table.column(table.schema().target());
    const auto fit = model.predictsNumber() ? scoreCounts(model, model.grown().counts()).fit() : std::nullopt;
    std::erase_if(listing, [&](const ListedCase& at) {
        return fit ? std::abs(at.number - actual.numbers()[at.row]) <= 2 * fit->rootMeanSquare()
                   : at.predicted == actual.codes()[at.row] && !at.isRefused;
    });
}

// The Cases tab, with those at the selected node.
class CaseTables : public Feature {
    Q_DECLARE_TR_FUNCTIONS(CaseTables)

public:
    CaseTables(Shell& window, Document& shown) : Feature(window, shown) {
        cases_->setAccessibleName(tr("Cases at the selected node"));
        shell.addTab(Area::Below, casesPanel_,
                     {"cases", tr("&Cases"), tr("The cases that reach the selected node"), tr("Ctrl+7")});
        connect(cases_, &CaseTable::orderChanged, this, &CaseTables::listCases);
        onlyMistakes_ = &shell.addCommand(
            Menu::View,
            {"only-mistakes", tr("List Only &Mistakes"),
             tr("In the Cases tab, list only those that the model gets wrong: for numbers, by over twice its RMSE")},
            [this] {
                shell.showTab(casesPanel_);
                listCases();
            });
        onlyMistakes_->setCheckable(true);
        enableWhen(*onlyMistakes_, [this] { return document.model() && document.model()->hasData(); });
        shell.setTabCorner(casesPanel_, makeCheckBox(*onlyMistakes_, tr("Only mistakes")));
        followWhileShown(casesPanel_, Aspect::Model | Aspect::Selection, [this] { listCases(); });

        connect(cases_, &CaseTable::rowPicked, &document, &Document::rowPicked);
        connect(cases_, &CaseTable::activated, this, [this] { shell.command("show-tree").trigger(); });
    }

private:
    void listCases() {
        listingCases_.cancel();
        const NamedModel* named = document.model();
        if (!named) return casesPanel_->setAdvice(adviceWithoutModel());
        if (!named->hasData()) return casesPanel_->setAdvice(adviceWithoutData());
        const bool onlyWrong = onlyMistakes_->isChecked();
        const Table& table = named->data().table;
        const auto list = [model = named->model, sample = named->sample, place = document.selectedPlace(), onlyWrong,
                           order = cases_->orderFor(table.schema())](const Job& job) {
            Listing listing = listCasesAt(model, place, sample->table, sample->training, sample->validation, job);
            if (onlyWrong) keepMistakes(listing, model, sample->table);
            job.throwIfCancelled();
            if (order) sortListing(listing, sample->table, order->attribute, order->descending);
            return listing;
        };
        const QString adviceIfEmpty = onlyWrong ? tr("The model makes no mistakes here. Select another node.")
                                                : tr("No case reaches this node. Select another.");
        listingCases_.start({}, list, [this, table, adviceIfEmpty](Listing listing) {
            casesPanel_->setAdvice(listing.empty() ? adviceIfEmpty : QString());
            cases_->setCases(table, std::move(listing));
        });
    }

    CaseTable* cases_ = new CaseTable(true);

    AdvisedPanel* casesPanel_ = new AdvisedPanel(cases_);
    QAction* onlyMistakes_ = nullptr;

    JobLane listingCases_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeCaseTables(Shell& shell, Document& document) {
    return std::make_unique<CaseTables>(shell, document);
}

}  // namespace coppice
