#include "widgets/teach/picture_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "widgets/style/theme.h"
#include "widgets/style/wording.h"
#include "widgets/teach/picture_painter.h"

namespace coppice {
namespace {

constexpr int kGlideMilliseconds = 650;
constexpr double kLegendHeight = 1.7;  // in units of the type size

QPointF between(const QPointF& from, const QPointF& to, double share) {
    return from + (to - from) * share;
}

}  // namespace

PictureView::PictureView() {
    setAccessibleName(tr("The tree so far"));
    glide_.setStartValue(0.0);
    glide_.setEndValue(1.0);
    glide_.setDuration(kGlideMilliseconds);
    glide_.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&glide_, &QVariantAnimation::valueChanged, this, [this] { update(); });
}

void PictureView::setPicture(teach::Picture picture, const std::vector<std::string>& classes) {
    const Staging old = now();
    oldCards_.clear();
    oldSpots_.clear();
    for (std::size_t i = 0; i < old.cards.size(); ++i) oldCards_[picture_.cards[i].id] = old.cards[i];
    for (const Staging::Spot& spot : old.spots) oldSpots_.emplace(spot.dot.row, spot);
    picture_ = std::move(picture);
    classes_ = classes;
    QStringList lines;
    for (const teach::Card& card : picture_.cards) lines << describe(card);
    setAccessibleDescription(lines.join('\n'));
    restage();
    glide_.stop();
    if (!oldCards_.empty()) glide_.start();
}

void PictureView::setType(int pixels) {
    pixels_ = pixels;
    restage();
}

void PictureView::restage() {
    const double margin = 0.6 * pixels_;
    staging_ =
        Staging::of(picture_, QRectF(rect()).adjusted(margin, margin, -margin, -kLegendHeight * pixels_), pixels_);
    update();
}

Staging PictureView::now() const {
    if (glide_.state() != QAbstractAnimation::Running) return staging_;
    const double share = glide_.currentValue().toDouble();
    Staging moment = staging_;
    std::vector<QRectF> starts = staging_.cards;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (const auto old = oldCards_.find(picture_.cards[i].id); old != oldCards_.end()) starts[i] = old->second;
        QRectF& card = moment.cards[i];
        card = {between(starts[i].topLeft(), card.topLeft(), share),
                between(starts[i].bottomRight(), card.bottomRight(), share)};
    }
    for (Staging::Spot& spot : moment.spots) {
        const auto [first, last] = oldSpots_.equal_range(spot.dot.row);
        const auto same = std::find_if(first, last, [&](const auto& old) { return old.second.card == spot.card; });
        const Staging::Spot from =
            first == last ? Staging::Spot{.centre = spot.centre} : (same == last ? first : same)->second;
        spot.centre = between(from.centre, spot.centre, share);
        spot.radius = std::lerp(from.radius, spot.radius, share);
    }
    return moment;
}

QString PictureView::describe(const teach::Card& card) const {
    QStringList counts;
    for (std::size_t label = 0; label < card.counts.size(); ++label) {
        if (card.counts[label] > 0)
            counts << QString("%1 %2").arg(countLabel(card.counts[label]), lineLabel(classes_[label]));
    }
    QString text =
        QString("%1: %2.").arg(toQString(card.branch), counts.isEmpty() ? tr("no cases") : counts.join(", "));
    if (!card.test.empty()) text += tr(" It tests %1.").arg(toQString(card.test));
    if (card.label != kUnknownCode) text += tr(" It gives %1.").arg(lineLabel(classes_[card.label]));
    return text;
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (picture_.cards.empty()) return;
    painter.setPen(currentTheme().divider);
    painter.setBrush(currentTheme().canvas);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    paintPicture(painter, picture_, now(), classes_);
    const double height = kLegendHeight * pixels_;
    paintLegend(painter, QRectF(0.6 * pixels_, rect().bottom() - height, width() - 1.2 * pixels_, height), classes_,
                0.9 * pixels_);
}

void PictureView::resizeEvent(QResizeEvent* /*event*/) {
    restage();
}

bool PictureView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const auto card =
        std::ranges::find_if(staging_.cards, [&](const QRectF& each) { return each.contains(help.pos()); });
    const bool isOnCard = card != staging_.cards.end();
    QToolTip::showText(help.globalPos(),
                       isOnCard ? literalTooltip(describe(picture_.cards[card - staging_.cards.begin()])) : QString(),
                       this);
    return true;
}

}  // namespace coppice
