#include "core/import/snapshot/AllocatorHistory.h"

#include "core/base/Hash.h"
#include "core/import/support/ImportSupport.h"

#include <array>
#include <tsl/robin_map.h>

namespace stepscope::snapshot {
namespace {

/// A curve that is drawn from its end.
struct BackwardCurve {
    bool isWanted = true;
    std::int64_t bytes = 0;
    FlatVector<Sample> samples;

    void note(TimeNs timeNs)
    {
        if (isWanted)
            samples.push_back({timeNs, static_cast<double>(bytes)});
    }
    /// The event at `timeNs` had added `addedBytes`.
    void undo(TimeNs timeNs, std::int64_t addedBytes)
    {
        note(timeNs);
        bytes = saturatingAdd(bytes, -addedBytes);
    }
};

/// Addresses are aligned, so their low bits alone would crowd a table.
struct AddressHash {
    std::size_t operator()(std::uint64_t address) const { return hashOf(address); }
};

class Undoing {
public:
    Undoing(const AllocatorHistory& history, StringId device, TimeNs startNs, Resources& resources)
        : m_device(device), m_startNs(startNs), m_resources(resources)
    {
        for (Segment segment : history.segments) {
            segment.device = device;
            openSegment(segment);
        }
        for (const HeldBlock& block : history.blocks) {
            hold({.bytes = block.bytes,
                  .releasedNs = block.isReleased ? startNs : Allocation::kNever,
                  .address = block.address,
                  .stack = block.stack},
                 block.isReleased);
            active.bytes = saturatingAdd(active.bytes, block.bytes);
            allocated.bytes = saturatingAdd(allocated.bytes, block.isReleased ? 0 : block.bytes);
        }
    }

    void undo(const AllocatorEvent& event)
    {
        switch (event.action) {
        case Action::Allocate:
            undoAllocate(event);
            break;
        case Action::Release:
            undoRelease(event);
            break;
        case Action::Free:
            undoFree(event);
            break;
        case Action::Reserve:
        case Action::Map:
            undoReserve(event);
            break;
        case Action::Return:
        case Action::Unmap:
            reserved.note(event.timeNs);
            openSegment({.device = m_device,
                         .address = event.address,
                         .bytes = event.bytes,
                         .stream = event.stream,
                         .returnedNs = event.timeNs,
                         .isExpandable = event.action == Action::Unmap});
            break;
        case Action::OutOfMemory:
            m_resources.outOfMemory.push_back({m_device, event.stack, event.timeNs, event.bytes});
            if (const auto freeBytes = static_cast<std::int64_t>(event.address); freeBytes >= 0)
                m_resources.outOfMemory.back().deviceFreeBytes = freeBytes;
            break;
        case Action::Other:
            break;
        }
    }

    /// What is still there was there before the history began.
    void finish()
    {
        for (const auto& [address, segment] : m_segments)
            m_resources.segments.push_back(segment);
    }

    BackwardCurve allocated;
    BackwardCurve active;
    BackwardCurve reserved;
    std::int64_t misfitCount = 0; ///< Events that contradict the state after them.

private:
    struct Held {
        std::size_t allocation = 0;
        bool isReleased = false;
    };

    void hold(Allocation allocation, bool isReleased)
    {
        allocation.device = m_device;
        m_blocks[allocation.address] = {m_resources.allocations.size(), isReleased};
        m_resources.allocations.push_back(allocation);
    }

    void undoFree(const AllocatorEvent& event)
    {
        if (m_blocks.contains(event.address)) {
            ++misfitCount;
            return;
        }
        // Until its release is found, that lies before the history.
        hold({.bytes = event.bytes, .releasedNs = m_startNs, .reusableNs = event.timeNs, .address = event.address},
             true);
        active.undo(event.timeNs, -event.bytes);
    }

    void undoRelease(const AllocatorEvent& event)
    {
        if (!m_blocks.contains(event.address))
            undoFree(event);
        Held& held = m_blocks[event.address];
        if (!std::exchange(held.isReleased, false)) {
            ++misfitCount;
            return;
        }
        Allocation& allocation = m_resources.allocations[held.allocation];
        allocation.releasedNs = event.timeNs;
        allocated.undo(event.timeNs, -allocation.bytes);
    }

    void undoAllocate(const AllocatorEvent& event)
    {
        const auto held = m_blocks.find(event.address);
        if (held == m_blocks.end() || held->second.isReleased) {
            ++misfitCount;
            return;
        }
        Allocation& allocation = m_resources.allocations[held->second.allocation];
        allocation.allocatedNs = event.timeNs;
        if (event.stack != StackId::None)
            allocation.stack = event.stack;
        allocated.undo(event.timeNs, allocation.bytes);
        active.undo(event.timeNs, allocation.bytes);
        m_blocks.erase(held);
    }

    void openSegment(const Segment& segment)
    {
        if (m_segments.try_emplace(segment.address, segment).second)
            reserved.bytes = saturatingAdd(reserved.bytes, segment.bytes);
        else
            ++misfitCount;
    }

    /// An expandable segment grows and shrinks in any parts, so the range is cut out of those that it touches.
    void undoReserve(const AllocatorEvent& event)
    {
        const std::uint64_t end = event.address + static_cast<std::uint64_t>(event.bytes);
        const auto keepPart = [&](Segment part, std::uint64_t from, std::uint64_t to) {
            part.address = from;
            part.bytes = static_cast<std::int64_t>(to - from);
            m_segments.try_emplace(from, part);
        };
        std::int64_t addedBytes = 0;
        auto next = m_segments.upper_bound(event.address);
        if (next != m_segments.begin())
            --next;
        while (next != m_segments.end() && next->first < end) {
            Segment segment = next->second;
            const std::uint64_t segmentEnd = segment.address + static_cast<std::uint64_t>(segment.bytes);
            if (segmentEnd <= event.address) {
                ++next;
                continue;
            }
            next = m_segments.erase(next);
            if (segment.address < event.address)
                keepPart(segment, segment.address, event.address);
            if (segmentEnd > end)
                keepPart(segment, end, segmentEnd);
            segment.address = std::max(segment.address, event.address);
            segment.bytes = static_cast<std::int64_t>(std::min(segmentEnd, end) - segment.address);
            segment.reservedNs = event.timeNs;
            m_resources.segments.push_back(segment);
            addedBytes = saturatingAdd(addedBytes, segment.bytes);
        }
        misfitCount += addedBytes == event.bytes ? 0 : 1;
        reserved.undo(event.timeNs, addedBytes);
    }

    StringId m_device;
    TimeNs m_startNs;
    Resources& m_resources;
    tsl::robin_map<std::uint64_t, Held, AddressHash> m_blocks;
    std::map<std::uint64_t, Segment> m_segments;
};

/// Whether a released block ever stays in use for longer than until the next event.
bool hasDelayedFrees(const AllocatorHistory& history)
{
    const auto isDelayed = [](const AllocatorEvent& before, const AllocatorEvent& event) {
        return event.action == Action::Free && (before.action != Action::Release || before.address != event.address);
    };
    return std::ranges::any_of(history.blocks, &HeldBlock::isReleased) ||
           std::ranges::adjacent_find(history.events, isDelayed) != history.events.end();
}

} // namespace

void undoHistory(const AllocatorHistory& history, const std::string& device, ClockId clock, RankBuilder& builder,
                 const Job& job)
{
    const FlatVector<AllocatorEvent>& events = history.events;
    const TimeRange range =
        events.empty() ? TimeRange{0, 1} : TimeRange{events.front().timeNs - 1, events.back().timeNs + 1};
    const StringId deviceId = builder.intern(device);
    Resources& resources = builder.resources();
    const std::size_t firstFailure = resources.outOfMemory.size();
    Undoing state(history, deviceId, range.startNs, resources);
    state.active.isWanted = hasDelayedFrees(history);
    const std::array curves{std::pair{"allocated", &state.allocated}, std::pair{"active", &state.active},
                            std::pair{"reserved", &state.reserved}};
    if (!events.empty()) {
        for (const auto& [name, curve] : curves)
            curve->note(events.back().timeNs);
    }
    for (std::size_t index = events.size(); index > 0; --index) {
        job.check();
        state.undo(events[index - 1]);
    }
    state.finish();
    std::ranges::reverse(std::span(resources.outOfMemory).subspan(firstFailure));

    for (const auto& [name, curve] : curves) {
        if (!curve->isWanted)
            continue;
        curve->note(range.startNs);
        std::ranges::reverse(curve->samples);
        builder.counterAt(memoryCurve(builder, device, {}, name, clock)).samples = std::move(curve->samples);
        resources.memory.back().capacityBytes = builder.rank().deviceMemoryBytes;
    }
    resources.snapshots.push_back({deviceId, history.isTimed, clock == ClockId::Common, range});
    if (state.misfitCount > 0) {
        builder.diagnostics().warn(
            "misfit-event", builder.currentFile(),
            msg("An event of %1 does not fit the state after it, so the history may have a gap. Figures before it may be wrong.",
                device),
            state.misfitCount);
    }
}

} // namespace stepscope::snapshot
