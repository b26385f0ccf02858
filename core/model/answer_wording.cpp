#include "core/model/answer_wording.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <cmath>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/data/value_text.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"
#include "core/model/wording.h"

namespace coppice {

std::string roundedText(double number, double spread) {
    if (number == 0 || !std::isfinite(number)) return numberText(number);
    const auto decimalsFor = [](double size) { return 2 - static_cast<int>(std::floor(std::log10(std::abs(size)))); };
    int decimals = decimalsFor(number);
    // Far below the spread, a mean is only the rounding of a sum.
    if (spread > 0) decimals = std::clamp(decimals, decimalsFor(spread), decimalsFor(spread) + 10);
    const std::string digits = std::abs(number) < 1e15
                                   ? fmt::format("{:.{}f}", number, std::max(decimals, 0))
                                   : fmt::format("{:.{}e}", number, std::max(decimals - decimalsFor(number), 0) + 2);
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), number);
    return numberText(number);
}

std::string roundedText(const Model& model, double number) {
    return roundedText(number, Moments::in(model.tree().counts(kRoot)).spread());
}

std::string answerText(const Model& model, int place) {
    if (refusesAt(model, place)) return std::string(kNoAnswer);
    if (!model.predictsNumber()) return oneLine(model.schema().classes()[model.label(place)]);
    const double number = model.answer(place);
    const Moments own = Moments::in(model.tree().counts(place));
    if (model.marks(model.tree()[place].id).number || (own.weight > 0 && !own.varies())) return numberText(number);
    return roundedText(model, number);
}

std::string mixtureText(const Model& model, const Prediction& mix) {
    if (model.predictsNumber()) return say("about {}", roundedText(model, mix.number));
    return say("{} ({:.0f}% likely)", oneLine(model.schema().classes()[mix.label]), 100 * mix.probabilities[mix.label]);
}

std::string supportText(const Moments& moments, double given) {
    if (moments.weight <= 0) return words("no cases");
    return sayFor(pluralCount(moments.weight), "{} case, RMSE {}", "{} cases, RMSE {}", groupedText(moments.weight),
                  roundedText(moments.rootMeanSquare(given)));
}

std::string supportText(const Model& model, int place, std::span<const double> counts) {
    return model.predictsNumber() ? supportText(Moments::in(counts), model.answer(place))
                                  : supportText(counts, model.label(place), model.schema());
}

}  // namespace coppice
