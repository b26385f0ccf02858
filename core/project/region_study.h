#pragma once

#include <optional>
#include <vector>

#include "core/evaluate/answer_grid.h"
#include "core/project/named_model.h"

namespace coppice {

// The inputs that hold numbers, dates or times.
std::vector<int> possibleAxes(const Schema& schema);
// The two of them that matter most to the model or, where it tests fewer, to its target. In the order of the columns.
// It needs the data, and throws Error if there are not two.
std::pair<int, int> bestAxes(const NamedModel& named);

constexpr std::size_t kMostDots = 4000;
constexpr int kGridCells = 256;

struct RegionRequest {
    std::optional<std::pair<int, int>> axes;  // across and up; by default the best
    NodeId selected = kNewNode;
    // The node that the last slice went through. It is kept if it shows the selected one, so the picture stays still.
    NodeId through = kNewNode;
    std::optional<Extent> zoom;
    bool showsValidation = false;
};

// All that a plot of two attributes shows. The hidden test cases play no part in it.
struct RegionStudy {
    struct Dot {
        Spot spot;
        double actual = 0;  // its class or number
        bool isSelected = false;
        // The model gives it another answer than the slice has there, because of attributes that are held.
        bool isOffSlice = false;
    };

    Model model;
    Slice slice;
    std::vector<int> held;        // the attributes that the model tests, but for the axes, weightiest first
    int through = kRoot;          // the place whose training cases gave their values
    bool isOneCase = false;       // they are one case's, since the typical values lead elsewhere
    Extent whole;                 // of all the cases, with a margin
    Extent extent;                // on show
    std::vector<Region> regions;  // none if no tree predicts
    // Only where the regions do not give the answers: for rules, ensembles, soft thresholds, divided cases
    // and refusals.
    std::vector<Patch> grid;
    Region selected;
    // Up to kMostDots of the selected node's cases and as many of the others, drawn evenly from those in the extent.
    std::vector<Dot> dots;
    std::size_t casesInView = 0;
    std::size_t casesUnplaced = 0;  // unknown or infinite on an axis

    const Region* regionAt(Spot spot) const;
    std::optional<double> answerAt(Spot spot) const;
    // Round the selected node's region, with a margin. Nothing if the slice misses it.
    std::optional<Extent> aroundSelected() const;
};

// It needs the data.
RegionStudy studyRegions(const NamedModel& named, const RegionRequest& request, const Job& job = {});

}  // namespace coppice
