#include "core/data/partial.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/data/value_text.h"

namespace coppice {
namespace {

bool coversAll(const Mass& mass, const Attribute& attribute) {
    for (Code code = 0; code < std::ssize(attribute.values); ++code) {
        const bool isCategory = attribute.hasHierarchy() && attribute.nesting.isCategory(code);
        if (!isCategory && std::ranges::find(mass.values, code) == mass.values.end()) return false;
    }
    return true;
}

}  // namespace

std::vector<ValueShare> sharesOf(const PartialValue& partial, const Attribute& attribute) {
    std::map<Code, double> ofValue;
    for (const Mass& mass : partial) {
        if (coversAll(mass, attribute)) {
            ofValue[kUnknownCode] += mass.mass;
        } else {
            for (const Code value : mass.values) ofValue[value] += mass.mass / static_cast<double>(mass.values.size());
        }
    }
    std::vector<ValueShare> shares;
    for (const auto& [value, share] : ofValue) {
        if (share > 0) shares.push_back({value, share});
    }
    return shares;
}

std::string partialText(const PartialValue& partial, const Attribute& attribute) {
    std::vector<std::string> parts;
    for (const Mass& mass : partial) {
        for (const Code value : mass.values) parts.push_back(value == kUnknownCode ? "?" : attribute.values[value]);
        if (partial.size() > 1) (parts.back() += ':') += numberText(mass.mass);
    }
    return fmt::format("{}", fmt::join(parts, "|"));
}

const PartialValue* partialAt(const Column& column, Row row) {
    const PartialCells* cells = column.partialCells();
    return cells == nullptr || cells->kindOfRow[row] == kUnknownCode ? nullptr : &cells->kinds[cells->kindOfRow[row]];
}

std::vector<int> partialAmong(std::vector<int> attributes, const Table& table) {
    std::erase_if(attributes, [&](int attribute) { return table.column(attribute).partialCells() == nullptr; });
    return attributes;
}

std::vector<int> partialAmong(std::vector<int> attributes, const Table& table, Row row) {
    std::erase_if(attributes, [&](int attribute) { return partialAt(table.column(attribute), row) == nullptr; });
    return attributes;
}

}  // namespace coppice
