#pragma once

#include "core/model/Intervals.h"
#include "core/model/RankSet.h"
#include "core/table/Table.h"

namespace stepscope {

/// What the sub-tasks of one collective waited for.
struct PeerWaits {
    Intervals united;
    std::map<int, TimeNs> byPeerNs; ///< By the peer's number in the group.
    std::optional<int> ownNumber;
};

/// One rank's part in a collective.
struct Collective {
    int rank = 0;
    SliceId slice = SliceId::None; ///< None where only the producer's analysis lists it.
    std::string name;
    std::string type;
    std::string group; ///< Its id; empty where none is recorded.
    std::optional<std::int64_t> step;
    std::optional<TimeNs> startNs;
    std::optional<TimeNs> durationNs;
    /// As recorded, or else the duration less the shortest matching one, which is then the transit time.
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    std::optional<std::int64_t> bytes; ///< Once its group is settled, the size as nccl-tests gives it.
    std::optional<std::int64_t> movedBytes;
    CollectiveKind kind = CollectiveKind::Other;
    CollectiveArguments arguments;
    bool isOnHost = false;
    TimeNs exposedNs = 0;                       ///< The part of it in which no kernel computes.
    std::shared_ptr<const PeerWaits> peerWaits; ///< Null without sub-tasks.

    // What only the other ranks tell.
    std::size_t groupIndex = 0; ///< In Traffic::groups.
    std::optional<int> groupSize;
    std::optional<int> peer;      ///< The other end of a send or a receive.
    std::optional<int> waitedFor; ///< A global rank.
    /// The greatest of the recorded wait, the sub-tasks' and the excess over the shortest match. For a send or a
    /// receive, what it takes beyond its transfer.
    std::optional<TimeNs> fullWaitNs;
    bool isOfPipeline = false; ///< Its wait is a bubble.
    bool knowsTransit = false; ///< The transit time holds no wait: it is recorded, or all who take part were matched.

    [[nodiscard]] bool isTransfer() const
    {
        return kind == CollectiveKind::Send || kind == CollectiveKind::Receive || kind == CollectiveKind::SendReceive;
    }
    /// Empty where its start is unknown.
    [[nodiscard]] TimeRange range() const;
    /// Its full wait, which comes before it transfers.
    [[nodiscard]] TimeRange waitRange() const;
    [[nodiscard]] std::optional<Target> target() const;
    /// The size over the transit time, or over the duration where that is unknown.
    [[nodiscard]] std::optional<double> bytesPerSecond() const;
    /// The size times nccl-tests' factor for its kind and its group's size.
    [[nodiscard]] std::optional<double> busBytes() const;
    [[nodiscard]] std::optional<double> busBytesPerSecond() const;
    [[nodiscard]] std::optional<TimeNs> transitOrDurationNs() const { return transitNs ? transitNs : durationNs; }
};

/// A rank's collectives in start order, with what the producer recorded about each.
[[nodiscard]] std::vector<Collective> collectivesOf(const Rank& rank);

/// Gives a collective whose group's size is settled the size that nccl-tests would.
void settleSize(Collective& collective);

[[nodiscard]] std::optional<double> bytesEachSecond(std::optional<double> bytes, std::optional<TimeNs> durationNs);
[[nodiscard]] TimeNs lengthOf(std::span<const TimeRange> ranges);

} // namespace stepscope
