#pragma once

#include <string>

namespace stepscope {

[[nodiscard]] inline bool isMangled(std::string_view name)
{
    return name.starts_with("_Z");
}

/// The C++ signature behind a mangled name. Any other name stays as it is.
[[nodiscard]] std::string demangled(std::string_view name);

/// A kernel's signature without its result type, namespaces and parameters, and with only those template arguments
/// that tell its uses apart: `elementwise_kernel<BinaryFunctor, MulFunctor>`. Any other name stays as it is.
[[nodiscard]] std::string readableName(std::string_view name);

} // namespace stepscope
