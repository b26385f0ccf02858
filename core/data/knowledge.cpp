#include "core/data/knowledge.h"

#include <unordered_set>

#include "core/data/align.h"
#include "core/data/partial.h"

namespace coppice {
namespace {

void putFirst(Attribute& attribute, Column& column, std::span<const std::string> first) {
    std::unordered_set<std::string_view> listed;
    std::vector<std::string> values;
    for (const auto list : {first, std::span<const std::string>(attribute.values)}) {
        for (const std::string& value : list) {
            if (listed.insert(value).second) values.push_back(value);
        }
    }
    column = recoded(column, attribute.values, values);
    attribute.values = std::move(values);
}

}  // namespace

void giveHierarchy(Attribute& attribute, Column& column, const Hierarchy& hierarchy) {
    putFirst(attribute, column, hierarchy.names());
    std::vector<Code> parents = hierarchy.nesting().parents();
    if (std::ranges::count(parents, kTopLevel) == std::ssize(parents)) return;
    parents.resize(attribute.values.size(), kTopLevel);
    attribute.nesting = Nesting(std::move(parents));

    std::vector<char> occurs(attribute.values.size() + 1);
    for (const Code code : column.codes()) occurs[code + 1] = 1;
    if (const PartialCells* cells = column.partialCells()) {
        for (const PartialValue& partial : cells->kinds) {
            for (const ValueShare& possible : sharesOf(partial, attribute)) occurs[possible.value + 1] = 1;
        }
    }
    for (Code code = 0; code < attribute.nesting.size(); ++code) {
        if (occurs[code + 1] != 0 && attribute.nesting.isCategory(code)) attribute.vagueValues.push_back(code);
    }
}

void giveOrder(Attribute& attribute, Column& column, std::span<const std::string> order) {
    putFirst(attribute, column, order);
    attribute.type = AttributeType::Ordered;
}

}  // namespace coppice
