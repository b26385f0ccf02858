#pragma once

#include <QStringList>
#include <span>
#include <string>

#include "widgets/style/wording.h"

namespace coppice {

inline QStringList toQStrings(std::span<const std::string> texts) {
    QStringList list;
    list.reserve(std::ssize(texts));
    for (const std::string& text : texts) list << toQString(text);
    return list;
}

}  // namespace coppice
