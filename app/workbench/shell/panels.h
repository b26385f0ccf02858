#pragma once

#include <QSplitter>
#include <map>

#include "app/workbench/shell/shell.h"

class QSettings;
class QTabWidget;

namespace coppice {

// The sections at the left and the three groups of tabs: which are in sight, and how large.
class Panels : public QSplitter {
    Q_OBJECT

public:
    Panels();

    QTabWidget& tabs(Area area) const { return *tabs_.at(area); }
    // Null for a page that is no tab.
    QTabWidget* groupOf(const QWidget* page) const;
    void addSection(QWidget* page, const QString& title, int stretch);

    // Brings a tab or a section into sight.
    void reveal(QWidget* page);
    void giveAllRoom(QWidget* page);
    bool isMainAlone() const { return isMainAlone_; }
    void setMainAlone(bool alone);

    void save(QSettings& settings) const;
    void restore(const QSettings& settings);
    void reset();

Q_SIGNALS:
    void arranged();

private:
    bool isRoomTaken() const;
    void arrange();

    std::map<Area, QTabWidget*> tabs_;
    QSplitter* sections_;
    QSplitter* middle_;
    bool isMainAlone_ = false;
};

}  // namespace coppice
