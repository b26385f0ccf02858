#pragma once

#include <QStringList>
#include <utility>

namespace coppice {

// The projects and tables that were opened or saved lately, in any window.
class RecentFiles {
public:
    static constexpr int kMostListed = 8;

    // The file that holds the list.
    explicit RecentFiles(QString store) : store_(std::move(store)) {}

    // Newest first. One that is not there is left out but remembered, since its disk may come back.
    QStringList present() const;
    void add(const QString& file) const;
    void clear() const;

private:
    QString store_;
};

}  // namespace coppice
