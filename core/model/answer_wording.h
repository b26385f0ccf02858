#pragma once

#include <string>

#include "core/data/moments.h"
#include "core/model/model.h"

// What a node gives, in words that suit its target.
namespace coppice {

struct Prediction;

// To three significant digits, or as many more as tell apart numbers with this spread. Up to 15 whole digits are kept.
std::string roundedText(double number, double spread = 0);
// A number that a model of numbers gives, rounded to suit its target.
std::string roundedText(const Model& model, double number);

// "good", or "23.4". A number that was set by hand is not rounded.
std::string answerText(const Model& model, int place);
// "good (70% likely)", or "about 23.4", for a case that gets a mix of several answers.
std::string mixtureText(const Model& model, const Prediction& mix);

// "21 cases, RMSE 3.2", for cases that are all given one number.
std::string supportText(const Moments& moments, double given);
// The same, or "21 cases, 76% right", for cases with these counts that are given a node's answer.
std::string supportText(const Model& model, int place, std::span<const double> counts);

}  // namespace coppice
