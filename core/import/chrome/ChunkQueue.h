#pragma once

#include "core/import/chrome/ChunkParser.h"
#include "core/io/ByteSource.h"

namespace stepscope::chrome {

/// A piece of a file's text, and what a worker made of it without knowing the text before it.
struct Chunk {
    std::string_view text; ///< Padding follows.
    std::int64_t offset = 0;
    std::int64_t fileOffset = 0; ///< How much of the file is read with it.
    bool isLast = false;
    Message fault;
    const char* guess = nullptr; ///< Where an event seemed to start, and parsing began; null where none did.
    ChunkParser::Progress progress;
    ChunkParser parser;
};

/// Reads and parses chunks on `workers` threads. One thread at a time passes them to `join`, in file order, until it
/// returns false or has had the last. A worker whose chunk is not due yet goes on to another, so none waits for a turn.
void forEachChunk(ByteSource& source, std::size_t chunkBytes, unsigned workers,
                  const std::function<bool(Chunk&)>& join);

} // namespace stepscope::chrome
