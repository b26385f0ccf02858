#pragma once

#include "core/evaluate/result_table.h"
#include "core/evaluate/scorecard.h"

// An evaluation in the words and tables that the window and the command line share.
namespace coppice {

// "10-fold cross-validation on 1,000 cases", "Test on 20 cases".
std::string headingOf(const Evaluation& evaluation);

// The main score and its interval, and whether it beats the baseline, in two sentences.
std::string findingOf(const Evaluation& evaluation, const Scorecard& card);
// How many cases met a null leaf, in a sentence. Empty if none did.
std::string nullsText(const Evaluation& evaluation);

ResultTable scoresTable(const Evaluation& evaluation, const Scorecard& card);
ResultTable classesTable(const Evaluation& evaluation, const Scorecard& card);
ResultTable confusionTable(const Confusion& confusion, const Schema& schema);
// "Rise in error", "Rise in mean cost" or "Rise in RMSE".
std::string riseTitle(const Costs& costs);
ResultTable relianceTable(const Evaluation& evaluation);
ResultTable stabilityTable(const Evaluation& evaluation);

}  // namespace coppice
