#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/carry_over.h"
#include "core/project/consent.h"
#include "core/project/edited_source.h"
#include "core/project/following.h"
#include "core/project/held_to.h"
#include "core/project/kept_deal.h"
#include "core/project/project.h"
#include "core/project/project_file.h"
#include "core/read/database/address.h"

// The part of project.h that brings a project and its data file together.
namespace coppice {
namespace {

// One file, read once for each way of reading it.
class Readings {
public:
    Readings(const std::filesystem::path& file, const DataEdits& edits, Job job)
        : source_{.file = file, .edits = editsForFile(edits, file)}, job_(std::move(job)) {}

    SourcedReading as(const ReadOptions& options) {
        for (const SourcedReading& data : done_) {
            if (data.source.options == options) return data;
        }
        std::vector<std::string> unmatched;
        SourcedReading data = readEdited(source_, options, unmatched, done_.empty() ? job_ : job_.silent());
        if (done_.empty()) {
            source_ = data.source;
            unmatched_ = std::move(unmatched);
        }
        if (!done_.empty() && showChange(done_.front().source.checksum, data.source.checksum)) {
            throw Error(say("{} changed while it was being read.", source_.file.string()));
        }
        return done_.emplace_back(std::move(data));
    }

    // The corrections that the first reading found no row for.
    const std::vector<std::string>& unmatched() const { return unmatched_; }

private:
    DataSource source_;
    std::vector<std::string> unmatched_;
    Job job_;
    std::vector<SourcedReading> done_;
};

// Choices about columns that a file no longer has would stop it from being read.
ReadOptions forColumnsOf(ReadOptions options, Readings& readings) {
    if (options.columns.empty()) return options;
    try {
        readings.as(options);
    } catch (const Error&) {
        const auto plain = readings.as({.settings = options.settings}).reading;
        std::erase_if(options.columns, [&](const auto& entry) { return !plain->table.schema().find(entry.first); });
    }
    return options;
}

// Nothing if the file does not give every model the table that it had.
std::optional<Project> reattached(Project project, Readings& readings) {
    const SourcedReading data = readings.as(project.source.options);
    if (data.source.checksum != project.source.checksum) return std::nullopt;
    for (NamedModel& named : project.models) {
        auto found = reattach(named, readings.as(named.readOptions).reading->table);
        if (!found) return std::nullopt;
        named = std::move(*found);
    }
    project.source = data.source;
    project.reading = data.reading;
    return project;
}

OpenedProject changed(Project project) {
    std::string notice = say("{} has changed since the project was saved.", project.source.file.string());
    return {std::move(project), DataState::Changed, std::move(notice)};
}

}  // namespace

Renewal withData(Project project, const std::filesystem::path& file, const Job& job) {
    Readings readings(file, project.source.edits, job.step(0, 0.7));
    if (isServerAddress(file) || checksumOf(file, job) == project.source.checksum) {
        if (auto moved = reattached(project, readings)) return {std::move(*moved)};
    }
    Renewal renewal;
    ReadOptions projectOptions = forColumnsOf(project.source.options, readings);
    readings.as(projectOptions);
    renewal.lost = readings.unmatched();
    if (project.source.edits.isTyped())
        renewal.lost.emplace_back(words("The file takes the place of the typed table."));
    for (NamedModel& named : project.models) {
        const bool readsAsProject = named.readOptions == project.source.options;
        const ReadOptions options = forColumnsOf(named.readOptions, readings);
        named.readOptions = heldTo(named.model, readings.as(options).reading->table.schema(), options);
        if (readsAsProject && &named == &project.model()) projectOptions = named.readOptions;
        named.history.push_back(say("Take the counts from {}", file.filename().string()));
        named.history.insert(named.history.end(), readings.unmatched().begin(), readings.unmatched().end());
        std::vector<std::string> lost;
        const NamedModel before = named;
        const Table table = readings.as(named.readOptions).reading->table;
        const SetAside setAside = keptForFirst(named.cases.total(), named.setAside, table);
        if (&named == &project.model() && named.setAside == project.setAside) project.setAside = setAside;
        named = carryOver(named, table, setAside, lost, job.silent());
        named.splitsPredateSample = named.model.grown().size() > 1;
        named = followed(before, std::move(named), job.silent());
        for (const std::string& line : lost) {
            renewal.lost.push_back(project.models.size() > 1 ? fmt::format("{}: {}", named.name, line) : line);
        }
    }
    SourcedReading data = readings.as(projectOptions);
    project.source = withFingerprints(std::move(data.source));
    project.reading = std::move(data.reading);
    renewal.project = std::move(project);
    return renewal;
}

OpenedProject checkData(Project project, const Job& job) {
    if (isServerAddress(project.source.file)) return {std::move(project)};  // only connecting would tell
    if (project.source.edits.isTyped()) return {std::move(project)};
    std::string checksum;
    std::string notice = say("The data is no longer at {}.", project.source.file.string());
    try {
        checksum = checksumOf(project.source.file, job);
    } catch (const Error& error) {
        notice = error.what();
    }
    if (checksum.empty()) return {std::move(project), DataState::Missing, std::move(notice)};
    if (checksum != project.source.checksum) return changed(std::move(project));
    return {std::move(project)};
}

OpenedProject openProject(const std::filesystem::path& file, const Job& job) {
    OpenedProject opened = checkData(loadProject(file, job.step(0, 0.2)), job);
    if (awaitsConsent(opened.project))
        return {std::move(opened.project), DataState::Missing, words("The database has not been read.")};
    if (opened.data != DataState::Present) return opened;
    try {
        Readings readings(opened.project.source.file, opened.project.source.edits, job.step(0.2, 1));
        if (auto whole = reattached(opened.project, readings)) return {std::move(*whole)};
    } catch (const Error& error) {
        return {std::move(opened.project), DataState::Changed, error.what()};
    }
    return changed(std::move(opened.project));
}

}  // namespace coppice
