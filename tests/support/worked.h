#pragma once

#include <string>
#include <string_view>

#include "core/learn/learn.h"

namespace coppice::test {

// A table of resources/samples, by name, with its identifiers left out.
Table sampleTable(std::string_view name);
// The weather, with the twelfth day's outlook unknown.
Table weatherWithOneUnknown();
// The credit card sample, with these roles for its first two columns.
Table creditCard(Role name, Role number);

Model learnFromAll(const Table& table, const Options& options);

// A tree on one line, for comparing with worked examples: "Windy(false: P 3, true: N 2/1)".
// A leaf gives its class, its weight, and its errors if it has any.
std::string outlineOf(const Model& model);

}  // namespace coppice::test
