#include "widgets/common/row_painting.h"

#include <QPainter>
#include <QStyleOptionViewItem>

#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {

int rowHeight(const QFontMetrics& metrics) {
    return metrics.height() + 11;
}

void paintRowBackground(QPainter& painter, const QStyleOptionViewItem& option) {
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    if (!selected && !focused && !option.state.testFlag(QStyle::State_MouseOver)) return;
    const Theme& theme = currentTheme();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(focused ? QPen(theme.accent) : QPen(Qt::NoPen));
    painter.setBrush(selected ? theme.selection : theme.hover);
    painter.drawRoundedRect(QRectF(option.rect).adjusted(6.5, 0.5, -6.5, -0.5), 4, 4);
    painter.restore();
}

void paintElided(QPainter& painter, const QRect& area, const QString& text, const QColor& color,
                 Qt::TextElideMode mode) {
    painter.setPen(color);
    painter.drawText(area, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(lineLabel(text.toStdString()), mode, area.width()));
}

void takeRightText(QPainter& painter, QRect& area, const QString& text, const QColor& color) {
    if (text.isEmpty()) return;
    painter.setPen(color);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, text);
    area.setRight(area.right() - painter.fontMetrics().horizontalAdvance(text) - 6);
}

}  // namespace coppice
