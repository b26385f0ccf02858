#pragma once

#include "app/workbench/features/feature.h"

namespace coppice {

// Opening, dropping, saving and closing.
class ProjectFiles : public Feature {
    Q_DECLARE_TR_FUNCTIONS(ProjectFiles)

public:
    ProjectFiles(Shell& window, Document& shown);

    // Opens a project, or a data file and grows its first tree. It asks first about unsaved work, as does the next.
    void open(const std::filesystem::path& file);
    void unlessWorkIsLost(const Callback& proceed);
    // This one does not ask.
    void openTable(const std::filesystem::path& file, const ReadOptions& options);
    // Shows a project that has been loaded, and says so if its data is missing or has changed.
    void show(OpenedProject opened, const std::filesystem::path& file, bool isUnsaved = false);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void chooseAndOpen();
    void startTable();
    void pasteTable(const std::string& text, const ReadOptions& options);
    void save(const Callback& then);
    void saveAs(const Callback& then);
    void saveTo(const std::filesystem::path& file, const Callback& then);

    bool mayClose_ = false;
};

// The data's file, or a name alone for a typed table or a sample, so that nothing is saved beside the samples.
std::filesystem::path dataPathOf(const Project& project);
// The project's file or, until it has one, its data's.
std::filesystem::path mainFileOf(const Document& document);
// Asks for a file beside that one, then makes an export and writes it there in the background.
void saveExport(Shell& shell, Document& document, const QString& label, std::string_view ending,
                const std::function<std::string(const Job&)>& make);
using ReadChoices = decltype(ReadOptions::settings);
// Shows why a file could not be read, with the setting that would cure it if there is one.
void offerSetting(Shell& shell, const std::exception& error, const ReadChoices& tried,
                  const std::function<void(const ReadChoices&)>& retry, const std::filesystem::path& file = {});
// "*.csv *.arff" and so on, for a file dialog.
QString dataFilePatterns();

}  // namespace coppice
