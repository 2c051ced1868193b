#include "core/export/ChromeExport.h"

#include "core/base/Text.h"
#include "core/export/ExportedSlices.h"
#include "core/export/RankExport.h"

namespace stepscope {
namespace {

TimeNs shiftOf(const ExportOptions& options, int rank)
{
    const auto shift = options.shiftsNs.find(rank);
    return shift == options.shiftsNs.end() ? 0 : shift->second;
}

/// The first instant of what a rank exports, less lost events at zero and unaligned clocks.
std::optional<TimeNs> firstInstant(const Rank& rank, const Scope& scope, const Job& job)
{
    if (!rank.span || scope.window(rank).empty())
        return {};
    const ExportedSlices exported(rank, scope, job);
    TimeNs firstNs = std::max(rank.span->startNs, scope.window(rank).startNs);
    for (const Track& track : rank.tracks) {
        const Slice* first = std::ranges::find_if(track.slices, [&](const Slice& slice) {
            return slice.startNs >= firstNs || (slice.startNs >= rank.span->startNs && exported.has(track, slice));
        });
        if (first != track.slices.end() && !track.isDerived())
            firstNs = std::min(firstNs, first->startNs);
    }
    return firstNs;
}

} // namespace

Result<ExportCounts> exportChromeTrace(const RankSet& ranks, const std::filesystem::path& path,
                                       const ExportOptions& options, const Job& job)
{
    auto file = AtomicFile::create(path);
    if (!file)
        return failure(file.error());
    OutputStream output(std::move(*file), lowered(pathText(path.extension())) == ".gz"
                                              ? OutputStream::Compression::FastGzip
                                              : OutputStream::Compression::None);

    // The header lists the ranks that load, and the origin is the earliest of all, so both need a first pass.
    std::vector<int> numbers;
    std::optional<TimeNs> originNs;
    ranks.forEach(job, [&](const RankPtr& rank) {
        numbers.push_back(rank->number);
        if (const auto firstNs = options.startAtZero ? firstInstant(*rank, options.scope, job) : std::nullopt)
            originNs = std::min(originNs.value_or(kMaxTimeNs), saturatingAdd(*firstNs, shiftOf(options, rank->number)));
    });
    if (numbers.empty())
        return failure(path, msg("It is not written, because no rank could be loaded."));
    output.write(fmt::format(
        R"({{"stepscope":{{"version":1,"ranks":[{}],"origin_ns":{}}},"displayTimeUnit":"ns","traceEvents":[)",
        fmt::join(numbers, ","), originNs.value_or(0)));

    EventStream stream(output, job);
    Result<> outcome;
    ranks.only(numbers).forEach(job, [&](const RankPtr& rank) {
        const TimeNs shiftNs = saturatingAdd(shiftOf(options, rank->number), -originNs.value_or(0));
        if (outcome && !output.failed())
            outcome = exportRank(*rank, options, shiftNs, numbers.size() > 1, stream, job);
    });
    if (!outcome)
        return failure(outcome.error());
    if (stream.processCount == 0)
        return failure(path, msg("It is not written, because the selection holds no events."));
    stream.flush();
    output.write("\n]}\n");
    return output.commit().map([&] { return stream.counts; });
}

} // namespace stepscope
