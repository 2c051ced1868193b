#pragma once

#include "app/cli/CommandLine.h"

#include <QProcess>
#include <nlohmann/json.hpp>

namespace stepscope::test {

struct CommandOutcome {
    int status = 0;
    std::string out;
    std::string error;

    [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Within this process.
inline CommandOutcome runCommand(const std::vector<std::string>& words)
{
    CommandOutcome outcome;
    outcome.status = cli::runCommandLine(
        words, {},
        {[&](std::string_view text) { outcome.out += text; }, [&](std::string_view text) { outcome.error += text; }});
    return outcome;
}

/// Runs the real program from a shell, where `$0` is its path and `$1` is `folder`.
inline CommandOutcome runInShell(const std::string& script, const std::filesystem::path& folder)
{
    QProcess process;
    process.start(QStringLiteral("bash"),
                  {QStringLiteral("-c"), QString::fromStdString(script), QStringLiteral(STEPSCOPE_CLI_PROGRAM),
                   QString::fromStdString(folder.string())});
    process.waitForFinished(-1);
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace stepscope::test
