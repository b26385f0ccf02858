#include "core/project/region_study.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/moments.h"
#include "core/evaluate/answers.h"
#include "core/model/ensemble.h"
#include "core/model/routing.h"
#include "core/model/rule_set.h"

namespace coppice {
namespace {

constexpr std::size_t kRowsForTypical = 2001;
// Beyond this, the arithmetic of polygons would overflow.
constexpr double kFarthestPlotted = 1e100;

// One row at random from each of so many equal runs. A fixed stride would fall in step with a table that alternates.
std::vector<Row> thinnedRows(std::span<const Row> rows, std::size_t most) {
    if (rows.size() <= most) return {rows.begin(), rows.end()};
    std::mt19937_64 random(1);
    std::vector<Row> some(most);
    for (std::size_t run = 0; run < most; ++run) {
        const std::size_t first = run * rows.size() / most;
        some[run] = rows[first + random() % ((run + 1) * rows.size() / most - first)];
    }
    return some;
}

double actualOf(const Table& table, Row row) {
    return table.targetNumbers().empty() ? table.classes()[row] : table.targetNumbers()[row];
}

// The share of an attribute's variance that lies between the classes, or the two halves of a numeric target.
double separationBy(const Table& table, std::span<const Row> rows, int attribute, std::optional<double> meanTarget) {
    Moments all;
    std::map<double, Moments> groups;
    for (const Row row : rows) {
        const double number = table.column(attribute).numbers()[row];
        if (!(std::abs(number) < kLargestTarget)) continue;
        const double actual = actualOf(table, row);
        all.add(number, 1);
        groups[meanTarget ? static_cast<double>(actual > *meanTarget) : actual].add(number, 1);
    }
    if (!all.varies() || all.squaredError() <= 0) return -1;
    double within = 0;
    for (const auto& group : groups) within += group.second.squaredError();
    return 1 - within / all.squaredError();
}

std::vector<double> useOfAttributes(const Model& model) {
    std::vector<double> use(model.schema().size());
    if (const RuleSet* rules = model.rules()) {
        for (const Rule& rule : rules->rules) {
            for (const Condition& condition : rule.conditions) {
                for (const double count : rule.decided) use[condition.attribute] += count;
            }
        }
        return use;
    }
    const Ensemble alone{.members = {Member{model}}};
    for (const Importance& each : importances(model.ensemble() ? *model.ensemble() : alone))
        use[each.attribute] = each.share;
    return use;
}

// The row with the middle number, or the commonest value or set. It is unknown only if all are.
Row typicalRow(const Table& table, std::vector<Row> rows, int attribute) {
    const Column& column = table.column(attribute);
    const Row any = rows.front();
    std::erase_if(rows, [&](Row row) { return column.isUnknown(row); });
    if (rows.empty()) return any;
    if (table.schema()[attribute].isNumber()) {
        const auto middle = rows.begin() + (std::ssize(rows) - 1) / 2;
        std::ranges::nth_element(rows, middle, {}, [&](Row row) { return column.numbers()[row]; });
        return *middle;
    }
    std::map<std::vector<Code>, int> times;
    std::pair commonest(0, any);
    for (const Row row : rows) {
        const auto cell = column.sets() ? column.items(row) : column.codes().subspan(row, 1);
        const int seen = ++times[{cell.begin(), cell.end()}];
        if (seen > commonest.first) commonest = {seen, row};
    }
    return commonest.second;
}

std::optional<Spot> spotOf(const Slice& slice, Row row) {
    const Spot spot{slice.table.column(slice.across).numbers()[row], slice.table.column(slice.up).numbers()[row]};
    const bool isPlaced = std::abs(spot.x) <= kFarthestPlotted && std::abs(spot.y) <= kFarthestPlotted;
    return isPlaced ? std::optional(spot) : std::nullopt;
}

void stretchTo(std::optional<Extent>& extent, Spot spot) {
    const auto [least, greatest] = extent.value_or(Extent{spot, spot});
    extent = {{std::min(least.x, spot.x), std::min(least.y, spot.y)},
              {std::max(greatest.x, spot.x), std::max(greatest.y, spot.y)}};
}

Extent withMargin(Extent extent, double share) {
    for (const auto axis : {&Spot::x, &Spot::y}) {
        const double length = extent.greatest.*axis - extent.least.*axis;
        const double margin = std::max(length > 0 ? share * length : 1, 1e-12 * std::abs(extent.least.*axis));
        extent.least.*axis -= margin;
        extent.greatest.*axis += margin;
    }
    return extent;
}

Extent extentOfCases(const Sample& sample, const Slice& slice) {
    std::optional<Extent> extent;
    for (const Cases* cases : {&sample.training, &sample.validation}) {
        for (const Row row : cases->rows) {
            if (const auto spot = spotOf(slice, row)) stretchTo(extent, *spot);
        }
    }
    return withMargin(extent.value_or(Extent{}), 0.04);
}

bool crosses(const RegionStudy& study, int place) {
    return !regionOf(study.model.tree(), place, study.slice, study.whole).pieces.empty();
}

void sliceThrough(RegionStudy& study, int place, const Cases& training) {
    const Tree& tree = study.model.tree();
    Slice& slice = study.slice;
    Cases cases = casesAt(tree, place, slice.table, training);
    while (cases.empty() && place != kRoot) {
        place = tree[place].parent;
        cases = casesAt(tree, place, slice.table, training);
    }
    const std::vector<Row> rows = thinnedRows(cases.rows, kRowsForTypical);
    study.through = place;
    study.isOneCase = false;
    slice.heldAt.assign(slice.table.schema().size(), rows.front());
    for (const int attribute : study.held) slice.heldAt[attribute] = typicalRow(slice.table, rows, attribute);
    if (study.held.empty() || crosses(study, place)) return;
    // Typical values taken one by one can fail a test on several attributes together.
    const auto placed = std::ranges::find_if(rows, [&](Row row) { return spotOf(slice, row).has_value(); });
    if (placed == rows.end()) return;
    std::ranges::fill(slice.heldAt, *placed);
    study.isOneCase = true;
}

// The node with the most cases among those that test an axis.
std::optional<int> weightiestOnAxes(const Tree& tree, const Slice& slice) {
    std::optional<int> best;
    for (int place = 0; place < tree.size(); ++place) {
        if (tree[place].isLeaf() || (best && tree.weight(place) <= tree.weight(*best))) continue;
        if (tree[place].split->reads(slice.across) || tree[place].split->reads(slice.up)) best = place;
    }
    return best;
}

// The root's typical values may lead past every test on the axes, and leave nothing to see.
void chooseSlice(RegionStudy& study, int selected, int last, const Cases& training) {
    const Tree& tree = study.model.tree();
    const int first = selected == kRoot ? kRoot : last;
    sliceThrough(study, first, training);
    if (!study.model.treePredicts() || study.held.empty()) return;
    if (selected != kRoot) {
        if (first != selected && !crosses(study, selected)) sliceThrough(study, selected, training);
    } else if (const auto best = weightiestOnAxes(tree, study.slice); best && !crosses(study, *best)) {
        sliceThrough(study, *best, training);
    }
}

void addDots(RegionStudy& study, const Cases& cases, const Job& job) {
    const Table& table = study.slice.table;
    std::vector<bool> isSelected(table.rowCount());
    for (const Row row : casesAt(study.model.tree(), study.selected.place, table, cases).rows)
        isSelected[table.wholeRow(row)] = true;
    std::vector<bool> isSeen(table.rowCount());  // a case with a partial value has a row for each variant
    std::vector<Row> inside;
    std::vector<Row> outside;
    for (const Row variant : cases.rows) {
        const Row row = table.wholeRow(variant);
        if (isSeen[row]) continue;
        isSeen[row] = true;
        const auto spot = spotOf(study.slice, row);
        if (!spot) ++study.casesUnplaced;
        if (spot && study.extent.contains(*spot)) (isSelected[row] ? inside : outside).push_back(row);
    }
    study.casesInView = inside.size() + outside.size();
    std::vector<Row> rows = thinnedRows(outside, kMostDots);
    std::ranges::copy(thinnedRows(inside, kMostDots), std::back_inserter(rows));
    // In a table that is sorted by class, the last class would cover the others.
    std::ranges::shuffle(rows, std::mt19937_64(1));
    std::ranges::stable_partition(rows, [&](Row row) { return !isSelected[row]; });

    std::vector<Spot> spots(rows.size());
    std::ranges::transform(rows, spots.begin(), [&](Row row) { return *spotOf(study.slice, row); });
    const std::vector<double> own = answersFor(study.model, table, rows, job);
    const std::vector<double> shown = answersAt(study.model, study.slice, spots, job);
    study.dots.reserve(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        study.dots.push_back({spots[i], actualOf(table, rows[i]), isSelected[rows[i]], own[i] != shown[i]});
}

bool regionsGiveAnswers(const RegionStudy& study) {
    const Tree& tree = study.model.tree();
    return study.model.treePredicts() && !study.model.refusesNulls() &&
           std::ranges::all_of(study.regions, [&](const Region& region) { return tree[region.place].isLeaf(); }) &&
           std::ranges::none_of(tree.draft().nodes, [](const Node& node) { return node.split && node.split->band; });
}

}  // namespace

std::vector<int> possibleAxes(const Schema& schema) {
    std::vector<int> axes = schema.inputs();
    std::erase_if(axes, [&](int attribute) { return !schema[attribute].isNumber(); });
    return axes;
}

std::pair<int, int> bestAxes(const NamedModel& named) {
    std::vector<int> axes = possibleAxes(named.model.schema());
    if (axes.size() < 2) throw Error(words("A plot needs two inputs that hold numbers, dates or times."));
    const std::vector<double> use = useOfAttributes(named.model);
    std::vector<double> separation(use.size());
    if (std::ranges::count_if(axes, [&](int axis) { return use[axis] > 0; }) < 2) {
        const std::vector<Row> rows = thinnedRows(named.data().training.rows, kRowsForTypical);
        std::optional<double> mean;
        if (named.model.predictsNumber()) mean = Moments::in(named.model.tree().counts(kRoot)).mean();
        for (const int axis : axes) separation[axis] = separationBy(named.data().table, rows, axis, mean);
    }
    std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return std::pair(use[axis], separation[axis]); });
    return {std::min(axes[0], axes[1]), std::max(axes[0], axes[1])};
}

const Region* RegionStudy::regionAt(Spot spot) const {
    const auto found = std::ranges::find_if(regions, [&](const Region& region) {
        return std::ranges::any_of(region.pieces, [&](const Polygon& piece) { return contains(piece, spot); });
    });
    return found == regions.end() ? nullptr : &*found;
}

std::optional<double> RegionStudy::answerAt(Spot spot) const {
    const auto patch = std::ranges::find_if(grid, [&](const Patch& each) { return contains(each.polygon, spot); });
    if (patch != grid.end()) return patch->answer;
    const Region* region = regionAt(spot);
    return region ? std::optional(model.answer(region->place)) : std::nullopt;
}

std::optional<Extent> RegionStudy::aroundSelected() const {
    std::optional<Extent> around;
    for (const Polygon& piece : regionOf(model.tree(), selected.place, slice, whole).pieces) {
        for (const Spot corner : piece) stretchTo(around, corner);
    }
    return around ? std::optional(withMargin(*around, 0.12)) : std::nullopt;
}

RegionStudy studyRegions(const NamedModel& named, const RegionRequest& request, const Job& job) {
    const Sample& sample = named.data();
    const Model& model = named.model;
    const auto [across, up] = request.axes ? *request.axes : bestAxes(named);
    Slice slice{sample.table, across, up};
    RegionStudy study{.model = model, .slice = std::move(slice), .held = model.attributesUsed()};
    std::erase(study.held, across);
    std::erase(study.held, up);
    const std::vector<double> use = useOfAttributes(model);
    std::ranges::stable_sort(study.held, std::greater(), [&](int attribute) { return use[attribute]; });
    study.whole = extentOfCases(sample, study.slice);
    study.extent = request.zoom.value_or(study.whole);

    const int selected = model.treePredicts() ? model.tree().placeOf(request.selected).value_or(kRoot) : kRoot;
    chooseSlice(study, selected, model.tree().placeOf(request.through).value_or(kRoot), sample.training);
    job.throwIfCancelled();

    study.selected = regionOf(model.tree(), selected, study.slice, study.extent);
    if (model.treePredicts()) study.regions = regionsOf(model.tree(), study.slice, study.extent, job);
    if (!regionsGiveAnswers(study)) study.grid = gridOf(model, study.slice, study.extent, kGridCells, job);
    addDots(study, request.showsValidation ? sample.validation : sample.training, job);
    return study;
}

}  // namespace coppice
