#pragma once

#include <QStringList>
#include <filesystem>
#include <functional>
#include <random>
#include <vector>

class QAbstractButton;
class QDialog;
class QMenu;
class QWidget;

namespace coppice {

class MainWindow;

namespace test {

// Does one thing at a time that the window allows, chosen by a seed, and never waits for the result.
// It keeps to files in one folder, and leaves the commands for database servers alone.
class RandomUser {
public:
    RandomUser(MainWindow& window, std::filesystem::path folder, std::uint64_t seed);

    void act();
    int below(int count) { return static_cast<int>(random_() % count); }
    // What it has done, in words.
    const QStringList& trail() const { return trail_; }

private:
    template <typename Items>
    auto anyOf(const Items& items) {
        return items[below(static_cast<int>(std::size(items)))];
    }
    template <typename Widget>
    Widget* anyShown(const std::function<bool(const Widget&)>& suits = {});
    void note(const QString& deed);

    void answer(QDialog& dialog);
    void pickFrom(QMenu& menu);
    void pickCommand();
    void editNode();
    void pickTab();
    void clickMainButton();
    void clickButton();
    void click(QAbstractButton* button);
    void chooseItem();
    void point();
    void pressKey();
    void typeText();
    void undoOrRedo();

    MainWindow& window_;
    std::filesystem::path folder_;
    std::mt19937_64 random_;
    QStringList trail_;
    int filesWritten_ = 0;
};

}  // namespace test
}  // namespace coppice
