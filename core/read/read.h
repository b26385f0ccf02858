#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/data/hierarchy.h"
#include "core/data/table.h"

namespace coppice {

// What the user has said of one column, in place of what would be inferred.
struct ColumnChoice {
    std::optional<AttributeType> type;
    std::optional<Role> role;
    // Each of these counts only for a column of its kind.
    Hierarchy hierarchy;
    std::vector<std::string> order;  // lowest first
    Ranges ranges;
    double cost = 0;
    std::optional<char> separator;  // between a set's items
    // If the hierarchy was clustered by class, which cases were the training ones then. See hierarchy_study.h.
    std::string clusteredOn;
    bool isPartial = false;  // see partial_values.h

    bool operator==(const ColumnChoice&) const = default;
};

struct ReadOptions {
    // By column name. Without a Role::Target here, the target is the declared class, else the last column.
    std::map<std::string, ColumnChoice> columns;
    // What the user has said of the file, by the names in readSettings().
    std::map<std::string, std::string> settings;

    bool operator==(const ReadOptions&) const = default;
};

// The one declaration of a way to tell the reader about a file. Flags and forms are made from it.
struct ReadSetting {
    std::string_view name;  // in a project file, and after "--"
    std::string_view label;
    std::string_view help;
    std::vector<std::string_view> choices;  // the first is the default
    bool takesOtherText = false;
};
std::span<const ReadSetting> readSettings();

// A file that can be read once the user has chosen a value for one of readSettings().
class NeedsSetting : public Error {
public:
    NeedsSetting(const std::string& message, std::string_view setting) : Error(message), setting_(setting) {}
    std::string_view setting() const { return setting_; }

private:
    std::string_view setting_;
};

struct Reading {
    Table table;
    std::vector<std::string> notes;  // what was assumed or left out, in sentences

    // The columns before any hierarchy, order or ranges, and the options that read them so.
    struct Plain {
        Table table;
        ReadOptions options;
    };
    std::optional<Plain> plain;
};

// Reads a data file of any known format. Throws Error with the file, line and cause.
Reading readTable(const std::filesystem::path& file, const ReadOptions& options = {}, const Job& job = {});

// Reads a file of cases for an existing model, a bounded batch at a time and in order. Each batch has exactly `schema`:
// columns match by name and values by text. New values, and the cells of a column that the file lacks, are unknown;
// if that column is among `needed`, it is an Error that names it. Returns notes, such as which values were new.
// `take` is called one batch at a time, though not always on the calling thread. options.columns is not used.
std::vector<std::string> readBatches(const std::filesystem::path& file, const std::shared_ptr<const Schema>& schema,
                                     std::span<const int> needed, const ReadOptions& options,
                                     const std::function<void(const Table&)>& take, const Job& job = {});

// The same as one table.
Reading readAs(const std::filesystem::path& file, const std::shared_ptr<const Schema>& schema,
               std::span<const int> needed, const ReadOptions& options = {}, const Job& job = {});

// The endings of the files that can be read, without the dot.
std::vector<std::string_view> dataFileEndings();

}  // namespace coppice
