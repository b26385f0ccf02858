#pragma once

#include <optional>

#include "core/evaluate/plot.h"

class QPushButton;
class QWidget;

namespace coppice {

// A widget that is also one of these can be saved and copied from the window's Export menu and from its context menu.
class Exportable {
public:
    virtual ~Exportable() = default;

    // A chart gives the first and a table the second.
    virtual std::optional<Plot> plotToExport() const { return {}; }
    virtual std::optional<ResultTable> tableToExport() const { return {}; }
};

// A small button, placed by the caller, that opens an Exportable widget's context menu.
QPushButton* makeExportButton(QWidget& exportable);

}  // namespace coppice
