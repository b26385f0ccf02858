#include "widgets/charts/pruning_chart.h"

#include <QKeyEvent>
#include <QToolTip>
#include <QVBoxLayout>

#include "widgets/charts/curve_plot.h"

namespace coppice {

PruningChart::PruningChart(QWidget* parent) : QWidget(parent), plot_(new CurvePlot(this)) {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Pruning curve"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(plot_);
    clear();
}

void PruningChart::setCurve(PruningCurve curve) {
    if (curve.points.empty()) return clear();
    setCursor(Qt::SizeHorCursor);
    plot_->setCurve(std::move(curve), {});
}

void PruningChart::clear(const QString& advice) {
    cancel();
    unsetCursor();
    plot_->setCurve({}, advice.isEmpty() ? tr("Grow a tree to see how its errors change with its size.") : advice);
}

void PruningChart::setCurrent(int leaves, std::optional<double> error) {
    current_ = leaves;
    currentError_ = error;
    showHandle();
}

std::optional<double> PruningChart::errorOffCurve() const {
    return plot_->errorOffCurve();
}

std::optional<Plot> PruningChart::plotToExport() const {
    return plot_->curve().points.empty() ? std::nullopt : std::optional(plot_->asPlot());
}

QPoint PruningChart::positionOf(int leaves) const {
    return {qRound(plot_->xOf(leaves)), height() / 2};
}

void PruningChart::showHandle() {
    plot_->setHandle(handleSize(), preview_ ? std::nullopt : currentError_, hasFocus());
}

void PruningChart::preview(int leaves) {
    if (leaves == handleSize()) return;
    preview_ = leaves;
    showHandle();
    Q_EMIT previewed(leaves);
}

void PruningChart::choose() {
    grip_.reset();
    if (!preview_) return;
    current_ = *std::exchange(preview_, std::nullopt);
    Q_EMIT chosen(current_);
}

void PruningChart::cancel() {
    grip_.reset();
    if (!std::exchange(preview_, std::nullopt)) return;
    showHandle();
    Q_EMIT previewCancelled();
}

void PruningChart::step(int direction, bool inSequenceOnly) {
    std::optional<int> nearest;
    for (const auto& point : plot_->curve().points) {
        const bool isAhead = (point.leaves - handleSize()) * direction > 0 && (point.isInSequence || !inSequenceOnly);
        if (isAhead && (!nearest || direction < 0)) nearest = point.leaves;
    }
    if (nearest) preview(*nearest);
}

bool PruningChart::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::FocusOut) choose();
    if (type == QEvent::FocusIn || type == QEvent::FocusOut) showHandle();
    if (type == QEvent::ShortcutOverride && preview_) event->accept();  // no other edit in the midst of this one
    if (type == QEvent::ToolTip && !plot_->curve().points.empty()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plot_->describe(plot_->pointNear(help->x())), this);
        return true;
    }
    return QWidget::event(event);
}

void PruningChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || plot_->curve().points.empty()) return;
    // Taking hold of the handle does not move it; a press elsewhere does.
    const bool isOnHandle = plot_->isOnHandle(event->position());
    grip_ = isOnHandle ? event->position().x() - plot_->xOf(handleSize()) : 0;
    if (!isOnHandle) mouseMoveEvent(event);
}

void PruningChart::mouseMoveEvent(QMouseEvent* event) {
    if (grip_) preview(plot_->pointNear(event->position().x() - *grip_).leaves);
}

void PruningChart::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) choose();
}

void PruningChart::keyPressEvent(QKeyEvent* event) {
    const auto& points = plot_->curve().points;
    if (points.empty()) return QWidget::keyPressEvent(event);
    switch (event->key()) {
    case Qt::Key_Left:
        return step(-1, false);
    case Qt::Key_Right:
        return step(1, false);
    case Qt::Key_PageDown:
        return step(-1, true);
    case Qt::Key_PageUp:
        return step(1, true);
    case Qt::Key_Home:
        return preview(points.front().leaves);
    case Qt::Key_End:
        return preview(points.back().leaves);
    case Qt::Key_Escape:
        if (preview_) return cancel();
        [[fallthrough]];
    default:
        QWidget::keyPressEvent(event);
    }
}

void PruningChart::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat() && !grip_) choose();
}

}  // namespace coppice
