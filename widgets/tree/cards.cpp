#include <QPainter>

#include "core/model/wording.h"
#include "widgets/style/short_label.h"
#include "widgets/style/wording.h"
#include "widgets/tree/scene_painter.h"

namespace coppice {
namespace {

constexpr double kPadding = 10;
constexpr double kInnerWidth = TreeScene::kCard.width() - 2 * kPadding;
constexpr double kRadius = 6;

void paintBox(QPainter& painter, const QRectF& box, const QPen& edge, const QBrush& fill, double radius = kRadius) {
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

// A line one pixel wide at any zoom, which is also far quicker to draw than a scaled one.
QPen hairline(const QColor& color) {
    QPen pen(color, 1);
    pen.setCosmetic(true);
    return pen;
}

void paintFrame(const SceneFrame& frame, int item, const QRectF& card) {
    const Theme& theme = frame.theme;
    const Emphasis& emphasis = frame.emphasis;
    const NodeId id = frame.scene.id(item);
    const double thick = std::max(2.0, 1.5 / frame.toView.m11());
    const QRectF halo = card.adjusted(-4, -4, 4, 4);
    if (frame.scene.isFolded(item)) paintBox(frame.painter, card.translated(4, 4), hairline(theme.border), theme.hover);
    if (emphasis.highlighted.contains(id)) {
        paintBox(frame.painter, halo, QPen(theme.danger, thick), Qt::NoBrush, kRadius + 4);
    } else if (emphasis.selected == id && emphasis.hasFocus) {
        paintBox(frame.painter, halo, Qt::NoPen, theme.selection, kRadius + 4);
    }
    QPen edge = hairline(emphasis.hoveredItem == item ? theme.neutral : theme.border);
    if (emphasis.lit.contains(id) || emphasis.found.contains(id)) edge = hairline(theme.accent);
    if (emphasis.selected == id) edge = QPen(theme.accent, thick);
    paintBox(frame.painter, card, edge, emphasis.found.contains(id) ? theme.selection : theme.panel);
}

}  // namespace

void CardPainter::paint(const SceneFrame& frame, int item) {
    const TreeScene& scene = frame.scene;
    const QRectF card = scene.rect(item);
    if (!card.adjusted(-10, -10, 60, 20).intersects(frame.area)) return;  // with its badges and fold button
    const bool isDimmed = frame.emphasis.isDimmed(scene.id(item)) && frame.emphasis.selected != scene.id(item);
    frame.painter.setOpacity(isDimmed ? kDimmedOpacity : 1);
    if (scene.isStub(item)) {
        paintStub(frame, item);
        return;
    }
    const int place = scene.place(item);
    const ShownModel& shown = scene.shown();
    paintFrame(frame, item, card);
    if (frame.toView.m11() < kTextZoom) {
        shown.countsPainter().paint(frame.painter, card.adjusted(14, 22, -14, -22), shown.tree().counts(place));
        return;
    }
    const QPointF bars = card.topLeft() + QPointF(kPadding, 43);
    shown.countsPainter().paint(frame.painter, {bars, QSizeF(kInnerWidth, shown.hasValidation() ? 8 : 11)},
                                shown.tree().counts(place));
    if (shown.hasValidation()) {
        shown.countsPainter().paint(frame.painter, {bars + QPointF(0, 10), QSizeF(kInnerWidth, 3.5)},
                                    shown.validation(place));
    }
    paintCondition(frame, place, card);
    paintVerdict(frame, place, card);
    paintBadges(frame, place, card);
    if (scene.canFold(item)) paintFoldButton(frame, item);
}

void CardPainter::paintCondition(const SceneFrame& frame, int place, const QRectF& card) {
    const ShownModel& shown = frame.scene.shown();
    const QPointF start = card.topLeft() + QPointF(kPadding, 36);
    if (place == kRoot) {
        title_.write(frame.painter, start - QPointF(0, 8), shown.condition(place), frame.theme.text);
        return;
    }
    const Wording wording = wordingOf(conditionInto(shown.tree(), place), shown.model().schema(), Length::Short);
    constexpr double kSpace = 4;
    const QPointF above = start - QPointF(0, 17);
    const double indent =
        small_.write(frame.painter, above, toQString(wording.attribute), frame.theme.muted, kInnerWidth) + kSpace;
    QString phrase = toQString(wording.phrase);
    QString unknown = wording.orUnknown ? tr("or unknown") : QString();
    const auto room = [&] { return kInnerWidth - (unknown.isEmpty() ? 0 : kSpace + small_.width(unknown)); };
    const bool isShort = title_.width(phrase) <= room();
    if (!isShort) {
        // A long phrase begins in the room after the attribute.
        qsizetype moved = 0;
        while (strong_.width(phrase.mid(moved)) > room()) {
            const qsizetype space = phrase.indexOf(u' ', moved);
            if (space < 0 || indent + lead_.width(phrase.left(space)) > kInnerWidth) break;
            moved = space + 1;
        }
        lead_.write(frame.painter, above + QPointF(indent, 0), phrase.left(moved).trimmed(), frame.theme.text);
        phrase = phrase.mid(moved);
        if (wording.orUnknown && strong_.width(phrase) > room()) unknown = tr("or ?");
    }
    const double taken = (isShort ? title_ : strong_).write(frame.painter, start, phrase, frame.theme.text, room());
    if (wording.orUnknown) small_.write(frame.painter, start + QPointF(taken + kSpace, 0), unknown, frame.theme.muted);
}

void CardPainter::paintVerdict(const SceneFrame& frame, int place, const QRectF& card) {
    const ShownModel& shown = frame.scene.shown();

    const bool isLeaf = shown.tree()[place].isLeaf();
    const double baseline = card.top() + 73;
    double left = card.left() + kPadding;
    if (isLeaf) {
        frame.painter.setPen(Qt::NoPen);
        frame.painter.setBrush(shown.color(place));
        frame.painter.drawEllipse(QPointF(left + 5, baseline - 4.5), 5, 5);
        left += 14;
    }
    const double weight = shown.tree().weight(place);
    const QString cases = countLabel(weight >= 10 ? std::round(weight) : weight);
    const double right = card.right() - kPadding - plain_.width(cases);
    plain_.write(frame.painter, {right, baseline}, cases, frame.theme.muted);

    Lettering& lettering = isLeaf ? strong_ : plain_;
    const QColor color = isLeaf ? frame.theme.text : frame.theme.muted;
    QString share = shown.share(place);
    // A number cut short would mislead, so its spread gives way.
    if (shown.model().predictsNumber() && lettering.width(shown.answer(place) + share) > right - left - 12)
        share.clear();
    const double room = right - left - lettering.width(share) - 12;
    const QString answer =
        shown.model().predictsNumber() ? shown.answer(place) : classBesideFigure(shown.answer(place));
    left += lettering.write(frame.painter, {left, baseline}, answer, color, room);
    lettering.write(frame.painter, {left + 5, baseline}, share, color);
}

// Badges sit on the card's top edge, where they take no room from the condition.
void CardPainter::paintBadges(const SceneFrame& frame, int place, const QRectF& card) {
    double right = card.right() - 6;
    const auto paintBadge = [&](const QString& text, const QColor& color) {
        const double width = badge_.width(text) + 10;
        const QRectF box(right - width, card.top() - 8, width, 15);
        paintBox(frame.painter, box, hairline(color), frame.theme.panel, 7);
        badge_.writeCentred(frame.painter, box.center(), text, color);
        right -= width + 2;
    };
    const Marks& marks = frame.scene.shown().marks(place);
    const Doubt doubt = frame.scene.shown().doubt(place);
    if (doubt != Doubt::None) {
        paintBadge(doubtLabel(doubt), doubt == Doubt::Contradicted ? frame.theme.danger : frame.theme.warning);
    }
    if (marks.locked) paintBadge(tr("locked"), frame.theme.accent);
    if (marks.answer()) paintBadge(frame.scene.shown().setLabel(place), frame.theme.accent);
    if (!marks.note.empty()) paintBadge(tr("note"), frame.theme.accent);
}

void CardPainter::paintFoldButton(const SceneFrame& frame, int item) {
    const TreeScene& scene = frame.scene;
    const bool isHovered = frame.emphasis.hoveredItem == item;
    if (!scene.isFolded(item) && !isHovered) return;
    const QRectF button = scene.foldButton(item);
    paintBox(frame.painter, button, hairline(isHovered ? frame.theme.accent : frame.theme.border), frame.theme.panel,
             8.5);
    const QString text = scene.isFolded(item) ? QStringLiteral("+%1").arg(scene.shown().leavesBelow(scene.place(item)))
                                              : QStringLiteral("−");
    badge_.writeCentred(frame.painter, button.center(), text, frame.theme.accent);
}

void CardPainter::paintStub(const SceneFrame& frame, int item) {
    const QRectF stub = frame.scene.rect(item);
    const bool isHovered = frame.emphasis.hoveredItem == item;
    paintBox(frame.painter, stub, QPen(isHovered ? frame.theme.accent : frame.theme.neutral, 1, Qt::DashLine),
             Qt::NoBrush);
    if (frame.toView.m11() < kTextZoom) return;
    const QString text = tr("pruned: %1").arg(leavesLabel(frame.scene.shown().prunedLeaves(frame.scene.place(item))));
    const QPointF line(0, frame.emphasis.offersRestore ? 9 : 0);
    plain_.writeCentred(frame.painter, stub.center() - line, text, frame.theme.muted);
    if (frame.emphasis.offersRestore) {
        strong_.writeCentred(frame.painter, stub.center() + line, tr("Restore"), frame.theme.accent);
    }
}

}  // namespace coppice
