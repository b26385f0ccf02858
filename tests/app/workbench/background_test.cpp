#include <gmock/gmock.h>

#include <QAction>
#include <QSemaphore>
#include <QTest>

#include "core/base/error.h"
#include "tests/app/workbench/driver.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

// An edit that renames the model, and ends only when the test lets it.
struct HeldEdit {
    explicit HeldEdit(Document& document) {
        document.startEdit("Holding", {"Rename"},
                           [gate = gate, wasStopped = wasStopped](const Project& project, const Job& job) {
                               gate->acquire();
                               try {
                                   job.throwIfCancelled();
                               } catch (const Cancelled&) {
                                   *wasStopped = true;
                               }
                               return renameModel(project, 0, "Late");
                           });
    }

    std::shared_ptr<QSemaphore> gate = std::make_shared<QSemaphore>();
    std::shared_ptr<bool> wasStopped = std::make_shared<bool>();
};

TEST_F(Workbench, AJobShowsItsTitleAndDeliversItsResult) {
    openCredit();
    const HeldEdit edit(document());
    waitUntil([this] { return status().starts_with("Holding"); });
    edit.gate->release();
    settle();
    EXPECT_EQ(named().name, "Late");
    EXPECT_FALSE(window->command("cancel").isEnabled());
}

TEST_F(Workbench, EscapeCancelsAJob) {
    openCredit();
    const HeldEdit edit(document());
    QTest::keyClick(window.get(), Qt::Key_Escape);
    edit.gate->release();
    settle();
    EXPECT_TRUE(*edit.wasStopped);
    EXPECT_EQ(named().name, "Automatic");
    EXPECT_EQ(notices(), "");
}

TEST_F(Workbench, AResultThatANewerEditOvertakesIsDropped) {
    openCredit();
    const HeldEdit edit(document());
    QTest::keySequence(window.get(), QKeySequence("Ctrl+P"));
    edit.gate->release();
    settle();
    EXPECT_EQ(named().name, "Automatic");
    EXPECT_EQ(tree().leafCount(), 1);
    EXPECT_THAT(status(), HasSubstr("Holding was stopped"));
}

TEST_F(Workbench, AnEditThatStopsOneOfItsOwnKindSaysSo) {
    openCredit();
    const HeldEdit first(document());
    const HeldEdit second(document());
    EXPECT_THAT(status(), HasSubstr("Holding was stopped"));
    first.gate->release();
    second.gate->release();
    settle();
}

TEST_F(Workbench, AJobsErrorBecomesAMessage) {
    openCredit();
    document().startEdit("Failing", {}, [](const Project&, const Job&) -> Project { throw Error("No <b>good</b>."); });
    settle();
    EXPECT_EQ(notices(), "No <b>good</b>.");
    EXPECT_FALSE(document().isModified());
}

TEST_F(Workbench, AnEditDuringASaveStaysUnsaved) {
    openCredit();
    document().save(folder / "early.coppice", [] {});
    window->command("prune").trigger();
    settle();
    EXPECT_TRUE(document().isModified());
    click("Undo");
    click("Redo");
    EXPECT_TRUE(document().isModified());
}

TEST_F(Workbench, ASaveUnderWayOutlastsTheWindow) {
    openCredit();
    const Project project = document().project();
    document().save(folder / "last.coppice", [] {});
    window.reset();
    EXPECT_EQ(openProject(folder / "last.coppice").project, project);
}

}  // namespace
}  // namespace coppice::test
