#include "widgets/tree/picture.h"

#include <QPainter>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "widgets/style/wording.h"
#include "widgets/tree/legend.h"
#include "widgets/tree/scene_painter.h"

namespace coppice {
namespace {

class Picture {
    Q_DECLARE_TR_FUNCTIONS(Picture)

public:
    explicit Picture(const TreeScene& scene)
        : scene_(scene),
          width_(std::max(scene.bounds().width(), kLeastWidth)),
          legend_(scene.shown(), width_, std::numeric_limits<int>::max()),
          size_(QSizeF(width_ + 2 * kMargin, scene.bounds().height() + legend_.height() + 3 * kMargin).toSize()) {
        if (scene.layout().size() <= kMostCardsInPicture) return;
        throw Error(tr("This tree shows %1 nodes, and a picture holds at most %2. Fold or prune some of it first.")
                        .arg(countLabel(scene.layout().size()), countLabel(kMostCardsInPicture))
                        .toStdString());
    }

    QByteArray file(PictureFormat format) const {
        constexpr double kMostPixels = 40e6;
        constexpr double kLongestSide = 32000;  // QPainter draws no further
        constexpr double kLeastReadable = 0.7;
        const double scale =
            std::min({2.0, kLongestSide / longSide(), std::sqrt(kMostPixels / size_.width() / size_.height())});
        if (format == PictureFormat::Png && scale < kLeastReadable) {
            throw Error(tr("This tree is too large to read in a PNG. Save it as SVG or PDF, or fold some of it first.")
                            .toStdString());
        }
        return pictureFile({tr("Decision tree"), size_, scale, [this](QPainter& painter) { paint(painter); }}, format);
    }

private:
    static constexpr double kMargin = 20;
    static constexpr double kLeastWidth = 360;

    double longSide() const { return std::max(size_.width(), size_.height()); }

    void paint(QPainter& painter) const {
        Theme theme = themeOf(ThemeKind::Light);
        theme.canvas = Qt::white;
        legend_.paint(painter, {kMargin, kMargin}, theme);
        const QRectF bounds = scene_.bounds();
        const QPointF corner = QPointF(kMargin, 2 * kMargin + legend_.height()) - bounds.topLeft();
        CardPainter cards;
        paintScene({painter, scene_, {}, theme, QTransform::fromTranslate(corner.x(), corner.y()), bounds}, cards);
    }

    const TreeScene& scene_;
    double width_;
    LegendRows legend_;
    QSize size_;
};

}  // namespace

QByteArray pictureOf(const TreeScene& scene, PictureFormat format) {
    return Picture(scene).file(format);
}

}  // namespace coppice
