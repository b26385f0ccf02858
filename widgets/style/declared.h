#pragma once

#include <QCoreApplication>
#include <string>
#include <string_view>

namespace coppice {

// The label or help of an option, preset, reading setting or export format, in the user's language. Core declares
// them, and app/strings lists them for translators.
inline QString declaredText(std::string_view text) {
    return QCoreApplication::translate("Declared", std::string(text).c_str());
}

}  // namespace coppice
