#pragma once

#include "widgets/teach/staging.h"

class QPainter;

namespace coppice {

void paintPicture(QPainter& painter, const teach::Picture& picture, const Staging& staging,
                  const std::vector<std::string>& classes);
// As many of the classes as fit on one line.
void paintLegend(QPainter& painter, QRectF area, const std::vector<std::string>& classes, double type);

}  // namespace coppice
