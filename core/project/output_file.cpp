#include "core/project/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <utility>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/read/file_settings.h"

namespace coppice {

namespace fs = std::filesystem;

void requireDistinct(const fs::path& output, const fs::path& input) {
    std::error_code ignored;
    const auto isOutput = [&](const fs::path& file) { return fs::equivalent(output, file, ignored); };
    if (fs::is_regular_file(output, ignored) && std::ranges::any_of(filesBehind(input), isOutput)) {
        throw Error(say("{} is one of the inputs, so it is not replaced. Choose another name.", output.string()));
    }
}

OutputFile::OutputFile(fs::path file, std::initializer_list<fs::path> inputs) : file_(std::move(file)), target_(file_) {
    for (const fs::path& input : inputs) requireDistinct(file_, input);
    std::error_code ignored;
    const fs::file_status old = fs::status(file_, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        descriptor_ = ::open(file_.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        if (fs::exists(old)) {
            if (::access(file_.c_str(), W_OK) != 0) fail();
            target_ = fs::canonical(file_);
        }
        const auto mode = static_cast<mode_t>(fs::exists(old) ? old.permissions() & fs::perms::all : fs::perms{0666});
        temporary_ = target_.parent_path() / fmt::format(".coppice-{:08x}.tmp", std::random_device()());
        descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor_ >= 0 && fs::exists(old)) ::fchmod(descriptor_, mode);
    }
    if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor_, text.data(), text.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) text.remove_prefix(written);
    }
}

void OutputFile::commit() {
    if (temporary_.empty()) return;
    if (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0) fail();
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

void OutputFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw Error(say("{} cannot be written: {}.", file_.string(), cause));
}

}  // namespace coppice
