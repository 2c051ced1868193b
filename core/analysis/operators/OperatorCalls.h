#pragma once

#include "core/analysis/shared/HostStacks.h"
#include "core/analysis/shared/Origins.h"
#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

enum class GroupBy : std::uint8_t {
    Type,
    Name,
    Shape,
    Scope,
    Stream,
    // By a call's origin.
    Operator,
    OperatorShape,
    Module,
    ModuleClass,
    Class,
    Phase,
};

[[nodiscard]] constexpr bool isByOrigin(GroupBy by)
{
    return by >= GroupBy::Operator;
}

/// As a filter's class: all but copies and communication.
inline constexpr std::string_view kComputeClass = "compute";
[[nodiscard]] bool isOfClass(WorkClass workClass, std::string_view key);

/// Which calls count. Each text that is set must equal the call's, which is how a page drills down.
struct OperatorFilter {
    Side side = Side::Device;
    std::optional<std::string> type;
    std::optional<std::string> name;
    std::optional<std::string> inputShapes;
    std::optional<std::string> scope;
    std::optional<std::string> stream;
    std::optional<std::string> core;
    std::optional<std::string> workClass;
    /// For groupings by origin, the name of the row that a call must be in.
    std::map<GroupBy, std::string> rows;

    bool operator==(const OperatorFilter&) const = default;
};

/// The device side counts kernels, copies and collectives. The host side counts operators and runtime calls, or all
/// slices in a trace that has no roles.
[[nodiscard]] bool isOperatorCall(Role role, Side side, bool rankHasRoles);
[[nodiscard]] bool hasRoles(const Rank& rank);
/// Whether most of the kernels have a framework's operator, so that people would rather see those. It samples them.
[[nodiscard]] bool knowsOperators(const Rank& rank);

/// Walks the operator calls of one rank, and knows what device work takes from the host operator that launched it.
class CallWalker {
public:
    using Visitor = std::function<void(const Track& track, const Slice& slice, TimeNs selfNs)>;

    explicit CallWalker(const Rank& rank) : m_rank(rank), m_scopes(rank, HostStacks::Frames::Scopes), m_origins(rank) {}

    void forEach(const Scope& scope, const OperatorFilter& filter, const Job& job, const Visitor& visit);

    [[nodiscard]] StringId shapesOf(const Track& track, const Slice& slice) const;
    /// Equal for equal scopes: the operator's own, or else the annotations around its caller.
    [[nodiscard]] std::uint64_t scopeKey(const Track& track, const Slice& slice);
    [[nodiscard]] std::string scopeText(std::uint64_t key) const;
    [[nodiscard]] Origins& origins() { return m_origins; }
    /// For a grouping by origin. Calls with one label and one key are in the same row.
    [[nodiscard]] std::uint64_t originKey(GroupBy by, const Origin& origin, const Slice& slice) const;
    /// The name of that row.
    [[nodiscard]] std::string originText(GroupBy by, const Origin& origin, const Slice& slice) const;
    /// `GPU 0 / stream 7`.
    [[nodiscard]] static std::string streamText(const Track& track);

private:
    const Rank& m_rank;
    HostStacks m_scopes;
    Origins m_origins;
};

/// By SliceId, the time of the device work that each host slice launched, itself or through what it called.
[[nodiscard]] std::vector<TimeNs> launchedTimes(const Rank& rank);

struct OperatorCall {
    int rank = 0;
    SliceId slice = SliceId::None;
    TimeRange range;
    TimeNs selfNs = 0;
    std::optional<std::int64_t> step;
    // Places in OperatorCalls::texts.
    std::uint32_t name = 0;
    std::uint32_t inputShapes = 0;
    std::uint32_t stream = 0;
};

struct OperatorCalls {
    std::vector<OperatorCall> calls; ///< The longest first.
    std::vector<std::string> texts;
};

[[nodiscard]] OperatorCalls operatorCalls(const RankSet& ranks, const Scope& scope, const OperatorFilter& filter,
                                          const Job& job);
/// Each row leads to its slice.
[[nodiscard]] Table callsTable(OperatorCalls calls);

struct DurationBin {
    TimeNs fromNs = 0;
    TimeNs toNs = 0; ///< Not included.
    std::int64_t count = 0;
};
/// Up to `binCount` bins of one width, from the shortest call to the longest.
[[nodiscard]] std::vector<DurationBin> durationHistogram(const OperatorCalls& calls, int binCount);

struct TimeInStep {
    int rank = 0;
    std::int64_t step = 0;
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    std::int64_t shapeCount = 0; ///< Distinct input shapes.
    std::string inputShapes;     ///< Of the longest call.
};
/// By rank and step.
[[nodiscard]] std::vector<TimeInStep> timeInSteps(const OperatorCalls& calls);

} // namespace stepscope
