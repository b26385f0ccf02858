#include "app/workbench/shell/translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include "core/base/words.h"

namespace coppice {

QString translationsFolder() {
    return QCoreApplication::applicationDirPath() + "/../share/coppice/translations";
}

void installTranslations(QObject& owner, const QString& folder, const QLocale& locale) {
    const auto install = [&](const QString& name, const QString& from) {
        auto* translator = new QTranslator(&owner);
        return translator->load(locale, name, "_", from) && QCoreApplication::installTranslator(translator);
    };
    // Qt's alone would mix two languages, and might mirror an English window.
    if (!install("coppice", folder)) return;
    install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    useTranslations(folder.toStdString());
}

}  // namespace coppice
