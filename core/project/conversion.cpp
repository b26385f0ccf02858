#include "core/project/conversion.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/learn/rule_induction.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"
#include "core/project/growth.h"
#include "core/project/obstacle.h"

namespace coppice {
namespace {

Conversion beside(const Project& project, NamedModel named, std::string how, std::string name, const Job& job) {
    const Table& table = named.data().table.whole();
    const auto before = predictLabels(project.model().model, table, job);
    const auto after = predictLabels(named.model, table, job);
    std::size_t changed = 0;
    for (Row row = 0; row < table.rowCount(); ++row) {
        // Rules answer every case, even one that the tree refused.
        if (before[row] != after[row] || refuses(project.model().model, table, row)) ++changed;
    }
    named.history.push_back(std::move(how));
    named.name = std::move(name);

    return {addModel(project, std::move(named)), changed, before.size()};
}

}  // namespace

std::string Conversion::changeText() const {
    if (changed == 0) return say("None of the {} cases changes class.", groupedText(rows));
    return sayFor(changed, "{} of the {} cases changes class.", "{} of the {} cases change class.",
                  groupedText(changed), groupedText(rows));
}

Conversion convertToRules(const Project& project, const Job& job) {
    NamedModel named = project.model();
    named.model.schema().classTarget();  // throws for a target of numbers
    if (named.model.rules() != nullptr) throw Error(words("This model is a rule set already."));
    requireTreePredicts(named.model);
    named.editedSinceEstimate |= named.model.tree().dividesCases();
    named.model = named.model.withRules(rulesOfLeaves(named.model, job));
    const std::string& name = project.model().name;
    return beside(project, recounted(std::move(named), job), say("Make a rule of each leaf of {}", name),
                  say("{} as rules", name), job);
}

Conversion convertToSimplifiedRules(const Project& project, const Job& job) {
    NamedModel named = withEstimate(simplified(project.model(), job.step(0, 0.3)), job.step(0.3, 1));
    const std::string& name = project.model().name;
    return beside(project, std::move(named), say("Simplify the rules of {}", name), say("{}, simplified", name), job);
}

NamedModel simplified(NamedModel named, const Job& job) {
    named.model.schema().classTarget();
    if (named.model.ensemble() != nullptr) requireTreePredicts(named.model);
    named.recipe.options.ensemble = Combining::None;
    named.recipe.options.asRules = true;
    named.recipe.options.ruleTrees = 1;
    named.estimate.reset();
    return withSimplifiedRules(std::move(named), job);
}

}  // namespace coppice
