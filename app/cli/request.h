#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/evaluate/scheme.h"
#include "core/export/formats.h"
#include "core/project/project.h"

namespace coppice::cli {

// The command line, as it was typed.
struct Request {
    std::string data;
    std::string project;
    std::string output;
    bool json = false;
    int threads = 0;

    std::optional<std::string> target;
    std::optional<std::string> weight;
    std::vector<std::string> ignored;
    std::vector<std::string> partial;
    std::vector<std::string> types;           // COLUMN=TYPE
    std::vector<std::string> roles;           // COLUMN=ROLE
    std::vector<std::string> orders;          // COLUMN=VALUE,...
    std::vector<std::string> breaks;          // COLUMN=NUMBER,...
    std::vector<std::string> rangeNames;      // COLUMN=NAME,...
    std::vector<std::string> itemSeparators;  // COLUMN=CHARACTER
    std::vector<std::string> measurements;    // COLUMN=COST
    std::vector<std::string> hierarchyFiles;
    std::map<std::string, std::string> settings;

    std::string preset = "auto";
    std::map<std::string, std::string> options;
    std::string costsFile;

    int folds = 10;
    int repeats = 1;
    std::optional<double> holdout;
    bool leaveOneOut = false;
    std::string foldFile;
    std::string testFile;
    std::map<std::string, std::string> testPart;  // its sheet, table or query
    bool attributes = false;
    std::optional<std::string> curvesOf;

    std::optional<std::string> model;
    std::vector<std::string> lowerProjects;
    bool probabilities = false;
    bool explain = false;
    bool spreadsheet = false;
    std::string format;
    ExportOptions exportOptions;
    std::string testCases;
    bool asRules = false;
};

// What a request asks for, in the core's terms. These throw Error, and print notes.
ReadOptions readOptionsOf(const Request& request);
Recipe recipeOf(const Request& request);
Costs costsOf(const Request& request, const Schema& schema);
Divisions divisionsOf(const Request& request, const Table& table, const Cases& cases, int seed);
SourcedReading dataOf(const Request& request);
// The same, with its notes left unprinted.
SourcedReading readData(const Request& request);
// The project with the model that was asked for as its current one. Its data is not read.
Project projectOf(const Request& request);

}  // namespace coppice::cli
