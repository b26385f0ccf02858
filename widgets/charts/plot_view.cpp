#include "widgets/charts/plot_view.h"

#include <QKeyEvent>
#include <QPushButton>
#include <algorithm>

#include "widgets/charts/plot_canvas.h"

namespace coppice {

PlotView::PlotView(const QString& name, QWidget* parent)
    : QWidget(parent), canvas_(new PlotCanvas(this)), export_(makeExportButton(*this)) {
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    export_->hide();
}

void PlotView::setPlot(Plot plot) {
    selected_ = pointedAt_ = std::nullopt;
    export_->setVisible(!plot.empty());
    canvas_->setPlot(std::move(plot));
}

const Plot& PlotView::plot() const {
    return canvas_->plot();
}

void PlotView::select(std::optional<PlotSpot> spot) {
    selected_ = spot;
    canvas_->setMarks(selected_, pointedAt_);
}

QPoint PlotView::positionOf(PlotSpot spot) const {
    return canvas_->positionOf(spot).toPoint();
}

std::optional<Plot> PlotView::plotToExport() const {
    return plot().empty() ? std::nullopt : std::optional(plot());
}

void PlotView::pointAt(std::optional<PlotSpot> spot) {
    if (spot == pointedAt_) return;
    pointedAt_ = spot;
    setAccessibleDescription(spot ? canvas_->describe(*spot).join(u'\n') : QString());
    canvas_->setMarks(selected_, pointedAt_);
}

void PlotView::step(int series, int points) {
    const auto& all = plot().series;
    const auto count = static_cast<int>(all.size());
    PlotSpot spot = pointedAt_ ? PlotSpot{pointedAt_->series + series, pointedAt_->point} : PlotSpot{};
    for (int tried = 0; tried < count; ++tried, spot.series += series < 0 ? -1 : 1) {
        spot.series = (spot.series + count) % count;
        const auto size = static_cast<int>(all[spot.series].points.size());
        if (size == 0 || all[spot.series].style == Plot::Style::Reference) continue;
        // A long curve is crossed in about a hundred steps.
        const int stride = plot().hasBars() ? 1 : size / 100 + 1;
        spot.point = std::clamp(spot.point + (pointedAt_ ? points * stride : 0), 0, size - 1);
        return pointAt(spot);
    }
}

bool PlotView::event(QEvent* event) {
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut) pointAt({});
    if (event->type() == QEvent::FocusIn) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason) step(0, 0);
    }
    return QWidget::event(event);
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
    export_->adjustSize();
    export_->move(width() - export_->width() - 8, 2);
    canvas_->setCorner(export_->size());
    canvas_->setGeometry(rect());
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    pointAt(canvas_->spotNear(event->position()));
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton && pointedAt_) Q_EMIT picked(*pointedAt_);
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int way = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
    const bool isUpright = key == Qt::Key_Up || key == Qt::Key_Down;
    if (isUpright && !plot().hasBars()) return step(way, 0);
    if (isUpright || key == Qt::Key_Left || key == Qt::Key_Right) return step(0, way);
    if (!pointedAt_ || (key != Qt::Key_Return && key != Qt::Key_Enter)) return QWidget::keyPressEvent(event);
    Q_EMIT picked(*pointedAt_);
}

QByteArray pictureOf(const Plot& plot, PictureFormat format) {
    const int bars = plot.hasBars() ? static_cast<int>(plot.series.front().points.size()) : 0;
    const QSize size(800, plot.hasBars() ? std::clamp(120 + 22 * bars, 200, 1400) : 500);
    PlotCanvas canvas(nullptr);
    canvas.setForPaper();
    canvas.setAttribute(Qt::WA_DontShowOnScreen);  // it is laid out only once shown
    canvas.setAttribute(Qt::WA_QuitOnClose, false);
    canvas.setFixedSize(size);
    canvas.show();
    canvas.setPlot(plot);
    const auto paint = [&](QPainter& painter) {
        painter.setRenderHint(QPainter::Antialiasing);
        canvas.render(&painter, QRect({}, size), QRect({}, size));
    };
    return pictureFile({.title = PlotView::tr("Chart"), .size = size, .paint = paint}, format);
}

}  // namespace coppice
