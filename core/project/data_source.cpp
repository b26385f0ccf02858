#include "core/project/data_source.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <chrono>
#include <fstream>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/read/database/address.h"
#include "core/read/file_settings.h"
#include "core/read/formats.h"

namespace coppice {
namespace {

namespace fs = std::filesystem;

auto stampOf(const fs::path& file) {
    std::vector<std::pair<std::uintmax_t, fs::file_time_type>> stamps;
    std::error_code ignored;
    for (const fs::path& part : filesBehind(file)) {
        if (fs::is_regular_file(part, ignored))
            stamps.emplace_back(fs::file_size(part, ignored), fs::last_write_time(part, ignored));
    }
    return stamps;
}

}  // namespace

std::string checksumOf(const fs::path& file, const Job& job) {
    const std::vector<fs::path> parts = filesBehind(file);
    if (std::error_code ignored; parts.empty() || !fs::is_regular_file(parts.front(), ignored)) return {};
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    XXH3_64bits_reset(state.get());
    std::vector<char> block(std::size_t{1} << 18);
    for (const fs::path& part : parts) {
        std::ifstream in(part, std::ios::binary);
        while (in) {
            job.throwIfCancelled();
            in.read(block.data(), std::ssize(block));
            XXH3_64bits_update(state.get(), block.data(), in.gcount());
        }
        if (!in.eof()) throw Error(say("{} cannot be read.", part.string()));
    }
    return fmt::format("xxh3:{:016x}", XXH3_64bits_digest(state.get()));
}

bool showChange(std::string_view checksum, std::string_view other) {
    const bool areOfTwoQueries =
        checksum.starts_with("query-") && !other.starts_with(checksum.substr(0, checksum.find(':')));
    return checksum != other && !areOfTwoQueries;
}

SourcedReading readSource(const fs::path& file, const ReadOptions& options, const Job& job) {
    const auto stamp = stampOf(file);
    const auto start = std::chrono::steady_clock::now();
    std::string checksum;
    auto reading = std::make_shared<const Reading>(reading::readSummed(file, options, job, checksum));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (isServerAddress(file)) return {{file, std::move(checksum), options}, std::move(reading), taken.count()};
    checksum = checksumOf(file, job);
    if (stampOf(file) != stamp) throw Error(say("{} changed while it was being read.", file.string()));
    const fs::path whole = fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
    return {{whole, std::move(checksum), options}, std::move(reading), taken.count()};
}

ReadOptions withRole(ReadOptions options, const std::string& column, Role role) {
    if (role == Role::Target || role == Role::Weight) {
        for (auto& [name, choice] : options.columns) {
            if (choice.role == role) choice.role.reset();
        }
        std::erase_if(options.columns, [](const auto& entry) { return entry.second == ColumnChoice{}; });
    }
    options.columns[column].role = role;
    return options;
}

}  // namespace coppice
