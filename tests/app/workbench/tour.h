#pragma once

#include <functional>
#include <set>
#include <string>

#include "tests/app/workbench/driver.h"

namespace coppice::test {

// For what must hold on every tab, those not yet written included.
class Tour : public Workbench {
protected:
    enum class Target { Class, Number };

    // A small table whose names are all too long for their places. Each holds "lengthy".
    void openLongNames(Target target = Target::Class);
    // Calls `check` as the window is, and then with each tab and section that applies in sight.
    void visitEveryTab(const std::function<void()>& check);
    QWidgetList shownWidgets() const;
    void complain(const QWidget& about, const QString& fault);

    std::set<std::string> complaints;

private:
    bool selectFirstRows();
};

}  // namespace coppice::test
