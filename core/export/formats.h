#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/evaluate/scores.h"
#include "core/model/model.h"

namespace coppice {

struct ExportOptions {
    std::string table = "cases";  // that SQL selects from
    std::string dialect = "sqlite";
};

// A model, and what an export can say about it.
struct ExportSubject {
    Model model;
    std::string name = "Model";
    std::vector<std::string> about;  // sentences for the head of the file
    // By place in model.grown() or, for a rule set, the cases that each rule covers. Null if there are none.
    std::shared_ptr<const NodeCounts> validationCounts;
    std::vector<double> validationClasses;                      // the weight of each class among all validation cases
    std::vector<std::pair<std::string, Confusion>> scores;      // each under its title
    std::vector<std::pair<std::string, std::string>> settings;  // each label with its value
    std::vector<std::string> history;
    ExportOptions options;
};

// The format cannot give this model's answers, but can give those of any rule set.
class NeedsRules : public Error {
public:
    using Error::Error;
};

struct ExportFormat {
    std::string_view name;    // after "--to"
    std::string_view label;   // in the window
    std::string_view ending;  // of its files, without the dot
    std::string (*writer)(const ExportSubject& subject, const Job& job);
    bool addsVotes = false;     // whether it can express a model whose answer is a sum of votes
    bool takesSeconds = false;  // whether its dates and times are numbers of seconds

    bool showsValidation = false;
    // The tests on several attributes that it can express: none, those made of conditions, or sums too.
    enum class Joints { None, Logic, All } joints = Joints::All;
    bool isDocument = false;  // to be read, and not given cases

    // Throws Error if the format cannot give the model's own answers.
    std::string write(const ExportSubject& subject, const Job& job = {}) const;
};

std::span<const ExportFormat> exportFormats();
// Throws Error, with the names there are, if there is none of that name.
const ExportFormat& exportFormatNamed(std::string_view name);

struct SqlDialect {
    std::string_view name;  // after "--dialect"
    std::string_view label;
};
std::vector<SqlDialect> sqlDialects();

}  // namespace coppice
