#include "core/analysis/advice/MemoryRules.h"

#include "core/analysis/resources/Segments.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/MemoryRemedies.h"

namespace stepscope::advice {
namespace {

bool isFragmented(const SegmentMap& map)
{
    constexpr std::int64_t kLeastBytes = std::int64_t{64} << 20;
    return map.strandedBytes >= std::max(kLeastBytes, map.reservedBytes / 5);
}

Finding findingOf(const Rank& rank, const MemoryMoment& moment, const SegmentMap& map, Message detail)
{
    // The largest segment says what most of the memory is.
    Finding finding{.rule = "fragmentation",
                    .rank = rank.number,
                    .title = msg("Reserved memory is split into pieces that are too small"),
                    .detail = std::move(detail),
                    .fix = vocabulary::fragmentationRemedy(moment.device, map.segments.front().isExpandable)};
    if (snapshotOf(rank, moment.device)->isAligned)
        finding.evidence.push_back({rank.number, {moment.timeNs, moment.timeNs + 1}});
    return finding;
}

std::optional<Finding> fragmentationOn(const Rank& rank, const std::string& device, const Scope& scope, const Job& job)
{
    for (const FailedRequest& failed : failedRequests(rank, device, scope, job)) {
        const SegmentMap map = segmentsAt(rank, failed.moment, job);
        if (map.strandedBytes >= failed.requestedBytes && map.largestFreeBytes < failed.requestedBytes) {
            return findingOf(
                rank, failed.moment, map,
                msg("%1 ran out of memory for %2, though %3 was free in segments that are partly in use. The largest free block was %4.",
                    device, formatBytes(failed.requestedBytes), formatBytes(map.strandedBytes),
                    formatBytes(map.largestFreeBytes)));
        }
    }
    // Between two peaks much is free in any run, and is used again at the next.
    const std::optional<MemoryMoment> peak = peakMoment(rank, device, scope);
    const SegmentMap map = peak ? segmentsAt(rank, *peak, job) : SegmentMap();
    if (!peak || !isFragmented(map))
        return {};
    return findingOf(
        rank, *peak, map,
        msg("At its peak, %1 has %2 reserved for %3 in use. %4 is free in segments that are partly in use, and the largest free block is %5.",
            device, formatBytes(map.reservedBytes), formatBytes(map.allocatedBytes), formatBytes(map.strandedBytes),
            formatBytes(map.largestFreeBytes)));
}

} // namespace

std::optional<Finding> fragmentation(const Rank& rank, const Scope& scope, const Job& job)
{
    for (const MemorySnapshot& snapshot : rank.resources.snapshots) {
        if (auto finding = fragmentationOn(rank, std::string(rank.text(snapshot.device)), scope, job))
            return finding;
    }
    return {};
}

} // namespace stepscope::advice
