#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/data/folds.h"
#include "core/learn/learn.h"

namespace coppice {

// How cases are divided, so that a method is tested on some that it did not learn from.
struct Scheme {
    enum class Kind { Folds, Holdout, LeaveOneOut };

    Kind kind = Kind::Folds;
    int folds = 10;          // with fewer cases than this, each is a fold
    int repeats = 1;         // of folds or a holdout, dealt afresh each time
    double testShare = 0.3;  // of a holdout
    int seed = 1;

    bool operator==(const Scheme&) const = default;
};

// Each division learns a model, so this is also the most cases for leave-one-out.
constexpr int kMostDivisions = 5000;
constexpr int kMostRepeats = 100;
// The cases times the repeats, if there are several.
constexpr std::size_t kMostRepeatedCases = 20'000'000;

// Why so many cases cannot be divided in this way, in a sentence. Empty if they can.
std::string obstacleTo(const Scheme& scheme, std::size_t cases);

// The divisions of a scheme, repeat by repeat. Each is made when it is asked for.
class Divisions {
public:
    // Each class is dealt evenly. Throws Error if there is an obstacle.
    Divisions(const Table& table, Cases cases, const Scheme& scheme);
    // Folds that are given, with any numbers. Throws Error unless there are at least two.
    Divisions(Cases cases, std::span<const int> foldOfCase);

    const Cases& cases() const { return cases_; }
    // With the folds and repeats that there really are: a holdout has one fold, and leave-one-out one repeat.
    const Scheme& scheme() const { return scheme_; }
    int size() const { return scheme_.folds * scheme_.repeats; }
    Division operator[](int index) const;
    // The cases that a division tests for each that it learns from, as the corrected t-test needs.
    double testToTraining() const;

private:
    Cases cases_;
    Scheme scheme_;
    std::vector<std::vector<int>> foldOfCase_;  // for each repeat; a holdout tests fold 0
};

// "10-fold cross-validation, repeated 5 times", "Holdout of 30%", "Leave-one-out".
std::string schemeText(const Scheme& scheme);

// It may be called from several threads at once.
using DivisionVisit = std::function<void(int index, const Division& division, const Model& model)>;
// Learns a model, every step afresh, from the kept cases of each division, in parallel.
void learnEach(const Table& table, const Divisions& divisions, const Method& method, const DivisionVisit& visit,
               const Job& job = {});

// How one division's model did on the cases held out from it.
struct DivisionScore {
    double weight = 0;  // of those cases
    double errors = 0;  // for a target of numbers, this and `cost` are the sum of the squared errors
    double cost = 0;
    int size = 0;  // see Model::size()

    bool operator==(const DivisionScore&) const = default;
};
// One for each division, in order.
std::vector<DivisionScore> trialsOf(const Table& table, const Divisions& divisions, const Method& method,
                                    const Job& job = {});

}  // namespace coppice
