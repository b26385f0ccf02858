#pragma once

#include <functional>
#include <optional>

#include "core/export/formats.h"
#include "core/model/conditions.h"

// The three shapes in which any model is written: a list of rules, nested decisions, and a sum of votes.
// Formats read models only through these.
namespace coppice::exporting {

// What a leaf, rule or default gives.
struct Answer {
    const Schema* schema = nullptr;
    Code label = 0;
    std::span<const double> counts;      // of each class among its training cases
    std::span<const double> validation;  // empty if there are no validation cases
    std::string_view name;
    std::string_view note;
    bool isByHand = false;
    // For a target of numbers, in place of the label: exactly, and as it is shown. The counts then hold Moments.
    std::optional<double> number;
    std::string shownNumber;
};

Answer answerAt(const ExportSubject& subject, int place);
// "21 cases, 76% right" or "21 cases, RMSE 3.2", for cases with these counts that get this answer.
std::string supportOf(const Answer& answer, std::span<const double> counts);
// "good", or "23.4".
std::string answerText(const Answer& answer, const Schema& schema);

// "class is good".
std::string conclusionOf(const Answer& answer, const Schema& schema);
// "21 cases, 76% right", after its name and before its note, and fit for a comment.
std::string remarkOn(const Answer& answer);

struct ListedRule {
    int number = 0;  // as the window shows it
    std::span<const Condition> conditions;
    Answer answer;
    bool isDefault = false;
};
// The first of these rules that a case meets gives its answer. Unless the model needs votes, some rule always does.
// An ensemble lists the rules of each tree in turn, named for their tree.
void forEachListedRule(const ExportSubject& subject, const Job& job,
                       const std::function<void(const ListedRule&)>& visit);

// A case takes the first step of a block whose guard it meets, and never leaves a block that it has entered.
struct Step {
    enum class Kind { Give, Open, Close };

    Kind kind = Kind::Give;
    int level = 0;                 // the number of blocks around it
    std::vector<Condition> guard;  // with none, it takes all that are left
    Answer answer;
};
// The branch with the deepest subtree carries on in its parent's block, so levels grow with the logarithm of the
// number of leaves. Beyond `mostLevels`, steps repeat the guards above them instead.
void forEachStep(const ExportSubject& subject, int mostLevels, const Job& job,
                 const std::function<void(const Step&)>& visit);
// The same with a block for each split, in the tree's own shape and order.
void forEachStepAsGrown(const ExportSubject& subject, const Job& job, const std::function<void(const Step&)>& visit);

// Why a model's answer is a sum of votes, which neither rules nor steps can give, if it is.
std::optional<std::string_view> reasonToVote(const Model& model);
// The first input that may hold partial values whose answers the model would mix. Usually null.
const Attribute* mixedInput(const Model& model);

// A model as nodes. A case takes the first branch whose conditions it meets or, if there is none, each by its share.
// If it reaches one leaf it gets that answer, and otherwise the first class within kCostTie of the highest sum of
// shares times votes. For a target of numbers, a leaf has one vote, its number, and that sum is the answer.
struct Graph {
    struct Branch {
        int node = 0;
        double share = 0;
        std::vector<Condition> conditions;
        std::vector<Condition> beyondBand;  // at a soft threshold, what a case must meet to take this branch alone

        const std::vector<Condition>& deciding() const { return beyondBand.empty() ? conditions : beyondBand; }
    };
    // A number within the band gives the shares of a node's two branches, as Split::softShare() does.
    struct Soft {
        int attribute = 0;
        double cut = 0;
        Band band;
    };
    struct Vertex {
        std::vector<Branch> branches;  // none at a leaf
        Answer answer;
        std::vector<double> votes;  // at a leaf, for each class: its probability or, with costs, minus its cost
        std::optional<Soft> soft;
    };

    std::vector<Branch> starts;  // a case enters each, by its share
    std::vector<Vertex> nodes;   // level by level; the children of each are neighbours
    int depth = 0;
};
// A rule set is one node with a branch for each rule. An ensemble is its trees in turn, with a start for each.
Graph graphOf(const ExportSubject& subject, const Job& job);

// An attribute's name, with what its cell must hold in a format that takes seconds, if that is not plain.
std::string inputText(const Attribute& attribute);

// What a reader must know to follow the model's rules, in sentences.
std::vector<std::string> readingAdvice(const Model& model);

}  // namespace coppice::exporting
