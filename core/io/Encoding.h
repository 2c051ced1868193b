#pragma once

#include "core/io/ByteSource.h"

#include <optional>

namespace stepscope {

/// Like ByteSource::open(), but UTF-16 text of either byte order, with or without a mark, is given as UTF-8. Offsets
/// count the bytes that read() gives. Other files are passed on as they are, at no cost.
[[nodiscard]] Result<std::unique_ptr<ByteSource>> openUtf8(const std::filesystem::path& path);
/// The same, and also for GBK where the first 64 KiB show it. A short name in GBK can be valid UTF-8, so a reader that
/// does not decode long stretches itself needs the whole file judged.
[[nodiscard]] Result<std::unique_ptr<ByteSource>> openUtf8OrGbk(const std::filesystem::path& path,
                                                                Checkpoints* record = nullptr);

/// `text` as UTF-8, where it reads as GBK or as Windows-1252 instead. Empty where it is UTF-8, even with some damage.
[[nodiscard]] std::optional<std::string> fromLegacyEncoding(std::string_view text);

} // namespace stepscope
