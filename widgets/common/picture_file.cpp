#include "widgets/common/picture_file.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <algorithm>

#include "core/base/error.h"

namespace coppice {
namespace {

void paintOn(QPaintDevice& device, const Drawing& drawing, double scale) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, drawing.size), Qt::white);
    drawing.paint(painter);
}

void writeSvg(const Drawing& drawing, QBuffer& output) {
    QSvgGenerator svg;
    svg.setOutputDevice(&output);
    svg.setResolution(96);
    svg.setSize(drawing.size);
    svg.setViewBox(QRect({}, drawing.size));
    svg.setTitle(drawing.title);
    svg.setDescription({});
    paintOn(svg, drawing, 1);
    // Qt names one typeface, and a reader without it would fall back on a serif.
    output.buffer().replace(R"(font-family="Inter")", R"(font-family="Inter, Arial, sans-serif")");
}

void writePng(const Drawing& drawing, QIODevice& output) {
    QImage image(drawing.size * drawing.sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    paintOn(image, drawing, drawing.sharpness);
    if (!image.save(&output, "PNG"))
        throw Error(
            QCoreApplication::translate("Picture", "There is not enough memory for this picture.").toStdString());
}

void writePdf(const Drawing& drawing, QIODevice& output) {
    constexpr double kLongestSide = 14400;  // in points; many readers open no larger page
    const double scale = std::min(0.75, kLongestSide / std::max(drawing.size.width(), drawing.size.height()));
    QPdfWriter pdf(&output);
    pdf.setTitle(drawing.title);
    pdf.setResolution(96);
    pdf.setPageSize(QPageSize(QSizeF(drawing.size) * scale, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintOn(pdf, drawing, scale / 0.75);
}

}  // namespace

QByteArray pictureFile(const Drawing& drawing, PictureFormat format) {
    QBuffer output;
    output.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Svg) writeSvg(drawing, output);
    if (format == PictureFormat::Png) writePng(drawing, output);
    if (format == PictureFormat::Pdf) writePdf(drawing, output);
    return output.data();
}

}  // namespace coppice
