#pragma once

#include "app/cli/Command.h"

namespace stepscope::cli {

[[nodiscard]] Command reportCommand();

} // namespace stepscope::cli
