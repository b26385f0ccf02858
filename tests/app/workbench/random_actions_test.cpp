#include <gmock/gmock.h>

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QTest>
#include <array>
#include <iostream>

#include "core/project/project_file.h"
#include "tests/app/workbench/driver.h"
#include "tests/app/workbench/random_user.h"
#include "tests/support/projects.h"
#include "tests/support/random_table.h"

namespace coppice::test {
namespace {

// Opening another file ends the history, so it is checked several times in a round.
constexpr int kChecksInRound = 4;
constexpr int kStepsBetweenChecks = 35;

int setting(const char* variable, int usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
}

// COPPICE_RANDOM_ROUNDS makes the run longer, COPPICE_RANDOM_SEED is that of its first round, and COPPICE_RANDOM_TRAIL
// prints each action. The actions follow from the seed and from which jobs have ended by then.
class RandomActions : public Workbench {
protected:
    // The user's own files are all that its dialogs are given.
    void begin(int seed) {
        restart();
        own_ = std::make_unique<ScratchFolder>();
        std::filesystem::copy(wekaExample("labor"), *own_ / "labor.arff");
        std::filesystem::copy(wekaExample("cpu.with.vendor"), *own_ / "cpu.arff");
        own_->write("mixed.csv", csvOf(randomTable({.rows = 90, .classes = 3, .missing = 0.1})));
        QObject::connect(&document(), &Document::changed, window.get(), [this](Aspects changed) {
            if (changed.testFlag(Aspect::Opened)) first_ = document().project();
        });
        // The project's own errors are sentences. Those of the standard library, which show a fault, are not.
        QObject::connect(&document().jobs(), &Jobs::failed, window.get(), [](const QString& message) {
            EXPECT_THAT(message.toStdString(), testing::ContainsRegex("[.?][\")]?$"));
        });
        constexpr std::array kStarts{"sample-iris",    "mixed.csv",          "sample-shapes",
                                     "cpu.arff",       "sample-noise",       "labor.arff",
                                     "sample-weather", "sample-credit-card", "sample-hobbies"};
        const QString start = kStarts[seed % kStarts.size()];
        start.contains(u'.') ? open(*own_ / start.toStdString()) : pick(start);
        first_ = document().project();
    }

    void play(RandomUser& user) {
        for (int step = 0; step < kStepsBetweenChecks && !HasFailure(); ++step) {
            stepsDuringJobs += document().jobs().isIdle() ? 0 : 1;
            user.act();
            // No result arrives until events are processed, so even the quickest job can be overtaken.
            const int pause = user.below(4);
            if (pause > 0) QCoreApplication::processEvents();
            if (pause == 3) static_cast<void>(QTest::qWaitFor([this] { return document().jobs().isIdle(); }, 150));
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            if (document().history().count() == 0) first_ = document().project();  // its first tree comes later
            if (document().model()) {
                ASSERT_TRUE(tree().placeOf(document().selection()));
            }
        }
    }

    void expectToComeToRest() {
        do {
            while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
            while (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) dialog->reject();
            window->finishTyping();
            document().jobs().cancel();
            settle();
        } while (QApplication::activeModalWidget() != nullptr);
        EXPECT_FALSE(document().editLane().running());
        EXPECT_FALSE(window->command("cancel").isEnabled());
        if (document().history().count() == 0) first_ = document().project();
    }

    void expectToReopenTheSame() {
        saveProject(document().project(), folder / "end.coppice");
        const OpenedProject opened = openProject(folder / "end.coppice");
        EXPECT_EQ(opened.data, DataState::Present);
        EXPECT_TRUE(opened.project == document().project());
    }

    void expectUndoToLeadBack() {
        const Project last = document().project();
        const int steps = document().history().index();
        for (int step = 0; step < steps; ++step) window->command("undo").trigger();
        settle();
        EXPECT_TRUE(document().project() == first_) << "after undoing " << steps;
        for (int step = 0; step < steps; ++step) window->command("redo").trigger();
        settle();
        EXPECT_TRUE(document().project() == last) << "after redoing " << steps;
        stepsUndone += steps;
    }

    std::filesystem::path ownFolder() const { return *own_ / ""; }

    int stepsDuringJobs = 0;
    int stepsUndone = 0;

private:
    std::unique_ptr<ScratchFolder> own_;
    Project first_;
};

TEST_F(RandomActions, LeaveAProjectThatUndoesAndReopens) {
    const int firstSeed = setting("COPPICE_RANDOM_SEED", 0);
    const int rounds = setting("COPPICE_RANDOM_ROUNDS", 3);
    for (int seed = firstSeed; seed < firstSeed + rounds && !HasFailure(); ++seed) {
        if (qEnvironmentVariableIsSet("COPPICE_RANDOM_TRAIL")) std::cerr << "SEED " << seed << '\n';
        begin(seed);
        RandomUser user(*window, ownFolder(), seed);
        for (int check = 0; check < kChecksInRound && !HasFailure(); ++check) {
            EXPECT_NO_THROW({
                play(user);
                expectToComeToRest();
                expectToReopenTheSame();
                expectUndoToLeadBack();
            });
        }
        EXPECT_FALSE(HasFailure()) << "Seed " << seed << ":\n" << user.trail().join(u'\n').toStdString();
    }
    EXPECT_GT(stepsDuringJobs, 0);
    EXPECT_GE(stepsUndone, rounds - 1);
}

}  // namespace
}  // namespace coppice::test
