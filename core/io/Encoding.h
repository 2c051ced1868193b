#pragma once

#include "core/io/ByteSource.h"

#include <optional>

namespace stepscope {

/// Like ByteSource::open(), but UTF-16 text of either byte order, with or without a mark, is given as UTF-8, and so is
/// text that shows itself as GBK in its first 64 KiB. Offsets count the bytes that read() gives. Other files are passed
/// on as they are.
[[nodiscard]] Result<std::unique_ptr<ByteSource>> openUtf8(const std::filesystem::path& path,
                                                           Checkpoints* record = nullptr);

/// `text` as UTF-8, where it reads as GBK or as Windows-1252 instead. Empty where it is UTF-8, even with some damage.
[[nodiscard]] std::optional<std::string> fromLegacyEncoding(std::string_view text);

} // namespace stepscope
