#include "core/read/partial_values.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

// Masses that come this near to 1, as 0.33, 0.33 and 0.33 do, are taken to mean it.
constexpr double kRoundedMass = 0.0101;

struct PartialPart {
    std::string_view name;
    std::optional<double> mass;
};

PartialPart partIn(std::string_view text) {
    const auto colon = text.rfind(':');
    if (colon == std::string_view::npos) return {trimmed(text)};
    std::string_view digits = trimmed(text.substr(colon + 1));
    const bool isPercent = digits.ends_with('%');
    if (isPercent) digits = trimmed(digits.substr(0, digits.size() - 1));
    const auto number = readNumber(digits);
    if (!number || !number->unit.empty()) return {trimmed(text)};
    // Of 0,250 and 1.000, only the smaller reading can be a share.
    const double mass =
        std::fmin(number->withPoint.value_or(kUnknownNumber), number->withComma.value_or(kUnknownNumber));
    return {trimmed(text.substr(0, colon)), isPercent ? mass / 100 : mass};
}

}  // namespace

bool isPartialText(std::string_view text) {
    return text.find('|') != std::string_view::npos || partIn(text).mass;
}

std::optional<PartialValue> completed(PartialValue masses, std::vector<Code> rest) {
    double sum = 0;
    for (const Mass& each : masses) {
        sum += each.mass;
        if (std::isnan(sum) || each.mass < 0 || sum > 1 + kRoundedMass) return std::nullopt;
    }
    if (rest.empty() && sum < 1 - kRoundedMass) rest.push_back(kUnknownCode);
    if (!rest.empty() && sum < 1) {
        // So that what 0.7 leaves is written 0.3.
        masses.push_back({std::move(rest), std::round((1 - sum) * 1e14) / 1e14});
    } else if (std::abs(sum - 1) > 1e-14) {
        for (Mass& each : masses) each.mass /= sum;
    }
    return masses;
}

PartialValue partialValueOf(std::string_view text, std::string_view column,
                            const std::function<Code(std::string_view)>& codeOf) {
    PartialValue partial;
    std::vector<Code> subset;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t bar = std::min(text.find('|', from), text.size());
        const auto [name, mass] = partIn(text.substr(from, bar - from));
        from = bar + 1;
        if (name.empty() && !mass) continue;
        const Code code = name.empty() || name == "?" ? kUnknownCode : codeOf(name);
        if (std::ranges::find(subset, code) == subset.end()) subset.push_back(code);
        if (mass) partial.push_back({std::exchange(subset, {}), *mass});
    }
    if (auto whole = completed(std::move(partial), std::move(subset))) return std::move(*whole);
    throw Error(
        say("{} in {} is not a partial value: the numbers after its colons must be shares, such as 0.7 or 70%, "
            "that add up to at most 1.",
            shown(text), shown(column)));
}

void readPartialValues(Attribute& attribute, Column& column) {
    if (attribute.role == Role::Target)
        throw Error(say("{} is the column to predict, so it cannot hold partial values.", shown(attribute.name)));
    std::vector<std::string> values;
    std::unordered_map<std::string_view, Code> codes;
    const auto codeOf = [&](std::string_view name) {
        for (const auto& [spelling, value] : attribute.merged) {
            if (name == spelling) name = value;
        }
        const auto [entry, isNew] = codes.try_emplace(name, static_cast<Code>(values.size()));
        if (isNew) values.emplace_back(name);
        return entry->second;
    };
    PartialKinds kinds;
    std::vector<Code> newCodes{kUnknownCode};
    for (const std::string& text : attribute.values)
        newCodes.push_back(isPartialText(text) ? kinds.add(partialValueOf(text, attribute.name, codeOf))
                                               : codeOf(text));
    Buffer<Code> cells(column.size());
    std::ranges::transform(column.codes(), cells.begin(), [&](Code code) { return newCodes[code + 1]; });
    column = kinds.take(std::move(cells));
    attribute.values = std::move(values);
    attribute.isPartial = true;
}

Code PartialKinds::add(PartialValue partial) {
    kinds_.push_back(std::move(partial));
    return kUnknownCode - static_cast<Code>(kinds_.size());
}

Column PartialKinds::take(Buffer<Code> codes) {
    if (kinds_.empty()) return Column(std::move(codes));
    PartialCells cells{std::exchange(kinds_, {}), Buffer<Code>(codes.size(), kUnknownCode)};
    for (std::size_t row = 0; row < codes.size(); ++row) {
        if (codes[row] < kUnknownCode)
            cells.kindOfRow[row] = kUnknownCode - 1 - std::exchange(codes[row], kUnknownCode);
    }
    return {std::move(codes), std::move(cells)};
}

}  // namespace coppice::reading
