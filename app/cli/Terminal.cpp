#include "app/cli/Terminal.h"

#include "app/cli/Command.h"
#include "core/io/Process.h"

#include <fmt/format.h>

#include <condition_variable>
#include <cstdio>
#include <cstdlib>

namespace stepscope::cli {
namespace {

void writeOutput(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
        return;
    if (errno == EPIPE)
        throw OutputClosed();
    throw CommandError(Unusable,
                       msg("Standard output cannot be written: %1.", std::generic_category().message(errno)).text());
}

} // namespace

Streams standardStreams()
{
    reportWriteFailuresAsErrors();
    return {writeOutput, [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); },
            isErrorStreamATerminal()};
}

bool hasDisplay()
{
#ifdef __linux__
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
#else
    return true;
#endif
}

ProgressLine::ProgressLine(const Job& job, const Streams& streams)
{
    if (!streams.isInteractive)
        return;
    m_thread = std::jthread([job, write = streams.error](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any never;
        std::unique_lock lock(mutex);
        int ticks = 0;
        while (!never.wait_for(lock, stop, std::chrono::milliseconds(250), [&] { return stop.stop_requested(); })) {
            const double fraction = job.fraction();
            const std::string percent = fraction >= 0 && fraction < 1 ? fmt::format(" {:.0f}%", 100 * fraction) : "";
            write(fmt::format("\r{} {}{}     ", "|/-\\"[ticks++ % 4], msg("Working").text(), percent));
        }
        if (ticks > 0)
            write(fmt::format("\r{:24}\r", ""));
    });
}

} // namespace stepscope::cli
