#pragma once

#include "core/base/Message.h"

#include <optional>

namespace stepscope {

/// For a file of a format that Stepscope does not read, how to convert it.
[[nodiscard]] std::optional<Message> conversionAdvice(const std::filesystem::path& file);

} // namespace stepscope
