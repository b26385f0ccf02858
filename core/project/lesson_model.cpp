#include "core/project/lesson_model.h"

#include "core/base/words.h"
#include "core/model/routing.h"

namespace coppice {

// It has no estimate, since cross-validating the recipe would judge other trees: pruned ones, with no choices in them.
Project addLessonModel(const Project& project, const Recipe& recipe, const Tree& tree, bool byHand, const Job& job) {
    NamedModel named = emptyModel(project, recipe, {});
    const Sample& sample = named.data();
    named.model =
        Model(named.model.sharedSchema(), refitted(tree, sample.table, sample.training, job), {}, named.model.costs());
    named.model = predictingAs(recipe.options, named.model);
    named.name = byHand ? words("Our tree") : words("Lesson");
    named.editedByHand = named.editedSinceEstimate = byHand;
    named.history.emplace_back(words("Keep the tree of a lesson"));
    return addModel(project, recounted(std::move(named), job));
}

}  // namespace coppice
