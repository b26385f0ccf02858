#pragma once

#include <QString>
#include <memory>

namespace coppice {

class Document;
class Feature;
class ProjectFiles;
class Shell;

// Each of these is one file in this folder. main_window.cpp lists them in the order of their menu items and tabs.
std::unique_ptr<Feature> makeAttributes(Shell& shell, Document& document);
std::unique_ptr<Feature> makeCaseTables(Shell& shell, Document& document);
std::unique_ptr<Feature> makeComparing(Shell& shell, Document& document);
std::unique_ptr<Feature> makeConfusion(Shell& shell, Document& document);
std::unique_ptr<Feature> makeCosts(Shell& shell, Document& document);
std::unique_ptr<Feature> makeDataEditing(Shell& shell, Document& document);
std::unique_ptr<Feature> makeDataSource(Shell& shell, Document& document);
std::unique_ptr<Feature> makeEnsembles(Shell& shell, Document& document);
std::unique_ptr<Feature> makeEvaluating(Shell& shell, Document& document);
std::unique_ptr<Feature> makeExperimenting(Shell& shell, Document& document);
std::unique_ptr<Feature> makeExporting(Shell& shell, Document& document);
std::unique_ptr<Feature> makeFollowing(Shell& shell, Document& document);
std::unique_ptr<Feature> makeGrowing(Shell& shell, Document& document);
std::unique_ptr<Feature> makeHierarchies(Shell& shell, Document& document);
std::unique_ptr<Feature> makeHistory(Shell& shell, Document& document);
std::unique_ptr<Feature> makeModels(Shell& shell, Document& document);
std::unique_ptr<Feature> makeNodeDetails(Shell& shell, Document& document);
std::unique_ptr<Feature> makePruning(Shell& shell, Document& document);
std::unique_ptr<Feature> makeRegions(Shell& shell, Document& document);
std::unique_ptr<Feature> makeRules(Shell& shell, Document& document);
std::unique_ptr<Feature> makeSavingResults(Shell& shell, Document& document);
std::unique_ptr<Feature> makeScoring(Shell& shell, Document& document);
std::unique_ptr<Feature> makeStatus(Shell& shell, Document& document);
std::unique_ptr<Feature> makeTeaching(Shell& shell, Document& document);
std::unique_ptr<Feature> makeTreeViews(Shell& shell, Document& document);
std::unique_ptr<Feature> makeWhyThisCase(Shell& shell, Document& document);
std::unique_ptr<Feature> makeWindowCommands(Shell& shell, Document& document);

std::unique_ptr<Feature> makeDatabases(Shell& shell, Document& document, ProjectFiles& files);
std::unique_ptr<Feature> makeRecovery(Shell& shell, Document& document, ProjectFiles& files, const QString& folder);
std::unique_ptr<Feature> makeStarting(Shell& shell, Document& document, ProjectFiles& files, const QString& dataFolder);

// The theme that the user last chose, or else the one that suits the desktop.
void applyChosenTheme();

}  // namespace coppice
