#include "app/workbench/main_window.h"

#include "app/workbench/features/features.h"

namespace coppice {

MainWindow::MainWindow(const QString& recoveryFolder) : files_(*this, document_) {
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
        makePruning,
        makeEnsembles,
        makeDataEditing,
        makeFollowing,
        makeCaseTables,
        makeHierarchies,
        makeEvaluating,
        makeComparing,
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
    for (const auto make : makers) features_.push_back(make(*this, document_));
    features_.push_back(makeDatabases(*this, document_, files_));
    features_.push_back(makeRecovery(*this, document_, files_, recoveryFolder));
}

}  // namespace coppice
