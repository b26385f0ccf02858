#include "core/model/consultation.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/align.h"
#include "core/data/variants.h"
#include "core/model/ensemble_questions.h"
#include "core/model/joint.h"
#include "core/model/mixing.h"
#include "core/model/null_leaves.h"
#include "core/model/rule_questions.h"

namespace coppice {
namespace {

Column columnOf(const Attribute& attribute, const Answer& answer) {
    const auto isListed = [&](Code code) { return code >= 0 && code < std::ssize(attribute.values); };
    if (std::holds_alternative<DontKnow>(answer)) return unknownColumn(attribute, 1);
    if (const auto* number = std::get_if<double>(&answer); number != nullptr && attribute.isNumber())
        return Column(Buffer<double>{*number});
    if (const auto* code = std::get_if<Code>(&answer); code != nullptr && attribute.isNominal() && isListed(*code))
        return Column(Buffer<Code>{*code});
    if (const auto* partial = std::get_if<PartialValue>(&answer); partial != nullptr && attribute.isNominal()) {
        const auto fits = [&](const Mass& mass) {
            return std::ranges::all_of(mass.values, [&](Code code) { return code == kUnknownCode || isListed(code); });
        };
        PartialCells cells{{*partial}, Buffer<Code>{0}};
        if (!partial->empty() && std::ranges::all_of(*partial, fits))
            return {Buffer<Code>{kUnknownCode}, std::move(cells)};
    }
    const auto* items = std::get_if<Items>(&answer);
    if (items == nullptr || !attribute.isSet() || !std::ranges::all_of(*items, isListed))
        throw Error(say("That is not a value of \"{}\".", attribute.name));
    Column::Sets sets;
    sets.add(*items);
    return Column(std::move(sets));
}

// The attribute is most often at the same place in the table, and a wide one is slow to search.
Answer answerFrom(const Table& table, Row row, const Attribute& attribute, int place) {
    const bool isInPlace = place < table.schema().size() && table.schema()[place].name == attribute.name;
    const auto column = isInPlace ? std::optional(place) : table.schema().find(attribute.name);
    if (!column) return DontKnow{};
    const Attribute& had = table.schema()[*column];
    const auto codeOf = [&](const std::string& text) {
        const auto value = std::ranges::find(attribute.values, text);
        return value == attribute.values.end() ? kUnknownCode : static_cast<Code>(value - attribute.values.begin());
    };
    if (const PartialValue* known = partialAt(table.column(*column), row); known != nullptr && attribute.isNominal()) {
        PartialValue partial = *known;
        for (Mass& mass : partial) {
            for (Code& value : mass.values) value = value == kUnknownCode ? value : codeOf(had.values[value]);
        }
        return partial;
    }
    if (table.column(*column).isUnknown(row)) return DontKnow{};
    if (attribute.isNominal()) {
        const Code code = codeOf(table.text(row, *column));
        return code == kUnknownCode ? Answer() : code;
    }
    if (had.type != attribute.type) return DontKnow{};
    if (attribute.isNumber()) return table.column(*column).numbers()[row];
    Items items;
    for (const Code item : table.column(*column).items(row)) items.push_back(codeOf(had.values[item]));
    std::erase(items, kUnknownCode);
    std::ranges::sort(items);
    return items;
}

std::optional<int> openIn(const Split& split, const Table& known, const Answers& answers) {
    return openAttribute(split, known, 0, [&](int attribute) { return answers.contains(attribute); });
}

RuleQuestion treeQuestion(const Model& model, const Table& known, const Answers& answers) {
    const Tree& tree = model.tree();
    RuleQuestion question;
    // Any answer may be one that is refused.
    question.matters = model.refusesNulls();
    std::optional<double> answer;
    std::vector<int> reachable{kRoot};
    for (std::size_t next = 0; next < reachable.size() && !(question.attribute && question.matters); ++next) {
        const Node& node = tree[reachable[next]];
        if (node.isLeaf()) {
            if (!answer) answer = model.answer(reachable[next]);
            question.matters = question.matters || answer != model.answer(reachable[next]);
            continue;
        }
        const auto open = openIn(*node.split, known, answers);
        if (!question.attribute) question.attribute = open;
        const int taken = open || node.split->softShare(known, 0) ? kEveryBranch : node.split->branch(known, 0);
        for (int branch = 0; branch < node.childCount; ++branch) {
            if (taken == kEveryBranch || taken == branch) reachable.push_back(node.firstChild + branch);
        }
    }
    return question;
}

// Here a partial answer counts as unknown.
RuleQuestion plainQuestion(const Model& model, const Answers& answers) {
    const Table known = caseOf(model, answers);
    if (model.treePredicts()) return treeQuestion(model, known, answers);
    const auto isAnswered = [&](int attribute) { return answers.contains(attribute); };
    if (model.rules() != nullptr) return nextQuestion(*model.rules(), known, isAnswered);
    const EnsembleQuestion question = nextEnsembleQuestion(model, known, isAnswered);
    return {.attribute = question.attribute, .matters = question.matters};
}

// Any open question of a partial case's variants matters if they disagree, since it can tip their mix.
RuleQuestion ownQuestion(const Model& model, const Answers& answers) {
    const Table known = caseOf(model, answers);
    const std::vector<int> partial = mixedAttributes(model, known, 0);
    if (partial.empty()) return plainQuestion(model, answers);
    const Table variants = variantsOf(known, std::vector<Row>{0}, partial).table;
    const Prediction first = predict(model, variants, 0);
    RuleQuestion question;
    for (Row variant = 0; variant < variants.rowCount(); ++variant) {
        Answers definite = answers;
        for (const int attribute : partial) {
            const Code code = variants.column(attribute).codes()[variant];
            definite[attribute] = code == kUnknownCode ? Answer() : code;
        }
        const RuleQuestion own = plainQuestion(model, definite);
        if (!question.attribute) question.attribute = own.attribute;
        const bool differs = !model.predictsNumber() && predict(model, variants, variant).label != first.label;
        question.matters = question.matters || own.matters || differs;
    }
    return question;
}

std::optional<int> waitingPlace(const Model& model, const Answers& answers) {
    const Table known = caseOf(model, answers);
    if (!model.treePredicts() || !mixedAttributes(model, known, 0).empty())
        return ownQuestion(model, answers).attribute ? std::optional(kRoot) : std::nullopt;
    const auto refusal = refuses(model, known, 0) ? nullNodeFor(model, known, 0) : std::nullopt;
    for (int place = kRoot; !model.tree()[place].isLeaf() && place != refusal;) {
        const Node& node = model.tree()[place];
        if (openIn(*node.split, known, answers)) return place;
        const int branch = node.split->branch(known, 0);
        if (branch == kEveryBranch) break;
        place = node.firstChild + branch;
    }
    return std::nullopt;
}

}  // namespace

Answers answersFrom(const Table& table, Row row, const Schema& schema) {
    Answers answers;
    for (int attribute = 0; attribute < schema.size(); ++attribute)
        answers[attribute] = answerFrom(table.whole(), table.wholeRow(row), schema[attribute], attribute);
    return answers;
}

Table caseOf(const Model& model, const Answers& answers) {
    std::vector<Column> columns;
    for (int attribute = 0; attribute < model.schema().size(); ++attribute) {
        const auto answer = answers.find(attribute);
        columns.push_back(columnOf(model.schema()[attribute], answer == answers.end() ? Answer() : answer->second));
    }
    return {model.sharedSchema(), std::move(columns)};
}

std::optional<int> nextQuestion(const Model& model, const Answers& answers) {
    if (model.refusesNulls() && refuses(model, caseOf(model, answers), 0) && !waitingPlace(model, answers))
        return std::nullopt;
    const RuleQuestion question = ownQuestion(model, answers);
    return question.matters ? question.attribute : std::nullopt;
}

Consultation consult(const Model& model, const Answers& answers) {
    Consultation state;
    while ((state.next = nextQuestion(model, state.answers)) && answers.contains(*state.next)) {
        state.asked.push_back(*state.next);
        state.answers[*state.next] = answers.at(*state.next);
    }
    state.waitsAt = waitingPlace(model, state.answers);
    return state;
}

}  // namespace coppice
