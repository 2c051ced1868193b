#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope::snapshot {

enum class Action : std::uint8_t {
    Other,
    Allocate,
    Release, ///< The program lets go of a block.
    Free,    ///< No stream uses it any longer.
    Reserve,
    Return,
    Map, ///< As Reserve, for a part of an expandable segment.
    Unmap,
    OutOfMemory,
};

struct AllocatorEvent {
    TimeNs timeNs = 0;
    std::uint64_t address = 0; ///< For OutOfMemory, the bytes that the device has free.
    std::int64_t bytes = 0;
    std::int64_t stream = 0;
    StackId stack = StackId::None;
    Action action = Action::Other;
};

struct HeldBlock {
    std::uint64_t address = 0;
    std::int64_t bytes = 0;
    StackId stack = StackId::None;
    bool isReleased = false; ///< And waits for a stream.
};

/// What a snapshot says of one device: its state at the end, and the events that led there.
struct AllocatorHistory {
    std::vector<Segment> segments;
    std::vector<HeldBlock> blocks;
    FlatVector<AllocatorEvent> events; ///< Each is later than the one before.
    bool isTimed = false;
};

/// Undoes the events from the last state, since a history may begin at any time. That gives the rank the device's
/// allocations, segments, curves and failed requests.
void undoHistory(const AllocatorHistory& history, const std::string& device, ClockId clock, RankBuilder& builder,
                 const Job& job);

} // namespace stepscope::snapshot
