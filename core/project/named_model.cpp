#include "core/project/named_model.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/variants.h"
#include "core/model/conditions.h"
#include "core/model/routing.h"
#include "core/model/rule_index.h"

namespace coppice {

const Sample& NamedModel::data() const {
    if (!sample) throw Error(words("This needs the project's data, which is missing or has changed."));
    return *sample;
}

int NamedModel::placeOf(NodeId id) const {
    const auto place = model.tree().placeOf(id);
    if (!place) throw Error(words("That node is no longer in the tree."));
    return *place;
}

std::span<const double> NamedModel::validationAt(int place) const {
    if (!validationCounts) return {};
    return (*validationCounts)[*model.grown().placeOf(model.tree()[place].id)];
}

bool NamedModel::operator==(const NamedModel& other) const {
    const auto plain = [](const NamedModel& of) {
        return std::tie(of.name, of.history, of.recipe, of.readOptions, of.setAside, of.cases, of.estimate,
                        of.editedByHand, of.editedSinceEstimate, of.splitsPredateSample, of.model);
    };
    return plain(*this) == plain(other) &&
           (validationCounts == other.validationCounts ||
            (validationCounts && other.validationCounts && *validationCounts == *other.validationCounts));
}

bool lacksExactScores(const NamedModel& named) {
    const Model& model = named.model;
    const bool mixes = named.hasData() && named.data().table.variants() != nullptr;
    return !named.exactScores &&
           (!model.treePredicts() || model.tree().dividesCases() || model.refusesNulls() || mixes);
}

NamedModel withExactScores(NamedModel named, const Job& job) {
    if (!named.hasData() || !lacksExactScores(named)) return named;
    const Sample& sample = named.data();
    named.exactScores = ExactScores{score(named.model, sample.table, sample.training, job.step(0, 0.7)),
                                    score(named.model, sample.table, sample.validation, job.step(0.7, 1))};
    return named;
}

NamedModel recounted(NamedModel named, const Job& job) {
    const Sample& sample = named.data();
    const auto count = [&](const Cases& cases) {
        return sample.table.variants() == nullptr ? cases.size() : wholeCases(sample.table, cases).size();
    };
    named.cases = {count(sample.training), count(sample.validation), count(sample.test)};
    if (const RuleSet* rules = named.model.rules())
        named.model = named.model.withRules(refitted(*rules, sample.table, sample.training, job.silent()));
    named.model = predictingAs(named.recipe.options, named.model);
    named.validationCounts.reset();
    if (!sample.validation.empty()) {
        named.validationCounts = std::make_shared<const NodeCounts>(
            countCases(named.model.grown(), sample.table, sample.validation, job.step(0, 0.5)));
    }
    named.exactScores.reset();
    return withExactScores(std::move(named), job.step(0.5, 1));
}

}  // namespace coppice
