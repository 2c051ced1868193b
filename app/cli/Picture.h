#pragma once

#include "app/cli/Command.h"

namespace stepscope::cli {

[[nodiscard]] Command snapshotCommand();

} // namespace stepscope::cli
