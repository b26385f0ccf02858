#pragma once

#include "core/model/regions.h"

namespace coppice {

// answersFor() the slice's cases at some spots.
std::vector<double> answersAt(const Model& model, const Slice& slice, std::span<const Spot> spots, const Job& job = {});

struct Patch {
    Polygon polygon;
    double answer = 0;
};

// The answers at the centres of a grid with so many cells each way. Neighbours in a row that agree are one patch.
std::vector<Patch> gridOf(const Model& model, const Slice& slice, const Extent& extent, int cells, const Job& job = {});

}  // namespace coppice
