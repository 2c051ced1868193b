#pragma once

#include "core/io/TextReader.h"

namespace stepscope {

/// readLines() for files that have no header, and no quote or blank within a value. Each line comes without
/// what a spreadsheet or an editor adds: quotes, blanks after a comma or semicolon, and empty cells at its end.
[[nodiscard]] Result<> readPlainLines(const std::filesystem::path& path, Diagnostics& diagnostics, const Job& job,
                                      std::string_view expected, const std::function<bool(std::string_view)>& use);

} // namespace stepscope
