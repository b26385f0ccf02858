#include "core/project/project.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/class_costs.h"
#include "core/learn/presets.h"
#include "core/project/carry_over.h"
#include "core/project/consent.h"
#include "core/project/edited_source.h"

#include "core/project/growth.h"
#include "core/project/inherited_costs.h"
#include "core/project/kept_deal.h"
#include "core/project/reread.h"

namespace coppice {
namespace {

bool isTaken(const Project& project, const std::string& name) {
    return std::ranges::find(project.models, name, &NamedModel::name) != project.models.end();
}

NamedModel grownAndEstimated(NamedModel named, const Job& job) {
    const double growing = named.data().validation.empty() ? 0.2 : 1;
    return withEstimate(regrow(std::move(named), job.step(0, growing)), job.step(growing, 1));
}

void requireModel(const Project& project, int index) {
    if (index < 0 || index >= std::ssize(project.models)) throw Error(words("There is no such model."));
}

}  // namespace

Costs inheritedCosts(const Project& project) {
    const bool shareClasses = project.hasModel() && !project.schema().predictsNumber() &&
                              hasSameTarget(project.model().model, project.table()) &&
                              project.model().model.schema().classes() == project.schema().classes();
    return shareClasses ? project.model().model.costs() : Costs{};
}

const Table& Project::table() const {
    if (!reading) throw Error(say("This needs the data in {}, which is missing or has changed.", source.file.string()));
    return reading->table;
}

const NamedModel& Project::model() const {
    if (models.empty()) throw Error(words("The project has no model yet."));
    return models[current];
}

const Schema& Project::schema() const {
    static const Schema kNone;
    if (hasData()) return table().schema();
    return hasModel() ? model().model.schema() : kNone;
}

Project Project::with(NamedModel named) const {
    if (!hasModel()) return addModel(*this, std::move(named));
    Project changed = *this;
    changed.models[current] = std::move(named);
    return changed;
}

bool Project::operator==(const Project& other) const {
    const auto saved = [](const Project& of) {
        return std::tie(of.source, of.setAside, of.testRevealed, of.current, of.models);
    };
    return saved(*this) == saved(other);
}

Project openData(const std::filesystem::path& file, const ReadOptions& options, const Job& job) {
    SourcedReading data = readSource(file, options, job);
    const Table& table = data.reading->table;
    const auto target = table.schema().withRole(Role::Target);
    const std::size_t labelled = table.rowCount() - (target ? table.column(*target).countUnknown() : 0);
    return {
        .source = std::move(data.source), .setAside = defaultSetAside(labelled), .reading = std::move(data.reading)};
}

Project withReadOptions(Project project, const ReadOptions& options, const Job& job) {
    if (auto recast = withoutReadingAgain(project, options)) return std::move(*recast);
    if (awaitsConsent(project)) throw Error(words("The database has not been read yet. Reload the data first."));
    std::vector<std::string> unmatched;
    SourcedReading data = readEdited(project.source, options, unmatched, job);
    Reading read = project.hasData() ? sharingColumns(*data.reading, project.table()) : *data.reading;
    read.notes.insert(read.notes.begin(), unmatched.begin(), unmatched.end());
    if (project.hasModel() && showChange(project.source.checksum, data.source.checksum)) {
        throw Error(say("{} has changed since it was read. Load the changed data first.", data.source.file.string()));
    }
    project.source = withFingerprints(std::move(data.source));
    project.reading = std::make_shared<const Reading>(std::move(read));
    return project;
}

Project withSetAside(Project project, const SetAside& setAside) {
    validate(setAside);
    if (setAside.testShare != project.setAside.testShare || setAside.seed != project.setAside.seed)
        project.testRevealed = false;
    project.setAside = changedFrom(project.setAside, setAside);
    return project;
}

Project revealTest(Project project) {
    project.testRevealed = true;
    return project;
}

NamedModel emptyModel(const Project& project, const Recipe& recipe, const Costs& costs) {
    validate(recipe.options);
    const Table& table = project.table();
    auto sample = drawSample(table, project.setAside);
    const Tree root{TreeDraft(classCounts(sample->table, sample->training))};
    return recounted(
        {.name = std::string(presetNamed(recipe.preset).label),
         .model = Model(table.sharedSchema(), root, {}, costsFor(costs, table.schema(), recipe.options.classShare)),
         .recipe = recipe,
         .readOptions = project.source.options,
         .setAside = project.setAside,
         .sample = std::move(sample)});
}

Project grow(const Project& project, const Recipe& recipe, const Job& job) {
    if (!project.hasModel() || !hasSameTarget(project.model().model, project.table()))
        return growNewModel(project, recipe, job);
    validate(recipe.options);
    NamedModel named = project.model();
    if (!named.hasData() || named.readOptions != project.source.options || named.setAside != project.setAside) {
        // Regrowing replaces all but the expert's decisions, so the loss of other splits is no news.
        const bool hasDecisions = std::ranges::any_of(
            named.model.marks(), [](const auto& entry) { return entry.second.locked || !entry.second.barred.empty(); });
        named.splitsPredateSample |= named.setAside.seed != project.setAside.seed ||
                                     named.setAside.validationShare < project.setAside.validationShare ||
                                     named.setAside.testShare != project.setAside.testShare ||
                                     changedFrom(named.setAside, project.setAside) != project.setAside;
        const auto history = named.history;
        std::vector<std::string> lost;
        named = carryOver(std::move(named), project.table(), project.setAside, lost, job.step(0, 0.05));
        named.readOptions = project.source.options;
        if (!hasDecisions) named.history = history;
    }
    const std::string label(presetNamed(recipe.preset).label);
    if (named.name == presetNamed(named.recipe.preset).label && !isTaken(project, label)) named.name = label;
    named.recipe = recipe;
    return project.with(grownAndEstimated(std::move(named), job.step(0.05, 1)));
}

Project addModel(Project project, NamedModel named) {
    const std::string stem = named.name;
    for (int number = 2; isTaken(project, named.name); ++number) named.name = fmt::format("{} {}", stem, number);
    project.current = static_cast<int>(project.models.size());
    project.models.push_back(std::move(named));
    return project;
}

Project growNewModel(const Project& project, const Recipe& recipe, const Job& job) {
    return addModel(project, grownAndEstimated(emptyModel(project, recipe, inheritedCosts(project)), job));
}

Project addEmptyModel(const Project& project, const Recipe& recipe) {
    NamedModel named = emptyModel(project, recipe, inheritedCosts(project));
    named.name = words("By hand");
    named.history.emplace_back(words("Start from an empty root"));
    return addModel(project, std::move(named));
}

Project duplicateModel(Project project) {
    NamedModel copy = project.model();
    return addModel(std::move(project), std::move(copy));
}

Project selectModel(Project project, int index) {
    requireModel(project, index);
    project.current = index;
    const NamedModel& named = project.model();
    if (named.hasData() && !hasSameTarget(named.model, project.table())) {
        project.source.options = named.readOptions;
        project.reading = std::make_shared<const Reading>(Reading{named.data().table.whole()});
        project.setAside = changedFrom(named.setAside, project.setAside);
    }
    return project;
}

Project renameModel(Project project, int index, const std::string& name) {
    requireModel(project, index);
    if (name == project.models[index].name) return project;
    if (name.find_first_not_of(' ') == std::string::npos) throw Error(words("A model needs a name."));
    if (isTaken(project, name)) throw Error(say("Another model is named \"{}\".", name));
    project.models[index].name = name;
    return project;
}

Project removeModel(Project project, int index) {
    requireModel(project, index);
    if (project.models.size() == 1) throw Error(words("A project keeps at least one model."));
    project.models.erase(project.models.begin() + index);
    const int current = project.current >= index ? std::max(project.current - 1, 0) : project.current;
    return selectModel(std::move(project), current);
}

}  // namespace coppice
