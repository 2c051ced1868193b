#pragma once

#include "core/model/Args.h"

#include <map>

namespace stepscope {

/// Reads arguments from a trace's text. It keeps the blocks that it read last, and more of them once reads turn back,
/// since in a gzip file each step back inflates from a checkpoint. Once that has cost more than a pass, it inflates
/// the whole text into a temporary file.
class TraceBlocks {
public:
    /// The source must outlive it.
    explicit TraceBlocks(const ArgsSource& source) : m_source(source) {}

    [[nodiscard]] Result<> appendArguments(std::string& json, std::int64_t offset);

private:
    struct Block {
        std::string text;
        std::uint64_t lastUse = 0;
    };

    /// Short at the end of the file. It lasts until the next call.
    [[nodiscard]] Result<std::string_view> block(std::int64_t index);
    [[nodiscard]] Result<> readUpTo(std::int64_t index);
    /// Counts the text that reading those blocks inflates.
    void spoolWhereWasteful(std::int64_t first, std::int64_t last);

    const ArgsSource& m_source;
    std::unique_ptr<ByteSource> m_bytes;
    std::int64_t m_nextIndex = 0; ///< Where m_bytes stands.
    std::map<std::int64_t, Block> m_blocks;
    std::size_t m_mostBlocks = 4;
    std::uint64_t m_uses = 0;
    std::int64_t m_inflatedBlocks = 0;
    std::int64_t m_furthestIndex = 0;
    std::optional<std::shared_ptr<const InputFile>> m_spool; ///< Null where it could not be written.
};

} // namespace stepscope
