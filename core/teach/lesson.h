#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/learn/options.h"
#include "core/model/tree.h"

// A lesson is a run of slides, each a plain value, so that one view can show any of them.
namespace coppice::teach {

// A node, as the branches that lead to it.
using Path = std::vector<int>;

// What the class has decided. A lesson is made anew with each change.
struct Choices {
    std::map<Path, int> guesses;             // the attribute that it expects at a node
    std::map<Path, int> splits;              // the attribute to test at a node, in place of the winner
    std::optional<Row> row;                  // the case to follow
    std::optional<std::vector<int>> hidden;  // its attributes that count as unknown

    bool operator==(const Choices&) const = default;
};

// Something that the class can choose.
struct Link {
    std::string text;
    Choices choices;
    int slide = 0;  // to go on from
};

enum class Emphasis { Plain, Faint, Current, Chosen, Wrong };

struct Cell {
    std::string text;
    Code label = kUnknownCode;   // the class that it names
    std::vector<double> counts;  // of each class, shown in place of text
};

struct Sheet {
    struct Line {
        std::vector<Cell> cells;
        Emphasis emphasis = Emphasis::Plain;
        std::optional<Link> link;
        bool startsGroup = false;
    };

    std::vector<std::string> headings;
    std::vector<Line> lines;
    int keyColumn = -1;  // the one to look at
    std::string footnote;
};

// name = working = result. The working may be empty.
struct Formula {
    std::string name;
    std::string working;
    std::string result;
};

// A case, or the part of one that reaches a node.
struct Dot {
    Row row = 0;
    Row number = 0;  // by which the user knows it
    Code label = 0;
    double weight = 1;
    bool isWrong = false;
    bool isGuest = false;  // it is being tested, and the tree did not learn from it
};

struct Card {
    enum class Look { Plain, Current, Waiting, Tried, Doomed };

    NodeId id{};
    int childCount = 0;
    std::string branch;  // that leads to it
    std::string test;    // the attribute that it asks about
    std::vector<double> counts;
    Code label = kUnknownCode;  // the class that it gives, if it is a leaf
    std::string note;
    Look look = Look::Plain;
    int foldedLeaves = 0;  // below it, and left out of the picture
    std::vector<Dot> dots;
};

// A tree, or as much of it as can be read, with its cases at the ends.
struct Picture {
    std::vector<Card> cards;  // level by level
    std::string trayTitle;
    std::vector<Dot> tray;  // cases that wait outside the tree
    double heaviest = 1;    // the weight of a dot of full size, unless one weighs more
};

struct Slide {
    std::string title;
    std::string where;
    std::string text;
    std::vector<Formula> formulas;
    Sheet figures;
    std::string conclusion;
    Picture picture;
    Sheet cases;
};

// Other settings that suit a lesson.
struct Suggestion {
    std::string label;
    std::string preset;
    Options options;
};

// Slides are made when they are asked for, on any thread.
struct Lesson {
    std::vector<std::function<Slide()>> slides;
    std::vector<int> chapters;  // the first slide of each node or round
    std::vector<std::string> classes;
    std::optional<Tree> tree;  // that it ends in, if it ends in one
    std::string obstacle;      // why it has no slides
    std::vector<Suggestion> suggestions;

    int size() const { return static_cast<int>(slides.size()); }
    void startChapter() { chapters.push_back(size()); }
};

}  // namespace coppice::teach
