#include "widgets/charts/plot_view.h"

#include <gmock/gmock.h>

#include <QImage>
#include <QTest>
#include <QXmlStreamReader>
#include <cmath>
#include <random>

#include "core/export/result_text.h"
#include "widgets/charts/label_places.h"
#include "widgets/charts/plot_scale.h"
#include "widgets/style/theme.h"

namespace coppice {
namespace {

Plot twoLines() {
    Plot plot{.title = "<b>Tom & Jerry</b>"};
    plot.x = {"Cases", Plot::Unit::Whole};
    plot.y = {"Error", Plot::Unit::Share};
    plot.series.push_back({"<i>a</i> & b",
                           Plot::Style::MarkedLine,
                           {{10, 0.4, Plot::Range{0.3, 0.5}}, {20, 0.2, Plot::Range{0.15, 0.25}}}});
    plot.series.push_back({"=SUM(A1)", Plot::Style::Line, {{10, 0.1}, {20, 0.125}}});
    plot.series.push_back({"guess", Plot::Style::Reference, {{0, 0.45}}});
    return plot;
}

TEST(PlotView, ReadsOutPointsByKeyAndPicksThemByMouse) {
    PlotView view("Chart");
    view.setPlot(twoLines());
    view.show();
    QTest::keyClick(&view, Qt::Key_Right);
    QTest::keyClick(&view, Qt::Key_Right);
    EXPECT_EQ(view.accessibleDescription().toStdString(),
              "Cases: 20\n<i>a</i> & b: 20.0% (15.0% to 25.0%)\n=SUM(A1): 12.5%");
    std::optional<PlotSpot> picked;
    QObject::connect(&view, &PlotView::picked, [&](PlotSpot spot) { picked = spot; });
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.positionOf({1, 0}));
    EXPECT_EQ(picked, (PlotSpot{1, 0}));
}

TEST(PlotView, SavesOnWhiteWithNamesAsText) {
    applyTheme(ThemeKind::Dark);
    const QImage image = QImage::fromData(pictureOf(twoLines(), PictureFormat::Png));
    QXmlStreamReader svg(pictureOf(twoLines(), PictureFormat::Svg));
    applyTheme(ThemeKind::Light);
    EXPECT_EQ(image.size(), QSize(1600, 1000));
    EXPECT_EQ(image.pixelColor(800, 4), QColor(Qt::white));
    std::vector<std::string> texts;
    while (!svg.atEnd()) {
        if (svg.readNext() == QXmlStreamReader::Characters)
            texts.push_back(svg.text().trimmed().toString().toStdString());
    }
    EXPECT_FALSE(svg.hasError());
    EXPECT_THAT(texts, testing::IsSupersetOf({"<b>Tom & Jerry</b>", "<i>a</i> & b", "10%", "50%", "10", "20"}));
    EXPECT_TRUE(pictureOf(twoLines(), PictureFormat::Pdf).startsWith("%PDF"));
}

TEST(PlotView, GivesItsPointsAsSafeCsv) {
    EXPECT_EQ(delimitedText(tableOf(twoLines())),
              "Series,Cases,Error,Low,High\n<i>a</i> & b,10,0.4,0.3,0.5\n<i>a</i> & b,20,0.2,0.15,0.25\n"
              "'=SUM(A1),10,0.1,,\n'=SUM(A1),20,0.125,,\nguess,,0.45,,\n");
}

TEST(PlotScale, HoldsEveryValueWithDistinctTicks) {
    const std::vector<std::pair<double, double>> spans{{0, 0},       {1, 1},         {1, 3},   {-5, 5},
                                                       {1e-9, 3e-9}, {1e9, 1e9 + 1}, {1, 1e15}};
    for (const auto& [low, high] : spans) {
        for (const bool isLogarithmic : {false, true}) {
            if (isLogarithmic && low <= 0) continue;
            Plot plot;
            plot.x.isLogarithmic = plot.y.isLogarithmic = isLogarithmic;
            plot.series.push_back({"", Plot::Style::Line, {{low, low}, {high, high}, {NAN, INFINITY}}});
            for (const auto orientation : {Qt::Horizontal, Qt::Vertical}) {
                SCOPED_TRACE(testing::Message() << low << " to " << high << isLogarithmic << orientation);
                const PlotScale scale(plot, orientation, 400);
                EXPECT_GE(scale.shareOf(low), -1e-6);
                EXPECT_LE(scale.shareOf(high), 1 + 1e-6);
                EXPECT_GE(scale.ticks().size(), 2);
                EXPECT_EQ(std::ranges::adjacent_find(scale.ticks(), {}, &PlotScale::Tick::text), scale.ticks().end());
            }
        }
    }
}

TEST(PlotLabels, NeverCollide) {
    std::mt19937 random(1);
    std::vector<WantedLabel> wanted(15, {{}, {70, 15}});
    for (WantedLabel& label : wanted)
        label.anchor = QPoint(200 + static_cast<int>(random() % 120), 100 + static_cast<int>(random() % 60));
    const QRectF room(0, 0, 600, 300);
    std::vector<QRectF> placed;
    for (const auto& place : placeLabels(wanted, room, {})) {
        ASSERT_TRUE(place);
        EXPECT_TRUE(room.contains(*place));
        for (const QRectF& other : placed) EXPECT_FALSE(other.intersects(*place));
        for (const WantedLabel& label : wanted) EXPECT_FALSE(place->contains(label.anchor));
        placed.push_back(*place);
    }
}

}  // namespace
}  // namespace coppice
