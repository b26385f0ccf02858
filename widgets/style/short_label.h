#pragma once

#include <QString>

namespace coppice {

// The text, or so many of its characters and an ellipsis.
inline QString shortLabel(const QString& text, qsizetype most) {
    if (text.size() <= most) return text;
    return text.left(text[most].isLowSurrogate() ? most - 1 : most) + u'…';
}

// A class's name to stand beside a figure, where 0 and 54% would read as one.
inline QString classBesideFigure(const QString& name) {
    return !name.isEmpty() && name.back().isDigit() ? u'“' + name + u'”' : name;
}

}  // namespace coppice
