#include "core/analysis/resources/Segments.h"

#include "core/base/Units.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// An event gives the size that was asked for, and the allocator hands out a multiple of this.
constexpr std::int64_t kBlockUnitBytes = 512;

/// By address. Expandable ranges that touch are one.
std::vector<SegmentState> reservedAt(const Rank& rank, const MemoryMoment& moment)
{
    std::vector<Segment> ranges;
    std::ranges::copy_if(rank.resources.segments, std::back_inserter(ranges), [&](const Segment& one) {
        return one.reservedNs <= moment.timeNs && moment.timeNs < one.returnedNs &&
               rank.text(one.device) == moment.device;
    });
    std::ranges::sort(ranges, {}, &Segment::address);
    std::vector<SegmentState> segments;
    for (const Segment& range : ranges) {
        SegmentState* last = segments.empty() ? nullptr : &segments.back();
        if (last == nullptr || !last->isExpandable || !range.isExpandable || last->stream != range.stream ||
            last->address + static_cast<std::uint64_t>(last->bytes) != range.address) {
            last = &segments.emplace_back(SegmentState{.rank = rank.number,
                                                       .device = moment.device,
                                                       .address = range.address,
                                                       .stream = range.stream,
                                                       .isExpandable = range.isExpandable});
        }
        last->bytes = saturatingAdd(last->bytes, range.bytes);
        if (last->pool.empty())
            last->pool = rank.text(range.pool);
    }
    return segments;
}

/// `held` is by address, and starts at the segment or later.
void tile(SegmentState& segment, std::span<const Allocation* const> held, TimeNs timeNs)
{
    std::int64_t nextBytes = 0;
    const auto freeUpTo = [&](std::int64_t offsetBytes) {
        if (offsetBytes <= nextBytes)
            return;
        segment.blocks.push_back({SegmentBlock::State::Free, nextBytes, offsetBytes - nextBytes});
        segment.freeBytes += segment.blocks.back().bytes;
        segment.largestFreeBytes = std::max(segment.largestFreeBytes, segment.blocks.back().bytes);
    };
    for (const Allocation* one : held) {
        const std::int64_t offsetBytes = std::max(nextBytes, static_cast<std::int64_t>(one->address - segment.address));
        freeUpTo(offsetBytes);
        const bool isPending = one->releasedNs <= timeNs;
        const std::int64_t roundedBytes = (one->bytes + kBlockUnitBytes - 1) / kBlockUnitBytes * kBlockUnitBytes;
        segment.blocks.push_back({isPending ? SegmentBlock::State::Pending : SegmentBlock::State::Allocated,
                                  offsetBytes, std::min(roundedBytes, segment.bytes - offsetBytes), one->stack});
        segment.allocatedBytes = saturatingAdd(segment.allocatedBytes, isPending ? 0 : one->bytes);
        nextBytes = offsetBytes + segment.blocks.back().bytes;
    }
    freeUpTo(segment.bytes);
}

std::string sizeOrUnknown(std::optional<std::int64_t> bytes)
{
    return bytes ? formatBytes(*bytes) : "?";
}

} // namespace

SegmentMap segmentsAt(const Rank& rank, const MemoryMoment& moment, const Job& job)
{
    SegmentMap map{.segments = reservedAt(rank, moment)};
    if (map.segments.empty())
        return map;
    std::vector<const Allocation*> held;
    for (const Allocation& one : rank.resources.allocations) {
        if (one.allocatedNs <= moment.timeNs && moment.timeNs < one.reusableNs &&
            rank.text(one.device) == moment.device)
            held.push_back(&one);
    }
    std::ranges::sort(held, {}, &Allocation::address);
    auto next = held.begin();
    for (SegmentState& segment : map.segments) {
        job.check();
        const auto first =
            std::find_if(next, held.end(), [&](const Allocation* one) { return one->address >= segment.address; });
        next = std::find_if(first, held.end(), [&](const Allocation* one) {
            return std::cmp_greater_equal(one->address - segment.address, segment.bytes);
        });
        tile(segment, {first, next}, moment.timeNs);
        map.reservedBytes = saturatingAdd(map.reservedBytes, segment.bytes);
        map.allocatedBytes = saturatingAdd(map.allocatedBytes, segment.allocatedBytes);
        map.freeBytes = saturatingAdd(map.freeBytes, segment.freeBytes);
        map.strandedBytes = saturatingAdd(map.strandedBytes, first == next ? 0 : segment.freeBytes);
        map.largestFreeBytes = std::max(map.largestFreeBytes, segment.largestFreeBytes);
    }
    std::ranges::stable_sort(map.segments, std::greater(), &SegmentState::bytes);
    return map;
}

std::optional<std::int64_t> FailedRequest::cachedBytes() const
{
    return reservedBytes && allocatedBytes ? std::optional(*reservedBytes - *allocatedBytes) : std::nullopt;
}

std::vector<FailedRequest> failedRequests(const Rank& rank, std::string_view device, const Scope& scope, const Job& job)
{
    // Each costs a pass over all allocations, and a search for the largest batch can fail thousands of times.
    constexpr std::size_t kMostRequests = 20;
    const TimeRange window = memoryWindow(rank, device, scope);
    std::vector<OutOfMemory> failures;
    std::ranges::copy_if(rank.resources.outOfMemory, std::back_inserter(failures), [&](const OutOfMemory& one) {
        return window.contains(one.timeNs) && rank.text(one.device) == device;
    });
    std::vector<FailedRequest> requests;
    for (const OutOfMemory& failure : std::span(failures).last(std::min(failures.size(), kMostRequests))) {
        const MemoryMoment moment{std::string(device), failure.timeNs};
        const LiveAllocation asked =
            describeAllocation(rank, {.device = failure.device, .allocatedNs = failure.timeNs, .stack = failure.stack});
        requests.push_back({.rank = rank.number,
                            .moment = moment,
                            .isNumbered = asked.isNumbered,
                            .asker = asked.name,
                            .requestedBytes = failure.requestedBytes,
                            .deviceFreeBytes = failure.deviceFreeBytes,
                            .allocatedBytes = curveBytesAt(rank, moment, "allocated"),
                            .reservedBytes = curveBytesAt(rank, moment, "reserved")});
        if (snapshotOf(rank, device) != nullptr)
            requests.back().largestFreeBytes = segmentsAt(rank, moment, job).largestFreeBytes;
    }
    return requests;
}

Diagnostic describeFailure(const FailedRequest& request)
{
    const std::string asked = formatBytes(request.requestedBytes);
    Message text =
        msg("On rank %1, %2 ran out of memory for %3, while %4 was allocated and %5 reserved.", request.rank,
            request.moment.device, asked, sizeOrUnknown(request.allocatedBytes), sizeOrUnknown(request.reservedBytes));
    if (request.largestFreeBytes) {
        text = msg(
            "On rank %1, %2 ran out of memory for %3. The device had %4 free. The allocator had %5 unused, and its largest free block was %6.",
            request.rank, request.moment.device, asked, sizeOrUnknown(request.deviceFreeBytes),
            sizeOrUnknown(request.cachedBytes()), sizeOrUnknown(request.largestFreeBytes));
    }
    return {Severity::Warning, "out-of-memory", {}, std::move(text)};
}

Table segmentsTable(std::vector<SegmentState> rows)
{
    using Row = SegmentState;
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Row::rank)
        .add("device", msg("Device"), CellKind::Text, &Row::device)
        .add("address", msg("Address"), CellKind::Number, &Row::address, Audience::Scripts)
        .add(
            "hex_address", msg("Address"), CellKind::Text,
            [](const Row& row) { return fmt::format("{:#x}", row.address); }, Audience::People)
        .add("bytes", msg("Size"), CellKind::Bytes, &Row::bytes)
        .add("allocated_bytes", msg("In use"), CellKind::Bytes, &Row::allocatedBytes)
        .add("free_bytes", msg("Free"), CellKind::Bytes, &Row::freeBytes, Audience::Scripts)
        .add("largest_free_bytes", msg("Largest free"), CellKind::Bytes, &Row::largestFreeBytes)
        .add("stream", msg("Stream"), CellKind::Number, &Row::stream)
        .add("pool", msg("Pool"), CellKind::Text,
             [](const Row& row) { return row.pool.empty() ? Cell() : Cell(row.pool); })
        .add("expandable", msg("Expandable"), CellKind::Flag, &Row::isExpandable, Audience::Scripts)
        .build();
}

Table failedRequestsTable(std::vector<FailedRequest> rows)
{
    using Row = FailedRequest;
    const CellKind timeKind = timeKindOf(rows);
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Row::rank)
        .add("device", msg("Device"), CellKind::Text, [](const Row& row) { return row.moment.device; })
        .add("at_ns", msg("At"), timeKind, [](const Row& row) { return row.moment.timeNs; })
        .add("name", msg("Operator"), CellKind::Text,
             [](const Row& row) { return row.asker.empty() ? Cell() : Cell(row.asker); })
        .add("requested_bytes", msg("Asked for"), CellKind::Bytes, &Row::requestedBytes)
        .add("device_free_bytes", msg("Free on the device"), CellKind::Bytes, &Row::deviceFreeBytes)
        .add("allocated_bytes", msg("In use"), CellKind::Bytes, &Row::allocatedBytes)
        .add("reserved_bytes", msg("Reserved"), CellKind::Bytes, &Row::reservedBytes)
        .add("largest_free_bytes", msg("Largest free"), CellKind::Bytes, &Row::largestFreeBytes)
        .build();
}

} // namespace stepscope
