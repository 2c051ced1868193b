#pragma once

#include "core/base/Job.h"

#include <string_view>
#include <thread>

namespace stepscope::cli {

/// Where a command writes. `out` throws OutputClosed or CommandError where it cannot.
struct Streams {
    std::function<void(std::string_view)> out;
    std::function<void(std::string_view)> error;
    bool isInteractive = false; ///< Standard error is a terminal.
};

/// The reader of standard output has gone, as `head` does.
struct OutputClosed : std::exception {};

[[nodiscard]] Streams standardStreams();
/// Whether there is a place to open a window.
[[nodiscard]] bool hasDisplay();

/// While it lives, shows the progress of a job that takes a while on an interactive terminal.
class ProgressLine {
public:
    ProgressLine(const Job& job, const Streams& streams);

private:
    std::jthread m_thread;
};

} // namespace stepscope::cli
