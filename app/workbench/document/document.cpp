#include "app/workbench/document/document.h"

#include "core/project/figures.h"
#include "core/project/project_file.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Compares identities, which is quick at any size.
bool holdSameModel(const Project& left, const Project& right) {
    if (!left.hasModel() || !right.hasModel()) return left.hasModel() == right.hasModel();
    const auto identity = [](const NamedModel& named) {
        return std::tuple(&named.model.marks(), named.model.rules(), named.sample.get(), named.validationCounts.get());
    };
    return identity(left.model()) == identity(right.model());
}

}  // namespace

// The one undoable command. It holds whichever state the document does not.
class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, Step step, State state)
        : QUndoCommand(step.text), document_(document), step_(std::move(step)), other_(std::move(state)) {}

    void redo() override { document_.swap(other_); }
    void undo() override { document_.swap(other_); }
    int id() const override { return 1; }

    bool isContinuedBy(const Step& next) const { return !next.run.isEmpty() && next.run == step_.run; }
    // Once it is done.
    const Project& before() const { return other_.project; }

    bool mergeWith(const QUndoCommand* command) override {
        const Step& next = static_cast<const Swap*>(command)->step_;
        if (!next.completesLast && !isContinuedBy(next)) return false;
        if (!next.completesLast) setText(next.text);
        setObsolete(other_.project == document_.project());
        return true;
    }

private:
    Document& document_;
    Step step_;
    State other_;
};

Document::Document() {
    connect(&history_, &QUndoStack::cleanChanged, this, [this] { Q_EMIT changed(Aspect::File); });
}

Document::~Document() {
    history_.disconnect();  // it clears itself as it goes, and says so
}

void Document::select(NodeId id) {
    if (id == selection_ || !model() || !model()->model.tree().placeOf(id)) return;
    selection_ = id;
    Q_EMIT changed(Aspect::Selection);
}

void Document::setRecipe(const Recipe& recipe) {
    recipe_ = recipe;
    Q_EMIT changed(Aspect::Recipe);
}

void Document::edit(const Step& step, const std::function<Project(const Project&)>& change) {
    try {
        record(step, change(project()));
    } catch (const std::exception& error) {
        Q_EMIT jobs_.failed(messageOf(error));
    }
}

void Document::editModel(const std::function<NamedModel(const NamedModel&)>& change) {
    edit({}, [&](const Project& old) { return old.with(change(old.model())); });
}

void Document::startEdit(const QString& title, const Step& step, const ProjectEdit& change,
                         const std::function<void()>& then) {
    if (const auto stopped = editing_.running(); stopped && !(step.carriesOn && *stopped == title))
        Q_EMIT superseded(*stopped);
    editing_.start(
        title, [change, snapshot = project()](const Job& job) { return change(snapshot, job); },
        [this, step, then](Project result) {
            record(step, std::move(result));
            if (then) then();
        });
}

void Document::startModelEdit(const QString& title, const ModelEdit& change) {
    startEdit(title, {}, [change](const Project& old, const Job& job) { return old.with(change(old.model(), job)); });
}

void Document::open(Project project, const std::filesystem::path& file, bool isUnsaved) {
    editing_.cancel();
    {
        const QSignalBlocker untilWhole(this);
        setEditsWaiting(false);  // a save that waits is one of the project that is leaving
        history_.clear();
        State opened{std::move(project), ++trees_};
        swap(opened);
        if (isUnsaved) history_.resetClean();
    }
    recipe_ = model() ? model()->recipe : Recipe{};
    file_ = file;
    openedAt_ = revision_;
    Q_EMIT changed(~Aspects());
}

void Document::setEditsWaiting(bool areWaiting) {
    if (std::exchange(hasEditsWaiting_, areWaiting) == areWaiting) return;
    for (const auto& start : std::exchange(savesWaiting_, {})) start();
    Q_EMIT changed(Aspect::File);
}

void Document::save(const std::filesystem::path& file, const std::function<void()>& then) {
    if (hasEditsWaiting_) return savesWaiting_.push_back([this, file, then] { save(file, then); });
    const auto work = [snapshot = project(), file](const Job& job) { saveProject(snapshot, file, job); };
    jobs_.write(tr("Saving"), work, [this, file, then, saved = revision_] {
        if (saved < openedAt_) return;
        file_ = file;
        if (saved == revision_) {
            history_.setClean();
        } else {
            history_.resetClean();
        }
        Q_EMIT changed(Aspect::File);
        then();
    });
}

void Document::record(Step step, Project project) {
    if (project.reading == state_.project.reading && project == state_.project) return;
    const bool staysOnModel =
        model() && project.current == state_.project.current && project.models.size() == state_.project.models.size();
    State next{std::move(project), staysOnModel && !step.startsTree ? state_.tree : ++trees_};
    const auto* last = static_cast<const Swap*>(history_.command(history_.index() - 1));
    const Project& before = last && last->isContinuedBy(step) ? last->before() : state_.project;
    if (staysOnModel && before.hasModel()) next.change = toQString(changeText(before.model(), next.project.model()));
    if (step.text.isEmpty()) step.text = lineLabel(next.project.model().history.back());
    if (step.completesLast && history_.count() == 0 && file_.empty()) {
        swap(next);
    } else {
        history_.push(new Swap(*this, std::move(step), std::move(next)));
    }
}

void Document::swap(State& other) {
    if (const auto stopped = editing_.running()) Q_EMIT superseded(*stopped);
    editing_.cancel();
    std::swap(state_, other);
    ++revision_;

    Aspects aspects = Aspect::Project;
    if (project().reading != other.project.reading) aspects |= Aspect::Data;
    if (!holdSameModel(project(), other.project)) aspects |= Aspect::Model;
    if (state_.tree != other.tree) aspects |= Aspect::Model | Aspect::NewTree;
    if (model() && other.project.hasModel() && model()->recipe != other.project.model().recipe) {
        recipe_ = model()->recipe;
        aspects |= Aspect::Recipe;
    }
    const NodeId selected = selection_;
    followSelection(other);
    if (selection_ != selected || aspects.testFlag(Aspect::NewTree)) aspects |= Aspect::Selection;
    completeScores();
    Q_EMIT changed(aspects);
}

// When the selected node goes, the nearest one above it takes its place.
void Document::followSelection(const State& old) {
    if (!model()) return;
    const Tree& tree = model()->model.tree();
    const NodeId selected = std::exchange(selection_, tree[kRoot].id);
    if (state_.tree != old.tree || !old.project.hasModel()) return;
    const Tree& oldTree = old.project.model().model.tree();
    for (const int step : oldTree.pathTo(*oldTree.placeOf(selected))) {
        if (tree.placeOf(oldTree[step].id)) selection_ = oldTree[step].id;
    }
}

void Document::completeScores() {
    scoring_.cancel();
    if (!model() || !model()->hasData() || !lacksExactScores(*model())) return;
    scoring_.start(
        {}, [named = *model()](const Job& job) { return withExactScores(named, job); },
        [this](NamedModel scored) {
            state_.project = project().with(std::move(scored));
            Q_EMIT changed(Aspect::Project);
        });
}

}  // namespace coppice
