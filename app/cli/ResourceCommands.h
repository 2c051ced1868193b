#pragma once

#include "app/cli/Command.h"

namespace stepscope::cli {

[[nodiscard]] Command memoryCommand();
[[nodiscard]] Command cpuCommand();
[[nodiscard]] Command pipelineCommand();
[[nodiscard]] Command tensorsCommand();

} // namespace stepscope::cli
