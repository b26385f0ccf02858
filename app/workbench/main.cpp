#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>
#include <QStandardPaths>

#include "app/workbench/features/features.h"
#include "app/workbench/main_window.h"
#include "app/workbench/shell/dialogs.h"
#include "app/workbench/shell/translations.h"

int main(int argc, char** argv) {
    QApplication application(argc, argv);
    QApplication::setOrganizationName("Coppice");
    QApplication::setApplicationName("Coppice");
    QApplication::setApplicationVersion(COPPICE_VERSION);
    QApplication::setDesktopFileName("coppice");
    QApplication::setWindowIcon(QIcon(":/coppice.svg"));

    coppice::installTranslations(application, coppice::translationsFolder());

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "Grow, prune and export decision trees."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("file", QApplication::translate("main", "A data file or a project."), "[FILE]");
    parser.process(application);
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1) parser.showHelp(EXIT_FAILURE);

    coppice::applyChosenTheme();
    coppice::MainWindow window(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    window.restoreLayout();
    QObject::connect(&application, &QApplication::aboutToQuit, &window, &coppice::Shell::saveLayout);
    window.show();
    if (!files.empty()) window.files().open(coppice::toPath(files.front()));
    return QApplication::exec();
}
