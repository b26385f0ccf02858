#include "core/read/natural_order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/read/dates.h"
#include "core/read/lists.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice {
namespace {

using namespace reading;

constexpr std::array<std::string_view, 15> kScales{
    "none;minimal;lowest;very low;vlow;low;lower;below average;med;medium;mid;middle;moderate;normal;average;"
    "above average;upper;higher;high;very high;vhigh;highest;extreme;urgent;critical",
    "xxs;xs;extra small;tiny;very small;s;small;short;m;med;medium;l;large;big;long;tall;xl;extra large;very large;"
    "xxl;huge;xxxl",
    "terrible;very bad;very poor;unacc;bad;poor;fair;ok;acc;average;satisfactory;good;very good;vgood;great;excellent",
    "none;absent;minimal;slight;minor;mild;moderate;major;serious;severe;very severe;critical;fatal",
    "never;very rarely;rarely;seldom;occasionally;sometimes;often;frequently;usually;very often;always",
    "strongly disagree;disagree;somewhat disagree;neutral;neither agree nor disagree;somewhat agree;agree;"
    "strongly agree",
    "very dissatisfied;dissatisfied;somewhat dissatisfied;neutral;somewhat satisfied;satisfied;very satisfied",
    "freezing;cold;cool;mild;warm;hot",
    "infant;child;teen;teenager;youth;young;adult;middle aged;senior;old;elderly",
    "monday;mon;tuesday;tue;tues;wednesday;wed;thursday;thu;thur;thurs;friday;fri;saturday;sat;sunday;sun",
    "january;jan;february;feb;march;mar;april;apr;may;june;jun;july;jul;august;aug;september;sep;sept;october;oct;"
    "november;nov;december;dec",
    "spring;summer;autumn;fall;winter",
    "morning;noon;midday;afternoon;evening;night",
    "first;second;third;fourth;fifth;sixth;seventh;eighth;ninth;tenth",
    "i;ii;iii;iv;v;vi;vii;viii;ix;x"};

// A place on some line, and what breaks a tie there.
using Rank = std::optional<std::pair<double, int>>;

std::string plainWords(std::string_view value) {
    std::string words = folded(value);
    std::ranges::replace_if(words, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    return words;
}

// By its first number, so that "under 18", "18-25" and "over 25" follow each other.
Rank rankByNumber(std::string_view value) {
    if (const auto time = readTimeOfDay(value)) return {{*time, 0}};
    if (const auto date = readDate(value); date && date->onlyReading()) return {{*date->onlyReading(), 0}};
    const std::size_t start = value.find_first_of("0123456789");
    if (start == value.npos) return std::nullopt;
    std::string_view digits = value.substr(start, value.find_first_not_of("0123456789.,", start) - start);
    while (!isDigit(digits.back())) digits.remove_suffix(1);
    const auto number = readNumber(digits);
    if (!number) return std::nullopt;

    const std::string before = folded(value.substr(0, start));
    const auto says = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return before.find(word) != before.npos; });
    };
    const bool isNegative = says({"-", "−"}) && std::ranges::none_of(before, isLetter);
    const double size = number->value();
    int side = says({">", "≥", "over", "above", "more"}) ? 1 : 0;
    if (says({"<", "≤", "under", "below", "less", "up to"})) side = -1;
    return {{isNegative ? -size : size, side}};
}

std::ptrdiff_t countRanked(const std::vector<Rank>& ranks) {
    return std::ssize(ranks) - std::ranges::count(ranks, Rank());
}

}  // namespace

std::vector<std::string> naturalOrder(std::vector<std::string> values) {
    std::vector<Rank> best(values.size());
    std::ranges::transform(values, best.begin(), rankByNumber);
    std::vector<std::string> words(values.size());
    std::ranges::transform(values, words.begin(), plainWords);
    for (const std::string_view scale : kScales) {
        const auto steps = itemsOf(scale, ';');
        std::vector<Rank> ranks(values.size());
        std::ranges::transform(words, ranks.begin(), [&](std::string_view word) {
            const auto step = std::ranges::find(steps, word);
            return step == steps.end() ? Rank() : Rank({static_cast<double>(step - steps.begin()), 0});
        });
        if (countRanked(ranks) > countRanked(best)) best = std::move(ranks);
    }
    if (countRanked(best) < 2 || 2 * countRanked(best) < std::ssize(values)) return values;

    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return best[i].value_or(std::pair(HUGE_VAL, 0)); });
    std::vector<std::string> sorted(values.size());
    std::ranges::transform(order, sorted.begin(), [&](std::size_t i) { return std::move(values[i]); });
    return sorted;
}

}  // namespace coppice
