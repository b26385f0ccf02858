#pragma once

#include <QWidget>

#include "widgets/tree/tree_canvas.h"

class QBoxLayout;

namespace coppice {

// A canvas with its breadcrumb, zoom buttons, legend and minimap, which all follow it.
class TreePanel : public QWidget {
    Q_OBJECT

public:
    explicit TreePanel(QWidget* parent = nullptr);

    TreeCanvas* canvas() const { return canvas_; }

    // Puts a control in the row above the canvas.
    void addControl(QWidget* control);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeViewButtons();

    TreeCanvas* canvas_;
    QBoxLayout* top_;
};

}  // namespace coppice
