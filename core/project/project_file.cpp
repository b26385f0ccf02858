#include "core/project/project_file.h"

#include <fstream>
#include <limits>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/edits_json.h"
#include "core/project/model_json.h"
#include "core/project/output_file.h"
#include "core/read/database/address.h"

namespace coppice {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;
constexpr std::uintmax_t kMaxProjectBytes = std::uintmax_t{1} << 30;
constexpr int kMaxNesting = 64;

// Where the file really is, links followed, which is what its path to the data starts from.
fs::path folderOf(const fs::path& file) {
    std::error_code failure;
    const fs::path real = fs::weakly_canonical(fs::absolute(file, failure), failure);
    return (failure ? file : real).parent_path();
}

std::string savedPath(const fs::path& data, const fs::path& folder) {
    return isServerAddress(data) ? data.string() : data.lexically_proximate(folder).generic_string();
}

fs::path loadedPath(const fs::path& saved, const fs::path& folder) {
    if (holdsPassword(saved)) throw Error(words("The address of its database must not hold a password."));
    return isServerAddress(saved) ? saved : (folder / saved).lexically_normal();
}

std::string jsonOf(const Project& project, const fs::path& folder, const Job& job) {
    SavedHierarchies hierarchies;
    json::Lines data(1, "{}");
    if (!project.source.edits.isTyped()) {
        data.add("path", json::quoted(savedPath(project.source.file, folder)));
        data.add("checksum", json::quoted(project.source.checksum));
    }
    data.add("read", jsonOf(project.source.options, 2, hierarchies));
    addEdits(data, project.source.edits, 2);
    json::Lines models(1, "[]");
    for (const NamedModel& named : project.models) models.add(jsonOf(named, 2, hierarchies, job));

    json::Lines whole(0, "{}");
    whole.add("format", R"("coppice")");
    whole.add("version", std::to_string(kVersion));
    whole.add("data", data.close());
    whole.add("set_aside", jsonOf(project.setAside));
    if (project.testRevealed) whole.add("test_revealed", "true");
    whole.add("current", std::to_string(project.current));
    whole.add("models", models.close());
    hierarchies.addTo(whole);
    return whole.close() + '\n';
}

Project projectFrom(const json::Field& whole, const fs::path& folder, const Job& job) {
    const SavedHierarchies hierarchies(whole);
    const json::Field data = whole["data"];
    Project project;
    project.source.options = readOptionsFrom(data["read"], hierarchies);
    project.source.edits = editsFrom(data);
    project.setAside = setAsideFrom(whole["set_aside"]);
    project.testRevealed = whole.flag("test_revealed");
    if (!project.source.edits.isTyped()) {
        project.source.file = loadedPath(data["path"].text(), folder);
        project.source.checksum = data["checksum"].text();
    }
    for (const json::Field& model : whole["models"].items())
        project.models.push_back(namedModelFrom(model, hierarchies, job));
    project.current =
        static_cast<int>(whole["current"].integer(0, std::max<std::int64_t>(std::ssize(project.models) - 1, 0)));
    return project;
}

Error notAProject(const fs::path& file) {
    return Error{say("{} is not a Coppice project.", file.string())};
}

bool nestsTooDeeply(std::string_view text) {
    int depth = 0;
    bool isInText = false;
    for (std::size_t at = 0; at < text.size() && depth <= kMaxNesting; ++at) {
        const char byte = text[at];
        if (byte == '\\') ++at;
        if (byte == '"') isInText = !isInText;
        if (!isInText && (byte == '[' || byte == '{')) ++depth;
        if (!isInText && (byte == ']' || byte == '}')) --depth;
    }
    return depth > kMaxNesting;
}

std::string contentsOf(const fs::path& file) {
    std::error_code failure;
    if (fs::exists(file, failure) && !fs::is_regular_file(file, failure)) throw notAProject(file);
    std::ifstream in(file, std::ios::binary);
    if (!in) throw Error(say("{} cannot be opened: {}.", file.string(), std::generic_category().message(errno)));
    const std::uintmax_t size = fs::file_size(file, failure);
    if (size > kMaxProjectBytes) throw Error(say("{} is larger than the limit of 1 GB for a project.", file.string()));
    std::string text(size, ' ');
    in.read(text.data(), std::ssize(text));
    return text;
}

json::Value parsed(const fs::path& file) {
    const std::string text = contentsOf(file);
    if (nestsTooDeeply(text)) {
        throw Error(say("{} is damaged: it nests deeper than the limit of {} levels.", file.string(), kMaxNesting));
    }
    try {
        return json::Value::parse(text);
    } catch (const json::Value::exception& error) {
        const auto* syntax = dynamic_cast<const json::Value::parse_error*>(&error);
        if (syntax != nullptr && syntax->byte <= 2) throw notAProject(file);
        const std::string_view detail = error.what();
        throw Error(say("{} is damaged or cut short: {:.200}", file.string(), detail.substr(detail.find(' ') + 1)));
    }
}

}  // namespace

void saveProject(const Project& project, const fs::path& file, const Job& job) {
    OutputFile output(file, {project.source.file});
    output.write(jsonOf(project, folderOf(file), job));
    output.commit();
}

Project loadProject(const fs::path& file, const Job& job) {
    const json::Value document = parsed(file);
    const json::Field whole(document, words("the project"));
    if (!whole.has("format") || document["format"] != "coppice") throw notAProject(file);
    std::int64_t version = 0;
    try {
        version = whole["version"].integer(1, std::numeric_limits<int>::max());
        if (version == kVersion) return projectFrom(whole, folderOf(file), job);
    } catch (const Error& error) {
        throw Error(say("{} is damaged. {}", file.string(), error.what()));
    }
    throw Error(say("{} was saved by a newer Coppice: its format is version {}, and this one reads version {}.",
                    file.string(), version, kVersion));
}

}  // namespace coppice
