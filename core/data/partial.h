#pragma once

#include <string>
#include <vector>

#include "core/data/table.h"

// Partial knowledge of a nominal value (Catlett 1985): probability masses on subsets of the values.
namespace coppice {

struct Mass {
    std::vector<Code> values;  // distinct; kUnknownCode stands for any that the attribute lacks
    double mass = 1;

    bool operator==(const Mass&) const = default;
};

// The masses add up to 1.
using PartialValue = std::vector<Mass>;

struct ValueShare {
    Code value = kUnknownCode;
    double share = 1;
};

// Each mass is divided equally within its subset. One on all the values says nothing, and so goes to kUnknownCode.
std::vector<ValueShare> sharesOf(const PartialValue& partial, const Attribute& attribute);

// "sunny|rain", or "sunny:0.7|rain:0.3".
std::string partialText(const PartialValue& partial, const Attribute& attribute);

// The partial cells of a column. Its own code for each of them is kUnknownCode.
struct PartialCells {
    std::vector<PartialValue> kinds;
    Buffer<Code> kindOfRow;  // kUnknownCode for any other cell
};

// Null unless the cell is partial.
const PartialValue* partialAt(const Column& column, Row row);

// Those of the attributes that have partial cells in the table, and in one row of it.
std::vector<int> partialAmong(std::vector<int> attributes, const Table& table);
std::vector<int> partialAmong(std::vector<int> attributes, const Table& table, Row row);

}  // namespace coppice
