#include "widgets/tree/legend.h"

#include <QPainter>

#include <cmath>
#include "core/model/answer_wording.h"
#include "widgets/style/class_colors.h"
#include "widgets/style/short_label.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr double kSwatch = 10;
constexpr double kIndent = 15;
constexpr double kLegendGap = 14;
constexpr int kMargin = 16;

// Of a hierarchy's many classes, only those that some case has or some node gives.
std::vector<Code> classesOf(const ShownModel& shown) {
    const Model& model = shown.model();
    if (model.predictsNumber()) return {};
    const auto counts = shown.tree().counts(kRoot);
    const bool hasHierarchy = model.schema()[model.schema().target()].hasHierarchy();
    std::vector<bool> isGiven(counts.size(), !hasHierarchy);
    for (int place = 0; hasHierarchy && place < shown.tree().size(); ++place) isGiven[model.label(place)] = true;
    std::vector<Code> classes;
    for (Code label = 0; label < std::ssize(counts); ++label) {
        if (isGiven[label] || counts[label] > 0) classes.push_back(label);
    }
    return classes;
}

}  // namespace

LegendRows::LegendRows(const ShownModel& shown, double width, int mostRows, Bars bars) {
    constexpr double kLongestName = 190;
    constexpr double kRoomForCount = 70;
    const QFontMetricsF metrics(uiFont(12));
    const std::vector<Code> classes = classesOf(shown);
    QPointF next;
    const auto add = [&](const QString& text, std::optional<QColor> color, double reserved) {
        const double needed = metrics.horizontalAdvance(text) + (color ? kIndent : 0);
        if (next.x() > 0 && next.x() + needed + (rows_ == mostRows ? reserved : 0) > width) {
            if (rows_ == mostRows) return false;
            next = QPointF(0, rows_++ * kRowHeight);
        }
        entries_.push_back({next, text, color});
        next.rx() += needed + kLegendGap;
        return true;
    };
    for (std::size_t i = 0; i < classes.size(); ++i) {
        const Code label = classes[i];
        const QString name = metrics.elidedText(shown.className(label), Qt::ElideMiddle, kLongestName);
        if (add(name, classColor(label), i + 1 < classes.size() ? kRoomForCount : 0)) continue;
        add(tr("%1 more").arg(classes.size() - i), std::nullopt, 0);
        return;
    }
    if (shown.model().predictsNumber()) {
        const auto [from, to] = shown.countsPainter().colorRange();
        const Moments all = Moments::in(shown.tree().counts(kRoot));
        for (const double way : {0.0, 1 / 3.0, 2 / 3.0, 1.0}) {
            const double number = std::lerp(from, to, way);
            add(toQString(roundedText(number, 10 * all.spread())), shown.countsPainter().colorOf(number), 0);
        }
        if (bars == Bars::None) return;
        add(tr("bars: mean, standard deviation and range, from %1 to %2")
                .arg(toQString(roundedText(shown.model(), all.least)),
                     toQString(roundedText(shown.model(), all.greatest))),
            std::nullopt, 0);
    }
    if (shown.hasValidation()) add(tr("thick bar: training · thin bar: validation"), std::nullopt, 0);
}

void LegendRows::paint(QPainter& painter, QPointF corner, const Theme& theme) const {
    painter.setFont(uiFont(12));
    for (const Entry& entry : entries_) {
        QPointF start = corner + entry.corner;
        if (entry.color) {
            painter.fillRect(QRectF(start + QPointF(0, 5), QSizeF(kSwatch, kSwatch)), *entry.color);
            start.rx() += kIndent;
        }
        painter.setPen(entry.color ? theme.text : theme.muted);
        painter.drawText(start + QPointF(0, 14), entry.text);
    }
}

Legend::Legend(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Colours of the classes"));
    arrange();
}

void Legend::showModel(std::shared_ptr<const ShownModel> shown) {
    constexpr std::size_t kMostInTooltip = 120;
    constexpr std::size_t kPerColumn = 30;
    shown_ = std::move(shown);
    const auto classes = shown_ ? classesOf(*shown_) : std::vector<Code>();
    QString columns;
    for (std::size_t i = 0; i < std::min(classes.size(), kMostInTooltip); ++i) {
        const Code label = classes[i];
        columns += i % kPerColumn == 0 ? "<td style='white-space: pre'>" : "<br>";
        columns += QStringLiteral("<font color='%1'>■</font> %2 ")
                       .arg(classColor(label).name(), literalHtml(shortLabel(shown_->className(label), 60)));
    }
    setToolTip(columns.isEmpty() ? columns : "<table><tr>" + columns + "</tr></table>");
    arrange();
}

void Legend::arrange() {
    constexpr int kMostRows = 2;
    rows_.reset();
    if (shown_) rows_.emplace(*shown_, width() - 2 * kMargin, kMostRows);
    setFixedHeight((rows_ ? rows_->height() : LegendRows::kRowHeight) + 10);
    update();
}

void Legend::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (rows_) rows_->paint(painter, {kMargin, 4}, currentTheme());
}

}  // namespace coppice
