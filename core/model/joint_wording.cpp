#include "core/model/joint_wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/data/value_text.h"

namespace coppice {
namespace {

constexpr std::size_t kAddendsOnCard = 4;

// Quoted if it could be taken for a number, or for a sum of its own.
std::string addendName(const std::string& name) {
    const bool misleads =
        name.find_first_of("+-*") != std::string::npos || name.find_first_not_of("0123456789.") == std::string::npos;
    return misleads ? fmt::format("\"{}\"", oneLine(name)) : oneLine(name);
}

std::string sumText(std::span<const Addend> addends, const Schema& schema, Length length) {
    std::string text;
    for (std::size_t i = 0; i < addends.size(); ++i) {
        if (length == Length::Short && i == kAddendsOnCard) return text + " + …";
        const auto [attribute, coefficient] = addends[i];
        if (coefficient < 0) text += i == 0 ? "−" : " − ";
        if (coefficient > 0 && i > 0) text += " + ";
        if (std::abs(coefficient) != 1) text += numberText(std::abs(coefficient)) + " × ";
        text += addendName(schema[attribute].name);
    }
    return text;
}

std::vector<std::string> clauseTexts(std::span<const Clause> clauses, int answer, const Schema& schema, Length length) {
    std::vector<std::string> texts;
    texts.reserve(clauses.size());
    for (const Clause& clause : clauses) texts.push_back(wordingOf(clause.condition(answer), schema, length).text());
    return texts;
}

// What is unknown when a test has no outcome.
std::string subjectOf(const Split& split, const Schema& schema) {
    const Joint* joint = jointOf(split.test);
    if (joint == nullptr) return oneLine(schema[split.attribute()].name);
    return wordingOf(JointOutcome{std::get<JointTest>(split.test), Clause::kUndecided}, true, schema, Length::Whole)
        .attribute;
}

Wording backedWording(const Joint& joint, int outcome, bool orUnknown, const Schema& schema, Length length) {
    const Clause& primary = joint.clauses.front();
    if (outcome == Clause::kUndecided)
        return {subjectOf(primary.question, schema), words("is unknown, like its surrogates")};
    Wording wording = wordingOf(primary.condition(outcome), schema, length);
    if (length == Length::Short) return wording;
    std::string backers;
    for (const std::string& text : clauseTexts(std::span(joint.clauses).subspan(1), outcome, schema, length))
        backers = backers.empty() ? text : say("{}; then {}", backers, text);
    wording.phrase = orUnknown ? say("{} (if unknown: {}; or all are unknown)", wording.phrase, backers)
                               : say("{} (if unknown: {})", wording.phrase, backers);
    return wording;
}

}  // namespace

Wording wordingOf(const JointOutcome& known, bool orUnknown, const Schema& schema, Length length) {
    const Joint& joint = *known.test.joint;
    if (joint.kind == Joint::Kind::FirstKnown) return backedWording(joint, known.outcome, orUnknown, schema, length);
    const bool isUndecided = known.outcome == Clause::kUndecided;
    if (joint.kind == Joint::Kind::Sum) {
        std::string sum = sumText(joint.addends, schema, length);
        if (isUndecided) return {std::move(sum), words("is unknown")};
        return {std::move(sum), (known.outcome == 0 ? "≤ " : "> ") + numberText(joint.cut), orUnknown};
    }
    std::string all;
    for (const std::string& text : clauseTexts(joint.clauses, 0, schema, length))
        all = all.empty() ? text : say("{} and {}", all, text);
    all = fmt::format("({})", all);
    if (isUndecided) return {say("whether {}", all), words("is unknown")};
    const bool isPair = joint.clauses.size() == 2;
    if (known.outcome == 0) return {isPair ? words("both") : words("all of"), std::move(all), orUnknown};
    return {isPair ? words("not both") : words("not all of"), std::move(all), orUnknown};
}

std::string factOf(const JointOutcome& known, const Table& table, Row row, const Schema& schema) {
    const Joint& joint = *known.test.joint;
    const int outcome = joint.outcome(table, row);
    if (outcome == kUnknownOutcome || joint.kind != Joint::Kind::FirstKnown) {
        const JointOutcome own{known.test, outcome == kUnknownOutcome ? Clause::kUndecided : outcome};
        std::string text = wordingOf(own, false, schema, Length::Whole).text();
        if (outcome == kUnknownOutcome || joint.kind != Joint::Kind::Sum) return text;
        return say("{} (it is {:.6g})", text, sumOf(joint.addends, table, row));
    }
    const auto deciding = std::ranges::find_if(
        joint.clauses, [&](const Clause& clause) { return clause.answer(table, row) != kUnknownOutcome; });
    std::string text = wordingOf(deciding->condition(outcome), schema).text();
    if (deciding == joint.clauses.begin()) return text;
    return say("{} (standing in for {}, which is unknown or new)", text,
               subjectOf(joint.clauses.front().question, schema));
}

std::string testedNames(const Split& split, const Schema& schema) {
    const std::vector<int> attributes = Split{primaryOf(split.test)}.attributes();
    std::string names;
    for (std::size_t i = 0; i < attributes.size(); ++i) {
        const std::string name = oneLine(schema[attributes[i]].name);
        if (i > 0 && i + 1 == attributes.size()) return say("{} and {}", names, name);
        if (i > 0) names += ", ";
        names += name;
    }
    return names;
}

}  // namespace coppice
