#pragma once

#include <QByteArray>

#include "widgets/common/picture_file.h"
#include "widgets/tree/tree_scene.h"

namespace coppice {

constexpr int kMostCardsInPicture = 2000;

// The contents of a file with the whole scene, folded as it is, and its legend, on white. A PNG has twice the screen's
// resolution, or less to keep within 40 million pixels; a PDF is one page, scaled to keep within 200 inches.
// Throws Error beyond kMostCardsInPicture, or if a PNG would be too small to read.
QByteArray pictureOf(const TreeScene& scene, PictureFormat format);

}  // namespace coppice
