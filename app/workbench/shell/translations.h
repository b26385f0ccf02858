#pragma once

#include <QLocale>
#include <QString>

class QObject;

namespace coppice {

// share/coppice/translations, beside the folder that holds the program.
QString translationsFolder();

// Puts the window into the user's language, if the folder has a coppice_LANGUAGE.qm, for as long as the owner lives.
void installTranslations(QObject& owner, const QString& folder, const QLocale& locale = {});

}  // namespace coppice
