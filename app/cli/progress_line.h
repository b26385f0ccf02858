#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "core/base/job.h"

namespace coppice::cli {

// Shows how far long work has come on standard error, if that is a terminal, and wipes the line when it ends.
class ProgressLine {
public:
    explicit ProgressLine(std::string title) : title_(std::move(title)) {}
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    // It must not outlive this.
    Job job();

private:
    void show(double done);

    std::string title_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    int percent_ = -1;
    int width_ = 0;
};

}  // namespace coppice::cli
