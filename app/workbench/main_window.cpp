#include "app/workbench/main_window.h"

#include "app/workbench/features/features.h"

namespace coppice {

MainWindow::MainWindow(const QString& dataFolder) : files_(*this, document_) {
    // clang-format off
    const auto makers = {
        makeNodeDetails,
        makeWhyThisCase,
        makeAttributes,
        makeDataSource,
        makeGrowing,
        makeModels,
        makeTreeViews,
        makeRules,
        makeRegions,
        makePruning,
        makeEnsembles,
        makeDataEditing,
        makeFollowing,
        makeCaseTables,
        makeHierarchies,
        makeEvaluating,
        makeComparing,
        makeExperimenting,
        makeConfusion,
        makeCosts,
        makeHistory,
        makeTeaching,
        makeExporting,
        makeSavingResults,
        makeScoring,
        makeStatus,
        makeWindowCommands,
    };
    // clang-format on
    features_.push_back(makeStarting(*this, document_, files_, dataFolder));
    for (const auto make : makers) features_.push_back(make(*this, document_));
    features_.push_back(makeDatabases(*this, document_, files_));
    features_.push_back(makeRecovery(*this, document_, files_, dataFolder + "/recovery"));
    showStartPage(true);  // now that there are tabs to put out of reach
}

}  // namespace coppice
