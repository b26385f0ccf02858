#include "core/project/cut_draft.h"

#include <algorithm>
#include <numeric>
#include "core/data/counts.h"
#include "core/data/targets.h"

namespace coppice {

CutDraft::CutDraft(Nesting nesting, Distribution distribution, RunTest test)
    : nesting_(std::move(nesting)),
      bars_(std::move(distribution.bars)),
      isOfNumbers_(distribution.targets.has_value()),
      weightBefore_(nesting_.size() + 1),
      isOpen_(nesting_.size()),
      test_(std::move(test)) {
    std::ranges::sort(bars_, {}, &Distribution::Bar::value);
    for (const auto& bar : bars_) weightBefore_[bar.value + 1] = weightOf(bar.counts);
    std::partial_sum(weightBefore_.begin(), weightBefore_.end(), weightBefore_.begin());

    const Code first = test_.bounds[std::ranges::find(test_.outcomes, 0) - test_.outcomes.begin()];
    if (test_ == categoryTest(test_.attribute, nesting_, first)) question_ = first;
    // A category is open if the test tells anything in it from the category itself.
    for (Code code = 0; code < nesting_.size(); ++code)
        isOpen_[code] = *std::ranges::upper_bound(test_.bounds, code) < nesting_.end(code);
}

int CutDraft::outcomeOf(Code code) const {
    return test_.outcomes[std::ranges::upper_bound(test_.bounds, code) - test_.bounds.begin() - 1];
}

std::vector<Code> CutDraft::outline() const {
    std::vector<Code> rows;
    for (Code code = 0; code < nesting_.size(); code = isOpen_[code] ? code + 1 : nesting_.end(code))
        rows.push_back(code);
    return rows;
}

const std::vector<double>& CutDraft::counts(Code code) const {
    const auto [entry, isNew] = summed_.try_emplace(code);
    std::vector<double>& sum = entry->second;
    auto bar = std::ranges::lower_bound(bars_, code, {}, &Distribution::Bar::value);
    for (; isNew && bar != bars_.end() && bar->value < nesting_.end(code); ++bar) {
        sum.resize(bar->counts.size());
        addCounts(isOfNumbers_, sum, bar->counts);
    }
    return sum;
}

void CutDraft::openAbove(Code code) {
    while ((code = nesting_.parent(code)) != kTopLevel) isOpen_[code] = true;
}

void CutDraft::setOpen(Code category, bool isOpen) {
    isOpen_[category] = isOpen && nesting_.isCategory(category);
    openAbove(category);
    if (!question_) cut();
}

void CutDraft::ask(Code category) {
    question_ = category;
    openAbove(category);
    test_ = categoryTest(test_.attribute, nesting_, category);
}

void CutDraft::cut() {
    question_.reset();
    std::vector<Block> blocks;
    for (const Code code : outline()) {
        const bool hasCases = weightBefore_[isOpen_[code] ? code + 1 : nesting_.end(code)] > weightBefore_[code];
        if (hasCases) blocks.push_back({code, static_cast<int>(blocks.size()), isOpen_[code]});
    }
    test_ = cutTest(test_.attribute, nesting_, blocks);
}

}  // namespace coppice
