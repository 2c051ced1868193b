#pragma once

#include "core/io/ByteSource.h"

namespace stepscope {

/// The rest of a source's bytes in a temporary file that has no name, so that any part of them is cheap to read.
/// Null where there is no room for it.
[[nodiscard]] std::shared_ptr<const InputFile> spooled(ByteSource& source);

} // namespace stepscope
