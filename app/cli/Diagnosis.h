#pragma once

#include "app/cli/Command.h"

// The commands that say why a step is slow and what changed, also across a cluster.
namespace stepscope::cli {

[[nodiscard]] Command gapsCommand();
[[nodiscard]] Command pathCommand();
[[nodiscard]] Command adviseCommand();
[[nodiscard]] Command compareCommand();
[[nodiscard]] Command summarizeCommand();
[[nodiscard]] Command queryCommand();

} // namespace stepscope::cli
