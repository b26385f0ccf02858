#pragma once

#include <map>
#include <optional>
#include <variant>

#include "core/data/partial.h"
#include "core/model/model.h"

namespace coppice {

struct DontKnow {
    bool operator==(const DontKnow&) const = default;
};
using Items = std::vector<Code>;
// A number, date or time, one of a nominal attribute's values or categories, the items of a set, or what is
// known in part of a nominal value.
using Answer = std::variant<DontKnow, double, Code, Items, PartialValue>;
// What has been said of one case, by attribute.
using Answers = std::map<int, Answer>;

// A table of that one case, for predict() and explain(). What is not answered is unknown.
// Throws Error if an answer does not fit its attribute.
Table caseOf(const Model& model, const Answers& answers);

// A row as answers for a model. Attributes and values match by name, and what does not match is not known.
Answers answersFrom(const Table& table, Row row, const Schema& schema);

// The attribute to ask about next. Nothing once no further answer could change the class.
std::optional<int> nextQuestion(const Model& model, const Answers& answers);

// How far a consultation gets with some answers. Those that it does not ask for play no part.
struct Consultation {
    std::vector<int> asked;  // in order
    Answers answers;         // to those
    std::optional<int> next;
    // The first node on the case's path whose attribute has not been asked for, if the path has one.
    // For a rule set, the root until it is known which rule decides.
    std::optional<int> waitsAt;
};

Consultation consult(const Model& model, const Answers& answers);

}  // namespace coppice
