#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/conditions.h"
#include "core/model/model.h"
#include "core/model/routing.h"

namespace coppice {

// Why a case gets its class.
struct Explanation {
    Code label = 0;
    std::vector<LeafShare> leaves;  // one, or several if the case is divided, or none if the tree does not predict
    std::string reason;             // in a sentence
    std::string number;             // as it is shown, in place of the label, for a target of numbers
    bool isRefused = false;         // so the label is no answer
};

// How a reason states a test on a group of values: "purpose is car, repairs or business", or just "purpose is car".
enum class Groups { Whole, OwnValue };

Explanation explain(const Model& model, const Table& table, Row row, Groups groups = Groups::Whole);

// The reason alone, for a rule set whose place for the row is known.
std::string ruleReason(const Model& model, int place, const Table& table, Row row, Groups groups = Groups::Whole);

// A change to a case that gives it another class.
struct Alternative {
    int leaf = kRoot;                // that it would then reach, if the tree predicts
    std::vector<Condition> changes;  // those of the leaf's conditions that it does not meet now
    std::string sentence;
};

// The leaf or rule of another class that takes a change to the fewest attributes, and of those the nearest.
// Nothing if there is none, or for an ensemble.
std::optional<Alternative> smallestChange(const Model& model, const Table& table, Row row, const Job& job = {});

}  // namespace coppice
