#pragma once

#include <QColor>
#include <QRect>
#include <QString>

class QFontMetrics;
class QPainter;
class QStyleOptionViewItem;

// For delegates that paint a row of a list as a line of parts.
namespace coppice {

constexpr int kRowPadding = 14;

int rowHeight(const QFontMetrics& metrics);
// Marks the row if it is selected, focused or under the pointer.
void paintRowBackground(QPainter& painter, const QStyleOptionViewItem& option);
void paintElided(QPainter& painter, const QRect& area, const QString& text, const QColor& color,
                 Qt::TextElideMode mode = Qt::ElideRight);
// Paints text at the right of the area, which then ends before it.
void takeRightText(QPainter& painter, QRect& area, const QString& text, const QColor& color);

}  // namespace coppice
