#include "app/cli/progress_line.h"

#include <unistd.h>

#include <cstdio>

namespace coppice::cli {

ProgressLine::~ProgressLine() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
}

Job ProgressLine::job() {
    if (isatty(STDERR_FILENO) == 0) return {};
    return Job({}, [this](double done) { show(done); });
}

void ProgressLine::show(double done) {
    constexpr std::chrono::milliseconds kQuiet{300};
    const std::lock_guard lock(mutex_);
    const auto percent = static_cast<int>(100 * done);
    if (percent <= percent_ || std::chrono::steady_clock::now() - start_ < kQuiet) return;
    percent_ = percent;
    width_ = std::fprintf(stderr, "\r%s: %d%%", title_.c_str(), percent);
}

}  // namespace coppice::cli
