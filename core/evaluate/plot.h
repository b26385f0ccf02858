#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/code.h"
#include "core/evaluate/result_table.h"

namespace coppice {

// What a chart shows, apart from how it is drawn. All its text is plain.
struct Plot {
    enum class Unit {
        Number,
        Whole,  // marked only at whole numbers
        Share,  // from 0 to 1, shown as a percentage
    };
    struct Axis {
        std::string title;
        Unit unit = Unit::Number;
        bool isLogarithmic = false;
        // The axis spans the points and these.
        std::optional<double> from;
        std::optional<double> to;

        ResultTable::Cell cellOf(double value) const;
        bool operator==(const Axis&) const = default;
    };

    struct Range {
        double low = 0;
        double high = 0;

        bool operator==(const Range&) const = default;
    };
    struct Point {
        double x = 0;
        double y = 0;
        std::optional<Range> range;  // of y, or for a bar of x: a band along a line, else an error bar
        std::string label;           // written beside a dot or bar; a line's shows under the pointer

        bool operator==(const Point&) const = default;
    };

    enum class Style {
        Line,
        MarkedLine,  // with a dot at each point
        Dots,
        Bars,       // one for each point, from the top down, as long as x. Such a series stands alone
        Reference,  // a dashed line. With one point, it is level and spans the chart
    };
    struct Series {
        std::string name;
        Style style = Style::Line;
        std::vector<Point> points;
        std::string note;             // follows the name in the key: "AUC 0.78"
        std::optional<Code> ofClass;  // whose colour it takes
        bool isMuted = false;

        bool operator==(const Series&) const = default;
    };

    std::string title;  // heads a picture and names its file
    Axis x;
    Axis y;
    std::vector<Series> series;

    bool empty() const;
    bool hasBars() const { return !series.empty() && series.front().style == Style::Bars; }
    bool operator==(const Plot&) const = default;
};

// A row for each point.
ResultTable tableOf(const Plot& plot);

}  // namespace coppice
