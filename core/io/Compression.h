#pragma once

#include "core/io/ByteSource.h"

namespace stepscope {

/// The endings of files that ByteSource decompresses.
inline constexpr std::string_view kCompressedEndings[] = {".gz", ".zst", ".zstd", ".xz"};

/// `trace.json` for `trace.json.gz`, `trace.json.zst` and so on.
[[nodiscard]] std::string_view withoutCompressedEnding(std::string_view name);

/// The bytes of a zstd or xz file; null where `start`, the file's first six bytes, is neither. These formats cannot
/// be resumed, so a seek backwards starts over.
[[nodiscard]] std::unique_ptr<ByteSource> zstdOrXzSource(std::shared_ptr<const InputFile> file, std::string_view start);

} // namespace stepscope
