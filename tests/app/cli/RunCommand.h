#pragma once

#include "app/cli/CommandLine.h"
#include "core/io/File.h"
#include "tests/support/ScratchFolder.h"

#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stepscope::test {

struct CommandOutcome {
    int status = 0;
    std::string out;
    std::string error;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Within this process. In place of a picture, the window gives a text such as `timeline of rank 3`.
inline CommandOutcome runCommand(const std::vector<std::string>& words)
{
    CommandOutcome outcome;
    const auto window = [](const WindowRequest& request) {
        if (request.snapshot)
            request.snapshot->deliver(request.snapshot->view + " of rank " + std::to_string(request.rank.value()));
        return 0;
    };
    outcome.status = cli::runCommandLine(
        words, {.runWindow = window},
        {[&](std::string_view text) { outcome.out += text; }, [&](std::string_view text) { outcome.error += text; }});
    return outcome;
}

/// Runs the real program from a shell, where `$0` is its path and `$1` is `folder`.
inline CommandOutcome runInShell(const std::string& script, const std::filesystem::path& folder)
{
    // ThreadSanitizer takes the way in which QProcess clones for a fork of this process, and then allows no threads.
    const ScratchFolder streams;
    std::string redirected = "exec >\"$2/out\" 2>\"$2/error\"\n" + script;
    std::array<std::string, 5> words{"bash", "-c", STEPSCOPE_CLI_PROGRAM, folder.string(), streams.path().string()};
    const std::array<char*, 7> arguments{words[0].data(), words[1].data(), redirected.data(),
                                         words[2].data(), words[3].data(), words[4].data(),
                                         nullptr};
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) != 0 ||
        waitpid(child, &status, 0) != child)
        throw std::runtime_error("bash cannot be run.");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(streams.path() / "out").value(),
            readFile(streams.path() / "error").value()};
}

} // namespace stepscope::test
