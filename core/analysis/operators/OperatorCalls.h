#pragma once

#include "core/analysis/shared/HostStacks.h"
#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// Which calls count. Each text that is set must equal the call's, which is how a page drills down.
struct OperatorFilter {
    Side side = Side::Device;
    std::optional<std::string> type;
    std::optional<std::string> name;
    std::optional<std::string> inputShapes;
    std::optional<std::string> scope;
    std::optional<std::string> stream;
    std::optional<std::string> core;

    bool operator==(const OperatorFilter&) const = default;
};

/// The device side counts kernels, copies and collectives. The host side counts operators and runtime calls, or all
/// slices in a trace that has no roles.
[[nodiscard]] bool isOperatorCall(Role role, Side side, bool rankHasRoles);
[[nodiscard]] bool hasRoles(const Rank& rank);

/// Walks the operator calls of one rank, and knows what device work takes from the host operator that launched it.
class CallWalker {
public:
    using Visitor = std::function<void(const Track& track, const Slice& slice, TimeNs selfNs)>;

    explicit CallWalker(const Rank& rank) : m_rank(rank), m_scopes(rank, HostStacks::Frames::Scopes) {}

    void forEach(const Scope& scope, const OperatorFilter& filter, const Job& job, const Visitor& visit);

    [[nodiscard]] StringId shapesOf(const Track& track, const Slice& slice) const;
    /// Equal for equal scopes: the operator's own, or else the annotations around its caller.
    [[nodiscard]] std::uint64_t scopeKey(const Track& track, const Slice& slice);
    [[nodiscard]] std::string scopeText(std::uint64_t key) const;
    /// `GPU 0 / stream 7`.
    [[nodiscard]] static std::string streamText(const Track& track);

private:
    const Rank& m_rank;
    HostStacks m_scopes;
};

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
