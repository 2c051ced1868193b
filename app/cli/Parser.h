#pragma once

#include "app/cli/Command.h"

#include <span>

namespace stepscope::cli {

struct ParsedCall {
    const Command* command = nullptr; ///< Null for the window.
    Arguments arguments;
    std::string answer; ///< The help or the version, where that is all that was asked for.
};

/// `words` follow the program's name. Throws CommandError for a wrong call.
[[nodiscard]] ParsedCall parseCall(std::span<const std::string> words);

} // namespace stepscope::cli
