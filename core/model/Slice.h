#pragma once

#include "core/base/Ids.h"
#include "core/base/Message.h"
#include "core/base/Time.h"
#include "core/model/Communication.h"
#include "core/model/Metrics.h"
#include "core/model/Traits.h"

#include <optional>

namespace stepscope {

enum class Side : std::uint8_t { Host, Device };

/// What a slice is. Analyses read roles, and never ask which producer wrote a rank.
enum class Role : std::uint8_t {
    Other,
    HostOperator,
    RuntimeCall,
    Kernel,
    Copy,
    Collective,
    SubTask, ///< A part of a collective.
    Wait,    ///< A wait or a signal on a stream.
    Annotation,
    Summary, ///< Repeats other slices: a vendor's summary lane, or a derived track.
    Instant, ///< A point in time. It lies among the slices of its track, and is not counted as one.
};

/// Kernels, copies and collectives: what the device side of the operator statistics counts.
[[nodiscard]] constexpr bool isDeviceWork(Role role)
{
    return role == Role::Kernel || role == Role::Copy || role == Role::Collective;
}

/// For sets of roles.
[[nodiscard]] constexpr std::uint32_t roleBit(Role role)
{
    return 1U << indexOf(role);
}

/// `host` or `device`.
[[nodiscard]] std::string_view sideKey(Side side);
/// The name that scripts see, such as `host_operator`.
[[nodiscard]] std::string_view roleKey(Role role);
[[nodiscard]] std::optional<Role> roleFromKey(std::string_view key);
[[nodiscard]] Message roleTitle(Role role);

/// Values of Label::core.
namespace cores {
inline constexpr std::string_view kAiCore = "AI Core";
inline constexpr std::string_view kVector = "Vector";
inline constexpr std::string_view kMixed = "Mixed";
inline constexpr std::string_view kAiCpu = "AI CPU";
inline constexpr std::string_view kDsa = "DSA";
inline constexpr std::string_view kHccl = "HCCL";
inline constexpr std::string_view kDma = "DMA";
inline constexpr std::string_view kGpu = "GPU";
inline constexpr std::string_view kCpu = "CPU";
} // namespace cores

/// What all calls of one operator share. Interned.
struct Label {
    StringId name{}; ///< For MindSpore, the full name with its scopes.
    StringId category{};
    StringId type{};  ///< The builder uses the name where this is empty.
    StringId scope{}; ///< Levels joined by `/`, without the operator itself; empty where the producer has none.
    StringId core{};  ///< One of `cores`, or empty.
    Role role = Role::Other;
    Traits traits; ///< Importers leave them alone; see RankBuilder::describeLabels().

    bool operator==(const Label&) const = default;
};

/// The arguments of one call that analyses need. Interned.
struct Detail {
    StringId inputShapes{};
    StringId inputTypes{};
    StringId group{};          ///< A collective's communication group; for a wait, the stream of its event.
    std::uint32_t waitsOn = 0; ///< For a wait: the link of the call that recorded its event.
    std::int64_t bytes = -1;   ///< Negative where it was not recorded.
    MetricValues metrics;
    StringId attributes{}; ///< See Attributes.h.
    CollectiveArguments collective;

    bool operator==(const Detail&) const = default;
};

/// Where a slice's arguments are; ArgsReader reads them.
enum class ArgsRef : std::uint64_t { None = 0 };

inline constexpr std::uint32_t kNoParent = 0xffffffff;

struct Slice {
    TimeNs startNs = 0;
    TimeNs durationNs = 0;
    ArgsRef args = ArgsRef::None;
    LabelId label{};
    DetailId detail = DetailId::None;
    /// The producer's id that a runtime call shares with the device work that it launches; 0 for none.
    /// For a host operator: one more than the sequence number that it shares with its backward operator.
    std::uint32_t link = 0;

    // The builder sets the rest.
    SliceId launcher = SliceId::None; ///< For device work: its runtime call, or else its host operator.
    std::uint32_t parent = kNoParent; ///< The index in the same track of the innermost slice that encloses this one.
    std::uint32_t lane = 0;

    [[nodiscard]] TimeNs endNs() const { return startNs + durationNs; }
    [[nodiscard]] TimeRange range() const { return {startNs, endNs()}; }
};

/// A slice of any rank.
struct SliceRef {
    int rank = 0;
    SliceId id = SliceId::None;

    auto operator<=>(const SliceRef&) const = default;
};

enum class FlowKind : std::uint8_t {
    Other,
    Launch,   ///< A runtime call to its device work.
    Operator, ///< A host operator to its device work.
    Queue,    ///< One host thread hands a task to another.
    Backward, ///< A forward operator to its backward one.
};

struct Flow {
    SliceId from = SliceId::None;
    SliceId to = SliceId::None;
    TimeNs fromNs = 0;
    TimeNs toNs = 0;
    LabelId label{};
    FlowKind kind = FlowKind::Other;
    bool recorded = true; ///< False where only the slices' link ids tie them.
};

} // namespace stepscope
