#include "widgets/node/value_list.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>

#include "core/data/counts.h"
#include "widgets/panels/node_summary.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kLeastRowsShown = 7;
constexpr int kMostRowsShown = 40;

}  // namespace

BarRow valueRow(std::string_view value, const std::vector<double>& counts, const Schema& schema) {
    const double weight = weightOf(counts);
    return {.text = lineLabel(value),
            .figure = countLabel(weight),
            .help = countsText(counts, schema),
            .length = weight > 0 ? 1.0 : 0.0,
            .counts = counts,
            .isMuted = weight <= 0};
}

std::vector<std::vector<double>> countsByCode(const Distribution& distribution, std::size_t codes) {
    std::vector<std::vector<double>> counts(codes);
    for (const auto& bar : distribution.bars) counts[bar.value] = bar.counts;
    return counts;
}

ValueList::ValueList(const QString& name, const QString& keys) : BarList(name, kLeastRowsShown, kMostRowsShown) {
    setAccessibleDescription(keys);
}

void ValueList::start(std::shared_ptr<const Schema> schema, const Distribution& distribution, const Test& test) {
    setRows(0, {});
    schema_ = std::move(schema);
    attribute_ = std::visit([](const auto& kind) { return kind.attribute; }, test);
    setCountsPainter(CountsPainter(distribution.targets));
    take(distribution, test);
    setFilter({});
}

void ValueList::setFilter(const QString& text) {
    filter_ = text.trimmed();
    scrollToTop();
    layOut();
}

bool ValueList::passesFilter(Code code) const {
    return !isFiltered() || toQString(about().values[code]).contains(filter_, Qt::CaseInsensitive);
}

void ValueList::showCodes(std::vector<Code> codes, Code current, const std::function<BarRow(Code)>& rowOf) {
    const QScopedValueRollback quiet(isLayingOut_, true);
    const int scrolled = verticalScrollBar()->value();
    std::erase_if(codes, [this](Code code) { return !passesFilter(code); });
    setRows(0, {});
    shown_ = std::move(codes);
    setRows(static_cast<int>(shown_.size()), [this, rowOf](int row) { return rowOf(shown_[row]); });
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    setCurrentIndex(model()->index(static_cast<int>(std::ranges::find(shown_, current) - shown_.begin()), 0));
}

Code ValueList::codeAt(const QModelIndex& index) const {
    return index.isValid() && index.row() < std::ssize(shown_) ? shown_[index.row()] : kUnknownCode;
}

void ValueList::currentChanged(const QModelIndex& now, const QModelIndex& before) {
    BarList::currentChanged(now, before);
    if (now.isValid() && !isLayingOut_) reach(codeAt(now));
}

}  // namespace coppice
