#pragma once

#include <memory>
#include <vector>

#include "app/workbench/features/project_files.h"

namespace coppice {

// A shell, a document, and the features that connect them.
class MainWindow : public Shell {
public:
    // The folder keeps unsaved work, the copies of samples and the list of recent files.
    explicit MainWindow(const QString& dataFolder);

    Document& document() { return document_; }
    ProjectFiles& files() { return files_; }

private:
    Document document_;
    ProjectFiles files_;
    std::vector<std::unique_ptr<Feature>> features_;
};

}  // namespace coppice
