#pragma once

#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/model/model.h"

namespace coppice {

// Each class's probability for many cases. Those that end at one leaf or rule share a line.
struct Probabilities {
    NodeCounts lines;
    int lineCount = 0;
    std::vector<int> lineOfCase;

    std::span<const double> of(std::size_t place) const { return lines[lineOfCase[place]]; }
};

// Those that predict() gives, for a model of classes.
Probabilities predictProbabilities(const Model& model, const Table& table, std::span<const Row> rows,
                                   const Job& job = {});

}  // namespace coppice
