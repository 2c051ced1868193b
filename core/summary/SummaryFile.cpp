#include "core/summary/SummaryFile.h"

#include "core/io/Json.h"
#include "core/io/JsonObject.h"
#include "core/io/OutputStream.h"
#include "core/summary/SummaryBody.h"

#include <fmt/format.h>

#include <climits>

namespace stepscope {
namespace {

constexpr std::size_t kLongestHeaderBytes = 1 << 20;

Result<std::string> readInflated(const std::filesystem::path& path, bool onlyHeader, const Job& job)
{
    const auto source = ByteSource::open(path);
    if (!source)
        return failure(source.error());
    std::string bytes;
    std::string piece(onlyHeader ? 1 << 10 : 1 << 18, '\0');
    for (std::size_t count = 0; (count = (*source)->read(piece)) > 0;) {
        job.check();
        bytes.append(piece, 0, count);
        if (onlyHeader &&
            (bytes.find('\n', bytes.size() - count) != std::string::npos || bytes.size() > kLongestHeaderBytes))
            return bytes;
    }
    if (!(*source)->fault().empty())
        return failure(path, msg("%1 Run summarize again to replace it.", (*source)->fault()));
    return bytes;
}

Result<SummaryHeader> parseHeader(const std::filesystem::path& path, std::string_view bytes)
{
    const auto document = JsonDocument::parse(std::string(bytes.substr(0, bytes.find('\n'))));
    const JsonValue root = document ? document->root() : JsonValue();
    const auto numberOf = [](JsonValue value) {
        return static_cast<int>(std::clamp<std::int64_t>(value.integer().value_or(-1), -1, INT_MAX));
    };
    SummaryHeader header{root["stepscope_summary"].integer().value_or(0),
                         numberOf(root["rank"]),
                         {},
                         std::string(root["source"].text()),
                         std::string(root["fingerprint"].text()),
                         std::string(root["run"].text())};
    if (header.version < 1 || header.rank < 0)
        return failure(path, msg("It is no summary of Stepscope."));
    for (const JsonValue range : root["run_ranks"])
        header.runRanks.emplace_back(numberOf(range.at(0)), numberOf(range.at(1)));
    return header;
}

} // namespace

Result<SummaryHeader> readSummaryHeader(const std::filesystem::path& path)
{
    return readInflated(path, true, {}).and_then([&](const std::string& bytes) { return parseHeader(path, bytes); });
}

Result<> writeSummary(const std::filesystem::path& path, const SummaryHeader& header, const Rank& rank, const Job& job)
{
    std::vector<std::string> ranges;
    ranges.reserve(header.runRanks.size());
    for (const auto& [first, last] : header.runRanks)
        ranges.push_back(fmt::format("[{},{}]", first, last));
    auto file = AtomicFile::create(path);
    if (!file)
        return failure(file.error());
    OutputStream output(std::move(*file), OutputStream::Compression::SmallGzip);
    output.write(JsonObject()
                     .number("stepscope_summary", header.version)
                     .number("rank", header.rank)
                     .raw("run_ranks", fmt::format("[{}]", fmt::join(ranges, ",")))
                     .text("source", header.source)
                     .text("fingerprint", header.fingerprint)
                     .text("run", header.run)
                     .json() +
                 '\n');
    output.write(encodeSummary(rank, job));
    return output.commit();
}

Result<> importSummary(const std::filesystem::path& path, RankBuilder& builder, const Job& job)
{
    const auto bytes = readInflated(path, false, job);
    if (!bytes)
        return failure(bytes.error());
    const auto header = parseHeader(path, *bytes);
    if (!header)
        return failure(header.error());
    if (header->version > kSummaryVersion)
        return failure(
            path, msg("It is a summary of version %1, and this Stepscope reads up to version %2. Update Stepscope.",
                      header->version, kSummaryVersion));
    builder.setSummaryOf(header->source);
    if (!decodeSummary(std::string_view(*bytes).substr(bytes->find('\n') + 1), header->version, builder, job))
        return failure(path, msg("The summary is damaged. Run summarize again to replace it."));
    job.advance(stampOf(path).value_or(FileStamp{}).sizeBytes);
    return {};
}

bool isSummaryWhole(const std::filesystem::path& path, const Job& job)
{
    return readInflated(path, false, job).has_value();
}

} // namespace stepscope
