#include "core/project/edited_project.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/words.h"
#include "core/project/carry_over.h"
#include "core/project/data_editing.h"
#include "core/project/edited_source.h"
#include "core/project/following.h"
#include "core/project/held_to.h"
#include "core/project/reread.h"
#include "core/project/row_matching.h"

#include "core/project/vanished_values.h"

namespace coppice {
namespace {

constexpr const char* kHistoryLine = forWords("Take the counts from the edited data");

DataSource sourceWith(const Project& project, TableEdits edits) {
    DataSource source = project.source;
    if (!source.edits.made)
        source.edits.unedited = std::make_shared<const Unedited>(Unedited{{{source.options, project.reading}}});
    source.edits.made = std::make_shared<const TableEdits>(std::move(edits));
    return source;
}

SourcedReading readUnchanged(const DataSource& source, const ReadOptions& options, const Job& job) {
    std::vector<std::string> unmatched;  // by a model that still reads the file in another way
    SourcedReading data = readEdited(source, options, unmatched, job);
    if (showChange(source.checksum, data.source.checksum))
        throw Error(say("{} has changed since it was read. Load the changed data first.", source.file.string()));
    return data;
}

// The edited data, made once for each way of reading it.
class EditedReadings {
public:
    EditedReadings(DataSource source, Job job) : source_(std::move(source)), job_(std::move(job)) {}

    // It shares with `older` the columns that the edit left alone, so that undo keeps one copy of them.
    std::shared_ptr<const Reading> as(const ReadOptions& options, const Table& older) {
        for (const auto& [readBy, reading] : done_) {
            if (readBy == options) return reading;
        }
        const SourcedReading data = readUnchanged(source_, options, done_.empty() ? job_ : job_.silent());
        if (data.source.checksum == source_.checksum) source_.edits.unedited = data.source.edits.unedited;
        if (done_.empty()) source_ = withFingerprints(data.source);
        return done_.emplace_back(options, std::make_shared<const Reading>(sharingColumns(*data.reading, older)))
            .second;
    }

    const DataSource& source() const { return source_; }

private:
    DataSource source_;
    Job job_;
    std::vector<std::pair<ReadOptions, std::shared_ptr<const Reading>>> done_;
};

// Every case keeps its use, in each model and for the next one.
Project withUsesKept(Project project, const RowChange& change) {
    const SetAside before = project.setAside;
    bool isKept = before.validationShare + before.testShare <= 0;
    for (NamedModel& named : project.models) {
        if (!named.hasData()) continue;
        const bool dealsAsProject = named.setAside == before && named.readOptions == project.source.options;
        named.setAside = keptThrough(change, named.setAside, named.data());
        // A restored case has lost its use.
        named.splitsPredateSample |=
            !change.restored.empty() && !named.setAside.uses.letters().empty() && named.model.grown().size() > 1;
        if (dealsAsProject && !std::exchange(isKept, true)) project.setAside = named.setAside;
    }
    if (!isKept && project.hasModel())
        project.setAside = keptThrough(change, before, *drawSample(project.table(), before));
    return project;
}

NamedModel recountedOn(NamedModel named, const Table& table, std::vector<std::string>& lost, const Job& job) {
    named.splitsPredateSample |= !named.hasData() && named.model.grown().size() > 1;
    const char* line = words(kHistoryLine);
    if (named.history.empty() || named.history.back() != line) named.history.emplace_back(line);
    named.model = withoutVanishedValues(named.model, table.schema(), lost);
    named.history.insert(named.history.end(), lost.begin(), lost.end());
    const SetAside setAside = named.setAside;
    return carryOver(std::move(named), table, setAside, lost, job);
}

}  // namespace

TableEdits editsOf(const Project& project) {
    project.table();  // throws without the data
    TableEdits edits = project.source.edits.made ? *project.source.edits.made : TableEdits{};
    if (edits.typed) return edits;
    // Choosing a model can bring back the settings that it was grown with, and so other rows.
    const std::string before = std::exchange(edits.basis, basisOf(project.source));
    if (before != edits.basis && !edits.corrections.empty())
        throw Error(words(
            "The corrections so far were made with the file read in another way. Choose a model that reads it so."));
    return edits;
}

DataSource editableSource(const Project& project, const Job& job) {
    DataSource source = sourceWith(project, editsOf(project));
    const auto& kept = source.edits.unedited;
    if (kept && kept->readings.front().first == source.options && kept->readings.front().second->plain) return source;
    return readUnchanged(source, source.options, job).source;
}

Renewal withEdits(Project project, TableEdits edits, const Job& job, const RowChange& change) {
    if (edits.corrections.size() + edits.added.size() > kMostEditedRows)
        throw Error(
            words("A project can correct, remove or add at most 100,000 rows of a file. Change the file instead."));
    const bool areNone = !edits.typed && edits.corrections.empty() && edits.added.empty() && edits.merges.empty();
    project = withUsesKept(std::move(project), change);
    const Table older = project.table();
    EditedReadings readings(sourceWith(project, std::move(edits)), job.step(0, 0.3));
    ReadOptions options = project.source.options;
    if (readings.as(options, older)->table.rowCount() == 0 && (project.hasModel() || !project.source.edits.isTyped()))
        throw Error(words("At least one case must stay."));

    Renewal renewal;
    for (NamedModel& named : project.models) {
        const bool readsAsProject = &named == &project.model() && named.readOptions == options;
        const Table own = named.hasData() ? named.data().table.whole() : older;
        named.readOptions = heldTo(named.model, readings.as(named.readOptions, own)->table.schema(), named.readOptions);
        if (readsAsProject) options = named.readOptions;
        std::vector<std::string> lost;
        named = followed(named, recountedOn(named, readings.as(named.readOptions, own)->table, lost, job.silent()),
                         job.silent());
        for (const std::string& line : lost)
            renewal.lost.push_back(project.models.size() > 1 ? fmt::format("{}: {}", named.name, line) : line);
    }
    project.reading = readings.as(options, older);
    project.source = readings.source();
    project.source.options = std::move(options);
    if (areNone) project.source.edits = {};
    renewal.project = std::move(project);
    return renewal;
}

}  // namespace coppice
