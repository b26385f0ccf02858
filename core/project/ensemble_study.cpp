#include "core/project/ensemble_study.h"

#include "core/base/words.h"
#include "core/model/routing.h"
#include "core/model/voting.h"

namespace coppice {

EnsembleCurves curvesOf(const NamedModel& named, const Job& job) {
    EnsembleCurves curves{.outOfBag = named.model.ensemble()->outOfBag, .isCost = !named.model.costs().isUniform()};
    if (!named.hasData()) return curves;
    const Sample& sample = named.data();
    curves.training = errorsByTrees(named.model, sample.table, sample.training, job);
    curves.validation = errorsByTrees(named.model, sample.table, sample.validation, job);
    return curves;
}

Project copyMember(const Project& project, int member, const Job& job) {
    NamedModel named = project.model();
    const Model whole = named.model;
    const Sample& sample = named.data();
    const Tree tree = refitted(whole.ensemble()->members.at(member).model.tree(), sample.table, sample.training, job);
    named.model = Model(whole.sharedSchema(), tree, {}, whole.costs());
    named.recipe.options.ensemble = Combining::None;
    named.estimate.reset();
    named.history.push_back(say("Copy tree {} of {}", member + 1, named.name));
    named.name = say("{}, tree {}", named.name, member + 1);
    return addModel(project, recounted(std::move(named), job));
}

}  // namespace coppice
