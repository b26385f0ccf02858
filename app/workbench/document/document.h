#pragma once

#include <QObject>
#include <QUndoStack>
#include <filesystem>

#include "app/workbench/document/jobs.h"
#include "core/project/project.h"

namespace coppice {

enum class Aspect {
    Project = 1,     // anything in it
    Data = 2,        // its table
    Model = 4,       // the current model's tree, marks, costs or cases
    NewTree = 8,     // with Model: the tree is not an edit of the last, so their node ids are unrelated
    Selection = 16,  // the selected node
    Recipe = 32,     // how the next tree will be grown
    File = 64,       // where it is saved, and whether it is modified
    Opened = 128,    // with all the others: this is another project
};
Q_DECLARE_FLAGS(Aspects, Aspect)
Q_DECLARE_OPERATORS_FOR_FLAGS(Aspects)

// How an edit appears in the history.
struct Step {
    QString text;  // if empty, the last line of the model's own history
    bool startsTree = false;
    QString run;  // steps in a row that have the same one are undone as one
    // It completes the last step, or the opening of the project, and is not undone on its own.
    bool completesLast = false;
    // It also makes the changes of the job that it stops, if that has the same title, so nothing is lost.
    bool carriesOn = false;
};

// The open project, its history, and the selection that all panels share.
class Document : public QObject {
    Q_OBJECT

public:
    using ProjectEdit = std::function<Project(const Project&, const Job&)>;
    using ModelEdit = std::function<NamedModel(const NamedModel&, const Job&)>;

    Document();
    ~Document() override;

    bool isOpen() const { return !project().source.file.empty() || project().source.edits.isTyped(); }
    const Project& project() const { return state_.project; }
    // The current model, or null. The next edit invalidates it.
    const NamedModel* model() const { return project().hasModel() ? &project().model() : nullptr; }
    // What the last edit did to the model's size and score.
    const QString& lastChange() const { return state_.change; }

    // Always a node of the current model's tree, if there is one.
    NodeId selection() const { return selection_; }
    int selectedPlace() const { return project().model().placeOf(selection_); }
    void select(NodeId id);

    // It starts as the current model's.
    const Recipe& recipe() const { return recipe_; }
    void setRecipe(const Recipe& recipe);

    // These make an edit at once, so it must be quick. If it throws, nothing changes and jobs().failed() says why.
    void edit(const Step& step, const std::function<Project(const Project&)>& change);
    void editModel(const std::function<NamedModel(const NamedModel&)>& change);
    // These make an edit in the background, so it must hold copies of all that it reads.
    void startEdit(const QString& title, const Step& step, const ProjectEdit& change,
                   const std::function<void()>& then = {});
    void startModelEdit(const QString& title, const ModelEdit& change);
    // The lane of those edits. Any newer edit, undo or redo stops its job.
    JobLane& editLane() { return editing_; }

    Jobs& jobs() { return jobs_; }
    QUndoStack& history() { return history_; }

    // Empty until the project has been saved.
    const std::filesystem::path& file() const { return file_; }
    bool isModified() const { return !history_.isClean() || hasEditsWaiting_; }
    // Edits that the user has made and that have yet to reach the project are unsaved work, and a save waits for them.
    void setEditsWaiting(bool areWaiting);
    // Replaces the project and forgets its history.
    void open(Project project, const std::filesystem::path& file, bool isUnsaved = false);
    void save(const std::filesystem::path& file, const std::function<void()>& then);

Q_SIGNALS:
    void changed(coppice::Aspects aspects);
    // A newer edit has stopped the job with this title.
    void superseded(const QString& title);

    // What one panel tells the others. None of it is part of the project.
    void rowPicked(const coppice::Table& table, coppice::Row row);
    // The ends of the paths that a case takes through the current tree. None puts them out.
    void pathsLit(const std::vector<coppice::NodeId>& ends);
    // The last edit changed the tree all over, so the picture should be framed anew.
    void reshaped();

private:
    class Swap;
    struct State {
        Project project;
        int tree = 0;  // the same for trees that are edits of each other
        QString change;
    };

    void record(Step step, Project project);
    void swap(State& other);
    void followSelection(const State& old);
    void completeScores();

    Jobs jobs_;
    JobLane editing_{jobs_};
    JobLane scoring_{jobs_};
    State state_;
    QUndoStack history_;
    NodeId selection_ = kNewNode;
    Recipe recipe_;
    std::filesystem::path file_;
    bool hasEditsWaiting_ = false;
    std::vector<std::function<void()>> savesWaiting_;
    int trees_ = 0;
    int revision_ = 0;
    int openedAt_ = 0;  // the revision
};

}  // namespace coppice
