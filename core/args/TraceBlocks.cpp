#include "core/args/TraceBlocks.h"

#include "core/args/EventText.h"
#include "core/base/Limits.h"
#include "core/io/Encoding.h"
#include "core/io/Spool.h"

namespace stepscope {
namespace {

constexpr std::int64_t kTextBlockBytes = 1 << 16;
constexpr std::size_t kMostTextBlocks = 512;

Message sourceIsGone()
{
    return msg("The file has gone since it was loaded, so its arguments cannot be read.");
}

} // namespace

Result<> TraceBlocks::appendArguments(std::string& json, std::int64_t offset)
{
    std::string joined;
    std::size_t nextTryBytes = 0;
    bool isAtEnd = false;
    for (std::int64_t index = offset / kTextBlockBytes; !isAtEnd && joined.size() <= 4 * limits::kRecordBytes;
         ++index) {
        const auto piece = block(index);
        if (!piece)
            return failure(piece.error());
        isAtEnd = std::ssize(*piece) < kTextBlockBytes;
        std::string_view text = *piece;
        if (joined.empty())
            text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(offset % kTextBlockBytes)));
        else
            text = joined += text;
        if (!text.empty() && (isAtEnd || text.size() >= nextTryBytes)) {
            if (appendStrictArguments(json, text.data(), text.data() + text.size(), isAtEnd))
                return {};
            nextTryBytes = 2 * text.size();
        }
        if (joined.empty())
            joined = text;
    }
    return failure(m_source.path, msg("The arguments at byte %1 cannot be read.", offset));
}

Result<std::string_view> TraceBlocks::block(std::int64_t index)
{
    if (const auto read = m_blocks.contains(index) ? Result<>() : readUpTo(index); !read)
        return failure(read.error());
    Block& entry = m_blocks.at(index);
    entry.lastUse = ++m_uses;
    return entry.text;
}

void TraceBlocks::spoolWhereWasteful(std::int64_t first, std::int64_t last)
{
    const auto& checkpoints = m_source.checkpoints.entries;
    const auto* next = std::ranges::upper_bound(checkpoints, first * kTextBlockBytes, {}, &Checkpoints::Entry::offset);
    const std::int64_t checkpoint = next == checkpoints.begin() ? 0 : next[-1].offset / kTextBlockBytes;
    m_inflatedBlocks += last + 1 - (first < m_nextIndex ? checkpoint : std::max(checkpoint, m_nextIndex));
    m_furthestIndex = std::max(m_furthestIndex, last);
    constexpr std::int64_t kBlocksOfNoAccount = 1024;
    if (m_inflatedBlocks > m_furthestIndex + kBlocksOfNoAccount) {
        m_bytes->seek(0, m_source.checkpoints);
        m_spool = spooled(*m_bytes);
        m_nextIndex = INT64_MAX;
    }
}

Result<> TraceBlocks::readUpTo(std::int64_t index)
{
    if (!m_bytes) {
        auto opened = openText(m_source.path, {.encoding = m_source.encoding});
        if (!opened)
            return failure(m_source.path, sourceIsGone());
        m_bytes = std::move(opened->source);
        m_nextIndex = 0;
    }
    const auto isSpooled = [this] { return m_spool.value_or(nullptr) != nullptr; };
    std::int64_t first = index;
    if (index < m_nextIndex && !m_bytes->isDirect() && !isSpooled()) {
        m_mostBlocks = std::min(2 * m_mostBlocks, kMostTextBlocks);
        // The text before it is inflated on the way in any case.
        first = std::max<std::int64_t>(0, index - static_cast<std::int64_t>(m_mostBlocks / 4));
    }
    if (!m_bytes->isDirect() && !m_spool)
        spoolWhereWasteful(first, index);
    if (first != m_nextIndex && !isSpooled())
        m_bytes->seek(first * kTextBlockBytes, m_source.checkpoints);
    for (m_nextIndex = first; m_nextIndex <= index; ++m_nextIndex) {
        if (m_blocks.size() >= m_mostBlocks)
            m_blocks.erase(
                std::ranges::min_element(m_blocks, {}, [](const auto& kept) { return kept.second.lastUse; }));
        Block& fresh = m_blocks[m_nextIndex] = {std::string(kTextBlockBytes, '\0'), ++m_uses};
        fresh.text.resize(isSpooled() ? (*m_spool)->readAt(m_nextIndex * kTextBlockBytes, fresh.text).value_or(0)
                                      : m_bytes->read(fresh.text));
    }

    // Checked after reading, so that no byte of a newer file is ever shown.
    const auto stamp = stampOf(m_source.path);
    if (stamp == m_source.stamp && m_bytes->file().stamp() == m_source.stamp)
        return {};
    m_bytes.reset();
    m_blocks.clear();
    return failure(m_source.path, stamp
                                      ? msg("The file has changed since it was loaded. Open it again to see arguments.")
                                      : sourceIsGone());
}

} // namespace stepscope
