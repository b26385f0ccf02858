#include "core/project/sample.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/folds.h"
#include "core/data/variants.h"
#include "core/project/kept_deal.h"

namespace coppice {

SetAside defaultSetAside(std::size_t cases) {
    return {.validationShare = cases >= 500 ? 0.3 : 0};
}

void validate(const SetAside& setAside) {
    constexpr double kMost = 0.9 + 1e-9;
    const bool fits = setAside.validationShare >= 0 && setAside.testShare >= 0 &&
                      setAside.validationShare + setAside.testShare <= kMost;
    if (!fits) throw Error(words("From 0% to 90% of the cases can be set aside."));
}

Sample dealtByClass(const Table& table, Cases cases, const SetAside& setAside) {
    Sample sample{table, std::move(cases)};
    const auto take = [&](double share, int seed) {
        if (share <= 0) return Cases{};
        Division division = holdOut(table, sample.training, share, seed);
        sample.training = std::move(division.kept);
        return std::move(division.heldOut);
    };
    sample.test = take(setAside.testShare, ~setAside.seed);
    sample.validation = take(setAside.validationShare / (1 - setAside.testShare), setAside.seed);
    return sample;
}

std::shared_ptr<const Sample> drawSample(const Table& table, const SetAside& setAside) {
    validate(setAside);
    const Table& whole = table.whole();
    Sample sample = setAside.uses.letters().empty() ? dealtByClass(whole, labelledCases(whole), setAside)
                                                    : dealtAsKept(whole, setAside);
    requireCases(whole, sample.training);
    sample.table = withVariants(whole);
    for (Cases* cases : {&sample.training, &sample.validation, &sample.test})
        *cases = amongVariants(sample.table, std::move(*cases));
    return std::make_shared<const Sample>(std::move(sample));
}

}  // namespace coppice
