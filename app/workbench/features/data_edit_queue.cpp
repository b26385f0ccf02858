#include "app/workbench/features/data_edit_queue.h"

#include <algorithm>
#include <utility>

#include "app/workbench/features/project_files.h"
#include "core/project/data_editing.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Up to here an edit takes a few milliseconds, so nothing that the user does next can overtake it.
constexpr std::size_t kMostCellsAtOnce = 50'000;

}  // namespace

DataEditQueue::DataEditQueue(Shell& window, Document& shown) : Feature(window, shown) {
    connect(&document, &Document::changed, this, [this](Aspects changed) {
        if (isRecording_ || waiting_.empty() || !changed.testFlag(Aspect::Project)) return;
        if (changed.testFlag(Aspect::Data)) return dropAll();
        startNext();  // again, on the models as they are now
    });
}

void DataEditQueue::submit(Edit edit) {
    waiting_.push_back(std::move(edit));
    if (waiting_.size() == 1) startNext();
}

bool DataEditQueue::willMoveRows() const {
    return !std::all_of(waiting_.begin() + (isRecording_ ? 1 : 0), waiting_.end(), std::mem_fn(&Edit::keepsRows));
}

void DataEditQueue::startNext() {
    const Project& project = document.project();
    const auto work = [project, change = waiting_.front().change](const Job& job) { return change(project, job); };
    if (project.hasData() && project.table().rowCount() * project.table().columns().size() > kMostCellsAtOnce) {
        document.setEditsWaiting(true);
        // With no title, Cancel does not reach it: that would lose what was typed.
        return lane_.start(
            {}, work, [this](const Renewal& renewal) { record(renewal); },
            [this](const std::exception& error) { refuse(error); });
    }
    Renewal renewal;
    try {
        renewal = work({});
    } catch (const std::exception& error) {
        return refuse(error);
    }
    record(renewal);
}

void DataEditQueue::record(const Renewal& renewal) {
    isRecording_ = true;
    if (renewal.project.source != document.project().source)
        document.edit({waiting_.front().text}, [&](const Project&) { return renewal.project; });
    isRecording_ = false;
    if (!renewal.lost.empty()) {
        Notice notice{Notice::Kind::Warning, tr("After this change, some of the work no longer applies:")};
        notice.details = toQStrings(renewal.lost);
        shell.notices().post("edit", notice);
    }
    finish(true);
}

void DataEditQueue::refuse(const std::exception& error) {
    const Edit edit = waiting_.front();
    const DataSource source = document.project().source;
    // The edit names rows, so it can be tried again only for as long as they have not moved.
    const auto retry = [this, edit, source](const ReadOptions& options) {
        if (document.project().source == source && waiting_.empty()) return submitWith(edit, options);
        shell.showError(tr("The table has changed since. Make that change again."));
    };
    if (const auto* misfit = dynamic_cast<const Misfit*>(&error)) {
        ReadOptions options = source.options;
        options.columns[document.project().schema()[misfit->attribute()].name].type = AttributeType::Nominal;
        shell.notices().post("error", {Notice::Kind::Warning,
                                       messageOf(error),
                                       {{tr("Make it a column of categories"), [retry, options] { retry(options); }}}});
    } else {
        offerSetting(
            shell, error, source.options.settings,
            [retry, columns = source.options.columns](const ReadChoices& settings) { retry({columns, settings}); });
    }
    finish(false);
}

void DataEditQueue::submitWith(Edit edit, const ReadOptions& options) {
    edit.change = [options, change = edit.change](const Project& old, const Job& job) {
        Project project = withReadOptions(old, options, job);
        for (NamedModel& named : project.models) {
            if (named.readOptions == old.source.options) named.readOptions = options;
        }
        return change(project, job);
    };
    submit(std::move(edit));
}

void DataEditQueue::finish(bool isMade) {
    const Edit edit = std::move(waiting_.front());
    waiting_.pop_front();
    if (!waiting_.empty()) startNext();
    if (edit.then) edit.then(isMade);
    document.setEditsWaiting(!waiting_.empty());
}

void DataEditQueue::dropAll() {
    lane_.cancel();
    shell.showError(tr("“%1” was not made, as the data changed first.").arg(waiting_.front().text));
    for (const Edit& edit : std::exchange(waiting_, {})) {
        if (edit.then) edit.then(false);
    }
    document.setEditsWaiting(!waiting_.empty());
}

}  // namespace coppice
