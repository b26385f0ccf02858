#pragma once

#include <vector>

#include "core/project/named_model.h"

namespace coppice {

// Two nodes that the same conditions lead to, where two trees first part ways. Places are in each model's tree().
struct Divergence {
    enum class Kind { OtherSplit, OnlyFirstSplits, OnlySecondSplits, OtherClass };

    int first = kRoot;
    int second = kRoot;
    Kind kind = Kind::OtherSplit;
};

// Whether to look on below two splits that differ, but have one attribute and as many branches.
enum class BelowShifts { Stop, Continue };

// Top down. Attributes, values and classes match by name. It needs no data. None unless both trees predict.
std::vector<Divergence> divergences(const Model& first, const Model& second, BelowShifts below = BelowShifts::Stop);

// What a model does at a node: "gives good", or "splits: duration ≤ 22".
std::string decisionText(const Model& model, int place);

// A case that two models give different classes, each in its own model's codes.
struct Disagreement {
    Row row = 0;
    Code first = 0;
    Code second = 0;
    bool isUnseen = false;                // neither model learned from it
    double firstNumber = kUnknownNumber;  // for a target of numbers
    bool firstRefuses = false;
};

struct Comparison {
    std::vector<Disagreement> disagreements;  // by row
    std::size_t cases = 0;                    // that were compared
    // Among the cases that neither learned from, the weight that only one of them gets right.
    double onlyFirstRight = 0;
    double onlySecondRight = 0;
    bool isOfNumbers = false;  // then being right is coming nearer
};

// Compares on every row of the data but the hidden test cases of either model.
// Throws Error without the data, or if they predict different columns.
Comparison compareOnCases(const NamedModel& first, const NamedModel& second, const Job& job = {});
// "They disagree on 57 of 1000 cases. Of those that neither learned from, …"
std::string comparisonText(const Comparison& comparison, std::string_view first, std::string_view second);

}  // namespace coppice
