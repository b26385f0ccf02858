#include "app/workbench/start/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace coppice {
namespace {

constexpr const char* kRecentKey = "files";
constexpr int kMostRemembered = 30;

}  // namespace

QStringList RecentFiles::present() const {
    QStringList files = QSettings(store_, QSettings::IniFormat).value(kRecentKey).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    return files.mid(0, kMostListed);
}

void RecentFiles::add(const QString& file) const {
    if (!QFileInfo(file).isFile()) return;  // a server's address, or a pipe
    QSettings settings(store_, QSettings::IniFormat);
    QStringList files = settings.value(kRecentKey).toStringList();
    const QString whole = QFileInfo(file).absoluteFilePath();
    files.removeAll(whole);
    files.prepend(whole);
    settings.setValue(kRecentKey, QStringList(files.mid(0, kMostRemembered)));
}

void RecentFiles::clear() const {
    QSettings(store_, QSettings::IniFormat).remove(kRecentKey);
}

}  // namespace coppice
