#pragma once

#include "core/base/Message.h"
#include "core/base/Time.h"
#include "core/model/Traits.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// The name that scripts see, such as `all_reduce`.
[[nodiscard]] std::string_view collectiveKey(CollectiveKind kind);
[[nodiscard]] CollectiveKind collectiveFromKey(std::string_view key);

/// What the arguments of a collective, of its call on the host or of one of its sub-tasks say. Numbers are negative
/// where they were not recorded.
struct CollectiveArguments {
    std::int32_t sequence = -1; ///< Equal on all ranks for one collective of a group.
    std::int32_t groupSize = -1;
    /// The other end of a send or a receive, as a global rank. For a sub-task, whom it waits for, by its number in the
    /// group.
    std::int32_t peer = -1;
    std::int32_t ownNumber = -1; ///< For a sub-task, its own rank's number in the group.
    CollectiveKind kind = CollectiveKind::Other;
    bool isShare = false; ///< The size of an all-gather or a reduce-scatter is that of one rank's share.
    bool wasRetried = false;

    bool operator==(const CollectiveArguments&) const = default;
};

/// What a group of ranks divides among them.
enum class Parallelism : std::uint8_t { Unknown, Data, Tensor, Context, Expert, Pipeline };

struct GroupRecord {
    std::string id;   ///< As collectives and links name it.
    std::string name; ///< Such as `tp`; may be empty.
    Parallelism parallelism = Parallelism::Unknown;
    std::vector<int> ranks; ///< Global, in the order of their numbers in the group. Empty where they are unknown.
};

/// A rank's place in its job.
struct Placement {
    std::optional<int> worldSize;
    std::optional<int> stage; ///< Where no pipeline group gives it.
    std::vector<GroupRecord> groups;

    /// Leaves out a group that is there already. Linear in the groups, of which a few thousand are kept.
    void addGroup(GroupRecord group);
    /// For a job of `worldSize` ranks in which each stage has consecutive ones: adds the rank's pipeline and its stage
    /// as groups. Does nothing where the sizes do not fit.
    void divideIntoStages(int rank, std::int64_t stageCount);
};

/// A larger job or group is taken for damage.
inline constexpr int kMostRanksInJob = 1 << 20;

/// What a producer's own analysis says about one collective. It describes the collective slice with its name and the
/// nearest start, or without a start, with its name and step. Where there is no such slice it stands alone.
struct CollectiveRecord {
    std::string name;
    std::string group;
    std::optional<std::int64_t> step;
    std::optional<TimeNs> startNs; ///< Producers print it through a double, so it is near and not exact.
    std::optional<TimeNs> durationNs;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    std::optional<std::int64_t> bytes; ///< What this rank moved, rather than the size of its buffer.
    // From its name, by the vocabulary.
    std::string type;
    CollectiveKind kind = CollectiveKind::Other;
};

/// The traffic over one link in one step, as this rank recorded it.
struct LinkRecord {
    std::optional<std::int64_t> step;
    int source = 0;
    int target = 0;
    std::string transport; ///< As the file spells it: `SDMA`, `RDMA`, `HCCS`, `LOCAL`.
    std::int64_t bytes = 0;
    TimeNs transitNs = 0;
    std::string group;     ///< Empty where none is recorded.
    bool isGlobal = false; ///< The ends are known to be ranks, rather than numbers within the group.
};

} // namespace stepscope
