#include "core/base/Text.h"
#include "core/import/chrome/ChromeImporter.h"
#include "core/import/chrome/Envelope.h"
#include "core/import/chrome/EventScanner.h"
#include "core/io/Encoding.h"

namespace stepscope {
namespace {

constexpr std::size_t kPeekBytes = 1 << 14;
/// Enough for the process groups of a large cluster, which Kineto writes before the events.
constexpr std::size_t kLongestPreamble = std::size_t{64} << 20;

std::string readPiece(ByteSource& source)
{
    std::string piece(kPeekBytes, '\0');
    piece.resize(source.read(piece));
    return piece;
}

/// Tools that rewrite a trace may move keys behind the events. A large gzip file is not inflated to find them.
std::string valueAtEnd(ByteSource& source, std::string tail, std::string_view key)
{
    constexpr std::int64_t kTailBytes = 1 << 16;
    constexpr std::int64_t kSmallGzipBytes = 1 << 20;
    const std::int64_t size = source.file().stamp().sizeBytes;
    if (source.isDirect() && size - kTailBytes > source.fileOffset()) {
        source.seek(size - kTailBytes, {});
        tail.clear();
    } else if (!source.isDirect() && size > kSmallGzipBytes) {
        return {};
    }
    for (std::string piece = readPiece(source); !piece.empty(); piece = readPiece(source)) {
        tail += piece;
        if (std::ssize(tail) > 4 * kTailBytes)
            tail.erase(0, 2 * kTailBytes);
    }
    const std::size_t start = tail.rfind(jsonString(key));
    if (start == std::string::npos)
        return {};
    chrome::Envelope envelope;
    envelope.feed("{" + tail.substr(start));
    return envelope.valueOf(key);
}

} // namespace

Result<ChromeHeader> chrome::peekTrace(const std::filesystem::path& path, std::span<const Dialect> dialects)
{
    // Only ASCII is wanted here, so it is enough to learn of UTF-16. Any other file keeps its end within reach.
    const auto text = openText(path, {.headBytes = 32});
    if (!text)
        return failure(text.error());
    ByteSource& source = *text->source;
    using Stage = chrome::Envelope::Stage;
    chrome::Envelope envelope;
    std::string events;
    for (std::size_t seen = 0; envelope.stage() == Stage::Start || envelope.stage() == Stage::Outside;
         seen += kPeekBytes) {
        const std::string piece = readPiece(source);
        if (piece.empty() || seen > kLongestPreamble || envelope.values().contains("nodes"))
            break;
        events = piece.substr(envelope.feed(piece));
    }

    if (!envelope.sawEvents()) {
        if (!source.fault().empty())
            return failure(path, source.fault());
        if (envelope.values().contains("nodes"))
            return failure(
                path,
                msg("It is a PyTorch execution trace, which holds no timeline. Open the profiler's trace of the same run."));
        if (envelope.stage() == Stage::Start)
            return failure(path, source.file().stamp().sizeBytes == 0 ? msg("It is empty.")
                                                                      : msg("It starts with nothing but white space."));
        if (envelope.values().empty() && envelope.stage() == Stage::Wrong)
            return failure(path, msg("It is no Chrome trace: it does not start as JSON does."));
        return failure(path, msg("It is no Chrome trace: it has no \"traceEvents\" array."));
    }
    events += readPiece(source);
    // The first event may be longer than what was read, and hold its phase at the end.
    if (envelope.isBareArray() && !contains(events, "\"ph\"") &&
        !(contains(events, "\"ts\"") && contains(events, "\"pid\"")))
        return failure(path, msg("It is no Chrome trace: its array holds no events."));

    const Preview preview{envelope, events, [&](std::string_view key) { return valueAtEnd(source, events, key); }};
    ChromeHeader header;
    for (const Dialect& dialect : dialects) {
        if (dialect.readHeader != nullptr && dialect.readHeader(preview, header))
            break;
    }
    return header;
}

} // namespace stepscope
