#pragma once

namespace stepscope {

/// Makes a write to a closed pipe, or past the limit on file size, fail rather than end the process.
void reportWriteFailuresAsErrors();
[[nodiscard]] bool isErrorStreamATerminal();

} // namespace stepscope
