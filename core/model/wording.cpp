#include "core/model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/data/class_shares.h"
#include "core/data/count_text.h"
#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "core/model/answer_wording.h"
#include "core/model/joint_wording.h"
#include "core/model/null_leaves.h"
#include "core/model/phrases.h"
#include "core/model/rule_wording.h"

namespace coppice {

std::string Wording::fullPhrase() const {
    if (!orUnknown) return phrase;
    // This only chooses a comma. A translation that needs one can have it in both forms.
    const bool isOneThing = phrase.find(" or ") == std::string::npos && phrase.find(" and ") == std::string::npos &&
                            phrase.find(" other than ") == std::string::npos &&
                            phrase.find(" not ") == std::string::npos;
    return isOneThing ? say("{} or unknown", phrase) : say("{}, or unknown", phrase);
}

std::string Wording::text() const {
    return attribute + ' ' + fullPhrase();
}

Wording wordingOf(const Condition& condition, const Schema& schema, Length length) {
    if (const JointOutcome* joint = condition.joint()) return wordingOf(*joint, condition.orUnknown, schema, length);
    const Attribute& attribute = schema[condition.attribute];
    std::string phrase = visitPlain(
        [&](const auto& known) { return phraseOf(known, condition.orUnknown, attribute, length); }, condition);
    if (phrase.empty())
        return {oneLine(attribute.name), condition.orUnknown ? words("is unknown") : words("has no possible value")};
    return {oneLine(attribute.name), std::move(phrase), condition.orUnknown};
}

std::string conditionsText(std::span<const Condition> conditions, const Schema& schema, std::string_view between) {
    const std::string joiner = between.empty() ? fmt::format(" {} ", words("AND")) : std::string(between);
    std::string text;
    for (const Condition& condition : conditions) {
        if (!text.empty()) text += joiner;
        text += wordingOf(condition, schema).text();
    }
    return text;
}

std::string conclusionText(const Model& model, int place) {
    const Schema& schema = model.schema();
    if (refusesAt(model, place)) return words("there is no answer");
    if (!model.predictsNumber()) return verdictText(schema, model.label(place));
    const std::string name = oneLine(schema[schema.target()].name);
    const std::string number = answerText(model, place);
    return model.marks(model.tree()[place].id).number ? say("{} is {}", name, number)
                                                      : say("{} is about {}", name, number);
}

std::string ruleText(const Model& model, int place) {
    if (place == kRoot) return say("ALWAYS {}", conclusionText(model, place));
    return say("IF {} THEN {}", conditionsText(pathConditions(model.tree(), place), model.schema()),
               conclusionText(model, place));
}

std::string nodeText(const Model& model, int place) {
    if (place == kRoot) return words("all cases");
    return wordingOf(conditionInto(model.tree(), place), model.schema(), Length::Short).text();
}

std::string supportText(std::span<const double> counts, Code label, const Schema& schema) {
    const double weight = weightOf(counts);
    if (weight <= 0) return words("no cases");
    // 100% is kept for no mistakes at all.
    const double right = weightUnder(counts, label, schema);
    const double percent = right < weight ? std::min(100 * right / weight, 99.0) : 100;
    return sayFor(pluralCount(weight), "{} case, {:.0f}% right", "{} cases, {:.0f}% right", groupedText(weight),
                  percent);
}

std::size_t pluralCount(double weight) {
    constexpr double kLargest = 1e18;
    return weight >= 1 ? static_cast<std::size_t>(std::ceil(std::min(weight, kLargest))) : 0;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", groupedText(count), words(std::string(one).c_str(), std::string(many).c_str(), count));
}

std::string oneLine(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == '\x7f'; }, ' ');
    return line;
}

}  // namespace coppice
