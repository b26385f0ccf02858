#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/model/model.h"

// ID3's null leaves: where a case goes a way that no training case went.
namespace coppice {

// The empty leaf that a row reaches, or the first node on its path whose training cases all lacked its value of the
// category that it tests. Nothing if there is none before a split divides the case, or if the tree does not predict.
std::optional<int> nullNodeFor(const Model& model, const Table& table, Row row);

// What stands for the class of a case that a model refuses.
constexpr std::string_view kNoAnswer = "(no answer)";

// Whether a model that refusesNulls() gives no answer: at a leaf with neither training cases nor a class set by hand,
// and for a row that meets such a leaf or a test that has no branch for its value.
bool refusesAt(const Model& model, int place);
bool refuses(const Model& model, const Table& table, Row row);

// The tree with an empty leaf at each test for the values that it has no branch for, so that refusals can be seen.
Model withNullLeaves(const Model& model);

// A model that gives the same answers without refusing: kNoAnswer is its last class, with leaves of its own. A model
// that refuses nothing comes back as it is. Throws Error for a tree that also divides cases among branches.
Model withRefusalsAsClass(const Model& model);

// A sentence on the row's null node, after a space. Empty if it has none.
std::string nullRemark(const Model& model, const Table& table, Row row);

// The weight of the cases that meet one, and of those of them that the model gets wrong.
struct NullTally {
    double cases = 0;
    double errors = 0;
};
NullTally tallyNulls(const Model& model, const Table& table, const Cases& cases);

}  // namespace coppice
