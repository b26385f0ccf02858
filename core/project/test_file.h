#pragma once

#include "core/base/words.h"
#include "core/model/model.h"
#include "core/read/read.h"

namespace coppice {

// Labelled cases from another file, in a model's terms.
struct TestCases {
    // With the model's schema, and one more class if any case has a class that the model lacks.
    Table table;
    Cases cases;
    std::vector<std::string> notes;
};

// `training` is how the model's own data was read; see readBatchesLike(). Throws Error if there is no case to score.
TestCases readTestCases(const std::filesystem::path& file, const ReadOptions& options, const Model& model,
                        const ReadOptions& training = {}, const Job& job = {});

// Whether they are, cell for cell, the table that the model's cases came from.
bool repeatTable(const TestCases& test, const Table& table);
constexpr const char* kRepeatsTrainingNote =
    forWords("The test cases are the training cases, so these scores flatter the model.");

}  // namespace coppice
