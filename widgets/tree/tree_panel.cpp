#include "widgets/tree/tree_panel.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

#include "widgets/style/wording.h"
#include "widgets/tree/breadcrumb.h"
#include "widgets/tree/legend.h"
#include "widgets/tree/minimap.h"

namespace coppice {

TreePanel::TreePanel(QWidget* parent) : QWidget(parent), canvas_(new TreeCanvas(this)), top_(new QHBoxLayout) {
    setFocusProxy(canvas_);
    new Minimap(canvas_);
    auto* legend = new Legend;
    connect(canvas_, &TreeCanvas::modelChanged, legend,
            [this, legend] { legend->showModel(canvas_->scene() ? canvas_->scene()->sharedShown() : nullptr); });

    top_->setContentsMargins(16, 4, 8, 0);
    top_->addWidget(new Breadcrumb(canvas_), 1);
    top_->addWidget(makeViewButtons());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top_);
    column->addWidget(canvas_, 1);
    column->addWidget(legend);
}

void TreePanel::addControl(QWidget* control) {
    top_->addSpacing(6);
    top_->addWidget(control);
}

QWidget* TreePanel::makeViewButtons() {
    auto* buttons = new QWidget(this);
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto add = [&](const QString& text, const QString& tip, const auto& action) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        button->setAccessibleName(tip);
        button->setFocusPolicy(Qt::NoFocus);  // the canvas has a key for each
        setLook(button, Look::Link);
        connect(button, &QToolButton::clicked, canvas_, action);
        row->addWidget(button);
        return button;
    };
    add(QStringLiteral("−"), tr("Zoom out (−)"), &TreeCanvas::zoomOut);
    QToolButton* zoom = add(percentLabel(1), tr("Actual size (1)"), &TreeCanvas::zoomToActualSize);
    zoom->setFixedWidth(zoom->sizeHint().width());
    add(QStringLiteral("+"), tr("Zoom in (+)"), &TreeCanvas::zoomIn);
    add(tr("Fit"), tr("Fit what is unfolded in the view (0)"), &TreeCanvas::zoomToFit);
    add(tr("All"), tr("Unfold the whole tree and fit it in the view"), [this] {
        canvas_->unfoldAll();
        canvas_->zoomToFit();
    });

    // Keeping their room while hidden spares the canvas a resize when the first tree arrives.
    QSizePolicy policy = buttons->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    buttons->setSizePolicy(policy);
    buttons->hide();
    connect(canvas_, &TreeCanvas::viewChanged, buttons, [this, buttons, zoom] {
        buttons->setVisible(canvas_->scene() != nullptr);
        zoom->setText(percentLabel(canvas_->camera().zoom()));
    });
    return buttons;
}

void TreePanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), currentTheme().canvas);
}

}  // namespace coppice
