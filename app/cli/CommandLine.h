#pragma once

#include "app/WindowEntry.h"
#include "app/cli/Terminal.h"

#include <span>

namespace stepscope::cli {

/// What the program around the command line can do.
struct Host {
    /// Null in a program that has no window.
    std::function<int(const WindowRequest&)> runWindow;
    /// Called before output for people; output for scripts stays in English. An empty code asks for
    /// the user's language. Gives the code of the one in use. May be null.
    std::function<std::string(const std::string& code)> installLanguage;
};

/// Carries out a call and returns its exit status. `words` follow the program's name.
[[nodiscard]] int runCommandLine(std::span<const std::string> words, const Host& host, const Streams& streams);

} // namespace stepscope::cli
