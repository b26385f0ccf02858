#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/model/conditions.h"
#include "core/model/model.h"

namespace coppice {

// Short fits a card: a long list of values ends in "or 5 more". Whole says exactly which values meet a condition.
enum class Length { Short, Whole };

// A condition in the expert's words, in parts that can be styled apart.
struct Wording {
    std::string attribute;   // "duration"
    std::string phrase;      // "≤ 22", "is A or B", "is unknown"
    bool orUnknown = false;  // whether "or unknown" follows the phrase

    std::string fullPhrase() const;  // "≤ 22 or unknown"
    std::string text() const;        // "duration ≤ 22 or unknown"
};

Wording wordingOf(const Condition& condition, const Schema& schema, Length length = Length::Whole);

// "duration ≤ 22 AND purpose is car", whole. Empty if there are no conditions. `between` replaces the AND.
std::string conditionsText(std::span<const Condition> conditions, const Schema& schema, std::string_view between = {});
// "class is good", for the class that a node gives.
std::string conclusionText(const Model& model, int place);
// "IF duration ≤ 22 THEN class is good", for any node of model.tree().
std::string ruleText(const Model& model, int place);

// "duration ≤ 22" for the branch into a node, short, or "all cases" for the root.
std::string nodeText(const Model& model, int place);

// "21 cases, 76% right", for cases with these class counts that are given one class.
std::string supportText(std::span<const double> counts, Code label, const Schema& schema);

// The count that chooses the plural form for a weight of cases. A fraction is never singular.
std::size_t pluralCount(double weight);

// "1 leaf", "5 leaves".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

// A name or note with its line breaks and other control characters as spaces.
std::string oneLine(std::string_view text);

}  // namespace coppice
