#include "core/teach/formulas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/split/tallies.h"

namespace coppice::teach {
namespace {

constexpr std::size_t kMostTerms = 5;
constexpr int kMostLetters = 26;

template <typename Write>
std::vector<std::string> termsOfShares(std::span<const double> counts, const Write& write) {
    const double whole = weightOf(counts);
    std::vector<std::string> terms;
    for (const double count : counts) {
        if (count > 1e-9 * whole) terms.push_back(write(fraction(count, whole)));
    }
    return terms;
}

}  // namespace

std::string figure(double number) {
    const double size = std::abs(number);
    const bool isWhole = std::abs(size - std::round(size)) < 1e-9;
    return fmt::format("{}{:.{}f}", number < -1e-9 ? "−" : "", size, isWhole ? 0 : 4);
}

std::string fraction(double part, double whole) {
    return fmt::format("{}/{}", countText(part), countText(whole));
}

std::string amount(double count, std::string_view thing) {
    const std::string number = countText(count);
    // A fraction takes the plural of two.
    std::size_t form = number == "1" ? 1 : 2;
    if (number != "1" && number.find('.') == std::string::npos) form = static_cast<std::size_t>(std::llround(count));
    if (thing == "case") return sayFor(form, "{} case", "{} cases", number);
    if (thing == "test") return sayFor(form, "{} test", "{} tests", number);
    if (thing == "training error") return sayFor(form, "{} training error", "{} training errors", number);
    if (thing == "standard error") return sayFor(form, "{} standard error", "{} standard errors", number);
    return fmt::format("{} {}{}", number, thing, number == "1" ? "" : "s");
}

std::string chanceText(double logChance) {
    if (logChance > std::log(1e-4)) return figure(std::exp(logChance));
    const double power = logChance / std::log(10);
    return fmt::format("{:.1f}e−{:.0f}", std::pow(10, power - std::floor(power)), -std::floor(power));
}

std::string joined(std::vector<std::string> terms, std::string_view between) {
    if (terms.size() > kMostTerms) {
        terms.erase(terms.begin() + kMostTerms - 2, terms.end() - 1);
        terms.insert(terms.end() - 1, "…");
    }
    std::string text;
    for (const std::string& term : terms) {
        if (!text.empty()) text += between;
        text += term;
    }
    return text;
}

std::string shortened(std::string text) {
    int letters = 0;
    const auto end = std::ranges::find_if(
        text, [&](unsigned char byte) { return (byte & 0xc0) != 0x80 && ++letters > kMostLetters; });
    return end == text.end() ? std::move(text) : std::string(text.begin(), end) + "…";
}

// The spaces within a term do not break.
std::string entropyWorking(std::span<const double> counts) {
    const auto term = [](const std::string& share) { return fmt::format("{0}\u00a0log₂\u00a0{0}", share); };
    return "−" + joined(termsOfShares(counts, term), " − ");
}

std::string giniWorking(std::span<const double> counts) {
    const auto term = [](const std::string& share) { return fmt::format("({})²", share); };
    return "1 − " + joined(termsOfShares(counts, term), " − ");
}

double mistakesIn(std::span<const double> counts) {
    return weightOf(counts) - std::ranges::max(counts);
}

}  // namespace coppice::teach
