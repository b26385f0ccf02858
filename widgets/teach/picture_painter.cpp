#include "widgets/teach/picture_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <numeric>

#include "widgets/style/class_colors.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

using CardLook = teach::Card::Look;

// Writes at one end of an area, which then loses that much.
void takeText(QPainter& painter, QRectF& area, const QString& text, const QColor& color, Qt::Alignment side) {
    const QFontMetricsF metrics(painter.font());
    const QString shown = metrics.elidedText(text, Qt::ElideRight, area.width());
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextDontClip, shown);
    const double used = metrics.horizontalAdvance(shown) + (shown.isEmpty() ? 0 : metrics.height() * 0.35);
    area.adjust(side == Qt::AlignLeft ? used : 0, 0, side == Qt::AlignLeft ? 0 : -used, 0);
}

// A class's dot and some text, at the left of an area. Returns whether they fitted.
bool takeKey(QPainter& painter, QRectF& area, Code label, const QString& text) {
    const double size = 0.7 * painter.font().pixelSize();
    if (QFontMetricsF(painter.font()).horizontalAdvance(text) + 1.4 * size + 1 > area.width()) return false;
    painter.setPen(Qt::NoPen);
    painter.setBrush(classColor(label));
    painter.drawEllipse(QRectF(area.left(), area.center().y() - size / 2, size, size));
    area.setLeft(area.left() + 1.4 * size);
    takeText(painter, area, text, currentTheme().text, Qt::AlignLeft);
    return true;
}

QColor inkOn(const QColor& fill) {
    return qGray(fill.rgb()) > 140 ? QColor(0x11, 0x16, 0x1b) : QColor(Qt::white);
}

double weightOn(const teach::Card& card) {
    return std::accumulate(card.counts.begin(), card.counts.end(), 0.0);
}

class StagePainter {
public:
    StagePainter(QPainter& painter, const Staging& staging, const std::vector<std::string>& classes)
        : painter_(painter), staging_(staging), classes_(classes) {}

    void link(const QRectF& parent, const QRectF& child, double share, CardLook look) const {
        const QPointF from(parent.right(), parent.center().y());
        const QPointF to(child.left(), child.center().y());
        const double middle = (from.x() + to.x()) / 2;
        QPainterPath path(from);
        path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
        const QColor color = look == CardLook::Tried    ? theme_.accent
                             : look == CardLook::Doomed ? theme_.danger
                                                        : theme_.neutral;
        painter_.strokePath(path, QPen(color, staging_.type * (0.08 + 0.25 * share), Qt::SolidLine, Qt::FlatCap));
    }

    void card(const teach::Card& shown, const QRectF& box) const {
        frame(box, shown.look);
        if (box.height() < staging_.type) return;
        auto [head, test, dots, foot, overflow] = staging_.partsOf(shown, box);
        if (shown.label != kUnknownCode && (shown.note.empty() || !foot.isEmpty())) {
            badge(shown.label, shown.branch, head);
        } else if (foot.isEmpty()) {
            note(shown, head);
        }
        setType(1, QFont::DemiBold);
        branch(toQString(shown.branch), head, overflow);
        if (shown.childCount > 0) {
            takeText(painter_, test, toQString(shown.test) + '?', theme_.accent, Qt::AlignLeft);
        }
        if (foot.isEmpty()) return;
        note(shown, foot);
        counts(shown, foot);
    }

    void tray(const std::string& title) const {
        frame(staging_.tray, CardLook::Waiting);
        QRectF head(staging_.tray.topLeft() + QPointF(0.45, 0.3) * staging_.type,
                    QSizeF(staging_.tray.width() - staging_.type, 1.3 * staging_.type));
        setType(1, QFont::DemiBold);
        takeText(painter_, head, toQString(title), theme_.muted, Qt::AlignLeft);
    }

    void dot(const Staging::Spot& spot) const {
        const QColor color = classColor(spot.dot.label);
        const double edge = std::max(spot.radius * 0.2, 0.8);
        double radius = spot.radius;
        painter_.setPen(Qt::NoPen);
        const auto disc = [&](const QColor& fill, double rim) {
            painter_.setBrush(fill);
            if (radius > 0) painter_.drawEllipse(spot.centre, radius, radius);
            radius -= rim;
        };
        if (spot.dot.isWrong) {
            radius += edge / 2;
            disc(theme_.danger, edge);
            if (radius > 4) disc(theme_.panel, edge / 2);
        }
        disc(color, edge);
        if (spot.dot.isGuest) disc(theme_.panel, 0);

        const double type = spot.radius * std::min(1.08, 2.5 / staging_.digits);
        if (type < 7) return;
        painter_.setFont(uiFont(qRound(type), QFont::DemiBold));
        painter_.setPen(spot.dot.isGuest ? theme_.text : inkOn(color));
        painter_.drawText(QRectF(spot.centre - QPointF(50, 50), QSizeF(100, 100)), Qt::AlignCenter,
                          QString::number(spot.dot.number));
    }

private:
    void setType(double share, QFont::Weight weight = QFont::Normal) const {
        painter_.setFont(uiFont(qRound(share * staging_.type), weight));
    }

    void frame(const QRectF& box, CardLook look) const {
        QPen pen(theme_.border, 1.2);
        if (look == CardLook::Current) pen = QPen(theme_.accent, std::max(2.0, staging_.type / 6));
        if (look == CardLook::Waiting) pen = QPen(theme_.neutral, 1.2, Qt::DashLine);
        if (look == CardLook::Tried) pen = QPen(theme_.accent, 1.4, Qt::DashLine);
        if (look == CardLook::Doomed) pen = QPen(theme_.danger, 1.6, Qt::DashLine);
        painter_.setPen(pen);
        painter_.setBrush(theme_.panel);
        const double round = std::min(0.45 * staging_.type, box.height() / 4);
        painter_.drawRoundedRect(box, round, round);
    }

    void branch(QString text, QRectF head, QRectF overflow) const {
        const QFontMetricsF metrics(painter_.font());
        QString rest;
        while (!overflow.isEmpty() && text.contains(' ') && metrics.horizontalAdvance(text) > head.width()) {
            const auto space = text.lastIndexOf(' ');
            rest.prepend(text.mid(space));
            text.truncate(space);
        }
        takeText(painter_, head, text, theme_.text, Qt::AlignLeft);
        takeText(painter_, overflow, rest.trimmed(), theme_.text, Qt::AlignLeft);
    }

    // The class that a leaf gives. Its name yields to that of the branch.
    void badge(Code label, const std::string& branch, QRectF& head) const {
        setType(1, QFont::DemiBold);
        const double beside = head.width() - QFontMetricsF(painter_.font()).horizontalAdvance(toQString(branch));
        setType(0.88, QFont::DemiBold);
        const QFontMetricsF metrics(painter_.font());
        const double height = std::min(head.height(), metrics.height());
        QString name = lineLabel(classes_[label]);
        if (metrics.horizontalAdvance(name) + height > std::max(beside, 0.35 * head.width())) name.clear();
        const double width = std::max(metrics.horizontalAdvance(name) + 0.6 * height, height);
        const QRectF box(head.right() - width, head.center().y() - height / 2, width, height);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(classColor(label));
        painter_.drawRoundedRect(box, 3, 3);
        painter_.setPen(inkOn(classColor(label)));
        painter_.drawText(box, Qt::AlignCenter, name);
        head.setRight(box.left() - 2);
    }

    void note(const teach::Card& shown, QRectF& area) const {
        setType(0.9, QFont::Medium);
        if (!shown.note.empty()) {
            takeText(painter_, area, toQString(shown.note), theme_.accent, Qt::AlignRight);
        } else if (shown.foldedLeaves > 0) {
            takeText(painter_, area, leavesLabel(shown.foldedLeaves) + " ›", theme_.muted, Qt::AlignRight);
        }
    }

    // Each class's count or, if they do not all fit, their sum.
    void counts(const teach::Card& shown, QRectF foot) const {
        setType(0.9);
        const QFontMetricsF metrics(painter_.font());
        double width = 0;
        for (const double count : shown.counts)
            width += count > 0 ? metrics.horizontalAdvance(countLabel(count)) + 1.15 * metrics.height() : 0;
        if (width == 0 || width > foot.width() + 0.3 * metrics.height()) {
            const QString all = casesLabel(weightOn(shown));
            if (metrics.horizontalAdvance(all) < foot.width())
                takeText(painter_, foot, all, theme_.muted, Qt::AlignLeft);
            return;
        }
        for (Code label = 0; label < std::ssize(shown.counts); ++label) {
            if (shown.counts[label] > 0) takeKey(painter_, foot, label, countLabel(shown.counts[label]));
        }
    }

    const Theme& theme_ = currentTheme();
    QPainter& painter_;
    const Staging& staging_;
    const std::vector<std::string>& classes_;
};

}  // namespace

void paintPicture(QPainter& painter, const teach::Picture& picture, const Staging& staging,
                  const std::vector<std::string>& classes) {
    const StagePainter stage(painter, staging, classes);
    for (std::size_t i = 1; i < staging.cards.size(); ++i) {
        const double all = weightOn(picture.cards.front());
        stage.link(staging.cards[staging.parents[i]], staging.cards[i], all > 0 ? weightOn(picture.cards[i]) / all : 0,
                   picture.cards[i].look);
    }
    for (std::size_t i = 0; i < staging.cards.size(); ++i) stage.card(picture.cards[i], staging.cards[i]);
    if (!staging.tray.isEmpty()) stage.tray(picture.trayTitle);
    for (const Staging::Spot& spot : staging.spots) stage.dot(spot);
}

void paintLegend(QPainter& painter, QRectF area, const std::vector<std::string>& classes, double type) {
    painter.setFont(uiFont(qRound(type)));
    for (Code label = 0; label < std::ssize(classes); ++label) {
        if (!takeKey(painter, area, label, lineLabel(classes[label])))
            return takeText(painter, area, "…", currentTheme().muted, Qt::AlignLeft);
        area.setLeft(area.left() + type / 2);
    }
}

}  // namespace coppice
