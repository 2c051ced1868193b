#pragma once

#include "core/base/Message.h"

namespace stepscope::vocabulary {

/// `device` is named as in a MemorySeries. `isExpandable` says whether its segments already are.
[[nodiscard]] Message fragmentationRemedy(std::string_view device, bool isExpandable);

} // namespace stepscope::vocabulary
