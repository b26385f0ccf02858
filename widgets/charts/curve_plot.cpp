#include "widgets/charts/curve_plot.h"

#include <QCategoryAxis>
#include <QGraphicsLayout>

#include <algorithm>
#include <cmath>

#include "widgets/charts/chart_parts.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

using Point = PruningCurve::Point;

// Beyond this the axis is logarithmic, since most of what happens happens among the small trees.
constexpr int kMostLeavesOnLinearAxis = 60;
constexpr QMarginsF kAroundPlot{62, 34, 108, 26};

double lastError(const Point& point) {
    return point.validation.value_or(point.training);
}

}  // namespace

CurvePlot::CurvePlot(QWidget* parent) : QChartView(parent) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    makePlain(*this);
}

void CurvePlot::setCurve(PruningCurve curve, const QString& advice) {
    curve_ = std::move(curve);
    advice_ = advice;
    rebuild();
}

void CurvePlot::setHandle(int leaves, std::optional<double> error, bool hasFocus) {
    handle_ = leaves;
    error_ = error;
    hasFocus_ = hasFocus;
    viewport()->update();
}

std::optional<double> CurvePlot::errorOffCurve() const {
    constexpr double kLeastShareApart = 0.02;
    const Point* point = pointOf(handle_);
    const bool isOnCurve = error_ && point && std::abs(*error_ - lastError(*point)) <= kLeastShareApart * *error_;
    return isOnCurve ? std::nullopt : error_;
}

Plot CurvePlot::asPlot() const {
    Plot plot{.title = tr("Pruning curve").toStdString()};
    plot.x = {tr("Leaves").toStdString(), Plot::Unit::Whole, curve_.points.back().leaves > kMostLeavesOnLinearAxis};
    plot.y = {(curve_.isRmse   ? tr("RMSE")
               : curve_.isCost ? tr("Mean cost")
                               : tr("Error"))
                  .toStdString(),
              curve_.isCost ? Plot::Unit::Number : Plot::Unit::Share};
    Plot::Series unseen{(curve_.isCrossValidated ? tr("cross-validated") : tr("validation")).toStdString()};
    Plot::Series training{.name = tr("training").toStdString(), .isMuted = true};
    Plot::Series marks{.style = Plot::Style::Dots, .isMuted = true};
    for (const Point& point : curve_.points) {
        const double leaves = point.leaves;
        training.points.push_back({leaves, point.training});
        if (point.validation) unseen.points.push_back({leaves, *point.validation});
        if (point.leaves == curve_.minimum)
            marks.points.push_back({leaves, lastError(point), {}, tr("best").toStdString()});
        if (point.leaves == curve_.oneStandardError)
            marks.points.push_back({leaves, lastError(point), {}, tr("1-SE").toStdString()});
    }
    plot.series = {unseen, training, marks};
    return plot;
}

double CurvePlot::scaled(int leaves) const {
    return curve_.points.back().leaves > kMostLeavesOnLinearAxis ? std::log(leaves) : leaves;
}

void CurvePlot::addAxes() {
    const int first = curve_.points.front().leaves;
    const int last = std::max(curve_.points.back().leaves, first + 1);
    QCategoryAxis* sizes = makeAxis(scaled(first), scaled(last));
    sizes->setGridLineVisible(false);
    const int stride = static_cast<int>(roundStep(std::max(last / 12.0, 1.0)));
    for (int leaves = first; leaves <= last;) {
        sizes->append(countLabel(leaves), scaled(leaves));
        leaves = last > kMostLeavesOnLinearAxis ? qRound(roundStep(leaves + 1)) : (leaves / stride + 1) * stride;
    }
    chart()->addAxis(sizes, Qt::AlignBottom);

    double low = curve_.points.front().training;
    double high = low;
    for (const Point& point : curve_.points) {
        low = std::min({low, point.training, lastError(point)});
        high = std::max({high, point.training, lastError(point)});
    }
    chart()->addAxis(makeErrorAxis(low, high, curve_.isCost), Qt::AlignLeft);
}

void CurvePlot::rebuild() {
    wipe(*this);
    if (curve_.points.empty()) return;
    addAxes();
    QList<QPointF> training;
    QList<QPointF> validation;
    for (const Point& point : curve_.points) {
        training.emplace_back(scaled(point.leaves), point.training);
        if (point.validation) validation.emplace_back(scaled(point.leaves), *point.validation);
    }
    addLine(*chart(), training, currentTheme().neutral);
    addLine(*chart(), validation, currentTheme().accent);
    chart()->layout()->activate();
}

void CurvePlot::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::StyleChange) rebuild();
}

void CurvePlot::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    chart()->setPlotArea(QRectF(rect()) - kAroundPlot);
    rebuild();  // in Qt 6.4, axes that exist already do not follow a fixed plot area
}

QPointF CurvePlot::positionOf(int leaves, double value) const {
    return chart()->mapToPosition({scaled(leaves), value});
}

double CurvePlot::xOf(int leaves) const {
    return positionOf(std::clamp(leaves, curve_.points.front().leaves, curve_.points.back().leaves), 0).x();
}

const Point& CurvePlot::pointNear(double x) const {
    return *std::ranges::min_element(curve_.points, {},
                                     [&](const Point& point) { return std::abs(xOf(point.leaves) - x); });
}

const Point* CurvePlot::pointOf(std::optional<int> leaves) const {
    const auto found = std::ranges::find(curve_.points, leaves.value_or(0), &Point::leaves);
    return found == curve_.points.end() ? nullptr : &*found;
}

QString CurvePlot::valueLabel(double value) const {
    if (curve_.isRmse) return tr("RMSE %1").arg(value, 0, 'g', 4);
    return curve_.isCost ? tr("mean cost %1").arg(value, 0, 'g', 4) : tr("%1 errors").arg(percentLabel(value, 1));
}

QString CurvePlot::describe(const Point& point) const {
    QStringList lines{leavesLabel(point.leaves), tr("Training: %1").arg(valueLabel(point.training))};
    if (point.validation)
        lines << (curve_.isCrossValidated ? tr("Cross-validated: %1") : tr("Validation: %1"))
                     .arg(valueLabel(*point.validation));
    if (point.leaves == curve_.minimum) lines << tr("This size does best on unseen cases.");
    if (point.leaves == curve_.oneStandardError) lines << tr("The smallest within one standard error of the best.");
    if (point.isInSequence) lines << tr("Cost-complexity pruning gives this size.");
    return literalTooltip(lines.join(u'\n'));
}

QString CurvePlot::handleText() const {
    return tr("%1: drag").arg(leavesLabel(handle_));
}

QRectF CurvePlot::handleRect() const {
    const double length = QFontMetricsF(uiFont(11, QFont::Medium)).horizontalAdvance(handleText()) + 48;
    return {std::max(2.0, std::min(xOf(handle_) - length / 2, width() - length - 2)), 5, length, 20};
}

bool CurvePlot::isOnHandle(QPointF position) const {
    return handleRect().contains(position) || std::abs(position.x() - xOf(handle_)) <= 4;
}

void CurvePlot::drawLineNames(QPainter& painter) const {
    constexpr double kLine = 14;
    const Theme& theme = currentTheme();
    const Point& last = curve_.points.back();
    const QRectF plot = chart()->plotArea();
    const double left = plot.right() + 8;
    const double training = positionOf(last.leaves, last.training).y() + 4;
    painter.setFont(uiFont(12));
    painter.setPen(theme.muted);
    painter.drawText(QPointF(left, training), tr("training"));
    if (last.validation) {
        const double own = positionOf(last.leaves, *last.validation).y() + 4;
        painter.setFont(uiFont(12, QFont::DemiBold));
        painter.setPen(theme.accent);
        painter.drawText(QPointF(left, std::abs(own - training) < kLine ? training - kLine : own),
                         curve_.isCrossValidated ? tr("cross-validated") : tr("validation"));
    }
    painter.setFont(uiFont(11));
    painter.setPen(theme.muted);
    painter.drawText(QPointF(left + 14, plot.bottom() + 17), tr("leaves"));
    painter.translate(16, plot.center().y());
    painter.rotate(-90);
    painter.drawText(QRectF(-60, -8, 120, 16), Qt::AlignCenter,
                     curve_.isRmse   ? tr("RMSE")
                     : curve_.isCost ? tr("mean cost")
                                     : tr("errors"));
    painter.rotate(90);
    painter.translate(-16, -plot.center().y());
}

void CurvePlot::drawMarks(QPainter& painter) const {
    const Theme& theme = currentTheme();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.neutral);
    double clearFrom = 0;
    for (const Point& point : curve_.points) {
        if (!point.isInSequence || xOf(point.leaves) < clearFrom) continue;
        painter.drawEllipse(positionOf(point.leaves, point.training), 2.6, 2.6);
        clearFrom = xOf(point.leaves) + 7;
    }
    painter.setFont(uiFont(11, QFont::Medium));
    const auto mark = [&](std::optional<int> leaves, const QString& name, Qt::Alignment side) {
        const Point* point = pointOf(leaves);
        if (!point) return;
        const QPointF position = positionOf(point->leaves, lastError(*point));
        painter.setPen(QPen(theme.accent, 1.6));
        painter.setBrush(theme.panel);
        painter.drawEllipse(position, 4, 4);
        // To either side, so that the two names clear each other and the handle. The curves' names are past the edge.
        const bool isAtEdge = side == Qt::AlignLeft && position.x() > chart()->plotArea().right() - 30;
        if (isAtEdge) side = Qt::AlignRight;
        const QRectF room(position + QPointF(side == Qt::AlignRight ? -83 : 3, isAtEdge ? -38 : -24), QSizeF(80, 14));
        painter.fillRect(painter.boundingRect(room, side.toInt(), name), theme.panel);
        painter.drawText(room, side.toInt(), name);
    };
    mark(curve_.minimum, tr("best"), Qt::AlignLeft);
    mark(curve_.oneStandardError, tr("1-SE"), Qt::AlignRight);
}

void CurvePlot::drawOwnError(QPainter& painter, double error) const {
    const Theme& theme = currentTheme();
    const QRectF plot = chart()->plotArea();
    const QPointF position(xOf(handle_), std::clamp(positionOf(handle_, error).y(), plot.top(), plot.bottom()));
    const QString name = tr("this tree: %1").arg(valueLabel(error));
    const bool isRightward = position.x() < plot.center().x();
    const int side = isRightward ? Qt::AlignLeft : Qt::AlignRight;
    const QRectF room(position.x() + (isRightward ? 8 : -208), plot.top() - 7, 200, 14);
    painter.setFont(uiFont(11, QFont::Medium));
    painter.fillRect(painter.boundingRect(room, side, name), theme.panel);
    painter.setPen(theme.text);
    painter.drawText(room, side, name);
    painter.setBrush(theme.accent);
    painter.drawEllipse(position, 4, 4);
}

void CurvePlot::drawHandle(QPainter& painter) const {
    const QColor color = hasFocus_ ? currentTheme().accent : currentTheme().text;
    const QRectF pill = handleRect();
    painter.setPen(QPen(color, 1.5));
    painter.drawLine(QPointF(xOf(handle_), pill.center().y()), QPointF(xOf(handle_), chart()->plotArea().bottom()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(pill, 10, 10);
    painter.setBrush(currentTheme().panel);
    for (const int side : {-1, 1}) {
        const QPointF tip = pill.center() + QPointF(side * (pill.width() / 2 - 10), 0);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-5 * side, -3), tip + QPointF(-5 * side, 3)}));
    }
    painter.setFont(uiFont(11, QFont::Medium));
    painter.setPen(currentTheme().panel);
    painter.drawText(pill, Qt::AlignCenter, handleText());
}

void CurvePlot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (curve_.points.empty()) {
        painter->setPen(currentTheme().muted);
        painter->drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, advice_);
        return;
    }
    drawLineNames(*painter);
    drawHandle(*painter);
    drawMarks(*painter);
    if (const auto error = errorOffCurve()) drawOwnError(*painter, *error);
}

}  // namespace coppice
