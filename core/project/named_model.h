#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/evaluate/cross_validation.h"
#include "core/project/sample.h"
#include "core/read/read.h"

namespace coppice {

struct Floors;

// A method as the user chose it: a preset, and its options with any changes.
struct Recipe {
    std::string preset = "auto";
    Options options;

    bool operator==(const Recipe&) const = default;
};

// How many cases, whatever they weigh, a model has in each use.
struct CaseTally {
    std::size_t training = 0;
    std::size_t validation = 0;
    std::size_t test = 0;

    std::size_t total() const { return training + validation + test; }
    bool operator==(const CaseTally&) const = default;
};

struct ExactScores {
    Confusion training;
    Confusion validation;
};

// A model with all that is needed to show it without its data, and to work on it with. Cheap to copy.
// It has its own schema, so it outlives a change of the project's target or column types.
struct NamedModel {
    std::string name;
    Model model;
    Recipe recipe;
    ReadOptions readOptions;
    SetAside setAside;
    CaseTally cases;
    // By place in model.grown(). Null if no cases are set aside for validation.
    std::shared_ptr<const NodeCounts> validationCounts;
    // For a model with no validation cases. With no folds, it is the score on those that it had before a refit.
    std::optional<Estimate> estimate;
    bool editedByHand = false;         // in a way that can change a prediction
    bool editedSinceEstimate = false;  // likewise
    bool splitsPredateSample = false;  // so they may have been learned from cases that are now set aside
    std::vector<std::string> history;  // one line for each edit, oldest first

    // These follow from the rest and the data, so they are not compared.
    std::optional<ExactScores> exactScores;  // see lacksExactScores()
    std::shared_ptr<const Sample> sample;    // null while the data is missing or changed
    std::shared_ptr<const Floors> floors;    // what following the data has learned, if anything; see incremental.h

    bool hasData() const { return sample != nullptr; }
    // Throws Error if there is none.
    const Sample& data() const;
    Method method() const { return {recipe.options, model.costs(), {}}; }
    // A node's place in model.tree(). Throws Error if it is not there.
    int placeOf(NodeId id) const;
    // The validation cases of each class at a place in model.tree(). Empty if none are set aside.
    std::span<const double> validationAt(int place) const;

    bool operator==(const NamedModel& other) const;
};

// Counts at the leaves only approximate the scores of a model that divides cases among branches. An edit that must be
// quick leaves them so on a large table, and withExactScores() is the slower step that mends it.
// They say nothing of a model whose tree does not predict, so every edit leaves such a one with exact scores.
bool lacksExactScores(const NamedModel& named);
NamedModel withExactScores(NamedModel named, const Job& job = {});

// The model with its tally, validation counts, rules' counts and scores taken afresh from its sample.
NamedModel recounted(NamedModel named, const Job& job = {});

}  // namespace coppice
