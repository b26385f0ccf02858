#pragma once

#include <string>

#include "core/project/named_model.h"

namespace coppice {

// Where a model's score on unseen cases comes from.
enum class Unseen { None, Validation, CrossValidation, ValidationBeforeRefit };

// What the status bar says of a model. It needs no data, and takes a few milliseconds on the largest trees.
struct Figures {
    int leaves = 0;  // or the enabled rules and the default
    Confusion training;
    Unseen source = Unseen::None;
    Confusion unseen;
    bool predatesEdits = false;  // `unseen` is an estimate made before an edit by hand
    bool mayFlatter = false;     // some validation cases may have been learned from, before the cases were dealt anew
    bool isApproximate = false;  // see lacksExactScores()
    // Always giving the class that suits the training cases best, scored on the same cases as `unseen`, if any.
    Code baselineClass = 0;
    double baselineAnswer = 0;  // the same for any target: for numbers, the mean
    Confusion baseline;
};

Figures figuresOf(const NamedModel& named);

// "74.0%", with costs "cost 0.612 a case", or for numbers "RMSE 3.2, R² 0.81".
std::string scoreText(const Confusion& confusion, const Costs& costs);
// R² as "0.81", or "–" if the true numbers do not vary.
std::string explainedText(const Fit& fit);
// "5 leaves", "validation 74.0%", "always “good” 70.0%".
std::vector<std::string> statusTexts(const NamedModel& named);
// "−4 leaves, +0.7 points". Empty if neither changed.
std::string changeText(const NamedModel& before, const NamedModel& after);
// "Learned from 700 of 1000 cases; 300 were set aside for validation."
std::string learnedFromText(const NamedModel& named);

// The score on the hidden test cases. It needs the data.
Confusion testScore(const NamedModel& named, const Job& job = {});
// "test 72.5%".
std::string testText(const NamedModel& named, const Job& job = {});

}  // namespace coppice
