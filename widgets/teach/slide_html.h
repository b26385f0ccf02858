#pragma once

#include <QString>

#include "core/teach/lesson.h"

namespace coppice {

// A slide's text, formulas, conclusion and figures as rich text, in the present theme. A link's address is the number
// of its line.
QString slideHtml(const teach::Slide& slide, const std::vector<std::string>& classes, int pixels);

}  // namespace coppice
