#pragma once

#include <QByteArray>
#include <QSize>
#include <QString>
#include <functional>

class QPainter;

namespace coppice {

enum class PictureFormat { Svg, Png, Pdf };

struct Drawing {
    QString title;  // not a name of the user's: Qt 6.4 does not escape it in an SVG
    QSize size;
    double sharpness = 2;  // a PNG's pixels for each of the size's
    std::function<void(QPainter&)> paint;
};

// The contents of a file with the drawing on white. A PDF is one page, scaled to keep within 200 inches.
QByteArray pictureFile(const Drawing& drawing, PictureFormat format);

}  // namespace coppice
