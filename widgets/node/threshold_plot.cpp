#include "widgets/node/threshold_plot.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <numeric>

#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "widgets/common/controls.h"
#include "widgets/style/counts_painter.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kHandleHeight = 20;
constexpr int kAxisHeight = 18;
constexpr double kReach = 7;

QFont handleFont() {
    return uiFont(11, QFont::DemiBold);
}

}  // namespace

ThresholdPlot::ThresholdPlot(QWidget* parent) : QWidget(parent) {
    describe(*this, tr("Histogram"),
             tr("Drag a threshold, or double-click to add one. Left and Right move it, Up and Down choose another, "
                "Insert adds one and Delete removes it."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(96);
    setMaximumHeight(190);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
}

void ThresholdPlot::setDistribution(Distribution distribution, AttributeType type) {
    distribution_ = std::move(distribution);
    type_ = type;
    setCuts({});
}

void ThresholdPlot::setCuts(std::vector<double> cuts) {
    cuts_ = std::move(cuts);
    current_ = 0;
    grip_.reset();
    least_ = distribution_.bars.front().above;
    greatest_ = distribution_.bars.back().upTo;
    update();
}

QRectF ThresholdPlot::plotArea() const {
    return QRectF(rect()).adjusted(kPanelMargin, kHandleHeight + 3, -kPanelMargin, -kAxisHeight);
}

// The halves keep the difference of two huge numbers finite.
double ThresholdPlot::xOf(double value) const {
    const double share = (value / 2 - least_ / 2) / (greatest_ / 2 - least_ / 2);
    return plotArea().left() + plotArea().width() * (share > 0 ? std::min(share, 1.0) : 0);
}

double ThresholdPlot::valueAt(double x) const {
    return rounded(std::lerp(least_, greatest_, std::clamp((x - plotArea().left()) / plotArea().width(), 0.0, 1.0)));
}

// A round amount that moves a threshold by a pixel or a few.
double ThresholdPlot::step() const {
    const double perPixel = greatest_ / plotArea().width() - least_ / plotArea().width();
    if (type_ == AttributeType::Time && perPixel >= 60) return 300;
    if (type_ == AttributeType::Time) return greatest_ - least_ >= 600 ? 60 : 1;
    if (type_ == AttributeType::Date) {
        for (const double unit : {86'400.0, 3'600.0, 60.0}) {
            if (greatest_ - least_ >= 4 * unit) return unit;
        }
        return 1;
    }
    const double power = std::pow(10.0, std::round(std::log10(perPixel)));
    return std::max(power, distribution_.areWhole ? 1 : std::numeric_limits<double>::min());
}

double ThresholdPlot::rounded(double value) const {
    const double steps = std::round(value / step()) + 0.0;  // never minus zero
    return step() < 1 ? steps / std::round(1 / step()) : steps * step();
}

void ThresholdPlot::place(double value, bool isNew) {
    if (!std::isfinite(value) || std::ranges::binary_search(cuts_, value)) return;
    if (type_ == AttributeType::Time && (value < 0 || value > 86'400)) return;
    if (!isNew && !cuts_.empty()) cuts_.erase(cuts_.begin() + current_);
    const auto at = cuts_.insert(std::ranges::lower_bound(cuts_, value), value);
    current_ = static_cast<int>(at - cuts_.begin());
    update();
    Q_EMIT cutsEdited();
}

void ThresholdPlot::addCut() {
    double best = rounded(std::midpoint(least_, cuts_.empty() ? greatest_ : cuts_.front()));
    double bestHalf = 0;
    const auto& bars = distribution_.bars;
    const auto branchOf = [&](const auto& bar) { return std::ranges::lower_bound(cuts_, bar.upTo) - cuts_.begin(); };
    std::vector<double> above(cuts_.size() + 1);
    std::vector<double> below(above.size());
    for (const auto& bar : bars) above[branchOf(bar)] += weightOf(bar.counts);
    for (const auto& bar : bars) {
        const auto branch = branchOf(bar);
        below[branch] += weightOf(bar.counts);
        above[branch] -= weightOf(bar.counts);
        const double half = std::min(below[branch], above[branch]);
        if (half <= bestHalf) continue;
        bestHalf = half;
        best = bar.upTo;
    }
    if (std::ranges::binary_search(cuts_, best)) best = rounded(cuts_.back() + step());
    place(best, true);
}

bool ThresholdPlot::canRemoveCut() const {
    return cuts_.size() > (mayBeBare_ || weightOf(distribution_.unknown) > 0 ? 0 : 1);
}

void ThresholdPlot::removeCut() {
    if (!canRemoveCut()) return;
    cuts_.erase(cuts_.begin() + current_);
    current_ = std::max(current_ - 1, 0);
    grip_.reset();
    update();
    Q_EMIT cutsEdited();
}

QRectF ThresholdPlot::handleOf(int cut) const {
    const double wide = QFontMetrics(handleFont()).horizontalAdvance(toQString(valueText(type_, cuts_[cut]))) + 18;
    return {std::max(2.0, std::min(xOf(cuts_[cut]) - wide / 2, width() - wide - 2)), 1, wide, kHandleHeight - 1};
}

// The threshold under a point, or -1.
int ThresholdPlot::cutAt(const QPointF& point) const {
    if (!cuts_.empty() && handleOf(current_).contains(point)) return current_;
    int nearest = -1;
    double least = HUGE_VAL;
    for (int cut = 0; cut < std::ssize(cuts_); ++cut) {
        const double distance = std::abs(xOf(cuts_[cut]) - point.x());
        if (distance >= least || (distance > kReach && !handleOf(cut).contains(point))) continue;
        least = distance;
        nearest = cut;
    }
    return nearest;
}

void ThresholdPlot::mousePressEvent(QMouseEvent* event) {
    grip_.reset();
    const int cut = cutAt(event->position());
    if (event->button() != Qt::LeftButton || cut < 0) return;
    current_ = cut;
    grip_ = event->position().x() - xOf(cuts_[cut]);
    update();
}

void ThresholdPlot::mouseMoveEvent(QMouseEvent* event) {
    if (grip_ && event->buttons().testFlag(Qt::LeftButton))
        return place(valueAt(event->position().x() - *grip_), false);
    setCursor(cutAt(event->position()) < 0 ? Qt::ArrowCursor : Qt::SizeHorCursor);
}

void ThresholdPlot::mouseDoubleClickEvent(QMouseEvent* event) {
    if (cutAt(event->position()) < 0) place(valueAt(event->position().x()), true);
    mousePressEvent(event);
}

void ThresholdPlot::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Insert || key == Qt::Key_Plus) return addCut();
    if (key == Qt::Key_Delete || key == Qt::Key_Backspace) return removeCut();
    const auto count = static_cast<int>(cuts_.size());
    if (count > 0 && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        const double steps = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
        return place(rounded(cuts_[current_] + (key == Qt::Key_Left ? -steps : steps) * step()), false);
    }
    if (count == 0 || (key != Qt::Key_Up && key != Qt::Key_Down)) return QWidget::keyPressEvent(event);
    current_ = (current_ + (key == Qt::Key_Up ? 1 : count - 1)) % count;
    update();
}

void ThresholdPlot::paintEvent(QPaintEvent* /*event*/) {
    if (distribution_.bars.empty()) return;
    QPainter painter(this);
    paintBars(painter);
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int cut = 0; cut < std::ssize(cuts_); ++cut) {
        if (cut != current_) paintCut(painter, cut);
    }
    if (!cuts_.empty()) paintCut(painter, current_);
}

void ThresholdPlot::paintBars(QPainter& painter) const {
    const QRectF area = plotArea();
    double most = 0;
    double all = 0;
    for (const auto& bar : distribution_.bars) {
        most = std::max(most, weightOf(bar.counts));
        all += weightOf(bar.counts);
    }
    // Beside one towering bar, the classes of the others could not be seen.
    const bool isSkewed = most > 0.6 * all && most > 100 && distribution_.bars.size() > 4;
    if (isSkewed) {
        painter.setFont(uiFont(11));
        painter.setPen(currentTheme().muted);
        painter.drawText(area, Qt::AlignTop | Qt::AlignHCenter, tr("logarithmic heights"));
    }
    painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), currentTheme().border);
    for (const auto& bar : distribution_.bars) {
        const double weight = weightOf(bar.counts);
        if (weight <= 0) continue;
        const double share = isSkewed ? std::log1p(weight) / std::log1p(most) : weight / most;
        const double tall = std::max(3.0, std::round(area.height() * share));
        const double left = std::round(xOf(bar.above));
        CountsPainter(distribution_.targets)
            .paint(painter, {left + 1, area.bottom() - tall, std::round(xOf(bar.upTo)) - left - 1, tall}, bar.counts,
                   Qt::Vertical);
    }
}

void ThresholdPlot::paintAxis(QPainter& painter) const {
    painter.setFont(uiFont(11));
    const auto textOf = [&](double bound) { return toQString(valueText(type_, bound)); };
    std::vector<double> bounds{least_};
    int widest = 0;
    for (const auto& bar : distribution_.bars) bounds.push_back(bar.upTo);
    for (const double bound : bounds) widest = std::max(widest, painter.fontMetrics().horizontalAdvance(textOf(bound)));
    const double gap = plotArea().width() / static_cast<double>(distribution_.bars.size());
    const auto every = static_cast<std::size_t>(std::ceil((widest + 12) / gap));
    const auto zero = static_cast<std::size_t>(std::ranges::find(bounds, 0.0) - bounds.begin()) % bounds.size();
    for (std::size_t i = zero % every; i < bounds.size(); i += every) {
        const double x = std::round(xOf(bounds[i]));
        const double wide = painter.fontMetrics().horizontalAdvance(textOf(bounds[i]));
        if (bounds.size() > 2 && (x < wide / 2 || x + wide / 2 > width())) continue;
        painter.fillRect(QRectF(x, plotArea().bottom(), 1, 4), currentTheme().border);
        painter.setPen(currentTheme().muted);
        painter.drawText(QPointF(std::max(0.0, std::min(x - wide / 2, width() - wide)), height() - 3),
                         textOf(bounds[i]));
    }
}

void ThresholdPlot::paintCut(QPainter& painter, int cut) const {
    const Theme& theme = currentTheme();
    const bool isMarked = cut == current_ && (hasFocus() || cuts_.size() > 1);
    const QColor color = isMarked ? theme.accent : theme.text;
    const double x = std::round(xOf(cuts_[cut]));
    painter.fillRect(QRectF(x - 1, kHandleHeight, 2, plotArea().bottom() - kHandleHeight + 3), color);
    painter.setPen(theme.panel);
    painter.setBrush(color);
    painter.drawRoundedRect(handleOf(cut), kHandleHeight / 2.0, kHandleHeight / 2.0);
    painter.setFont(handleFont());
    painter.setPen(isMarked ? theme.onAccent : theme.panel);
    painter.drawText(handleOf(cut), Qt::AlignCenter, toQString(valueText(type_, cuts_[cut])));
}

}  // namespace coppice
