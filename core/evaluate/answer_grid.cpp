#include "core/evaluate/answer_grid.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "core/evaluate/answers.h"

namespace coppice {

std::vector<double> answersAt(const Model& model, const Slice& slice, std::span<const Spot> spots, const Job& job) {
    constexpr std::size_t kMostCellsAtOnce = 1 << 22;
    const std::vector<int> needed = model.attributesUsed();
    const std::size_t batch = kMostCellsAtOnce / (needed.size() + 1) + 1;
    std::vector<double> answers;
    while (answers.size() < spots.size()) {
        std::vector<Row> rows(std::min(batch, spots.size() - answers.size()));
        std::iota(rows.begin(), rows.end(), 0);
        const Table cases = slice.casesAt(spots.subspan(answers.size(), rows.size()), needed);
        std::ranges::copy(answersFor(model, cases, rows, job), std::back_inserter(answers));
    }
    return answers;
}

std::vector<Patch> gridOf(const Model& model, const Slice& slice, const Extent& extent, int cells, const Job& job) {
    const auto spotAt = [&](double column, double row) {
        return Spot{std::lerp(extent.least.x, extent.greatest.x, column / cells),
                    std::lerp(extent.least.y, extent.greatest.y, row / cells)};
    };
    std::vector<Spot> centres;
    centres.reserve(static_cast<std::size_t>(cells) * cells);
    for (int row = 0; row < cells; ++row) {
        for (int column = 0; column < cells; ++column) centres.push_back(spotAt(column + 0.5, row + 0.5));
    }
    const std::vector<double> answers = answersAt(model, slice, centres, job);
    std::vector<Patch> patches;
    for (int row = 0; row < cells; ++row) {
        const auto line = std::span(answers).subspan(static_cast<std::size_t>(row) * cells, cells);
        for (int first = 0, end = 1; end <= cells; ++end) {
            if (end < cells && line[end] == line[first]) continue;
            patches.push_back({Extent{spotAt(first, row), spotAt(end, row + 1)}.corners(), line[first]});
            first = end;
        }
    }
    return patches;
}

}  // namespace coppice
